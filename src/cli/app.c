#include "cli/app.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/huge_pages.h"
#include "cli/progress.h"

static cli_app the_app;
static void (*escape_route)(void);

cli_app *cli_start(const char *program, int trouble)
{
    the_app = (cli_app){.program = program, .trouble = trouble, .out = cli_out_of(stdout), .err = cli_out_of(stderr)};
    the_app.context = cli_need(nnref_context_new(NULL));
    cli_watch(the_app.context);
    cli_use_huge_pages(the_app.context);
    return &the_app;
}

static void print_json(const cli_app *app)
{
    int flags = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    const char *text = json_object_to_json_string_ext(app->json, flags);

    if (!text)
        cli_out_of_memory();
    cli_prose(&app->out, text);
    cli_end_line(&app->out);
}

int cli_finish(cli_app *app, int status)
{
    cli_clear_progress();
    nnref_batch_free(app->batch);
    app->batch = NULL;
    cli_release_signals();
    if (app->json)
        print_json(app);
    errno = 0;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_fail(app, "cannot write to standard output%s%s", errno ? ": " : "", errno ? strerror(errno) : "");
        status = app->trouble;
    }
    json_object_put(app->json);
    for (size_t i = 0; i < app->n_tensors; i++)
        nnref_tensor_free(app->tensors[i]);
    nnref_cases_free(app->cases);
    nnref_target_free(app->target);
    nnref_context_free(app->context);
    nnref_arena_free(&app->arena);
    return status;
}

void cli_escape_when_out_of_memory(void (*escape)(void))
{
    escape_route = escape;
}

void cli_out_of_memory(void)
{
    if (escape_route)
        escape_route();
    nnref_batch_free(the_app.batch);
    (void)fprintf(stderr, "%s: out of memory\n", the_app.program);
    if (the_app.json)
        (void)puts("{\"error\": \"out of memory\"}");
    (void)fflush(stdout);
    _Exit(the_app.trouble);
}

bool cli_fail(cli_app *app, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *message = nnref_arena_vprintf(&app->arena, format, values);
    va_end(values);
    cli_clear_progress();
    cli_put(&app->err, CLI_BAD, "%s:", app->program);
    cli_line(&app->err, " %s", message);
    if (app->json)
        cli_json_text(app->json, "error", message);
    return false;
}

bool cli_fail_call(cli_app *app, const char *path, const nnref_result *result)
{
    if (nnref_result_status(result) == NNREF_CANCELLED)
        return cli_fail(app, "interrupted");
    return cli_fail(app, "%s: %s", path, nnref_result_message(result));
}

bool cli_has_verdict(nnref_status status)
{
    return status == NNREF_OK || status == NNREF_ILLEGAL || status == NNREF_MISMATCH;
}

bool cli_load_cases(cli_app *app, const char *path)
{
    nnref_error error;

    if (nnref_cases_load(app->context, path, &app->cases, &error) != NNREF_OK)
        return cli_fail(app, "%s", error.message);
    if (!nnref_cases_count(app->cases))
        return cli_fail(app, "%s: there is no case in it", path);
    for (size_t i = 0; i < nnref_cases_count(app->cases); i++) {
        const nnref_case *a_case = nnref_cases_at(app->cases, i);
        for (size_t j = 0; j < a_case->n_sources; j++)
            cli_append(&app->arena, &app->sources, a_case->sources[j]);
    }
    return true;
}

bool cli_load_target(cli_app *app, const char *name_or_path)
{
    nnref_error error;

    nnref_target_free(app->target);
    if (nnref_target_load(name_or_path, &app->target, &error) != NNREF_OK)
        return cli_fail(app, "%s", error.message);
    for (size_t i = 0; i < app->target->n_sources; i++)
        cli_append(&app->arena, &app->sources, cli_format(&app->arena, "%s", app->target->sources[i]));
    return true;
}

const nnref_tensor *cli_load_tensor(cli_app *app, const char *path, const nnref_tensor *like)
{
    nnref_tensor *tensor = NULL;
    nnref_error error;

    app->tensors = (nnref_tensor **)cli_need(
        nnref_arena_grow(&app->arena, (void *)app->tensors, app->n_tensors, sizeof(nnref_tensor *)));
    if (nnref_tensor_load(path, like, &tensor, &error) != NNREF_OK) {
        cli_fail(app, "%s", error.message);
        return NULL;
    }
    app->tensors[app->n_tensors++] = tensor;
    cli_append(&app->arena, &app->sources, path);
    return tensor;
}

bool cli_open_batch(cli_app *app, const char *folder)
{
    nnref_error error;

    cli_hold_signals();
    nnref_status status = nnref_batch_open(folder, &app->batch, &error);
    for (size_t i = 0; status == NNREF_OK && i < app->sources.count; i++)
        status = nnref_batch_protect(app->batch, app->sources.items[i], &error);
    return status == NNREF_OK || cli_fail(app, "%s", error.message);
}

bool cli_commit_batch(cli_app *app)
{
    nnref_error error;

    if (cli_interrupted())
        return cli_fail(app, "interrupted");
    return nnref_batch_commit(app->batch, &error) == NNREF_OK || cli_fail(app, "%s", error.message);
}
