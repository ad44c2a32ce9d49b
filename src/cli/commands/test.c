/* nnref test: runs every case under some paths, and counts the outcomes. */
#include <stdlib.h>

#include "harness/workers.h"
#include "cli/progress.h"
#include "harness/sut/sut.h"

typedef struct tally {
    cli_app *app;
    json_object *cases; /* NULL without --json */
    cli_report *report;
    size_t counts[CLI_N_STATES], warned;
} tally;

static size_t passed(const tally *t)
{
    return t->counts[CLI_PASSED] + t->counts[CLI_PASSED_ON_VERDICT];
}

static size_t failed(const tally *t)
{
    return t->counts[CLI_FAILED] + t->counts[CLI_UNTESTED];
}

static void report_source(void *user, const char *path, const cli_outcome *outcomes, size_t count)
{
    tally *t = user;
    const cli_app *app = t->app;
    size_t before = passed(t);

    for (size_t i = 0; i < count; i++) {
        t->counts[outcomes[i].state]++;
        t->warned += outcomes[i].warned;
        if (t->report)
            cli_report_case(t->report, outcomes[i].json, outcomes[i].state == CLI_UNTESTED);
        if (t->cases)
            cli_json_add(t->cases, NULL, outcomes[i].json);
        else
            json_object_put(outcomes[i].json);
        if (!outcomes[i].text)
            continue;
        cli_clear_progress();
        cli_prose(&app->out, outcomes[i].text);
        free(outcomes[i].text);
    }
    if (!count || passed(t) - before < count || app->json || cli_value(app, OPT_QUIET) || cli_value(app, OPT_VERBOSE))
        return;
    cli_clear_progress();
    cli_put(&app->out, CLI_GOOD, "ok  ");
    cli_line(&app->out, " %s (%zu case%s)", path, count, cli_plural(count));
}

static void report_totals(const tally *t)
{
    const cli_app *app = t->app;
    size_t on_verdict = t->counts[CLI_PASSED_ON_VERDICT], skipped = t->counts[CLI_SKIPPED];

    if (app->json) {
        cli_json_int(app->json, "passed", (int64_t)passed(t));
        cli_json_int(app->json, "failed", (int64_t)failed(t));
        cli_json_int(app->json, "skipped", (int64_t)skipped);
        cli_json_int(app->json, "verdict_only", (int64_t)on_verdict);
        cli_json_int(app->json, "warned", (int64_t)t->warned);
        return;
    }
    if (t->warned)
        cli_line(&app->out, "%zu case%s passed with a warning, which --verbose shows and --strict fails", t->warned,
                 cli_plural(t->warned));
    if (on_verdict)
        cli_line(&app->out, "%zu case%s no expected values, and passed on the verdict alone", on_verdict,
                 on_verdict == 1 ? " has" : "s have");
    cli_put(&app->out, failed(t) || !passed(t) ? CLI_BAD : CLI_GOOD, "%zu passed, %zu failed, %zu skipped", passed(t),
            failed(t), skipped);
    cli_end_line(&app->out);
}

static int conclude(const tally *t)
{
    const char *name = cli_value(t->app, OPT_CASE);
    size_t untested = t->counts[CLI_UNTESTED];

    if (untested && t->app->json)
        cli_json_text(t->app->json, "error", "a case is unreadable or passes a limit");
    if (untested)
        return EXIT_TROUBLE;
    if (failed(t) || passed(t))
        return failed(t) ? EXIT_FAILED : EXIT_WELL;
    if (cli_value(t->app, OPT_SHARD) && !t->counts[CLI_SKIPPED])
        cli_fail(t->app, "no case falls in part %s; use fewer parts", cli_value(t->app, OPT_SHARD));
    else if (name && !t->counts[CLI_SKIPPED])
        cli_fail(t->app, "no case is named '%s'", name);
    else
        cli_fail(t->app, "no case ran");
    return t->counts[CLI_SKIPPED] ? EXIT_FAILED : EXIT_TROUBLE;
}

int cli_test(cli_app *app, const cli_settings *settings)
{
    tally t = {app, app->json ? cli_json_array(app->json, "cases") : NULL, settings->report};
    cli_source *sources = NULL;
    size_t count = cli_find_sources(&app->arena, &app->operands, &sources);
    cli_settings own = *settings;

    if (!cli_sut_open(app, &own.sut))
        return EXIT_TROUBLE;
    bool ran = cli_test_sources(app, &own, sources, count, report_source, &t);
    if (!cli_sut_close(own.sut, settings) || !ran)
        return EXIT_TROUBLE;
    cli_clear_progress();
    int status = conclude(&t);
    report_totals(&t);
    return !t.report || cli_report_write(t.report) ? status : EXIT_TROUBLE;
}
