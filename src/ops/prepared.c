#include "ops/prepared.h"

#include "core/tensor.h"
#include "ops/execute.h"
#include "reference/litert.h"

/* Reporting progress can take as long as a small operator, so those are reported together. */
#define STEPS_FOR_A_REPORT 0x1p20

/* An input that is no constant. */
typedef struct varying {
    size_t slot;
    nnref_view *view;
    nnref_quant *quant;
} varying;

struct nnref_prepared_op {
    const nnref_op *op;
    nnref_args x;
    nnref_prepared kernel;
    double steps;
    varying *inputs;
    size_t n_inputs;
};

/* Scales and zero points must be constants. Values that could lie outside their type are checked in every run. */
static bool suits(const nnref_op *op, const nnref_validator *v, nnref_array *const *in, const bool *is_constant)
{
    if ((op->kind != NNREF_OP_KERNEL && op->kind != NNREF_OP_ALIAS) || v->definition || op->sizes_from_data)
        return false;
    for (size_t i = 0; i < v->n_in; i++) {
        if (!in[i])
            continue;
        nnref_dtype dtype = in[i]->view.dtype;
        bool is_quant = nnref_port_at(op->signature.inputs, i)->flags & NNREF_PORT_QUANT;
        if (dtype != v->in[i].dtype || in[i]->view.count == 0 ||
            (!is_constant[i] && (is_quant || nnref_has_spare_bits(dtype) || nnref_is_block_scaled(dtype))))
            return false;
    }
    return v->n_out && nnref_known_count(&v->out[0]) > 0;
}

static void find_varying(nnref_prepared_op *p, const nnref_validator *v, nnref_array *const *in,
                         const bool *is_constant)
{
    nnref_view *view = (nnref_view *)p->x.in;
    nnref_quant *quant = (nnref_quant *)p->x.in_quant;

    for (size_t slot = 0; slot < v->n_in; slot++) {
        if (nnref_port_at(p->op->signature.inputs, slot)->flags & NNREF_PORT_QUANT)
            continue;
        if (in[slot] && !is_constant[slot]) {
            view->data = quant->held.data = NULL;
            p->inputs[p->n_inputs++] = (varying){slot, view, quant};
        }
        view++;
        quant++;
    }
}

nnref_prepared_op *nnref_op_prepare(const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                                    const bool *is_constant)
{
    if (!suits(op, v, in, is_constant))
        return NULL;
    nnref_prepared_op *p = NNREF_NEW(&v->job->scratch, nnref_prepared_op, 1);
    varying *inputs = NNREF_NEW(&v->job->scratch, varying, v->n_in);
    if (!p || !inputs || !nnref_op_describe(op, v, NNREF_MODE_REFERENCE, in, &p->x))
        return NULL;
    p->op = op;
    p->steps = nnref_op_steps(op, v);
    p->inputs = inputs;
    find_varying(p, v, in, is_constant);
    if (op->prepare && p->x.tuned)
        p->kernel = op->prepare(&p->x);
    return nnref_job_status(v->job) ? NULL : p;
}

bool nnref_op_has_prepared_kernel(const nnref_prepared_op *p)
{
    return p->kernel.run != NULL;
}

static nnref_status charge(nnref_job *job, double steps)
{
    double work = job->work + steps;

    if (job->work == 0 || work - job->done >= STEPS_FOR_A_REPORT || work > (double)job->context->max_work)
        return nnref_job_charge(job, steps);
    job->work = work;
    return NNREF_OK;
}

static void run_kernel(nnref_prepared_op *p, nnref_array **out)
{
    const nnref_args *x = &p->x;

    for (size_t i = 0; i < x->n_out; i++) {
        out[i] = nnref_array_new(x->job, &x->out[i]);
        if (!out[i])
            return;
        ((nnref_view *)x->out)[i].data = out[i]->view.data;
    }
    if (p->kernel.run && p->kernel.run(x, p->kernel.plan))
        return;
    nnref_op_compute(p->op, x);
    nnref_clamp_fused(x);
}

nnref_status nnref_op_run_prepared(nnref_prepared_op *p, nnref_array *const *in, nnref_array **out)
{
    nnref_job *job = p->x.job;

    for (const varying *input = p->inputs; input < p->inputs + p->n_inputs; input++)
        *input->view = input->quant->held = in[input->slot]->view;
    if (charge(job, p->steps))
        return job->status;
    if (p->op->kind == NNREF_OP_ALIAS)
        out[0] = nnref_op_alias(&p->x, in[0]);
    else
        run_kernel(p, out);
    if (nnref_job_require_legal(job))
        nnref_arrays_drop(job, out, p->x.n_out);
    return job->status;
}
