/* The plain kernels and accuracies of the framework layers that have no window. */
#ifndef NNREF_REFERENCE_LAYERS_H
#define NNREF_REFERENCE_LAYERS_H

#include "core/accuracy.h"
#include "core/layer_attrs.h"
#include "reference/kernels.h"

/* The same elements, with `count` axes of size 1 after the view's own. */
nnref_view nnref_with_unit_axes(const nnref_args *x, const nnref_view *view, int32_t count);

/* Gives the input index that an output index along `axis` is taken from, or -1 for the fill. */
typedef int64_t nnref_source_fn(const nnref_args *x, int32_t axis, int64_t index);
/* Fills the first output with elements of the first input, picked along each axis on its own. */
nnref_status nnref_pick_elements(const nnref_args *x, nnref_source_fn *source, nnref_value fill);
/* An attribute that the rules have found to be a value of the first output's type. */
nnref_value nnref_attr_value(const nnref_args *x, double value);

/* nnref_plain_map(), with input2 on the axis that the attributes name. For floats it takes TOSA's scalars where
 * they serve, so those of nn.add, nn.sub, nn.abs and nn.clip only know integers. */
nnref_kernel nnref_plain_layer_map;
nnref_kernel nnref_plain_batch_norm, nnref_plain_layer_norm, nnref_plain_lp_norm, nnref_plain_lrn, nnref_plain_mean;
nnref_kernel nnref_plain_split, nnref_plain_splitter, nnref_plain_merger, nnref_plain_nn_pad, nnref_plain_nn_resize;
nnref_kernel nnref_plain_lstm, nnref_plain_lstm_cell;

nnref_scalar_fn nnref_scalar_nn_add, nnref_scalar_nn_sub, nnref_scalar_nn_mul, nnref_scalar_nn_div, nnref_scalar_nn_pow,
    nnref_scalar_nn_max, nnref_scalar_nn_min, nnref_scalar_nn_abs, nnref_scalar_nn_negate, nnref_scalar_nn_clip,
    nnref_scalar_prelu, nnref_scalar_nn_cast;
nnref_scalar_fn nnref_scalar_sqrt, nnref_scalar_square, nnref_scalar_linear, nnref_scalar_nn_sigmoid,
    nnref_scalar_nn_tanh, nnref_scalar_leaky_relu, nnref_scalar_elu, nnref_scalar_softplus, nnref_scalar_hard_sigmoid,
    nnref_scalar_hard_swish, nnref_scalar_gelu;

/* For a kernel that stores nnref_outcome(). */
extern const nnref_accuracy nnref_composed_accuracy;
extern const nnref_accuracy nnref_mean_accuracy, nnref_nn_resize_accuracy;

#endif
