/* Named attributes become the members of an operator's struct. */
#include "base/words.h"
#include "validate/signature.h"

enum {
    INT = 1 << NNREF_ATTR_INT,
    NUMBER = INT | 1 << NNREF_ATTR_FLOAT,
    STRING = 1 << NNREF_ATTR_STRING,
    TENSOR = 1 << NNREF_ATTR_TENSOR
};

/* What each kind of field takes: the kinds of attribute that may have one value, and those that may have any number. */
static const struct {
    const char *text;
    unsigned single, list;
} takes[] = {
    [NNREF_FIELD_INT] = {"one integer", .single = INT},
    [NNREF_FIELD_BOOL] = {"true or false", .single = INT},
    [NNREF_FIELD_FLOAT] = {"one number", .single = NUMBER},
    [NNREF_FIELD_INTS] = {"a list of integers", .list = INT},
    [NNREF_FIELD_FLOATS] = {"a list of numbers", .list = NUMBER},
    [NNREF_FIELD_ENUM] = {"the name of a choice", .single = STRING},
    [NNREF_FIELD_TYPE] = {"the name of a type", .single = STRING},
    [NNREF_FIELD_STRING] = {"a string", .single = STRING},
    [NNREF_FIELD_BLOCK] = {"the name of a block", .single = STRING},
    [NNREF_FIELD_BYTES] = {"a string or a list of bytes", .single = STRING, .list = INT},
    [NNREF_FIELD_LITERAL] = {"a tensor or a list of numbers", .single = TENSOR, .list = NUMBER},
    [NNREF_FIELD_ENUMS] = {"a list of names of choices", .list = STRING},
};

static bool has_kind(const nnref_field *field, const nnref_attr *attr)
{
    unsigned list = takes[field->kind].list, single = attr->count == 1 ? takes[field->kind].single : 0;

    return attr->count == 0 ? list != 0 : (list | single) & 1U << attr->kind;
}

static bool ints_in_range(nnref_validator *v, const nnref_field *field, nnref_ints list)
{
    bool narrow = field->kind == NNREF_FIELD_BOOL || field->kind == NNREF_FIELD_BYTES;
    int64_t low = narrow ? 0 : INT32_MIN, high = !narrow ? INT32_MAX : field->kind == NNREF_FIELD_BOOL ? 1 : UINT8_MAX;

    for (size_t i = 0; i < list.count && !field->wide; i++)
        if (nnref_fail_if(v, list.at[i] < low || list.at[i] > high, "attribute.value", field->name,
                          "%s holds %" PRId64 ", outside %" PRId64 " to %" PRId64, field->name, list.at[i], low, high))
            return false;
    return true;
}

static nnref_floats as_floats(nnref_validator *v, const nnref_attr *attr)
{
    if (attr->kind != NNREF_ATTR_INT)
        return (nnref_floats){attr->count, attr->values};
    double *values = NNREF_NEW(&v->job->scratch, double, attr->count);
    for (size_t i = 0; values && i < attr->count; i++)
        values[i] = (double)((const int64_t *)attr->values)[i];
    return (nnref_floats){values ? attr->count : 0, values};
}

static nnref_ints as_bytes(nnref_validator *v, const char *text)
{
    size_t count = strlen(text);
    int64_t *bytes = NNREF_NEW(&v->job->scratch, int64_t, count);

    for (size_t i = 0; bytes && i < count; i++)
        bytes[i] = (unsigned char)text[i];
    return (nnref_ints){bytes ? count : 0, bytes};
}

static bool store_choice(nnref_validator *v, const nnref_field *field, const char *text, int *member)
{
    const char *known = "";

    for (int i = 0; field->choices[i]; i++) {
        if (nnref_same_word(text, field->choices[i])) {
            *member = i;
            return true;
        }
    }
    for (int i = 0; field->choices[i]; i++)
        known = nnref_text(v, "%s%s%s", known, i ? ", " : "", field->choices[i]);
    nnref_job_report(v->job, "attribute.value", field->name, "%s is %s, not one of %s", field->name, text, known);
    return false;
}

static bool store_choices(nnref_validator *v, const nnref_field *field, const nnref_attr *attr, nnref_ints *member)
{
    int64_t *indices = NNREF_NEW(&v->job->scratch, int64_t, attr->count);

    for (size_t i = 0; indices && i < attr->count; i++) {
        int index;
        if (!store_choice(v, field, ((const char *const *)attr->values)[i], &index))
            return false;
        indices[i] = index;
    }
    *member = (nnref_ints){attr->count, indices};
    return indices != NULL;
}

static bool store_text(nnref_validator *v, const nnref_field *field, const char *text, void *member)
{
    switch (field->kind) {
    case NNREF_FIELD_ENUM:
        return store_choice(v, field, text, member);
    case NNREF_FIELD_TYPE:
        *(nnref_dtype *)member = nnref_dtype_from_name(text);
        return !nnref_fail_if(v, !*(nnref_dtype *)member, "attribute.value", field->name,
                              "%s is %s, which is not a type", field->name, text);
    case NNREF_FIELD_BYTES:
        *(nnref_ints *)member = as_bytes(v, text);
        return true;
    default:
        *(const char **)member = text;
        return true;
    }
}

static bool store(nnref_validator *v, const nnref_field *field, const nnref_attr *attr, void *member)
{
    nnref_ints ints = {attr->count, attr->values};

    if (nnref_fail_if(v, !has_kind(field, attr), "attribute.kind", field->name, "%s must be %s", field->name,
                      takes[field->kind].text) ||
        nnref_fail_if(v, field->length && attr->count != field->length, "attribute.length", field->name,
                      "%s has %zu values, not %zu", field->name, attr->count, field->length))
        return false;
    if (attr->count == 0)
        return true;
    if (field->kind == NNREF_FIELD_ENUMS)
        return store_choices(v, field, attr, member);
    if (attr->kind == NNREF_ATTR_STRING)
        return store_text(v, field, *(const char *const *)attr->values, member);
    switch (field->kind) {
    case NNREF_FIELD_FLOAT:
        *(double *)member = attr->kind == NNREF_ATTR_INT ? (double)ints.at[0] : *(const double *)attr->values;
        return true;
    case NNREF_FIELD_FLOATS:
        *(nnref_floats *)member = as_floats(v, attr);
        return true;
    case NNREF_FIELD_LITERAL:
        *(nnref_literal *)member = attr->kind == NNREF_ATTR_TENSOR ? (nnref_literal){.tensor = attr->values}
                                                                   : (nnref_literal){.numbers = as_floats(v, attr)};
        return true;
    case NNREF_FIELD_INT:
        *(int64_t *)member = ints.at[0];
        break;
    case NNREF_FIELD_BOOL:
        *(bool *)member = ints.at[0] != 0;
        break;
    default:
        *(nnref_ints *)member = ints;
    }
    return ints_in_range(v, field, ints);
}

static void store_default(nnref_validator *v, const nnref_field *field, void *member)
{
    if (field->kind == NNREF_FIELD_INT)
        *(int64_t *)member = (int64_t)nnref_read_default(field->fallback);
    else if (field->kind == NNREF_FIELD_FLOAT)
        *(double *)member = nnref_read_default(field->fallback);
    else if (field->kind == NNREF_FIELD_BOOL)
        *(bool *)member = strcmp(field->fallback, "true") == 0;
    else
        store_text(v, field, field->fallback, member);
}

static void report_unknown(nnref_validator *v, const nnref_field *fields, const char *name)
{
    nnref_guess guess = {.word = name};

    for (const nnref_field *field = fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return;
    for (const nnref_field *field = fields; field->name; field++)
        nnref_guess_offer(&guess, field->name);
    nnref_job_report(v->job, "argument.unknown", name, "there is no attribute %s%s%s", name,
                     guess.best ? "; the nearest is " : "", guess.best ? guess.best : "");
}

static bool bind_field(nnref_validator *v, const nnref_field *field, const nnref_attr *attrs, size_t count)
{
    void *member = (char *)(field->is_rounding ? &v->rounding : v->attrs) + field->offset;
    const nnref_attr *found = NULL;

    for (size_t i = 0; i < count; i++)
        if (strcmp(attrs[i].name, field->name) == 0 &&
            !nnref_fail_if(v, found, "argument.unknown", field->name, "attribute %s is given twice", field->name))
            found = &attrs[i];
    if (found && !store(v, field, found, member))
        return false;
    if (found && field->kind == NNREF_FIELD_BOOL && *(const bool *)member)
        nnref_check_version(v, field->versions, "version.argument", field->name, field->name);
    if (found)
        return true;
    if (nnref_fail_if(v, !field->fallback, "argument.missing", field->name, "attribute %s is missing", field->name))
        return false;
    if (*field->fallback)
        store_default(v, field, member);
    return true;
}

bool nnref_bind_attrs(nnref_validator *v, const nnref_schema *schema, const nnref_attr *attrs, size_t count)
{
    const nnref_field *fields = nnref_fields_of(schema);
    bool usable = true;

    v->attrs = nnref_arena_alloc(&v->job->scratch, 1, schema ? schema->size : 0);
    if (!v->attrs)
        return false;
    for (size_t i = 0; i < count; i++)
        report_unknown(v, fields, attrs[i].name);
    for (const nnref_field *field = fields; field->name; field++)
        if (!bind_field(v, field, attrs, count) && field->kind != NNREF_FIELD_TYPE && field->kind != NNREF_FIELD_ENUM)
            usable = false; /* the other rules can do without a type, and with an enum's first choice */
    return usable && !nnref_job_status(v->job);
}
