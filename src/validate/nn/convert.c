/* Quantize and dequantize. */
#include "families/convert.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_convert_rules[] = {
    {"quant.scale_missing", NNREF_ERROR, "nnref",
     "Either every operand that can be quantized has a scale, or the operator takes them all without one."},
    {"quant.type", NNREF_ERROR, "nnref",
     "A scale is fp16, bf16, fp32 or fp64. Only an integer or fp8 operand has a scale or a zero point."},
    {"quant.scale_value", NNREF_ERROR, "nnref", "A scale that an operator requantizes with is positive and finite."},
    {"quant.shape", NNREF_ERROR, "ONNX QuantizeLinear, QLinearConv and QLinearMatMul",
     "A scale or zero point has one element or, where the operator allows it, one for each channel, row or block."},
    {"quant.block_size", NNREF_ERROR, "ONNX QuantizeLinear", "The block size is not negative."},
    {"quant.float_ties", NNREF_ERROR, "nnref", "An fp8 result rounds ties to even."},
    {0},
};

static nnref_claim is_single(nnref_validator *v, const nnref_operand *parameter)
{
    return parameter->rank == 1 ? nnref_is(v, parameter->dim[0], 1) : nnref_claim_of(parameter->rank == 0);
}

static void check_scale_shape(nnref_validator *v)
{
    nnref_scaling_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0], *scale = &v->in[1];
    nnref_dim dim[NNREF_MAX_RANK];
    nnref_operand wanted = {.rank = a->block_size ? input->rank : 1, .dim = dim};
    nnref_claim single = a->block_size ? nnref_claim_of(false) : is_single(v, scale);

    if (single.truth == NNREF_TRUE)
        return;
    if (a->axis < -input->rank || a->axis >= input->rank) {
        nnref_fail_unless(v, single, "axis.range", "axis", "axis is %" PRId64 ", but input has rank %" PRId32, a->axis,
                          input->rank);
        return;
    }
    a->axis += a->axis < 0 ? input->rank : 0;
    nnref_dim length = input->dim[a->axis];
    memcpy(dim, input->dim, (size_t)input->rank * sizeof *dim);
    if (a->block_size)
        dim[a->axis] = nnref_dim_div_up(v, length, a->block_size);
    else
        dim[0] = length;
    if (nnref_fail_unless(v, nnref_either(v, single, nnref_same_dims(v, scale, &wanted)), "quant.shape", scale->name,
                          "%s is %s, but one for each %s on axis %" PRId64 " of input %s makes %s", scale->name,
                          nnref_shape_text(v, scale), a->block_size ? "block" : "place", a->axis,
                          nnref_shape_text(v, input), nnref_shape_text(v, &wanted)))
        nnref_suggest_shape(v, scale, wanted.rank, dim, NULL);
}

static void check_scaling(nnref_validator *v)
{
    const nnref_scaling_attrs *a = v->attrs;
    const nnref_operand *scale = &v->in[1], *zp = &v->in[2];

    nnref_check_unary(v);
    if (!nnref_fail_if(v, a->block_size < 0, "quant.block_size", "block_size", "block_size is %" PRId64, a->block_size))
        check_scale_shape(v);
    if (zp->name &&
        nnref_fail_unless(
            v, nnref_either(v, nnref_same_dims(v, scale, zp), nnref_both(v, is_single(v, scale), is_single(v, zp))),
            "quant.shape", zp->name, "%s is %s, but %s is %s", zp->name, nnref_shape_text(v, zp), scale->name,
            nnref_shape_text(v, scale)))
        nnref_suggest_shape(v, zp, scale->rank, scale->dim, NULL);
}

static bool check_arithmetic_type(nnref_validator *v, const char *name, nnref_dtype dtype)
{
    return !nnref_fail_if(v, dtype && !nnref_is_wide_float(dtype), "type.combination", name,
                          "%s is %s, not fp16, bf16, fp32 or fp64", name, nnref_type_text(dtype));
}

void nnref_check_nn_quantize(nnref_validator *v)
{
    nnref_scaling_attrs *a = v->attrs;

    check_scaling(v);
    check_arithmetic_type(v, "precision", a->precision);
    a->precision = a->precision ? a->precision : v->in[1].dtype;
    nnref_fail_if(v, nnref_is_float(v->out[0].dtype) && v->rounding.ties > NNREF_TIES_EVEN, "quant.float_ties", "ties",
                  "ties is not EVEN, but output is %s", nnref_type_text(v->out[0].dtype));
}

void nnref_check_nn_dequantize(nnref_validator *v)
{
    nnref_dtype asked = ((const nnref_scaling_attrs *)v->attrs)->output_type, declared = v->declared[0].dtype;

    check_scaling(v);
    if (check_arithmetic_type(v, asked ? "output_type" : "output", asked ? asked : declared))
        nnref_fail_if(v, asked && declared && asked != declared, "type.combination", "output",
                      "output is declared as %s, but output_type is %s", nnref_type_text(declared),
                      nnref_type_text(asked));
    v->out[0].dtype = asked ? asked : declared ? declared : v->in[1].dtype;
}

nnref_dim nnref_sizes_cast(nnref_validator *v, const nnref_dim *in, size_t count)
{
    (void)v;
    (void)count;
    return in[0];
}
