/* How one convolution is laid out for the tiles. docs/internals/tuned-kernels.md describes the scheme. */
#ifndef NNREF_TUNED_SCHEME_H
#define NNREF_TUNED_SCHEME_H

#include "tuned/level.h"

enum { NNREF_BLOCK_WIDTH = 16384 }; /* the most bytes in one pixel's sums of a block */

/* The weights are cut into blocks, which are packed one at a time: the lanes into columns, and a long sum of a matrix
 * product into slices. A band of pixels goes through all slices of a column before the next band starts. */
typedef struct nnref_scheme {
    const nnref_conv *conv;
    const nnref_loops *loops;
    const nnref_weight_change *weight_change;
    nnref_sum sum, exact_sum;             /* the second is for operands that turn out to be short */
    nnref_dtype input_t, weight_t, sum_t; /* what the tiles read and write */
    int64_t packed_zp; /* of the packed input; only bytes, which have no room to subtract it, keep one */
    bool in_rows;      /* a block's weights lie step after step, rather than panel after panel */
    bool lanewise;     /* all groups lie side by side in the lanes, as one */
    int64_t groups, lanes;
    int64_t weight_lane, output_lane; /* element strides */
    int64_t width;                    /* lanes in a panel */
    int64_t depth;                    /* input channels in a step */
    int64_t taps, steps;              /* in the kernel, and in a tap */
    int64_t block_lanes, block_steps;
    int64_t columns, slices; /* the columns are those of all groups */
    int64_t band;            /* in pixels */
    nnref_view output;       /* the convolution's, or its scaler's */
    nnref_scaling scaling;   /* has no method unless the sums are scaled. Its period is the number of channels */
} nnref_scheme;

typedef struct nnref_block {
    int64_t number, group, first_lane, lanes, first_step, steps;
} nnref_block;

/* False if the tiles cannot give the plain kernel's bits, or if a partial sum might overflow. */
bool nnref_scheme_choose(const nnref_args *x, const nnref_conv *conv, nnref_scheme *scheme);
/* Takes on the work of x->scaler, if there is one and it suits. */
bool nnref_scheme_add_scaling(const nnref_args *x, nnref_scheme *s);
nnref_block nnref_block_at(const nnref_scheme *s, int64_t column, int64_t slice);
/* Whether packed operands, which came as `dtype`, are short as nnref_loops.are_short means it. */
bool nnref_is_short(const nnref_scheme *s, nnref_dtype dtype, const char *packed, int64_t count);

/* The bytes in one pixel's sums of a block, or in one step's weights. */
static inline int64_t nnref_block_width(const nnref_scheme *s, const nnref_block *b)
{
    return nnref_div_ceil(b->lanes, s->width) * s->loops->panel_width;
}

/* The elements of a block once it is packed. */
static inline int64_t nnref_block_count(const nnref_scheme *s, const nnref_block *b)
{
    return nnref_div_ceil(b->lanes, s->width) * s->taps * b->steps * s->width * s->depth;
}

/* The input as the tiles read it, and its layout. NULL if the memory is not to be had. */
const char *nnref_pack_input(const nnref_args *x, const nnref_scheme *s, nnref_layout *at);
/* Every lane's bias in `sum_t`. NULL likewise. */
const char *nnref_pack_bias(const nnref_args *x, const nnref_scheme *s);

#endif
