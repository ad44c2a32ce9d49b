#include "report/junit.h"

enum { MOST_DETAILED = 1000, MOST_ITEMS = 10 };

/* A line for each item of a list, such as "cause: MESSAGE [ID]". */
static void put_items(const report_text *out, json_object *list, const char *label, const char *id)
{
    for (size_t i = 0; i < report_length(list) && i < MOST_ITEMS; i++) {
        json_object *item = report_at(list, i);
        report_put(out, "%s: %s [%s]", label, report_string(item, "message"), report_string(item, id));
        report_tags(out, "\n");
    }
}

static void put_tensor(const report_text *out, json_object *tensor)
{
    json_object *worst = report_get(tensor, "worst");
    nnref_arena arena = {0};

    report_put(out, "%s: %s %s: %s", report_string(tensor, "tensor"), report_string(tensor, "dtype"),
               report_list(&arena, tensor, "shape"), report_describe(&arena, tensor));
    if (report_get(tensor, "op"))
        report_put(out, " (operator %s, %s)", report_string(tensor, "node"), report_string(tensor, "op"));
    report_tags(out, "\n");
    put_items(out, report_get(tensor, "causes"), "  cause", "id");
    put_items(out, report_get(tensor, "patterns"), "  pattern", "id");
    for (size_t i = 0; i < report_length(worst); i++) {
        json_object *element = report_at(worst, i);
        report_put(out, "  %s is %s, expected %s; error/bound %.3g", report_list(&arena, element, "index"),
                   report_value(&arena, tensor, element, "actual"), report_value(&arena, tensor, element, "expected"),
                   report_number(element, "error_over_bound"));
        report_tags(out, "\n");
    }
    nnref_arena_free(&arena);
}

static void put_details(const report_text *out, json_object *a_case)
{
    json_object *tensors = report_get(a_case, "tensors");

    put_items(out, report_get(a_case, "findings"), "finding", "rule");
    for (size_t i = 0, count = 0; i < report_length(tensors) && count < MOST_ITEMS; i++) {
        if (!report_is_wrong(report_at(tensors, i)))
            continue;
        put_tensor(out, report_at(tensors, i));
        count++;
    }
    put_items(out, report_get(a_case, "warnings"), "warning", "id");
}

void report_junit_case(const report_text *testcases, const report_tally *t, json_object *a_case, bool untested)
{
    report_status status = report_status_of(a_case);
    const char *tag = status == REPORT_SKIPPED ? "skipped" : untested ? "error" : "failure";

    report_tags(testcases, "<testcase");
    report_attribute(testcases, "classname", report_string(a_case, "path"));
    report_attribute(testcases, "name", report_string(a_case, report_get(a_case, "case") ? "case" : "path"));
    if (status == REPORT_PASSED && report_length(report_get(a_case, "warnings"))) {
        report_tags(testcases, "><system-out>");
        put_items(testcases, report_get(a_case, "warnings"), "warning", "id");
        put_items(testcases, report_get(a_case, "causes"), "cause", "id");
        report_tags(testcases, "</system-out></testcase>\n");
        return;
    }
    if (status == REPORT_PASSED) {
        report_tags(testcases, "/>\n");
        return;
    }
    report_tags(testcases, "><%s", tag);
    report_attribute(testcases, "message", report_string(a_case, "reason"));
    if (status == REPORT_FAILED)
        report_attribute(testcases, "type", report_cause_of(a_case, untested));
    report_tags(testcases, ">");
    if (status == REPORT_FAILED && t->total.counts[REPORT_FAILED] < MOST_DETAILED)
        put_details(testcases, a_case);
    report_tags(testcases, "</%s></testcase>\n", tag);
}

static void start_suite(const report_text *out, const char *tag, const report_tally *t)
{
    const size_t *counts = t->total.counts;

    report_tags(out, "<%s name=\"nnref %s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", tag,
                t->comparison ? "compare" : "test",
                counts[REPORT_PASSED] + counts[REPORT_FAILED] + counts[REPORT_SKIPPED],
                counts[REPORT_FAILED] - t->untested, t->untested, counts[REPORT_SKIPPED]);
}

void report_junit(report_text *out, const report_tally *t, report_text *testcases)
{
    report_end(testcases);
    report_begin(out, SIZE_MAX);
    report_tags(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    start_suite(out, "testsuites", t);
    start_suite(out, "testsuite", t);
    report_tags(out, "%s</testsuite>\n</testsuites>\n", testcases->bytes);
    report_end(out);
}
