/* TOSA's MATMUL and MATMUL_T. */
#include "families/window.h"
#include "reference/matrix_product.h"

static nnref_status multiply(const nnref_args *x, bool transpose_b)
{
    nnref_view factors[] = {nnref_tosa_factor(x, &x->in[0]), nnref_tosa_factor(x, &x->in[1])};
    nnref_quant zero_points[2] = {{.dtype = x->in_quant[0].dtype}, {.dtype = x->in_quant[1].dtype}};
    nnref_args own = *x;

    if (nnref_job_status(x->job))
        return x->job->status;
    for (size_t k = 0; k < 2 && !nnref_is_float(x->acc_t); k++)
        zero_points[k].zp = x->in[2 + k];
    own.in = factors;
    own.n_in = 2;
    own.in_quant = zero_points;
    nnref_product p = nnref_matmul_product(&own, transpose_b);
    return nnref_sum_products(&own, &p, &x->out[0]);
}

nnref_status nnref_plain_matmul(const nnref_args *x)
{
    return multiply(x, false);
}

nnref_status nnref_plain_matmul_t(const nnref_args *x)
{
    return multiply(x, true);
}
