/* Running a prepared layer of bytes. */
#include "tuned/layer.h"

#include "tuned/drivers.h"

enum {
    SMALL_INPUT = 16 << 10, /* bytes, which the stack holds */
    LITTLE_WORK = 1 << 16   /* steps, which take less time than it takes to wake a thread */
};

typedef struct plan {
    const nnref_byte_layer *layer;
    const char *input;
} plan;

static void pad_input(const nnref_args *x, const nnref_padded *p, char *to)
{
    const nnref_loops *loops = nnref_loops_of(x);
    int64_t row_bytes = p->row_length * nnref_size_of(p->dtype), done = 0;

    for (int64_t i = 0; i < p->rows; done = p->row_at[i++] + row_bytes) {
        memset(to + done, p->fill, (size_t)(p->row_at[i] - done));
        loops->widen(x->in[0].dtype, (const char *)x->in[0].data + i * p->row_length, p->dtype, to + p->row_at[i],
                     p->row_length, p->shift);
    }
    memset(to + done, p->fill, (size_t)(p->bytes - done));
}

/* An item is one column of a band. The columns of a band follow each other, while its input is in the first cache. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_byte_layer *l = p->layer;
    int64_t first = begin / l->n_columns * NNREF_LAYER_BAND, column = begin % l->n_columns;

    (void)thread;
    for (; begin < end; begin++) {
        int64_t channel = column * nnref_loops_of(x)->column_lanes;
        nnref_layer_band band = {p->input + (l->lanewise ? channel : 0), l->pixel_at + first,
                                 nnref_min(l->pixels - first, NNREF_LAYER_BAND),
                                 (char *)x->out[0].data + first * l->channels + channel, l->channels};
        if (!l->run(&l->columns[column], &band))
            return false;
        if (++column == l->n_columns) {
            column = 0;
            first += NNREF_LAYER_BAND;
        }
    }
    return true;
}

bool nnref_run_byte_layer(const nnref_args *x, const void *layer)
{
    const nnref_byte_layer *l = layer;
    _Alignas(64) char small[SMALL_INPUT];
    char *input = l->input.bytes <= SMALL_INPUT ? small : nnref_try_temporary(x, (double)l->input.bytes, 1);
    int64_t items = nnref_div_ceil(l->pixels, NNREF_LAYER_BAND) * l->n_columns;

    if (!input)
        return false;
    pad_input(x, &l->input, input);
    if (l->work < LITTLE_WORK)
        return run_range(x, &(plan){l, input}, 0, items, 0);
    return nnref_try_ranges(x, items, l->work / (double)items, run_range, &(plan){l, input});
}
