/* RESCALE, and the requantization of sums that lie in memory. */
#include "tuned/scaling.h"

enum { PIECE = 4 * NNREF_CHUNK }; /* the longer, the more elements share the set-up of a vector of channels */

typedef struct plan {
    nnref_scaling scaling; /* with each channel's constants once, and then room to repeat them */
    nnref_view input;
    int32_t input_zp;
    int64_t channels;
    int64_t run; /* elements in a row that have one channel; all of them if the channels take turns */
} plan;

/* Scales the whole periods straight into an output of bytes, if the loop for that suits. Returns how many elements. */
static int64_t scale_periods(const nnref_loops *loops, const nnref_scaling *s, const char *from, char *to,
                             int64_t count)
{
    char *places[PIECE / NNREF_MAX_LANES];
    int64_t rows = count / s->period;

    if (rows == 0 || s->period * (int64_t)sizeof(int32_t) % loops->panel_width)
        return 0;
    for (int64_t r = 0; r < rows; r++)
        places[r] = to + r * s->period;
    return loops->scale_to_bytes(s, from, places, rows) ? rows * s->period : 0;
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
    int64_t done = scale_periods(loops, &scaling, values, nnref_address(output, first), count);
    char *to = nnref_address(output, first + done), *scaled = direct ? to : buffer + done * sizeof(int32_t);
    if (!loops->scale(&scaling, values + done * sizeof(int32_t), scaled, count - done))
        return false;
    if (!direct)
        loops->narrow(NNREF_INT32, scaled, output->dtype, to, count - done);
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

/* Where the channels take turns, their constants repeat up to a whole number of vectors. */
static bool scale_all(const nnref_scaler *scaler, nnref_view input, int32_t input_zp)
{
    nnref_channels channels = nnref_scaler_channels(scaler);
    bool take_turns = channels.stride == 1 || channels.count == 1;
    plan p = {.input = input, input_zp, channels.count, take_turns ? input.count : channels.stride};
    int64_t period = take_turns ? channels.count : NNREF_MAX_LANES;

    if (input.count == 0)
        return false;
    while (period % NNREF_MAX_LANES)
        period *= 2;
    if (!nnref_scaling_of(scaler, nnref_min(period, PIECE), &p.scaling))
        return false;
    p.scaling.period = period;
    int64_t pieces = input.count / p.run * nnref_div_ceil(p.run, PIECE);
    return nnref_try_ranges(scaler->x, pieces, (double)input.count / (double)pieces, run_range, &p);
}

bool nnref_tuned_rescale(const nnref_args *x)
{
    nnref_dtype in_t = nnref_rescaled_type(x->in_t, ((const nnref_rescale_attrs *)x->attrs)->input_unsigned);

    return nnref_row_type(in_t) &&
           scale_all(&(nnref_scaler){x}, (nnref_view){in_t, .count = x->out[0].count, .data = x->in[0].data},
                     nnref_rescaled_zero_point(&x->in[3], in_t));
}

bool nnref_tuned_requantize(const nnref_args *x, const nnref_requantizer *r)
{
    return r->sums.dtype == NNREF_INT32 && scale_all(&(nnref_scaler){x, r}, r->sums, 0);
}
