/* A tensor's elements as files store them. */
#ifndef NNREF_FORMATS_TENSORS_ELEMENTS_H
#define NNREF_FORMATS_TENSORS_ELEMENTS_H

#include <stdio.h>

#include "base/integers.h"
#include "files/loader.h"

typedef struct nnref_storage {
    size_t offset; /* the elements run from here to the end of the file */
    bool big_endian;
    bool column_major;
} nnref_storage;

/* Gives values to a tensor of known type and shape. They are copied only if they must be rearranged. */
bool nnref_read_elements(nnref_loader *loader, const nnref_file *file, nnref_storage storage, nnref_tensor *tensor);
/* The same from enough little-endian elements of `bits` each, without gaps: the first has a byte's low bits. */
bool nnref_unpack_elements(nnref_loader *loader, const char *path, const void *packed, size_t bits,
                           nnref_tensor *tensor);
/* The reverse, into enough bytes of zeros. */
void nnref_pack_elements(const nnref_tensor *tensor, size_t bits, unsigned char *packed);
/* Writes them little-endian. A failure shows in ferror(). */
void nnref_write_elements(FILE *stream, const nnref_tensor *tensor);

/* Whether `tensor` has the rank and the sizes that `declared` knows. */
bool nnref_shape_fits(const nnref_tensor *declared, const nnref_tensor *tensor);
bool nnref_has_all_sizes(const nnref_tensor *tensor);
/* Whether it has a type, a shape, and data for every element. */
bool nnref_has_values(const nnref_tensor *tensor);
/* "[2, N, ?]" for a tensor of known rank. */
const char *nnref_sizes_text(nnref_arena *arena, const nnref_tensor *tensor);

/* Up to 56 bits of a stream that fills each byte from its low bit up. It reads only the bytes that they lie in. */
static inline uint64_t nnref_bit_field(const unsigned char *stream, uint64_t first_bit, int bits)
{
    uint64_t field = 0;

    for (uint64_t at = (first_bit + (uint64_t)bits + 7) / 8; at-- > first_bit / 8;)
        field = field << 8 | stream[at];
    return field >> first_bit % 8 & ((UINT64_C(1) << bits) - 1);
}

/* An unsigned number of up to 8 bytes. */
static inline uint64_t nnref_little_endian(const unsigned char *bytes, size_t width)
{
    uint64_t value = 0;

    while (width--)
        value = value << 8 | bytes[width];
    return value;
}

#endif
