/* Writing a flatbuffer by walking the schema's tables. An offset must point forwards, so each table comes before its
 * parts. The walk is made twice: once to measure, and once to write. */
#include <string.h>

#include "formats/tosa/document.h"
#include "formats/tosa/encode.h"

/* Every field gets a cell of this size, which suits the alignment of any. */
enum { CELL = 8, WORD = 4, MOST_FIELDS = 16 };

typedef struct buffer {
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

static size_t put_table(buffer *b, const nnref_tosa_table *table, const void *record);

static size_t put_vector(buffer *b, const nnref_tosa_field *field, nnref_tosa_list list)
{
    size_t at = reserve(b, WORD, WORD + WORD * list.count);

    put(b, at, list.count, WORD);
    for (size_t i = 0; i < list.count; i++) {
        const void *item = (const char *)list.items + i * nnref_tosa_item_size(field);
        size_t cell = at + WORD + WORD * i;
        if (field->kind == NNREF_TOSA_INTS)
            put(b, cell, (uint64_t) * (const int64_t *)item, WORD);
        else if (field->kind == NNREF_TOSA_TEXTS)
            point(b, cell, put_bytes(b, *(const char *const *)item, strlen(*(const char *const *)item)));
        else
            point(b, cell, put_table(b, field->table, item));
    }
    return at;
}

static bool is_absent(const nnref_tosa_field *field, const void *member)
{
    if (field->kind < NNREF_TOSA_TEXT)
        return *(const int64_t *)member == field->fallback;
    return field->kind == NNREF_TOSA_TEXT ? !*(const char *const *)member : !((const nnref_tosa_list *)member)->items;
}

static size_t put_part(buffer *b, const nnref_tosa_field *field, const char *record)
{
    const void *member = record + field->offset;

    if (field->kind == NNREF_TOSA_TEXT)
        return put_bytes(b, *(const char *const *)member, strlen(*(const char *const *)member));
    nnref_tosa_list list = *(const nnref_tosa_list *)member;
    if (field->kind == NNREF_TOSA_UNION)
        return put_table(b, nnref_tosa_attribute_table(*(const int64_t *)(const void *)(record + field[-1].offset)),
                         list.items);
    if (field->kind == NNREF_TOSA_TABLE)
        return put_table(b, field->table, list.items);
    return field->kind == NNREF_TOSA_BYTES ? put_bytes(b, list.items, list.count) : put_vector(b, field, list);
}

static size_t put_table(buffer *b, const nnref_tosa_table *table, const void *record)
{
    size_t cells[MOST_FIELDS] = {0}, size = WORD, slots = 0;

    for (size_t i = 0; i < table->n_fields; i++) {
        if (is_absent(&table->fields[i], (const char *)record + table->fields[i].offset))
            continue;
        cells[i] = size;
        size += CELL;
        slots = i + 1;
    }
    size_t vtable = reserve(b, 0, WORD + 2 * slots), at = reserve(b, WORD, size);
    put(b, vtable, WORD + 2 * slots, 2);
    put(b, vtable + 2, size, 2);
    put(b, at, at - vtable, WORD);
    for (size_t i = 0; i < slots; i++) {
        const nnref_tosa_field *field = &table->fields[i];
        const void *member = (const char *)record + field->offset;
        put(b, vtable + WORD + 2 * i, cells[i], 2);
        if (cells[i] && field->kind < NNREF_TOSA_TEXT)
            put(b, at + cells[i], (uint64_t) * (const int64_t *)member, CELL);
        else if (cells[i])
            point(b, at + cells[i], put_part(b, field, record));
    }
    return at;
}

nnref_tosa_list nnref_tosa_encode(nnref_arena *arena, const nnref_tosa_graph *graph)
{
    buffer measured = {NULL, CELL};

    put_table(&measured, &nnref_tosa_graph_table, graph);
    buffer b = {nnref_arena_alloc(arena, measured.size, 1), CELL};
    if (!b.bytes)
        return (nnref_tosa_list){0};
    memcpy(b.bytes + WORD, NNREF_TOSA_IDENTIFIER, WORD);
    point(&b, 0, put_table(&b, &nnref_tosa_graph_table, graph));
    return (nnref_tosa_list){b.bytes, b.size};
}
