/* As much of cmocka as the tests of the tuned kernels use. Debian has no static one, and none for other processors. */
#ifndef NNREF_TESTS_EMULATED_CMOCKA_H
#define NNREF_TESTS_EMULATED_CMOCKA_H

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define fail_msg(...) (printf("FAIL %s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(1))
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_non_null(pointer) assert_true(pointer)
#define assert_null(pointer) assert_false(pointer)
#define assert_int_equal(a, b) assert_true((intmax_t)(a) == (intmax_t)(b))
#define cmocka_unit_test(function) ((struct CMUnitTest){#function, function})
#define cmocka_run_group_tests(tests, set_up, tear_down) run_tests(tests, sizeof(tests) / sizeof *(tests))

/* Each in a process of its own, so that the others run after one has failed. Returns how many did. */
static inline int run_tests(const struct CMUnitTest *tests, size_t count)
{
    int failures = 0;

    for (size_t i = 0; i < count; i++) {
        int status = -1;
        if (fork() == 0) {
            tests[i].run(NULL);
            exit(0);
        }
        wait(&status);
        printf("%s %s\n", status ? "FAIL" : "ok", tests[i].name);
        fflush(stdout);
        failures += status != 0;
    }
    return failures;
}

#endif
