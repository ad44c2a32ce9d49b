/* Decoding a file of either spelling, by walking the schema's tables. */
#include <string.h>

#include "formats/flatbuffer/spelling.h"

/* Files that share nothing expand less than tenfold; the floor leaves room for those that share long strings. */
enum { BUDGET_FACTOR = 16, BUDGET_FLOOR = 16 << 20 };

bool nnref_flat_spend(nnref_flat_document *document, uint64_t bytes)
{
    if (bytes > BUDGET_FLOOR + BUDGET_FACTOR * (uint64_t)document->file->size - document->spent)
        return nnref_loader_limit(document->loader, document->file->path,
                                  "its shared parts expand to more than %d times its size", BUDGET_FACTOR);
    document->spent += bytes;
    return true;
}

void *nnref_flat_alloc(nnref_flat_document *document, size_t count, size_t size)
{
    return nnref_flat_spend(document, (uint64_t)count * size) ? nnref_arena_alloc(&document->scratch, count, size)
                                                              : NULL;
}

const char *nnref_flat_note(nnref_flat_document *document, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *text = nnref_arena_vprintf(&document->scratch, format, values);
    va_end(values);
    if (!document->unsupported)
        document->unsupported = text;
    return text;
}

static bool read_field(nnref_flat_cursor c, size_t slot, char *record);

static bool read_table(nnref_flat_cursor c, char *record)
{
    nnref_flat_document *d = c.document;

    if (!c.spelling->open_table(&c))
        return false;
    for (size_t slot = 0; slot < c.table->n_fields; slot++)
        if (!read_field(c, slot, record))
            return false;
    if (d->json || c.table->partial || d->unsupported)
        return true;
    /* A field of a later schema may change what the others mean, so it must not be passed over. */
    for (size_t slot = c.table->n_fields; slot < c.count && !d->unsupported; slot++) {
        nnref_flat_cursor later = c;
        later.json.trail = &(nnref_trail){.name = "", .index = slot};
        if (c.spelling->enter(&later))
            nnref_flat_note(d, "field %zu of %s, from a later schema", slot, c.table->name);
    }
    return nnref_flat_spend(d, c.count);
}

static bool read_value(nnref_flat_cursor c, void *value)
{
    if (c.table)
        return read_table(c, value);
    if (!c.spelling->read(&c, value))
        return false;
    return c.field->kind != NNREF_FLAT_TEXT || nnref_flat_spend(c.document, strlen(*(const char **)value));
}

static bool read_vector(nnref_flat_cursor c, nnref_flat_list *list)
{
    size_t size = nnref_flat_item_size(c.field);
    char *items = c.spelling->open_vector(&c) ? nnref_flat_alloc(c.document, c.count, size) : NULL;

    *list = (nnref_flat_list){items, c.count};
    for (size_t i = 0; items && i < c.count; i++) {
        nnref_flat_cursor item = c;
        item.json.trail = &(nnref_trail){c.json.trail, NULL, i};
        if (!c.spelling->enter(&item) || !read_value(item, items + i * size))
            return false;
    }
    return items != NULL;
}

static bool read_field(nnref_flat_cursor c, size_t slot, char *record)
{
    const nnref_flat_field *field = &c.table->fields[slot];
    nnref_trail step = {c.json.trail, field->name, slot};
    void *member = record + field->offset;

    c.field = field;
    c.table = nnref_flat_table_of(c.document->schema, field, record);
    c.json.trail = &step;
    if (!c.spelling->enter(&c)) {
        if (!field->is_vector && field->kind < NNREF_FLAT_TEXT)
            *(int64_t *)member = field->fallback;
        if (!field->is_vector && field->kind == NNREF_FLAT_TEXT)
            *(const char **)member = "";
        return true;
    }
    if (field->is_vector)
        return read_vector(c, member);
    if (!c.table)
        return read_value(c, member);
    char *child = nnref_flat_alloc(c.document, 1, c.table->size);
    *(nnref_flat_list *)member = (nnref_flat_list){child, 1};
    return child && read_table(c, child);
}

bool nnref_flat_has_identifier(const nnref_file *file, const nnref_flat_schema *schema)
{
    return file->size >= 8 && memcmp(file->bytes + 4, schema->identifier, 4) == 0;
}

bool nnref_flat_decode(nnref_flat_document *document, const nnref_flat_table *root, void *record)
{
    const char *identifier = document->schema->identifier;
    nnref_flat_cursor start = {.document = document,
                               .spelling = document->json ? &nnref_flat_json : &nnref_flat_binary,
                               .table = root,
                               .json = {document->loader, document->file->path, document->json}};

    if (!document->json && !nnref_flat_has_identifier(document->file, document->schema))
        return nnref_json_refuse(start.json, "not a %s flatbuffer: bytes 4 to 7 are not \"%s\"", identifier,
                                 identifier);
    return read_table(start, record);
}
