/* One operator's results, with random errors such as a sound implementation makes. An error's random number comes from
 * the value that it is added to, so equal values err alike, as they do on a device. */
#include "core/blocks.h"
#include "core/random.h"
#include "families/matrix.h"
#include "ops/definition.h"
#include "ops/simulate.h"
#include "ops/traits.h"

/* What each kind of error adds to the seed. */
enum { OWN_ERRORS = 1 << 8, SHARED_ERRORS = 2 << 8, EARLIER_ROUNDING = 3 << 8 };

static double random_for(uint64_t seed, double value)
{
    return nnref_random_error(seed, (uint64_t)nnref_real(value).i);
}

/* No rounding changes a sign. */
static double with_rounding_error(nnref_dtype dtype, double value, uint64_t seed)
{
    /* An error below fp64's last place would be lost. */
    double deviation = dtype == NNREF_FP64 ? 2 * nnref_last_place(dtype, value) : nnref_rounding_error(dtype, value);
    double error = deviation * random_for(seed, value);

    return fabs(error) <= fabs(value) ? value + error : isfinite(value) && error * value < 0 ? 0 * value : 2 * value;
}

static double rounded(nnref_dtype dtype, double value, uint64_t seed)
{
    double nearest = nnref_round(dtype, value);

    if (seed == 0 || !isfinite(nearest) || (nearest == value && dtype != NNREF_FP64))
        return nearest;
    return with_rounding_error(dtype, value, seed);
}

nnref_array *nnref_new_precise(nnref_job *job, const nnref_array *like)
{
    nnref_view view = like->view;

    view.dtype = NNREF_FP64;
    nnref_array *array = nnref_array_new(job, &view);
    if (array)
        array->declared = like->declared;
    return array;
}

nnref_array *nnref_with_rounding_errors(nnref_job *job, const nnref_array *value, nnref_dtype dtype, bool was_rounded,
                                        uint64_t seed)
{
    nnref_array *copy = nnref_new_precise(job, value);

    for (int64_t i = 0; copy && i < copy->view.count; i++) {
        double element = nnref_load(&value->view, i).f;
        ((double *)copy->view.data)[i] =
            was_rounded ? with_rounding_error(dtype, element, seed + EARLIER_ROUNDING) : rounded(dtype, element, seed);
    }
    return copy;
}

nnref_array *nnref_with_errors(nnref_job *job, const nnref_array *value, double deviation, uint64_t seed)
{
    nnref_array *copy = value ? nnref_new_precise(job, value) : NULL;

    for (int64_t i = 0; copy && i < copy->view.count; i++) {
        double element = nnref_load(&value->view, i).f;
        ((double *)copy->view.data)[i] = element + deviation * random_for(seed + EARLIER_ROUNDING, element);
    }
    return copy;
}

nnref_array *nnref_in_compute_type(nnref_job *job, nnref_array *value, uint64_t seed)
{
    nnref_dtype dtype = value ? nnref_compute_type_for(job, value->declared) : NNREF_NO_TYPE;

    if (!dtype || value->view.dtype == NNREF_FP64) /* a sample, which has these errors already */
        return nnref_array_hold(value);
    return nnref_with_rounding_errors(job, value, dtype, false, seed);
}

bool nnref_rounds_as_it_reads(const nnref_op *op, size_t slot, const nnref_job *job, const nnref_array *value)
{
    return slot == NNREF_SLOT_WEIGHT && nnref_op_is(op, NNREF_DOT_PRODUCT) && value->view.dtype != NNREF_FP64 &&
           nnref_compute_type_for(job, value->declared);
}

typedef struct weight_rounding {
    nnref_dtype dtype;
    uint64_t seed;
} weight_rounding;

static void round_weights(const void *how, const nnref_view *weights)
{
    const weight_rounding *r = how;
    double *values = weights->data;

    for (int64_t i = 0; i < weights->count; i++)
        values[i] = rounded(r->dtype, values[i], r->seed);
}

static nnref_array *with_float_errors(nnref_job *job, const nnref_array *exact, const nnref_array *own,
                                      const nnref_array *shared, uint64_t seed)
{
    nnref_array *sample = nnref_new_precise(job, exact);
    nnref_dtype compute_type = nnref_compute_type_for(job, exact->declared);
    double direction = exact->view.count ? random_for(seed + SHARED_ERRORS, nnref_load(&exact->view, 0).f) : 0;
    double scale = 1;

    for (int64_t i = 0; sample && i < sample->view.count; i++) {
        double value = nnref_load(&exact->view, i).f;
        if (own && isfinite(value))
            value += ((const double *)own->view.data)[i] * random_for(seed + OWN_ERRORS, value) +
                     ((const double *)shared->view.data)[i] * (value < 0 ? -direction : direction);
        if (compute_type)
            value = rounded(compute_type, value, seed);
        if (nnref_is_block_scaled(exact->declared)) {
            scale = i % NNREF_BLOCK_SIZE ? scale : nnref_block_scale_at(&exact->view, exact->declared, i);
            value = scale * rounded(nnref_value_type(exact->declared), value / scale, seed);
        } else if (compute_type != exact->declared) {
            value = rounded(exact->declared, value, seed);
        }
        ((double *)sample->view.data)[i] = value;
    }
    return sample;
}

/* Each element goes to an end of its interval. Two samples in a row take opposite ends. */
static nnref_array *with_any_rounding(nnref_job *job, const nnref_array *exact, const nnref_expectation *e, size_t slot,
                                      uint64_t seed)
{
    nnref_array *sample = nnref_array_copy(job, &exact->view);
    int bits = nnref_dtypes[exact->view.dtype].bits;

    for (int64_t i = 0; sample && i < sample->view.count; i++) {
        int64_t centre = nnref_load(&e->exact[slot]->view, i).i;
        int64_t low = nnref_load(&e->low[slot]->view, i).i, high = nnref_load(&e->high[slot]->view, i).i;
        if (low == high)
            continue;
        bool up = (nnref_random_error(seed / 2, (uint64_t)i) > 0) == (seed % 2 == 0);
        int64_t step = nnref_sign_extend((uint64_t)(up ? high : low) - (uint64_t)centre, bits);
        int64_t value = nnref_saturate(exact->view.dtype, (double)nnref_load(&exact->view, i).i + (double)step);
        nnref_store(&sample->view, i, nnref_int(value));
    }
    return sample;
}

static nnref_array *with_errors(nnref_job *job, nnref_array *exact, const nnref_expectation *e, size_t slot,
                                uint64_t seed)
{
    if (nnref_is_float(exact->declared) && e->rounds)
        return with_float_errors(job, exact, e->own ? e->own[slot] : NULL, e->own ? e->shared[slot] : NULL, seed);
    if (!nnref_is_float(exact->declared) && e->low)
        return with_any_rounding(job, exact, e, slot, seed);
    return nnref_array_hold(exact);
}

static void sample_step(const nnref_definition_step *step, const void *seed, nnref_array *const *in, nnref_array **out)
{
    if (!step->only_rounds) {
        nnref_op_sample(step->op, &step->v, NULL, *(const uint64_t *)seed, in, out);
        return;
    }
    out[0] =
        nnref_with_rounding_errors(step->v.job, in[0], step->out[0]->operand.dtype, false, *(const uint64_t *)seed);
    if (out[0])
        out[0]->declared = step->out[0]->operand.dtype;
}

static void simulate(const nnref_op *op, const nnref_validator *v, uint64_t seed, nnref_array *const *in,
                     nnref_array **out)
{
    nnref_validator device = nnref_with_compute_type(op, v);
    nnref_op simulated = *op;

    simulated.plain = op->accuracy->simulate;
    v->job->seed = seed;
    nnref_op_run(&simulated, &device, NNREF_MODE_PRECISE, in, out);
    for (size_t i = 0; i < v->n_out && out[i]; i++)
        out[i]->declared = v->out[i].dtype;
}

static void sample_kernel(const nnref_op *op, const nnref_validator *v, const nnref_expectation *near, uint64_t seed,
                          nnref_array *const *in, nnref_array **out)
{
    nnref_job *job = v->job;
    nnref_expectation own = {0};
    nnref_weight_change change = {round_weights, &(weight_rounding){job->context->compute_type, seed}};
    nnref_validator device = *v;

    if (v->n_in > NNREF_SLOT_WEIGHT && nnref_rounds_as_it_reads(op, NNREF_SLOT_WEIGHT, job, in[NNREF_SLOT_WEIGHT]))
        device.weight_change = &change;
    bool is_known = near && !device.weight_change && memcmp(near->in, in, v->n_in * sizeof(nnref_array *)) == 0;
    if (!is_known && nnref_op_exact(op, &device, in, out))
        return;
    if (!near && !nnref_op_expect(op, v, in, out, NULL, &own))
        near = &own;
    for (size_t i = 0; near && i < v->n_out; i++) {
        nnref_array *exact = is_known ? nnref_array_hold(near->exact[i]) : out[i];
        out[i] = nnref_job_status(job) ? NULL : with_errors(job, exact, near, i, seed);
        nnref_array_drop(job, exact);
    }
    nnref_expectation_drop(v, &own);
}

nnref_status nnref_op_sample(const nnref_op *op, const nnref_validator *v, const nnref_expectation *near, uint64_t seed,
                             nnref_array *const *in, nnref_array **out)
{
    nnref_job *job = v->job;
    nnref_array **held = NNREF_NEW(&job->scratch, nnref_array *, v->n_in);

    memset(out, 0, v->n_out * sizeof(nnref_array *));
    for (size_t i = 0; held && i < v->n_in; i++)
        held[i] = nnref_op_takes_data(op, i) && !nnref_rounds_as_it_reads(op, i, job, in[i])
                      ? nnref_in_compute_type(job, in[i], seed)
                      : nnref_array_hold(in[i]);
    if (!nnref_job_status(job) && v->definition)
        nnref_definition_run(v->definition, sample_step, &seed, held, out);
    else if (!nnref_job_status(job) && op->accuracy && op->accuracy->simulate)
        simulate(op, v, seed, held, out);
    else if (!nnref_job_status(job))
        sample_kernel(op, v, near, seed, held, out);
    for (size_t i = 0; held && i < v->n_in; i++)
        nnref_array_drop(job, held[i]);
    for (size_t i = 0; nnref_job_status(job) && i < v->n_out; i++) {
        nnref_array_drop(job, out[i]);
        out[i] = NULL;
    }
    nnref_drop_temporaries(job);
    return nnref_job_status(job);
}
