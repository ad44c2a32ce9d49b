#include "reference/quantized.h"

#include "core/strips.h"

/* A float kernel's result as a whole number of steps of the output's scale. */
typedef double steps_fn(const nnref_args *x, double value, double output_scale);

/* The results that are on their way to output `slot`. */
typedef struct conversion {
    const nnref_view *real;
    size_t slot;
    steps_fn *steps;
} conversion;

void nnref_store_quantized(const nnref_args *x, size_t slot, int64_t index, int64_t parameter, double whole)
{
    double shifted = (isnan(whole) ? 0 : whole) + nnref_zp_at(&x->out_quant[slot], parameter);

    nnref_store(&x->out[slot], index, nnref_int(nnref_saturate(x->out[slot].dtype, shifted)));
}

/* The tuned kernel of nn.quantize or nn.dequantize, on a whole tensor. */
static bool affine_tuned(const nnref_args *x, const nnref_quant *q, const nnref_view *from, const nnref_view *to)
{
    nnref_args one = {x->job, .in = from, .out = to, .n_in = 1, .n_out = 1, .tuned = x->tuned};

    return x->tuned && q->scale.count == 1 && x->tuned->affine(&one, q, &(nnref_split){1, 1, from->count});
}

/* (q - zp) * scale, rounded to `precision` and held as `dtype`. */
static nnref_view dequantized(const nnref_args *x, size_t slot, double scale, nnref_dtype precision, nnref_dtype dtype)
{
    nnref_view real = nnref_temporary_like(x->job, &x->in[slot], dtype);
    double zp = nnref_zp_at(&x->in_quant[slot], 0);

    if (!real.data || (precision == NNREF_FP32 && affine_tuned(x, &x->in_quant[slot], &x->in[slot], &real)))
        return real;
    for (int64_t first = 0; first < real.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, real.count);
        nnref_strip strip;
        nnref_load_strip(&x->in[slot], first, length, strip);
        for (int i = 0; i < length; i++)
            strip[i] = precision == NNREF_FP32 ? (float)((strip[i] - zp) * scale) : (strip[i] - zp) * scale;
        nnref_convert_quickly(
            x, &(nnref_view){NNREF_FP64, .count = length, .data = strip},
            &(nnref_view){dtype, .count = length, .data = (char *)real.data + first * nnref_dtypes[dtype].size});
    }
    return real;
}

const nnref_view *nnref_real_outputs(const nnref_args *x, nnref_dtype dtype)
{
    nnref_view *out = nnref_arena_copy(&x->job->scratch, x->out, x->n_out, sizeof *out);

    for (size_t i = 0; out && i < x->n_out; i++)
        if (x->out_quant[i].scale.dtype)
            out[i] = nnref_temporary_like(x->job, &x->out[i], dtype);
    return out;
}

nnref_status nnref_run_dequantized(const nnref_args *x, nnref_mode mode, double unit, nnref_args *real)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);

    *real = *x;
    real->in_t = real->out_t = real->declared_acc_t = NNREF_FP32;
    real->acc_t = mode == NNREF_MODE_REFERENCE ? NNREF_FP32 : NNREF_FP64;
    real->mode = mode;
    real->in = in;
    real->out = nnref_real_outputs(x, real->acc_t);
    for (size_t i = 0; in && i < x->n_in; i++) {
        double scale = nnref_scale_at(&x->in_quant[i], 0);
        if (x->in_quant[i].scale.dtype)
            in[i] = dequantized(x, i, unit > 0 ? scale / unit : scale, unit > 0 ? NNREF_FP64 : NNREF_FP32, real->acc_t);
    }
    real->in_quant = NNREF_NEW(&x->job->scratch, nnref_quant, x->n_in);
    real->out_quant = NNREF_NEW(&x->job->scratch, nnref_quant, x->n_out);
    return nnref_job_status(x->job) ? x->job->status : x->plain(real);
}

static bool convert_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const conversion *c = plan;
    double steps = c->steps(x, nnref_load(c->real, index).f, nnref_scale_at(&x->out_quant[c->slot], 0));

    (void)fault;
    nnref_store_quantized(x, c->slot, index, 0, steps);
    return true;
}

static nnref_status run_and_convert(const nnref_args *x, nnref_mode mode, double unit, steps_fn *steps)
{
    nnref_args real;

    nnref_run_dequantized(x, mode, unit, &real);
    /* A quotient of two fp32 values is the same whether or not it passes through fp64. */
    bool is_usual = mode == NNREF_MODE_REFERENCE && x->rounding.ties <= NNREF_TIES_EVEN;
    for (size_t i = 0; i < x->n_out && !nnref_job_status(x->job); i++)
        if (x->out_quant[i].scale.dtype && !(is_usual && affine_tuned(x, &x->out_quant[i], &real.out[i], &x->out[i])))
            nnref_for_each(x, x->out[i].count, 1, convert_one, &(conversion){&real.out[i], i, steps});
    return nnref_job_status(x->job);
}

static double quantized(const nnref_args *x, double value, double output_scale)
{
    return nnref_round_whole((float)(value / output_scale), x->rounding.ties);
}

static double rescaled(const nnref_args *x, double value, double output_scale)
{
    if (x->rounding.requantize == NNREF_REQUANTIZE_DOUBLE)
        value = nnref_round_whole(value, NNREF_TIES_UP);
    value = value * nnref_scale_at(&x->in_quant[0], 0) / output_scale;
    return nnref_round_whole(value, x->rounding.ties ? x->rounding.ties : NNREF_TIES_UP);
}

nnref_status nnref_fixed_point_linear(const nnref_args *x)
{
    return run_and_convert(x, NNREF_MODE_PRECISE, nnref_scale_at(&x->in_quant[0], 0), rescaled);
}

static double requantized(const nnref_args *x, double value, double output_scale)
{
    double unit = nnref_scale_at(&x->in_quant[0], 0);

    return nnref_requantize_real(value / unit, unit / output_scale, x->rounding);
}

nnref_status nnref_run_quantized(const nnref_args *x, nnref_kernel *fixed_point)
{
    if (!nnref_rounding_is_fixed_point(x->rounding))
        return run_and_convert(x, NNREF_MODE_REFERENCE, 0, quantized);
    /* Without a form of its own, the fp64 result is requantized in units of the first input's scale. */
    return fixed_point ? fixed_point(x) : run_and_convert(x, NNREF_MODE_PRECISE, 1, requantized);
}
