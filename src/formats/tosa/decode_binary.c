/* Decodes a .tosa flatbuffer. Strings and byte vectors point into the file. */
#include <string.h>

#include "formats/flatbuffer/flatbuffer.h"
#include "formats/tosa/document.h"

static bool read_table(nnref_tosa_document *d, const nnref_trail *trail, size_t link, const nnref_tosa_table *schema,
                       void *record);

static bool damaged(nnref_tosa_document *d, const nnref_trail *trail, size_t at)
{
    return nnref_trail_refuse(d->loader, d->file->path, trail,
                              "the file is cut short or damaged: byte %zu of %zu leads to nothing valid", at,
                              d->file->size);
}

static bool read_scalar(nnref_tosa_document *d, const nnref_trail *trail, size_t at, nnref_tosa_kind kind,
                        int64_t *number)
{
    static const size_t widths[] = {[NNREF_TOSA_BOOL] = 1,
                                    [NNREF_TOSA_UINT8] = 1,
                                    [NNREF_TOSA_INT32] = 4,
                                    [NNREF_TOSA_UINT32] = 4,
                                    [NNREF_TOSA_UINT64] = 8};
    uint64_t bits;

    if (!nnref_flat_scalar(d->file, at, widths[kind], &bits))
        return damaged(d, trail, at);
    if (kind == NNREF_TOSA_BOOL)
        bits = bits != 0;
    *number = kind == NNREF_TOSA_INT32 ? nnref_sign_extend(bits, 32) : (int64_t)bits;
    return true;
}

static bool read_text(nnref_tosa_document *d, const nnref_trail *trail, size_t link, const char **text)
{
    size_t length;

    if (!nnref_flat_string(d->file, link, text, &length))
        return damaged(d, trail, link);
    if (!nnref_tosa_spend(d, length))
        return false;
    return strlen(*text) == length || nnref_trail_refuse(d->loader, d->file->path, trail, "holds a zero byte");
}

static bool read_bytes(nnref_tosa_document *d, const nnref_trail *trail, size_t link, nnref_tosa_list *list)
{
    size_t first;

    if (!nnref_flat_vector(d->file, link, 1, &first, &list->count))
        return damaged(d, trail, link);
    list->items = d->file->bytes + first;
    return true;
}

static bool read_item(nnref_tosa_document *d, const nnref_trail *trail, size_t at, const nnref_tosa_field *field,
                      void *item)
{
    if (field->kind == NNREF_TOSA_INTS)
        return read_scalar(d, trail, at, NNREF_TOSA_INT32, item);
    if (field->kind == NNREF_TOSA_TEXTS)
        return read_text(d, trail, at, item);
    return read_table(d, trail, at, field->table, item);
}

/* Integers and offsets alike take four bytes. */
static bool read_list(nnref_tosa_document *d, const nnref_trail *trail, size_t link, const nnref_tosa_field *field,
                      nnref_tosa_list *list)
{
    size_t size = nnref_tosa_item_size(field);
    size_t first;

    if (!nnref_flat_vector(d->file, link, 4, &first, &list->count))
        return damaged(d, trail, link);
    char *items = nnref_tosa_alloc(d, list->count, size);
    list->items = items;
    for (size_t i = 0; items && i < list->count; i++)
        if (!read_item(d, &(nnref_trail){trail, NULL, i}, first + 4 * i, field, items + i * size))
            return false;
    return items != NULL;
}

static bool read_child(nnref_tosa_document *d, const nnref_trail *trail, size_t link, const nnref_tosa_table *schema,
                       nnref_tosa_list *list)
{
    void *record = nnref_tosa_alloc(d, 1, schema->size);

    *list = (nnref_tosa_list){record, 1};
    return record && read_table(d, trail, link, schema, record);
}

static bool read_field(nnref_tosa_document *d, const nnref_trail *trail, size_t at, const nnref_tosa_field *field,
                       int64_t tag, nnref_tosa_value *value)
{
    switch (field->kind) {
    case NNREF_TOSA_TEXT:
        return read_text(d, trail, at, &value->text);
    case NNREF_TOSA_BYTES:
        return read_bytes(d, trail, at, &value->list);
    case NNREF_TOSA_INTS:
    case NNREF_TOSA_TEXTS:
    case NNREF_TOSA_TABLES:
        return read_list(d, trail, at, field, &value->list);
    case NNREF_TOSA_TABLE:
        return read_child(d, trail, at, field->table, &value->list);
    case NNREF_TOSA_UNION:
        return read_child(d, trail, at, nnref_tosa_attribute_table(tag), &value->list);
    default:
        return read_scalar(d, trail, at, field->kind, &value->number);
    }
}

/* A field of a later schema may change what the others mean, so it must not be passed over. */
static bool note_later_fields(nnref_tosa_document *d, const nnref_flat_table *table, const nnref_tosa_table *schema)
{
    if (schema->partial || d->feature)
        return true;
    for (size_t slot = schema->n_fields; slot < table->n_slots && !d->feature; slot++)
        if (nnref_flat_field(d->file, table, slot))
            nnref_tosa_feature(d, "field %zu of %s, from a later schema", slot, schema->name);
    return nnref_tosa_spend(d, table->n_slots);
}

static bool read_table(nnref_tosa_document *d, const nnref_trail *trail, size_t link, const nnref_tosa_table *schema,
                       void *record)
{
    nnref_flat_table table;
    int64_t tag = 0;

    if (!nnref_flat_open(d->file, link, &table))
        return damaged(d, trail, link);
    for (size_t slot = 0; slot < schema->n_fields; slot++) {
        const nnref_tosa_field *field = &schema->fields[slot];
        nnref_tosa_value value = nnref_tosa_absent(field);
        size_t at = nnref_flat_field(d->file, &table, slot);
        if (at && !read_field(d, &(nnref_trail){trail, field->name}, at, field, tag, &value))
            return false;
        if (field->choices == NNREF_TOSA_ENUM_ATTRIBUTE)
            tag = value.number;
        nnref_tosa_store(record, field, &value);
    }
    return note_later_fields(d, &table, schema);
}

bool nnref_tosa_decode_binary(nnref_tosa_document *document, const nnref_tosa_table *root, nnref_tosa_graph *graph)
{
    if (!nnref_tosa_is_binary(document->file))
        return nnref_loader_refuse(document->loader, document->file->path,
                                   "not a TOSA flatbuffer: bytes 4 to 7 are not \"" NNREF_TOSA_IDENTIFIER "\"");
    return read_table(document, NULL, 0, root, graph);
}

bool nnref_tosa_is_binary(const nnref_file *file)
{
    return file->size >= 8 && memcmp(file->bytes + 4, NNREF_TOSA_IDENTIFIER, 4) == 0;
}
