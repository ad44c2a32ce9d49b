/* Claims on sizes: each is proved, refuted, or left as conditions in their simplest form. */
#include "validate/expr.h"
#include "validate/validator.h"

/* One condition of an open claim. */
typedef struct nnref_clause {
    const char *text;
    const struct nnref_clause *next;
    bool is_choice;    /* the text has an "or" */
    nnref_dim size;    /* if this is unknown, the condition says... */
    nnref_range range; /* ...that it lies in here */
} clause;

static nnref_claim open_claim(nnref_validator *v, clause only)
{
    return (nnref_claim){NNREF_OPEN, nnref_arena_copy(&v->job->scratch, &only, 1, sizeof only)};
}

static nnref_truth decide(nnref_job *job, nnref_dim size, nnref_range wanted, bool given)
{
    nnref_range both = nnref_range_meet(nnref_expr_range(size, given), wanted);
    bool has_low = wanted.low > INT64_MIN, has_high = wanted.high < INT64_MAX;

    if (both.low > both.high || (has_low && nnref_expr_proves_le(job, size, nnref_dim_of(wanted.low - 1), given)) ||
        (has_high && nnref_expr_proves_le(job, nnref_dim_of(wanted.high + 1), size, given)))
        return NNREF_FALSE;
    bool inside = (!has_low || nnref_expr_proves_le(job, nnref_dim_of(wanted.low), size, given)) &&
                  (!has_high || nnref_expr_proves_le(job, size, nnref_dim_of(wanted.high), given));
    return inside ? NNREF_TRUE : NNREF_OPEN;
}

/* "core SIGN bound", with the negative terms moved to the right. */
static const char *relation_text(nnref_validator *v, const nnref_expr *core, const char *sign, int64_t bound)
{
    nnref_poly all = nnref_poly_of(nnref_dim_from(core)), left = {0}, right = nnref_poly_of(nnref_dim_of(bound));

    for (size_t i = 0; i < all.count; i++) {
        nnref_term term = all.term[i];
        nnref_poly *side = term.times > 0 ? &left : &right;
        term.times = imaxabs(term.times);
        nnref_poly_add(side, term);
    }
    return nnref_text(v, "%s %s %s", core->spelling ? core->spelling : nnref_poly_text(&v->job->scratch, &left), sign,
                      nnref_poly_text(&v->job->scratch, &right));
}

static nnref_claim within(nnref_validator *v, nnref_dim size, nnref_range wanted);

/* A range that overflows only widens, which would change a claim. So claims are solved only where none can. */
static bool is_moderate(nnref_dim size, nnref_range wanted, int64_t factor)
{
    const double most = 0x1p60;
    double offset = (double)(size.expr ? size.expr->offset : 0);
    double low = wanted.low > INT64_MIN ? (double)wanted.low : 0,
           high = wanted.high < INT64_MAX ? (double)wanted.high : 0;

    return fabs(offset) + (fmax(fabs(low), fabs(high)) + 1) * (double)factor < most;
}

/* The x for which x/divisor lies in `range`. */
static nnref_range undivided(nnref_range range, int64_t divisor)
{
    return nnref_range_add(nnref_range_mul(range, nnref_range_of(divisor)), nnref_between(0, divisor - 1));
}

/* A claim on a core that is neither proved nor refuted. It is put to the operands of an atom where it can be. */
static nnref_claim restated(nnref_validator *v, const nnref_expr *core, nnref_range wanted)
{
    nnref_dim size = nnref_dim_from(core);
    bool has_low = wanted.low > INT64_MIN, has_high = wanted.high < INT64_MAX;
    nnref_range left = nnref_range_meet(nnref_expr_range(size, false), wanted);

    if (core->kind == NNREF_EXPR_DIV && !core->b.expr && is_moderate(core->a, wanted, core->b.value))
        return within(v, core->a, undivided(wanted, core->b.value));
    if ((core->kind == NNREF_EXPR_MAX || core->kind == NNREF_EXPR_MIN) && has_low != has_high &&
        is_moderate(core->a, wanted, 1) && is_moderate(core->b, wanted, 1)) {
        nnref_claim a = within(v, core->a, wanted), b = within(v, core->b, wanted);
        return (core->kind == NNREF_EXPR_MAX) == has_low ? nnref_either(v, a, b) : nnref_both(v, a, b);
    }
    if (left.low == left.high)
        return open_claim(v, (clause){relation_text(v, core, "==", left.low), .size = size, .range = left});
    if (has_low && has_high) {
        nnref_claim above = within(v, size, nnref_between(wanted.low, INT64_MAX));
        return nnref_both(v, above, within(v, size, nnref_between(INT64_MIN, wanted.high)));
    }
    const char *text = has_low ? relation_text(v, core, ">=", wanted.low) : relation_text(v, core, "<=", wanted.high);
    return open_claim(v, (clause){text, .size = size, .range = wanted});
}

static nnref_claim within(nnref_validator *v, nnref_dim size, nnref_range wanted)
{
    if (!size.expr)
        return nnref_claim_of(wanted.low <= size.value && size.value <= wanted.high);
    nnref_dim core = nnref_dim_from(size.expr->core);
    wanted = nnref_range_solve(wanted, size.expr->scale, size.expr->offset);
    nnref_truth truth = decide(v->job, core, wanted, !v->job->symbols->outer);
    if (truth == NNREF_OPEN)
        return restated(v, core.expr, wanted);
    if (truth == NNREF_FALSE && decide(v->job, core, wanted, false) != NNREF_FALSE)
        return (nnref_claim){NNREF_FALSE, .by_conditions = true};
    return nnref_claim_of(truth == NNREF_TRUE);
}

/* Positive factors do not change a sign: N*C == 8*N is C == 8. */
static nnref_dim without_positive_factors(nnref_job *job, nnref_dim size)
{
    nnref_term first = size.expr && size.expr->n_terms ? size.expr->terms[0] : (nnref_term){0};

    for (size_t i = 0; i < first.degree; i++) {
        nnref_dim factor = nnref_dim_from(first.factor[i]), rest = nnref_expr_exact(job, size, factor);
        if (!nnref_dim_is_poison(rest) && nnref_expr_range(factor, false).low > 0)
            size = rest;
    }
    return size;
}

static nnref_claim relation(nnref_validator *v, nnref_dim a, bool equal, nnref_dim b)
{
    if (nnref_dim_is_poison(a) || nnref_dim_is_poison(b) || nnref_dim_same(a, b))
        return nnref_claim_of(true);
    if (!a.expr && !b.expr)
        return nnref_claim_of(!equal && a.value <= b.value);
    if (!equal && nnref_expr_proves_le(v->job, a, b, !v->job->symbols->outer))
        return nnref_claim_of(true);
    if (nnref_expr_range(a, false).low > nnref_expr_range(b, false).high)
        return nnref_claim_of(false);
    nnref_dim excess = without_positive_factors(v->job, nnref_expr_sum(v->job, 1, a, -1, b));
    nnref_range wanted = nnref_between(equal ? 0 : INT64_MIN, 0);
    if (!nnref_dim_is_poison(excess) && is_moderate(excess, wanted, 1))
        return within(v, excess, wanted);
    return open_claim(
        v, (clause){nnref_text(v, "%s %s %s", nnref_dim_text(v, a), equal ? "==" : "<=", nnref_dim_text(v, b))});
}

nnref_claim nnref_eq(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return relation(v, a, true, b);
}

nnref_claim nnref_le(nnref_validator *v, nnref_dim a, nnref_dim b)
{
    return relation(v, a, false, b);
}

nnref_claim nnref_power_of_two(nnref_validator *v, nnref_dim a)
{
    if (!a.expr || nnref_dim_is_poison(a))
        return nnref_claim_of(a.expr || (a.value > 0 && (a.value & (a.value - 1)) == 0));
    nnref_range range = nnref_expr_range(a, false);
    int64_t divisor = nnref_gcd(range.step, range.rest);
    if (divisor & (divisor - 1))
        return nnref_claim_of(false);
    return open_claim(v, (clause){nnref_text(v, "%s is a power of two", a.expr->text)});
}

static bool has_clause(nnref_claim claim, const char *text)
{
    for (const clause *c = claim.clauses; c; c = c->next)
        if (strcmp(c->text, text) == 0)
            return true;
    return false;
}

static bool implies(nnref_claim a, nnref_claim b)
{
    for (const clause *c = b.clauses; c; c = c->next)
        if (!has_clause(a, c->text))
            return false;
    return true;
}

const char *nnref_claim_text(nnref_validator *v, nnref_claim claim)
{
    const char *text = "";

    for (const clause *c = claim.clauses; c; c = c->next)
        text = nnref_text(v, c->is_choice && claim.clauses->next ? "%s%s(%s)" : "%s%s%s", text, *text ? " and " : "",
                          c->text);
    return text;
}

static const char *enclosed_text(nnref_validator *v, nnref_claim claim)
{
    return nnref_text(v, claim.clauses && claim.clauses->next ? "(%s)" : "%s", nnref_claim_text(v, claim));
}

nnref_claim nnref_either(nnref_validator *v, nnref_claim a, nnref_claim b)
{
    if (a.truth == NNREF_FALSE && b.truth == NNREF_FALSE)
        return a.by_conditions ? a : b;
    if (a.truth != NNREF_OPEN || b.truth != NNREF_OPEN)
        return a.truth == NNREF_TRUE || b.truth == NNREF_FALSE ? a : b;
    if (implies(b, a) || implies(a, b))
        return implies(b, a) ? a : b;
    const char *text = nnref_text(v, "%s or %s", enclosed_text(v, a), enclosed_text(v, b));
    return open_claim(v, (clause){text, .is_choice = true});
}

nnref_claim nnref_both(nnref_validator *v, nnref_claim a, nnref_claim b)
{
    if (a.truth != NNREF_OPEN || b.truth != NNREF_OPEN)
        return a.truth == NNREF_FALSE || b.truth == NNREF_TRUE ? a : b;
    nnref_claim all = b;
    const clause **link = &all.clauses;
    for (const clause *c = a.clauses; c; c = c->next) {
        clause *copy = has_clause(b, c->text) ? NULL : nnref_arena_copy(&v->job->scratch, c, 1, sizeof *c);
        if (copy) {
            copy->next = b.clauses;
            *link = copy;
            link = &copy->next;
        }
    }
    return all;
}

/* Notes a condition. False if it has been stated already, for a verdict as grave.
 *
 * Later claims rely only on conditions whose failure is an error. That outranks every other verdict, so leaving out
 * what follows from them never changes the verdict for any sizes. */
static bool is_news(nnref_job *job, const clause *c, nnref_verdict verdict)
{
    nnref_symbols *symbols = nnref_symbols_of(job);
    size_t before = symbols ? nnref_names_find(&symbols->stated, c->text) : NNREF_NOT_FOUND;

    if (!symbols || (before != NNREF_NOT_FOUND && before >= verdict))
        return false;
    if (job->tentative)
        return true;
    nnref_names_put(&symbols->stated, &job->arena, nnref_arena_text(&job->arena, c->text), verdict);
    if (verdict == NNREF_ERROR)
        nnref_expr_learn(job, c->size, c->range);
    return true;
}

void nnref_assume(nnref_validator *v, nnref_claim claim)
{
    for (const clause *c = claim.clauses; c && !v->job->running; c = c->next)
        is_news(v->job, c, NNREF_ERROR);
}

bool nnref_refuted(nnref_validator *v, nnref_claim claim, const char *rule, const char *argument)
{
    const nnref_rule *row = claim.clauses && !v->job->running ? v->job->tables->find_rule(rule) : NULL;

    if (row && !nnref_versions_have(row->versions, nnref_job_version(v->job)))
        return false;
    for (const clause *c = claim.clauses; c && !v->job->running; c = c->next)
        if (!row || is_news(v->job, c, row->verdict))
            nnref_job_condition(v->job, rule, argument, c->text);
    if (claim.by_conditions && v->job->symbols->stated.count)
        v->job->afterword = ", given the earlier conditions";
    return claim.truth == NNREF_FALSE;
}
