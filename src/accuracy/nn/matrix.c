/* The bounds of the frameworks' matrix products. */
#include "accuracy/accuracy.h"
#include "reference/matrix_product.h"

static void adjust_fully_connected(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_product_bound(x, bound, nnref_fully_connected_product(x).terms, x->in[2].dtype != NNREF_NO_TYPE);
}

static nnref_status fully_connected_bounds(const nnref_args *x)
{
    nnref_product p = nnref_fully_connected_product(x);

    return nnref_product_bounds(x, &p, true);
}

static nnref_status fully_connected_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_dot_errors(
        x, errors,
        &(nnref_dot_product){.terms = nnref_fully_connected_product(x).terms, .factors = 2, .bias = x->in[2]});
}

const nnref_accuracy nnref_nn_fully_connected_accuracy = {.summary = "a dot product of one term for each feature",
                                                          .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                          .adjust = adjust_fully_connected,
                                                          .bounds = fully_connected_bounds,
                                                          .errors = fully_connected_errors};

static void adjust_matmul(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_product_bound(x, bound, (double)x->in[0].shape[x->in[0].rank - 1], false);
}

static nnref_status matmul_bounds(const nnref_args *x)
{
    nnref_product p = nnref_matmul_product(x, false);

    return nnref_product_bounds(x, &p, true);
}

static nnref_status matmul_errors(const nnref_args *x, const nnref_errors *errors)
{
    return nnref_dot_errors(x, errors,
                            &(nnref_dot_product){.terms = nnref_matmul_product(x, false).terms, .factors = 2});
}

const nnref_accuracy nnref_nn_matmul_accuracy = {.summary = "a dot product of the inner size's terms",
                                                 .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                                 .adjust = adjust_matmul,
                                                 .bounds = matmul_bounds,
                                                 .errors = matmul_errors};

/* The two factors count as two more terms. */
static void adjust_gemm(const nnref_args *x, nnref_bound *bound)
{
    nnref_set_product_bound(x, bound, (double)x->in[0].shape[!((const nnref_matrix_attrs *)x->attrs)->transpose_a] + 2,
                            x->in[2].dtype != NNREF_NO_TYPE);
}

static nnref_status gemm_errors(const nnref_args *x, const nnref_errors *errors)
{
    const nnref_matrix_attrs *a = x->attrs;
    nnref_dot_product dot = {.terms = (double)x->in[0].shape[!a->transpose_a],
                             .factors = 2,
                             .coefficient = a->alpha == 1 ? 0 : a->alpha,
                             .bias = a->beta == 0 ? (nnref_view){0} : x->in[2],
                             .bias_factor = a->beta};

    return nnref_dot_errors(x, errors, &dot);
}

const nnref_accuracy nnref_nn_gemm_accuracy = {.summary = "a dot product of the inner size's terms, and two more",
                                               .bound = {NNREF_MEASURE_DOT_PRODUCT},
                                               .adjust = adjust_gemm,
                                               .bounds = nnref_local_dot_bounds,
                                               .errors = gemm_errors};

/* Each row of the output has the bias of its group. */
static nnref_view chosen_biases(const nnref_args *x)
{
    const nnref_view *bias = &x->in[NNREF_GROUPED_BIAS];
    nnref_view all = bias->dtype ? nnref_temporary_like(x->job, &x->out[0], NNREF_FP64) : (nnref_view){0};
    int64_t columns = x->out[0].shape[2];

    for (int64_t i = 0; all.data && i < all.count; i++)
        nnref_store(&all, i,
                    nnref_load(bias, nnref_load(&x->in[NNREF_GROUPED_GROUPS], i / columns).i * columns + i % columns));
    return all;
}

static nnref_status grouped_errors(const nnref_args *x, const nnref_errors *errors)
{
    const nnref_view *in = x->in;
    nnref_args unbiased = *x;

    unbiased.in = (nnref_view[]){in[NNREF_GROUPED_INPUT], in[NNREF_GROUPED_WEIGHT], in[NNREF_GROUPED_GROUPS], {0}};
    unbiased.n_data = 2;
    return nnref_dot_errors(&unbiased, errors,
                            &(nnref_dot_product){.terms = (double)in[NNREF_GROUPED_INPUT].shape[1],
                                                 .factors = 2,
                                                 .bias = chosen_biases(x)});
}

const nnref_accuracy nnref_grouped_matmul_accuracy = {
    .summary = "the expected error of a dot product", .bound = {NNREF_MEASURE_EXPECTED}, .errors = grouped_errors};
