/* How LiteRT's kernels round the sums of convolutions and matrix products. */
#include "reference/litert.h"
#include "reference/matrix_product.h"

typedef enum layer { CONV, GROUPED_CONV, DEPTHWISE_CONV, CONV_TRANSPOSE, FULLY_CONNECTED, MATMUL } layer;

typedef enum method {
    TWICE_AWAY,
    TWICE_UP,
    TWICE_BY_CHANNELS, /* with the ties of vectors of 8 channels */
    TWICE_BY_ELEMENTS, /* with those of vectors of 16 elements */
    ONCE_IN_FP32,
    ONCE_IN_FP64,
    BY_16_BITS
} method;

typedef struct plan {
    const nnref_product *product;
    nnref_view sums;
    method method;
} plan;

static method reference_method(const nnref_args *x, layer kind, bool has_long_sums)
{
    if (kind == FULLY_CONNECTED && !nnref_litert_is(x, NNREF_MICRO))
        return ONCE_IN_FP64;
    return has_long_sums ? BY_16_BITS : TWICE_AWAY;
}

/* Where they have no kernel of their own, they take the reference's. */
static method optimized_method(const nnref_args *x, layer kind, bool has_long_sums)
{
    if (has_long_sums || kind == GROUPED_CONV || kind == MATMUL || (kind == DEPTHWISE_CONV && x->in_t != NNREF_INT8))
        return reference_method(x, kind, has_long_sums);
    if (kind == CONV_TRANSPOSE && x->in_t == NNREF_UINT8)
        return TWICE_BY_ELEMENTS;
    return kind == DEPTHWISE_CONV || kind == CONV_TRANSPOSE ? TWICE_BY_CHANNELS : TWICE_UP;
}

static method method_of(const nnref_args *x, layer kind)
{
    nnref_dtype bias = kind == MATMUL ? NNREF_INT64 : x->in[2].dtype;
    bool has_long_sums = x->in_t == NNREF_INT16 && (bias != NNREF_INT32 || kind == DEPTHWISE_CONV);

    if (kind == FULLY_CONNECTED && !bias && !nnref_litert_is(x, NNREF_MICRO))
        has_long_sums = false;
    if (nnref_litert_is(x, NNREF_XNNPACK) && x->in_t != NNREF_INT16 && (kind != MATMUL || nnref_in_zp(x, 1) == 0))
        return ONCE_IN_FP32;
    if (nnref_litert_is(x, NNREF_OPTIMIZED | NNREF_XNNPACK))
        return optimized_method(x, kind, has_long_sums);
    return reference_method(x, kind, has_long_sums);
}

static nnref_ties ties_at(const nnref_args *x, const plan *p, int64_t index)
{
    const nnref_conv *conv = &p->product->conv;
    int64_t channels = conv->groups * conv->out_channels;

    if (p->method == TWICE_BY_CHANNELS)
        return nnref_litert_ties(index / conv->output_at.channel % channels, channels, 8);
    if (p->method == TWICE_BY_ELEMENTS)
        return nnref_litert_ties(index, x->out->count, 16);
    return p->method == TWICE_UP ? NNREF_TIES_UP : NNREF_TIES_AWAY;
}

static double rounded(const nnref_args *x, const plan *p, int64_t index)
{
    int64_t sum = nnref_int_wrap(x->acc_t, (uint64_t)nnref_load(&p->sums, index).i);
    double factor = nnref_multiplier_at(x, p->product, index, p->method == ONCE_IN_FP32 ? NNREF_FP32 : NNREF_FP64);

    if (p->method == ONCE_IN_FP32)
        return nnref_requantize(sum, factor, (nnref_rounding){NNREF_REQUANTIZE_FLOAT});
    if (p->method == ONCE_IN_FP64)
        return round((double)sum * factor);
    if (p->method == BY_16_BITS)
        return (double)nnref_fixed_rescale_wide(sum, nnref_multiplier_of(factor));
    return nnref_requantize(nnref_int_wrap(NNREF_INT32, (uint64_t)sum), factor,
                            (nnref_rounding){NNREF_REQUANTIZE_DOUBLE, ties_at(x, p, index)});
}

static bool round_one(const nnref_args *x, const void *data, int64_t index, nnref_fault *fault)
{
    (void)fault;
    nnref_store_quantized(x, 0, index, 0, rounded(x, data, index));
    return true;
}

/* False unless all elements have the same ties. */
static bool requantizer_of(const nnref_args *x, const plan *p, nnref_requantizer *r)
{
    if (p->method == BY_16_BITS || x->out->count == 0 || ties_at(x, p, 0) != ties_at(x, p, x->out->count - 1) ||
        !nnref_requantizer_of(x, p->product, p->method == ONCE_IN_FP32 ? NNREF_FP32 : NNREF_FP64, r))
        return false;
    r->in_fp64 = p->method == ONCE_IN_FP64;
    r->rounding = p->method == ONCE_IN_FP32 ? (nnref_rounding){NNREF_REQUANTIZE_FLOAT}
                                            : (nnref_rounding){NNREF_REQUANTIZE_DOUBLE, ties_at(x, p, 0)};
    return true;
}

static nnref_status run(const nnref_args *x, nnref_product product, layer kind)
{
    plan p = {&product, .method = method_of(x, kind)};
    nnref_requantizer requantizer;
    nnref_scaler scaler = {x, &requantizer};
    bool is_tuned = requantizer_of(x, &p, &requantizer);

    p.sums = nnref_whole_sums(x, &product, is_tuned ? &scaler : NULL);
    if (is_tuned && nnref_requantize_tuned(&scaler, &p.sums))
        return nnref_job_status(x->job);
    return nnref_for_each(x, x->out[0].count, 8, round_one, &p);
}

static nnref_prepared prepare(const nnref_args *x, nnref_product product, layer kind)
{
    plan p = {&product, .method = method_of(x, kind)};
    nnref_requantizer requantizer;
    nnref_conv c = product.conv;

    if (!nnref_runs_litert(x) || !nnref_is_known(&x->in[1]) || !nnref_is_known(&x->in[2]) ||
        !nnref_has_one_zp(&x->in_quant[0]) || !nnref_has_one_zp(&x->in_quant[1]) ||
        !requantizer_of(x, &p, &requantizer))
        return (nnref_prepared){0};
    c.input = x->in[0];
    c.input_zp = nnref_in_zp(x, 0);
    c.weight = x->in[1];
    c.weight_zp = nnref_in_zp(x, 1);
    c.output = (nnref_view){x->acc_t, .count = x->out->count};
    c.acc_t = x->acc_t;
    return x->tuned->prepare_layer(x, &c, &requantizer, nnref_fused_limits(x));
}

static layer conv_kind(const nnref_args *x)
{
    const nnref_nn_window_attrs *a = x->attrs;

    if (a->weight_layout == NNREF_IHWO)
        return DEPTHWISE_CONV;
    return a->groups > 1 ? GROUPED_CONV : CONV;
}

nnref_status nnref_litert_conv(const nnref_args *x)
{
    return run(x, nnref_conv_product(x), conv_kind(x));
}

nnref_prepared nnref_prepare_litert_conv(const nnref_args *x)
{
    return prepare(x, nnref_conv_product(x), conv_kind(x));
}

nnref_status nnref_litert_conv_transpose(const nnref_args *x)
{
    return run(x, nnref_conv_product(x), CONV_TRANSPOSE);
}

nnref_status nnref_litert_fully_connected(const nnref_args *x)
{
    return run(x, nnref_fully_connected_product(x), FULLY_CONNECTED);
}

nnref_prepared nnref_prepare_litert_fully_connected(const nnref_args *x)
{
    return prepare(x, nnref_fully_connected_product(x), FULLY_CONNECTED);
}

nnref_status nnref_litert_matmul(const nnref_args *x)
{
    return run(x, nnref_matmul_product(x, false), MATMUL);
}
