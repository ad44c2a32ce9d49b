/* Running an experiment step by step, so that a variant can take the place of one step. */
#include "core/strips.h"
#include "diagnose/experiment.h"
#include "tuned/level.h"
#include "tuned/select.h"

/* The time of a step of a tuned product, of moving and of decoding an element, and of starting. */
#define PRODUCT_TIME 0.04
#define ELEMENT_TIME 1.0
#define DECODING_TIME 3.0
#define START_TIME 1e4
#define LARGE_COPY_TIME 1e7

/* A float that the processor lacks has to be decoded. */
static double element_time(nnref_dtype dtype)
{
    return nnref_is_float(dtype) && nnref_dtypes[dtype].size < sizeof(float) ? DECODING_TIME : ELEMENT_TIME;
}

static double time_of(const nnref_op *op, const nnref_validator *v, double slowness)
{
    double time = START_TIME;

    if (v->definition) {
        for (size_t i = 0; i < v->definition->n_steps; i++)
            time += time_of(v->definition->steps[i].op, &v->definition->steps[i].v, slowness);
        return time;
    }
    if (op->kind == NNREF_OP_ALIAS || !v->n_out)
        return time;
    for (size_t i = 0; i < v->n_in; i++)
        time += v->in[i].name ? element_time(v->in[i].dtype) * nnref_known_count(&v->in[i]) : 0;
    if (slowness > 0)
        return time + slowness * nnref_op_steps(op, v);
    if (nnref_op_is(op, NNREF_DOT_PRODUCT))
        return time + PRODUCT_TIME * nnref_op_steps(op, v) + NNREF_STEP_TIME * nnref_known_count(v->out);
    return time + NNREF_STEP_TIME * nnref_op_steps(op, v);
}

double nnref_experiment_time(const nnref_experiment *e)
{
    return time_of(&e->op, &e->v, e->slowness);
}

static bool require_time(nnref_experiment *e, double time)
{
    nnref_sandbox *sandbox = (nnref_sandbox *)e->job;

    if (sandbox->time + time > sandbox->deadline)
        return !nnref_job_fail(e->job, NNREF_LIMIT, "the diagnosis has no time for it");
    return true;
}

bool nnref_spend(nnref_experiment *e, double time)
{
    if (!require_time(e, time))
        return false;
    ((nnref_sandbox *)e->job)->time += time;
    return true;
}

bool nnref_spend_on_copy(nnref_experiment *e, double time)
{
    return nnref_spend(e, time) && (time < LARGE_COPY_TIME || require_time(e, nnref_experiment_time(e)));
}

static bool intercept(const nnref_args *x, const nnref_conv *conv)
{
    nnref_args inner = *x;

    inner.tuned = nnref_tuned_select(x->job->context);
    inner.scaler = NULL;
    nnref_experiment_of(x)->convolve(&inner, conv);
    return true;
}

/* A convolution's kernel offers its problem to the tuned one, so it gets a level with another in that place. */
static nnref_status run_intercepted(const nnref_args *x)
{
    nnref_loops level = x->tuned ? *nnref_loops_of(x) : nnref_portable_loops;
    nnref_args outer = *x;

    level.drivers.conv = intercept;
    outer.tuned = &level.drivers;
    return nnref_experiment_of(x)->intercepted(&outer);
}

bool nnref_run_leaf(nnref_experiment *e, const nnref_leaf *step)
{
    bool is_integer = step->v->n_out && !nnref_is_float(step->v->out[0].dtype);
    nnref_mode mode = e->is_smooth && is_integer ? NNREF_MODE_REFERENCE : e->mode;
    nnref_op op = *step->op;

    if (mode == NNREF_MODE_BOUNDS && !e->has_one_step)
        mode = NNREF_MODE_PRECISE;
    e->intercepted = op.plain;
    op.plain = e->convolve ? run_intercepted : op.plain;
    return !nnref_job_status(e->job) && nnref_spend(e, time_of(&op, step->v, e->slowness)) &&
           !nnref_op_run(&op, step->v, mode, step->in, step->out);
}

/* A precise run has its floats in fp64, so that a change to them is not rounded. */
static nnref_array *copy_of(nnref_experiment *e, const nnref_array *value)
{
    bool can = !nnref_job_status(e->job) && nnref_spend(e, NNREF_STEP_TIME * (double)value->view.count);
    nnref_view like = value->view;

    like.dtype = e->mode != NNREF_MODE_REFERENCE && nnref_is_float(like.dtype) ? NNREF_FP64 : like.dtype;
    nnref_array *copy = can ? nnref_array_new(e->job, &like) : NULL;
    if (!copy)
        return NULL;
    copy->declared = value->declared;
    for (int64_t first = 0; like.dtype != value->view.dtype && first < like.count; first += NNREF_STRIP)
        nnref_load_strip(&value->view, first, nnref_strip_length(first, like.count), (double *)copy->view.data + first);
    if (like.dtype == value->view.dtype && like.count)
        memcpy(copy->view.data, like.data, nnref_view_bytes(&like));
    return copy;
}

const nnref_view *nnref_copy_operand(nnref_experiment *e, const nnref_leaf *step, size_t slot)
{
    nnref_array *copy = copy_of(e, step->in[slot]);

    if (!copy)
        return NULL;
    nnref_array_drop(e->job, step->in[slot]);
    step->in[slot] = copy;
    return &copy->view;
}

const nnref_view *nnref_copy_result(nnref_experiment *e, const nnref_leaf *step)
{
    nnref_array *copy = step->out[0] ? copy_of(e, step->out[0]) : NULL;

    nnref_array_drop(e->job, step->out[0]);
    step->out[0] = copy;
    return copy ? &copy->view : NULL;
}

static const char *name_result(const nnref_experiment *e, const nnref_leaf *step)
{
    nnref_arena *scratch = &e->job->scratch;

    if (nnref_op_is(step->op, NNREF_DOT_PRODUCT))
        return e->has_one_step ? "the result" : nnref_arena_printf(scratch, "the product in step %zu", e->steps_run);
    if (step->op->function == NNREF_FN_MUL && step->v->n_in > 1 && step->in[0] == step->in[1])
        return "the squares";
    if (e->has_one_step)
        return "the result";
    if (step->op->function == NNREF_FN_EXP)
        return "the exponentials";
    if (nnref_op_is(step->op, NNREF_REDUCTION | NNREF_SUM))
        return nnref_arena_printf(scratch, "the %s of %s", nnref_op_is(step->op, NNREF_TRUNCATES) ? "mean" : "sum",
                                  e->last_name ? e->last_name : "the input");
    return nnref_arena_printf(scratch, "the result of %s (step %zu)", step->op->name, e->steps_run);
}

/* The number that the step added to each element of its first input, or 0. */
static double constant_added(const nnref_leaf *step)
{
    enum { TRIED = 16 };
    const nnref_view *out = &step->out[0]->view, *in = step->v->n_in && step->in[0] ? &step->in[0]->view : NULL;

    if (!in || in->count != out->count || out->count == 0 || out->dtype != NNREF_FP64 ||
        (step->v->n_in > 1 && step->in[1] && step->in[1]->view.count > 1))
        return 0;
    double added = nnref_load_real(out, 0) - nnref_load_real(in, 0);
    for (int64_t k = 1; k <= TRIED; k++) {
        int64_t i = (out->count - 1) * k / TRIED;
        if (!(fabs(nnref_load_real(out, i) - nnref_load_real(in, i) - added) <= 1e-4 * fabs(added)))
            return 0;
    }
    return added;
}

static void write_log(nnref_experiment *e, const nnref_leaf *step)
{
    nnref_logged_step *steps = nnref_arena_grow(&e->job->arena, e->log->steps, e->log->count, sizeof *steps);

    if (!steps)
        return;
    e->log->steps = steps;
    steps[e->log->count++] = (nnref_logged_step){step->op == &e->op ? e->vertex->op : step->op,
                                                 nnref_array_hold(step->out[0]), constant_added(step)};
}

static bool is_to_change(const nnref_experiment *e, const nnref_leaf *step)
{
    const nnref_candidate *c = e->candidate;

    if (!c || !c->variant->change_step || (c->step && c->step != e->steps_run))
        return false;
    /* A float has the right operator's bounds. An integer's are the other end of its interval. */
    return nnref_op_matches(step->op, &c->variant->ops) &&
           (e->mode != NNREF_MODE_BOUNDS || !nnref_is_float(step->v->out[0].dtype));
}

static void change_or_run(nnref_experiment *e, const nnref_leaf *step)
{
    if (!is_to_change(e, step)) {
        nnref_run_leaf(e, step);
        return;
    }
    bool has_changed = e->candidate->variant->change_step(e, step);
    e->has_changed |= has_changed;
    e->convolve = NULL;
    e->slowness = 0;
    if (!has_changed && e->candidate->step)
        nnref_job_fail(e->job, NNREF_ILLEGAL, "the variant does not apply");
    else if (!has_changed && !step->out[0] && !e->has_one_step)
        nnref_run_leaf(e, step);
}

/* Steps that only pass values on are not counted. */
static void run_step(nnref_experiment *e, const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                     nnref_array **out)
{
    nnref_leaf step = {op, v, NNREF_NEW(&e->job->scratch, nnref_array *, v->n_in), out};
    bool counts = op->kind == NNREF_OP_KERNEL && v->n_out > 0;

    if (!step.in)
        return;
    for (size_t i = 0; i < v->n_in; i++)
        step.in[i] = nnref_array_hold(in[i]);
    e->steps_run += counts;
    e->last_name = step.name = counts ? name_result(e, &step) : e->last_name;
    if (counts && e->log && e->candidate && e->steps_run < e->candidate->step && v->n_out == 1)
        out[0] = nnref_array_hold(e->log->steps[e->steps_run - 1].result);
    else if (counts)
        change_or_run(e, &step);
    else
        nnref_run_leaf(e, &step);
    if (counts && e->log && !e->candidate && !nnref_job_status(e->job))
        write_log(e, &step);
    nnref_arrays_drop(e->job, step.in, v->n_in);
}

static void run_defined_step(const nnref_definition_step *step, const void *how, nnref_array *const *in,
                             nnref_array **out)
{
    nnref_experiment *e = (nnref_experiment *)how;

    if (step->v.definition) {
        nnref_definition_run(step->v.definition, run_defined_step, how, in, out);
    } else if (step->only_rounds && e->mode != NNREF_MODE_REFERENCE) {
        out[0] = nnref_array_share(e->job, &in[0]->view, in[0]);
        if (out[0])
            out[0]->declared = step->out[0]->operand.dtype;
    } else if (step->only_rounds) {
        nnref_run_leaf(e, &(nnref_leaf){step->op, &step->v, (nnref_array **)in, out});
    } else {
        run_step(e, step->op, &step->v, in, out);
    }
}

/* A result that only shares its data may have it from what does not outlast the experiment. */
static nnref_array *lasting_output(nnref_experiment *e, nnref_array *value)
{
    if (!e->change_output && value->bytes > 0)
        return nnref_array_hold(value);
    nnref_array *copy = nnref_array_copy(e->job, &value->view);
    if (copy)
        copy->declared = value->declared;
    if (copy && e->change_output)
        e->change_output(e, &value->view, copy);
    return copy;
}

nnref_array **nnref_experiment_run(nnref_experiment *e, nnref_mode mode)
{
    nnref_job *job = e->job;
    nnref_array **out = NNREF_NEW(&job->scratch, nnref_array *, e->v.n_out + e->node.n_outputs);
    bool changes_step = e->candidate && e->candidate->variant->change_step && mode != NNREF_MODE_BOUNDS;

    if (!out)
        return NULL;
    e->mode = mode;
    e->has_one_step = !e->v.definition;
    if (e->v.definition)
        nnref_definition_run(e->v.definition, run_defined_step, e, e->in, out);
    else
        run_step(e, &e->op, &e->v, e->in, out);
    nnref_array **edges = out + e->v.n_out;
    bool has_run = !changes_step || e->has_changed;
    for (size_t i = 0; i < e->node.n_outputs && has_run; i++) {
        nnref_array *value = nnref_job_status(job) ? NULL : out[e->output_slots[i]];
        edges[i] = value ? lasting_output(e, value) : NULL;
        has_run = edges[i] != NULL;
    }
    nnref_arrays_drop(job, out, e->v.n_out);
    if (has_run && !nnref_job_status(job))
        return edges;
    nnref_arrays_drop(job, edges, e->node.n_outputs);
    return NULL;
}
