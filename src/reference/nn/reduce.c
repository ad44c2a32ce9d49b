/* The frameworks' reductions that go on from a sum, and the scans. */
#include "reference/reduce.h"
#include "reference/elementwise.h"

/* Defines a kernel from the function that computes one result, or one line of a scan. */
#define KERNEL(name, compute)                                                                                          \
    nnref_status name(const nnref_args *x)                                                                             \
    {                                                                                                                  \
        return nnref_for_each_result(x, compute);                                                                      \
    }

static bool mean(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    int64_t terms = ((const nnref_reduction *)plan)->reduced.count;
    nnref_value acc;

    if (!nnref_fold_result(x, plan, index, NNREF_TERM_ITSELF, &acc, fault))
        return false;
    if (nnref_is_float(x->acc_t))
        acc.f = nnref_round(x->acc_t, acc.f / (double)terms);
    else if (terms == 0)
        return nnref_unpredictable(fault, "intdiv.zero", "it is the mean of no integers");
    else if (x->acc_t == NNREF_UINT64)
        acc.i = (int64_t)((uint64_t)acc.i / (uint64_t)terms);
    else
        acc.i /= terms;
    nnref_store(&x->out[0], index, acc);
    return true;
}

nnref_status nnref_plain_mean(const nnref_args *x)
{
    nnref_args summing = *x;
    double terms = (double)nnref_reduction_of(x).reduced.count;

    if (!x->tuned || !nnref_is_float(x->acc_t))
        return nnref_for_each_result(x, mean);
    nnref_view sums = nnref_temporary_like(x->job, &x->out[0], x->acc_t);
    summing.out = &sums;
    if (!sums.data || !nnref_reduce_tuned(&summing))
        return nnref_for_each_result(x, mean);
    for (int64_t i = 0; i < sums.count; i++)
        nnref_store(&x->out[0], i, nnref_real(nnref_round(x->acc_t, nnref_load(&sums, i).f / terms)));
    return nnref_job_status(x->job);
}

static bool l1(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_running acc = {0};

    return nnref_fold_result(x, plan, index, NNREF_TERM_MAGNITUDE, &acc.value, fault) &&
           nnref_store_folded(x, index, acc, fault);
}

static bool sum_square(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_running acc = {0};

    return nnref_fold_result(x, plan, index, NNREF_TERM_SQUARE, &acc.value, fault) &&
           nnref_store_folded(x, index, acc, fault);
}

/* Rounded down, bit by bit. */
static int64_t whole_root(uint64_t square)
{
    uint64_t root = 0;

    for (uint64_t bit = UINT64_C(1) << 31; bit; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return (int64_t)root;
}

static bool l2(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_value sum;

    if (!nnref_fold_result(x, plan, index, NNREF_TERM_SQUARE, &sum, fault))
        return false;
    nnref_value root = nnref_is_float(x->acc_t) ? nnref_real(sqrt(sum.f)) : nnref_int(whole_root((uint64_t)sum.i));
    return nnref_store_folded(x, index, (nnref_running){root}, fault);
}

/* An integer is rounded towards zero. */
static bool store_logarithm(const nnref_args *x, int64_t index, double y, nnref_fault *fault)
{
    if (nnref_is_float(x->out_t))
        nnref_store(&x->out[0], index, nnref_real(y));
    else if (isfinite(y))
        nnref_store(&x->out[0], index, nnref_nearest_integer(x->out_t, trunc(y)));
    else
        return nnref_unpredictable(fault, "reduce.overflow", "the logarithm is %g, which %s lacks", y < 0 ? y : NAN,
                                   nnref_dtype_name(x->out_t));
    return true;
}

static bool log_sum(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    nnref_value sum;

    return nnref_fold_result(x, plan, index, NNREF_TERM_ITSELF, &sum, fault) &&
           store_logarithm(x, index, log(nnref_as_real(x->acc_t, sum)), fault);
}

/* A sum of exponentials, each over that of the greatest number. It starts as {-INFINITY}. */
typedef struct exponentials {
    double peak, sum;
} exponentials;

static double logarithm_of(exponentials s)
{
    return isfinite(s.peak) ? s.peak + log(s.sum) : s.peak;
}

/* A NaN stays the peak. Once that is infinite, the sum no longer matters. */
static void take_exponential(exponentials *s, double value)
{
    if (value > s->peak || isnan(value))
        *s = (exponentials){value, s->sum * exp(s->peak - value) + 1};
    else if (isfinite(s->peak))
        s->sum += exp(value - s->peak);
}

static bool log_sum_exp(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_reduction *r = plan;
    int64_t first = nnref_offset_in(&r->kept, index);
    exponentials s = {-INFINITY};

    for (int64_t i = 0; i < r->reduced.count; i++)
        take_exponential(&s, nnref_load_real(&x->in[0], first + nnref_offset_in(&r->reduced, i)));
    return store_logarithm(x, index, logarithm_of(s), fault);
}

static bool scan(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const nnref_reduction *r = plan;
    bool exclusive = ((const nnref_reduce_attrs *)x->attrs)->exclusive;
    int64_t first = nnref_offset_in(&r->kept, line);
    nnref_running acc = nnref_running_start(x);

    for (int64_t i = 0; i < r->reduced.count; i++) {
        int64_t at = first + nnref_scan_offset(x, r, i);
        nnref_running before = acc;
        nnref_running_take(x, &acc, nnref_load(&x->in[0], at));
        if (!nnref_store_folded(x, at, exclusive ? before : acc, fault))
            return false;
    }
    return true;
}

static bool log_cumsum_exp(const nnref_args *x, const void *plan, int64_t line, nnref_fault *fault)
{
    const nnref_reduction *r = plan;
    int64_t first = nnref_offset_in(&r->kept, line);
    exponentials s = {-INFINITY};

    (void)fault;
    for (int64_t i = 0; i < r->reduced.count; i++) {
        int64_t at = first + nnref_scan_offset(x, r, i);
        take_exponential(&s, nnref_load(&x->in[0], at).f);
        nnref_store(&x->out[0], at, nnref_real(logarithm_of(s)));
    }
    return true;
}

KERNEL(nnref_plain_reduce_l1, l1)
KERNEL(nnref_plain_reduce_l2, l2)
KERNEL(nnref_plain_sum_square, sum_square)
KERNEL(nnref_plain_log_sum, log_sum)
KERNEL(nnref_plain_log_sum_exp, log_sum_exp)
KERNEL(nnref_plain_scan, scan)
KERNEL(nnref_plain_log_cumsum_exp, log_cumsum_exp)
