/* TOSA's operators on shapes. */
#include "families/shape.h"

nnref_status nnref_plain_store_shape(const nnref_args *x)
{
    const nnref_tosa_shape_attrs *a = x->attrs;

    for (int64_t i = 0; x->n_out && i < x->out[0].count; i++)
        nnref_store(&x->out[0], i, nnref_int(a->result[i]));
    return NNREF_OK;
}
