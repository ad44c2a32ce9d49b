/* nn.quantize and nn.dequantize between fp32 and integers of 8 or 16 bits, for a whole tensor or along an axis. */
#include "tuned/broadcast.h"

enum { INPUT, SCALE, ZERO_POINT, OPERANDS };

/* Past this, a quotient saturates whatever the zero point. */
#define BEYOND (INT32_C(1) << 20)

static bool quantize(const nnref_loops *loops, const char *const *rows, nnref_dtype out_t, char *to, int64_t count)
{
    const nnref_f32 *values = (const nnref_f32 *)rows[INPUT], *scales = (const nnref_f32 *)rows[SCALE];
    float quotients[NNREF_CHUNK + NNREF_MAX_LANES];
    int32_t whole[NNREF_CHUNK];
    char *sums = (char *)whole;
    nnref_row_op clamp = {NNREF_FN_CLAMP, NNREF_INT32, .low.i = nnref_dtypes[out_t].min,
                          .high.i = nnref_dtypes[out_t].max};

    for (int64_t i = 0; i < count; i++)
        quotients[i] = values[i] / scales[i];
    memset(quotients + count, 0, NNREF_MAX_LANES * sizeof *quotients);
    if (!loops->round((const char *)quotients, sums, count, -BEYOND, BEYOND))
        return false;
    loops->apply(&(nnref_row_op){NNREF_FN_ADD, NNREF_INT32}, (const char *[]){sums, rows[ZERO_POINT]}, sums, count);
    loops->apply(&clamp, (const char *[]){sums}, sums, count);
    loops->narrow(NNREF_INT32, whole, out_t, to, count);
    return true;
}

static void dequantize(const nnref_loops *loops, const char *const *rows, char *to, int64_t count)
{
    const nnref_i32 *values = (const nnref_i32 *)rows[INPUT], *zero_points = (const nnref_i32 *)rows[ZERO_POINT];
    float products[NNREF_CHUNK];

    for (int64_t i = 0; i < count; i++)
        products[i] = (float)(values[i] - zero_points[i]) * ((const nnref_f32 *)rows[SCALE])[i];
    loops->narrow(NNREF_FP32, products, NNREF_FP32, to, count);
}

static bool run_range(const nnref_args *x, const void *data, int64_t begin, int64_t end, int thread)
{
    const nnref_broadcast *operands = data;
    const nnref_loops *loops = nnref_loops_of(x);
    const nnref_view *output = &x->out[0];
    nnref_buffer gathered[OPERANDS], widened[OPERANDS];
    const char *rows[OPERANDS];

    (void)thread;
    for (int64_t first = begin * NNREF_CHUNK; first < nnref_min(end * NNREF_CHUNK, output->count);
         first += NNREF_CHUNK) {
        int64_t count = nnref_min(output->count - first, NNREF_CHUNK);
        for (int k = 0; k < OPERANDS; k++) {
            nnref_dtype dtype = operands[k].view->dtype;
            rows[k] = nnref_row_read(loops, dtype, nnref_broadcast_read(&operands[k], first, count, gathered[k].bytes),
                                     nnref_row_type(dtype), count, 0, widened[k].bytes);
        }
        if (output->dtype == NNREF_FP32)
            dequantize(loops, rows, nnref_address(output, first), count);
        else if (!quantize(loops, rows, output->dtype, nnref_address(output, first), count))
            return false;
    }
    return true;
}

static bool is_narrow_integer(nnref_dtype dtype)
{
    return nnref_row_type(dtype) == NNREF_INT32 && nnref_size_of(dtype) <= 2;
}

static nnref_view along_axis(nnref_view view, const int64_t *shape)
{
    view.rank = view.count > 1 ? 2 : 0;
    view.shape = shape;
    return view;
}

bool nnref_tuned_affine(const nnref_args *x, const nnref_quant *q, const nnref_split *split)
{
    static const int8_t zero = 0;
    nnref_dtype in_t = x->in[0].dtype, out_t = x->out[0].dtype;
    const int64_t whole[] = {split->left, split->length, split->right}, line[] = {split->length, 1};
    const nnref_view views[OPERANDS] = {{in_t, 3, whole, x->in[0].count, x->in[0].data},
                                        along_axis(q->scale, line),
                                        q->zp.dtype ? along_axis(q->zp, line)
                                                    : (nnref_view){NNREF_INT8, .count = 1, .data = (void *)&zero}};
    nnref_broadcast operands[OPERANDS];

    if (x->out[0].count == 0 || q->zp.count > q->scale.count || q->scale.dtype != NNREF_FP32 ||
        !is_narrow_integer(views[ZERO_POINT].dtype) ||
        !(in_t == NNREF_FP32 ? is_narrow_integer(out_t) : out_t == NNREF_FP32 && is_narrow_integer(in_t)))
        return false;
    for (int k = 0; k < OPERANDS; k++)
        nnref_broadcast_begin(&operands[k], &views[k], &views[INPUT]);
    int64_t chunks = nnref_div_ceil(x->out[0].count, NNREF_CHUNK);
    return nnref_try_ranges(x, chunks, (double)x->out[0].count / (double)chunks, run_range, operands);
}
