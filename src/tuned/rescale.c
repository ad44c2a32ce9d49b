/* RESCALE. With a 16-bit multiplier it has no REQUIRE on the value's range, but the same result inside that range. */
#include "tuned/drivers.h"

enum { PIECE = 4 * NNREF_CHUNK }; /* the longer, the more elements share the set-up of a vector of channels */

typedef struct plan {
    nnref_scaling scaling;
    nnref_dtype in_t;
    int32_t input_zp;
    int64_t channels;
} plan;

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

/* The values of the channels, again and again. */
static const int32_t *repeated(const nnref_args *x, const nnref_view *view, int64_t channels, int64_t count)
{
    int32_t *values = nnref_try_temporary(x, (double)count, sizeof *values);

    if (!values)
        return NULL;
    nnref_loops_of(x)->widen(view->dtype, view->data, NNREF_INT32, values, channels, 0);
    for (int64_t done = channels; done < count; done *= 2)
        memcpy(values + done, values, (size_t)nnref_min(done, count - done) * sizeof *values);
    return values;
}

static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_loops *loops = nnref_loops_of(x);
    const nnref_view *output = &x->out[0];
    _Alignas(64) char buffer[PIECE * sizeof(int32_t)];

    (void)thread;
    for (int64_t first = begin * PIECE; first < nnref_min(end * PIECE, output->count); first += PIECE) {
        int64_t count = nnref_min(output->count - first, PIECE);
        bool direct = output->dtype == NNREF_INT32 && count % NNREF_MAX_LANES == 0;
        nnref_scaling scaling = p->scaling;
        scaling.multiplier += first % p->channels;
        scaling.shift += first % p->channels;
        const char *values =
            nnref_row_read(loops, p->in_t, nnref_address(&x->in[0], first), NNREF_INT32, count, p->input_zp, buffer);
        if (!loops->scale(&scaling, values, direct ? nnref_address(output, first) : buffer, count))
            return false;
        if (!direct)
            loops->narrow(NNREF_INT32, buffer, output->dtype, nnref_address(output, first), count);
    }
    return true;
}

bool nnref_tuned_rescale(const nnref_args *x)
{
    const nnref_rescale_attrs *a = x->attrs;
    nnref_dtype in_t = as_unsigned(x->in_t, a->input_unsigned), out_t = as_unsigned(x->out_t, a->output_unsigned);
    int64_t channels = a->per_channel ? x->in[1].count : 1, period = channels;

    if (!nnref_row_type(in_t) || !out_t || x->out[0].count == 0)
        return false;
    while (period % NNREF_MAX_LANES)
        period *= 2;
    int64_t length = channels + nnref_min(period, PIECE);
    plan p = {{repeated(x, &x->in[1], channels, length), repeated(x, &x->in[2], channels, length), period,
               a->scale32 && a->rounding_mode == NNREF_DOUBLE_ROUND, zero_point(&x->in[4], out_t),
               (int32_t)nnref_dtypes[out_t].min, (int32_t)nnref_dtypes[out_t].max},
              in_t,
              zero_point(&x->in[3], in_t),
              channels};
    int64_t pieces = nnref_div_ceil(x->out[0].count, PIECE);
    return p.scaling.multiplier && p.scaling.shift &&
           nnref_try_ranges(x, pieces, (double)x->out[0].count / (double)pieces, run_range, &p);
}
