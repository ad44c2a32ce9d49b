/* Random rules: what a profile decides for unknown sizes must be what it decides for every concrete size, where only
 * plain integer arithmetic is at work. A condition that it leaves must hold for just the sizes that the rule does. */
#include <nnref/target.h>
#include <stdio.h>
#include <string.h>

#include "case_files.h"

enum { RULES = 1500, LONGEST = 4096 };

typedef struct writer {
    uint64_t seed;
    char text[LONGEST];
    size_t length;
} writer;

static size_t below(writer *w, size_t count)
{
    w->seed = w->seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(w->seed >> 33) % count;
}

static void put(writer *w, const char *text)
{
    w->length += (size_t)snprintf(w->text + w->length, LONGEST - w->length, "%s", text);
    assert_true(w->length < LONGEST);
}

#define PUT_ONE_OF(w, ...) put(w, (const char *[]){__VA_ARGS__}[below(w, NNREF_COUNT((const char *[]){__VA_ARGS__}))])

static void put_number(writer *w, int depth)
{
    size_t form = below(w, 40);

    if (form == 0) {
        PUT_ONE_OF(w, "9223372036854775807", "(-9223372036854775807 - 1)", "4611686018427387904", "4294967296", "2.0");
    } else if (depth == 0 || form < 6) {
        PUT_ONE_OF(w, "N", "N", "W", "W", "output.shape[2]", "output.shape[2]", "0", "1", "2", "3", "4", "8", "(-3)");
    } else {
        bool is_call = form < 11;
        put(w, form < 9 ? "min(" : is_call ? "max(" : "(");
        put_number(w, depth - 1);
        if (form < 28) {
            PUT_ONE_OF(w, is_call ? ", " : " + ", is_call ? ", " : " - ", is_call ? ", " : " * ");
            put_number(w, depth - 1);
        } else if (form < 31) {
            PUT_ONE_OF(w, " / ", " % ");
            put_number(w, depth - 1);
        } else {
            PUT_ONE_OF(w, " / 2", " / 3", " / 4", " % 2", " % 3", " % 4", " * 2");
        }
        put(w, ")");
    }
}

static void put_claim(writer *w, int depth)
{
    PUT_ONE_OF(w, "(", "(", "(", "(not ");
    if (depth > 0 && below(w, 4) == 0) {
        put_claim(w, depth - 1);
        PUT_ONE_OF(w, " and ", " or ");
        put_claim(w, depth - 1);
    } else {
        put_number(w, (int)below(w, 4));
        PUT_ONE_OF(w, " == ", " != ", " < ", " <= ", " > ", " >= ");
        put_number(w, (int)below(w, 3));
    }
    put(w, ")");
}

static nnref_context *context_for(const char *rule, nnref_target **target)
{
    char text[2 * LONGEST];
    nnref_context *context = nnref_context_new(NULL);
    nnref_error error;

    (void)snprintf(text, sizeof text,
                   "source: s\noperators: [nn.pool]\ndefine: {N: 'input.shape[0]', W: 'input.shape[2]'}\n"
                   "rules: [{id: r, require: '%s', message: m}]",
                   rule);
    files_put_text("p.yaml", text);
    if (nnref_target_load("p.yaml", target, &error) != NNREF_OK)
        fail_msg("%s: %s", rule, error.message);
    nnref_context_set_target(context, *target);
    return context;
}

/* Of a pool of [N, 1, W] whose output has (W + 1)/2 columns. NNREF_ERROR if the rule overflows or divides by zero. */
static nnref_verdict judge(const nnref_context *context, int64_t n, int64_t w, char *condition)
{
    nnref_attr attrs[] = {NNREF_STRING("kind", "max"), NNREF_INTS("kernel", 1), NNREF_INTS("stride", 2)};
    nnref_tensor input = {"input", NNREF_FP32, 3, (int64_t[]){n, 1, w},
                          (const char *[]){n < 0 ? "N" : NULL, NULL, w < 0 ? "W" : NULL}};
    nnref_result *result = NULL;
    nnref_status status = nnref_validate(
        context, &(nnref_call){sizeof(nnref_call), "nn.pool", attrs, NNREF_COUNT(attrs), &input, 1}, &result);
    nnref_verdict verdict = NNREF_ERROR;

    if (status != NNREF_UNREADABLE) {
        const nnref_placement *placement = nnref_result_placement(result, 0);
        verdict = placement->verdict;
        assert_int_not_equal(verdict, NNREF_ERROR);
        if (verdict == NNREF_CONDITIONAL)
            (void)snprintf(condition, LONGEST, "%s", nnref_result_finding(result, placement->first_finding)->message);
    }
    nnref_result_free(result);
    return verdict;
}

static nnref_verdict check_rule(const char *rule)
{
    static const int64_t sizes[] = {1, 2, 3, 4, 5, 8, 13, 1000};
    char condition[LONGEST];
    nnref_target *target = NULL, *restated = NULL;
    nnref_context *context = context_for(rule, &target);
    nnref_verdict symbolic = judge(context, NNREF_UNKNOWN, NNREF_UNKNOWN, condition);
    /* A condition shows 2.0 as 2, so it is not read back if the rule has a float. */
    bool reads_back =
        symbolic == NNREF_CONDITIONAL && !strstr(rule, "2.0") && !strstr(condition, "9223372036854775808");
    nnref_context *by_condition = reads_back ? context_for(condition, &restated) : NULL;

    for (size_t i = 0; i < NNREF_COUNT(sizes) * NNREF_COUNT(sizes); i++) {
        int64_t n = sizes[i / NNREF_COUNT(sizes)], w = sizes[i % NNREF_COUNT(sizes)];
        nnref_verdict concrete = judge(context, n, w, condition);
        nnref_verdict promised = reads_back ? judge(by_condition, n, w, condition) : symbolic;
        assert_int_not_equal(concrete, NNREF_CONDITIONAL);
        if (concrete != NNREF_ERROR && promised != NNREF_ERROR && promised != NNREF_CONDITIONAL && promised != concrete)
            fail_msg("%s is %s for N = %d and W = %d", rule, nnref_verdict_name(concrete), (int)n, (int)w);
    }
    nnref_context_free(context);
    nnref_context_free(by_condition);
    nnref_target_free(target);
    nnref_target_free(restated);
    return symbolic;
}

static void symbolic_verdicts_agree_with_concrete_ones(void **state)
{
    writer w = {.seed = 1};
    int counts[NNREF_ERROR + 1] = {0};

    (void)state;
    for (int i = 0; i < RULES; i++) {
        w.length = 0;
        put_claim(&w, 2);
        nnref_verdict verdict = check_rule(w.text);
        counts[verdict] += strchr(w.text, 'N') || strchr(w.text, 'W');
    }
    assert_in_range(counts[NNREF_VALID], RULES / 10, RULES);
    assert_in_range(counts[NNREF_UNSUPPORTED], RULES / 10, RULES);
    assert_in_range(counts[NNREF_CONDITIONAL], RULES / 10, RULES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {FOLDER_TEST(symbolic_verdicts_agree_with_concrete_ones)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
