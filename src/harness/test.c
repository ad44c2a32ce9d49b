#include "harness/test.h"

#include <string.h>

#include "base/words.h"
#include "report/findings.h"
#include "cli/progress.h"

/* The reader has checked the case's value, and cli_read_settings() the option's. */
static void choose(nnref_context *context, const char *name, const char *option, const char *own)
{
    if (option || own)
        nnref_context_set_string(context, name, option ? option : own);
}

void cli_subject_open(cli_subject *subject, const nnref_context *base, const cli_settings *settings,
                      const nnref_case *a_case)
{
    *subject = (cli_subject){a_case, settings, nnref_graph_block(a_case->graph, 0), cli_need(nnref_context_new(base))};
    choose(subject->context, "level", settings->level, a_case->level);
    choose(subject->context, "profiles", settings->profiles, a_case->profiles);
    choose(subject->context, "extensions", settings->extensions, a_case->extensions);
    choose(subject->context, "tosa_version", NULL, a_case->tosa_version);
    choose(subject->context, "dim_params", settings->dim_params, a_case->dim_params);
    nnref_context_set_int(subject->context, "dynamic", settings->dynamic || a_case->dynamic);
    subject->target = settings->target ? settings->target : a_case->target;
    nnref_context_set_target(subject->context, subject->target);
    subject->inputs = CLI_NEW(&subject->arena, nnref_tensor, a_case->n_inputs);
    for (size_t i = 0; i < a_case->n_inputs; i++) {
        const nnref_tensor *declared = nnref_block_input(subject->entry, i);
        subject->inputs[i] = !a_case->inputs[i].data && declared && declared->data ? *declared : a_case->inputs[i];
    }
}

void cli_subject_close(cli_subject *subject)
{
    nnref_context_free(subject->context);
    nnref_arena_free(&subject->arena);
}

const char *cli_split_binding(nnref_arena *arena, const nnref_names *names, const char *text, size_t *number)
{
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        *number = nnref_names_find(names, cli_format(arena, "%.*s", (int)(sign - text), text));
        if (*number != NNREF_NOT_FOUND)
            return sign + 1;
    }
    return NULL;
}

static bool fail_no_input(cli_app *app, const cli_subject *subject, const char *binding)
{
    nnref_guess guess = {.word = cli_format(&app->arena, "%.*s", (int)strcspn(binding, "="), binding)};

    for (size_t i = 0; i < subject->a_case->n_inputs; i++)
        nnref_guess_offer(&guess, subject->inputs[i].name);
    if (!guess.best)
        return cli_fail(app, "%s has no inputs, so it takes no --input", subject->a_case->path);
    if (!strchr(binding, '='))
        return cli_fail(app, "--input takes NAME=FILE, such as %s=%s", subject->inputs[0].name, binding);
    return cli_fail(app, "%s has no input '%s'; the nearest is '%s'", subject->a_case->path, guess.word, guess.best);
}

static bool bind_inputs(cli_app *app, cli_subject *subject)
{
    const cli_list *bindings = &app->options[OPT_INPUT];
    bool *given = CLI_NEW(&subject->arena, bool, subject->a_case->n_inputs);
    nnref_names names = {0};

    for (size_t i = 0; i < subject->a_case->n_inputs; i++)
        cli_put_name(&subject->arena, &names, subject->inputs[i].name, i);
    for (size_t i = 0; i < bindings->count; i++) {
        size_t index = 0;
        const char *file = cli_split_binding(&subject->arena, &names, bindings->items[i], &index);
        if (!file)
            return fail_no_input(app, subject, bindings->items[i]);
        if (given[index])
            return cli_fail(app, "--input gives '%s' twice", subject->inputs[index].name);
        const nnref_tensor *tensor = cli_load_tensor(app, file, &subject->inputs[index]);
        if (!tensor)
            return false;
        subject->inputs[index] = *tensor;
        given[index] = true;
    }
    return true;
}

static bool is_chosen(const cli_app *app, const nnref_case *a_case)
{
    const char *name = cli_value(app, OPT_CASE);

    return !name || strcmp(name, a_case->name) == 0;
}

static bool check_choice(cli_app *app, const char *path, bool several)
{
    nnref_guess guess = {.word = cli_value(app, OPT_CASE)};
    size_t chosen = 0;

    for (size_t i = 0; i < nnref_cases_count(app->cases); i++) {
        chosen += is_chosen(app, nnref_cases_at(app->cases, i));
        if (guess.word)
            nnref_guess_offer(&guess, nnref_cases_at(app->cases, i)->name);
    }
    if (!chosen)
        return cli_fail(app, "%s has no case '%s'; the nearest is '%s'", path, guess.word, guess.best);
    if (chosen == 1 || several)
        return true;
    if (guess.word)
        return cli_fail(app, "%s has %zu cases named '%s'; rename one", path, chosen, guess.word);
    return cli_fail(app, "%s has %zu cases; choose one, such as --case %s", path, chosen,
                    nnref_cases_at(app->cases, 0)->name);
}

int cli_each_subject(cli_app *app, const cli_settings *settings, bool several, cli_subject_fn *work)
{
    const char *path = app->operands.items[0];
    int worst = EXIT_WELL;

    if (!cli_load_cases(app, path) || !check_choice(app, path, several))
        return EXIT_TROUBLE;
    for (size_t i = 0; i < nnref_cases_count(app->cases) && worst != EXIT_TROUBLE; i++) {
        cli_subject subject;
        if (!is_chosen(app, nnref_cases_at(app->cases, i)))
            continue;
        cli_subject_open(&subject, app->context, settings, nnref_cases_at(app->cases, i));
        int status = bind_inputs(app, &subject) ? work(app, &subject) : EXIT_TROUBLE;
        cli_subject_close(&subject);
        worst = status > worst ? status : worst;
    }
    return worst;
}

bool cli_is_constant(const nnref_node *node)
{
    return nnref_same_word(node->op, "tosa.const") || nnref_same_word(node->op, "tosa.const_shape") ||
           nnref_same_word(node->op, "nn.constant");
}

const char *cli_subject_op(const cli_subject *subject)
{
    const nnref_node *node = NULL;
    const char *op = NULL;

    for (size_t i = 0; (node = nnref_block_node(subject->entry, i)); i++) {
        if (!subject->a_case->single && cli_is_constant(node))
            continue;
        if (op)
            return NULL;
        op = node->op;
    }
    return op;
}

nnref_request cli_subject_request(const cli_subject *subject)
{
    return (nnref_request){sizeof(nnref_request), subject->inputs, subject->a_case->n_inputs};
}

nnref_status cli_subject_compare(cli_subject *subject, const nnref_tensor *actual, size_t n_actual, uint64_t flags,
                                 nnref_result **result)
{
    const nnref_case *a_case = subject->a_case;
    const nnref_criterion *tolerance = subject->settings->tolerance;
    const nnref_target *target = subject->settings->target;
    subject->judged_itself = actual == a_case->expected;
    /* A device's outputs are judged by its format. A case's own expected values keep their own criteria. */
    bool by_target = target && target->compute_type && !subject->judged_itself;
    nnref_trial trial = {.size = sizeof trial,
                         .inputs = subject->inputs,
                         .n_inputs = a_case->n_inputs,
                         .actual = actual,
                         .n_actual = n_actual,
                         .criteria = tolerance ? tolerance : a_case->criteria,
                         .n_criteria = tolerance   ? 1
                                       : by_target ? 0
                                                   : a_case->n_criteria,
                         .flags = flags | (subject->settings->strict ? NNREF_TRIAL_STRICT : 0)};

    trial.flags |= subject->settings->charts ? NNREF_TRIAL_SUMMARY : 0;
    return nnref_graph_compare(subject->context, a_case->graph, &trial, result);
}

static bool remember(void *user, size_t node, const nnref_tensor *tensor)
{
    cli_subject *subject = user;
    nnref_tensor bare = *tensor;

    (void)node;
    if (!tensor->name || cli_subject_made(subject, tensor->name))
        return true;
    bare.data = NULL;
    bare.bytes = 0;
    subject->made = cli_need(nnref_arena_grow(&subject->arena, subject->made, subject->n_made, sizeof bare));
    subject->made[subject->n_made] = cli_copy_tensor(&subject->arena, &bare);
    cli_put_name(&subject->arena, &subject->made_names, subject->made[subject->n_made].name, subject->n_made);
    subject->n_made++;
    return true;
}

nnref_status cli_subject_infer(cli_subject *subject, nnref_result **result)
{
    nnref_request request = cli_subject_request(subject);

    request.observe = remember;
    request.user = subject;
    nnref_context_set_int(subject->context, "dynamic", 0); /* the shapes are wanted for a run */
    nnref_status status = nnref_graph_validate(subject->context, subject->a_case->graph, &request, result);
    for (size_t i = 0; i < nnref_result_output_count(*result); i++)
        remember(subject, 0, nnref_result_output(*result, i)); /* an output may be an input or a constant */
    return status;
}

const nnref_tensor *cli_subject_made(const cli_subject *subject, const char *name)
{
    size_t index = nnref_names_find(&subject->made_names, name);

    return index == NNREF_NOT_FOUND ? NULL : &subject->made[index];
}

bool cli_fail_not_made(cli_app *app, const cli_subject *subject, const char *name)
{
    nnref_guess guess = {.word = name};

    for (size_t i = 0; i < subject->n_made; i++)
        if (strcmp(name, subject->made[i].name) != 0)
            nnref_guess_offer(&guess, subject->made[i].name);
    const char *hint = guess.best ? cli_format(&app->arena, "; the nearest is '%s'", guess.best) : "";
    return cli_fail(app, "%s: no operator makes a tensor '%s'%s", subject->a_case->path, name, hint);
}

const char *cli_subject_lacks(const cli_subject *subject)
{
    for (size_t i = 0; i < subject->a_case->n_inputs; i++)
        if (!subject->inputs[i].data && nnref_tensor_count(&subject->inputs[i]) != 0)
            return subject->inputs[i].name;
    return NULL;
}

bool cli_check_values(cli_app *app, const cli_subject *subject)
{
    const char *name = cli_subject_lacks(subject);

    return !name || cli_fail(app, "%s: input '%s' has no values; give them with --input %s=FILE", subject->a_case->path,
                             name, name);
}

int cli_report_refusal(cli_app *app, const cli_subject *subject, const nnref_result *result)
{
    const char *verdict = nnref_verdict_name(nnref_result_verdict(result));

    if (nnref_result_status(result) != NNREF_ILLEGAL) {
        cli_fail_call(app, subject->a_case->path, result);
        return EXIT_TROUBLE;
    }
    cli_clear_progress();
    if (app->json) {
        cli_json_text(app->json, "verdict", verdict);
        cli_json_findings(app->json, subject->a_case, result);
        return EXIT_FAILED;
    }
    cli_print_findings(&app->out, subject->a_case, result);
    cli_put(&app->out, CLI_PLAIN, "%s: ", subject->a_case->name);
    cli_put(&app->out, CLI_BAD, "%s", verdict);
    cli_line(&app->out, ", so it has no result");
    return EXIT_FAILED;
}

const char *cli_file_of(cli_subject *subject, const char *tensor)
{
    const nnref_case *a_case = subject->a_case;

    for (size_t i = 0; i < a_case->n_output_files; i++)
        if (strcmp(a_case->output_names[i], tensor) == 0)
            return a_case->output_files[i];
    return cli_format(&subject->arena, "%s.npy", tensor);
}

const char *cli_escape_file(nnref_arena *arena, const char *file)
{
    size_t size = nnref_escape_file_name(file, NULL, 0) + 1;
    char *escaped = CLI_NEW(arena, char, size);

    nnref_escape_file_name(file, escaped, size);
    return escaped;
}
