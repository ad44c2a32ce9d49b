/* The errors to expect of one operator, from its row. */
#include "ops/simulate.h"
#include "ops/traits.h"

/* A function with a stated bound is taken to make this share of the error that the bound allows. */
#define SHARE_OF_BOUND 0.25
/* A custom operator states none, and is given this one. */
static const nnref_bound custom_bound = {NNREF_MEASURE_ULP, .ulp = 5};

nnref_status nnref_op_exact(const nnref_op *op, const nnref_validator *v, nnref_array *const *in, nnref_array **out)
{
    bool gives_floats = v->n_out && nnref_is_float(v->out[0].dtype);

    return nnref_op_run(op, v, gives_floats ? NNREF_MODE_PRECISE : NNREF_MODE_REFERENCE, in, out);
}

static nnref_array **new_list(const nnref_validator *v)
{
    return NNREF_NEW(&v->job->scratch, nnref_array *, v->n_out);
}

static nnref_array **run_list(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in)
{
    nnref_array **out = new_list(v);

    if (out && !nnref_job_status(v->job))
        nnref_op_run(op, v, mode, in, out);
    return out;
}

/* Zeros for each float output. The errors of products and softmaxes, which are the large ones, need none. */
static nnref_array **new_list_of_errors(const nnref_op *op, const nnref_validator *v, nnref_array *const *exact,
                                        nnref_dtype dtype)
{
    bool fills_all = nnref_op_is(op, NNREF_DOT_PRODUCT) || nnref_op_is(op, NNREF_SOFTMAX);
    nnref_array **list = new_list(v);

    for (size_t i = 0; list && i < v->n_out; i++) {
        nnref_view like = exact[i]->view;
        like.dtype = dtype;
        list[i] = nnref_is_float(v->out[i].dtype) ? nnref_array_new(v->job, &like) : NULL;
        if (list[i] && !fills_all)
            memset(list[i]->view.data, 0, nnref_view_bytes(&like));
    }
    return list;
}

/* They replace any that the expectation has. False with the job failed. */
static bool new_errors(const nnref_op *op, const nnref_validator *v, bool are_streamed, nnref_expectation *e)
{
    nnref_arrays_drop(v->job, e->own, v->n_out);
    e->own = new_list_of_errors(op, v, e->exact, are_streamed ? NNREF_FP32 : NNREF_FP64);
    e->shared = are_streamed ? NULL : new_list_of_errors(op, v, e->exact, NNREF_FP64);
    return !nnref_job_status(v->job);
}

/* `kind` is all of an nnref_errors but its views. */
static void errors_from_row(const nnref_op *op, const nnref_validator *v, nnref_errors kind, nnref_expectation *e)
{
    nnref_errors *errors = NNREF_NEW(&v->job->scratch, nnref_errors, v->n_out);
    int64_t elements = 0;
    nnref_args x;

    if (!new_errors(op, v, kind.stream, e) || !nnref_op_arguments(op, v, NNREF_MODE_PRECISE, e->in, e->exact, &x))
        return;
    for (size_t i = 0; i < v->n_out; i++) {
        if (e->own[i])
            errors[i] = (nnref_errors){e->own[i]->view, e->shared ? e->shared[i]->view : (nnref_view){0}, kind.is_rough,
                                       kind.stream};
        elements += e->exact[i]->view.count;
    }
    if (elements)
        op->accuracy->errors(&x, errors);
    /* In fp64, the exact result has errors as great as the implementation's. */
    for (size_t i = 0; i < v->n_out; i++) {
        for (int64_t k = 0; v->out[i].dtype == NNREF_FP64 && k < errors[i].own.count; k++) {
            ((double *)errors[i].own.data)[k] *= 2;
            ((double *)errors[i].shared.data)[k] *= 2;
        }
    }
}

/* A product's outputs are a model's largest tensors, so their errors take a quarter of the room where they can. */
static bool streams_errors(const nnref_op *op, const nnref_validator *v, nnref_error_stream *stream,
                           nnref_expectation *e)
{
    if (!stream || !nnref_op_is(op, NNREF_DOT_PRODUCT) || v->out[0].dtype == NNREF_FP64)
        return false;
    errors_from_row(op, v, (nnref_errors){.is_rough = true, .stream = stream}, e);
    return !stream->is_out_of_range;
}

static void errors_from_bound(const nnref_op *op, const nnref_validator *v, const nnref_bound *bound,
                              nnref_expectation *e)
{
    if (!new_errors(op, v, false, e))
        return;
    nnref_array **bounds = nnref_measure_uses_bounds(bound->measure) ? run_list(op, v, NNREF_MODE_BOUNDS, e->in) : NULL;

    for (size_t i = 0; i < v->n_out && !nnref_job_status(v->job); i++) {
        nnref_dtype dtype = v->out[i].dtype;
        for (int64_t k = 0; e->own[i] && k < e->own[i]->view.count; k++) {
            double exact = nnref_load_real(&e->exact[i]->view, k), gap = nnref_last_place(dtype, exact);
            double allowed =
                nnref_allowed_error(bound, dtype, exact, bounds ? nnref_load_real(&bounds[i]->view, k) : 0);
            double before_rounding = fmax(fmax(allowed, bound->ulp_lower * nnref_ulp(dtype, exact)) - gap / 2, 0);
            ((double *)e->own[i]->view.data)[k] = SHARE_OF_BOUND * before_rounding;
            ((double *)e->shared[i]->view.data)[k] = SHARE_OF_BOUND * before_rounding;
        }
    }
    for (size_t i = 0; bounds && i < v->n_out; i++)
        nnref_array_drop(v->job, bounds[i]);
}

static bool is_correctly_rounded(const nnref_bound *bound)
{
    return bound->measure == NNREF_MEASURE_ULP && bound->ulp <= 0.5 && bound->ulp_lower == 0;
}

nnref_status nnref_op_expect(const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                             nnref_array *const *exact, nnref_error_stream *stream, nnref_expectation *e)
{
    nnref_validator device = nnref_with_compute_type(op, v);
    nnref_bound bound = custom_bound;

    *e = (nnref_expectation){in, new_list(v)};
    for (size_t i = 0; exact && e->exact && i < v->n_out; i++)
        e->exact[i] = nnref_array_hold(exact[i]);
    if (nnref_job_status(v->job) || (!exact && nnref_op_exact(op, v, in, e->exact)) || v->definition)
        return nnref_job_status(v->job);
    nnref_op_bound(op, &device, in, &bound);
    e->rounds = bound.measure != NNREF_MEASURE_EXACT;
    if (bound.measure == NNREF_MEASURE_INTERVAL) {
        e->low = run_list(op, &device, NNREF_MODE_PRECISE, in);
        e->high = run_list(op, &device, NNREF_MODE_BOUNDS, in);
    } else if (e->rounds && !is_correctly_rounded(&bound) && !(op->accuracy && op->accuracy->simulate)) {
        if (!nnref_measure_needs_errors(bound.measure))
            errors_from_bound(op, &device, &bound, e);
        else if (!nnref_job_charge(v->job, nnref_op_steps(op, v)) && !streams_errors(op, &device, stream, e))
            errors_from_row(op, &device, (nnref_errors){.is_rough = stream != NULL}, e);
    }
    nnref_drop_temporaries(v->job);
    return nnref_job_status(v->job);
}

void nnref_expectation_drop(const nnref_validator *v, nnref_expectation *e)
{
    nnref_array **const lists[] = {e->exact, e->own, e->shared, e->low, e->high};

    for (size_t k = 0; k < NNREF_COUNT(lists); k++)
        for (size_t i = 0; lists[k] && i < v->n_out; i++)
            nnref_array_drop(v->job, lists[k][i]);
    *e = (nnref_expectation){0};
}

nnref_validator nnref_with_compute_type(const nnref_op *op, const nnref_validator *v)
{
    nnref_job *job = v->job;
    nnref_validator device = *v;

    if (!job->context->compute_type)
        return *v;
    device.in = nnref_arena_copy(&job->scratch, v->in, v->n_in, sizeof *v->in);
    device.out = nnref_arena_copy(&job->scratch, v->out, v->n_out, sizeof *v->out);
    if (nnref_job_status(job))
        return *v;
    for (size_t i = 0; i < v->n_in; i++)
        if (nnref_op_takes_data(op, i) && nnref_compute_type_for(job, v->in[i].dtype))
            device.in[i].dtype = job->context->compute_type;
    for (size_t i = 0; i < v->n_out; i++)
        if (nnref_compute_type_for(job, v->out[i].dtype))
            device.out[i].dtype = job->context->compute_type;
    device.acc_t = nnref_compute_type_for(job, v->acc_t) ? NNREF_FP32 : v->acc_t;
    return device;
}
