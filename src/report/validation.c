/* The verdict, the findings, the inferred outputs and what a case needs of a device. */
#include "report/report.h"

static harness_list collect(const harness_test *test, const char *(*item)(const nnref_result *, size_t))
{
    harness_list list = {0};

    for (size_t i = 0; item(test->result, i); i++)
        harness_append(test->arena, &list, item(test->result, i));
    return list;
}

static bool uses_tosa(const harness_test *test)
{
    const nnref_node *node = NULL;

    for (size_t i = 0; (node = nnref_block_node(test->entry, i)); i++)
        if (node->op && nnref_after_word(node->op, "tosa."))
            return true;
    return false;
}

void report_validation(report_writer *out, const harness_test *test)
{
    nnref_arena *arena = test->arena;
    nnref_verdict verdict = nnref_result_verdict(test->result);
    harness_list profiles = collect(test, nnref_result_profile);
    harness_list extensions = collect(test, nnref_result_extension);
    bool placed = test->target && !test->a_case->single;

    report_findings(out, test, !placed);
    if (placed)
        report_placement(out, test);
    report_put(out, "%s: ", test->a_case->name);
    report_styled(out, report_verdict_style(verdict), "%s", nnref_verdict_name(verdict));
    report_end_line(out);
    for (size_t i = 0; i < nnref_result_output_count(test->result); i++) {
        const nnref_tensor *output = nnref_result_output(test->result, i);
        report_line(out, "  %s: %s", output->name, harness_describe(arena, output));
    }
    if (verdict == NNREF_ERROR || !uses_tosa(test))
        return;
    report_line(out, "  needs %s, with %s", profiles.count ? harness_join(arena, &profiles, " and ") : "either profile",
                extensions.count ? harness_join(arena, &extensions, ", ") : "no extension");
}

void report_json_validation(json_object *object, const harness_test *test)
{
    harness_list profiles = collect(test, nnref_result_profile);
    harness_list extensions = collect(test, nnref_result_extension);

    harness_json_text(object, "case", test->a_case->name);
    report_json_verdict(object, test);
    json_object *outputs = harness_json_array(object, "outputs");
    for (size_t i = 0; i < nnref_result_output_count(test->result); i++) {
        json_object *output = harness_json_object(outputs, NULL);
        harness_json_text(output, "name", nnref_result_output(test->result, i)->name);
        harness_json_describe(output, nnref_result_output(test->result, i));
    }
    harness_json_list(object, "profiles", &profiles);
    harness_json_list(object, "extensions", &extensions);
    report_json_placement(object, test);
}
