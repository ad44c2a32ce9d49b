/* The loop that spreads a kernel's items over threads, on made-up kernels. */
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "api_support.h"
#include "core/kernel.h"
#include "ops/op.h"

enum { MOST_ITEMS = 5000, MOST_THREADS = 70 };

typedef struct record {
    int threads;
    int64_t faults[2];
    atomic_int visits[MOST_ITEMS], inside[MOST_THREADS];
    atomic_bool misused;
    pthread_t caller;
    int reports, cancel_at;
    double done;
    char message[200];
} record;

static int64_t visit(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread, nnref_fault *fault)
{
    record *r = (record *)plan;

    (void)x;
    if (thread >= r->threads || atomic_fetch_add(&r->inside[thread], 1) != 0)
        atomic_store(&r->misused, true);
    for (; begin < end && begin != r->faults[0] && begin != r->faults[1]; begin++)
        atomic_fetch_add(&r->visits[begin], 1);
    nnref_unpredictable(fault, "tensor.value_range", "item %" PRId64, begin);
    atomic_fetch_sub(&r->inside[thread], 1);
    return begin;
}

static bool listen(void *user, double done, double total)
{
    record *r = user;

    if (!pthread_equal(r->caller, pthread_self()) || done < r->done || done > total)
        atomic_store(&r->misused, true);
    r->done = done;
    return done == 0 || ++r->reports != r->cancel_at;
}

static nnref_status run(record *r, int64_t count, double steps)
{
    nnref_context *context = nnref_context_new(NULL);
    nnref_result *result = NULL;
    nnref_job job;

    r->caller = pthread_self();
    nnref_context_set_int(context, "threads", r->threads);
    nnref_context_set_progress(context, listen, r);
    assert_int_equal(nnref_job_begin(&job, context, &nnref_all_tables), NNREF_OK);
    assert_int_equal(nnref_job_charge(&job, (double)count * steps), NNREF_OK);
    nnref_for_ranges(&(nnref_args){&job}, count, steps, visit, r);
    nnref_status status = nnref_job_end(&job, &result);
    if (nnref_result_finding_count(result))
        strncpy(r->message, nnref_result_finding(result, 0)->message, sizeof r->message - 1);
    nnref_result_free(result);
    nnref_context_free(context);
    assert_false(atomic_load(&r->misused));
    return status;
}

static const int thread_counts[] = {1, 2, 5, MOST_THREADS};

static void test_each_item_runs_once_and_is_reported(void **state)
{
    static const int64_t counts[] = {0, 1, 3, 69, 131, MOST_ITEMS};
    static const double steps[] = {1, 100, 0x1p20, 0x1p28};

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(thread_counts) * NNREF_COUNT(counts) * NNREF_COUNT(steps); i++) {
        record r = {thread_counts[i % 4], {-1, -1}};
        int64_t count = counts[i / 16];
        assert_int_equal(run(&r, count, steps[i / 4 % 4]), NNREF_OK);
        for (int64_t k = 0; k < MOST_ITEMS; k++)
            assert_int_equal(r.visits[k], k < count);
        assert_true(r.done == (double)count * steps[i / 4 % 4]);
    }
}

/* The second thread meets its fault at once, and the first only at the end of its share. */
static void test_the_lowest_fault_is_reported(void **state)
{
    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(thread_counts); i++) {
        record r = {thread_counts[i], {2499, 2500}};
        assert_int_equal(run(&r, MOST_ITEMS, 0x1p20), NNREF_ILLEGAL);
        assert_string_equal(r.message, "item 2499");
    }
}

static void test_nothing_is_reported_after_a_cancellation(void **state)
{
    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(thread_counts); i++) {
        record r = {thread_counts[i], {-1, -1}, .cancel_at = 1};
        assert_int_equal(run(&r, MOST_ITEMS, 0x1p20), NNREF_CANCELLED);
        assert_int_equal(r.reports, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_item_runs_once_and_is_reported),
        cmocka_unit_test(test_the_lowest_fault_is_reported),
        cmocka_unit_test(test_nothing_is_reported_after_a_cancellation),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
