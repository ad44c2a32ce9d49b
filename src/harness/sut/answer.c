/* Judging what an implementation made of a case. */
#include "harness/sut/call.h"

static bool blame(harness_test *test, const char *cause, const char *detail)
{
    test->cause = cause;
    test->detail = detail ? detail : "";
    return false;
}

static bool conclude_with(harness_test *test, harness_outcome outcome, const char *reason, const char *message)
{
    return harness_conclude(test, outcome, "%s%s%s", reason, *message ? ": " : "", message);
}

static const char *first_type(const harness_test *test)
{
    return test->n_inputs ? nnref_dtype_name(test->inputs[0].dtype) : NULL;
}

static bool judge_outputs(harness_test *test, const harness_answer *answer)
{
    const nnref_comparison *c = NULL;

    if (harness_compare(test, answer->outputs, answer->n_outputs, NNREF_TRIAL_PARTIAL) == NNREF_ILLEGAL)
        return harness_conclude(test, HARNESS_ERROR, "%s", nnref_result_message(test->result));
    if (harness_judge_values(test))
        return true;
    if (test->outcome != HARNESS_FAILED)
        return false;
    /* A cause that leaves wrong elements unaccounted for does not name the failure. */
    for (size_t i = 0; (c = nnref_result_comparison(test->result, i)); i++)
        if (c->n_causes && c->causes[0].explained == 1)
            return blame(test, c->causes[0].id, NULL);
    return blame(test, "unexplained", first_type(test));
}

static bool judge(harness_test *test, const harness_answer *answer)
{
    static const char *const causes[] = {
        [HARNESS_NO_OUTPUT] = "no-output", [HARNESS_CRASHED] = "crash", [HARNESS_TIMED_OUT] = "timeout"};
    bool legal = harness_expects_legal(test);

    if (answer->kind == HARNESS_UNSUPPORTED)
        return conclude_with(test, HARNESS_SKIPPED, "unsupported by the implementation", answer->message);
    if (answer->kind == HARNESS_REFUSED && !legal)
        return harness_pass(test);
    if (answer->kind == HARNESS_REFUSED) {
        conclude_with(test, HARNESS_FAILED, "it is legal, but was refused", answer->message);
        return blame(test, "refused-legal", first_type(test));
    }
    if (!legal && (answer->kind == HARNESS_COMPUTED || answer->kind == HARNESS_NO_OUTPUT)) {
        test->arena->failed |= harness_validate(test) == NNREF_NO_MEMORY;
        const nnref_finding *finding = nnref_result_finding(test->result, 0);
        harness_conclude(test, HARNESS_FAILED, "it is illegal, but was not refused");
        return blame(test, "accepted-illegal", finding ? finding->rule : NULL);
    }
    if (answer->kind == HARNESS_COMPUTED)
        return judge_outputs(test, answer);
    harness_conclude(test, HARNESS_FAILED, "%s", answer->message);
    return blame(test, causes[answer->kind], answer->detail);
}

bool harness_judge_answer(harness_test *test, const harness_answer *answer)
{
    if (judge(test, answer))
        return true;
    if (test->a_case->expect == NNREF_UNPREDICTABLE && test->outcome == HARNESS_FAILED)
        harness_conclude(test, HARNESS_SKIPPED, "it was not refused, but an unpredictable case need not be");
    return false;
}
