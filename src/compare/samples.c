/* The samples of one operator: its results on each sample machine's inputs, with random errors of their own. */
#include "compare/probes.h"
#include "ops/traits.h"

bool nnref_results_use_compute_type(const nnref_results *r)
{
    const nnref_validator *v = &r->step.v;

    for (size_t i = 0; i < v->n_in; i++)
        if (nnref_op_takes_data(r->op, i) && nnref_compute_type_for(v->job, v->in[i].dtype))
            return true;
    return v->n_out && nnref_compute_type_for(v->job, v->out[0].dtype);
}

bool nnref_results_are_labels(const nnref_results *r, size_t slot)
{
    nnref_dtype dtype = r->step.v.out[slot].dtype;
    bool copies = r->op->moves_elements || r->op->kind == NNREF_OP_ALIAS || nnref_op_is(r->op, NNREF_CAST);

    if (dtype == NNREF_BOOL || nnref_port_at(r->op->signature.outputs, slot)->flags & NNREF_PORT_LABELS)
        return true;
    return r->doubt.labels && copies;
}

static bool is_constant(const nnref_block *block, size_t index)
{
    const nnref_wire *wire = block->wires[index];

    if (wire->producer != NNREF_NONE)
        return block->nodes[wire->producer]->op->kind == NNREF_OP_CONSTANT;
    return !wire->is_input && wire->variable == NNREF_NONE;
}

static bool dequantizes(const nnref_results *r)
{
    return nnref_op_is(r->op, NNREF_SCALING) && r->step.v.out[0].dtype == NNREF_FP32;
}

static double greatest_magnitude(const nnref_array *array)
{
    double greatest = 0;

    for (int64_t i = 0; array && i < array->view.count; i++)
        greatest = fmax(greatest, fabs(nnref_load_real(&array->view, i)));
    return greatest;
}

/* A fused kernel may scale the stored integers, and fold all zero points into one constant. Both are rounded. */
double nnref_results_folding_error(const nnref_comparator *cmp, const nnref_results *r)
{
    enum { CODES, SCALE, ZERO_POINT };

    if (!dequantizes(r) || nnref_is_float(r->in[CODES]->declared) || r->in[SCALE]->view.count != 1 ||
        is_constant(cmp->entry, r->vertex->inputs[0]))
        return 0;
    double zero_point = greatest_magnitude(r->in[ZERO_POINT]);
    return 2 * nnref_relative_rounding(NNREF_FP32) * (greatest_magnitude(r->in[CODES]) + zero_point) *
           greatest_magnitude(r->in[SCALE]);
}

/* An input with the errors of the type that it was dumped in, or that the device computes in. */
static nnref_array *as_rounded(nnref_job *job, const nnref_results *r, size_t slot, const nnref_doubt *doubt,
                               nnref_array *value, size_t sample)
{
    if (!doubt->inexact && doubt->rounded_to && !nnref_op_is_tosa(r->op))
        return nnref_with_rounding_errors(job, value, doubt->rounded_to, true, sample);
    if (value && doubt->folding_error == 0 && nnref_rounds_as_it_reads(r->op, slot, job, value))
        return nnref_array_hold(value);
    return nnref_in_compute_type(job, value, sample);
}

static nnref_array *sample_input(nnref_comparator *cmp, const nnref_results *r, size_t edge, size_t sample)
{
    size_t wire = r->vertex->inputs[edge], slot = r->step.input_slots[edge];
    const nnref_doubt *doubt = nnref_doubt_of(cmp, wire);
    nnref_array *value = r->precise_in[slot];

    if (doubt->inexact && nnref_input_may_vary(r->op, slot))
        value = nnref_machine_read(&cmp->samples[sample], cmp->entry, wire);
    if (!nnref_op_takes_data(r->op, slot))
        return nnref_array_hold(value);
    nnref_array *rounded = as_rounded(cmp->job, r, slot, doubt, value, sample);
    if (doubt->folding_error == 0)
        return rounded;
    /* Beside any coarser rounding, which leaves a zero as it is. */
    nnref_array *folded = nnref_with_errors(cmp->job, rounded, doubt->folding_error, sample);
    nnref_array_drop(cmp->job, rounded);
    return folded;
}

static bool fetch_inputs(nnref_comparator *cmp, const nnref_results *r, size_t sample, nnref_array **in)
{
    for (size_t i = 0; i < r->vertex->node.n_inputs && !nnref_job_status(cmp->job); i++)
        in[r->step.input_slots[i]] = sample_input(cmp, r, i, sample);
    return !nnref_job_status(cmp->job);
}

/* Whether a small change of the inputs can change an output by much more, or by nothing. */
static bool has_steps(const nnref_results *r, size_t slot)
{
    const nnref_op *op = r->op;

    if (op->kind != NNREF_OP_KERNEL || op->moves_elements)
        return false;
    if (!nnref_is_float(r->step.v.out[slot].dtype))
        return !(nnref_op_is_tosa(op) && nnref_op_is(op, NNREF_DOT_PRODUCT));
    /* A quotient is smooth too, but for its pole, which has a probe of its own. */
    if (op->function == NNREF_FN_ADD || op->function == NNREF_FN_SUB || op->function == NNREF_FN_MUL ||
        op->function == NNREF_FN_DIV)
        return false;
    return op->scalar && !nnref_op_is(op, NNREF_APPROXIMATED);
}

static nnref_array *stretched(nnref_job *job, const nnref_array *exact, const nnref_array *sample, double factor)
{
    nnref_view like = exact->view;

    like.dtype = nnref_is_float(like.dtype) ? NNREF_FP64 : like.dtype;
    nnref_array *probe = nnref_array_new(job, &like);
    if (!probe)
        return NULL;
    probe->declared = exact->declared;
    for (int64_t i = 0; i < like.count; i++) {
        double centre = nnref_load_real(&exact->view, i), error = nnref_load_real(&sample->view, i) - centre;
        if (like.dtype == NNREF_FP64)
            ((double *)probe->view.data)[i] = isfinite(error) ? centre + factor * error : centre;
        else if (error == 0)
            nnref_store(&probe->view, i, nnref_load(&exact->view, i));
        else
            nnref_store(&probe->view, i, nnref_int(nnref_saturate(like.dtype, centre + factor * error)));
    }
    return probe;
}

/* False if no input has an error to stretch. */
static bool stretch_inputs(nnref_comparator *cmp, const nnref_results *r, nnref_array *const *in, double factor,
                           nnref_array **probes)
{
    bool any = false;

    for (size_t i = 0; i < r->vertex->node.n_inputs; i++) {
        size_t slot = r->step.input_slots[i];
        bool stretches = in[slot] != r->precise_in[slot] && nnref_op_takes_data(r->op, slot) &&
                         !nnref_doubt_of(cmp, r->vertex->inputs[i])->labels;
        probes[slot] =
            stretches ? stretched(cmp->job, r->precise_in[slot], in[slot], factor) : nnref_array_hold(in[slot]);
        any |= stretches;
    }
    return any && !nnref_job_status(cmp->job);
}

/* Gives a label that no sample has to one that has the exact label. */
static void add_label(nnref_job *job, nnref_array **samples, int64_t index, int64_t exact, int64_t label)
{
    nnref_array **spare = NULL;

    for (size_t k = 0; k < NNREF_SAMPLES; k++) {
        int64_t value = nnref_load(&samples[k]->view, index).i;
        if (value == label)
            return;
        spare = value == exact ? &samples[k] : spare;
    }
    if (spare)
        nnref_change_sample(job, spare, index, nnref_int(label));
}

/* A remainder jumps between slopes, and its errors on those may be a good part of a jump. So its probe is held against
 * the very sample that was stretched. */
static bool stays_on_slope(nnref_array *const *samples, size_t sample, int64_t index, double exact, double moved,
                           double factor)
{
    double on_slope = factor * (nnref_load_real(&samples[sample]->view, index) - exact);

    return fabs(moved - on_slope) < fabs(moved) / 2 ||
           nnref_samples_reach(samples, sample, index, exact, NNREF_STRETCH * moved);
}

/* Where a probe has moved much further than stretching explains, one sample takes that step too. Past a mere bend, such
 * as a ReLU's, it goes only as far as errors of the usual size would: more would compound from layer to layer.
 * Such steps all go one way. In the sample whose errors found them they would make the next ones greater, and that
 * sample would run away. So they are dealt out among all. */
static void take_steps(nnref_results *r, size_t slot, size_t sample, double factor, const nnref_view *probe)
{
    nnref_job *job = r->step.v.job;
    const nnref_view *exact = &r->exact[slot]->view;
    nnref_array **samples = r->samples[slot];
    bool is_float = nnref_is_float(exact->dtype), labels = !is_float && nnref_results_are_labels(r, slot);
    bool bends = is_float && !nnref_op_is(r->op, NNREF_JUMPS);
    bool is_remainder = is_float && nnref_op_is(r->op, NNREF_DIVISION | NNREF_JUMPS);
    double share = bends ? 1 / NNREF_STRETCH : 1;

    for (int64_t i = 0; i < exact->count; i++) {
        double centre = nnref_load_real(exact, i), moved = nnref_load_real(probe, i) - centre;
        if (moved == 0 || !isfinite(moved))
            continue;
        if (labels) {
            add_label(job, samples, i, nnref_load(exact, i).i, nnref_load(probe, i).i);
        } else if (is_remainder ? !stays_on_slope(samples, sample, i, centre, moved, factor)
                                : !nnref_samples_reach(samples, sample, i, centre, moved)) {
            nnref_value value = is_float ? nnref_real(centre + share * moved)
                                         : nnref_int(nnref_load(exact, i).i + (moved > 0 ? 1 : -1));
            nnref_change_sample(job, &samples[bends ? nnref_sample_for(moved) : sample], i, value);
        }
    }
}

/* `lists` is room for two lists of inputs and one of outputs. */
static void probe(nnref_comparator *cmp, nnref_results *r, size_t sample, nnref_array **lists)
{
    const nnref_validator *v = &r->step.v;
    nnref_array **in = lists, **probes = in + v->n_in, **out = probes + v->n_in;

    for (int sign = -1; sign <= 1 && (sign > 0 || fetch_inputs(cmp, r, sample, in)); sign += 2) {
        nnref_result before = *cmp->job->result;
        if (stretch_inputs(cmp, r, in, sign * NNREF_STRETCH, probes))
            nnref_op_exact(r->op, v, probes, out);
        nnref_forgive(cmp->job, &before);
        for (size_t i = 0; i < v->n_out && out[i]; i++)
            if (has_steps(r, i))
                take_steps(r, i, sample, sign * NNREF_STRETCH, &out[i]->view);
        nnref_arrays_drop(cmp->job, probes, v->n_in + v->n_out);
        nnref_drop_temporaries(cmp->job);
    }
    nnref_arrays_drop(cmp->job, in, v->n_in);
}

static void run_sample(nnref_comparator *cmp, nnref_results *r, size_t sample, nnref_array **lists)
{
    const nnref_validator *v = &r->step.v;
    nnref_array **in = lists, **out = in + v->n_in;
    nnref_result before = *cmp->job->result;

    if (fetch_inputs(cmp, r, sample, in) && r->op->kind == NNREF_OP_CONSTANT)
        out[0] = nnref_in_compute_type(cmp->job, r->exact[0], sample);
    else if (!nnref_job_status(cmp->job) && !r->op->sizes_from_data)
        nnref_op_sample(r->op, v, &r->expectation, sample, in, out);
    nnref_forgive(cmp->job, &before);
    for (size_t i = 0; i < v->n_out; i++)
        r->samples[i][sample] = nnref_array_hold(out[i] ? out[i] : r->exact[i]);
    nnref_arrays_drop(cmp->job, lists, v->n_in + v->n_out);
}

/* A device has dequantized weights either as the reference rounds them, or not rounded at all. */
static bool dequantizes_constants(const nnref_comparator *cmp, const nnref_results *r)
{
    for (size_t i = 0; i < r->vertex->node.n_inputs; i++)
        if (!is_constant(cmp->entry, r->vertex->inputs[i]))
            return false;
    return dequantizes(r) && !r->doubt.inexact && !nnref_results_use_compute_type(r);
}

bool nnref_results_sample(nnref_comparator *cmp, nnref_results *r)
{
    const nnref_validator *v = &r->step.v;
    bool any_steps = false;

    if (r->samples)
        return !nnref_job_status(cmp->job);
    nnref_array **lists = NNREF_NEW(&cmp->job->scratch, nnref_array *, 2 * v->n_in + v->n_out);
    r->samples = nnref_arena_alloc(&cmp->job->scratch, v->n_out, sizeof *r->samples);
    if (!lists || !r->samples)
        return false;
    if (dequantizes_constants(cmp, r)) {
        for (size_t k = 0; k < NNREF_SAMPLES; k++)
            r->samples[0][k] = nnref_array_hold(k % 2 ? r->exact[0] : r->reference[0]);
        return true;
    }
    if (nnref_op_expect(r->op, v, r->precise_in, r->exact, NULL, &r->expectation))
        return false;
    for (size_t k = 0; k < NNREF_SAMPLES && !nnref_job_status(cmp->job); k++)
        run_sample(cmp, r, k, lists);
    for (size_t i = 0; i < v->n_out; i++)
        any_steps |= has_steps(r, i) && !r->op->sizes_from_data;
    for (size_t k = 0; any_steps && k < NNREF_SAMPLES && !nnref_job_status(cmp->job); k++)
        probe(cmp, r, k, lists);
    if (!nnref_job_status(cmp->job))
        nnref_probe_poles(cmp, r);
    return !nnref_job_status(cmp->job);
}

void nnref_results_forget_errors(nnref_results *r)
{
    for (size_t i = 0; r->samples && i < r->step.v.n_out; i++)
        nnref_arrays_drop(r->step.v.job, r->samples[i], NNREF_SAMPLES);
    r->samples = NULL;
    nnref_expectation_drop(&r->step.v, &r->expectation);
    nnref_expectation_drop(&r->step.v, &r->judged);
}
