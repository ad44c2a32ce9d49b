/* The report's files: where they may go, and writing them. */
#include "cli/commands/report_files.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cli/progress.h"
#include "report/junit.h"
#include "report/html/page.h"

enum { JUNIT, HTML, N_FILES };

typedef struct report_file {
    const char *path; /* NULL if it is not wanted */
    bool exists;
    struct stat facts;
    atomic_bool is_input;
    report_text text;
} report_file;

struct cli_report {
    cli_app *app;
    cli_list options;
    report_file files[N_FILES];
    report_tally tally;
    report_text testcases;
};

/* With FILE forgotten, `--html a.yaml b.yaml` would replace a case that is no input of the run. */
static bool check_name(cli_app *app, const char *option, const char *path)
{
    static const char *const endings[] = {".yaml", ".yml", ".json", ".npy", ".bin", ".pb", ".tosa", ".onnx", ".so"};

    if (!path[0] || cli_ends_with(path, "/"))
        return cli_fail(app, "--%s needs the name of a file to write", option);
    for (size_t i = 0; i < NNREF_COUNT(endings); i++)
        if (cli_ends_with(path, endings[i]))
            return cli_fail(app, "--%s takes the file to write, but %s is named like an input", option, path);
    return true;
}

/* A link stays, and its target is replaced. */
static bool choose_file(cli_app *app, report_file *file, const char *option, const char *path)
{
    struct stat own;

    if (!path)
        return true;
    char *target = lstat(path, &own) == 0 && S_ISLNK(own.st_mode) ? realpath(path, NULL) : NULL;
    file->path = cli_format(&app->arena, "%s", target ? target : path);
    file->exists = stat(path, &file->facts) == 0;
    free(target);
    if (file->exists && !S_ISREG(file->facts.st_mode))
        return cli_fail(app, "--%s takes the file to write, but %s is %s", option, path,
                        S_ISDIR(file->facts.st_mode) ? "a folder" : "not a regular file");
    return check_name(app, option, path) && check_name(app, option, file->path);
}

/* The report has a batch of its own, since a command may use the app's for something else. */
static bool stage(cli_report *report, bool commit)
{
    cli_app *app = report->app;
    const report_file *files = report->files;
    nnref_batch *batch = NULL;
    nnref_error error;

    cli_hold_signals();
    const char *folder = cli_folder_of(&app->arena, files[files[JUNIT].path ? JUNIT : HTML].path);
    nnref_status status = nnref_batch_open(folder, &batch, &error);
    for (size_t i = 0; !status && i < app->sources.count; i++)
        status = nnref_batch_protect(batch, app->sources.items[i], &error);
    for (size_t i = 0; !status && i < N_FILES; i++) {
        if (files[i].is_input)
            status = nnref_batch_protect(batch, files[i].path, &error);
        if (!status && files[i].path)
            status = nnref_batch_add_bytes_at(batch, files[i].path, commit ? files[i].text.bytes : "",
                                              files[i].text.count, &error);
    }
    if (!status && commit && !cli_interrupted())
        status = nnref_batch_commit(batch, &error);
    nnref_batch_free(batch);
    if (status)
        return cli_fail(app, "%s", error.message);
    return !cli_interrupted() || cli_fail(app, "interrupted");
}

cli_report *cli_report_open(cli_app *app, const char *junit, const char *html, const cli_list *options)
{
    cli_report *report = CLI_NEW(&app->arena, cli_report, 1);

    report->app = app;
    report->options = *options;
    if (!choose_file(app, &report->files[JUNIT], "junit", junit) ||
        !choose_file(app, &report->files[HTML], "html", html) || !stage(report, false))
        return NULL;
    cli_release_signals(); /* until the report is written, there is nothing to remove */
    report_begin(&report->testcases, SIZE_MAX);
    return report;
}

void cli_report_free(cli_report *report)
{
    if (!report)
        return;
    report_discard(&report->testcases);
    for (size_t i = 0; i < N_FILES; i++)
        report_discard(&report->files[i].text);
    report_tally_free(&report->tally);
}

void cli_report_protect(cli_report *report, const char *path)
{
    struct stat facts;

    for (size_t i = 0; report && i < N_FILES; i++) {
        report_file *file = &report->files[i];
        if (file->exists && stat(path, &facts) == 0 && facts.st_dev == file->facts.st_dev &&
            facts.st_ino == file->facts.st_ino)
            file->is_input = true;
    }
}

static void count(cli_report *report, json_object *item, bool untested)
{
    if (report->files[JUNIT].path)
        report_junit_case(&report->testcases, &report->tally, item, untested);
    report_count(&report->tally, item, untested);
}

void cli_report_case(cli_report *report, json_object *a_case, bool untested)
{
    count(report, a_case, untested);
    if (report->files[HTML].path)
        report_keep(&report->tally, a_case, untested);
}

void cli_report_comparison(cli_report *report, json_object *a_case)
{
    json_object *tensors = report_get(a_case, "tensors");

    report->tally.comparison = json_object_get(a_case);
    for (size_t i = 0; i < report_length(tensors); i++) {
        json_object *item = report_tensor_as_case(a_case, report_at(tensors, i));
        count(report, item, false);
        json_object_put(item);
    }
    /* An illegal case, or a warning under --strict, fails with no wrong tensor. */
    if (report_status_of(a_case) == REPORT_FAILED && !report->tally.total.counts[REPORT_FAILED])
        count(report, a_case, false);
}

void cli_report_shrunk(cli_report *report, const char *cause, const char *file)
{
    size_t index = report ? nnref_names_find(&report->tally.causes.names, cause) : NNREF_NOT_FOUND;

    if (index != NNREF_NOT_FOUND && !report->tally.causes.items[index].shrunk)
        report->tally.causes.items[index].shrunk = cli_format(&report->tally.arena, "%s", file);
}

bool cli_report_write(cli_report *report)
{
    report_file *files = report->files;

    if (files[JUNIT].path)
        report_junit(&files[JUNIT].text, &report->tally, &report->testcases);
    if (files[HTML].path)
        report_page(&files[HTML].text, &report->tally, &report->app->operands, &report->options);
    return stage(report, true);
}
