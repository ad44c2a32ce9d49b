/* The parts of bounds that several families share. */
#ifndef NNREF_ACCURACY_ACCURACY_H
#define NNREF_ACCURACY_ACCURACY_H

#include "reference/elementwise.h"

/* Defines a bounds kernel from an expression in `x` and `in`. It walks the elements as the row's kernel does. */
#define NNREF_BOUNDS(name, value)                                                                                      \
    static NNREF_SCALAR(name##_element, nnref_real(value)) static nnref_status name(const nnref_args *x)               \
    {                                                                                                                  \
        return nnref_map_with(x, x->plain, name##_element);                                                            \
    }

/* Sets the bound for dot products of `terms` terms, and perhaps a bias. */
void nnref_set_dot_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias);

/* Runs the operator on the magnitudes of its data. Unless `local`, each element of the first `n_inputs` operands
 * stands for the greatest among them. */
nnref_status nnref_run_on_magnitudes(const nnref_args *x, size_t n_inputs, bool local);
/* The same, with `local`. */
nnref_kernel nnref_local_dot_bounds;

/* An `adjust`: an integer output with a scale and no named rounding lies in an interval. */
void nnref_allow_any_rounding(const nnref_args *x, nnref_bound *bound);
/* One end of that interval, for an operator that nnref_run_quantized() runs: the lowest or, in the bounds mode, the
 * highest integer that `accuracy` or double rounding allows. */
nnref_status nnref_quantized_interval(const nnref_args *x, const nnref_accuracy *accuracy, nnref_kernel *fixed_point);
/* Moves that end of an element's interval out to `value`, if it lies within. */
void nnref_widen_interval(const nnref_args *x, size_t slot, int64_t index, nnref_value value);

/* The bounds of a convolution or a matrix product of the frameworks, in any of the types. */
struct nnref_product;
void nnref_set_product_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias);
nnref_status nnref_product_bounds(const nnref_args *x, const struct nnref_product *product, bool local);

#endif
