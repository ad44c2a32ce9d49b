/* TOSA's MATMUL and MATMUL_T. */
#include "core/tensor.h"
#include "reference/matrix_product.h"

/* The text reads each factor as the output's type. Only bf16 is too coarse for one. */
static nnref_view as_factor(const nnref_args *x, const nnref_view *operand)
{
    if (x->acc_t != NNREF_BF16 || nnref_dtypes[operand->dtype].frac <= nnref_dtypes[NNREF_BF16].frac)
        return *operand;
    nnref_view rounded = nnref_temporary_like(x->job, operand, NNREF_BF16);
    if (rounded.data)
        nnref_convert(operand, &rounded);
    return rounded;
}

static nnref_status multiply(const nnref_args *x, bool transpose_b)
{
    nnref_view factors[] = {as_factor(x, &x->in[0]), as_factor(x, &x->in[1])};
    nnref_quant zero_points[2] = {0};
    nnref_args own = *x;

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
