/* Running a candidate on the whole case, and judging the supplied tensor by it. */
#include "diagnose/search.h"

enum { MODES = 3 };

typedef struct confirmation {
    nnref_search *s;
    const nnref_fit *fit;
    nnref_outcome outcomes[MODES];
    bool is_late;
} confirmation;

static bool same_sizes(const nnref_view *a, const nnref_view *b)
{
    return a->rank == b->rank && (!a->rank || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0);
}

/* Outside the place, the result is the right one. */
static void confine(nnref_diagnosis *d, nnref_array **value, const nnref_view *right)
{
    nnref_array *copy = nnref_array_copy(&d->sandbox.job, &(*value)->view);

    for (int64_t i = 0; copy && right->data && i < right->count; i++)
        if (!nnref_is_inside(d, i))
            nnref_store(&copy->view, i, nnref_load(right, i));
    nnref_array_drop(&d->sandbox.job, *value);
    *value = copy;
}

static const nnref_view *right_result(const nnref_evidence *e, nnref_mode mode)
{
    return mode == NNREF_MODE_REFERENCE ? &e->reference : mode == NNREF_MODE_PRECISE ? &e->precise : &e->bounds;
}

static nnref_outcome run(const confirmation *c, nnref_replay *r)
{
    const nnref_candidate *candidate = &c->fit->candidate;

    if (candidate->by_position || candidate->variant->by_position)
        return nnref_replay_run(r, candidate);
    return nnref_run_in_slabs(r, &c->s->crop, candidate, right_result(&c->s->d->evidence, r->mode));
}

/* Without data if the candidate gives nothing of the supplied shape. */
static nnref_view predict(confirmation *c, nnref_mode mode)
{
    nnref_diagnosis *d = c->s->d;
    const nnref_evidence *right = &d->evidence;
    nnref_outcome *o = &c->outcomes[mode];
    nnref_replay other = {0};

    if (!o->value && mode == NNREF_MODE_REFERENCE)
        *o = run(c, &c->s->whole);
    else if (!o->value && nnref_replay_begin(&other, &c->s->whole, mode))
        *o = run(c, &other);
    nnref_replay_end(&other);
    c->is_late |= o->is_late;
    if (!o->value || !same_sizes(&o->value->view, &right->actual))
        return (nnref_view){0};
    if (c->fit->is_confined)
        confine(d, &o->value, right_result(right, mode));
    return o->value ? o->value->view : (nnref_view){0};
}

static nnref_bound half_the_bits(const nnref_diagnosis *d, const nnref_view *values)
{
    nnref_dtype dtype = d->evidence.actual.dtype;
    double greatest = 0;

    for (int64_t i = 0; values->data && i < values->count; i++)
        greatest = isfinite(nnref_load_real(values, i)) ? fmax(greatest, fabs(nnref_load_real(values, i))) : greatest;
    return (nnref_bound){NNREF_MEASURE_TOLERANCE,
                         .atol = nnref_is_float(dtype) ? ldexp(greatest, -nnref_dtypes[dtype].frac / 2) : 1};
}

static nnref_match match_of(const confirmation *c, nnref_mode mode)
{
    const nnref_variant *variant = c->fit->candidate.variant;
    nnref_match match = {variant->id, c->outcomes[mode].text, c->outcomes[mode].node};

    match.precedence = variant->is_loose ? NNREF_LOOSE : c->fit->candidate.bits > 0 ? NNREF_INFERRED : NNREF_KNOWN;
    match.text.message = c->fit->message ? c->fit->message : match.text.message;
    if (c->fit->is_confined)
        match.text.convention = match.text.attribute = NULL;
    return match;
}

/* A variant of one operator is judged as the operator itself would be, had it been defined that way. */
static double judge_as_defined(confirmation *c, bool inexact)
{
    nnref_diagnosis *d = c->s->d;
    const nnref_bound *own = d->cmp->wires[d->wire].bound;
    bool by_reference = own && (own->measure == NNREF_MEASURE_BITS || own->measure == NNREF_MEASURE_TOLERANCE);
    nnref_mode mode = by_reference ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE;
    nnref_evidence variant = {.precise = predict(c, mode), .is_auto = d->evidence.is_auto};
    nnref_bound bound = c->fit->candidate.step && d->evidence.bound ? *d->evidence.bound : c->outcomes[mode].bound;

    if (!variant.precise.data)
        return 0;
    variant.bound = own ? own : &bound;
    variant.reference = variant.precise;
    if (d->evidence.noise.deviations.data) {
        variant.bound = d->evidence.bound;
        variant.noise = d->evidence.noise;
        if (c->fit->candidate.variant->can_pass && isfinite(d->comparison->error))
            variant.noise.least = NNREF_UNEXPLAINED_SHARE * d->comparison->error;
        variant.reference = by_reference ? variant.precise : predict(c, NNREF_MODE_REFERENCE);
    } else if (!own && (inexact || bound.measure == NNREF_MEASURE_EXPECTED)) {
        /* The tensor has the wrong shape, so nothing is known of its errors: half the type's bits must agree. */
        bound = half_the_bits(d, &variant.reference);
    }
    if (!variant.reference.data ||
        (!nnref_is_promising(d, &variant.reference) && !nnref_is_promising(d, &variant.precise)))
        return 0;
    if (nnref_measure_uses_bounds(variant.bound->measure)) {
        bool keeps_bounds = c->fit->candidate.step && nnref_is_float(d->evidence.actual.dtype);
        variant.bounds = keeps_bounds ? d->evidence.bounds : predict(c, NNREF_MODE_BOUNDS);
        if (!variant.bounds.data)
            return 0;
    }
    return nnref_judge_variant(d, variant, match_of(c, mode));
}

static double judge(confirmation *c)
{
    nnref_diagnosis *d = c->s->d;
    bool inexact = d->evidence.noise.samples || c->s->whole.count > 1 ||
                   nnref_has_inexact_input(d->cmp, d->cmp->entry->nodes[d->comparison->node]);

    if (!inexact || d->wrong_shape)
        return judge_as_defined(c, inexact);
    nnref_view reference = predict(c, NNREF_MODE_REFERENCE);
    return nnref_judge_reference(d, reference, match_of(c, NNREF_MODE_REFERENCE));
}

/* It has a time of its own, and no limit to that if a verdict hangs on it. */
double nnref_confirm(nnref_search *s, const nnref_fit *fit)
{
    nnref_sandbox *sandbox = &s->d->sandbox;
    double time = sandbox->time, deadline = sandbox->deadline;
    confirmation c = {s, fit};

    sandbox->deadline =
        nnref_context_allows(&sandbox->context, fit->candidate.variant->id) ? INFINITY : time + s->confirm_time;
    double explained = judge(&c);
    for (size_t i = 0; i < MODES; i++)
        nnref_array_drop(s->job, c.outcomes[i].value);
    s->confirm_time -= sandbox->time - time;
    sandbox->time = time;
    sandbox->deadline = deadline;
    nnref_sandbox_reset(sandbox);
    return c.is_late ? NAN : explained;
}
