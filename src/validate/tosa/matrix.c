/* TOSA's MATMUL and MATMUL_T. */
#include "families/matrix.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_matrix_rules[] = {
    {"matmul.batch", NNREF_ERROR, "TOSA 1.0.2 MATMUL", "A and B have the same batch size.", NNREF_UNTIL(1_0)},
    {"matmul.inner", NNREF_ERROR, "TOSA 1.0.2 MATMUL", "A has as many columns as B has rows."},
    {"sum.overflow", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_add_s",
     "Every partial sum, and the sum with the bias, fits the integer type."},
    {0},
};

/* Before 1.1, the one batch axis does not broadcast. */
static void check_equal_batches(nnref_validator *v)
{
    const nnref_operand *a = &v->in[0], *b = &v->in[1];

    if (nnref_dim_known(a->dim[0]) && nnref_dim_known(b->dim[0]) && (a->dim[0].value == 1) != (b->dim[0].value == 1))
        v->job->afterword = "; tosa_version 1.1 broadcasts it";
    nnref_infer(v, 0, 3, NULL)[0] = nnref_check_agree(v, "matmul.batch", "the batch size", a, 0, b, 0);
}

static void check_product(nnref_validator *v, bool transpose_b)
{
    const nnref_operand *a = &v->in[0], *b = &v->in[1];

    /* 1.0.2 lacks this rule's negation: as printed, it would allow zero points for every type but int8. */
    nnref_check_zero_point(v, &v->in[2]);
    nnref_check_zero_point(v, &v->in[3]);
    if (transpose_b || nnref_job_version(v->job) >= NNREF_TOSA_1_1)
        nnref_check_batch_axes(v);
    else
        check_equal_batches(v);
    nnref_dim *matrix = (nnref_dim *)v->out[0].dim + v->out[0].rank - 2;
    matrix[0] = a->dim[a->rank - 2];
    matrix[1] = b->dim[b->rank - 1 - transpose_b];
    nnref_check_inner_size(v, a->rank - 1, b->rank - 2 + transpose_b);
}

void nnref_check_matmul(nnref_validator *v)
{
    check_product(v, false);
}

void nnref_check_matmul_t(nnref_validator *v)
{
    check_product(v, true);
}
