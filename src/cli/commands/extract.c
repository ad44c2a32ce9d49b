/* nnref extract: cuts one operator out of a graph, with the inputs that it gets in a run. */
#include <string.h>

#include "base/words.h"
#include "harness/test.h"
#include "cli/progress.h"

typedef struct cut {
    cli_subject *subject;
    size_t index;
    const nnref_node *node;
    nnref_tensor *inputs; /* one for each of the node's; the name is NULL until the value is known */
    bool reads_variable;
    bool reached; /* the run got as far as the node */
} cut;

static bool find_node(cut *c, const char *tensor)
{
    for (c->index = 0; (c->node = nnref_block_node(c->subject->entry, c->index)); c->index++)
        for (size_t i = 0; i < c->node->n_outputs; i++)
            if (strcmp(c->node->outputs[i].tensor, tensor) == 0)
                return true;
    return false;
}

/* Whether an operator works on more than its own tensors: on other blocks, or on the graph's variables. */
static bool needs_graph(const nnref_node *node)
{
    return nnref_same_word(node->op, "tosa.cond_if") || nnref_same_word(node->op, "tosa.while_loop") ||
           nnref_after_word(node->op, "tosa.variable");
}

static bool check_node(cli_app *app, cut *c, const char *tensor)
{
    const nnref_block *entry = c->subject->entry;

    if (c->subject->a_case->tosa_version && nnref_after_word(c->subject->a_case->tosa_version, "0."))
        return cli_fail(app, "a case is written as TOSA 1.0.2, so none can be cut out of a graph of TOSA %s",
                        c->subject->a_case->tosa_version);
    if (needs_graph(c->node))
        return cli_fail(app, "'%s' is made by %s, which cannot stand without its graph's other blocks and variables",
                        tensor, c->node->op);
    for (size_t i = 0; i < c->node->n_inputs; i++)
        c->reads_variable = c->reads_variable || nnref_block_variable_of(entry, c->node->inputs[i].tensor);
    for (size_t i = 0; c->reads_variable && i < c->index; i++)
        if (needs_graph(nnref_block_node(entry, i)))
            return cli_fail(app,
                            "the operator that makes '%s' reads a variable that operator %zu, %s, may have changed",
                            tensor, i, nnref_block_node(entry, i)->op);
    return true;
}

static bool same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* Offers a value for a tensor or, if `variable` is not NULL, for every tensor that stands for that. */
static void offer(cut *c, const nnref_tensor *value, const char *variable)
{
    for (size_t i = 0; i < c->node->n_inputs; i++) {
        const char *name = c->node->inputs[i].tensor, *bound = nnref_block_variable_of(c->subject->entry, name);
        if (variable ? same(bound, variable) : !bound && same(name, value->name))
            c->inputs[i] = cli_copy_tensor(&c->subject->arena, value);
    }
}

static void offer_first_values(cut *c)
{
    const nnref_case *a_case = c->subject->a_case;
    const nnref_tensor *tensor = NULL;

    for (size_t i = 0; i < c->node->n_inputs; i++)
        if ((tensor = nnref_block_tensor(c->subject->entry, c->node->inputs[i].tensor)) && tensor->data)
            c->inputs[i] = *tensor;
    for (size_t i = 0; (tensor = nnref_graph_variable(a_case->graph, i)); i++)
        offer(c, tensor, tensor->name);
    for (size_t i = 0; i < a_case->n_inputs; i++)
        offer(c, &c->subject->inputs[i], nnref_block_variable_of(c->subject->entry, c->subject->inputs[i].name));
}

static bool is_complete(const cut *c)
{
    if (c->reads_variable)
        return c->reached;
    for (size_t i = 0; i < c->node->n_inputs; i++)
        if (!c->inputs[i].name)
            return false;
    return true;
}

/* Ends the run as early as it can, so an operator that breaks a REQUIRE on its data can be cut out too. */
static bool watch(void *user, size_t node, const nnref_tensor *tensor)
{
    cut *c = user;

    c->reached = node == c->index;
    if (!c->reached)
        offer(c, tensor, nnref_block_variable_of(c->subject->entry, tensor->name));
    return !is_complete(c);
}

static int gather_inputs(cli_app *app, cut *c)
{
    nnref_request request = cli_subject_request(c->subject);
    nnref_result *result = NULL;

    c->inputs = CLI_NEW(&c->subject->arena, nnref_tensor, c->node->n_inputs);
    offer_first_values(c);
    if (is_complete(c))
        return EXIT_WELL;
    request.observe = watch;
    request.user = c;
    nnref_graph_run(c->subject->context, c->subject->a_case->graph, &request, &result);
    int status = is_complete(c) ? EXIT_WELL : cli_report_refusal(app, c->subject, result);
    nnref_result_free(result);
    return status;
}

/* The outputs get a type and a shape but no values: a reference's own results are no test of it. */
static bool write_case(cli_app *app, const cut *c, const char *name)
{
    const nnref_node *node = c->node;
    nnref_tensor *outputs = CLI_NEW(&app->arena, nnref_tensor, node->n_outputs);
    nnref_call call = {sizeof call, node->op,       node->attrs, node->n_attrs,
                       c->inputs,   node->n_inputs, outputs,     node->n_outputs};
    const char *level = c->subject->settings->level ? c->subject->settings->level : c->subject->a_case->level;
    nnref_sample sample = {.size = sizeof sample, .name = name, .call = &call, .level = level};
    nnref_error error;

    for (size_t i = 0; i < node->n_inputs; i++)
        c->inputs[i].name = node->inputs[i].argument;
    for (size_t i = 0; i < node->n_outputs; i++) {
        const nnref_tensor *inferred = cli_subject_made(c->subject, node->outputs[i].tensor);
        outputs[i] = inferred ? *inferred : (nnref_tensor){.rank = NNREF_UNKNOWN};
        outputs[i].name = node->outputs[i].argument;
    }
    if (!cli_open_batch(app, cli_value(app, OPT_OUT)))
        return false;
    if (nnref_batch_add_sample(app->batch, NULL, &sample, NNREF_CASE_YAML, &error) != NNREF_OK)
        return cli_fail(app, "%s", error.message);
    return cli_commit_batch(app);
}

static void report(cli_app *app, const cut *c, const char *tensor)
{
    const char *file = cli_path(&app->arena, cli_value(app, OPT_OUT), "case.yaml");

    cli_clear_progress();
    if (!app->json) {
        cli_line(&app->out, "operator %zu, %s, which makes %s -> %s", c->index, c->node->op, tensor, file);
        return;
    }
    cli_json_text(app->json, "tensor", tensor);
    cli_json_text(app->json, "op", c->node->op);
    cli_json_int(app->json, "node", (int64_t)c->index);
    cli_json_text(app->json, "location", c->node->location);
    cli_json_text(app->json, "file", file);
}

static int cut_out(cli_app *app, cli_subject *subject)
{
    const char *tensor = cli_value(app, OPT_TENSOR);
    cut c = {.subject = subject};

    if (!find_node(&c, tensor)) {
        cli_fail_not_made(app, subject, tensor);
        return EXIT_TROUBLE;
    }
    if (!check_node(app, &c, tensor) || !cli_check_values(app, subject))
        return EXIT_TROUBLE;
    int status = gather_inputs(app, &c);
    if (status != EXIT_WELL)
        return status;
    if (!write_case(app, &c, tensor))
        return EXIT_TROUBLE;
    report(app, &c, tensor);
    return EXIT_WELL;
}

static int extract_case(cli_app *app, cli_subject *subject)
{
    nnref_result *result = NULL;
    bool legal = cli_subject_infer(subject, &result) == NNREF_OK;
    int status = legal ? cut_out(app, subject) : cli_report_refusal(app, subject, result);

    nnref_result_free(result);
    return status;
}

int cli_extract(cli_app *app, const cli_settings *settings)
{
    if (!cli_require(app, OPT_TENSOR) || !cli_require(app, OPT_OUT))
        return EXIT_TROUBLE;
    return cli_each_subject(app, settings, false, extract_case);
}
