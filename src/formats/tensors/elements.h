/* A tensor's elements as files store them. */
#ifndef NNREF_FORMATS_TENSORS_ELEMENTS_H
#define NNREF_FORMATS_TENSORS_ELEMENTS_H

#include <stdio.h>

#include "files/loader.h"

typedef struct nnref_storage {
    size_t offset; /* the elements run from here to the end of the file */
    bool big_endian;
    bool column_major;
} nnref_storage;

/* Gives values to a tensor of known type and shape. They are copied only if they must be rearranged. */
bool nnref_read_elements(nnref_loader *loader, const nnref_file *file, nnref_storage storage, nnref_tensor *tensor);
/* Writes them little-endian. A failure shows in ferror(). */
void nnref_write_elements(FILE *stream, const nnref_tensor *tensor);

/* "[2, N, ?]" for a tensor of known rank. */
const char *nnref_sizes_text(nnref_arena *arena, const nnref_tensor *tensor);

#endif
