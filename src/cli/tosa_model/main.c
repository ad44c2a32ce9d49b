/* The nnref-tosa-model program: a stand-in for Arm's tosa_reference_model. */
#include <string.h>

#include "report/findings.h"
#include "cli/progress.h"
#include "cli/tosa_model/tensors.h"

typedef struct model {
    cli_app *app;
    model_plan plan;
    const nnref_case *a_case;
    const nnref_block *entry;
    nnref_tensor *inputs;
    nnref_tensor *variables; /* one for each in the plan, under the variable's own name */
    nnref_instance *instance;
    nnref_result *result, *bounds;
} model;

static int status_of(const model *m, const nnref_result *result)
{
    nnref_verdict verdict = nnref_result_verdict(result);

    if (nnref_result_status(result) == NNREF_OK)
        return MODEL_VALID;
    if (nnref_result_status(result) != NNREF_ILLEGAL) {
        cli_fail_call(m->app, m->plan.graph, result);
        return MODEL_TROUBLE;
    }
    cli_clear_progress();
    cli_print_findings(&m->app->err, m->a_case, result);
    cli_line(&m->app->err, "Graph result: %s.", verdict == NNREF_UNPREDICTABLE ? "UNPREDICTABLE" : "ERROR");
    return verdict == NNREF_UNPREDICTABLE ? MODEL_UNPREDICTABLE : MODEL_ERROR;
}

static bool check_names(const model *m, const cli_list *wanted, const char *role,
                        const nnref_tensor *(*at)(const nnref_block *, size_t))
{
    const nnref_tensor *tensor = NULL;
    nnref_names known = {0};

    for (size_t i = 0; (tensor = at(m->entry, i)); i++)
        cli_put_name(&m->app->arena, &known, tensor->name, i);
    for (size_t i = 0; i < wanted->count; i++)
        if (!cli_has_name(&known, wanted->items[i]))
            return cli_fail(m->app, "%s has no %s '%s'", m->plan.graph, role, wanted->items[i]);
    return true;
}

static bool load_inputs(model *m)
{
    const model_files *files = &m->plan.inputs;

    m->inputs = CLI_NEW(&m->app->arena, nnref_tensor, files->names.count);
    if (!check_names(m, &files->names, "input", nnref_block_input))
        return false;
    for (size_t i = 0; i < files->names.count; i++)
        if (!model_load_tensor(m->app, files->paths.items[i], nnref_block_tensor(m->entry, files->names.items[i]),
                               &m->inputs[i]))
            return false;
    return true;
}

/* Arm's model names a variable by the tensor that stands for it; its own name does as well. */
static const nnref_tensor *find_variable(const model *m, const char *name)
{
    const char *bound = nnref_block_variable_of(m->entry, name);
    const nnref_tensor *variable = NULL;

    for (size_t i = 0; (variable = nnref_graph_variable(m->a_case->graph, i)); i++)
        if (strcmp(variable->name, bound ? bound : name) == 0)
            return variable;
    return NULL;
}

static bool load_variables(model *m)
{
    const model_files *files = &m->plan.variables;
    size_t n_sources = m->app->sources.count;

    m->variables = CLI_NEW(&m->app->arena, nnref_tensor, files->names.count);
    for (size_t i = 0; i < files->names.count; i++) {
        const nnref_tensor *variable = find_variable(m, files->names.items[i]);
        if (!variable)
            return cli_fail(m->app, "%s has no variable '%s'", m->plan.graph, files->names.items[i]);
        m->variables[i] = *variable;
        if (m->plan.read_variables && !model_load_tensor(m->app, files->paths.items[i], variable, &m->variables[i]))
            return false;
    }
    m->app->sources.count = n_sources; /* these are meant to be replaced */
    return true;
}

static bool dump(void *user, size_t node, const nnref_tensor *tensor)
{
    const model *m = user;

    cli_clear_progress();
    cli_line(&m->app->out, "Node type: %s ID: %zu", nnref_block_node(m->entry, node)->op, node);
    model_print_tensor(&m->app->out, &m->plan, tensor);
    return true;
}

/* Each run starts from the same variables. */
static int evaluate(model *m, nnref_mode mode, nnref_result **result)
{
    nnref_request request = {sizeof request, m->inputs, m->plan.inputs.names.count, .mode = mode, .user = m};

    nnref_instance_free(m->instance);
    m->instance = cli_need(nnref_instance_new(m->app->context, m->a_case->graph));
    for (size_t i = 0; m->plan.read_variables && i < m->plan.variables.names.count; i++) {
        nnref_status status = nnref_instance_set_variable(m->instance, &m->variables[i]);
        if (status != NNREF_OK) {
            cli_fail(m->app, "%s: %s", m->plan.variables.paths.items[i], nnref_status_name(status));
            return MODEL_TROUBLE;
        }
    }
    request.observe = m->plan.dump && mode != NNREF_MODE_BOUNDS ? dump : NULL;
    nnref_instance_run(m->instance, &request, result);
    return status_of(m, *result);
}

static bool add_file(const model *m, const char *path, const nnref_tensor *tensor)
{
    nnref_error error;

    if (!m->app->batch && !cli_open_batch(m->app, cli_folder_of(&m->app->arena, path)))
        return false;
    return nnref_batch_add_tensor_at(m->app->batch, path, tensor, &error) == NNREF_OK ||
           cli_fail(m->app, "%s", error.message);
}

static bool add_outputs(const model *m, const cli_list *paths, const nnref_result *result)
{
    nnref_names outputs = {0};

    for (size_t i = 0; i < nnref_result_output_count(result); i++)
        cli_put_name(&m->app->arena, &outputs, nnref_result_output(result, i)->name, i);
    for (size_t i = 0; i < paths->count; i++)
        if (!add_file(m, paths->items[i],
                      nnref_result_output(result, nnref_names_find(&outputs, m->plan.outputs.names.items[i]))))
            return false;
    return true;
}

static bool write_files(const model *m)
{
    if (!check_names(m, &m->plan.outputs.names, "output", nnref_block_output) ||
        !add_outputs(m, &m->plan.outputs.paths, m->result) || !add_outputs(m, &m->plan.bounds, m->bounds))
        return false;
    for (size_t i = 0; i < m->plan.variables.paths.count; i++) {
        const nnref_tensor *value = nnref_instance_variable(m->instance, m->variables[i].name);
        if (value && !add_file(m, m->plan.variables.paths.items[i], value))
            return false;
    }
    return !m->app->batch || cli_commit_batch(m->app);
}

static int validate(const model *m, size_t n_inputs)
{
    nnref_request request = {sizeof request, m->inputs, n_inputs};
    nnref_result *result = NULL;

    nnref_graph_validate(m->app->context, m->a_case->graph, &request, &result);
    int status = status_of(m, result);
    nnref_result_free(result);
    return status;
}

static int carry_out(model *m)
{
    if (!cli_load_cases(m->app, m->plan.graph))
        return MODEL_TROUBLE;
    m->a_case = nnref_cases_at(m->app->cases, 0);
    m->entry = nnref_graph_block(m->a_case->graph, 0);

    /* An illegal graph gets its verdict whatever is wrong with its files. */
    int status = validate(m, 0);
    if (status != MODEL_VALID || !m->plan.read_inputs)
        return status;
    if (!load_inputs(m) || !load_variables(m))
        return MODEL_TROUBLE;
    if (!m->plan.evaluate)
        return validate(m, m->plan.inputs.names.count);
    if (m->plan.bounds.count)
        status = evaluate(m, NNREF_MODE_BOUNDS, &m->bounds);
    if (status == MODEL_VALID)
        status = evaluate(m, m->plan.precise ? NNREF_MODE_PRECISE : NNREF_MODE_REFERENCE, &m->result);
    if (status != MODEL_VALID || !m->plan.write)
        return status;
    return write_files(m) ? MODEL_VALID : MODEL_TROUBLE;
}

int main(int argc, char **argv)
{
    model m = {.app = cli_start("nnref-tosa-model", MODEL_TROUBLE)};
    int status = MODEL_TROUBLE;

    if (model_read_plan(m.app, argc, argv, &m.plan))
        status = m.plan.answered ? MODEL_VALID : carry_out(&m);
    nnref_result_free(m.result);
    nnref_result_free(m.bounds);
    nnref_instance_free(m.instance);
    return cli_finish(m.app, status);
}
