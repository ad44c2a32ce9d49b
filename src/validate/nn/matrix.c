/* The matrix products of frameworks, and the parameters of every layer with weights. */
#include "validate/nn/matrix.h"

const nnref_rule nnref_nn_matrix_rules[] = {
    {"gemm.addend", NNREF_ERROR, "ONNX Gemm", "C broadcasts to the product's shape."},
    {"gemm.factor", NNREF_ERROR, "nnref",
     "With integer matrices, alpha and beta are int32 values, and not negative for unsigned ones."},
    {"nbits.format", NNREF_ERROR, "ONNX Runtime MatMulNBits",
     "A weight has 2, 4 or 8 bits, and a block has a power of two of them, from 16 on."},
    {"nbits.shape", NNREF_ERROR, "ONNX Runtime MatMulNBits",
     "B, the scales and the zero points have an entry for each block of each column, and blocks one for each row."},
    {"nbits.zero_points", NNREF_ERROR, "ONNX Runtime MatMulNBits",
     "The zero points are packed into uint8, or have the scales' type."},
    {"nbits.block", NNREF_UNPREDICTABLE, "ONNX Runtime MatMulNBits",
     "Each element of blocks is the number of a block."},
    {"grouped.shape", NNREF_ERROR, "ONNX GroupedMatMul",
     "groups has a row for each of the input's, and bias one for each group."},
    {"grouped.index", NNREF_UNPREDICTABLE, "ONNX GroupedMatMul",
     "Each element of groups is the number of a matrix, from 0."},
    {"determinant.square", NNREF_ERROR, "ONNX Det", "The last two sizes are equal."},
    {"linear_attention.heads", NNREF_ERROR, "ONNX LinearAttention",
     "The heads have a positive size. Either those of Q or those of V may be a multiple of those of K."},
    {"linear_attention.shape", NNREF_ERROR, "ONNX LinearAttention",
     "The operands agree on the batch, the number of tokens, and the number and sizes of the heads."},
    {"linear_attention.state_type", NNREF_ERROR, "ONNX LinearAttention",
     "Without past_state, the states have Q's type."},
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
        nnref_fail_if(v, nnref_is_float(in_t) ? !nnref_is_wide_float(in_t) : nnref_dtypes[in_t].size > 2, "quant.type",
                      given->name, "%s is given for a product of %s", given->name, nnref_type_text(in_t));
    bool plain = !v->in[first].name && !v->in[first + 2].name && !v->in[first + 4].name && !v->in[first + 5].name;
    nnref_fail_if(v, plain && (nnref_dtypes[out_t].size == 1 || out_t == NNREF_INT16), "quant.scale_missing",
                  "output_scale", "output is %s, but output_scale is not given", nnref_type_text(out_t));
}

void nnref_check_type_is(nnref_validator *v, const nnref_operand *operand, nnref_dtype wanted)
{
    if (nnref_fail_if(v, operand->dtype && wanted && operand->dtype != wanted, "type.combination", operand->name,
                      "%s is %s, not %s", operand->name, nnref_type_text(operand->dtype), nnref_type_text(wanted)))
        nnref_suggest(v, &(nnref_edit){NNREF_EDIT_TYPE, wanted, operand->name}, 1, "%s %s", operand->name,
                      nnref_type_text(wanted));
}

void nnref_check_bias_length(nnref_validator *v, const nnref_operand *bias, nnref_dim channels)
{
    if (bias->name && nnref_fail_unless(v, nnref_eq(v, bias->dim[0], channels), "conv.bias_length", "bias",
                                        "bias has %s elements for %s output channels", nnref_dim_text(v, bias->dim[0]),
                                        nnref_dim_text(v, channels)))
        nnref_suggest_size(v, bias, 0, channels, NULL);
}

void nnref_check_channel_parameters(nnref_validator *v, nnref_dim channels)
{
    nnref_check_bias_length(v, &v->in[NNREF_SLOT_BIAS], channels);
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

void nnref_check_per_row(nnref_validator *v, const nnref_operand *parameter, const nnref_operand *matrix)
{
    check_per_line(v, parameter, matrix, matrix->rank - 1, "rows");
}

void nnref_check_per_column(nnref_validator *v, const nnref_operand *parameter, const nnref_operand *matrix)
{
    check_per_line(v, parameter, matrix, matrix->rank > 1 ? matrix->rank - 2 : 0, "columns");
}

void nnref_check_nn_matmul(nnref_validator *v)
{
    const nnref_operand *a = &v->in[0], *b = &v->in[1];
    int32_t b_summed = b->rank > 1 ? b->rank - 2 : 0;
    nnref_dim out[NNREF_MAX_RANK];

    check_integer_parameters(v, 2);
    for (size_t i = 0; i < 2; i++) {
        nnref_check_per_row(v, &v->in[2 + i], a);
        nnref_check_per_column(v, &v->in[4 + i], b);
    }
    nnref_check_inner_size(v, a->rank - 1, b_summed);
    nnref_check_batch_axes(v);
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
    bool is_whole = value == floor(value) && fabs(value + 0.5) < 0x1p31;

    nnref_fail_if(v, dtype && !nnref_is_float(dtype) && (!is_whole || (value < 0 && !nnref_dtypes[dtype].is_signed)),
                  "gemm.factor", name, "%s is %g, but the matrices are %s", name, value, nnref_type_text(dtype));
}

void nnref_check_addend(nnref_validator *v, const nnref_operand *c)
{
    const nnref_operand *out = &v->out[0];

    if (c->name &&
        nnref_fail_unless(v, nnref_broadcasts_to(v, c, out->rank, out->dim), "gemm.addend", "C",
                          "C is %s, but the product is %s", nnref_shape_text(v, c), nnref_shape_text(v, out)))
        nnref_suggest_shape(v, c, out->rank, out->dim, NULL);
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
    if (c->rank <= 2)
        nnref_check_addend(v, c);
}

void nnref_check_grouped_matmul(nnref_validator *v)
{
    const nnref_operand *weight = &v->in[NNREF_GROUPED_WEIGHT], *groups = &v->in[NNREF_GROUPED_GROUPS];
    bool is_transposed = ((const nnref_matrix_attrs *)v->attrs)->transpose_b;
    nnref_dim columns = weight->dim[is_transposed ? 1 : 2];

    nnref_check_inner_size(v, 1, is_transposed ? 2 : 1);
    nnref_check_index_type(v, groups);
    nnref_check_shape_is(v, "grouped.shape", &v->in[NNREF_GROUPED_BIAS], 2, (nnref_dim[]){weight->dim[0], columns});
    nnref_dim rows =
        nnref_check_agree(v, "grouped.shape", "the number of rows", &v->in[NNREF_GROUPED_INPUT], 0, groups, 0);
    nnref_infer(v, 0, 3, (nnref_dim[]){rows, groups->dim[1], columns});
}

void nnref_check_determinant(nnref_validator *v)
{
    const nnref_operand *x = &v->in[0];
    nnref_dim rows = x->dim[x->rank - 2];

    if (nnref_fail_unless(v, nnref_eq(v, rows, x->dim[x->rank - 1]), "determinant.square", x->name,
                          "the matrices of input %s are not square", nnref_shape_text(v, x)))
        nnref_suggest_size(v, x, x->rank - 1, rows, NULL);
    v->steps = 1 + nnref_dim_or_one(rows) * nnref_dim_or_one(rows) * nnref_dim_or_one(rows);
    nnref_infer(v, 0, x->rank - 2, x->dim);
}
