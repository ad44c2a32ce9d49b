/* RESCALE, and the requantization of sums. With a 16-bit multiplier RESCALE has no REQUIRE on the value's range, but
 * the same result inside that range. */
#include "tuned/drivers.h"

enum { PIECE = 4 * NNREF_CHUNK }; /* the longer, the more elements share the set-up of a vector of channels */

typedef struct plan {
    nnref_scaling scaling; /* with each channel's constants once, and then room to repeat them */
    nnref_view input;
    int32_t input_zp;
    int64_t channels;
    int64_t run; /* elements in a row that have one channel; all of them if the channels take turns */
} plan;

/* Where the channels take turns, their constants repeat up to a whole number of vectors. */
static bool begin_plan(const nnref_args *x, plan *p, int64_t channels, int64_t stride)
{
    int64_t period = channels;

    while (period % NNREF_MAX_LANES)
        period *= 2;
    p->channels = channels;
    p->run = stride == 1 || channels == 1 ? p->input.count : stride;
    p->scaling.period = p->run == p->input.count ? period : NNREF_MAX_LANES;
    int64_t length = channels + nnref_min(p->scaling.period, PIECE);
    p->scaling.multiplier = nnref_try_temporary(x, 2 * (double)length, sizeof(int32_t));
    if (p->scaling.multiplier)
        p->scaling.shift = p->scaling.multiplier + length;
    return p->scaling.multiplier != NULL;
}

static void repeat(int32_t *values, int64_t channels, int64_t count)
{
    for (int64_t done = channels; done < count; done *= 2)
        memcpy(values + done, values, (size_t)nnref_min(done, count - done) * sizeof *values);
}

static bool run_piece(const nnref_args *x, const plan *p, int64_t first, int64_t count)
{
    const nnref_loops *loops = nnref_loops_of(x);
    const nnref_view *output = &x->out[0];
    _Alignas(64) char buffer[PIECE * sizeof(int32_t)];
    int32_t multiplier[NNREF_MAX_LANES], shift[NNREF_MAX_LANES];
    bool direct = output->dtype == NNREF_INT32 && count % NNREF_MAX_LANES == 0;
    nnref_scaling scaling = p->scaling;

    if (p->run == output->count) {
        scaling.multiplier += first % p->channels;
        scaling.shift += first % p->channels;
    } else {
        for (int64_t i = 0, channel = first / p->run % p->channels; i < NNREF_MAX_LANES; i++) {
            multiplier[i] = scaling.multiplier[channel];
            shift[i] = scaling.shift[channel];
        }
        scaling.multiplier = multiplier;
        scaling.shift = shift;
    }
    const char *values =
        nnref_row_read(loops, p->input.dtype, nnref_address(&p->input, first), NNREF_INT32, count, p->input_zp, buffer);
    if (!loops->scale(&scaling, values, direct ? nnref_address(output, first) : buffer, count))
        return false;
    if (!direct)
        loops->narrow(NNREF_INT32, buffer, output->dtype, nnref_address(output, first), count);
    return true;
}

/* An item is a piece of a run. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;

    (void)thread;
    for (int64_t each = nnref_div_ceil(p->run, PIECE); begin < end; begin++) {
        int64_t within = begin % each * PIECE;
        if (!run_piece(x, p, begin / each * p->run + within, nnref_min(p->run - within, PIECE)))
            return false;
    }
    return true;
}

static bool run_plan(const nnref_args *x, plan *p)
{
    int64_t length = p->scaling.shift - p->scaling.multiplier;
    int64_t pieces = p->input.count / p->run * nnref_div_ceil(p->run, PIECE);
    int32_t least = INT32_MAX;

    for (int64_t i = 0; i < p->channels; i++)
        least = p->scaling.shift[i] < least ? p->scaling.shift[i] : least;
    p->scaling.least_shift = least;
    repeat(p->scaling.multiplier, p->channels, length);
    repeat(p->scaling.shift, p->channels, length);
    return nnref_try_ranges(x, pieces, (double)p->input.count / (double)pieces, run_range, p);
}

static nnref_dtype as_unsigned(nnref_dtype dtype, bool is_unsigned)
{
    if (!is_unsigned)
        return dtype;
    return dtype == NNREF_INT8 ? NNREF_UINT8 : dtype == NNREF_INT16 ? NNREF_UINT16 : NNREF_NO_TYPE;
}

static int32_t zero_point(const nnref_view *view, nnref_dtype dtype)
{
    return view->dtype ? (int32_t)nnref_load(&(nnref_view){dtype, .data = view->data}, 0).i : 0;
}

static nnref_scaling scaling_to(nnref_scale_method method, nnref_dtype out_t, int32_t zp)
{
    return (nnref_scaling){.method = method,
                           .output_zp = zp,
                           .low = (int32_t)nnref_dtypes[out_t].min,
                           .high = (int32_t)nnref_dtypes[out_t].max};
}

bool nnref_tuned_rescale(const nnref_args *x)
{
    const nnref_rescale_attrs *a = x->attrs;
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_dtype in_t = as_unsigned(x->in_t, a->input_unsigned), out_t = as_unsigned(x->out_t, a->output_unsigned);
    bool twice = a->scale32 && a->rounding_mode == NNREF_DOUBLE_ROUND;

    if (!nnref_row_type(in_t) || !out_t || x->out[0].count == 0)
        return false;
    plan p = {scaling_to(twice ? NNREF_SCALE_TWICE : NNREF_SCALE_ONCE, out_t, zero_point(&x->in[4], out_t)),
              {in_t, .count = x->out[0].count, .data = x->in[0].data},
              zero_point(&x->in[3], in_t)};
    if (!begin_plan(x, &p, a->per_channel ? x->in[1].count : 1, 1))
        return false;
    loops->widen(x->in[1].dtype, x->in[1].data, NNREF_INT32, p.scaling.multiplier, p.channels, 0);
    loops->widen(x->in[2].dtype, x->in[2].data, NNREF_INT32, p.scaling.shift, p.channels, 0);
    return run_plan(x, &p);
}

/* NNREF_SCALE_NONE for the roundings that no framework's kernels use. */
static nnref_scale_method method_of(const nnref_requantizer *r)
{
    int ties = r->rounding.ties;

    if (r->rounding.requantize == NNREF_REQUANTIZE_SINGLE)
        return !ties || ties == NNREF_TIES_UP ? NNREF_SCALE_ONCE : NNREF_SCALE_NONE;
    if (r->rounding.requantize == NNREF_REQUANTIZE_DOUBLE)
        return !ties || ties == NNREF_TIES_AWAY ? NNREF_SCALE_TWICE
               : ties == NNREF_TIES_UP          ? NNREF_SCALE_TWICE_UP
                                                : NNREF_SCALE_NONE;
    return ties <= NNREF_TIES_EVEN ? NNREF_SCALE_IN_FP32 : NNREF_SCALE_NONE;
}

/* As nnref_requantize() takes a multiplier apart. Past a shift of 62, every result is 0. */
static bool set_constants(const nnref_scaling *s, int64_t channel, double multiplier)
{
    float single = (float)multiplier;
    int exponent = 0;

    if (!(multiplier >= 0 && multiplier < 0x1p28))
        return false;
    if (s->method == NNREF_SCALE_IN_FP32) {
        memcpy(&s->multiplier[channel], &single, sizeof single);
        s->shift[channel] = 0;
        return true;
    }
    int64_t mantissa = (int64_t)(frexp(multiplier, &exponent) * 0x1p32 + 1) / 2, carry = mantissa >> 31;
    int64_t shift = 31 - exponent - carry;
    s->multiplier[channel] = shift > 62 ? 0 : (int32_t)(mantissa >> carry);
    s->shift[channel] = (int32_t)nnref_min(shift, 62);
    return true;
}

bool nnref_tuned_requantize(const nnref_args *x, const nnref_requantizer *r)
{
    nnref_dtype out_t = x->out[0].dtype;
    nnref_scale_method method = method_of(r);

    if (!method || r->sums.dtype != NNREF_INT32 || r->sums.count == 0 || nnref_is_float(out_t) ||
        nnref_size_of(out_t) > 2 || nnref_size_of(x->out_quant[0].zp.dtype) > 2)
        return false;
    plan p = {scaling_to(method, out_t, (int32_t)nnref_zp_at(x->out_quant, 0)), r->sums};
    if (!begin_plan(x, &p, r->channels, r->stride))
        return false;
    for (int64_t i = 0; i < r->channels; i++)
        if (!set_constants(&p.scaling, i, r->multipliers[i]))
            return false;
    return run_plan(x, &p);
}
