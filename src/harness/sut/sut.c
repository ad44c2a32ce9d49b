#include "harness/sut/sut.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/progress.h"
#include "harness/sut/command.h"
#include "harness/sut/folder.h"
#include "harness/sut/shrink.h"

struct cli_sut {
    cli_app *app;
    sut_command command;
    char *root;           /* a temporary folder, with one for each seat */
    pthread_mutex_t lock; /* guards what follows */
    nnref_arena arena;
    sut_seat *free_seats;
    size_t n_seats;
    sut_groups groups;
};

static bool check_options(cli_app *app)
{
    static const size_t dependent[] = {OPT_SUT_PROTOCOL, OPT_TIMEOUT, OPT_SHRINK};

    for (size_t i = 0; i < NNREF_COUNT(dependent) && !cli_value(app, OPT_SUT); i++)
        if (cli_value(app, dependent[i]))
            return cli_fail(app, "--%s needs --sut", cli_options[dependent[i]].name);
    if (cli_value(app, OPT_OUT) && !cli_value(app, OPT_SHRINK))
        return cli_fail(app, "--out is for the cases that --shrink writes");
    return !cli_value(app, OPT_OUT) || cli_require(app, OPT_OUT);
}

bool cli_sut_open(cli_app *app, cli_sut **sut)
{
    *sut = NULL;
    if (!check_options(app))
        return false;
    if (!cli_value(app, OPT_SUT))
        return true;
    cli_hold_signals(); /* the children are outside the terminal's process group, so only nnref can end them */
    cli_sut *own = CLI_NEW(&app->arena, cli_sut, 1);
    const char *temporary = getenv("TMPDIR");
    *own = (cli_sut){app, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (!sut_read_command(app, &own->command))
        return false;
    temporary = temporary && *temporary ? temporary : "/tmp";
    own->root = mkdtemp((char *)cli_path(&app->arena, temporary, "nnref-XXXXXX"));
    if (!own->root)
        return cli_fail(app, "cannot make a folder in %s: %s", temporary, strerror(errno));
    *sut = own;
    return true;
}

static sut_seat *take_seat(cli_sut *sut)
{
    pthread_mutex_lock(&sut->lock);
    sut_seat *seat = sut->free_seats;
    if (seat) {
        sut->free_seats = seat->next;
    } else {
        seat = CLI_NEW(&sut->arena, sut_seat, 1);
        *seat = (sut_seat){&sut->command, cli_format(&sut->arena, "%s/%zu", sut->root, sut->n_seats++)};
        (void)mkdir(seat->folder, S_IRWXU); /* the first write reports a failure */
    }
    pthread_mutex_unlock(&sut->lock);
    return seat;
}

static sut_attempt try_at_a_seat(cli_sut *sut, cli_subject *subject)
{
    sut_seat *seat = take_seat(sut);
    sut_attempt a = sut_try(seat, subject);

    pthread_mutex_lock(&sut->lock);
    seat->next = sut->free_seats;
    sut->free_seats = seat;
    if (a.state == CLI_FAILED)
        sut_groups_add(&sut->groups, subject, &a);
    pthread_mutex_unlock(&sut->lock);
    return a;
}

cli_outcome cli_sut_test(cli_sut *sut, cli_subject *subject)
{
    const char *reason = NULL;

    if (cli_interrupted())
        return (cli_outcome){CLI_SKIPPED};
    cli_state own = cli_check_case(subject, &reason);
    if (own == CLI_FAILED)
        reason = cli_format(&subject->arena, "nnref itself fails this case: %s", reason);
    sut_attempt a = reason ? (sut_attempt){own, reason} : try_at_a_seat(sut, subject);
    cli_outcome outcome = cli_outcome_of(sut->app, subject, a.result, a.state, a.reason);
    if (outcome.json) {
        cli_json_text(outcome.json, "verdict", reason ? NULL : nnref_verdict_name(subject->a_case->expect));
        cli_json_text(outcome.json, "cause", a.cause);
    }
    nnref_result_free(a.result);
    return outcome;
}

bool cli_sut_close(cli_sut *sut, const cli_settings *settings)
{
    bool sound = true;

    if (!sut)
        return true;
    sut_groups_sort(&sut->groups);
    if (sut->groups.count && cli_value(sut->app, OPT_SHRINK))
        sound = sut_shrink_groups(sut->app, settings, sut->free_seats, &sut->groups);
    for (size_t i = 0; i < sut->groups.count; i++)
        if (sut->groups.items[i].shrunk)
            cli_report_shrunk(settings->report, sut->groups.items[i].cause, sut->groups.items[i].shrunk);
    for (size_t i = 0; i < sut->command.words.count; i++)
        cli_report_protect(settings->report, sut->command.words.items[i]);
    for (sut_seat *seat = sut->free_seats; seat; seat = seat->next)
        sut_process_stop(&seat->process);
    sut_clear_folder(sut->root, true);
    cli_clear_progress();
    if (!cli_interrupted())
        sut_groups_report(sut->app, &sut->groups);
    nnref_arena_free(&sut->groups.arena);
    nnref_arena_free(&sut->arena);
    return sound && (!cli_interrupted() || cli_fail(sut->app, "interrupted"));
}
