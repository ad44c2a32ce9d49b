/* A convolution's weights as the tiles read them, a block at a time. */
#ifndef NNREF_TUNED_WEIGHTS_H
#define NNREF_TUNED_WEIGHTS_H

#include "tuned/scheme.h"

typedef struct nnref_panels {
    const char *data;
    int64_t panel_bytes, step_bytes; /* from one panel to the next, and from one step of the sum to the next */
} nnref_panels;

/* Every block in the tiles' order; NULL unless they are constants of a loaded graph. Only few are kept widened. */
const char *nnref_keep_weights(const nnref_args *x, const nnref_scheme *s);
/* The bytes of `room` that nnref_pack_weights() needs. */
int64_t nnref_packing_bytes(const nnref_scheme *s);
nnref_panels nnref_pack_weights(const nnref_scheme *s, const nnref_block *b, const char *kept, char *room);

#endif
