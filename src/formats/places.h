/* Where the parts of a case are written, so that a finding can point at its cause. */
#ifndef NNREF_FORMATS_PLACES_H
#define NNREF_FORMATS_PLACES_H

#include "files/loader.h"

typedef struct nnref_node_places {
    nnref_place op;
    nnref_table arguments; /* the nnref_place of each */
} nnref_node_places;

typedef struct nnref_block_places {
    nnref_place start;
    nnref_node_places *nodes;
    size_t n_nodes;
    nnref_table tensors; /* the nnref_place where each is first declared or listed */
} nnref_block_places;

struct nnref_places {
    nnref_place start;
    nnref_table blocks; /* of nnref_block_places; the entry is first */
};

/* Copies the name, and keeps the first place of one that repeats. If memory is short, the arena says so. */
void nnref_note_place(nnref_arena *arena, nnref_table *places, const char *name, nnref_place place);

#endif
