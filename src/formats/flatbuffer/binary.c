/* The binary spelling. Strings and byte vectors point into the file. */
#include <string.h>

#include "formats/flatbuffer/spelling.h"
#include "formats/tensors/elements.h"

enum { WORD = 4, SLOT = 2 };

static bool damaged(const nnref_flat_cursor *c)
{
    return nnref_json_refuse(c->json, "the file is cut short or damaged: byte %zu of %zu leads to nothing valid", c->at,
                             c->document->file->size);
}

static bool holds(const nnref_file *file, uint64_t at, uint64_t bytes)
{
    return at <= file->size && bytes <= file->size - at;
}

static bool load(const nnref_file *file, uint64_t at, size_t width, uint64_t *value)
{
    if (!holds(file, at, width))
        return false;
    *value = nnref_little_endian(file->bytes + at, width);
    return true;
}

/* Follows the offset at `link`. Every object starts with a word: a table's way to its vtable, or a vector's length. */
static bool follow(const nnref_file *file, size_t link, uint64_t *at, uint64_t *word)
{
    uint64_t offset;

    if (!load(file, link, WORD, &offset) || offset == 0)
        return false;
    *at = link + offset;
    return load(file, *at, WORD, word);
}

static bool open_table(nnref_flat_cursor *c)
{
    const nnref_file *file = c->document->file;
    uint64_t at, back, bytes;

    if (!follow(file, c->at, &at, &back))
        return damaged(c);
    uint64_t vtable = at - (uint64_t)nnref_sign_extend(back, 32);
    if (!load(file, vtable, SLOT, &bytes) || bytes < WORD || !holds(file, vtable, bytes))
        return damaged(c);
    c->at = (size_t)at;
    c->vtable = (size_t)vtable;
    c->count = (size_t)(bytes - WORD) / SLOT;
    return true;
}

/* A text has a zero byte after its last. */
static bool open_items(nnref_flat_cursor *c, size_t width, bool is_text)
{
    const nnref_file *file = c->document->file;
    uint64_t at, count;

    if (!follow(file, c->at, &at, &count) || !holds(file, at + WORD, count * width + is_text))
        return damaged(c);
    if (is_text && file->bytes[at + WORD + count] != 0)
        return damaged(c);
    c->at = (size_t)at + WORD;
    c->count = (size_t)count;
    return true;
}

static bool open_vector(nnref_flat_cursor *c)
{
    return open_items(c, nnref_flat_width(c->field->kind), false);
}

static bool enter(nnref_flat_cursor *c)
{
    const nnref_trail *step = c->json.trail;
    uint64_t offset = 0;

    if (!step->name)
        offset = step->index * nnref_flat_width(c->field->kind);
    else if (step->index < c->count)
        load(c->document->file, c->vtable + WORD + SLOT * step->index, SLOT, &offset);
    c->at += (size_t)offset;
    return offset != 0 || !step->name;
}

static bool read_scalar(const nnref_flat_cursor *c, nnref_flat_kind kind, int64_t *number)
{
    size_t width = nnref_flat_width(kind);
    uint64_t bits;

    if (!load(c->document->file, c->at, width, &bits))
        return damaged(c);
    if (kind == NNREF_FLAT_BOOL)
        bits = bits != 0;
    *number = nnref_flat_is_signed(kind) ? nnref_sign_extend(bits, 8 * (int)width) : (int64_t)bits;
    return true;
}

static bool read_value(const nnref_flat_cursor *c, void *value)
{
    nnref_flat_cursor items = *c;

    if (c->field->kind < NNREF_FLAT_TEXT)
        return read_scalar(c, c->field->kind, value);
    if (!open_items(&items, 1, c->field->kind == NNREF_FLAT_TEXT))
        return false;
    const char *first = (const char *)c->document->file->bytes + items.at;
    if (c->field->kind == NNREF_FLAT_BYTES) {
        *(nnref_flat_list *)value = (nnref_flat_list){first, items.count};
        return true;
    }
    *(const char **)value = first;
    return strlen(first) == items.count || nnref_json_refuse(c->json, "holds a zero byte");
}

const nnref_flat_spelling nnref_flat_binary = {
    .open_table = open_table, .open_vector = open_vector, .enter = enter, .read = read_value};
