/* What the bounds of the frameworks' convolutions and matrix products have in common. */
#include "reference/matrix_product.h"
#include "accuracy/accuracy.h"

typedef struct integer_sums {
    const nnref_product *product;
    nnref_view sums, magnitudes;
} integer_sums;

/* docs/reference/bounds.md derives this. */
static double interval_end(const nnref_args *x, const integer_sums *r, int64_t index, int64_t sum)
{
    bool highest = x->mode == NNREF_MODE_BOUNDS;
    double multiplier = nnref_multiplier_at(x, r->product, index, NNREF_FP64), ksb = r->product->terms + 1;
    double magnitude = nnref_load(&r->magnitudes, index).f, value = (double)sum * multiplier;
    double roundings = 6 + fmin(2 * ksb, 4 * sqrt(1.6 * ksb));
    double error =
        0x1p-24 * (roundings * (2 * magnitude * multiplier + fabs(value)) + 4 * fabs(nnref_zp_at(&x->out_quant[0], 0)));
    double short_multiplier = x->in_t == NNREF_INT16 ? 0x1p-15 * fabs(value) : 0;
    double end = nnref_whole_within(value, error + short_multiplier, highest);

    for (int ties = NNREF_TIES_EVEN; ties <= NNREF_TIES_UP; ties++) {
        double twice = nnref_requantize(sum, multiplier, (nnref_rounding){NNREF_REQUANTIZE_DOUBLE, ties});
        end = highest ? fmax(end, twice) : fmin(end, twice);
    }
    return end;
}

/* A sum that wraps in nnref may be whole in a device with a wider accumulator. */
static bool store_end(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const integer_sums *r = plan;
    int64_t sum = nnref_load(&r->sums, index).i, wrapped = nnref_int_wrap(x->acc_t, (uint64_t)sum);
    double end = interval_end(x, r, index, sum);

    (void)fault;
    if (wrapped != sum)
        end = (x->mode == NNREF_MODE_BOUNDS ? fmax : fmin)(end, interval_end(x, r, index, wrapped));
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
    integer_sums r = {.product = product, .sums = nnref_whole_sums(x, product, NULL)};
    if (nnref_job_status(x->job))
        return nnref_job_status(x->job);
    r.magnitudes = nnref_sum_magnitudes(x, product);
    return nnref_for_each(x, x->out[0].count, 8, store_end, &r);
}
