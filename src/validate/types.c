/* Choosing an operator's type row, or the nearest one. */
#include "validate/signature.h"

/* Something whose type was given: an operand, or an attribute. */
typedef struct typed {
    nnref_edit edit; /* with the given type */
    nnref_port port; /* an attribute has only a column */
    int weight;      /* how unwelcome a change is: the first input is changed last */
} typed;

typedef struct given_types {
    typed *at;
    size_t count;
    int when;
    nnref_tosa_version version;
} given_types;

static void add_operands(given_types *given, const nnref_port *ports, const nnref_operand *operands, size_t count,
                         int weight)
{
    for (size_t i = 0; i < count; i++) {
        const nnref_port *port = nnref_port_at(ports, i);
        nnref_edit edit = {NNREF_EDIT_TYPE, operands[i].dtype, port->name, operands[i].item};
        if (!operands[i].dtype || !(port->column || port->dtype))
            continue;
        given->at[given->count] = (typed){edit, *port, weight + (given->count == 0)};
        given->count++;
    }
}

static given_types collect(nnref_validator *v, const nnref_signature *signature)
{
    given_types given = {NNREF_NEW(&v->job->scratch, typed, v->n_in + v->n_out + NNREF_COLUMNS),
                         .version = nnref_job_version(v->job)};

    if (!given.at)
        return given;
    add_operands(&given, signature->inputs, v->in, v->n_in, 4);
    add_operands(&given, signature->outputs, v->declared, v->n_out, 3);
    for (const nnref_field *field = nnref_fields_of(signature->schema); field->name; field++) {
        const void *member = (const char *)v->attrs + field->offset;
        if (field->picks_rows)
            given.when = 1 + *(const int *)member;
        else if (field->column && *(const nnref_dtype *)member)
            given.at[given.count++] = (typed){
                {NNREF_EDIT_ATTR_TYPE, *(const nnref_dtype *)member, field->name}, {.column = field->column}, 2};
    }
    return given;
}

/* Among changes of equal weight, one to a type that holds more of the old one's values is nearer. */
static double distance(const given_types *given, const nnref_type_row *row)
{
    double sum = 0;

    for (size_t i = 0; i < given->count; i++) {
        nnref_dtype from = given->at[i].edit.dtype, to = nnref_port_type(&given->at[i].port, row);
        int growth = nnref_dtypes[to].bits - nnref_dtypes[from].bits;
        if (from != to)
            sum += given->at[i].weight + (nnref_is_float(from) != nnref_is_float(to) ? 0.1 : 0) +
                   (growth < 0 ? 0.01 - growth * 1e-4 : growth * 1e-4);
    }
    return sum;
}

static const char *describe(nnref_validator *v, const nnref_edit *edits, size_t count)
{
    enum { SHOWN = 12 };
    const char *text = "";

    for (size_t i = 0; i < count && i < SHOWN; i++)
        text = nnref_text(v, "%s%s%s %s", text, i ? ", " : "", edits[i].name, nnref_type_text(edits[i].dtype));
    return count > SHOWN ? nnref_text(v, "%s, ...", text) : text;
}

static bool applies(const nnref_type_row *row, const given_types *given)
{
    return (!row->when || row->when == given->when) && nnref_versions_have(row->versions, given->version);
}

/* The end of a message, if another version has a row that fits. */
static const char *other_version(nnref_validator *v, const nnref_types *types, given_types given)
{
    for (const nnref_type_row *row = types ? types->rows : NULL; row && row->types[0]; row++) {
        given.version = row->versions.first ? row->versions.first : row->versions.last;
        if (given.version && applies(row, &given) && distance(&given, row) == 0)
            return nnref_text(v, "; tosa_version %s has one", nnref_tosa_version_name(given.version));
    }
    return "";
}

static void report_mismatch(nnref_validator *v, const nnref_types *types, const given_types *given,
                            const nnref_type_row *nearest)
{
    nnref_edit *all = NNREF_NEW(&v->job->scratch, nnref_edit, given->count);
    nnref_edit *changes = NNREF_NEW(&v->job->scratch, nnref_edit, given->count);
    size_t n_changes = 0;

    if (!all || !changes)
        return;
    for (size_t i = 0; i < given->count; i++) {
        all[i] = changes[n_changes] = given->at[i].edit;
        changes[n_changes].dtype = nnref_port_type(&given->at[i].port, nearest);
        n_changes += changes[n_changes].dtype != all[i].dtype;
    }
    nnref_job_report(v->job, "type.combination", changes[0].name, "no type row has %s%s",
                     describe(v, all, given->count), other_version(v, types, *given));
    nnref_suggest(v, changes, n_changes, "%s", describe(v, changes, n_changes));
}

/* Reports it if rows that fit disagree on the first output's type. */
static bool is_undecided(nnref_validator *v, const nnref_signature *signature, const given_types *given,
                         const nnref_type_row *first)
{
    const nnref_port *output = signature->outputs;
    bool undecided = false;

    for (const nnref_type_row *row = first; output->column && row->types[0]; row++)
        undecided |= !row->on_request && applies(row, given) && distance(given, row) == 0 &&
                     row->types[output->column - 1] != first->types[output->column - 1];
    if (v->n_in == 0 && signature->inputs->name && !(signature->inputs->flags & NNREF_PORT_OPTIONAL))
        return undecided; /* an empty list of inputs has its own finding */
    for (size_t i = 0; undecided && i < v->n_in; i++)
        if (!v->in[i].dtype && (v->in[i].name || !(nnref_port_at(signature->inputs, i)->flags & NNREF_PORT_OPTIONAL)))
            return true; /* an input is missing or poisoned, which has its own finding */
    if (!nnref_fail_if(v, undecided, "type.undecided", output->name,
                       "the type of %s is a choice, so it must be declared", output->name))
        return false;
    for (const nnref_type_row *row = first; row->types[0]; row++) {
        nnref_edit edit = {NNREF_EDIT_TYPE, row->types[output->column - 1], output->name};
        if (applies(row, given) && distance(given, row) == 0)
            nnref_suggest(v, &edit, 1, "%s", describe(v, &edit, 1));
    }
    return true;
}

static void adopt(nnref_validator *v, const nnref_signature *signature, const nnref_type_row *row)
{
    int acc_column = signature->types ? signature->types->acc_column : 0;

    for (size_t i = 0; i < v->n_out; i++)
        v->out[i].dtype = nnref_port_type(nnref_port_at(signature->outputs, i), row);
    v->acc_t = acc_column ? row->types[acc_column - 1] : v->n_out ? v->out[0].dtype : NNREF_NO_TYPE;
    if (row->needs)
        nnref_need(v, row->needs, NULL, "this type row");
}

void nnref_check_types(nnref_validator *v, const nnref_signature *signature)
{
    static const nnref_type_row no_columns[] = {{{NNREF_BOOL}}, {{0}}};
    given_types given = collect(v, signature);
    const nnref_type_row *nearest = NULL;
    double least = INFINITY;

    for (const nnref_type_row *row = signature->types ? signature->types->rows : no_columns; row->types[0] && least > 0;
         row++) {
        double far = applies(row, &given) ? distance(&given, row) : INFINITY;
        if (far < least) {
            least = far;
            nearest = row;
        }
    }
    if (!nearest || (given.count == 0 && signature->types && !signature->inputs->name))
        return; /* an operator without inputs finds its type in its own rules */
    if (least > 0)
        report_mismatch(v, signature->types, &given, nearest);
    else if (!is_undecided(v, signature, &given, nearest))
        adopt(v, signature, nearest);
}
