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

static bool resize_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_view *in = &x->in[0], *out = &x->out[0];
    int64_t C = in->shape[3], IW = in->shape[2], pixel = index / C, row = pixel / out->shape[2];
    int64_t origin = row / out->shape[1] * in->shape[1] * IW * C + index % C;
    sample sy = sample_at(x, 0, row % out->shape[1]), sx = sample_at(x, 1, pixel % out->shape[2]);
    nnref_value acc = {0};

    (void)plan;
    (void)fault; /* the rule on numerators keeps the integer sum in range */
    if (((const nnref_tosa_resize_attrs *)x->attrs)->mode == NNREF_NEAREST_NEIGHBOR) {
        /* Decided exactly. The pseudocode's rounded dy could pick a neighbour that the fp64 result does not. */
        int64_t iy = sy.at[2 * sy.remainder >= sy.n], ix = sx.at[2 * sx.remainder >= sx.n];
        int64_t nearest = origin + (iy * IW + ix) * C;
        if (nnref_is_block_scaled(in->dtype)) /* which keeps its scale */
            nnref_store_bits(out->data, sizeof(uint16_t), index, nnref_load_bits(in->data, sizeof(uint16_t), nearest));
        else
            nnref_store(out, index, nnref_load(in, nearest));
        return true;
    }
    nnref_dtype resize_t =
        nnref_dtypes[x->acc_t].bits == 8 ? NNREF_FP32 : x->acc_t; /* fp8 is too coarse for a weight */
    for (int corner = 0; corner < 4; corner++) {
        nnref_value term = nnref_load(in, origin + (sy.at[corner / 2] * IW + sx.at[corner % 2]) * C);
        term = nnref_mul(resize_t, term, weight(resize_t, &sy, corner / 2));
        term = nnref_mul(resize_t, term, weight(resize_t, &sx, corner % 2));
        if (corner == 0)
            acc = term;
        else
            nnref_add(resize_t, &acc, term);
    }
    nnref_store(out, index, acc);
    return true;
}

nnref_status nnref_plain_resize(const nnref_args *x)
{
    return nnref_for_each(x, x->out[0].count, 4, resize_one, NULL);
}
