/* Which blocks of memory a job uses again. Their pages are never touched, so the sizes cost nothing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/array.h"

enum { MEGABYTE = 1 << 20 };

/* The megabytes that a job holds when it needs `second` of them, after it has needed `first`. */
static size_t held_after(int64_t first, int64_t second)
{
    nnref_job job;

    assert_int_equal(nnref_job_begin(&job, NULL, NULL), NNREF_OK);
    assert_non_null(nnref_temporary(&job, first, MEGABYTE));
    nnref_drop_temporaries(&job);
    assert_non_null(nnref_temporary(&job, second, MEGABYTE));
    size_t bytes = job.temporaries->capacity;
    for (size_t i = 0; i < job.spares.count; i++)
        bytes += job.spares.blocks[i]->capacity;
    nnref_job_end(&job, NULL);
    return bytes / MEGABYTE;
}

static void a_small_block_may_fit_loosely_or_wait(void **state)
{
    (void)state;
    assert_int_equal(held_after(12, 4), 12);
    assert_int_equal(held_after(12, 2), 14);
    assert_int_equal(held_after(12, 13), 13);
}

static void a_huge_block_fits_closely_or_goes(void **state)
{
    (void)state;
    assert_int_equal(held_after(100, 90), 100);
    assert_int_equal(held_after(100, 80), 80);
    assert_int_equal(held_after(100, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_block_may_fit_loosely_or_wait),
                                       cmocka_unit_test(a_huge_block_fits_closely_or_goes)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
