/* Where the parts of a case are written, so that a finding can point at its cause. */
#ifndef NNREF_FORMATS_PLACES_H
#define NNREF_FORMATS_PLACES_H

#include "files/loader.h"

typedef struct nnref_named_place {
    const char *name;
    nnref_place place;
} nnref_named_place;

typedef struct nnref_node_places {
    nnref_place op;
    nnref_named_place *arguments;
    size_t n_arguments;
} nnref_node_places;

typedef struct nnref_block_places {
    nnref_place start;
    nnref_node_places *nodes;
    size_t n_nodes;
    nnref_table tensors; /* the nnref_place where each is first declared or listed */
} nnref_block_places;

struct nnref_places {
    nnref_place start;
    nnref_block_places *blocks; /* at least the entry */
    nnref_names block_index;
};

/* These copy the name, and keep the first place of one that repeats. If memory is short, the arena says so. */
void nnref_place_argument(nnref_arena *arena, nnref_node_places *node, const char *name, nnref_place place);
void nnref_place_tensor(nnref_arena *arena, nnref_block_places *block, const char *name, nnref_place place);

#endif
