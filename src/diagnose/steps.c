/* One step of an operator that ran in a narrower type, was left out, or ran differently. */
#include "core/spacing.h"
#include "diagnose/search.h"
#include "families/window.h"

enum { NARROW_FLOAT, ROUNDED_FUNCTION, FEWER_BITS, NARROW_INTEGER, SKIPPED, DIVISOR, ADDED_LATE };
/* What a narrow float holds. The option is one of these, plus CUTS if bits are dropped and not rounded. */
enum { RESULT = 1, FIRST = 2, SECOND = 4, CUTS = 8 };
#define BITS 5.0

static void round_all(const nnref_view *view, nnref_dtype dtype, bool cuts)
{
    double most = nnref_dtypes[dtype].size == 1 ? nnref_normal_max(dtype) : INFINITY; /* conversions to fp8 saturate */

    for (int64_t i = 0; view && i < view->count; i++) {
        double value = nnref_load(view, i).f, place = cuts && isfinite(value) ? nnref_last_place(dtype, value) : 0;
        value = place > 0 ? trunc(value / place) * place : value;
        nnref_store(view, i, nnref_real(nnref_round(dtype, fabs(value) > most ? copysign(most, value) : value)));
    }
}

static bool is_wider(const nnref_array *value, nnref_dtype dtype)
{
    return value && nnref_is_float(value->declared) && nnref_dtypes[value->declared].frac > nnref_dtypes[dtype].frac;
}

static const char *name_narrowed(nnref_experiment *e, const nnref_leaf *step)
{
    nnref_arena *scratch = &e->job->scratch;
    const nnref_port *ports = step->op->signature.inputs;
    const char *operands =
        e->option & FIRST && e->option & SECOND ? "both operands"
        : e->option & (FIRST | SECOND)
            ? nnref_arena_printf(scratch, "the operand %s", nnref_port_at(ports, !(e->option & FIRST))->name)
            : NULL;

    if (!operands)
        return step->name;
    if (e->option & RESULT)
        return nnref_arena_printf(scratch, "%s and %s", operands, step->name);
    return e->has_one_step ? operands : nnref_arena_printf(scratch, "%s of %s", operands, step->name);
}

static const char *what_is_narrowed(nnref_experiment *e, const nnref_leaf *step)
{
    const char *name = name_narrowed(e, step);
    int parts = e->option & ~CUTS;
    bool is_plural = parts == RESULT ? strcmp(name, "the squares") == 0 || strcmp(name, "the exponentials") == 0
                                     : parts != FIRST && parts != SECOND;

    return nnref_arena_printf(&e->job->scratch, "%s %s %s", name, is_plural ? "are" : "is",
                              e->option & CUTS ? "cut" : "rounded");
}

/* The number is the type. */
static bool narrow_float(nnref_experiment *e, const nnref_leaf *step)
{
    nnref_dtype dtype = (nnref_dtype)e->candidate->number;
    bool overflows = false;

    for (size_t slot = 0; slot < 2; slot++) {
        if (!(e->option & FIRST << slot))
            continue;
        if (slot >= step->v->n_in || !nnref_op_takes_data(step->op, slot) || !is_wider(step->in[slot], dtype))
            return false;
        round_all(nnref_copy_operand(e, step, slot), dtype, e->option & CUTS);
    }
    if (!nnref_run_leaf(e, step))
        return false;
    const nnref_view *result = e->option & RESULT ? nnref_copy_result(e, step) : NULL;
    round_all(result, dtype, e->option & CUTS);
    for (int64_t i = 0; result && i < result->count; i++)
        overflows |= isinf(nnref_load(result, i).f);
    nnref_say(e, "%s to %s, which keeps %d bits%s", what_is_narrowed(e, step), nnref_dtype_name(dtype),
              nnref_dtypes[dtype].frac + 1, overflows ? " and overflows" : "");
    return true;
}

void nnref_keep_bits(nnref_experiment *e, const nnref_leaf *step, size_t slot, int bits, double (*to_whole)(double))
{
    nnref_dtype dtype = step->in[slot]->declared;
    double most = nnref_normal_max(dtype);
    nnref_spacing kept = nnref_spacing_of(dtype);
    const nnref_view *operand = nnref_copy_operand(e, step, slot);

    kept.epsilon = ldexp(1, 1 - bits);
    for (int64_t i = 0; operand && i < operand->count; i++) {
        double value = nnref_load(operand, i).f;
        if (!isfinite(value))
            continue;
        double place = nnref_gap_at(kept, value);
        value = to_whole(value / place) * place;
        nnref_store_real(operand, i, fabs(value) > most ? copysign(INFINITY, value) : value);
    }
}

/* The number is how many significant bits the operands of a product keep. */
static bool keep_fewer_bits(nnref_experiment *e, const nnref_leaf *step)
{
    int bits = (int)e->candidate->number;

    for (size_t slot = 0; slot < 2; slot++) {
        if (!(e->option & FIRST << slot))
            continue;
        if (nnref_dtypes[step->in[slot]->declared].frac < bits)
            return false;
        nnref_keep_bits(e, step, slot, bits, e->option & CUTS ? trunc : nearbyint);
    }
    nnref_say(e, "%s to %d significant bits", what_is_narrowed(e, step), bits);
    return nnref_run_leaf(e, step);
}

/* The number is the bits, and option 1 saturates. */
static void narrow_all(const nnref_experiment *e, const nnref_view *view)
{
    int bits = (int)e->candidate->number;
    int64_t most = (INT64_C(1) << (bits - 1)) - 1;

    for (int64_t i = 0; view && i < view->count; i++) {
        int64_t value = nnref_load(view, i).i;
        nnref_store(
            view, i,
            nnref_int(e->option ? nnref_clip(value, -most - 1, most) : nnref_sign_extend((uint64_t)value, bits)));
    }
}

static void convolve_narrow(const nnref_args *x, const nnref_conv *c)
{
    if (!nnref_convolve(x, c) && !nnref_is_float(c->output.dtype))
        narrow_all(nnref_experiment_of(x), &c->output);
}

static bool narrow_integer(nnref_experiment *e, const nnref_leaf *step)
{
    bool is_product = nnref_op_is(step->op, NNREF_DOT_PRODUCT);

    nnref_say(e, "%s is kept in %.0f bits, and %s", is_product ? "the sum" : step->name, e->candidate->number,
              e->option ? "saturates" : "wraps");
    e->convolve = is_product ? convolve_narrow : NULL;
    if (nnref_run_leaf(e, step) && !is_product)
        narrow_all(e, nnref_copy_result(e, step));
    return true;
}

/* The option is the input that takes the result's place. */
static bool skip(nnref_experiment *e, const nnref_leaf *step)
{
    size_t slot = (size_t)e->option;
    const nnref_array *input = slot < step->v->n_in && nnref_op_takes_data(step->op, slot) ? step->in[slot] : NULL;

    if (!input || step->v->n_out != 1 || input->declared != step->v->out[0].dtype || !nnref_run_leaf(e, step) ||
        input->view.count != step->out[0]->view.count)
        return false;
    const nnref_view *result = nnref_copy_result(e, step);
    for (int64_t i = 0; result && i < result->count; i++)
        nnref_store(result, i, nnref_load(&input->view, i));
    if (e->has_one_step)
        nnref_say(e, "the operator is not applied: the result is its %s",
                  nnref_port_at(step->op->signature.inputs, slot)->name);
    else
        nnref_say(e, "step %zu of its formula, %s, is left out", e->steps_run, step->op->name);
    return true;
}

/* The option chooses among the counts that a kernel could take for the right one. */
static bool other_divisor(nnref_experiment *e, const nnref_leaf *step)
{
    if (!nnref_run_leaf(e, step) || !step->out[0]->view.count || !nnref_is_float(step->out[0]->declared))
        return false;
    int64_t count = step->in[0]->view.count / step->out[0]->view.count, block = INT64_C(1) << e->option;
    int64_t divisor =
        e->option < 3 ? (int64_t[]){count - 1, count + 1, 1}[e->option] : nnref_div_ceil(count, block) * block;
    const nnref_view *result = divisor > 0 && divisor != count ? nnref_copy_result(e, step) : NULL;
    for (int64_t i = 0; result && i < result->count; i++)
        nnref_store_real(result, i, nnref_load(result, i).f * (double)count / (double)divisor);
    nnref_say(e, "%s divides by %" PRId64 "%s, not by %" PRId64, e->has_one_step ? "the mean" : step->name, divisor,
              e->option == 0 ? " (n - 1)" : "", count);
    return result != NULL;
}

static void add_to_all(const nnref_view *view, double number)
{
    for (int64_t i = 0; view && i < view->count; i++)
        nnref_store_real(view, i, nnref_load_real(view, i) + number);
}

/* The number is what the step before has added. */
static bool add_late(nnref_experiment *e, const nnref_leaf *step)
{
    if (!step->v->n_in || !step->in[0] || !nnref_is_float(step->in[0]->declared) ||
        !nnref_is_float(step->v->out[0].dtype))
        return false;
    add_to_all(nnref_copy_operand(e, step, 0), -e->candidate->number);
    if (!nnref_run_leaf(e, step))
        return false;
    add_to_all(nnref_copy_result(e, step), e->candidate->number);
    if (nnref_op_is(step->op, NNREF_POSITIVE_DOMAIN) && e->candidate->number > 0 && e->candidate->number < 0.1)
        nnref_say(e, "epsilon is added outside the root: after %s, not before it", step->op->name);
    else
        nnref_say(e, "%.4g is added after %s, not before it", e->candidate->number, step->op->name);
    return true;
}

const nnref_variant nnref_step_variants[] = {
    [NARROW_FLOAT] = {"narrow-float", .change_step = narrow_float},
    [ROUNDED_FUNCTION] = {NNREF_APPROXIMATION_ID, .change_step = narrow_float},
    [FEWER_BITS] = {"narrow-float", .change_step = keep_fewer_bits},
    [NARROW_INTEGER] = {"narrow-integer", .change_step = narrow_integer},
    [SKIPPED] = {"step-skipped", .change_step = skip},
    [DIVISOR] = {"other-divisor", {NNREF_REDUCTION | NNREF_SUM | NNREF_TRUNCATES}, .change_step = other_divisor},
    [ADDED_LATE] = {"constant-added-late", .change_step = add_late},
    {0},
};

typedef struct site {
    nnref_search *s;
    size_t place, step;
    const nnref_logged_step *logged;
    bool is_alone; /* in its operator */
} site;

static void offer(const site *at, int variant, int option, double number, double bits)
{
    if (nnref_has_time(at->s))
        nnref_offer(at->s, &(nnref_candidate){&nnref_step_variants[variant], option, at->place, at->place, at->step,
                                              number, .bits = BITS + bits});
}

static bool overflows(const nnref_view *view, nnref_dtype dtype)
{
    double most = nnref_normal_max(dtype);

    for (int64_t i = 0; i < view->count; i++)
        if (fabs(nnref_load(view, i).f) > most && isfinite(nnref_load(view, i).f))
            return true;
    return false;
}

/* A type is tried if its last place suits the size of the error, or if it is fp16 and the result overflows it. One
 * value all over the tensor is no evidence of any rounding. */
static void try_narrow_floats(const site *at)
{
    static const nnref_dtype types[] = {NNREF_FP16, NNREF_BF16, NNREF_FP8E4M3, NNREF_FP8E5M2};
    static const int options[] = {RESULT, FIRST, SECOND, FIRST | SECOND, FIRST | RESULT, FIRST | SECOND | RESULT};
    const nnref_logged_step *step = at->logged;
    bool has_operands = at->is_alone || nnref_op_is(step->op, NNREF_DOT_PRODUCT);
    int variant = at->is_alone && nnref_op_is(step->op, NNREF_APPROXIMATED) ? ROUNDED_FUNCTION : NARROW_FLOAT;

    for (size_t t = 0; t < NNREF_COUNT(types); t++) {
        double last_places = ldexp(at->s->relative_error, nnref_dtypes[types[t]].frac);
        bool is_narrower = is_wider(step->result, types[t]);
        if (types[t] == NNREF_FP16 && is_narrower && overflows(&step->result->view, types[t]))
            offer(at, NARROW_FLOAT, RESULT, types[t], 0);
        if (last_places > 32 || at->s->relative_error > 0.5 || last_places < 1.0 / 512 || at->s->d->has_one_value)
            continue;
        for (size_t i = 0; i < (has_operands ? NNREF_COUNT(options) : 1); i++) {
            if (options[i] & RESULT && !is_narrower)
                continue;
            offer(at, options[i] == RESULT ? variant : NARROW_FLOAT, options[i], types[t], 1 + (double)i / 8);
            if (types[t] == NNREF_BF16)
                offer(at, options[i] == RESULT ? variant : NARROW_FLOAT, options[i] | CUTS, types[t],
                      2 + (double)i / 8);
        }
    }
}

/* A product's relative error is about that of its operands. */
static void try_fewer_bits(const site *at)
{
    static const int options[] = {FIRST | SECOND, FIRST, SECOND};
    double expected = round(-log2(at->s->relative_error));

    for (int more = -1; more <= 1 && expected > 2 && expected < DBL_MANT_DIG && !nnref_has_fit(at->s); more++)
        for (size_t i = 0; i < 2 * NNREF_COUNT(options); i++)
            offer(at, FEWER_BITS, options[i / 2] | (i % 2 ? CUTS : 0), expected + more, 6);
}

static void try_narrow_integers(const site *at)
{
    bool is_product = nnref_op_is(at->logged->op, NNREF_DOT_PRODUCT);
    int held = is_product ? 48 : nnref_dtypes[at->logged->result->declared].bits;

    for (int bits = 32; bits >= 8; bits -= bits > 16 ? 1 : 4)
        for (int saturates = 0; saturates <= 1 && bits < held && (bits % 4 == 0 || is_product); saturates++)
            offer(at, NARROW_INTEGER, saturates, bits, bits % 16 ? 2 : -2);
}

static double added_before(const nnref_search *s, size_t place, size_t step)
{
    const nnref_step_log *log = &s->smooth.logs[step > 1 || place == 0 ? place : place - 1];
    size_t before = step > 1 || place == 0 ? step - 1 : log->count;

    return before ? log->steps[before - 1].added : 0;
}

/* In a definition, integers and truth values only steer the floats. */
static bool is_of_interest(const site *at)
{
    nnref_dtype dtype = at->logged->result->declared;

    if (at->logged->op->moves_elements || dtype == NNREF_BOOL)
        return false;
    return nnref_is_float(dtype) || at->is_alone || nnref_op_is(at->logged->op, NNREF_DOT_PRODUCT);
}

void nnref_infer_steps(nnref_search *s, size_t place)
{
    enum { DIVISORS = 9 };
    const nnref_step_log *log = &s->smooth.logs[place];

    for (int turn = s->d->is_constant; turn < 2; turn++) {
        for (size_t step = 1; step <= log->count; step++) {
            site at = {s, place, step, &log->steps[step - 1], log->count == 1};
            if (!is_of_interest(&at))
                continue;
            if (turn == 1) { /* which takes longest */
                (nnref_is_float(at.logged->result->declared) ? try_narrow_floats : try_narrow_integers)(&at);
                if (nnref_is_float(at.logged->result->declared) && nnref_op_is(at.logged->op, NNREF_DOT_PRODUCT) &&
                    !s->d->has_one_value)
                    try_fewer_bits(&at);
                continue;
            }
            for (int option = 0;
                 option < DIVISORS && nnref_op_matches(at.logged->op, &nnref_step_variants[DIVISOR].ops); option++)
                offer(&at, DIVISOR, option, 0, option == 0 ? -2 : 1);
            if (added_before(s, place, step) != 0)
                offer(&at, ADDED_LATE, 0, added_before(s, place, step), 0);
            for (int slot = 0; slot < 2; slot++)
                offer(&at, SKIPPED, slot, 0, 0);
        }
    }
}
