/* Near a pole, or the end of a function's domain, a usual error of the operand has an unusual result: a huge quotient,
 * or NaN. A few samples seldom come near enough. So the operator also runs with each operand that may reach such a
 * point put right beside it, on either side. */
#include "compare/probes.h"
#include "core/strips.h"
#include "ops/traits.h"

/* The operand's values, as far as the exact result and the samples show them. */
typedef struct operand {
    size_t slot;
    const nnref_array *exact;
    double *deviations;
    double least, greatest; /* of all elements. A sum of squares, say, never goes below 0, whatever its error */
} operand;

/* The pole, or the end of the domain, that is nearest to a value. */
static double singular_point(const nnref_op *op, double value)
{
    if (nnref_op_is(op, NNREF_TANGENT))
        return (floor(value / NNREF_PI) + 0.5) * NNREF_PI;
    return nnref_op_is(op, NNREF_DOMAIN_ENDS_AT_ONE) ? copysign(1, value) : 0;
}

/* The edge of the operand that has singular points and an error; else NNREF_NONE. */
static size_t find_edge(nnref_comparator *cmp, const nnref_results *r)
{
    const nnref_op *op = r->op;
    size_t slot = nnref_op_is(op, NNREF_DIVISION) && r->step.v.n_in > 1 && nnref_op_takes_data(op, 1);

    if (!op->scalar || !nnref_is_float(r->step.v.out[0].dtype) || !nnref_is_float(r->step.v.in[slot].dtype) ||
        !(nnref_op_is(op, NNREF_DIVISION) || nnref_op_is(op, NNREF_TANGENT) || nnref_op_is(op, NNREF_POSITIVE_DOMAIN) ||
          nnref_op_is(op, NNREF_DOMAIN_ENDS_AT_ONE)))
        return NNREF_NONE;
    for (size_t edge = 0; edge < r->vertex->node.n_inputs; edge++)
        if (r->step.input_slots[edge] == slot && nnref_doubt_of(cmp, r->vertex->inputs[edge])->inexact)
            return edge;
    return NNREF_NONE;
}

/* False with the job failed. */
static bool measure(nnref_comparator *cmp, size_t wire, operand *o)
{
    const nnref_view *exact = &o->exact->view;

    o->deviations = nnref_temporary(cmp->job, exact->count, sizeof *o->deviations);
    if (!o->deviations)
        return false;
    memset(o->deviations, 0, (size_t)exact->count * sizeof *o->deviations);
    for (size_t k = 0; k < NNREF_SAMPLES; k++) {
        const nnref_array *sample = nnref_machine_read(&cmp->samples[k], cmp->entry, wire);
        for (int64_t i = 0; sample && i < exact->count; i++) {
            double centre = nnref_load_real(exact, i), value = nnref_load_real(&sample->view, i);
            if (!isfinite(value - centre))
                continue;
            o->deviations[i] += (value - centre) * (value - centre) / NNREF_SAMPLES;
            o->least = nnref_lesser(o->least, nnref_lesser(value, centre));
            o->greatest = nnref_greater(o->greatest, nnref_greater(value, centre));
        }
    }
    for (int64_t i = 0; i < exact->count; i++)
        o->deviations[i] = sqrt(o->deviations[i]);
    return !nnref_job_status(cmp->job);
}

/* A copy in which the elements that can get there lie just below or above their points. NULL if none can. */
static nnref_array *beside_points(nnref_job *job, const nnref_op *op, const operand *o, bool above)
{
    nnref_array *probe = NULL;

    for (int64_t i = 0; i < o->exact->view.count; i++) {
        double centre = nnref_load_real(&o->exact->view, i);
        double beside = nextafter(singular_point(op, centre), above ? INFINITY : -INFINITY);
        beside = nnref_lesser(nnref_greater(beside, o->least), o->greatest);
        if (!(fabs(beside - centre) < NNREF_STRETCH * o->deviations[i]))
            continue;
        if (!probe) {
            probe = nnref_new_precise(job, o->exact);
            if (!probe)
                return NULL;
            nnref_convert(&o->exact->view, &probe->view);
        }
        nnref_store(&probe->view, i, nnref_real(beside));
    }
    return probe;
}

/* A sample takes each result that is no number, or lies far beyond all samples. The two sides go to different ones. */
static void take_results(nnref_job *job, nnref_results *r, const nnref_view *probed, bool above)
{
    const nnref_view *exact = &r->exact[0]->view;

    for (int64_t i = 0; i < exact->count; i++) {
        double centre = nnref_load_real(exact, i), value = nnref_load_real(probed, i);
        if (nnref_same_value(value, centre))
            continue;
        value = nnref_round(r->exact[0]->declared, value);
        if (isfinite(value - centre) && nnref_samples_reach(r->samples[0], 0, i, centre, value - centre))
            continue;
        nnref_change_sample(job, &r->samples[0][(nnref_sample_for(centre) + above) % NNREF_SAMPLES], i,
                            nnref_real(value));
    }
}

void nnref_probe_poles(nnref_comparator *cmp, nnref_results *r)
{
    const nnref_validator *v = &r->step.v;
    size_t edge = find_edge(cmp, r);

    if (edge == NNREF_NONE)
        return;
    operand o = {r->step.input_slots[edge], r->precise_in[r->step.input_slots[edge]], NULL, INFINITY, -INFINITY};
    nnref_array **in = nnref_arena_copy(&cmp->job->scratch, r->precise_in, v->n_in, sizeof(nnref_array *));
    if (!in || !measure(cmp, r->vertex->inputs[edge], &o))
        return;
    nnref_array *probes[] = {beside_points(cmp->job, r->op, &o, false), beside_points(cmp->job, r->op, &o, true)};
    for (int above = 0; above <= 1; above++) {
        nnref_result before = *cmp->job->result;
        nnref_array *out = NULL;
        in[o.slot] = probes[above];
        if (probes[above] && !nnref_job_status(cmp->job) && !nnref_op_exact(r->op, v, in, &out))
            take_results(cmp->job, r, &out->view, above);
        nnref_forgive(cmp->job, &before);
        nnref_array_drop(cmp->job, out);
        nnref_array_drop(cmp->job, probes[above]);
    }
    nnref_drop_temporaries(cmp->job);
}
