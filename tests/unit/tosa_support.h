/* What the tests of the TOSA readers share. They run in a scratch folder of their own. */
#ifndef NNREF_TESTS_TOSA_SUPPORT_H
#define NNREF_TESTS_TOSA_SUPPORT_H

#include <nnref/formats.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

int tosa_enter_scratch(void **state);
int tosa_leave_scratch(void **state);

void tosa_write(const char *path, const void *bytes, size_t size);
/* Writes formatted text, with " for each '. */
void tosa_write_json(const char *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The file's one case, which lasts until the next load. */
const nnref_case *tosa_load(const char *path);
void tosa_assert_refused(const char *path, nnref_status status, const char *part);
/* `part` is NULL, or is in the message of a finding. */
void tosa_assert_verdict(const nnref_case *a_case, nnref_verdict verdict, const char *part);
/* Runs a case, and compares its first output. */
void tosa_assert_output(const nnref_case *a_case, const double *expected, size_t count);
#define TOSA_ASSERT_OUTPUT(a_case, ...)                                                                                \
    tosa_assert_output(a_case, (double[]){__VA_ARGS__}, NNREF_COUNT((double[]){__VA_ARGS__}))

const nnref_node *tosa_node(const nnref_case *a_case, size_t index);
const nnref_attr *tosa_attr(const nnref_case *a_case, size_t node, const char *name);

#endif
