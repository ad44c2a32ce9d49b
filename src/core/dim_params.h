/* The names that a caller gives to unknown sizes of a graph's inputs: INPUT:DIM=NAME,DIM=NAME|INPUT:... */
#ifndef NNREF_CORE_DIM_PARAMS_H
#define NNREF_CORE_DIM_PARAMS_H

#include "base/table.h"

enum { NNREF_EVERY_INPUT = -1 };

typedef struct nnref_dim_param {
    int64_t input, axis;
    const char *name;
} nnref_dim_param;

typedef struct nnref_dim_params {
    const char *text;
    nnref_dim_param *at;
    size_t count;
} nnref_dim_params;

/* False if the text is malformed, or the arena has failed. An empty text names nothing. */
bool nnref_dim_params_parse(nnref_arena *arena, const char *text, nnref_dim_params *params);

#endif
