/* TOSA's CAST, which nn.cast builds on. */
#include "families/convert.h"

bool nnref_scalar_cast(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_format *to = &nnref_dtypes[x->out_t];
    bool from_float = nnref_is_float(x->in_t);

    if (x->out_t == NNREF_BOOL)
        out->i = from_float ? in[0].f != 0 : in[0].i != 0;
    else if (nnref_is_float(x->out_t))
        out->f = from_float ? in[0].f : (double)in[0].i;
    else if (!from_float)
        *out = in[0]; /* the store truncates */
    else if (isnan(in[0].f))
        return nnref_unpredictable(fault, "cast.nan", "NaN is cast to %s", to->name);
    else
        out->i = (int64_t)fmin(fmax(nearbyint(in[0].f), (double)to->min), (double)to->max);
    return true;
}
