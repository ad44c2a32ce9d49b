/* What an operator is, for the generator, the comparison and the diagnosis. Recipes and variants choose operators by a
 * filter on the row, never by name. An operator that no filter picks still gets generated cases, and the general
 * variants. */
#ifndef NNREF_OPS_TRAITS_H
#define NNREF_OPS_TRAITS_H

#include "ops/op.h"

/* A trait includes those that it implies. One that names a struct promises that the attributes are that struct. */
enum {
    NNREF_SUM = 1 << 0,                     /* keeps a running sum in its accumulator type */
    NNREF_DOT_PRODUCT = 1 << 1 | NNREF_SUM, /* sums products of its first two inputs */
    NNREF_BIASED = 1 << 2,                  /* adds an input called bias, beta or C */
    NNREF_EXTREMUM = 1 << 3,                /* takes the greatest or the least of some elements */
    NNREF_REDUCTION = 1 << 4,
    NNREF_ON_SHAPES = 1 << 29, /* takes shapes, and no data */

    NNREF_WINDOW = 1 << 5, /* nnref_tosa_window_attrs or nnref_nn_window_attrs */
    NNREF_POOL = 1 << 6 | NNREF_WINDOW,
    NNREF_CONVOLUTION = NNREF_WINDOW | NNREF_DOT_PRODUCT | NNREF_BIASED,
    NNREF_TRANSPOSED = 1 << 7,
    NNREF_GROUPED = 1 << 8, /* can convolve sets of channels apart; in TOSA, each channel */

    NNREF_APPROXIMATED = 1 << 9,     /* a transcendental function, root or reciprocal */
    NNREF_POSITIVE_DOMAIN = 1 << 10, /* has no real result for most negative first inputs */
    NNREF_NOT_COMMUTATIVE = 1 << 11, /* has two inputs that are alike, but cannot trade places */
    NNREF_POWER = 1 << 12 | NNREF_APPROXIMATED | NNREF_POSITIVE_DOMAIN | NNREF_NOT_COMMUTATIVE,
    NNREF_DIVISION = 1 << 27,                     /* divides by its second input, or by its only one */
    NNREF_TANGENT = 1 << 28 | NNREF_APPROXIMATED, /* has a pole at each odd multiple of a right angle */
    NNREF_SHIFT = 1 << 13,                        /* its second input is a number of bits */
    NNREF_QUOTIENT = 1 << 14,                     /* elementwise, it divides integers or shifts them right */
    NNREF_TRUNCATES = 1 << 15,                    /* rounds an integer result that has no scale towards zero */

    NNREF_NORMALIZATION = 1 << 16,
    NNREF_SOFTMAX = 1 << 17 | NNREF_APPROXIMATED, /* nnref_softmax_attrs */
    NNREF_LOGARITHMIC = 1 << 18,                  /* gives the logarithm of what its other traits say */
    NNREF_RESIZE = 1 << 19,                       /* nnref_tosa_resize_attrs or nnref_nn_resize_attrs */

    NNREF_FLOAT_TO_INTEGER = 1 << 20,
    NNREF_CAST = 1 << 21 | NNREF_FLOAT_TO_INTEGER,
    NNREF_SCALING = 1 << 22, /* to or from a quantized type: nnref_rescale_attrs in TOSA, else nnref_scaling_attrs */
    NNREF_QUANTIZE = NNREF_SCALING | NNREF_FLOAT_TO_INTEGER,

    /* Takes the mean and the variance of its input's rows. It has nn.layer_norm's inputs, outputs and attributes. */
    NNREF_STANDARDIZATION = 1 << 23 | NNREF_NORMALIZATION,
    NNREF_MATRIX_PRODUCT = 1 << 26 | NNREF_DOT_PRODUCT, /* each row of its first input, by a matrix of its second */
    NNREF_JUMPS = 1 << 24,                              /* a function from floats to floats that is not continuous */
    NNREF_DOMAIN_ENDS_AT_ONE = 1 << 25 | NNREF_APPROXIMATED /* a function of one number that is NaN beyond 1 or -1 */
};

/* An operator matches if it meets every member that is set. */
typedef struct nnref_op_filter {
    unsigned is, is_not; /* it has all of these traits, and none of those */
    const char *input, *attribute;
    nnref_op_kind kind;
    bool tosa;
} nnref_op_filter;

static inline bool nnref_op_is(const nnref_op *op, unsigned traits)
{
    return (op->traits & traits) == traits;
}

/* NULL if the operator has no such attribute. */
static inline const nnref_field *nnref_op_field(const nnref_op *op, const char *name)
{
    const nnref_schema *schema = op->signature.schema;

    for (const nnref_field *field = schema ? schema->fields : NULL; field && field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

static inline bool nnref_op_matches(const nnref_op *op, const nnref_op_filter *filter)
{
    if (!nnref_op_is(op, filter->is) || op->traits & filter->is_not)
        return false;
    if ((filter->kind && op->kind != filter->kind) || (filter->tosa && !nnref_op_is_tosa(op)))
        return false;
    if (filter->input && !nnref_port_find(op->signature.inputs, filter->input, NULL))
        return false;
    return !filter->attribute || nnref_op_field(op, filter->attribute);
}

#endif
