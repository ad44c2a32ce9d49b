/* The activation functions of framework layers: computed in fp64 and rounded once. */
#include "reference/accuracies.h"
#include "reference/estimate.h"
#include "reference/layers.h"
#include "reference/scalar.h"

const nnref_accuracy nnref_composed_accuracy = {
    "that of the TOSA operators that it is made of", {NNREF_MEASURE_PRECOMPUTED}, NULL, nnref_bounds_from_kernel};

static nnref_value activate(const nnref_args *x, nnref_activation_kind kind, double value)
{
    const nnref_elementwise_attrs *a = x->attrs;
    nnref_activation f = {kind, a->alpha, a->beta};

    return nnref_outcome(x, nnref_activate(nnref_working_type(x), &f, nnref_exactly(value)));
}

static nnref_estimate hard_swish(nnref_dtype t, nnref_estimate a)
{
    static const nnref_activation gate = {NNREF_HARD_SIGMOID, 1.0 / 6, 0.5};

    return nnref_times(t, a, nnref_activate(t, &gate, a));
}

static bool through_tanh(const nnref_args *x)
{
    return ((const nnref_elementwise_attrs *)x->attrs)->approximate != 0;
}

NNREF_SCALAR(nnref_scalar_square, nnref_real(in[0].f *in[0].f))
NNREF_SCALAR(nnref_scalar_sqrt, nnref_outcome(x, nnref_root(nnref_working_type(x), nnref_exactly(in[0].f))))
NNREF_SCALAR(nnref_scalar_linear, activate(x, NNREF_AFFINE, in[0].f))
NNREF_SCALAR(nnref_scalar_nn_sigmoid, activate(x, NNREF_SIGMOID, in[0].f))
NNREF_SCALAR(nnref_scalar_nn_tanh, activate(x, NNREF_TANH, in[0].f))
NNREF_SCALAR(nnref_scalar_leaky_relu, activate(x, NNREF_LEAKY_RELU, in[0].f))
NNREF_SCALAR(nnref_scalar_elu, activate(x, NNREF_ELU, in[0].f))
NNREF_SCALAR(nnref_scalar_softplus, activate(x, NNREF_SOFTPLUS, in[0].f))
NNREF_SCALAR(nnref_scalar_hard_sigmoid, activate(x, NNREF_HARD_SIGMOID, in[0].f))
NNREF_SCALAR(nnref_scalar_hard_swish, nnref_outcome(x, hard_swish(nnref_working_type(x), nnref_exactly(in[0].f))))
NNREF_SCALAR(nnref_scalar_gelu, nnref_outcome(x, nnref_gelu(nnref_working_type(x), in[0].f, through_tanh(x))))
