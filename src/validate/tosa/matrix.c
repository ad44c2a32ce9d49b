/* TOSA's MATMUL. */
#include "families/matrix.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_matrix_rules[] = {
    {"matmul.batch", NNREF_ERROR, "TOSA 1.0.2 MATMUL", "A and B have the same batch size."},
    {"matmul.inner", NNREF_ERROR, "TOSA 1.0.2 MATMUL", "A has as many columns as B has rows."},
    {"sum.overflow", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_add_s",
     "Every partial sum, and the sum with the bias, fits the integer type."},
    {0},
};

void nnref_check_matmul(nnref_validator *v)
{
    const nnref_operand *a = &v->in[0], *b = &v->in[1];
    nnref_dim *out = nnref_infer(v, 0, 3, a->dim);

    /* The text lacks this rule's negation: as printed, it would allow zero points for every type but int8. */
    nnref_check_zero_point(v, &v->in[2]);
    nnref_check_zero_point(v, &v->in[3]);
    out[0] = nnref_check_agree(v, "matmul.batch", "the batch size", a, 0, b, 0);
    out[2] = b->dim[2];
    nnref_check_inner_size(v, 2, 1);
}
