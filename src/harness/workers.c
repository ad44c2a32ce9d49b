#include "harness/workers.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "harness/shard.h"
#include "cli/progress.h"
#include "harness/sut/sut.h"

enum { STACK_BYTES = 16 << 20 }; /* some systems' default is too small for deeply nested regions */

typedef struct job {
    const cli_source *source;
    nnref_cases *cases;
    size_t *chosen; /* the cases that --case and --shard allow */
    cli_outcome *outcomes;
    size_t count, started, finished;
    bool loaded;
    struct job *next_open;
} job;

typedef struct pool {
    const cli_app *app;
    const cli_settings *settings;
    nnref_context *one_thread;
    job *jobs;
    size_t n_jobs;
    pthread_mutex_t lock; /* guards what follows, and each job's counts */
    pthread_cond_t changed;
    size_t n_claimed, n_loading;
    job *open;   /* those with cases that no thread has started */
    double done; /* jobs, with fractions */
} pool;

static bool is_lone(const pool *p, const job *j)
{
    return p->n_jobs == 1 && j->count == 1;
}

static void protect_sources(const pool *p, const job *j, size_t count)
{
    cli_report_protect(p->settings->report, j->source->path);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < nnref_cases_at(j->cases, i)->n_sources; k++)
            cli_report_protect(p->settings->report, nnref_cases_at(j->cases, i)->sources[k]);
}

/* Suites keep their target profiles beside their cases. */
static bool is_profile(const cli_source *source)
{
    nnref_target *target = NULL;
    bool loads =
        source->found && cli_is_yaml(source->path) && nnref_target_load(source->path, &target, NULL) == NNREF_OK;

    nnref_target_free(target);
    return loads;
}

static void load(const pool *p, job *j)
{
    const char *wanted = cli_value(p->app, OPT_CASE), *problem = j->source->problem;
    nnref_error error;

    if (cli_interrupted() || (!problem && !cli_shard_wants_source(p->settings, j->source->path)))
        return;
    if (!problem && nnref_cases_load(p->one_thread, j->source->path, &j->cases, &error) != NNREF_OK)
        problem = error.message;
    size_t count = problem ? 0 : nnref_cases_count(j->cases);
    protect_sources(p, j, count);
    if (problem && is_profile(j->source))
        return;
    j->chosen = cli_need(calloc(count + 1, sizeof *j->chosen));
    j->outcomes = cli_need(calloc(count + 1, sizeof *j->outcomes));
    for (size_t i = 0; i < count; i++)
        if ((!wanted || strcmp(wanted, nnref_cases_at(j->cases, i)->name) == 0) &&
            cli_shard_wants_case(p->settings, j->source->path, nnref_cases_at(j->cases, i)->name))
            j->chosen[j->count++] = i;
    if (problem) {
        j->outcomes[0] = cli_unreadable(p->app, j->source->path, problem);
        j->count = j->started = j->finished = 1;
    }
}

/* Outcomes may wait long behind a slow case; their tensors should not. */
static void release_if_finished(job *j)
{
    if (j->finished < j->count)
        return;
    nnref_cases_free(j->cases);
    j->cases = NULL;
}

/* This and the next are called with the lock held, and let go of it while they work. */
static void load_next(pool *p)
{
    job *j = &p->jobs[p->n_claimed++];

    p->n_loading++;
    pthread_mutex_unlock(&p->lock);
    load(p, j);
    pthread_mutex_lock(&p->lock);
    p->n_loading--;
    j->loaded = true;
    if (j->started < j->count) {
        j->next_open = p->open;
        p->open = j;
    } else {
        p->done++;
    }
    release_if_finished(j);
}

static void test_next(pool *p)
{
    job *j = p->open;
    size_t index = j->started++;
    cli_subject subject;

    if (j->started == j->count)
        p->open = j->next_open;
    pthread_mutex_unlock(&p->lock);
    cli_subject_open(&subject, is_lone(p, j) ? p->app->context : p->one_thread, p->settings,
                     nnref_cases_at(j->cases, j->chosen[index]));
    j->outcomes[index] = p->settings->sut ? cli_sut_test(p->settings->sut, &subject) : cli_test_case(p->app, &subject);
    cli_subject_close(&subject);
    pthread_mutex_lock(&p->lock);
    j->finished++;
    p->done += 1.0 / (double)j->count;
    release_if_finished(j);
}

static void *work(void *user)
{
    pool *p = user;

    pthread_mutex_lock(&p->lock);
    while (p->open || p->n_claimed < p->n_jobs || p->n_loading) {
        if (!p->open && p->n_claimed == p->n_jobs) {
            pthread_cond_wait(&p->changed, &p->lock);
            continue;
        }
        if (p->open)
            test_next(p);
        else
            load_next(p);
        pthread_cond_broadcast(&p->changed);
    }
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

static void wait_for(pool *p, const job *j)
{
    pthread_mutex_lock(&p->lock);
    while (!j->loaded || j->finished < j->count) {
        struct timespec soon = {.tv_sec = time(NULL) + 2};
        if (j->loaded && !is_lone(p, j)) /* a lone case shows its own progress */
            cli_show_progress(p->done, (double)p->n_jobs);
        pthread_cond_timedwait(&p->changed, &p->lock, &soon);
    }
    pthread_mutex_unlock(&p->lock);
}

static size_t thread_count(const cli_app *app)
{
    int64_t chosen = nnref_context_get_int(app->context, "threads");
    long cores = sysconf(_SC_NPROCESSORS_ONLN);

    if (chosen > 0)
        return (size_t)chosen;
    return cores > 0 ? (size_t)cores : 1;
}

/* Returns how many started. */
static size_t start_threads(pool *p, pthread_t *threads, size_t wanted)
{
    pthread_attr_t attributes;
    size_t count = 0;

    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (count < wanted && pthread_create(&threads[count], &attributes, work, p) == 0)
        count++;
    pthread_attr_destroy(&attributes);
    return count;
}

bool cli_test_sources(cli_app *app, const cli_settings *settings, const cli_source *sources, size_t count,
                      cli_source_fn *report, void *user)
{
    pool p = {app,
              settings,
              cli_need(nnref_context_new(app->context)),
              CLI_NEW(&app->arena, job, count),
              count,
              PTHREAD_MUTEX_INITIALIZER,
              PTHREAD_COND_INITIALIZER};
    size_t wanted = thread_count(app);
    pthread_t *threads = CLI_NEW(&app->arena, pthread_t, wanted);

    nnref_context_set_int(p.one_thread, "threads", 1);
    nnref_context_set_progress(p.one_thread, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        p.jobs[i].source = &sources[i];
    size_t n_threads = start_threads(&p, threads, wanted);
    for (size_t i = 0; n_threads && i < count; i++) {
        wait_for(&p, &p.jobs[i]);
        report(user, sources[i].path, p.jobs[i].outcomes, p.jobs[i].count);
        free(p.jobs[i].outcomes);
        free(p.jobs[i].chosen);
    }
    for (size_t i = 0; i < n_threads; i++)
        pthread_join(threads[i], NULL);
    nnref_context_free(p.one_thread);
    return n_threads || cli_fail(app, "cannot start a thread");
}
