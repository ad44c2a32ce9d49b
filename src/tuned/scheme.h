/* How one convolution is laid out for the tiles. docs/internals/tuned-kernels.md describes the scheme. */
#ifndef NNREF_TUNED_SCHEME_H
#define NNREF_TUNED_SCHEME_H

#include "tuned/level.h"

typedef struct nnref_scheme {
    const nnref_conv *conv;
    const nnref_loops *loops;
    nnref_sum sum;
    nnref_dtype operand_t, sum_t; /* what the tiles read and write */
    bool lanewise;                /* all groups lie side by side in the lanes, as one */
    int64_t groups, lanes;
    int64_t weight_lane, output_lane; /* element strides */
    int64_t width;                    /* lanes in a panel */
    int64_t depth;                    /* input channels in a step */
    int64_t steps;                    /* in a tap */
    int64_t panel_bytes;
    int64_t block_lanes, blocks; /* a block is the panels that are packed at once, a chunk of lanes at most */
} nnref_scheme;

/* False if the tiles cannot give the plain kernel's bits, or if a partial sum might overflow. */
bool nnref_scheme_choose(const nnref_loops *loops, const nnref_conv *conv, nnref_scheme *scheme);

/* The input as the tiles read it, and its layout. NULL if the memory is not to be had. */
const char *nnref_pack_input(const nnref_args *x, const nnref_scheme *s, nnref_layout *at);
/* Every lane's bias in `sum_t`. NULL likewise. */
const char *nnref_pack_bias(const nnref_args *x, const nnref_scheme *s);
/* The bytes that nnref_pack_weights() needs: the panels, then room to gather them in. */
int64_t nnref_block_bytes(const nnref_scheme *s);
void nnref_pack_weights(const nnref_scheme *s, int64_t group, int64_t first_lane, int64_t lanes, char *block);

#endif
