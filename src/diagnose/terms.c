/* Sums whose terms are missing, doubled, negated or rounded on the way. terms_fit.c finds which. */
#include "diagnose/terms.h"

#include "diagnose/geometry.h"
#include "reference/reduce.h"

/* Of all sums that are noted. */
enum { MOST_TERMS = 1 << 20 };
#define TERM_TIME 8.0

bool nnref_has_terms(const nnref_op *op)
{
    if (nnref_op_is(op, NNREF_REDUCTION | NNREF_SUM))
        return op->function == NNREF_FN_ADD;
    return nnref_op_is(op, NNREF_DOT_PRODUCT) || nnref_op_field(op, "inner_size");
}

static nnref_term_shape shape_of(const nnref_conv *c)
{
    nnref_term_shape shape = {.channels = c->in_channels, .count = c->in_channels};

    for (int i = 0; i < NNREF_AXES; i++)
        shape.count *= shape.kernel[i] = c->axis[i].kernel;
    return shape;
}

static nnref_reduction reduction_of(const nnref_leaf *step)
{
    return nnref_reduction_of(&(nnref_args){.attrs = step->v->attrs, .in = &step->in[0]->view});
}

/* `factors` may be NULL. */
static void list_products(const nnref_conv *c, int64_t index, double *terms, double *factors)
{
    int64_t group = nnref_coordinate(index, c->output_at.group, c->groups), count = shape_of(c).count;
    int64_t input =
        nnref_coordinate(index, c->output_at.batch, c->batch) * c->input_at.batch + group * c->input_at.group;
    int64_t weight = nnref_coordinate(index, c->output_at.channel, c->out_channels) * c->weight_at.batch +
                     group * c->weight_at.group;

    for (int64_t k = 0; k < count; k += c->in_channels) {
        int64_t cell = nnref_cell_offset(c, index, k / c->in_channels),
                tap = weight + nnref_tap_offset(c, k / c->in_channels);
        for (int64_t ic = 0; ic < c->in_channels; ic++) {
            double value =
                cell < 0 ? 0
                         : nnref_load_real(&c->input, input + cell + ic * c->input_at.channel) - (double)c->input_zp;
            terms[k + ic] =
                value * (nnref_load_real(&c->weight, tap + ic * c->weight_at.channel) - (double)c->weight_zp);
            if (factors)
                factors[k + ic] = value;
        }
    }
}

static void add_to(const nnref_view *view, int64_t index, double amount)
{
    nnref_store_real(view, index,
                     nnref_load_real(view, index) + (nnref_is_float(view->dtype) ? amount : round(amount)));
}

/* Keeps as many of the sums as there is room for. False if that is none. */
static bool make_room(nnref_job *job, nnref_sums *sums, nnref_term_shape shape)
{
    size_t kept = shape.count > 1 ? (size_t)nnref_min((int64_t)sums->count, MOST_TERMS / shape.count) : 0;

    for (size_t i = 0; i < kept; i++)
        sums->index[i] = sums->index[i * sums->count / kept];
    sums->count = kept;
    sums->shape = shape;
    sums->noted =
        kept ? nnref_array_new(job, &(nnref_view){NNREF_FP64, .count = 2 * (int64_t)kept * shape.count}) : NULL;
    if (sums->noted)
        memset(sums->noted->view.data, 0, nnref_view_bytes(&sums->noted->view));
    ((nnref_sandbox *)job)->time += TERM_TIME * (double)kept * (double)shape.count;
    return sums->noted != NULL;
}

/* The state is how many sums the slices before this one had. */
static void convolve_nudged(const nnref_args *x, const nnref_conv *c)
{
    nnref_experiment *e = nnref_experiment_of(x);
    nnref_sums *sums = (nnref_sums *)e->candidate->detail;
    int64_t *before = e->state;

    if (nnref_convolve(x, c) || (!sums->noted && !make_room(x->job, sums, shape_of(c))))
        return;
    for (size_t i = 0; i < sums->count; i++) {
        int64_t index = sums->index[i] - *before;
        if (index < 0 || index >= c->output.count)
            continue;
        if (e->option == 0)
            list_products(c, index, nnref_noted_terms(sums, i), nnref_noted_terms(sums, sums->count + i));
        add_to(&c->output, index, sums->nudge[i]);
    }
    *before += c->output.count;
}

/* Option 0 notes the terms. */
static bool nudge_sums(nnref_experiment *e, const nnref_leaf *step)
{
    nnref_sums *sums = (nnref_sums *)e->candidate->detail;

    nnref_say(e, "some sums are nudged");
    sums->operand_type = step->in[0]->declared;
    if (!nnref_op_is(step->op, NNREF_REDUCTION)) {
        e->state = NNREF_NEW(&e->job->scratch, int64_t, 1);
        e->convolve = convolve_nudged;
        return nnref_run_leaf(e, step);
    }
    nnref_reduction r = reduction_of(step);
    if (!sums->noted && !make_room(e->job, sums, (nnref_term_shape){{1, 1, 1}, r.reduced.count, r.reduced.count}))
        return false;
    const nnref_view *input = nnref_copy_operand(e, step, 0);
    for (size_t i = 0; input && i < sums->count; i++) {
        int64_t first = nnref_offset_in(&r.kept, sums->index[i]);
        for (int64_t k = 0; e->option == 0 && k < r.reduced.count; k++)
            nnref_noted_terms(sums, i)[k] = nnref_load_real(input, first + nnref_offset_in(&r.reduced, k));
        add_to(input, first, sums->nudge[i]);
    }
    return nnref_run_leaf(e, step);
}

static bool is_chosen(const nnref_term_set *set, int64_t k)
{
    return set->has[nnref_term_position(&set->axis, k)];
}

/* Gives a real value to the weights of the terms that are chosen, or of the others. */
static void set_weights(const nnref_conv *c, const nnref_term_set *set, bool chosen, double value)
{
    for (int64_t k = 0, count = shape_of(c).count; k < count; k++) {
        int64_t at = nnref_tap_offset(c, k / c->in_channels) + k % c->in_channels * c->weight_at.channel;
        for (int64_t group = 0; is_chosen(set, k) == chosen && group < c->groups; group++)
            for (int64_t oc = 0; oc < c->out_channels; oc++)
                nnref_store_real(&c->weight, at + group * c->weight_at.group + oc * c->weight_at.batch,
                                 value + (double)c->weight_zp);
    }
}

static void convolve_some_terms(const nnref_args *x, const nnref_conv *c)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    const nnref_term_set *set = e->candidate->detail;
    bool adds_them = e->option == NNREF_TERMS_TWICE || e->option == NNREF_TERMS_NEGATED;
    nnref_conv part = *c;

    part.weight = nnref_temporary_like(x->job, &c->weight, c->weight.dtype);
    if (!part.weight.data)
        return;
    memcpy(part.weight.data, c->weight.data, nnref_view_bytes(&c->weight));
    set_weights(&part, set, !adds_them, 0);
    if (nnref_convolve(x, adds_them ? c : &part) || e->option == NNREF_TERMS_MISSING)
        return;
    if (e->option == NNREF_TERMS_UNWEIGHTED) /* for the sum of the weights that are left */
        set_weights(&part, set, false, 1);
    part.bias = (nnref_view){0};
    part.output = nnref_temporary_like(x->job, &c->output, c->output.dtype);
    if (!part.output.data || nnref_convolve(x, &part))
        return;
    for (int64_t i = 0; i < c->output.count; i++) {
        double sum = nnref_load_real(&c->output, i), other = nnref_load_real(&part.output, i);
        nnref_store_real(&c->output, i, adds_them ? sum + nnref_term_excess(e->option) * other : sum / other);
    }
}

static void describe_terms(nnref_experiment *e, const nnref_leaf *step)
{
    static const char *const fates[] = {"missing from", "added twice to", "subtracted from",
                                        "left out of the softmax and of"};
    const nnref_term_set *set = e->candidate->detail;
    nnref_arena *scratch = &e->job->scratch;
    int64_t size = set->axis.size, count = 0;

    for (int64_t i = 0; i < size; i++)
        count += set->has[i];
    const char *name = e->option == NNREF_TERMS_UNWEIGHTED ? "key" : set->axis.name;
    const char *terms =
        nnref_arena_printf(scratch, "%s%s %s", name, count == 1 ? "" : "s", nnref_runs_text(scratch, set->has, size));
    const char *end = !memchr(set->has + size - count, false, (size_t)count) ? "the last "
                      : !memchr(set->has, false, (size_t)count)              ? "the first "
                                                                             : "";
    if (set->axis.is_period)
        terms = nnref_arena_printf(scratch, "%s of every %" PRId64, terms, size);
    else if (*end && count > 1)
        terms = nnref_arena_printf(scratch, "%s (%s%" PRId64 " of %" PRId64 ")", terms, end, count, size);
    else
        terms = nnref_arena_printf(scratch, "%s (%sof %" PRId64 ")", terms, end, size);
    nnref_say(e, "%s %s %s %s", terms, count == 1 ? "is" : "are", fates[e->option],
              e->has_one_step || e->option == NNREF_TERMS_UNWEIGHTED ? "the sum" : step->name);
}

static bool change_terms(nnref_experiment *e, const nnref_leaf *step)
{
    describe_terms(e, step);
    if (!nnref_op_is(step->op, NNREF_REDUCTION)) {
        e->convolve = convolve_some_terms;
        return nnref_run_leaf(e, step);
    }
    nnref_reduction r = reduction_of(step);
    const nnref_view *input = nnref_copy_operand(e, step, 0);
    for (int64_t i = 0; input && i < r.kept.count; i++) {
        for (int64_t k = 0, first = nnref_offset_in(&r.kept, i); k < r.reduced.count; k++) {
            int64_t at = first + nnref_offset_in(&r.reduced, k);
            if (is_chosen(e->candidate->detail, k))
                nnref_store_real(input, at, (1 + nnref_term_excess(e->option)) * nnref_load_real(input, at));
        }
    }
    return nnref_run_leaf(e, step);
}

double nnref_sum_in_blocks(const nnref_term_blocks *blocks, const double *terms, int64_t count)
{
    double sum = 0;

    for (int64_t first = 0; first < count; first += blocks->size) {
        double block = 0;
        for (int64_t k = first; k < nnref_min(first + blocks->size, count); k++)
            block += terms[k];
        sum = nnref_round(blocks->dtype, sum + (blocks->rounds_blocks ? nnref_round(blocks->dtype, block) : block));
    }
    return sum;
}

static void convolve_in_blocks(const nnref_args *x, const nnref_conv *c)
{
    int64_t count = shape_of(c).count;
    double *terms = nnref_temporary(x->job, count, sizeof *terms);

    for (int64_t i = 0; terms && i < c->output.count && !nnref_job_progress(x->job, 0); i++) {
        int64_t channel = nnref_coordinate(i, c->output_at.group, c->groups) * c->out_channels +
                          nnref_coordinate(i, c->output_at.channel, c->out_channels);
        list_products(c, i, terms, NULL);
        nnref_store_real(&c->output, i, nnref_sum_in_blocks(nnref_experiment_of(x)->candidate->detail, terms, count));
        if (c->bias.dtype)
            add_to(&c->output, i, nnref_load_real(&c->bias, c->bias.count == 1 ? 0 : channel));
    }
}

static bool sum_in_blocks(nnref_experiment *e, const nnref_leaf *step)
{
    const nnref_term_blocks *blocks = e->candidate->detail;

    nnref_say(e, "the running sum is rounded to %s after every %s", nnref_dtype_name(blocks->dtype),
              blocks->size == 1 ? "term" : nnref_arena_printf(&e->job->scratch, "%" PRId64 " terms", blocks->size));
    e->convolve = convolve_in_blocks;
    e->slowness = TERM_TIME;
    return nnref_run_leaf(e, step);
}

const nnref_variant nnref_term_variants[] = {
    [NNREF_SOME_TERMS + NNREF_TERMS_MISSING] = {"terms-missing", .change_step = change_terms},
    [NNREF_SOME_TERMS + NNREF_TERMS_TWICE] = {"terms-repeated", .change_step = change_terms},
    [NNREF_SOME_TERMS + NNREF_TERMS_NEGATED] = {"terms-negated", .change_step = change_terms},
    [NNREF_SOME_TERMS + NNREF_TERMS_UNWEIGHTED] = {"keys-missing", .change_step = change_terms},
    [NNREF_BLOCK_SUMS] = {"narrow-accumulator", .change_step = sum_in_blocks, .can_pass = true},
    [NNREF_NUDGED_SUMS] = {.change_step = nudge_sums}, /* a tool and no cause, which also ends the list */
};
