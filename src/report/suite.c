#include "report/suite.h"

#include <inttypes.h>
#include <stdlib.h>

/* One test's part of each report. It is made while the case is loaded, and waits for its turn. */
typedef struct item {
    report_writer text;
    json_object *json;
    report_case a_case; /* it owns the result */
    nnref_arena arena;
    bool verdict_only, warned, refused;
} item;

static void put_label(report_writer *out, harness_outcome outcome)
{
    static const struct {
        const char *text;
        report_style style;
    } labels[HARNESS_N_OUTCOMES] = {[HARNESS_PASSED] = {"ok  ", REPORT_GOOD},
                                    [HARNESS_FAILED] = {"FAIL", REPORT_BAD},
                                    [HARNESS_SKIPPED] = {"skip", REPORT_DOUBTFUL},
                                    [HARNESS_ERROR] = {"FAIL", REPORT_BAD}};

    report_styled(out, labels[outcome].style, "%s ", labels[outcome].text);
}

void report_test(report_writer *out, const harness_test *test)
{
    if (test->a_case)
        report_put(out, "%s: %s%s", report_place(test, NULL), test->a_case->name, test->reason ? ": " : "");
    report_line(out, "%s", test->reason ? test->reason : "");
    if (test->outcome == HARNESS_FAILED || harness_warned(test))
        report_details(out, test, false);
}

static bool has_details(const harness_test *test)
{
    return test->outcome == HARNESS_FAILED || test->outcome == HARNESS_SKIPPED || harness_warned(test);
}

static void json_test(json_object *object, const report_suite *suite, const report_case *a_case,
                      const harness_test *test)
{
    harness_json_text(object, "path", a_case->path);
    harness_json_text(object, "case", a_case->name);
    harness_json_text(object, "status", harness_outcome_name(test->outcome));
    harness_json_text(object, "reason", test->reason);
    harness_json_bool(object, "verdict_only", test->verdict_only);
    harness_json_text(object, "op", a_case->op);
    harness_json_text(object, "verdict", test->verdict);
    if (has_details(test))
        report_json_details(object, test);
    if (suite->has_sut && test->a_case)
        harness_json_text(object, "cause", test->cause);
}

static bool has_cause(const nnref_result *result)
{
    const nnref_comparison *c = NULL;

    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++)
        if (c->n_causes)
            return true;
    return false;
}

static void free_item(item *it)
{
    report_free(&it->text);
    json_object_put(it->json);
    nnref_result_free(it->a_case.result);
    nnref_arena_free(&it->arena);
    free(it);
}

static void *make_item(void *user, const char *source, harness_test *test)
{
    const report_suite *suite = user;
    report_case a_case = test->a_case ? report_case_of(test)
                                      : (report_case){.path = source, .outcome = test->outcome, .reason = test->reason};
    item *it = calloc(1, sizeof *it);

    if (!it)
        return NULL;
    *it = (item){.text.colour = suite->out->colour,
                 .a_case.outcome = test->outcome,
                 .verdict_only = test->verdict_only,
                 .warned = harness_warned(test),
                 .refused =
                     suite->has_sut && test->a_case && test->outcome == HARNESS_PASSED && !harness_expects_legal(test)};
    if (suite->json) {
        it->json = harness_need(test->session, json_object_new_object());
        json_test(it->json, suite, &a_case, test);
    } else if (test->reason || suite->verbose || (it->warned && has_cause(test->result))) {
        report_open(&it->text);
        put_label(&it->text, test->outcome);
        report_test(&it->text, test);
        test->arena->failed |= !report_text(&it->text);
    }
    if (suite->summary->junit || suite->summary->html) { /* else the outcome is enough */
        it->a_case = report_copy_case(&it->arena, &a_case);
        if (has_details(test))
            test->result = NULL;
        else
            it->a_case.result = NULL;
    }
    if (!test->arena->failed && !it->arena.failed)
        return it;
    free_item(it);
    return NULL;
}

static void take_items(void *user, const char *source, void **items, size_t count)
{
    report_suite *suite = user;
    size_t passed = 0;

    for (size_t i = 0; i < count; i++) {
        item *it = items[i];
        if (!it)
            continue;
        passed += it->a_case.outcome == HARNESS_PASSED;
        suite->warned += it->warned;
        suite->summary->verdict_only += it->verdict_only;
        suite->summary->refused += it->refused;
        report_add_case(suite->summary, &it->a_case);
        if (it->json)
            harness_json_add(suite->cases, NULL, json_object_get(it->json));
        if (it->text.text)
            report_raw(suite->out, "%s", it->text.text);
        free_item(it);
    }
    if (!count || passed < count || suite->json || suite->quiet || suite->verbose)
        return;
    report_styled(suite->out, REPORT_GOOD, "ok  ");
    report_line(suite->out, " %s (%zu case%s)", source, count, harness_plural(count));
}

harness_listener report_suite_listener(report_suite *suite)
{
    suite->cases = harness_json_array(suite->json, "cases");
    return (harness_listener){.on_test = make_item, .on_source = take_items, .user = suite};
}

static void json_group(json_object *object, const harness_group *group)
{
    harness_json_text(object, "cause", group->cause);
    harness_json_text(object, "op", group->op);
    harness_json_text(object, "detail", *group->detail ? group->detail : NULL);
    harness_json_int(object, "count", (int64_t)group->count);
    harness_json_text(object, "path", group->path);
    harness_json_text(object, "case", group->name);
    harness_json_int(object, "elements", group->size);
    harness_json_text(object, "shrunk", group->shrunk);
    harness_json_index(object, "shrunk_elements", group->shrunk ? group->shrunk_size : -1);
    harness_json_text(object, "not_shrunk", group->not_shrunk);
}

static void print_group(report_writer *out, const harness_group *group)
{
    report_put(out, "%7zu  ", group->count);
    report_styled(out, REPORT_BOLD, "%s", group->cause);
    report_line(out, " in %s%s%s", group->op, *group->detail ? ", " : "", group->detail);
    report_line(out, "         smallest: %s: %s (%" PRId64 " input elements)", group->path, group->name, group->size);
    if (group->shrunk)
        report_line(out, "         shrunk to %" PRId64 ": %s", group->shrunk_size, group->shrunk);
    if (group->not_shrunk)
        report_line(out, "         not shrunk: %s", group->not_shrunk);
}

void report_suite_groups(const report_suite *suite, const nnref_table *groups)
{
    json_object *array = harness_json_array(suite->json, "groups");

    if (!suite->json && groups->count)
        report_line(suite->out, "Failures by cause:");
    for (size_t i = 0; i < groups->count; i++) {
        const harness_group *group = groups->items[i];
        if (group->shrunk)
            report_add_shrunk(suite->summary, group->cause, group->shrunk);
        if (suite->json)
            json_group(harness_json_object(array, NULL), group);
        else
            print_group(suite->out, group);
    }
}

void report_suite_totals(const report_suite *suite)
{
    const size_t *counts = suite->summary->counts;
    size_t verdict_only = suite->summary->verdict_only;
    report_writer *out = suite->out;

    if (suite->json) {
        harness_json_int(suite->json, "passed", (int64_t)counts[HARNESS_PASSED]);
        harness_json_int(suite->json, "failed", (int64_t)counts[HARNESS_FAILED]);
        harness_json_int(suite->json, "skipped", (int64_t)counts[HARNESS_SKIPPED]);
        harness_json_int(suite->json, "verdict_only", (int64_t)verdict_only);
        harness_json_int(suite->json, "warned", (int64_t)suite->warned);
        return;
    }
    if (suite->warned)
        report_line(out, "%zu case%s passed with a warning, which --verbose shows and --strict fails", suite->warned,
                    harness_plural(suite->warned));
    if (verdict_only)
        report_line(out, "%zu case%s no expected values, and passed on the verdict alone", verdict_only,
                    verdict_only == 1 ? " has" : "s have");
    report_styled(out, report_overall(suite->summary) == HARNESS_PASSED ? REPORT_GOOD : REPORT_BAD,
                  "%zu passed, %zu failed, %zu skipped", counts[HARNESS_PASSED], counts[HARNESS_FAILED],
                  counts[HARNESS_SKIPPED]);
    report_end_line(out);
}
