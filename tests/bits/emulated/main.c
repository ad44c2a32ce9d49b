/* Every test of the tuned kernels in one program, which can be the only process of an emulated machine. TESTS names
 * their main functions. */
#include <stdio.h>

#include <nnref/context.h>

#ifndef TESTS
#define TESTS test_tuned_conv
#endif

typedef int test_fn(void);
test_fn TESTS;

int main(void)
{
    test_fn *const tests[] = {TESTS};
    int64_t best = 0;

    while (nnref_cpu_level_name(best + 1))
        best++;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
        tests[i]();
    printf("passed up to %s\n", nnref_cpu_level_name(best));
    return 0;
}
