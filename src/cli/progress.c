#include "cli/progress.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "report/writer.h"

static const double first_delay = 0.5, redraw_delay = 0.1; /* seconds */
static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

static struct {
    bool wanted, visible;
    double start, next;
} line;
static atomic_int held; /* any thread may take the signal, and any may ask */

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool on_progress(void *user, double done, double total)
{
    (void)user;
    cli_show_progress(done, total);
    return !held;
}

void cli_watch(nnref_context *context)
{
    line.wanted = cli_is_terminal(stderr);
    line.start = now();
    line.next = line.start + first_delay;
    nnref_context_set_progress(context, on_progress, NULL);
}

void cli_show_progress(double done, double total)
{
    if (!line.wanted || now() < line.next)
        return;
    line.next = now() + redraw_delay;
    line.visible = true;
    (void)fprintf(stderr, "\r%3d%% after %.0f s\033[K", done < total ? (int)(100 * done / total) : 99,
                  now() - line.start);
}

void cli_clear_progress(void)
{
    if (line.visible)
        (void)fputs("\r\033[K", stderr);
    line.visible = false;
}

static void hold(int number)
{
    held = number;
}

/* A signal that the parent chose to ignore, as nohup does, stays ignored. */
static void handle_endings(void (*handler)(int))
{
    struct sigaction action = {.sa_flags = SA_RESTART}, before;

    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < NNREF_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
}

void cli_hold_signals(void)
{
    handle_endings(hold);
    (void)signal(SIGXFSZ, SIG_IGN); /* the write fails instead, as on a full disk */
}

bool cli_interrupted(void)
{
    return held;
}

void cli_release_signals(void)
{
    handle_endings(SIG_DFL);
    if (held)
        (void)raise(held);
}
