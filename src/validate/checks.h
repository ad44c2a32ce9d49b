/* Each operator's own rules. */
#ifndef NNREF_VALIDATE_CHECKS_H
#define NNREF_VALIDATE_CHECKS_H

#include "validate/validator.h"

/* Shared by several families. */

void nnref_check_zero_point(nnref_validator *v, const nnref_operand *zero_point);
/* Checks the known sizes against the level. False, with a finding, if they are too small or overflow. */
bool nnref_check_sizes(nnref_validator *v, const nnref_operand *operand);
/* Checks that size `axis` of `operand` equals size `other_axis` of `other`, and gives the better known of the two. */
nnref_dim nnref_check_agree(nnref_validator *v, const char *rule, const char *what, const nnref_operand *other,
                            int32_t other_axis, const nnref_operand *operand, int32_t axis);
/* False, with a finding, unless `least` <= axis < the first input's rank. */
bool nnref_check_axis(nnref_validator *v, int64_t axis, int64_t least);
/* Infers an output that has been checked against `source` already: as declared, with the gaps filled in from there. */
void nnref_infer_as_declared(nnref_validator *v, size_t slot, const nnref_operand *source);
/* Infers the first output from the first `count` inputs, aligned at their last axes. */
void nnref_check_broadcast(nnref_validator *v, size_t count);
/* Suggests one new entry in a window's list attribute. */
void nnref_suggest_entry(nnref_validator *v, const char *name, nnref_ints list, size_t index, int64_t value);
/* False, with a finding, unless an entry of a window's list attribute is at least `least`. */
bool nnref_check_least(nnref_validator *v, const char *rule, const char *name, nnref_ints list, size_t index,
                       int64_t least);

nnref_check_fn nnref_check_avg_pool2d, nnref_check_max_pool2d, nnref_check_conv, nnref_check_depthwise_conv2d,
    nnref_check_transpose_conv2d;
nnref_check_fn nnref_check_matmul, nnref_check_fft2d, nnref_check_rfft2d;
nnref_check_fn nnref_check_unary, nnref_check_nary, nnref_check_clamp, nnref_check_mul, nnref_check_negate,
    nnref_check_table;
nnref_check_fn nnref_check_rescale;
nnref_check_fn nnref_check_argmax, nnref_check_reduce, nnref_check_softmax;
nnref_check_fn nnref_check_concat, nnref_check_pad, nnref_check_reshape, nnref_check_reverse, nnref_check_slice,
    nnref_check_tile, nnref_check_transpose;
nnref_check_fn nnref_check_gather, nnref_check_scatter;
nnref_check_fn nnref_check_resize;
nnref_check_fn nnref_check_const, nnref_check_const_shape;
nnref_check_fn nnref_check_custom, nnref_check_cond_if, nnref_check_while_loop;
nnref_check_fn nnref_check_variable, nnref_check_variable_write, nnref_check_variable_read;

/* The last step of a pool's or a convolution's rules under TOSA 0.30. It leaves the attributes as 1.0.2 has them. */
void nnref_check_tosa_0_30(nnref_validator *v, int32_t first_kernel_axis, bool transposed);
/* False, with a finding, unless a list operand such as `padding` has `length` elements. */
bool nnref_check_length(nnref_validator *v, const nnref_operand *list, int64_t length);
/* Sets v->literal from a literal attribute; plain numbers take the type and shape of `like`. Gives the operand. */
nnref_operand nnref_check_literal(nnref_validator *v, const char *name, const nnref_literal *literal,
                                  const nnref_operand *like);
/* Checks that a value, which may be known only in part, suits a variable. */
void nnref_check_variable_value(nnref_validator *v, const char *name, const nnref_operand *variable,
                                const nnref_operand *value);

#endif
