/* Every test of the tuned kernels in one program, which can be the only process of an emulated machine. TESTS names
 * their main functions. */
#include <stdio.h>
#include <termios.h>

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
    int failures = 0;

    while (nnref_cpu_level_name(best + 1))
        best++;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++)
        failures += tests[i]();
    printf("%s up to %s\n", failures ? "failed" : "passed", nnref_cpu_level_name(best));
    (void)fflush(stdout);
    tcdrain(1); /* the machine stops as soon as this program does */
    return failures != 0;
}
