/* NumPy's .npy files. The reader is declared in readers.h. */
#ifndef NNREF_FORMATS_TENSORS_NPY_H
#define NNREF_FORMATS_TENSORS_NPY_H

#include <stdio.h>

#include "files/loader.h"

bool nnref_is_npy(const nnref_file *file);

/* Writes format 1.0, with the type codes of Arm's tools. A failure shows in ferror(). */
void nnref_write_npy(FILE *stream, const nnref_tensor *tensor);

#endif
