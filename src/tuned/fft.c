/* FFT2D and RFFT2D: still the specification's sums, since a fast transform has other bits, but a vector at a time. */
#include "tuned/drivers.h"

typedef struct plan {
    nnref_fourier fourier;
    int64_t lanes, outputs, vectors; /* the last two are of one plane */
} plan;

static void *pack_table(const nnref_args *x, const nnref_fourier *f, const double *cosines, const double *sines)
{
    int64_t H = f->height, W = f->width, size = nnref_size_of(f->dtype);
    char *table = nnref_try_temporary(x, 2 * (double)(H * W), (size_t)size);

    for (int64_t i = 0; table && i < H * W; i++) {
        bool vanishes = x->n_in == 1 && 2 * (i / W) % H == 0 && 2 * i % W == 0;
        double c = f->magnitudes ? fabs(cosines[i]) : cosines[i];
        double minus_s = vanishes ? 0 : f->magnitudes ? fabs(sines[i]) : -sines[i];
        uint64_t bits[2] = {0, 0};
        nnref_store(&(nnref_view){f->dtype, .data = &bits[0]}, 0, nnref_real(c));
        nnref_store(&(nnref_view){f->dtype, .data = &bits[1]}, 0, nnref_real(minus_s));
        if (size == 8)
            memcpy(table + 16 * i, bits, sizeof bits);
        else
            nnref_store_bits(table, 8, i, nnref_load_bits(&bits[0], 4, 0) | nnref_load_bits(&bits[1], 4, 0) << 32);
    }
    return table;
}

/* An item is one vector of outputs. */
static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const plan *p = data;
    const nnref_loops *loops = nnref_loops_of(x);
    nnref_fourier f = p->fourier;
    int64_t out_width = x->out[0].shape[2];
    char sums[2][NNREF_MAX_PANEL];

    (void)thread;
    for (; begin < end; begin++) {
        int64_t n = begin / p->vectors, first = begin % p->vectors * p->lanes;
        for (int64_t i = 0; i < p->lanes; i++) {
            f.oy[i] = (uint32_t)((first + i) / out_width);
            f.ox[i] = (uint32_t)((first + i) % out_width);
        }
        f.real = nnref_address(&x->in[0], n * f.height * f.width);
        f.imaginary = x->n_in > 1 ? nnref_address(&x->in[1], n * f.height * f.width) : NULL;
        loops->fourier(&f, sums[0], sums[1]);
        for (int k = 0; k < 2; k++)
            loops->narrow(f.dtype, sums[k], f.dtype, nnref_address(&x->out[k], n * p->outputs + first),
                          nnref_min(p->outputs - first, p->lanes));
    }
    return true;
}

bool nnref_tuned_fft(const nnref_args *x, const double *cosines, const double *sines)
{
    nnref_dtype dtype = x->acc_t;
    int64_t H = x->in[0].shape[1], W = x->in[0].shape[2];

    if (!nnref_is_float(dtype) || nnref_row_type(dtype) != dtype || x->in[0].dtype != dtype ||
        x->out[0].dtype != dtype || H * W > INT32_MAX)
        return false;
    plan p = {{dtype, (uint32_t)H, (uint32_t)W, x->on_magnitudes},
              nnref_loops_of(x)->panel_width / 2 / nnref_size_of(dtype),
              H * x->out[0].shape[2]};
    p.vectors = nnref_div_ceil(p.outputs, p.lanes);
    p.fourier.table = pack_table(x, &p.fourier, cosines, sines);
    return p.fourier.table && nnref_try_ranges(x, x->in[0].shape[0] * p.vectors,
                                               (double)(H * W * p.outputs) / (double)p.vectors, run_range, &p);
}
