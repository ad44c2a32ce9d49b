#include "tosa_support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch[] = "/tmp/nnref-tosa-XXXXXX";
static nnref_cases *loaded;

int tosa_enter_scratch(void **state)
{
    (void)state;
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

int tosa_leave_scratch(void **state)
{
    (void)state;
    nnref_cases_free(loaded);
    return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void tosa_write(const char *path, const void *bytes, size_t size)
{
    (void)remove(path); /* the old file may still be mapped */
    FILE *stream = fopen(path, "wb");

    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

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
    tosa_write(path, text, (size_t)length);
}

const nnref_case *tosa_load(const char *path)
{
    nnref_error error;

    nnref_cases_free(loaded);
    if (nnref_cases_load(NULL, path, &loaded, &error) != NNREF_OK)
        fail_msg("%s", error.message);
    assert_int_equal(nnref_cases_count(loaded), 1);
    return nnref_cases_at(loaded, 0);
}

void tosa_assert_refused(const char *path, nnref_status status, const char *part)
{
    nnref_cases *cases;
    nnref_error error;

    assert_int_equal(nnref_cases_load(NULL, path, &cases, &error), status);
    if (!strstr(error.message, part))
        fail_msg("\"%s\" lacks \"%s\"", error.message, part);
}

void tosa_assert_verdict(const nnref_case *a_case, nnref_verdict verdict, const char *part)
{
    nnref_result *result;
    bool found = !part;

    nnref_graph_validate(NULL, a_case->graph, NULL, &result);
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

const nnref_node *tosa_node(const nnref_case *a_case, size_t index)
{
    return nnref_block_node(nnref_graph_block(a_case->graph, 0), index);
}

const nnref_attr *tosa_attr(const nnref_case *a_case, size_t node, const char *name)
{
    const nnref_node *found = tosa_node(a_case, node);

    for (size_t i = 0; i < found->n_attrs; i++)
        if (strcmp(found->attrs[i].name, name) == 0)
            return &found->attrs[i];
    fail_msg("no attribute %s", name);
    return NULL;
}
