/* What later versions of TOSA change in the bounds of 1.0.2. */
#include "accuracy/accuracy.h"
#include "families/resize.h"

static void allow_narrow_sums(const nnref_args *x, nnref_bound *bound)
{
    double ksb = (double)bound->ksb;

    if (!nnref_is_wide_float(x->in_t) && x->declared_acc_t == NNREF_FP32) {
        bound->abs_bound = 2 * fmax(ksb, fmin(ksb, 64) * 0x1p10);
        bound->data_set_variance = 1.6 * fmax(ksb, fmin(ksb, 64) * 0x1p20);
    } else if (x->in_t == NNREF_FP32) { /* which may be summed in several passes of bf16 */
        bound->abs_bound = 6 * ksb;
    }
}

static void allow_bf16_truncation(const nnref_args *x, nnref_bound *bound)
{
    bool is_arithmetic = x->function == NNREF_FN_ADD || x->function == NNREF_FN_SUB || x->function == NNREF_FN_MUL;

    if (is_arithmetic && x->out_t == NNREF_BF16)
        bound->ulp = 1;
}

static void make_nearest_exact(const nnref_args *x, nnref_bound *bound)
{
    if (((const nnref_tosa_resize_attrs *)x->attrs)->mode == NNREF_NEAREST_NEIGHBOR)
        *bound = nnref_is_block_scaled(x->out_t) ? nnref_block_bound(x->out_t) : nnref_unchanged.bound;
}

/* The comparisons, ARGMAX and ARGMIN. A maximum or a minimum that is zero could always have either sign. */
static void allow_ordered_zeros(const nnref_args *x, nnref_bound *bound)
{
    bound->may_order_zeros = nnref_is_float(x->in_t) && !nnref_is_float(x->out_t) && x->function != NNREF_FN_CAST;
}

static const struct revision {
    nnref_measure measure; /* that the operator has in 1.0.2 */
    void (*adjust)(const nnref_args *x, nnref_bound *bound);
    nnref_versions versions;
} revisions[] = {
    {NNREF_MEASURE_DOT_PRODUCT, allow_narrow_sums, NNREF_SINCE(1_1)},
    {NNREF_MEASURE_ULP, allow_bf16_truncation, NNREF_SINCE(1_1)},
    {NNREF_MEASURE_MAX_RELATIVE, make_nearest_exact, NNREF_SINCE(1_1)},
    {NNREF_MEASURE_EXACT, allow_ordered_zeros, NNREF_SINCE(1_1)},
};

void nnref_revise_bound(const nnref_args *x, nnref_bound *bound)
{
    nnref_measure measure = bound->measure;

    for (size_t i = 0; i < NNREF_COUNT(revisions); i++)
        if (revisions[i].measure == measure && nnref_versions_have(revisions[i].versions, nnref_job_version(x->job)))
            revisions[i].adjust(x, bound);
}
