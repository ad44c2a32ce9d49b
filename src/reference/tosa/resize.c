/* TOSA's RESIZE. */
#include "families/resize.h"

/* Where an output lies along one axis: `remainder` / `n` of the way from input `at[0]` to `at[1]`. */
typedef struct sample {
    int64_t at[2], remainder, n;
} sample;

static sample sample_at(const nnref_args *x, int64_t axis, int64_t output)
{
    int64_t n = nnref_load(&x->in[1], 2 * axis).i, last = x->in[0].shape[axis + 1] - 1;
    int64_t position = output * nnref_load(&x->in[1], 2 * axis + 1).i + nnref_load(&x->in[2], axis).i;
    int64_t whole = nnref_div_floor(position, n);

    return (sample){{nnref_clip(whole, 0, last), nnref_clip(whole + 1, 0, last)}, position - whole * n, n};
}

/* unit - d for the first neighbour, and d for the second. */
static nnref_value weight(nnref_dtype dtype, const sample *s, int neighbour)
{
    if (!nnref_is_float(dtype))
        return nnref_int(neighbour ? s->remainder : s->n - s->remainder);
    double d = nnref_round(dtype, nnref_round(dtype, (double)s->remainder) / nnref_round(dtype, (double)s->n));
    return nnref_real(neighbour ? d : nnref_round(dtype, 1 - d));
}

/* Decided exactly. The pseudocode's rounded dy could pick a neighbour that the fp64 result does not. */
static int64_t nearer(const sample *s)
{
    return s->at[2 * s->remainder >= s->n];
}

/* `from` and `to` are the first channels of two pixels. Only a NaN changes on the way, to the canonical one. */
static void copy_pixel(const nnref_view *in, int64_t from, const nnref_view *out, int64_t to)
{
    size_t size = nnref_dtypes[in->dtype].size;
    bool has_plain_nans = nnref_is_float(in->dtype) && !nnref_is_block_scaled(in->dtype);

    for (int64_t c = 0; c < in->shape[3]; c++) {
        if (in->dtype != out->dtype || (has_plain_nans && isnan(nnref_load(in, from + c).f)))
            nnref_store(out, to + c, nnref_load(in, from + c));
        else
            nnref_store_bits(out->data, size, to + c, nnref_load_bits(in->data, size, from + c));
    }
}

static void blend_pixel(const nnref_args *x, int64_t image, const sample *sy, const sample *sx, int64_t to)
{
    const nnref_view *in = &x->in[0];
    int64_t C = in->shape[3], IW = in->shape[2];
    nnref_dtype resize_t =
        nnref_dtypes[x->acc_t].bits == 8 ? NNREF_FP32 : x->acc_t; /* fp8 is too coarse for a weight */
    nnref_value wy[] = {weight(resize_t, sy, 0), weight(resize_t, sy, 1)};
    nnref_value wx[] = {weight(resize_t, sx, 0), weight(resize_t, sx, 1)};

    for (int64_t c = 0; c < C; c++) {
        nnref_value acc = {0};
#pragma GCC unroll 4
        for (int corner = 0; corner < 4; corner++) {
            nnref_value term = nnref_load(in, image + (sy->at[corner / 2] * IW + sx->at[corner % 2]) * C + c);
            term = nnref_mul(resize_t, nnref_mul(resize_t, term, wy[corner / 2]), wx[corner % 2]);
            if (corner == 0)
                acc = term;
            else
                nnref_add(resize_t, &acc, term);
        }
        nnref_store(&x->out[0], to + c, acc);
    }
}

static bool resize_pixel(const nnref_args *x, const void *plan, int64_t pixel, nnref_fault *fault)
{
    const nnref_view *in = &x->in[0], *out = &x->out[0];
    int64_t C = in->shape[3], IW = in->shape[2], row = pixel / out->shape[2];
    int64_t image = row / out->shape[1] * in->shape[1] * IW * C;
    sample sy = sample_at(x, 0, row % out->shape[1]), sx = sample_at(x, 1, pixel % out->shape[2]);

    (void)plan;
    (void)fault; /* the rule on numerators keeps the integer sum in range */
    if (((const nnref_tosa_resize_attrs *)x->attrs)->mode == NNREF_NEAREST_NEIGHBOR)
        copy_pixel(in, image + (nearer(&sy) * IW + nearer(&sx)) * C, out, pixel * C);
    else
        blend_pixel(x, image, &sy, &sx, pixel * C);
    return true;
}

nnref_status nnref_plain_resize(const nnref_args *x)
{
    int64_t channels = x->out[0].shape[3];

    return nnref_for_each(x, x->out[0].count / channels, 4 * (double)channels, resize_pixel, NULL);
}
