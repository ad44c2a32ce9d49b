/* Writing a flatbuffer by walking the schema's tables. An offset must point forwards, so each table comes before its
 * parts. The walk is made twice: once to measure, and once to write. */
#include <string.h>

#include "formats/flatbuffer/spelling.h"

/* Every field gets a cell of this size, which suits the alignment of any. */
enum { CELL = 8, WORD = 4 };

typedef struct buffer {
    const nnref_flat_schema *schema;
    unsigned char *bytes; /* NULL while measuring */
    size_t size;
} buffer;

static void put(const buffer *b, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; b->bytes && i < size; i++)
        b->bytes[at + i] = (unsigned char)(value >> 8 * i);
}

/* Room for `size` bytes, of which those after the first `header` start at a multiple of CELL. */
static size_t reserve(buffer *b, size_t header, size_t size)
{
    size_t at = (b->size + header + CELL - 1) / CELL * CELL - header;

    b->size = at + size;
    return at;
}

static void point(const buffer *b, size_t from, size_t to)
{
    put(b, from, to - from, WORD);
}

/* The spare byte ends a string. */
static size_t put_bytes(buffer *b, const void *bytes, size_t count)
{
    size_t at = reserve(b, WORD, WORD + count + 1);

    put(b, at, count, WORD);
    if (b->bytes)
        memcpy(b->bytes + at + WORD, bytes, count);
    return at;
}

static size_t put_table(buffer *b, const nnref_flat_table *table, const char *record);

/* Fills a cell with a scalar, or with the offset of a text or a table. */
static void put_value(buffer *b, size_t cell, nnref_flat_kind kind, const nnref_flat_table *table, const void *value)
{
    if (table)
        point(b, cell, put_table(b, table, value));
    else if (kind == NNREF_FLAT_TEXT)
        point(b, cell, put_bytes(b, *(const char *const *)value, strlen(*(const char *const *)value)));
    else
        put(b, cell, (uint64_t) * (const int64_t *)value, nnref_flat_width(kind));
}

static size_t put_vector(buffer *b, const nnref_flat_field *field, const nnref_flat_list *list)
{
    size_t width = nnref_flat_width(field->kind), at = reserve(b, WORD, WORD + width * list->count);

    put(b, at, list->count, WORD);
    for (size_t i = 0; i < list->count; i++)
        put_value(b, at + WORD + width * i, field->kind, field->table,
                  (const char *)list->items + i * nnref_flat_item_size(field));
    return at;
}

static bool is_present(const nnref_flat_field *field, const char *record)
{
    const void *member = record + field->offset;

    if (field->is_vector || field->kind > NNREF_FLAT_TEXT)
        return ((const nnref_flat_list *)member)->items;
    if (field->kind == NNREF_FLAT_TEXT)
        return *(const char *const *)member;
    return *(const int64_t *)member != field->fallback;
}

static void put_field(buffer *b, size_t cell, const nnref_flat_field *field, const char *record)
{
    const nnref_flat_table *table = nnref_flat_table_of(b->schema, field, record);
    const void *member = record + field->offset;
    const nnref_flat_list *list = member;

    if (field->is_vector)
        point(b, cell, put_vector(b, field, list));
    else if (field->kind == NNREF_FLAT_BYTES)
        point(b, cell, put_bytes(b, list->items, list->count));
    else if (field->kind < NNREF_FLAT_TEXT)
        put(b, cell, (uint64_t) * (const int64_t *)member, CELL);
    else
        put_value(b, cell, field->kind, table, table ? list->items : member);
}

static size_t put_table(buffer *b, const nnref_flat_table *table, const char *record)
{
    size_t size = WORD, slots = 0;

    for (size_t i = 0; i < table->n_fields; i++) {
        if (is_present(&table->fields[i], record)) {
            size += CELL;
            slots = i + 1;
        }
    }
    size_t vtable = reserve(b, 0, WORD + 2 * slots), at = reserve(b, WORD, size);
    put(b, vtable, WORD + 2 * slots, 2);
    put(b, vtable + 2, size, 2);
    put(b, at, at - vtable, WORD);
    for (size_t i = 0, cell = WORD; i < slots; i++) {
        if (is_present(&table->fields[i], record)) {
            put(b, vtable + WORD + 2 * i, cell, 2);
            put_field(b, at + cell, &table->fields[i], record);
            cell += CELL;
        }
    }
    return at;
}

nnref_flat_list nnref_flat_encode(nnref_arena *arena, const nnref_flat_schema *schema, const nnref_flat_table *root,
                                  const void *record)
{
    buffer measured = {schema, NULL, CELL};

    put_table(&measured, root, record);
    buffer b = {schema, nnref_arena_alloc(arena, measured.size, 1), CELL};
    if (!b.bytes)
        return (nnref_flat_list){0};
    memcpy(b.bytes + WORD, schema->identifier, WORD);
    point(&b, 0, put_table(&b, root, record));
    return (nnref_flat_list){b.bytes, b.size};
}
