/* Shrinking is greedy: it makes one simplification, repairs what that broke, and keeps the result if it is simpler and
 * the implementation still fails on it. */
#include "core/context.h"
#include "core/random.h"
#include "generate/draft.h"

enum { DEFAULT_TRIALS = 2000, FIX_CHOICES = 2 };
enum { CUTS = 9, LOWERINGS = 4, MOST_ENTRIES = 64, MOST_SINGLY = 128, MOST_PARTS = 16 };

/* Compared in this order, so that shrinking ends. */
typedef struct complexity {
    double elements, arguments, values;
    uint64_t digest; /* tells calls of equal complexity apart */
} complexity;

/* Walks through one kind of simplification. The one that it makes may break a rule, or change nothing. */
typedef void simplify_fn(nnref_walk *w);

/* 0 is simplest, then whole numbers by their magnitude, then fractions by their bits. */
static double value_cost(double value)
{
    int exponent, bits = 0;

    if (!isfinite(value))
        return 64;
    for (double fraction = frexp(fabs(value), &exponent); fraction != 0; bits++)
        fraction = 2 * fraction - floor(2 * fraction);
    return (value == trunc(value) ? fmin(fabs(value), 64) + exponent : 128 + bits) + (value < 0) / 2.0;
}

/* A list of sizes or axes counts as an attribute does. */
static bool is_list(const nnref_draft *d, const nnref_tensor *input)
{
    return input->data && (input->dtype == NNREF_SHAPE || input->dtype == NNREF_INT64) &&
           nnref_draft_is_parameter(d, input);
}

static void count_in(complexity *c, double *part, double amount)
{
    uint64_t bits = (uint64_t)nnref_real(amount).i ^ c->digest;

    *part += amount;
    c->digest = nnref_random_next(&bits);
}

static complexity complexity_of(const nnref_draft *d)
{
    complexity w = {nnref_draft_elements(d), (double)(d->n_attrs + d->in.count + d->out.count)};

    for (size_t k = 0; k < d->n_attrs; k++)
        for (size_t i = 0; d->attrs[k].kind == NNREF_ATTR_INT && i < d->attrs[k].count; i++)
            count_in(&w, &w.arguments, fabs((double)((const int64_t *)d->attrs[k].values)[i]));
    for (const nnref_tensor *input = d->in.at; input < d->in.at + d->in.count; input++) {
        bool list = is_list(d, input);
        for (int32_t axis = 0; axis < input->rank; axis++)
            count_in(&w, &w.arguments, 1 + (double)input->shape[axis]);
        for (int64_t i = 0, count = input->data ? nnref_tensor_count(input) : 0; i < count; i++) {
            double value = nnref_tensor_get(input, i);
            count_in(&w, list ? &w.arguments : &w.values, list ? fabs(value) : value_cost(value));
        }
    }
    return w;
}

static bool is_simpler(const complexity *a, const complexity *b)
{
    if (a->elements != b->elements)
        return a->elements < b->elements;
    return a->arguments != b->arguments ? a->arguments < b->arguments : a->values < b->values;
}

/* Lengths to cut an axis to, shortest first. The last few keep a stride or a group whole. Returns how many. */
static size_t lengths_below(int64_t size, int64_t lengths[CUTS])
{
    int64_t all[CUTS] = {1, 2, 3, size - size / 2, size - size / 4, size - 4, size - 3, size - 2, size - 1};
    size_t count = 0;

    for (size_t i = 0; i < CUTS; i++)
        if (all[i] < size && all[i] > (count ? lengths[count - 1] : 0))
            lengths[count++] = all[i];
    return count;
}

/* Axes of one size are often the same axis, which no fix may know. */
static void cut_alike(nnref_draft *d, int64_t size, int64_t length)
{
    for (nnref_tensor *input = d->in.at; input < d->in.at + d->in.count; input++)
        for (int32_t axis = 0; !is_list(d, input) && axis < input->rank; axis++)
            if (input->shape[axis] == size)
                nnref_draft_resize(d, input, axis, length);
    if (nnref_draft_int(d, "groups") == size)
        nnref_draft_set_int(d, "groups", length);
}

static const nnref_tensor *list_of(const nnref_draft *d, const char *name, int64_t count)
{
    const nnref_tensor *list = nnref_tensors_find(&d->in, name);

    return list && is_list(d, list) && nnref_tensor_count(list) == count ? list : NULL;
}

/* The lists of an illegal call may hold anything. */
static int64_t entry_of(const nnref_tensor *list, int64_t index)
{
    return nnref_clip(nnref_tensor_get_int(list, index), INT32_MIN, INT32_MAX);
}

/* Moves the borders of TOSA's RESIZE so that the last sample lies on a whole step again. */
static void fit_borders(nnref_draft *d)
{
    const nnref_tensor *scale = list_of(d, "scale", 4), *offset = list_of(d, "offset", 2),
                       *border = list_of(d, "border", 2);
    int64_t fitted[2];

    if (!scale || !offset || !border || d->in.at[0].rank != 4)
        return;
    for (int64_t i = 0; i < 2; i++) {
        int64_t step = nnref_max(entry_of(scale, 2 * i + 1), 1);
        int64_t span =
            (nnref_clip(d->in.at[0].shape[i + 1], 1, INT32_MAX) - 1) * entry_of(scale, 2 * i) - entry_of(offset, i);
        fitted[i] = nnref_max(nnref_div_floor(span + entry_of(border, i), step), 0) * step - span;
    }
    nnref_draft_list(d, "border", border->dtype, fitted, 2);
}

/* A pool's window and a resize's borders go with the input, and a new shape with the number of elements. */
static void cut_dependents(nnref_draft *d, int64_t size, int64_t length)
{
    const nnref_attr *kernel = nnref_draft_attr(d, "kernel");
    const nnref_tensor *shape = nnref_tensors_find(&d->in, "shape");
    int64_t entries[MOST_ENTRIES];

    fit_borders(d);
    if (shape && is_list(d, shape))
        nnref_draft_list(d, "shape", shape->dtype, &(int64_t){nnref_tensor_count(&d->in.at[0])}, 1);
    if (!kernel || kernel->kind != NNREF_ATTR_INT || kernel->count > MOST_ENTRIES)
        return;
    for (size_t i = 0; i < kernel->count; i++) {
        int64_t taps = ((const int64_t *)kernel->values)[i];
        entries[i] = taps > size / 2 ? nnref_max(taps - (size - length), 1) : taps;
    }
    nnref_draft_set_ints(d, "kernel", entries, (int64_t)kernel->count);
}

static void cut_axis(nnref_walk *w, nnref_tensor *input, int32_t axis)
{
    enum { ALONE, WITH_ALIKE, WITH_DEPENDENTS, MANNERS };
    int64_t size = input->shape[axis], lengths[CUTS];
    size_t count = size > 1 ? lengths_below(size, lengths) : 0;

    if (!nnref_among(w, 2 * count * MANNERS))
        return;
    size_t manner = w->left / 2 % MANNERS;
    int64_t length = lengths[w->left / 2 / MANNERS];
    w->d->keep_end = w->left % 2;
    nnref_draft_resize(w->d, input, axis, length);
    if (manner == WITH_ALIKE)
        cut_alike(w->d, size, length);
    else if (manner == WITH_DEPENDENTS)
        cut_dependents(w->d, size, length);
}

static void simplify_sizes(nnref_walk *w)
{
    nnref_draft *d = w->d;

    for (nnref_tensor *input = d->in.at; !w->made && input < d->in.at + d->in.count; input++)
        for (int32_t axis = 0; !w->made && !is_list(d, input) && axis < input->rank; axis++)
            cut_axis(w, input, axis);
}

static int64_t lowered(int64_t value, size_t step)
{
    return (int64_t[LOWERINGS]){0, 1, value / 2, value - (value > 0) + (value < 0)}[step];
}

static void simplify_attribute(nnref_walk *w, const nnref_attr *attr)
{
    int64_t values[MOST_ENTRIES];

    if (nnref_among(w, 1))
        nnref_draft_unset(w->d, attr->name);
    for (size_t i = 0; !w->made && attr->kind == NNREF_ATTR_INT && attr->count <= MOST_ENTRIES && i < attr->count;
         i++) {
        if (!nnref_among(w, LOWERINGS))
            continue;
        memcpy(values, attr->values, attr->count * sizeof *values);
        values[i] = lowered(values[i], w->left);
        nnref_draft_set_ints(w->d, attr->name, values, (int64_t)attr->count);
    }
}

/* Takes an axis of size 1, counted from the end, out of all data. */
static void drop_axis(nnref_draft *d, int32_t from_end)
{
    int64_t axis = nnref_draft_int(d, "axis");

    if (axis > d->in.at[0].rank - from_end || axis < -from_end)
        nnref_draft_set_int(d, "axis", axis + (axis < 0 ? 1 : -1));
    for (nnref_tensor *input = d->in.at; input < d->in.at + d->in.count; input++) {
        int32_t at = input->rank - from_end;
        if (at < 0 || input->shape[at] != 1 || nnref_draft_is_parameter(d, input))
            continue;
        memmove(nnref_sizes(input) + at, input->shape + at + 1, (size_t)(--input->rank - at) * sizeof(int64_t));
    }
}

/* TOSA's zero points may be left out here, but not in its files. */
static bool is_dispensable(const nnref_port *ports, const nnref_tensor *tensor)
{
    const nnref_port *port = nnref_port_find(ports, tensor->name, NULL);

    return port && port->flags & (NNREF_PORT_OPTIONAL | NNREF_PORT_LIST) && !(port->flags & NNREF_PORT_SINGLE);
}

static void simplify_arguments(nnref_walk *w)
{
    nnref_draft *d = w->d;

    for (size_t i = 0; !w->made && i < d->n_attrs; i++)
        simplify_attribute(w, &d->attrs[i]);
    for (nnref_tensor *input = d->in.at; !w->made && input < d->in.at + d->in.count; input++) {
        for (int64_t i = 0; is_list(d, input) && i < nnref_min(nnref_tensor_count(input), MOST_ENTRIES); i++)
            if (nnref_among(w, LOWERINGS) && nnref_draft_write(d, input).data)
                nnref_tensor_set_int(input, i, lowered(nnref_tensor_get_int(input, i), w->left));
        if (is_dispensable(d->op->signature.inputs, input) && nnref_among(w, 1))
            nnref_tensors_remove(&d->in, input);
    }
    for (size_t i = 1; !w->made && i < d->out.count; i++)
        if (is_dispensable(d->op->signature.outputs, &d->out.at[i]) && nnref_among(w, 1))
            nnref_tensors_remove(&d->out, &d->out.at[i]);
    if (d->in.count && d->in.at[0].rank > 0 && nnref_among(w, (size_t)d->in.at[0].rank))
        drop_axis(d, (int32_t)w->left + 1);
}

static void simplify_range(nnref_draft *d, nnref_tensor *input, int64_t first, int64_t end, size_t step)
{
    if (!nnref_draft_write(d, input).data)
        return;
    for (int64_t i = first; i < end; i++) {
        double value = nnref_tensor_get(input, i);
        double simpler = (double[]){0, 1, -1, trunc(value), trunc(value / 2)}[step];
        if (value_cost(simpler) < value_cost(value))
            nnref_tensor_set(input, i, simpler);
    }
}

/* All of a tensor, then its halves, quarters and so on. */
static void simplify_values(nnref_walk *w)
{
    enum { STEPS = 5 };
    nnref_draft *d = w->d;

    for (nnref_tensor *input = d->in.at; !w->made && input < d->in.at + d->in.count; input++) {
        int64_t count = input->data && !is_list(d, input) ? nnref_tensor_count(input) : 0;
        for (int64_t parts = 1; parts < 2 * count && (count <= MOST_SINGLY || parts <= MOST_PARTS); parts *= 2) {
            int64_t length = nnref_div_ceil(count, parts);
            if (!nnref_among(w, (size_t)nnref_div_ceil(count, length) * STEPS))
                continue;
            int64_t first = (int64_t)(w->left / STEPS) * length;
            simplify_range(d, input, first, nnref_min(first + length, count), w->left % STEPS);
        }
    }
}

typedef struct shrinker {
    nnref_draft d;
    nnref_shrinking how;
    nnref_rule_set rules;
    nnref_sample *best;
    complexity least;
    uint64_t refused; /* a digest of the last candidate that passed: the other fix often leads to the same one */
} shrinker;

/* NNREF_OK if the draft is the new best. */
static nnref_status offer(shrinker *s)
{
    complexity now = complexity_of(&s->d);
    nnref_sample *candidate = NULL;

    if (!is_simpler(&now, &s->least) || now.digest == s->refused)
        return NNREF_MISMATCH;
    nnref_status status = nnref_draft_finish(&s->d, &s->rules, &candidate);
    if (status)
        return status;
    s->how.max_trials--;
    if (!s->how.same_failure(s->how.user, candidate)) {
        s->refused = now.digest;
        nnref_sample_free(candidate);
        return NNREF_MISMATCH;
    }
    nnref_sample_free(s->best);
    s->best = candidate;
    s->least = now;
    return NNREF_OK;
}

/* NNREF_OK if simplification `number` was kept. `*exists` is false past the last. */
static nnref_status try_candidate(shrinker *s, simplify_fn *simplify, size_t number, bool *exists)
{
    nnref_status status = NNREF_MISMATCH;
    bool needed_fix = true;
    nnref_draft *d = &s->d;

    for (size_t i = 0; status && !nnref_is_fatal(status) && needed_fix && s->how.max_trials && i < FIX_CHOICES; i++) {
        nnref_walk w = {d, number};
        nnref_arena_reset(d->arena);
        if (!nnref_draft_start(d, s->best->call, 0))
            return NNREF_NO_MEMORY;
        simplify(&w);
        *exists = w.made;
        if (!w.made)
            break;
        if (d->in.count && !nnref_rule_set_has(&s->rules, "output.shape"))
            nnref_draft_forget_shapes(d);
        status = nnref_draft_check(d, false);
        needed_fix = status == NNREF_ILLEGAL && !s->rules.count;
        if (status == NNREF_ILLEGAL)
            status = nnref_draft_repair(d, &s->rules, i);
        status = status ? status : offer(s);
    }
    return status;
}

/* Tries each simplification of one kind, and again while it succeeds. */
static nnref_status sweep(shrinker *s, simplify_fn *simplify, bool *progress)
{
    bool exists = true;

    for (size_t number = 0; exists && s->how.max_trials;) {
        nnref_status status = try_candidate(s, simplify, number, &exists);
        if (nnref_is_fatal(status))
            return status;
        *progress |= status == NNREF_OK;
        number += status != NNREF_OK;
    }
    return NNREF_OK;
}

/* Values come last: with most of them zero, a cut would rarely keep the few that matter. */
static nnref_status shrink(shrinker *s)
{
    nnref_status status = NNREF_OK;

    for (bool progress = true; !status && progress;) {
        progress = false;
        status = sweep(s, simplify_sizes, &progress);
        status = status ? status : sweep(s, simplify_arguments, &progress);
        if (!status && !progress)
            status = sweep(s, simplify_values, &progress);
    }
    return status;
}

static nnref_status start(shrinker *s, const nnref_call *call)
{
    nnref_status status = nnref_validate(s->d.context, call, NULL); /* which finds any misuse */

    if (status > NNREF_ILLEGAL)
        return status;
    if (!nnref_op_find(call->op))
        return NNREF_BAD_ARGUMENT;
    if (!nnref_draft_start(&s->d, call, 0))
        return NNREF_NO_MEMORY;
    s->least = complexity_of(&s->d);
    status = nnref_draft_finish(&s->d, NULL, &s->best);
    s->rules = nnref_broken_rules(s->d.result);
    return status;
}

nnref_status nnref_shrink(const nnref_context *context, const nnref_call *call, const nnref_shrinking *shrinking,
                          nnref_sample **sample)
{
    nnref_arena arena = {.allocator = nnref_context_or_default(context)->allocator};
    shrinker s = {{nnref_context_or_default(context), &arena}};

    if (!sample)
        return NNREF_BAD_ARGUMENT;
    *sample = NULL;
    if (!nnref_import(&s.how, sizeof s.how, shrinking, offsetof(nnref_shrinking, max_trials) + sizeof(int64_t)) ||
        !s.how.same_failure || s.how.max_trials < 0)
        return NNREF_BAD_ARGUMENT;
    s.how.max_trials = s.how.max_trials ? s.how.max_trials : DEFAULT_TRIALS;
    nnref_status status = start(&s, call);
    status = status ? status : shrink(&s);
    nnref_result_free(s.d.result);
    nnref_arena_free(&arena);
    *sample = s.best;
    return nnref_sample_keep(status, sample);
}
