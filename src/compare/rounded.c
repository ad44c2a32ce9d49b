#include "compare/rounded.h"

static bool is_converted(nnref_dtype dtype)
{
    return dtype == NNREF_FP32 || dtype == NNREF_FP16 || dtype == NNREF_BF16;
}

bool nnref_rounds(const nnref_op *op, const nnref_validator *v)
{
    return v->job->context->compute_type && op->kind == NNREF_OP_KERNEL && v->n_out && is_converted(v->out[0].dtype);
}

static nnref_array *converted(nnref_job *job, const nnref_array *from, nnref_dtype dtype)
{
    nnref_view like = from->view;

    like.dtype = dtype;
    nnref_array *to = nnref_array_new(job, &like);
    if (to)
        nnref_convert(&from->view, &to->view);
    return to;
}

nnref_array **nnref_round_operands(const nnref_op *op, nnref_validator *v, nnref_array *const *in)
{
    nnref_job *job = v->job;
    nnref_dtype format = job->context->compute_type;
    nnref_array **rounded = NNREF_NEW(&job->scratch, nnref_array *, v->n_in);

    v->in = nnref_arena_copy(&job->scratch, v->in, v->n_in, sizeof *v->in);
    v->out = nnref_arena_copy(&job->scratch, v->out, v->n_out, sizeof *v->out);
    if (nnref_job_status(job))
        return NULL;
    for (size_t i = 0; i < v->n_in; i++) {
        bool is_data = !(nnref_port_at(op->signature.inputs, i)->flags & NNREF_PORT_PARAMETER);
        bool rounds = in[i] && is_data && is_converted(v->in[i].dtype);
        rounded[i] = rounds ? converted(job, in[i], format) : nnref_array_hold(in[i]);
        v->in[i].dtype = rounds ? format : v->in[i].dtype;
    }
    for (size_t i = 0; i < v->n_out; i++)
        v->out[i].dtype = is_converted(v->out[i].dtype) ? format : v->out[i].dtype;
    v->acc_t = nnref_is_float(v->acc_t) ? NNREF_FP32 : v->acc_t;
    return rounded;
}

/* A dot product may round four times at the size of its terms' magnitudes: the products, the sum, the sum with its
 * bias, and an average's quotient. The sum itself is in fp32. For a 16-bit result, ksb counts one for each 90 to 256
 * terms, whose fp32 errors together stay under 1/64 of a rounding. */
void nnref_round_bound(nnref_bound *bound)
{
    enum { ROUNDINGS = 4, SUMS_IN_ONE_ROUNDING = 64 };

    bound->tabled = false; /* dlfloat16 has no infinity */
    if (bound->measure == NNREF_MEASURE_DOT_PRODUCT)
        bound->abs_bound = ROUNDINGS + (double)bound->ksb / SUMS_IN_ONE_ROUNDING;
}

nnref_array *nnref_round_result(nnref_job *job, nnref_array *precise, nnref_dtype dtype)
{
    if (!nnref_is_float(dtype))
        return nnref_array_hold(precise);
    nnref_array *held = converted(job, precise, is_converted(dtype) ? job->context->compute_type : dtype);
    nnref_array *stored = held ? converted(job, held, dtype) : NULL;
    nnref_array_drop(job, held);
    return stored;
}
