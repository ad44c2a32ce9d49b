#include "core/tuned.h"

#include "core/tensor.h"

void nnref_convert_quickly(const nnref_args *x, const nnref_view *from, const nnref_view *to)
{
    if (!(x->tuned && x->tuned->convert(x, from, to)))
        nnref_convert(from, to);
}

nnref_view nnref_converted(const nnref_args *x, const nnref_view *from, nnref_dtype dtype)
{
    if (from->dtype == dtype)
        return *from;
    nnref_view to = nnref_temporary_like(x->job, from, dtype);
    if (to.data)
        nnref_convert_quickly(x, from, &to);
    return to;
}
