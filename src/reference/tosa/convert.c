/* CAST, RESCALE, and the scaling helpers. */
#include "families/convert.h"
#include "core/blocks.h"

static bool quantize_one_block(const nnref_args *x, const void *plan, int64_t block, nnref_fault *fault)
{
    (void)plan;
    (void)fault;
    nnref_quantize_block(&x->in[0], &x->out[0], block * NNREF_BLOCK_SIZE);
    return true;
}

/* The same bytes, as the unsigned type of that width. */
static nnref_status cast_unsigned(const nnref_args *x)
{
    static const nnref_dtype by_size[] = {
        [1] = NNREF_UINT8, [2] = NNREF_UINT16, [4] = NNREF_UINT32, [8] = NNREF_UINT64};
    nnref_view input = x->in[0];
    nnref_args own = *x;

    own.in_t = input.dtype = by_size[nnref_dtypes[input.dtype].size];
    own.in = &input;
    return nnref_plain_map(&own);
}

nnref_status nnref_plain_cast(const nnref_args *x)
{
    if (((const nnref_tosa_cast_attrs *)x->attrs)->input_unsigned)
        return cast_unsigned(x);
    if (nnref_is_block_scaled(x->out[0].dtype))
        return nnref_for_each(x, x->out[0].count / NNREF_BLOCK_SIZE, NNREF_BLOCK_SIZE, quantize_one_block, NULL);
    if (!nnref_is_block_scaled(x->in[0].dtype))
        return nnref_plain_map(x);
    nnref_convert_quickly(x, &x->in[0], &x->out[0]);
    return nnref_job_status(x->job);
}

bool nnref_scale_32(int64_t *value, int64_t multiplier, int64_t shift, bool double_round, nnref_fault *fault)
{
    int64_t round = INT64_C(1) << (shift - 1);

    if (*value < -round || *value >= round)
        return nnref_unpredictable(fault, "rescale.value_range", "%" PRId64 " does not fit %" PRId64 " bits, the shift",
                                   *value, shift);
    if (double_round && shift > 31)
        round += *value >= 0 ? INT64_C(1) << 30 : -(INT64_C(1) << 30);
    *value = (*value * multiplier + round) >> shift;
    return true;
}

static bool fits_int32(int64_t result, nnref_fault *fault)
{
    return nnref_fits(NNREF_INT32, result) ||
           nnref_unpredictable(fault, "rescale.overflow", "the result %" PRId64 " is outside int32", result);
}

static bool scale_16(int64_t *value, int64_t multiplier, int64_t shift, nnref_fault *fault)
{
    *value = (*value * multiplier + (INT64_C(1) << (shift - 1))) >> shift;
    return fits_int32(*value, fault);
}

static int64_t extend(nnref_value value, nnref_dtype dtype, bool is_unsigned)
{
    return is_unsigned ? (int64_t)nnref_zero_extend(value.i, nnref_dtypes[dtype].bits) : value.i;
}

nnref_rescale_operands nnref_rescale_operands_at(const nnref_args *x, int64_t index)
{
    const nnref_rescale_attrs *a = x->attrs;
    int64_t c = a->per_channel ? index % x->in[1].count : 0;

    return (nnref_rescale_operands){.value = extend(nnref_load(&x->in[0], index), x->in_t, a->input_unsigned) -
                                             extend(nnref_load_single(&x->in[3]), x->in_t, a->input_unsigned),
                                    .multiplier = nnref_load(&x->in[1], c).i,
                                    .shift = nnref_load(&x->in[2], c).i,
                                    .output_zp = extend(nnref_load_single(&x->in[4]), x->out_t, a->output_unsigned)};
}

/* The text compares an unsigned result as unsigned, which would send a negative one to the maximum. */
void nnref_store_rescaled(const nnref_args *x, int64_t index, int64_t result)
{
    const nnref_format *out = &nnref_dtypes[x->out_t];
    int64_t least = ((const nnref_rescale_attrs *)x->attrs)->output_unsigned ? 0 : out->min;

    nnref_store(&x->out[0], index, nnref_int(nnref_clip(result, least, least + (out->max - out->min))));
}

static bool rescale_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_rescale_attrs *a = x->attrs;
    nnref_rescale_operands r = nnref_rescale_operands_at(x, index);
    bool scaled = a->scale32
                      ? nnref_scale_32(&r.value, r.multiplier, r.shift, a->rounding_mode == NNREF_DOUBLE_ROUND, fault)
                      : scale_16(&r.value, r.multiplier, r.shift, fault);

    (void)plan;
    if (!scaled || !fits_int32(r.value + r.output_zp, fault))
        return false;
    nnref_store_rescaled(x, index, r.value + r.output_zp);
    return true;
}

nnref_status nnref_plain_rescale(const nnref_args *x)
{
    if (x->tuned && x->tuned->rescale(x))
        return nnref_job_status(x->job);
    return nnref_for_each(x, x->out[0].count, 1, rescale_one, NULL);
}
