/* Constants, and operators that move elements without looking at them. */
#ifndef NNREF_FAMILIES_LAYOUT_H
#define NNREF_FAMILIES_LAYOUT_H

#include "families/family.h"

typedef struct nnref_const_attrs {
    nnref_literal values;
} nnref_const_attrs;

typedef struct nnref_transpose_attrs {
    nnref_ints perms;
} nnref_transpose_attrs;

typedef enum nnref_pad_mode {
    NNREF_PAD_CONSTANT,
    NNREF_PAD_REFLECT,
    NNREF_PAD_EDGE,
    NNREF_PAD_WRAP,
    NNREF_PAD_SYMMETRIC
} nnref_pad_mode;

typedef struct nnref_pad_attrs {
    int mode;
    double value;
    nnref_ints axes; /* of nn.center_crop_pad */

    int64_t before[NNREF_MAX_RANK], after[NNREF_MAX_RANK];
} nnref_pad_attrs;

/* Where a slice or a reversal starts along each axis, and how far it goes from one element to the next. */
typedef struct nnref_slice_attrs {
    int64_t axis;

    int64_t start[NNREF_MAX_RANK], step[NNREF_MAX_RANK];
} nnref_slice_attrs;

/* nn.shape. The rules leave `start` as an axis, from 0. */
typedef struct nnref_shape_attrs {
    int64_t start, end;
} nnref_shape_attrs;

typedef struct nnref_range_attrs {
    nnref_dtype stash_type;
} nnref_range_attrs;

/* nn.eye_like and nn.trilu. */
typedef struct nnref_diagonal_attrs {
    int64_t k;
    nnref_dtype output_type;
    bool upper;
} nnref_diagonal_attrs;

/* How the channels of a tensor that holds blocks are ordered: the place in a block first, or last. */
typedef enum nnref_block_order { NNREF_BLOCKS_DCR, NNREF_BLOCKS_CRD } nnref_block_order;

typedef struct nnref_block_attrs {
    int64_t blocksize;
    int mode;
} nnref_block_attrs;

typedef struct nnref_sequence_attrs {
    int64_t batch_axis, time_axis;
} nnref_sequence_attrs;

/* Those of all the others. */
typedef struct nnref_layout_attrs {
    int64_t axis;
    nnref_ints num_outputs, origins, sizes, shape;
    bool allow_zero;
} nnref_layout_attrs;

nnref_check_fn nnref_check_const, nnref_check_const_shape, nnref_check_concat, nnref_check_pad, nnref_check_reshape,
    nnref_check_reverse, nnref_check_slice, nnref_check_tile, nnref_check_transpose;
nnref_check_fn nnref_check_nn_concat, nnref_check_nn_split, nnref_check_splitter, nnref_check_merger,
    nnref_check_nn_reshape, nnref_check_flatten, nnref_check_nn_transpose, nnref_check_permute, nnref_check_nn_pad;
nnref_check_fn nnref_check_shape, nnref_check_size, nnref_check_unsqueeze, nnref_check_squeeze, nnref_check_nn_slice;
nnref_check_fn nnref_check_expand, nnref_check_nn_tile, nnref_check_range;
nnref_check_fn nnref_check_eye_like, nnref_check_trilu, nnref_check_depth_to_space, nnref_check_space_to_depth,
    nnref_check_center_crop_pad, nnref_check_reverse_sequence;

nnref_kernel nnref_plain_concat, nnref_plain_pad, nnref_plain_slice, nnref_plain_tile, nnref_plain_transpose;
nnref_kernel nnref_plain_split, nnref_plain_splitter, nnref_plain_merger, nnref_plain_shape, nnref_plain_size;
nnref_kernel nnref_plain_expand, nnref_plain_range, nnref_plain_zero_pad;
/* For a kernel that does nothing but copy boxes from the inputs to the outputs. */
nnref_prepare_fn nnref_prepare_copies;
nnref_kernel nnref_plain_eye_like, nnref_plain_trilu, nnref_plain_depth_to_space, nnref_plain_space_to_depth,
    nnref_plain_reverse_sequence;

extern const nnref_accuracy nnref_range_accuracy;

#endif
