/* nnref run: computes a case and writes its tensors. */
#include "harness/test.h"
#include "report/findings.h"
#include "cli/progress.h"

typedef struct writer {
    cli_app *app;
    cli_subject *subject;
    nnref_names outputs;
    size_t n_dumped;
    json_object *dumped; /* NULL without --json */
    bool failed;
} writer;

static bool add_file(writer *w, const nnref_tensor *tensor)
{
    nnref_error error;

    if (nnref_batch_add_tensor(w->app->batch, cli_file_of(w->subject, tensor->name), tensor, &error) == NNREF_OK)
        return true;
    w->failed = true;
    return cli_fail(w->app, "%s", error.message);
}

static const char *path_of(const writer *w, const nnref_tensor *tensor)
{
    nnref_arena *arena = &w->subject->arena;

    return cli_path(arena, cli_value(w->app, OPT_OUT), cli_escape_file(arena, cli_file_of(w->subject, tensor->name)));
}

static void json_file(const writer *w, json_object *array, const nnref_tensor *tensor)
{
    json_object *object = cli_json_object(array, NULL);

    cli_json_text(object, "name", tensor->name);
    cli_json_describe(object, tensor);
    cli_json_text(object, "file", path_of(w, tensor));
}

/* Outputs are written after the run, and a variable has no one value. */
static bool dump(void *user, size_t node, const nnref_tensor *tensor)
{
    writer *w = user;

    if (cli_is_constant(nnref_block_node(w->subject->entry, node)) || cli_has_name(&w->outputs, tensor->name) ||
        nnref_block_variable_of(w->subject->entry, tensor->name))
        return true;
    w->n_dumped++;
    if (w->dumped)
        json_file(w, w->dumped, tensor);
    return add_file(w, tensor) && !cli_interrupted();
}

/* A graph may list one tensor as several outputs; it is written for the last. */
static const nnref_tensor *distinct_output(const writer *w, const nnref_result *result, size_t index)
{
    const nnref_tensor *output = nnref_result_output(result, index);

    return nnref_names_find(&w->outputs, output->name) == index ? output : NULL;
}

static bool write_outputs(writer *w, const nnref_result *result)
{
    for (size_t i = 0; i < nnref_result_output_count(result); i++)
        if (distinct_output(w, result, i) && !add_file(w, nnref_result_output(result, i)))
            return false;
    return cli_commit_batch(w->app);
}

static void report(const writer *w, const nnref_result *result)
{
    cli_app *app = w->app;
    json_object *outputs = NULL;

    cli_clear_progress();
    if (app->json) {
        cli_json_text(app->json, "verdict", nnref_verdict_name(nnref_result_verdict(result)));
        cli_json_findings(app->json, w->subject->a_case, result);
        outputs = cli_json_array(app->json, "outputs");
        cli_json_add(app->json, "intermediates", json_object_get(w->dumped));
    }
    for (size_t i = 0; i < nnref_result_output_count(result); i++) {
        const nnref_tensor *output = distinct_output(w, result, i);
        if (output && outputs)
            json_file(w, outputs, output);
        else if (output)
            cli_line(&app->out, "%s: %s -> %s", output->name, cli_describe(&app->arena, output), path_of(w, output));
    }
    if (!app->json && cli_value(app, OPT_DUMP))
        cli_line(&app->out, "%zu intermediate%s -> %s", w->n_dumped, cli_plural(w->n_dumped), cli_value(app, OPT_OUT));
}

static int run_and_write(writer *w, nnref_result **result)
{
    cli_app *app = w->app;
    cli_subject *subject = w->subject;
    nnref_request request = cli_subject_request(subject);

    if (cli_subject_lacks(subject) && cli_subject_infer(subject, result) != NNREF_OK)
        return cli_report_refusal(app, subject, *result);
    if (!cli_check_values(app, subject) || !cli_open_batch(app, cli_value(app, OPT_OUT)))
        return EXIT_TROUBLE;
    request.mode = cli_value(app, OPT_PRECISE) ? NNREF_MODE_PRECISE : NNREF_MODE_REFERENCE;
    request.observe = cli_value(app, OPT_DUMP) ? dump : NULL;
    request.user = w;
    if (nnref_graph_run(subject->context, subject->a_case->graph, &request, result) != NNREF_OK)
        return w->failed ? EXIT_TROUBLE : cli_report_refusal(app, subject, *result);
    if (!write_outputs(w, *result))
        return EXIT_TROUBLE;
    report(w, *result);
    return EXIT_WELL;
}

static int run_case(cli_app *app, cli_subject *subject)
{
    writer w = {.app = app, .subject = subject, .dumped = app->json ? cli_need(json_object_new_array()) : NULL};
    const nnref_tensor *output = NULL;
    nnref_result *result = NULL;

    for (size_t i = 0; (output = nnref_block_output(subject->entry, i)); i++)
        cli_put_name(&subject->arena, &w.outputs, output->name, i);
    int status = run_and_write(&w, &result);
    nnref_result_free(result);
    json_object_put(w.dumped);
    return status;
}

int cli_run(cli_app *app, const cli_settings *settings)
{
    if (!cli_require(app, OPT_OUT))
        return EXIT_TROUBLE;
    return cli_each_subject(app, settings, false, run_case);
}
