/* Reading FlatBuffers without trusting them. Places are byte offsets from the start of the file; nothing needs to be
 * aligned. A function gives false if what it would read lies outside the file. */
#ifndef NNREF_FORMATS_FLATBUFFER_H
#define NNREF_FORMATS_FLATBUFFER_H

#include "files/loader.h"

typedef struct nnref_flat_table {
    size_t at, vtable, n_slots;
} nnref_flat_table;

/* An unsigned little-endian number of up to 8 bytes. */
uint64_t nnref_little_endian(const unsigned char *bytes, size_t width);
/* The two's complement number in the low bits, the others being zero. */
int64_t nnref_sign_extend(uint64_t value, size_t bits);

bool nnref_flat_scalar(const nnref_file *file, size_t at, size_t width, uint64_t *value);
/* These three follow the offset that is stored at `link`; the root's is at 0. */
bool nnref_flat_open(const nnref_file *file, size_t link, nnref_flat_table *table);
bool nnref_flat_vector(const nnref_file *file, size_t link, size_t width, size_t *first, size_t *count);
bool nnref_flat_string(const nnref_file *file, size_t link, const char **text, size_t *length);
/* The place of a table's field, or 0 if it is absent. */
size_t nnref_flat_field(const nnref_file *file, const nnref_flat_table *table, size_t slot);

#endif
