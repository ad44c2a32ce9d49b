/* CUSTOM: a callback of the caller's. It always sees the declared types, in a precise run too. */
#include "families/control.h"

static const nnref_tensor *tensors_of(nnref_job *job, const char *name, const nnref_view *views, size_t count)
{
    nnref_tensor *tensors = NNREF_NEW(&job->scratch, nnref_tensor, count);

    for (size_t i = 0; tensors && i < count; i++)
        tensors[i] = nnref_tensor_of(name, &views[i]);
    return tensors;
}

nnref_status nnref_plain_custom(const nnref_args *x)
{
    const nnref_custom_attrs *a = x->attrs;
    const nnref_custom *custom = nnref_context_custom(x->job->context, a->domain_name, a->operator_name);
    unsigned char *bytes = nnref_arena_alloc(&x->job->scratch, a->implementation_attrs.count, 1);
    nnref_custom_call call = {a->domain_name,
                              a->operator_name,
                              bytes,
                              a->implementation_attrs.count,
                              tensors_of(x->job, "input_list", x->in, x->n_in),
                              x->n_in,
                              tensors_of(x->job, "output_list", x->out, x->n_out),
                              x->n_out};

    if (nnref_job_status(x->job))
        return x->job->status;
    for (size_t i = 0; i < call.n_implementation_attrs; i++)
        bytes[i] = (unsigned char)a->implementation_attrs.at[i];
    for (size_t i = 0; i < x->n_out; i++)
        memset(x->out[i].data, 0, nnref_view_bytes(&x->out[i]));
    const char *failure = custom->run(custom->user, &call);
    if (failure)
        nnref_job_report(x->job, "custom.failed", NULL, "%s: %s", a->operator_name, failure);
    return nnref_job_require_legal(x->job);
}
