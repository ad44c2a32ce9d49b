/* What the bounds of the frameworks' convolutions and matrix products have in common. */
#include "reference/nn/matrix_product.h"
#include "accuracy/accuracy.h"

typedef struct integer_sums {
    const nnref_product *product;
    nnref_view sums, magnitudes;
} integer_sums;

/* docs/reference/bounds.md derives this. */
static bool interval_end(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const integer_sums *r = plan;
    int64_t sum = nnref_load(&r->sums, index).i;
    bool highest = x->mode == NNREF_MODE_BOUNDS;
    double multiplier = nnref_multiplier_at(x, r->product, index, NNREF_FP64), ksb = r->product->terms + 1;
    double magnitude = nnref_load(&r->magnitudes, index).f, value = (double)sum * multiplier;
    double roundings = 6 + fmin(2 * ksb, 4 * sqrt(1.6 * ksb));
    double error =
        0x1p-24 * (roundings * (2 * magnitude * multiplier + fabs(value)) + 4 * fabs(nnref_zp_at(&x->out_quant[0], 0)));
    double end = nnref_whole_within(value, error, highest);

    (void)fault;
    for (int ties = NNREF_TIES_EVEN; ties <= NNREF_TIES_UP; ties++) {
        double twice = nnref_requantize(sum, multiplier, (nnref_rounding){NNREF_REQUANTIZE_DOUBLE, ties});
        end = highest ? fmax(end, twice) : fmin(end, twice);
    }
    nnref_store_quantized(x, 0, index, 0, end);
    return true;
}

void nnref_set_product_bound(const nnref_args *x, nnref_bound *bound, double terms, bool has_bias)
{
    nnref_set_dot_bound(x, bound, terms, has_bias);
    nnref_allow_any_rounding(x, bound);
}

nnref_status nnref_product_bounds(const nnref_args *x, const nnref_product *product, bool local)
{
    if (nnref_is_float(x->out_t))
        return nnref_run_on_magnitudes(x, 1, local);
    integer_sums r = {.product = product, .sums = nnref_temporary_like(x->job, &x->out[0], x->acc_t)};
    nnref_args unscaled = *x;
    unscaled.out = &r.sums;
    unscaled.out_t = x->acc_t;
    unscaled.out_quant = &(nnref_quant){.dtype = x->acc_t};
    if (nnref_job_status(x->job) || x->plain(&unscaled))
        return nnref_job_status(x->job);
    r.magnitudes = nnref_sum_magnitudes(x, product);
    return nnref_for_each(x, x->out[0].count, 8, interval_end, &r);
}
