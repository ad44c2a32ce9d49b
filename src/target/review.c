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
    const nnref_term *culprit;
    const char *fault;
} judge;

static nnref_datum work_out(judge *j, const nnref_profile_rule *rule, const nnref_term *term)
{
    j->e.culprit = NULL;
    nnref_datum value = nnref_term_evaluate(&j->e, term, NULL);
    if (value.kind == NNREF_DATUM_FAULT && !j->faulty) {
        j->faulty = rule;
        j->culprit = j->e.culprit;
        j->fault = value.text;
    }
    return value;
}

/* Whether the rule holds: `require`, or else not `when`. */
static nnref_datum claim_of(judge *j, const nnref_profile_rule *rule)
{
    nnref_reckoner *r = &j->e.reckoner;
    nnref_datum exempt = rule->when ? nnref_datum_not(r, work_out(j, rule, rule->when)) : nnref_datum_bool(false);

    if (exempt.kind == NNREF_DATUM_FAULT || nnref_datum_is(exempt, true))
        return exempt;
    return nnref_datum_apply(r, NNREF_SIGN_OR, exempt, work_out(j, rule, rule->require));
}

static const char *hint_for(judge *j, const nnref_profile_rule *rule, nnref_datum claim)
{
    if (claim.kind == NNREF_DATUM_OPEN && claim.ties)
        return nnref_reckoner_format(&j->e.reckoner, "give %s one name: %s",
                                     claim.count == 1 ? "these two dimensions" : "each pair of dimensions", claim.ties);
    if (rule->hint)
        return work_out(j, rule, rule->hint).text;
    return claim.kind == NNREF_DATUM_OPEN ? "make the sizes in it static" : NULL;
}

/* For a claim that is false or open. False if a text could not be worked out. */
static bool phrase(judge *j, const nnref_profile_rule *rule, nnref_datum claim, nnref_objection *objection)
{
    nnref_reckoner *r = &j->e.reckoner;
    bool open = claim.kind == NNREF_DATUM_OPEN;
    nnref_datum late = rule->defer_if ? work_out(j, rule, rule->defer_if) : nnref_datum_bool(false);

    if (open && (!rule->about.refuses_unknown || nnref_datum_is(late, true))) {
        objection->verdict = NNREF_CONDITIONAL;
        objection->message = claim.text;
        return true;
    }
    nnref_datum message = work_out(j, rule, rule->message);
    objection->verdict = nnref_datum_is(late, true) ? NNREF_CONDITIONAL : NNREF_UNSUPPORTED;
    objection->hint = hint_for(j, rule, claim);
    objection->message = nnref_reckoner_format(r, "%s%s%s", message.text,
                                               open                         ? ": cannot prove that "
                                               : nnref_datum_is(late, true) ? "; this will fail at run time"
                                                                            : "",
                                               open ? claim.text : "");
    return j->faulty != rule && message.kind != NNREF_DATUM_FAULT;
}

static void hear(judge *j, const nnref_duty *duty)
{
    const nnref_profile_rule *rule = duty->rule;
    nnref_objection objection = {sizeof objection, rule->about.id, .source = rule->about.source,
                                 .argument = duty->argument};
    nnref_datum claim = claim_of(j, rule);

    if (claim.kind == NNREF_DATUM_FAULT || nnref_datum_is(claim, true) || !phrase(j, rule, claim, &objection))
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
    const nnref_origin *origin = j->culprit ? j->culprit->origin : NULL;

    if (j->e.reckoner.arena.failed)
        nnref_review_fail(review, NNREF_NO_MEMORY, "out of memory");
    else if (nnref_reckoner_spent(&j->e.reckoner))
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
    judge j = {.e = {.reckoner.steps = MOST_STEPS, .glossary = &profile->glossary}};
    nnref_reckoner *r = &j.e.reckoner;

    if (op) {
        j.e.arguments = nnref_term_arguments(r, &op->op, review);
        j.objections = NNREF_NEW(&r->arena, nnref_objection, op->n_duties);
        for (size_t i = 0; i < op->n_duties && !nnref_reckoner_spent(r); i++)
            hear(&j, &op->duties[i]);
        conclude(&j, review);
    } else {
        const char *message = nnref_reckoner_format(r, "the operator is not among those of %s", profile->about.name);
        nnref_review_object(review, &(nnref_objection){sizeof(nnref_objection), NNREF_TARGET_OPERATOR_RULE, message,
                                                       profile->source, .verdict = NNREF_UNSUPPORTED});
    }
    nnref_arena_free(&r->arena);
}
