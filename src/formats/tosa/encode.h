/* Writing one operator, or a graph, as a TOSA graph. */
#ifndef NNREF_FORMATS_TOSA_ENCODE_H
#define NNREF_FORMATS_TOSA_ENCODE_H

#include "formats/tosa/schema.h"

/* A call as the structs of schema.h, but for the graph's version. */
typedef struct nnref_tosa_lowered {
    nnref_tosa_graph graph;
    nnref_tosa_block block;
    int64_t op;
    const nnref_tensor **inputs; /* the call's tensor for each of the block's inputs */
} nnref_tosa_lowered;

/* Returns NULL, or why a TOSA file cannot say what the call does. The caller checks the arena's failure. */
const char *nnref_tosa_lower(nnref_arena *arena, const nnref_call *call, nnref_tosa_lowered *lowered);
/* The same for a graph, whose entry has the call's inputs. `block` is that entry, and `op` the call's operator. */
const char *nnref_tosa_lower_graph(nnref_arena *arena, const nnref_graph *graph, const nnref_call *call,
                                   nnref_tosa_lowered *lowered);
/* The DType of an element type, or of a block-scaled type's values; 0 if the file format has none. */
int64_t nnref_tosa_type_number(nnref_dtype dtype);

#endif
