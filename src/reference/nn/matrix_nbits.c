/* The product with weights of a few bits: they are dequantized, and then it is a fully connected layer. */
#include "reference/matrix_product.h"

enum { BAND_WEIGHTS = 1 << 22 };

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
static void dequantize_run(const nnref_args *x, const nnref_nbits_band *band, int64_t column, int64_t block,
                           int64_t begin, int64_t end)
{
    const nnref_view *b = &x->in[NNREF_NBITS_B], *weights = &band->layer.in[NNREF_SLOT_WEIGHT];
    const unsigned char *codes = (const unsigned char *)b->data + column * b->shape[1] * b->shape[2];
    int64_t bits = ((const nnref_nbits_attrs *)x->attrs)->bits, start = (column - band->first) * weights->shape[1];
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

static bool dequantize_column(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_nbits_band *band = plan;
    const nnref_nbits_attrs *a = x->attrs;
    const nnref_view *order = &x->in[NNREF_NBITS_BLOCKS];
    int64_t run = order->dtype ? 1 : a->block_size, blocks = x->in[NNREF_NBITS_B].shape[1];

    for (int64_t k = 0; k < a->inner_size; k += run) {
        int64_t block = order->dtype ? nnref_load(order, k).i : k / run;
        if (block < 0 || block >= blocks)
            return nnref_unpredictable(fault, "nbits.block", "blocks holds %" PRId64 ", but there are %" PRId64, block,
                                       blocks);
        dequantize_run(x, band, band->first + index, block, k, nnref_min(k + run, a->inner_size));
    }
    return true;
}

static nnref_status prepare(const nnref_args *x, nnref_nbits_band *band)
{
    const nnref_nbits_attrs *a = x->attrs;
    int64_t inner = x->in[NNREF_NBITS_B].count ? a->inner_size : 0;
    nnref_layer *layer = &band->layer;
    nnref_view *weights = &layer->in[NNREF_SLOT_WEIGHT], *bias = &layer->in[NNREF_SLOT_BIAS];

    nnref_layer_init(layer, x, x->out[0].count / a->columns, inner, band->columns, NNREF_OI);
    layer->in[NNREF_SLOT_INPUT].data = x->in[NNREF_NBITS_A].data;
    *bias = x->in[NNREF_NBITS_BIAS];
    if (bias->count > 1)
        *bias = (nnref_view){bias->dtype, 1, &band->columns, band->columns,
                             (char *)bias->data + band->first * nnref_dtypes[bias->dtype].size};
    layer->out = nnref_temporary_like(x->job, &layer->out, layer->out.dtype);
    *weights = nnref_temporary_like(x->job, weights, weights->dtype == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32);
    if (inner == 0 || nnref_job_status(x->job))
        return nnref_job_status(x->job);
    return nnref_for_each(x, band->columns, (double)inner, dequantize_column, band);
}

/* Sums are recorded by their places in the whole output, so then there is one band. */
nnref_status nnref_for_each_nbits_band(const nnref_args *x, const void *user,
                                       void (*use)(const nnref_args *x, nnref_nbits_band *band, const void *user))
{
    const nnref_nbits_attrs *a = x->attrs;
    int64_t most = x->job->context->recording ? a->columns : nnref_div_ceil(BAND_WEIGHTS, nnref_max(a->inner_size, 1));
    nnref_array *callers = x->job->temporaries;

    x->job->temporaries = NULL;
    for (int64_t first = 0; first < a->columns && !nnref_job_status(x->job); first += most) {
        nnref_nbits_band band = {.first = first, .columns = nnref_min(most, a->columns - first)};
        if (!prepare(x, &band))
            use(x, &band, user);
        nnref_drop_temporaries(x->job);
    }
    x->job->temporaries = callers;
    return nnref_job_status(x->job);
}

static char *row_of(const nnref_view *view, int64_t row, int64_t first)
{
    return (char *)view->data + (row * view->shape[view->rank - 1] + first) * nnref_dtypes[view->dtype].size;
}

void nnref_nbits_take(const nnref_nbits_band *band, const nnref_view *whole, const nnref_view *part)
{
    for (int64_t row = 0; row < part->shape[0]; row++)
        memcpy(row_of(part, row, 0), row_of(whole, row, band->first),
               (size_t)band->columns * nnref_dtypes[part->dtype].size);
}

void nnref_nbits_put(const nnref_nbits_band *band, const nnref_view *part, const nnref_view *whole)
{
    for (int64_t row = 0; row < part->shape[0]; row++)
        memcpy(row_of(whole, row, band->first), row_of(part, row, 0),
               (size_t)band->columns * nnref_dtypes[part->dtype].size);
}

static void multiply(const nnref_args *x, nnref_nbits_band *band, const void *user)
{
    (void)user;
    if (!nnref_plain_nn_fully_connected(&band->layer.args))
        nnref_nbits_put(band, &band->layer.out, &x->out[0]);
}

nnref_status nnref_plain_matmul_nbits(const nnref_args *x)
{
    return nnref_for_each_nbits_band(x, NULL, multiply);
}
