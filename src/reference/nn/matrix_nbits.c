/* The product with weights of a few bits: they are dequantized, and then it is a fully connected layer. */
#include "reference/matrix_product.h"

/* Each byte is filled from its low bit up, and no code lies in two. */
static double code_at(const unsigned char *row, int64_t index, int64_t bits)
{
    return row[index * bits >> 3] >> (index * bits & 7) & ((1 << bits) - 1);
}

static double zero_point(const nnref_args *x, int64_t column, int64_t block)
{
    const nnref_view *all = &x->in[NNREF_NBITS_ZERO_POINTS];
    int64_t bits = ((const nnref_nbits_attrs *)x->attrs)->bits, blocks = x->in[NNREF_NBITS_B].shape[1];

    if (!all->dtype)
        return (double)(1 << (bits - 1));
    if (all->dtype != NNREF_UINT8)
        return nnref_load(all, column * blocks + block).f;
    const unsigned char *row = (const unsigned char *)all->data + column * nnref_div_ceil(blocks * bits, 8);
    return code_at(row, block, bits);
}

/* The usual case, in a form that the compiler vectorises. A code less a whole zero point is exact in fp32. */
static void dequantize_nibbles(const unsigned char *restrict codes, int zp, float scale, float *restrict to,
                               int64_t bytes)
{
    for (int64_t i = 0; i < bytes; i++) {
        to[2 * i] = (float)((codes[i] & 15) - zp) * scale;
        to[2 * i + 1] = (float)((codes[i] >> 4) - zp) * scale;
    }
}

/* The weights from `begin` to `end` of one column, which belong to one block. */
static void dequantize_run(const nnref_args *x, const nnref_view *weights, int64_t column, int64_t block, int64_t begin,
                           int64_t end)
{
    const nnref_view *b = &x->in[NNREF_NBITS_B];
    const unsigned char *codes = (const unsigned char *)b->data + column * b->shape[1] * b->shape[2];
    int64_t bits = ((const nnref_nbits_attrs *)x->attrs)->bits, start = column * weights->shape[1];
    double scale = nnref_load(&x->in[NNREF_NBITS_SCALES], column * b->shape[1] + block).f;
    double zp = zero_point(x, column, block);

    if (x->tuned && bits == 4 && x->in_t == NNREF_FP32 && weights->dtype == NNREF_FP32 && begin % 2 == 0 &&
        !nnref_is_float(x->in[NNREF_NBITS_ZERO_POINTS].dtype)) {
        dequantize_nibbles(codes + begin / 2, (int)zp, (float)scale, (float *)weights->data + start + begin,
                           (end - begin) / 2);
        begin = end - (end - begin) % 2;
    }
    for (int64_t k = begin; k < end; k++) {
        double weight = (code_at(codes, k, bits) - zp) * scale;
        if (weights->dtype == NNREF_FP64)
            ((double *)weights->data)[start + k] = weight;
        else
            ((float *)weights->data)[start + k] = (float)nnref_round(x->in_t, weight);
    }
}

static bool dequantize_column(const nnref_args *x, const void *weights, int64_t column, nnref_fault *fault)
{
    const nnref_nbits_attrs *a = x->attrs;
    const nnref_view *order = &x->in[NNREF_NBITS_BLOCKS];
    int64_t run = order->dtype ? 1 : a->block_size, blocks = x->in[NNREF_NBITS_B].shape[1];

    for (int64_t k = 0; k < a->inner_size; k += run) {
        int64_t block = order->dtype ? nnref_load(order, k).i : k / run;
        if (block < 0 || block >= blocks)
            return nnref_unpredictable(fault, "nbits.block", "blocks holds %" PRId64 ", but there are %" PRId64, block,
                                       blocks);
        dequantize_run(x, weights, column, block, k, nnref_min(k + run, a->inner_size));
    }
    return true;
}

nnref_status nnref_nbits_layer(const nnref_args *x, nnref_layer *layer)
{
    const nnref_nbits_attrs *a = x->attrs;
    int64_t inner = x->in[NNREF_NBITS_B].count ? a->inner_size : 0;
    nnref_view *weights = &layer->in[NNREF_SLOT_WEIGHT];

    nnref_layer_init(layer, x, x->out[0].count / a->columns, inner, a->columns, NNREF_OI);
    layer->in[NNREF_SLOT_INPUT].data = x->in[NNREF_NBITS_A].data;
    layer->in[NNREF_SLOT_BIAS] = x->in[NNREF_NBITS_BIAS];
    layer->out.data = x->out[0].data;
    *weights = nnref_temporary_like(x->job, weights, weights->dtype == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32);
    if (inner == 0 || nnref_job_status(x->job))
        return nnref_job_status(x->job);
    return nnref_for_each(x, a->columns, (double)inner, dequantize_column, weights);
}

nnref_status nnref_plain_matmul_nbits(const nnref_args *x)
{
    nnref_layer layer;
    nnref_status status = nnref_nbits_layer(x, &layer);

    return status ? status : nnref_plain_nn_fully_connected(&layer.args);
}
