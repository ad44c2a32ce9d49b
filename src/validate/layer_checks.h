/* The rules of the framework layers that have no window. */
#ifndef NNREF_VALIDATE_LAYER_CHECKS_H
#define NNREF_VALIDATE_LAYER_CHECKS_H

#include "core/layer_attrs.h"
#include "validate/checks.h"

/* Makes a negative axis of the first input count from the end. False, with a finding, if it is out of range. */
bool nnref_resolve_axis(nnref_validator *v, int64_t *axis);
/* The same for a list, into `axes`, where no axis may come twice. */
bool nnref_resolve_axes(nnref_validator *v, nnref_ints list, int32_t axes[NNREF_MAX_RANK]);
/* The values of an integer operand of rank 1. False if they are unknown. */
bool nnref_operand_ints(nnref_validator *v, const nnref_operand *operand, nnref_ints *list);
/* Gives the first output a rank, which may be NNREF_UNKNOWN, and sizes about which nothing is known. */
void nnref_infer_unknown(nnref_validator *v, int32_t rank);
/* The product of an operand's sizes from axis `begin` up to `end`. */
nnref_dim nnref_dims_product(nnref_validator *v, const nnref_operand *operand, int32_t begin, int32_t end);
/* A size, for counting steps; 1 if it is unknown. */
double nnref_dim_or_one(nnref_dim dim);
/* Checks that `operand` can be broadcast to the shape of the first input. */
void nnref_check_onto_first(nnref_validator *v, const nnref_operand *operand);
/* Checks that an optional operand has one element. */
void nnref_check_one_element(nnref_validator *v, const nnref_operand *operand, const char *rule);
/* Rounds a float attribute to `dtype`; for an integer type, it must be one of its values. */
void nnref_narrow_attr(nnref_validator *v, const char *name, nnref_dtype dtype, double *value);

nnref_check_fn nnref_check_nn_binary, nnref_check_nn_prelu, nnref_check_nn_extreme, nnref_check_nn_relu,
    nnref_check_nn_clip;
nnref_check_fn nnref_check_batch_norm, nnref_check_layer_norm, nnref_check_lp_norm, nnref_check_lrn, nnref_check_mean;
nnref_check_fn nnref_check_nn_concat, nnref_check_nn_split, nnref_check_splitter, nnref_check_merger;
nnref_check_fn nnref_check_nn_reshape, nnref_check_flatten, nnref_check_nn_transpose, nnref_check_permute,
    nnref_check_nn_pad;
nnref_check_fn nnref_check_nn_resize;
nnref_check_fn nnref_check_lstm, nnref_check_lstm_cell;

#endif
