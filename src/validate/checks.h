/* The parts of rules that several operators share. */
#ifndef NNREF_VALIDATE_CHECKS_H
#define NNREF_VALIDATE_CHECKS_H

#include "validate/validator.h"

void nnref_check_zero_point(nnref_validator *v, const nnref_operand *zero_point);
/* Checks the known sizes against the level. False, with a finding, if they are too small or overflow. */
bool nnref_check_sizes(nnref_validator *v, const nnref_operand *operand);
/* Checks that size `axis` of `operand` equals size `other_axis` of `other`, and gives the better known of the two. */
nnref_dim nnref_check_agree(nnref_validator *v, const char *rule, const char *what, const nnref_operand *other,
                            int32_t other_axis, const nnref_operand *operand, int32_t axis);
/* The same for the axes that a product of the first two inputs sums along. It counts the steps. */
void nnref_check_inner_size(nnref_validator *v, int32_t a_axis, int32_t b_axis);
/* False, with a finding and the shape as a fix, unless an operand has this shape or is left out. */
bool nnref_check_shape_is(nnref_validator *v, const char *rule, const nnref_operand *operand, int32_t rank,
                          const nnref_dim *shape);
/* False, with a finding, unless `least` <= axis < the first input's rank. */
bool nnref_check_axis(nnref_validator *v, int64_t axis, int64_t least);
/* Infers an output that has been checked against `source` already: as declared, with the gaps filled in from there. */
void nnref_infer_as_declared(nnref_validator *v, size_t slot, const nnref_operand *source);
/* The size that `size`, which earlier operands gave, and one of this operand's broadcast to. */
nnref_dim nnref_broadcast_axis(nnref_validator *v, nnref_dim size, const nnref_operand *operand, int32_t axis);
/* Infers the first output from these operands, aligned at their last axes. */
void nnref_check_broadcast(nnref_validator *v, const nnref_operand *in, size_t count);
/* The same from the first two inputs, as stacks of matrices. The output's last two sizes are left at 1. */
void nnref_check_batch_axes(nnref_validator *v);
/* Suggests one new entry in a window's list attribute. */
void nnref_suggest_entry(nnref_validator *v, const char *name, nnref_ints list, size_t index, int64_t value);
/* False, with a finding, unless an entry of a window's list attribute is at least `least`. */
bool nnref_check_least(nnref_validator *v, const char *rule, const char *name, nnref_ints list, size_t index,
                       int64_t least);

/* The last step of a pool's or a convolution's rules under TOSA 0.30. It leaves the attributes as 1.0.2 has them. */
void nnref_check_tosa_0_30(nnref_validator *v, int32_t first_kernel_axis, bool transposed);
/* False, with a finding, unless a list operand such as `padding` has `length` elements. */
bool nnref_check_length(nnref_validator *v, const nnref_operand *list, int64_t length);
/* Element `index` of a list operand; or, with a finding, poison if it is below `least`. */
nnref_dim nnref_check_entry(nnref_validator *v, const nnref_operand *list, int64_t index, int64_t least,
                            const char *rule);
/* Sets v->literal from a literal attribute; plain numbers take the type and shape of `like`. Gives the operand. */
nnref_operand nnref_check_literal(nnref_validator *v, const char *name, const nnref_literal *literal,
                                  const nnref_operand *like);
/* Checks that a value, which may be known only in part, suits a variable. */
void nnref_check_variable_value(nnref_validator *v, const char *name, const nnref_operand *variable,
                                const nnref_operand *value);

/* Makes a negative axis of the first input count from the end. False, with a finding, if it is out of range. */
bool nnref_resolve_axis(nnref_validator *v, int64_t *axis);
/* The same for a list of the input's or the output's axes, into `axes`, where no axis may come twice. A list that was
 * left out, and so has no entries at all, gives the axes in order. */
bool nnref_resolve_axes(nnref_validator *v, nnref_ints list, int32_t rank, int32_t axes[NNREF_MAX_RANK]);
/* The values of an integer operand of rank 0 or 1. False if they are unknown. */
bool nnref_operand_ints(nnref_validator *v, const nnref_operand *operand, nnref_ints *list);
/* False, with a finding, unless an operand is of either type that frameworks keep indices in, or is left out. */
bool nnref_check_index_type(nnref_validator *v, const nnref_operand *operand);
/* For a parameter whose values are unknown: makes it a condition of `rule` that the values of `what` suit the input,
 * and gives the first output a rank, which may be NNREF_UNKNOWN, and sizes about which nothing is known. */
void nnref_infer_unknown(nnref_validator *v, int32_t rank, const char *rule, const char *argument, const char *what);
/* The product of an operand's sizes from axis `begin` up to `end`. */
nnref_dim nnref_dims_product(nnref_validator *v, const nnref_operand *operand, int32_t begin, int32_t end);
/* Whether `from`, aligned at the last axis, has each size of `to` or 1. */
nnref_claim nnref_broadcasts_to(nnref_validator *v, const nnref_operand *from, int32_t rank, const nnref_dim *to);
/* Checks that `operand` can be broadcast to the shape of the first input. */
void nnref_check_onto_first(nnref_validator *v, const nnref_operand *operand);
/* Checks that an optional operand has one element. */
void nnref_check_one_element(nnref_validator *v, const nnref_operand *operand, const char *rule);
/* Checks that a scale or zero point of rank 1 has one element, or one for each of `count` of `what`. */
void nnref_check_one_or_each(nnref_validator *v, const nnref_operand *parameter, nnref_dim count, const char *what);
/* Rounds a float attribute to `dtype`; for an integer type, it must be one of its values. */
void nnref_narrow_attr(nnref_validator *v, const char *name, nnref_dtype dtype, double *value);

/* Notes the pads of one axis for the kernel, and gives the padded size. */
nnref_dim nnref_pad_axis(nnref_validator *v, int32_t axis, nnref_dim before, nnref_dim after);
/* The rules on the bias, scales and zero points of a convolution or a fully connected layer. */
void nnref_check_channel_parameters(nnref_validator *v, nnref_dim channels);

#endif
