#include "tosa_support.h"

#include <stdio.h>
#include <string.h>

void tosa_write_json(const char *path, const char *format, ...)
{
    char text[8192];
    va_list values;

    va_start(values, format);
    int length = vsnprintf(text, sizeof text, format, values);
    va_end(values);
    assert_in_range(length, 0, sizeof text - 1);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    files_put(path, text, (size_t)length);
}

const nnref_case *tosa_load(const char *path)
{
    const nnref_cases *cases = files_load(path);

    assert_int_equal(nnref_cases_count(cases), 1);
    return nnref_cases_at(cases, 0);
}

void tosa_assert_verdict(const nnref_case *a_case, nnref_verdict verdict, const char *part)
{
    nnref_result *result;
    nnref_context *context = nnref_context_new(NULL);
    bool found = !part;

    nnref_context_set_string(context, "tosa_version", a_case->tosa_version);
    nnref_graph_validate(context, a_case->graph, NULL, &result);
    nnref_context_free(context);
    for (size_t i = 0; !found && i < nnref_result_finding_count(result); i++)
        found = strstr(nnref_result_finding(result, i)->message, part);
    if (!found || nnref_result_verdict(result) != verdict || nnref_result_status(result) > NNREF_ILLEGAL)
        fail_msg("expected %s (%s), found %s: %s", nnref_verdict_name(verdict), part ? part : "",
                 nnref_verdict_name(nnref_result_verdict(result)), nnref_result_message(result));
    nnref_result_free(result);
}

void tosa_assert_output(const nnref_case *a_case, const double *expected, size_t count)
{
    nnref_result *result;

    if (nnref_case_run(NULL, a_case, &result) != NNREF_OK)
        fail_msg("%s", nnref_result_message(result));
    const nnref_tensor *output = nnref_result_output(result, 0);
    assert_int_equal(nnref_tensor_count(output), count);
    for (size_t i = 0; i < count; i++)
        if (nnref_tensor_get(output, (int64_t)i) != expected[i])
            fail_msg("element %zu is %.17g, not %.17g", i, nnref_tensor_get(output, (int64_t)i), expected[i]);
    nnref_result_free(result);
}
