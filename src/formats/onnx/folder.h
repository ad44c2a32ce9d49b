/* What makes a folder one of ONNX's tests. */
#ifndef NNREF_FORMATS_ONNX_FOLDER_H
#define NNREF_FORMATS_ONNX_FOLDER_H

#include "base/arena.h"

/* The name of a model that has data sets beside it in the folder, or NULL. `other` gets a second such name, or NULL. */
const char *nnref_onnx_tested_model(nnref_arena *arena, const char *folder, const char **other);

#endif
