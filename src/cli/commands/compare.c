/* nnref compare: gathers another implementation's tensors and judges them. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "report/comparison.h"
#include "harness/search.h"
#include "report/placement.h"
#include "report/findings.h"
#include "cli/progress.h"

typedef struct gathering {
    cli_app *app;
    cli_subject *subject;
    const char **paths; /* for each tensor that the case makes, its file or NULL */
    cli_list outputs;   /* in the order that unnamed files take */
    cli_list unused;    /* tensor files in a folder that stand for nothing */
} gathering;

static bool assign(gathering *g, size_t tensor, const char *path)
{
    if (g->paths[tensor])
        return cli_fail(g->app, "'%s' is given twice: by %s and by %s", g->subject->made[tensor].name, g->paths[tensor],
                        path);
    g->paths[tensor] = path;
    return true;
}

/* Maps each name that a tensor's file may have to the tensor. An ofm_file has the last word. */
static nnref_names file_names(cli_subject *subject)
{
    nnref_arena *arena = &subject->arena;
    const nnref_case *a_case = subject->a_case;
    const nnref_tensor *output = NULL;
    nnref_names files = {0};

    for (size_t i = 0; i < subject->n_made; i++) {
        cli_put_name(arena, &files, cli_escape_file(arena, cli_format(arena, "%s.npy", subject->made[i].name)), i);
        cli_put_name(arena, &files, cli_escape_file(arena, cli_format(arena, "%s.bin", subject->made[i].name)), i);
        cli_put_name(arena, &files, cli_escape_file(arena, cli_format(arena, "%s.pb", subject->made[i].name)), i);
    }
    for (size_t i = 0; (output = nnref_block_output(subject->entry, i)); i++) { /* as in an ONNX data set */
        const char *file = cli_format(arena, "output_%zu.pb", i);
        if (!cli_has_name(&files, file) && cli_subject_made(subject, output->name))
            cli_put_name(arena, &files, file, nnref_names_find(&subject->made_names, output->name));
    }
    for (size_t i = 0; i < a_case->n_output_files; i++)
        if (cli_subject_made(subject, a_case->output_names[i]))
            cli_put_name(arena, &files, cli_escape_file(arena, a_case->output_files[i]),
                         nnref_names_find(&subject->made_names, a_case->output_names[i]));
    return files;
}

static bool gather_folder(gathering *g, const char *folder)
{
    nnref_arena *arena = &g->app->arena;
    nnref_names files = file_names(g->subject);
    cli_list names = {0};

    if (!cli_list_folder(arena, folder, &names))
        return cli_fail(g->app, "%s: %s", folder, strerror(errno));
    for (size_t i = 0; i < names.count; i++) {
        size_t tensor = nnref_names_find(&files, names.items[i]);
        const char *path = cli_path(arena, folder, names.items[i]);
        if (tensor != NNREF_NOT_FOUND && !assign(g, tensor, path))
            return false;
        if (tensor == NNREF_NOT_FOUND &&
            (cli_ends_with(path, ".npy") || cli_ends_with(path, ".bin") ||
             (cli_ends_with(path, ".pb") && strncmp(names.items[i], "input_", strlen("input_")) != 0)))
            cli_append(arena, &g->unused, path);
    }
    return true;
}

static bool gather_in_order(gathering *g, size_t position, const char *path)
{
    if (strchr(path, '=') && access(path, F_OK) != 0)
        return cli_fail_not_made(g->app, g->subject, cli_format(&g->app->arena, "%.*s", (int)strcspn(path, "="), path));
    if (position >= g->outputs.count)
        return cli_fail(g->app, "%s has %zu output%s, so %s is one file too many", g->subject->a_case->path,
                        g->outputs.count, cli_plural(g->outputs.count), path);
    size_t tensor = nnref_names_find(&g->subject->made_names, g->outputs.items[position]);
    if (tensor == NNREF_NOT_FOUND)
        return cli_fail_not_made(g->app, g->subject, g->outputs.items[position]);
    return assign(g, tensor, path);
}

static void list_outputs(gathering *g)
{
    const nnref_case *a_case = g->subject->a_case;
    const nnref_tensor *output = NULL;

    for (size_t i = 0; i < a_case->n_output_files; i++)
        cli_append(&g->app->arena, &g->outputs, a_case->output_names[i]);
    for (size_t i = 0; !a_case->n_output_files && (output = nnref_block_output(g->subject->entry, i)); i++)
        cli_append(&g->app->arena, &g->outputs, output->name);
}

static bool gather(gathering *g)
{
    size_t position = 0;
    bool well = true;

    g->paths = CLI_NEW(&g->app->arena, const char *, g->subject->n_made);
    list_outputs(g);
    for (size_t i = 1; well && i < g->app->operands.count; i++) {
        const char *operand = g->app->operands.items[i];
        size_t tensor = 0;
        const char *file = cli_split_binding(&g->app->arena, &g->subject->made_names, operand, &tensor);
        if (file)
            well = assign(g, tensor, file);
        else if (cli_is_folder(operand))
            well = gather_folder(g, operand);
        else
            well = gather_in_order(g, position++, operand);
    }
    return well;
}

static bool load(const gathering *g, nnref_tensor *actual, size_t *count)
{
    for (size_t i = 0; i < g->subject->n_made; i++) {
        if (!g->paths[i])
            continue;
        const nnref_tensor *tensor = cli_load_tensor(g->app, g->paths[i], &g->subject->made[i]);
        if (!tensor)
            return false;
        actual[(*count)++] = *tensor;
    }
    return true;
}

static const char *conclusion(cli_subject *subject, const nnref_result *result)
{
    if (nnref_result_status(result) != NNREF_ILLEGAL)
        return cli_summarize_comparisons(subject, result);
    return cli_format(&subject->arena, "the case's verdict is %s, so no result is right",
                      nnref_verdict_name(nnref_result_verdict(result)));
}

static void print_report(const gathering *g, const nnref_result *result)
{
    const cli_out *out = &g->app->out;
    nnref_status status = nnref_result_status(result);

    cli_print_findings(out, g->subject->a_case, result);
    cli_print_comparisons(out, g->subject, result, cli_value(g->app, OPT_VERBOSE) != NULL);
    if (g->unused.count)
        cli_line(out, "note: no operator makes a tensor for %s%s", g->unused.items[0],
                 g->unused.count > 1 ? cli_format(&g->app->arena, " and %zu more", g->unused.count - 1) : "");
    cli_put(out, status == NNREF_OK ? CLI_GOOD : CLI_BAD, "%s", status == NNREF_OK ? "pass" : "fail");
    cli_line(out, ": %s", conclusion(g->subject, result));
}

static bool write_report_files(cli_subject *subject, const nnref_result *result)
{
    json_object *a_case = cli_need(json_object_new_object());
    nnref_status status = nnref_result_status(result);

    cli_json_text(a_case, "path", subject->a_case->path);
    cli_json_text(a_case, "case", subject->a_case->name);
    cli_json_text(a_case, "op", cli_subject_op(subject));
    cli_json_text(a_case, "status", status == NNREF_OK ? "passed" : "failed");
    cli_json_text(a_case, "reason", conclusion(subject, result));
    cli_json_findings(a_case, subject->a_case, result);
    cli_json_comparisons(a_case, subject, result);
    cli_report_comparison(subject->settings->report, a_case);
    json_object_put(a_case);
    return cli_report_write(subject->settings->report);
}

static int report(const gathering *g, const nnref_result *result)
{
    cli_app *app = g->app;
    nnref_status status = nnref_result_status(result);

    cli_clear_progress();
    if (!cli_has_verdict(status)) {
        cli_fail_call(app, g->subject->a_case->path, result);
    } else if (app->json) {
        cli_json_text(app->json, "verdict", status == NNREF_OK ? "pass" : "fail");
        cli_json_findings(app->json, g->subject->a_case, result);
        cli_json_comparisons(app->json, g->subject, result);
        cli_json_list(app->json, "unused_files", &g->unused);
    } else {
        print_report(g, result);
    }
    if (cli_has_verdict(status) && g->subject->settings->report && !write_report_files(g->subject, result))
        return EXIT_TROUBLE;
    return cli_exit_status(status);
}

static int judge(gathering *g)
{
    nnref_tensor *actual = CLI_NEW(&g->app->arena, nnref_tensor, g->subject->n_made);
    nnref_result *result = NULL;
    size_t count = 0;

    if (!cli_check_values(g->app, g->subject) || !gather(g) || !load(g, actual, &count))
        return EXIT_TROUBLE;
    cli_subject_compare(g->subject, actual, count, 0, &result);
    int status = report(g, result);
    nnref_result_free(result);
    return status;
}

/* The outputs exist, wherever their operators ran, so a target's rules only give a note. Its compute type stays. */
static bool note_placement(cli_app *app, cli_subject *subject)
{
    nnref_request request = cli_subject_request(subject);
    nnref_result *result = NULL;
    bool judged = !subject->target ||
                  cli_has_verdict(nnref_graph_validate(subject->context, subject->a_case->graph, &request, &result));

    if (!judged)
        cli_fail_call(app, subject->a_case->path, result);
    else if (app->json)
        cli_json_placement(app->json, subject, result);
    else if (result && nnref_result_verdict(result) == NNREF_UNSUPPORTED)
        cli_line(&app->out, "note: %s; `nnref validate` says why", cli_summarize_placement(subject, result));
    nnref_result_free(result);
    nnref_context_set_reviewer(subject->context, NULL, NULL, NULL);
    return judged;
}

static int compare_case(cli_app *app, cli_subject *subject)
{
    gathering g = {.app = app, .subject = subject};
    nnref_result *result = NULL;

    if (!note_placement(app, subject))
        return EXIT_TROUBLE;
    /* The inferred types and shapes say how to read the files. */
    int status = cli_subject_infer(subject, &result) == NNREF_OK ? judge(&g) : report(&g, result);
    nnref_result_free(result);
    return status;
}

int cli_compare(cli_app *app, const cli_settings *settings)
{
    return cli_each_subject(app, settings, false, compare_case);
}
