#include "formats/flatbuffer/flatbuffer.h"

uint64_t nnref_little_endian(const unsigned char *bytes, size_t width)
{
    uint64_t value = 0;

    while (width--)
        value = value << 8 | bytes[width];
    return value;
}

int64_t nnref_sign_extend(uint64_t value, size_t bits)
{
    uint64_t sign = (uint64_t)1 << (bits - 1);

    return (int64_t)((value ^ sign) - sign);
}

static bool holds(const nnref_file *file, uint64_t at, uint64_t bytes)
{
    return at <= file->size && bytes <= file->size - at;
}

bool nnref_flat_scalar(const nnref_file *file, size_t at, size_t width, uint64_t *value)
{
    if (!holds(file, at, width))
        return false;
    *value = nnref_little_endian(file->bytes + at, width);
    return true;
}

/* Every object starts with a 32-bit word: a table's way to its vtable, or a vector's length. */
static bool follow(const nnref_file *file, size_t link, size_t *at, uint64_t *word)
{
    uint64_t offset;

    if (!nnref_flat_scalar(file, link, 4, &offset) || offset == 0 || !holds(file, link, offset))
        return false;
    *at = link + (size_t)offset;
    return nnref_flat_scalar(file, *at, 4, word);
}

bool nnref_flat_open(const nnref_file *file, size_t link, nnref_flat_table *table)
{
    uint64_t back;
    uint64_t bytes;

    if (!follow(file, link, &table->at, &back))
        return false;
    uint64_t vtable = table->at - (uint64_t)nnref_sign_extend(back, 32);
    if (!holds(file, vtable, 4) || !nnref_flat_scalar(file, (size_t)vtable, 2, &bytes) || bytes < 4)
        return false;
    table->vtable = (size_t)vtable;
    table->n_slots = (size_t)(bytes - 4) / 2;
    return holds(file, vtable, bytes);
}

bool nnref_flat_vector(const nnref_file *file, size_t link, size_t width, size_t *first, size_t *count)
{
    uint64_t length;
    size_t at;

    if (!follow(file, link, &at, &length) || !holds(file, at + 4, length * width))
        return false;
    *first = at + 4;
    *count = (size_t)length;
    return true;
}

bool nnref_flat_string(const nnref_file *file, size_t link, const char **text, size_t *length)
{
    size_t first;

    if (!nnref_flat_vector(file, link, 1, &first, length) || !holds(file, first + *length, 1))
        return false;
    *text = (const char *)file->bytes + first;
    return (*text)[*length] == '\0';
}

size_t nnref_flat_field(const nnref_file *file, const nnref_flat_table *table, size_t slot)
{
    if (slot >= table->n_slots)
        return 0;
    size_t offset = (size_t)nnref_little_endian(file->bytes + table->vtable + 4 + 2 * slot, 2);
    return offset ? table->at + offset : 0;
}
