/* The bounds of the reductions. */
#include "families/reduce.h"
#include "accuracy/accuracy.h"

static void count_factors(const nnref_args *x, nnref_bound *bound)
{
    bound->n = x->in[0].shape[((const nnref_reduce_attrs *)x->attrs)->axis];
}

static double terms_of(const nnref_args *x)
{
    return (double)x->in[0].count / fmax((double)x->out[0].count, 1);
}

static nnref_status product_errors(const nnref_args *x, const nnref_errors *errors)
{
    double roundings = fmax(terms_of(x) - 1, 0), alike = nnref_alike_share(x, &x->in[0]);

    for (int64_t i = 0; i < x->out[0].count; i++) {
        double one = nnref_rounding_error(x->out_t, nnref_load(&x->out[0], i).f);
        nnref_store(&errors->own, i, nnref_real(sqrt(roundings) * one));
        nnref_store(&errors->shared, i, nnref_real(alike * roundings * one));
    }
    return nnref_job_status(x->job);
}

/* The greatest product of any of the factors. Arm's verifier for TOSA 1.1 reads it, to see whether one may overflow. */
static nnref_status greatest_partial_product(const nnref_args *x)
{
    nnref_view factors = nnref_temporary_like(x->job, &x->in[0], NNREF_FP64);
    nnref_args greatest = *x;

    for (int64_t i = 0; factors.data && i < factors.count; i++) {
        double magnitude = fabs(nnref_load_real(&x->in[0], i));
        nnref_store(&factors, i, nnref_real(magnitude < 1 ? 1 : magnitude));
    }
    greatest.in = &factors;
    return nnref_job_status(x->job) ? x->job->status : x->plain(&greatest);
}

const nnref_accuracy nnref_reduce_product_accuracy = {.summary = "one rounding for each factor",
                                                      .bound = {NNREF_MEASURE_REDUCE_PRODUCT},
                                                      .adjust = count_factors,
                                                      .bounds = greatest_partial_product,
                                                      .errors = product_errors};

static void reduce_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, terms_of(x), false);
}

static nnref_status sum_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_dot_errors(x, errors, &(nnref_dot_product){.terms = terms_of(x), .factors = 1});
}

const nnref_accuracy nnref_reduce_sum_accuracy = {.summary = "a dot product of the axis's terms",
                                                  .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                  .adjust = reduce_terms,
                                                  .bounds = nnref_local_dot_bounds,
                                                  .errors = sum_errors};

static void count_terms(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_dot_bound(x, bound, terms_of(x), true);
}

static nnref_status mean_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_dot_errors(
        x, errors, &(nnref_dot_product){.terms = terms_of(x), .factors = 1, .coefficient = 1 / fmax(terms_of(x), 1)});
}

const nnref_accuracy nnref_mean_accuracy = {.summary = "a dot product of the reduced terms, and one rounding more",
                                            .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                            .adjust = count_terms,
                                            .bounds = nnref_local_dot_bounds,
                                            .errors = mean_errors};
