/* The parts of bounds that several families share. */
#ifndef NNREF_ACCURACY_ACCURACY_H
#define NNREF_ACCURACY_ACCURACY_H

#include "core/tensor.h"
#include "reference/elementwise.h"

/* Defines a bounds kernel from an expression in `x` and `in`. It walks the elements as the row's kernel does. */
#define NNREF_BOUNDS(name, value)                                                                                      \
    static NNREF_SCALAR(name##_element, nnref_real(value)) static nnref_status name(const nnref_args *x)               \
    {                                                                                                                  \
        return nnref_map_with(x, x->plain, name##_element);                                                            \
    }

/* Sets the bound for dot products of `terms` terms, and perhaps a bias. */
void nnref_set_dot_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias);

/* tosa_reference_check_scale, for a block-scaled result. */
nnref_bound nnref_block_bound(nnref_dtype dtype);
/* Turns the bound of one of TOSA's operators into that of the version in force. */
void nnref_revise_bound(const nnref_args *x, nnref_bound *bound);

/* Runs the operator on the magnitudes of its data. Unless `local`, each element of the first `n_inputs` operands
 * stands for the greatest among them. */
nnref_status nnref_run_on_magnitudes(const nnref_args *x, size_t n_inputs, bool local);
/* The same, with `local`. */
nnref_kernel nnref_local_dot_bounds;

/* Whether the comparison allows a shortcut, which this operator could take. */
bool nnref_takes_shortcut(const nnref_args *x, nnref_shortcut shortcut);
/* The type that sums of x->in_t are kept in, where `declared` is that without a shortcut. */
nnref_dtype nnref_accumulator(const nnref_args *x, nnref_dtype declared);

typedef struct nnref_error_pair {
    double own, shared;
} nnref_error_pair;

/* The errors of a sum that is taken one term at a time. `norm` is the root of the sum of the terms' squares, and
 * `alike` the share of its roundings that are known to go one way. */
nnref_error_pair nnref_sum_errors(nnref_dtype acc_t, double terms, double sum, double norm, double alike);
/* That share, from how often the values of a tensor repeat. */
double nnref_alike_share(const nnref_args *x, const nnref_view *values);

/* An operator whose outputs are sums, and whose kernel gives the sums of the terms' squares from squared operands. */
typedef struct nnref_dot_product {
    double terms;
    size_t factors;     /* how many of the first inputs are multiplied; 1 for a plain sum */
    double coefficient; /* that the operator multiplies each term by; 0 for 1 */
    nnref_view bias;    /* broadcasts to the output, unless it has no type */
    double bias_factor; /* 0 for 1 */
    bool has_taps;      /* a convolution with a kernel of several */
    bool mixes_inputs;  /* the operator itself allows Winograd's method */
} nnref_dot_product;

nnref_status nnref_dot_errors(const nnref_args *x, const nnref_errors *errors, const nnref_dot_product *dot);

/* Fills `to` with a function of these operands, which are broadcast. */
nnref_status nnref_map_into(const nnref_args *x, const nnref_view *to, const nnref_view *in, size_t count,
                            nnref_scalar_fn *scalar);

/* An `adjust`: an integer output with a scale and no named rounding lies in an interval. */
void nnref_allow_any_rounding(const nnref_args *x, nnref_bound *bound);
/* One end of that interval, for an operator that nnref_run_quantized() runs: the lowest or, in the bounds mode, the
 * highest integer that `accuracy` or double rounding allows. */
nnref_status nnref_quantized_interval(const nnref_args *x, const nnref_accuracy *accuracy, nnref_kernel *fixed_point);
/* Widens one end of the first output's interval to what each of LiteRT's sets of kernels gives. */
void nnref_admit_kernels(const nnref_args *x, nnref_kernel *litert);
/* Moves that end of an element's interval out to `value`, if it lies within. */
void nnref_widen_interval(const nnref_args *x, size_t slot, int64_t index, nnref_value value);

/* The bounds of a convolution or a matrix product of the frameworks, in any of the types. */
struct nnref_product;
void nnref_set_product_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias);
nnref_status nnref_product_bounds(const nnref_args *x, const struct nnref_product *product, bool local);

#endif
