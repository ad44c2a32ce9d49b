/* What matrix products, and the convolutions of frameworks, do around the one convolution: zero points that vary,
 * slices, and requantization. */
#include "reference/matrix_product.h"

#include "core/strips.h"

typedef struct requantization {
    const nnref_product *product;
    nnref_view sums;
} requantization;

void nnref_select_axis(nnref_selector *selector, int64_t stride, int64_t size)
{
    if (size <= 1)
        return;
    selector->axis[selector->count].stride = stride;
    selector->axis[selector->count++].size = size;
}

int64_t nnref_select(const nnref_selector *selector, int64_t index)
{
    int64_t selected = 0;

    for (int i = 0; i < selector->count; i++)
        selected = selected * selector->axis[i].size + index / selector->axis[i].stride % selector->axis[i].size;
    return selected;
}

static nnref_view slice_of(const nnref_view *view, int64_t number, int64_t count)
{
    nnref_view slice = *view;

    slice.data = (char *)view->data + number * count * nnref_dtypes[view->dtype].size;
    slice.count = count;
    return slice;
}

static nnref_status convolve_slices(const nnref_args *x, const nnref_product *p, const nnref_conv *whole)
{
    if (nnref_job_status(x->job) || whole->output.count == 0)
        return nnref_job_status(x->job);
    if (p->slices <= 1 || whole->input.count == 0)
        return nnref_convolve(x, whole);
    nnref_array *ours = x->job->temporaries; /* kept, while those of each slice go */
    x->job->temporaries = NULL;
    for (int64_t i = 0; i < p->slices && !nnref_job_status(x->job); i++) {
        nnref_conv c = *whole;
        c.input = slice_of(&whole->input, nnref_select(&p->slice[0], i), p->slice_count[0]);
        c.weight = slice_of(&whole->weight, nnref_select(&p->slice[1], i), p->slice_count[1]);
        c.output = slice_of(&whole->output, i, whole->output.count / p->slices);
        nnref_convolve(x, &c);
        nnref_drop_temporaries(x->job);
    }
    x->job->temporaries = ours;
    return nnref_job_status(x->job);
}

/* Operand `k` less its zero points: as wider integers, or the magnitudes as fp64. */
static nnref_view centred(const nnref_args *x, const nnref_product *p, size_t k, nnref_dtype dtype)
{
    nnref_view view = nnref_temporary_like(x->job, &x->in[k], dtype);

    for (int64_t i = 0; view.data && i < view.count; i++) {
        double value = nnref_load_real(&x->in[k], i) - nnref_zp_at(&x->in_quant[k], nnref_select(&p->zp[k], i));
        nnref_store(&view, i, dtype == NNREF_FP64 ? nnref_real(fabs(value)) : nnref_int((int64_t)value));
    }
    return view;
}

bool nnref_has_one_zp(const nnref_quant *q)
{
    size_t size = nnref_dtypes[q->zp.dtype].size;

    return q->zp.count <= 1 ||
           memcmp(q->zp.data, (const char *)q->zp.data + size, nnref_view_bytes(&q->zp) - size) == 0;
}

/* Operand `k` for the convolution. That takes one zero point for each, so several are subtracted beforehand. */
static nnref_view operand_of(const nnref_args *x, const nnref_product *p, size_t k, int64_t *zp)
{
    const nnref_view *all = &x->in_quant[k].zp;

    if (!nnref_has_one_zp(&x->in_quant[k]))
        return centred(x, p, k, x->in[k].dtype == NNREF_INT16 ? NNREF_INT32 : NNREF_INT16);
    *zp = all->count ? nnref_load(all, 0).i : 0;
    return x->in[k];
}

nnref_status nnref_sum_products(const nnref_args *x, const nnref_product *product, const nnref_view *sums)
{
    nnref_conv c = product->conv;

    if (sums->count == 0)
        return nnref_job_status(x->job);
    c.input = operand_of(x, product, 0, &c.input_zp);
    c.weight = operand_of(x, product, 1, &c.weight_zp);
    c.output = *sums;
    c.acc_t = sums->dtype == NNREF_INT64 ? NNREF_INT64 : x->acc_t;
    return convolve_slices(x, product, &c);
}

nnref_view nnref_sum_magnitudes(const nnref_args *x, const nnref_product *p)
{
    nnref_conv c = p->conv;

    c.input = centred(x, p, 0, NNREF_FP64);
    c.weight = centred(x, p, 1, NNREF_FP64);
    c.bias = (nnref_view){0};
    c.output = nnref_temporary_like(x->job, &x->out[0], NNREF_FP64);
    c.acc_t = NNREF_FP64;
    convolve_slices(x, p, &c);
    return c.output;
}

static double multiplier_of(double first, double second, double output, nnref_dtype precision)
{
    return nnref_round(precision, nnref_round(precision, first * second) / output);
}

double nnref_multiplier_at(const nnref_args *x, const nnref_product *p, int64_t index, nnref_dtype precision)
{
    return multiplier_of(nnref_scale_at(&x->in_quant[0], nnref_select(&p->scale[0], index)),
                         nnref_scale_at(&x->in_quant[1], nnref_select(&p->scale[1], index)),
                         nnref_scale_at(&x->out_quant[0], 0), precision);
}

/* Sums that were taken in int64, because they might overflow, wrap to int32. */
static nnref_view wrapped(const nnref_args *x, const nnref_view *sums)
{
    if (sums->dtype != NNREF_INT64 || x->acc_t != NNREF_INT32)
        return *sums;
    nnref_view view = nnref_temporary_like(x->job, sums, NNREF_INT32);
    for (int64_t i = 0; view.data && i < view.count; i++)
        nnref_store_bits(view.data, sizeof(int32_t), i, nnref_load_bits(sums->data, sizeof(int64_t), i));
    return view;
}

bool nnref_requantizer_of(const nnref_args *x, const nnref_product *p, nnref_dtype precision, nnref_requantizer *r)
{
    const nnref_selector *along = &p->scale[1];
    const nnref_view *scales = &x->in_quant[1].scale;
    bool varies = along->count && scales->count > 1;

    if (!x->tuned || nnref_job_status(x->job) || p->scale[0].count || along->count > 1)
        return false;
    int64_t channels = varies ? along->axis[0].size : 1;
    double *multipliers = NNREF_NEW(&x->job->scratch, double, (size_t)channels);
    double first = nnref_scale_at(&x->in_quant[0], 0), output = nnref_scale_at(&x->out_quant[0], 0);
    if (!multipliers)
        return false;
    if (varies)
        nnref_convert_quickly(x, scales, &(nnref_view){NNREF_FP64, .count = channels, .data = multipliers});
    else
        multipliers[0] = nnref_scale_at(&x->in_quant[1], 0);
    for (int64_t i = 0; i < channels; i++)
        multipliers[i] = multiplier_of(first, multipliers[i], output, precision);
    *r = (nnref_requantizer){{0}, multipliers, channels, varies ? along->axis[0].stride : 1, x->rounding};
    return true;
}

bool nnref_requantize_tuned(nnref_scaler *scaler, const nnref_view *sums)
{
    const nnref_args *x = scaler->x;
    nnref_requantizer r = *scaler->requantizer;

    if (scaler->is_done)
        return true;
    r.sums = wrapped(x, sums);
    return nnref_job_status(x->job) || x->tuned->requantize(x, &r);
}

static nnref_dtype precision_of(const nnref_args *x)
{
    return nnref_rounding_is_fixed_point(x->rounding) ? NNREF_FP64 : NNREF_FP32;
}

static bool requantize_one(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const requantization *r = plan;
    int64_t sum = nnref_int_wrap(x->acc_t, (uint64_t)nnref_load(&r->sums, index).i);

    if (!x->out_quant[0].scale.dtype) {
        nnref_store(&x->out[0], index, nnref_int(sum));
        return nnref_fits(x->out_t, sum) ||
               nnref_unpredictable(fault, "sum.overflow", "the sum is %" PRId64 ", outside %s", sum,
                                   nnref_dtype_name(x->out_t));
    }
    nnref_store_quantized(
        x, 0, index, 0, nnref_requantize(sum, nnref_multiplier_at(x, r->product, index, precision_of(x)), x->rounding));
    return true;
}

/* The accumulator's type; or int64 if the sums may wrap, which holds them whole. */
static nnref_dtype sum_type(const nnref_args *x, const nnref_product *product)
{
    if (!x->rounding.wrap_sums || x->acc_t != NNREF_INT32)
        return x->acc_t;
    double products = ldexp(product->terms, nnref_dtypes[x->in[0].dtype].bits + nnref_dtypes[x->in[1].dtype].bits);
    return products + nnref_greatest_integer(&product->conv.bias) > INT32_MAX ? NNREF_INT64 : NNREF_INT32;
}

nnref_view nnref_whole_sums(const nnref_args *x, const nnref_product *product, nnref_scaler *scaler)
{
    nnref_view sums = nnref_temporary_like(x->job, &x->out[0], sum_type(x, product));
    nnref_args unscaled = *x;

    unscaled.out = &sums;
    unscaled.out_t = sums.dtype;
    unscaled.scaler = scaler;
    unscaled.out_quant = &(nnref_quant){.dtype = sums.dtype};
    if (sums.data)
        x->plain(&unscaled);
    return sums;
}

static void warn_of_wraps(const nnref_args *x, const nnref_view *sums)
{
    int64_t count = 0;

    for (int64_t i = 0; i < sums->count; i++)
        count += !nnref_fits(x->acc_t, nnref_load(sums, i).i);
    if (count)
        nnref_job_warn(x->job, "sum-wraps", x->job->site.tensor,
                       "the sum overflows int32 in %" PRId64 " of %" PRId64 " elements, and wraps", count, sums->count);
}

nnref_status nnref_run_product(const nnref_args *x, const nnref_product *product)
{
    bool scaled = x->out_quant[0].scale.dtype != NNREF_NO_TYPE;
    nnref_dtype sum_t = sum_type(x, product);

    if (x->out[0].count == 0 || nnref_is_float(x->out_t) || (!scaled && x->out_t == sum_t))
        return nnref_sum_products(x, product, &x->out[0]);
    requantization r = {product, nnref_temporary_like(x->job, &x->out[0], sum_t)};
    nnref_requantizer requantizer;
    nnref_scaler scaler = {x, &requantizer};
    nnref_args summing = *x;
    summing.out = &r.sums;
    summing.scaler = scaled && nnref_requantizer_of(x, product, precision_of(x), &requantizer) ? &scaler : NULL;
    if (!nnref_sum_products(&summing, product, &r.sums) && sum_t != x->acc_t && x->mode == NNREF_MODE_REFERENCE)
        warn_of_wraps(x, &r.sums);
    if (summing.scaler && nnref_requantize_tuned(&scaler, &r.sums))
        return nnref_job_status(x->job);
    return nnref_for_each(x, x->out[0].count, 8, requantize_one, &r);
}
