/* Decodes a graph as `flatc --json --strict-json` spells it. */
#include <string.h>

#include "base/words.h"
#include "formats/json.h"

static bool read_table(nnref_tosa_document *d, nnref_json json, const nnref_tosa_table *schema, void *record);

static bool read_enum(nnref_json json, nnref_tosa_enum choices, int64_t *number)
{
    nnref_guess guess = {0};

    if (!nnref_json_text(json, &guess.word))
        return false;
    for (*number = 0; *number < NNREF_TOSA_ENUM_LIMIT; ++*number) {
        const char *name = nnref_tosa_enum_name(choices, *number);
        if (name && nnref_same_word(name, guess.word))
            return true;
    }
    for (int64_t value = 0; value < NNREF_TOSA_ENUM_LIMIT; value++)
        if (nnref_tosa_enum_name(choices, value))
            nnref_guess_offer(&guess, nnref_tosa_enum_name(choices, value));
    return NNREF_JSON_REFUSE(json, "unknown value \"%s\"; the nearest is \"%s\"", guess.word, guess.best);
}

static bool read_scalar(nnref_json json, const nnref_tosa_field *field, int64_t *number)
{
    static const int64_t highest[] = {[NNREF_TOSA_BOOL] = 1,
                                      [NNREF_TOSA_UINT8] = UINT8_MAX,
                                      [NNREF_TOSA_INT32] = INT32_MAX,
                                      [NNREF_TOSA_UINT32] = UINT32_MAX,
                                      [NNREF_TOSA_UINT64] = INT64_MAX};
    bool is_integer = json_object_is_type(json.value, json_type_int);

    if (field->choices && !is_integer)
        return read_enum(json, field->choices, number);
    if (field->kind == NNREF_TOSA_BOOL && !is_integer) {
        *number = json_object_get_boolean(json.value);
        return nnref_json_expect(json, json_type_boolean);
    }
    return nnref_json_integer(json, field->kind == NNREF_TOSA_INT32 ? INT32_MIN : 0, highest[field->kind], number);
}

static bool read_bytes(nnref_json json, nnref_tosa_list *list)
{
    if (!nnref_json_expect(json, json_type_array))
        return false;
    list->count = json_object_array_length(json.value);
    unsigned char *bytes = NNREF_LOADER_NEW(json.loader, unsigned char, list->count);
    list->items = bytes;
    for (size_t i = 0; bytes && i < list->count; i++) {
        nnref_trail step;
        int64_t byte;
        if (!nnref_json_integer(nnref_json_item(json, i, &step), 0, UINT8_MAX, &byte))
            return false;
        bytes[i] = (unsigned char)byte;
    }
    return bytes != NULL;
}

static bool read_item(nnref_tosa_document *d, nnref_json json, const nnref_tosa_field *field, void *item)
{
    if (field->kind == NNREF_TOSA_INTS)
        return nnref_json_integer(json, INT32_MIN, INT32_MAX, item);
    if (field->kind == NNREF_TOSA_TEXTS)
        return nnref_json_text(json, item);
    return read_table(d, json, field->table, item);
}

static bool read_list(nnref_tosa_document *d, nnref_json json, const nnref_tosa_field *field, nnref_tosa_list *list)
{
    size_t size = nnref_tosa_item_size(field);
    nnref_trail step;

    if (!nnref_json_expect(json, json_type_array))
        return false;
    list->count = json_object_array_length(json.value);
    char *items = nnref_tosa_alloc(d, list->count, size);
    list->items = items;
    for (size_t i = 0; items && i < list->count; i++)
        if (!read_item(d, nnref_json_item(json, i, &step), field, items + i * size))
            return false;
    return items != NULL;
}

static bool read_child(nnref_tosa_document *d, nnref_json json, const nnref_tosa_table *schema, nnref_tosa_list *list)
{
    void *record = nnref_tosa_alloc(d, 1, schema->size);

    *list = (nnref_tosa_list){record, 1};
    return record && read_table(d, json, schema, record);
}

static bool read_field(nnref_tosa_document *d, nnref_json json, const nnref_tosa_field *field, int64_t tag,
                       nnref_tosa_value *value)
{
    switch (field->kind) {
    case NNREF_TOSA_TEXT:
        return nnref_json_text(json, &value->text);
    case NNREF_TOSA_BYTES:
        return read_bytes(json, &value->list);
    case NNREF_TOSA_INTS:
    case NNREF_TOSA_TEXTS:
    case NNREF_TOSA_TABLES:
        return read_list(d, json, field, &value->list);
    case NNREF_TOSA_TABLE:
        return read_child(d, json, field->table, &value->list);
    case NNREF_TOSA_UNION:
        return read_child(d, json, nnref_tosa_attribute_table(tag), &value->list);
    default:
        return read_scalar(json, field, &value->number);
    }
}

/* A misspelt field would otherwise take its default without a word. */
static bool check_key(nnref_json json, const nnref_tosa_table *schema, const char *key)
{
    nnref_guess guess = {key};

    for (size_t i = 0; i < schema->n_fields; i++)
        if (strcmp(schema->fields[i].name, key) == 0)
            return true;
    for (size_t i = 0; i < schema->n_fields; i++)
        nnref_guess_offer(&guess, schema->fields[i].name);
    if (!guess.best)
        return NNREF_JSON_REFUSE(json, "%s has no field \"%s\"", schema->name, key);
    return NNREF_JSON_REFUSE(json, "%s has no field \"%s\"; the nearest is \"%s\"", schema->name, key, guess.best);
}

static bool read_table(nnref_tosa_document *d, nnref_json json, const nnref_tosa_table *schema, void *record)
{
    json_object_iter member;
    int64_t tag = 0;

    if (!nnref_json_expect(json, json_type_object))
        return false;
    json_object_object_foreachC(json.value, member)
    {
        if (!schema->partial && !check_key(json, schema, member.key))
            return false;
    }
    for (size_t i = 0; i < schema->n_fields; i++) {
        const nnref_tosa_field *field = &schema->fields[i];
        nnref_tosa_value value = nnref_tosa_absent(field);
        nnref_trail step;
        nnref_json child = nnref_json_member(json, field->name, &step);
        if (child.value && !read_field(d, child, field, tag, &value))
            return false;
        if (field->choices == NNREF_TOSA_ENUM_ATTRIBUTE)
            tag = value.number;
        nnref_tosa_store(record, field, &value);
    }
    return true;
}

bool nnref_tosa_decode_json(nnref_tosa_document *document, const nnref_tosa_table *root, nnref_tosa_graph *graph)
{
    return read_table(document, (nnref_json){document->loader, document->file->path, document->json}, root, graph);
}
