#include "tuned/pixels.h"

/* Returns their number. */
static int64_t find_spans(const nnref_axis *axis, int64_t period, nnref_span *spans)
{
    int64_t n = 0, before = 0;

    for (int64_t phase = 0; phase < nnref_min(period, axis->out); phase++) {
        nnref_taps last = {-1};
        for (int64_t out = phase; out < axis->out; out += period, before++) {
            nnref_taps taps = nnref_taps_at(axis, out);
            bool same = taps.count == last.count && taps.tap == last.tap;
            n += !same;
            last = taps;
            if (same)
                spans[n - 1].count++;
            else
                spans[n - 1] = (nnref_span){before, 1, out, taps};
        }
    }
    return n;
}

bool nnref_pixels_sort(const nnref_args *x, const nnref_axis axis[NNREF_AXES], int64_t batch, nnref_pixels *pixels)
{
    pixels->count = pixels->batch = batch;
    for (int i = 0; i < NNREF_AXES; i++) {
        int64_t common = nnref_gcd(axis[i].stride, axis[i].spread), period = axis[i].spread / common;
        /* In one phase, each tap enters the input once and leaves it once. */
        double n = fmin((double)axis[i].out, (double)period * (2 * (double)axis[i].kernel + 1));
        nnref_span *spans = nnref_try_temporary(x, n, sizeof *spans);
        if (!spans)
            return false;
        pixels->axis[i].spans = spans;
        pixels->axis[i].n_spans = find_spans(&axis[i], period, spans);
        pixels->axis[i].out = axis[i].out;
        pixels->axis[i].period = period;
        pixels->axis[i].advance = axis[i].stride / common;
        pixels->count *= axis[i].out;
    }
    return true;
}

static const nnref_span *span_holding(const nnref_span *spans, int64_t count, int64_t position)
{
    while (count > 1) {
        int64_t half = count / 2;
        spans += spans[half].before <= position ? half : 0;
        count -= half;
    }
    return spans;
}

nnref_cursor nnref_cursor_at(const nnref_pixels *pixels, int64_t index, const nnref_layout *input,
                             const nnref_layout *output)
{
    nnref_cursor c = {.digit = {{0, pixels->batch, input->batch, output->batch}}};
    int64_t among = pixels->count;

    for (int i = 0; i < NNREF_AXES; i++) {
        int64_t each = among / pixels->axis[i].out;
        const nnref_span *span = span_holding(pixels->axis[i].spans, pixels->axis[i].n_spans, index / each);
        index -= span->before * each;
        among = span->count * each;
        c.taps[i] = &span->taps;
        c.input += span->taps.in * input->axis[i];
        c.output += span->out * output->axis[i];
        c.digit[i + 1].count = span->count;
        c.digit[i + 1].input = span->taps.count && span->count > 1 ? pixels->axis[i].advance * input->axis[i] : 0;
        c.digit[i + 1].output = span->count > 1 ? pixels->axis[i].period * output->axis[i] : 0;
    }
    c.left = among - index;
    for (int i = NNREF_AXES; i >= 0 && index; index /= c.digit[i--].count) {
        c.digit[i].at = index % c.digit[i].count;
        c.input += c.digit[i].at * c.digit[i].input;
        c.output += c.digit[i].at * c.digit[i].output;
    }
    return c;
}
