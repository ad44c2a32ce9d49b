/* The matrix products of frameworks, and the parameters of every layer with weights. */
#include "families/matrix.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_matrix_rules[] = {
    {"gemm.addend", NNREF_ERROR, "ONNX Gemm", "C broadcasts to the product's shape."},
    {"gemm.factor", NNREF_ERROR, "nnref", "With integer matrices, alpha and beta are int32 values."},
    {0},
};

/* `first` is the slot of the first operand's scale. Its zero point, the second operand's two and the output's follow.
 */
static void check_integer_parameters(nnref_validator *v, size_t first)
{
    nnref_dtype in_t = v->in[0].dtype, out_t = v->out[0].dtype;
    const nnref_operand *given = NULL;

    for (size_t i = first; i < first + 6; i++)
        given = given || !v->in[i].name ? given : &v->in[i];
    if (given)
        nnref_fail_if(v, !nnref_is_float(in_t) && nnref_dtypes[in_t].size > 1, "quant.type", given->name,
                      "%s is given for a product of %s", given->name, nnref_type_text(in_t));
    bool plain = !v->in[first].name && !v->in[first + 2].name && !v->in[first + 4].name && !v->in[first + 5].name;
    nnref_fail_if(v, plain && nnref_dtypes[out_t].size == 1, "quant.scale_missing", "output_scale",
                  "output is %s, but output_scale is not given", nnref_type_text(out_t));
}

void nnref_check_channel_parameters(nnref_validator *v, nnref_dim channels)
{
    const nnref_operand *bias = &v->in[NNREF_SLOT_BIAS];

    if (bias->name && nnref_fail_unless(v, nnref_eq(v, bias->dim[0], channels), "conv.bias_length", "bias",
                                        "bias has %s elements for %s output channels", nnref_dim_text(v, bias->dim[0]),
                                        nnref_dim_text(v, channels)))
        nnref_suggest_size(v, bias, 0, channels, NULL);
    check_integer_parameters(v, NNREF_SLOT_INPUT_SCALE);
    for (size_t i = 2; i < 4; i++)
        nnref_check_one_or_each(v, &v->in[NNREF_SLOT_INPUT_SCALE + i], channels, "output channels");
}

void nnref_check_nn_fully_connected(nnref_validator *v)
{
    nnref_matrix_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0], *weight = &v->in[1];
    int32_t inner_at = a->weight_layout == NNREF_OI;
    nnref_dim channels = weight->dim[1 - inner_at];

    nnref_check_channel_parameters(v, channels);
    if (!nnref_resolve_axis(v, &a->axis))
        return;
    nnref_dim inner = nnref_dims_product(v, input, (int32_t)a->axis, input->rank);
    if (nnref_fail_unless(v, nnref_eq(v, inner, weight->dim[inner_at]), "matmul.inner", "weight",
                          "input %s has %s features from axis %" PRId64 " on, but weight %s takes %s",
                          nnref_shape_text(v, input), nnref_dim_text(v, inner), a->axis, nnref_shape_text(v, weight),
                          nnref_dim_text(v, weight->dim[inner_at])))
        nnref_suggest_size(v, weight, inner_at, inner, NULL);
    v->steps = fmax(nnref_dim_or_one(inner), 1);
    nnref_infer(v, 0, (int32_t)a->axis + 1, input->dim)[a->axis] = channels;
}

/* A parameter of a matrix may vary along any axis but the one that is summed. */
static void check_per_line(nnref_validator *v, const nnref_operand *parameter, const nnref_operand *matrix,
                           int32_t summed, const char *lines)
{
    nnref_dim dim[NNREF_MAX_RANK];

    if (parameter->rank < 2) {
        int32_t other = summed == matrix->rank - 1 ? summed - 1 : summed + 1;
        nnref_check_one_or_each(v, parameter, other < 0 ? nnref_dim_of(1) : matrix->dim[other], lines);
        return;
    }
    memcpy(dim, matrix->dim, (size_t)matrix->rank * sizeof *dim);
    dim[summed] = nnref_dim_of(1);
    if (nnref_fail_unless(v, nnref_broadcasts_to(v, parameter, matrix->rank, dim), "quant.shape", parameter->name,
                          "%s is %s, which does not fit the %s of %s %s", parameter->name,
                          nnref_shape_text(v, parameter), lines, matrix->name, nnref_shape_text(v, matrix)))
        nnref_suggest_shape(v, parameter, matrix->rank, dim, NULL);
}

/* Infers the batch axes as those of an elementwise operator whose matrices are single elements. */
static void check_batch(nnref_validator *v)
{
    nnref_dim dim[2][NNREF_MAX_RANK];
    nnref_operand stacks[2] = {v->in[0], v->in[1]};

    for (int k = 0; k < 2; k++) {
        for (int32_t i = 0; i < stacks[k].rank; i++)
            dim[k][i] = i < stacks[k].rank - 2 ? stacks[k].dim[i] : nnref_dim_of(1);
        stacks[k].dim = dim[k];
    }
    nnref_check_broadcast(v, stacks, 2);
}

void nnref_check_nn_matmul(nnref_validator *v)
{
    const nnref_operand *a = &v->in[0], *b = &v->in[1];
    int32_t b_summed = b->rank > 1 ? b->rank - 2 : 0;
    nnref_dim out[NNREF_MAX_RANK];

    check_integer_parameters(v, 2);
    for (size_t i = 0; i < 2; i++) {
        check_per_line(v, &v->in[2 + i], a, a->rank - 1, "rows");
        check_per_line(v, &v->in[4 + i], b, b_summed, "columns");
    }
    nnref_check_inner_size(v, a->rank - 1, b_summed);
    check_batch(v);
    int32_t rank = (int32_t)nnref_max(v->out[0].rank - 2, 0);
    memcpy(out, v->out[0].dim, (size_t)rank * sizeof *out);
    if (a->rank > 1)
        out[rank++] = a->dim[a->rank - 2];
    if (b->rank > 1)
        out[rank++] = b->dim[b->rank - 1];
    nnref_infer(v, 0, rank, out);
}

static void check_factor(nnref_validator *v, const char *name, double value)
{
    nnref_dtype dtype = v->in[0].dtype;

    nnref_fail_if(v, dtype && !nnref_is_float(dtype) && !(value == floor(value) && fabs(value + 0.5) < 0x1p31),
                  "gemm.factor", name, "%s is %g, but the matrices are %s", name, value, nnref_type_text(dtype));
}

void nnref_check_nn_gemm(nnref_validator *v)
{
    const nnref_matrix_attrs *attrs = v->attrs;
    const nnref_operand *a = &v->in[0], *b = &v->in[1], *c = &v->in[2];
    nnref_dim out[] = {a->dim[attrs->transpose_a], b->dim[!attrs->transpose_b]};

    check_factor(v, "alpha", attrs->alpha);
    check_factor(v, "beta", attrs->beta);
    nnref_check_inner_size(v, !attrs->transpose_a, attrs->transpose_b);
    nnref_infer(v, 0, 2, out);
    if (c->name && c->rank <= 2 &&
        nnref_fail_unless(v, nnref_broadcasts_to(v, c, 2, out), "gemm.addend", "C", "C is %s, but the product is %s",
                          nnref_shape_text(v, c), nnref_shape_text(v, &v->out[0])))
        nnref_suggest_shape(v, c, 2, out, NULL);
}
