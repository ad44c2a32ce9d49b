/* Writing a case of one operator, with what the reference gives for it. */
#include "harness/files.h"
#include "harness/sut/call.h"

/* Of the settings, the file has only the level, and a version from 1.0 on. */
static bool run_as_saved(harness_test *test, const nnref_call *call, const char *version)
{
    nnref_context *context = test->options->context;

    nnref_context_set_string(context, "level", test->level ? test->level : "8K");
    nnref_context_set_string(context, "profiles", "all");
    nnref_context_set_string(context, "extensions", "all");
    nnref_context_set_string(context, "tosa_version", version ? version : "1.0.2");
    nnref_status status = nnref_run(context, call, &test->result);
    if (!harness_has_verdict(status))
        return harness_require_ok(test->session, status, nnref_result_message(test->result));
    return (status == NNREF_OK) == harness_expects_legal(test) ||
           harness_fail(test->session, "as one operator, and with no setting but the level, it has another verdict");
}

bool harness_save(harness_test *test, const char *folder)
{
    const nnref_finding *finding = NULL;
    harness_list rules = {0};
    const char *version = test->tosa_version && nnref_after_word(test->tosa_version, "1.") ? test->tosa_version : NULL;
    nnref_call call;

    if (!harness_make_call(test, false, &call) || !run_as_saved(test, &call, version))
        return false;
    size_t count = nnref_result_output_count(test->result);
    nnref_tensor *expected = NNREF_NEW(test->arena, nnref_tensor, count);
    for (size_t i = 0; expected && i < count; i++)
        expected[i] = *nnref_result_output(test->result, i);
    for (size_t i = 0; (finding = nnref_result_finding(test->result, i)); i++)
        if (finding->verdict != NNREF_VALID)
            harness_append_once(test->arena, &rules, finding->rule);
    nnref_sample sample = {.size = sizeof sample,
                           .name = test->a_case->name,
                           .call = &call,
                           .expected = harness_expects_legal(test) ? expected : NULL,
                           .rules = rules.items,
                           .n_rules = rules.count,
                           .level = test->level,
                           .criterion = harness_tolerance(test),
                           .expect = nnref_result_verdict(test->result),
                           .tosa_version = version};
    harness_add_sources(test->session, test->a_case);
    return harness_write_sample(test->session, folder, &sample, NNREF_CASE_YAML_INLINE);
}
