#include "core/kernel.h"

#include <stdio.h>
#ifdef _OPENMP
#include <omp.h>
#endif

#include "core/tensor.h"

/* Less work than this does not pay for a thread. */
#define STEPS_FOR_A_THREAD 0x1p15
/* Progress is reported, and cancellation heard, after about this much work on each thread. */
#define STEPS_BETWEEN_REPORTS 0x1p24

typedef struct loop {
    const nnref_args *x;
    nnref_range_fn *run;
    const void *plan;
    int64_t faulty; /* the lowest item with a fault, or INT64_MAX */
    nnref_fault fault;
} loop;

bool nnref_unpredictable(nnref_fault *fault, const char *rule, const char *format, ...)
{
    va_list values;

    fault->rule = rule;
    va_start(values, format);
    (void)vsnprintf(fault->text, sizeof fault->text, format, values);
    va_end(values);
    return false;
}

int nnref_thread_count(const nnref_args *x)
{
#ifdef _OPENMP
    return x->job->context->threads ? (int)x->job->context->threads : omp_get_max_threads();
#else
    (void)x;
    return 1;
#endif
}

static void run_alone(loop *l, int64_t begin, int64_t end)
{
    int64_t reached = l->run(l->x, l->plan, begin, end, 0, &l->fault);

    if (reached < end)
        l->faulty = reached;
}

#ifdef _OPENMP
static void run_together(loop *l, int64_t begin, int64_t end, int threads)
{
    int64_t piece = nnref_div_ceil(end - begin, 4 * (int64_t)threads);
    omp_lock_t lock; /* a critical section would be shared with the caller's code, or export its name */

    omp_init_lock(&lock);
#pragma omp parallel num_threads(threads)
    {
        fenv_t pools; /* the pool's threads are the caller's too */
        fegetenv(&pools);
        fesetenv(FE_DFL_ENV);
#pragma omp for schedule(dynamic) nowait
        for (int64_t first = begin; first < end; first += piece) {
            nnref_fault fault;
            int64_t last = nnref_min(first + piece, end);
            int64_t reached = l->run(l->x, l->plan, first, last, omp_get_thread_num(), &fault);
            if (reached < last) {
                omp_set_lock(&lock);
                if (reached < l->faulty) {
                    l->faulty = reached;
                    l->fault = fault;
                }
                omp_unset_lock(&lock);
            }
        }
        fesetenv(&pools);
    }
    omp_destroy_lock(&lock);
}
#else
static void run_together(loop *l, int64_t begin, int64_t end, int threads)
{
    (void)threads;
    run_alone(l, begin, end);
}
#endif

static nnref_status report(const loop *l, int64_t count)
{
    const nnref_args *x = l->x;

    if (x->n_out && count == x->out[0].count)
        nnref_job_report(x->job, l->fault.rule, NULL, "output element %s: %s",
                         nnref_index_text(&x->job->scratch, &x->out[0], l->faulty), l->fault.text);
    else
        nnref_job_report(x->job, l->fault.rule, NULL, "%s", l->fault.text);
    return nnref_job_require_legal(x->job);
}

nnref_status nnref_for_ranges(const nnref_args *x, int64_t count, double steps, nnref_range_fn *run, const void *plan)
{
    loop l = {x, run, plan, INT64_MAX};

    steps = fmax(steps, 1);
    int threads = (int)fmax(1, fmin(nnref_thread_count(x), (double)count * steps / STEPS_FOR_A_THREAD));
    int64_t wave = threads * (int64_t)fmax(4, STEPS_BETWEEN_REPORTS / steps);
    for (int64_t begin = 0; begin < count && !nnref_job_status(x->job); begin += wave) {
        int64_t end = nnref_min(begin + wave, count);
        if (threads > 1)
            run_together(&l, begin, end, threads);
        else
            run_alone(&l, begin, end);
        if (l.faulty < end)
            return report(&l, count);
        nnref_job_progress(x->job, (double)(end - begin) * steps);
    }
    return nnref_job_status(x->job);
}

typedef struct item_loop {
    nnref_item_fn *run;
    const void *plan;
} item_loop;

static int64_t run_items(const nnref_args *x, const void *plan, int64_t begin, int64_t end, int thread,
                         nnref_fault *fault)
{
    const item_loop *items = plan;

    (void)thread;
    while (begin < end && items->run(x, items->plan, begin, fault))
        begin++;
    return begin;
}

nnref_status nnref_for_each(const nnref_args *x, int64_t count, double steps, nnref_item_fn *run, const void *plan)
{
    return nnref_for_ranges(x, count, steps, run_items, &(item_loop){run, plan});
}

nnref_split nnref_split_at(const nnref_view *view, int64_t axis)
{
    nnref_split split = {1, view->shape[axis], 1};

    for (int64_t i = 0; i < axis; i++)
        split.left *= view->shape[i];
    for (int64_t i = axis + 1; i < view->rank; i++)
        split.right *= view->shape[i];
    return split;
}
