/* Judging one operator by a profile's rules. */
#include "files/error.h"
#include "target/profile.h"

enum { MOST_STEPS = 1000000 };

typedef struct judge {
    nnref_evaluator e;
    nnref_objection *objections;
    size_t n_objections;
    bool refused;
    /* The first rule that could not be worked out. */
    const nnref_profile_rule *faulty;
    const nnref_term *faulty_term;
    const char *fault;
} judge;

static nnref_value evaluate(judge *j, const nnref_profile_rule *rule, const nnref_term *term)
{
    j->e.faulty = NULL;
    nnref_value value = nnref_term_evaluate(&j->e, term, NULL);
    if (value.kind == NNREF_VALUE_FAULT && !j->faulty) {
        j->faulty = rule;
        j->faulty_term = j->e.faulty;
        j->fault = value.text;
    }
    return value;
}

/* Whether the rule holds: `require`, or else not `when`. */
static nnref_value claim_of(judge *j, const nnref_profile_rule *rule)
{
    nnref_evaluator *e = &j->e;
    nnref_value exempt = rule->when ? nnref_value_not(e, evaluate(j, rule, rule->when)) : nnref_value_bool(false);

    if (exempt.kind == NNREF_VALUE_FAULT || nnref_value_is(exempt, true))
        return exempt;
    return nnref_value_apply(e, NNREF_SIGN_OR, exempt, evaluate(j, rule, rule->require));
}

static const char *hint_for(judge *j, const nnref_profile_rule *rule, nnref_value claim)
{
    if (claim.kind == NNREF_VALUE_UNKNOWN && claim.ties)
        return nnref_format(&j->e, "give %s one name: %s",
                            claim.count == 1 ? "these two dimensions" : "each pair of dimensions", claim.ties);
    if (rule->hint)
        return evaluate(j, rule, rule->hint).text;
    return claim.kind == NNREF_VALUE_UNKNOWN ? "make the sizes in it static" : NULL;
}

/* For a claim that is false or unknown. False if a text could not be worked out. */
static bool phrase(judge *j, const nnref_profile_rule *rule, nnref_value claim, nnref_objection *objection)
{
    nnref_evaluator *e = &j->e;
    bool unknown = claim.kind == NNREF_VALUE_UNKNOWN;
    nnref_value late = rule->defer_if ? evaluate(j, rule, rule->defer_if) : nnref_value_bool(false);

    if (unknown && (!rule->about.refuses_unknown || nnref_value_is(late, true))) {
        objection->verdict = NNREF_CONDITIONAL;
        objection->message = claim.text;
        return true;
    }
    nnref_value message = evaluate(j, rule, rule->message);
    objection->verdict = nnref_value_is(late, true) ? NNREF_CONDITIONAL : NNREF_UNSUPPORTED;
    objection->hint = hint_for(j, rule, claim);
    objection->message = nnref_format(e, "%s%s%s", message.text,
                                      unknown                      ? ": cannot prove that "
                                      : nnref_value_is(late, true) ? "; this will fail at run time"
                                                                   : "",
                                      unknown ? claim.text : "");
    return j->faulty != rule && message.kind != NNREF_VALUE_FAULT;
}

static void judge_rule(judge *j, const nnref_applied_rule *applied)
{
    const nnref_profile_rule *rule = applied->rule;
    nnref_objection objection = {sizeof objection, rule->about.id, .source = rule->about.source,
                                 .argument = applied->argument};
    nnref_value claim = claim_of(j, rule);

    if (claim.kind == NNREF_VALUE_FAULT || nnref_value_is(claim, true) || !phrase(j, rule, claim, &objection))
        return;
    j->objections[j->n_objections++] = objection;
    j->refused |= objection.verdict == NNREF_UNSUPPORTED;
}

static void fail(nnref_review *review, nnref_status status, const nnref_origin *origin, const char *format, ...)
    NNREF_PRINTF(4, 5);
static void fail(nnref_review *review, nnref_status status, const nnref_origin *origin, const char *format, ...)
{
    nnref_error error;
    va_list values;

    va_start(values, format);
    nnref_error_vset(&error, origin ? origin->path : NULL, origin ? origin->place : NNREF_NOWHERE, format, values);
    va_end(values);
    nnref_review_fail(review, status, error.message);
}

/* A refusal makes the conditions moot. It also excuses a rule that cannot be worked out, since a rule may rely on
 * another: on the rank, say. */
static void conclude(const judge *j, nnref_review *review)
{
    const char *op = review->call->op;
    const nnref_origin *origin = j->faulty_term ? j->faulty_term->origin : NULL;

    if (j->e.arena.failed)
        nnref_review_fail(review, NNREF_NO_MEMORY, "out of memory");
    else if (nnref_out_of_steps(&j->e))
        fail(review, NNREF_LIMIT, origin, "the profile's rules take over %d steps for one %s", MOST_STEPS, op);
    else if (j->faulty && !j->refused)
        fail(review, NNREF_UNREADABLE, origin, "rule %s cannot be worked out for this %s: %s", j->faulty->about.id, op,
             j->fault);
    else
        for (size_t i = 0; i < j->n_objections; i++)
            if (!j->refused || j->objections[i].verdict == NNREF_UNSUPPORTED)
                nnref_review_object(review, &j->objections[i]);
}

void nnref_profile_review(void *user, nnref_review *review)
{
    const nnref_profile *profile = user;
    const nnref_profile_op *op = nnref_profile_find_op(profile, review->call->op);
    judge j = {.e = {.steps = MOST_STEPS, .review = review, .definitions = &profile->definitions}};
    nnref_evaluator *e = &j.e;

    if (op) {
        j.e.arguments = nnref_term_arguments(e, &op->op);
        j.objections = NNREF_NEW(&e->arena, nnref_objection, op->n_rules);
        for (size_t i = 0; i < op->n_rules && !nnref_out_of_steps(e); i++)
            judge_rule(&j, &op->rules[i]);
        conclude(&j, review);
    } else {
        const char *message = nnref_format(e, "the operator is not among those of %s", profile->about.name);
        nnref_review_object(review, &(nnref_objection){sizeof(nnref_objection), NNREF_TARGET_OPERATOR_RULE, message,
                                                       profile->operator_rule.source, .verdict = NNREF_UNSUPPORTED});
    }
    nnref_arena_free(&e->arena);
}
