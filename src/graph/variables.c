/* Variables: their operators, and the instance that keeps them between runs. */
#include "graph/machine.h"

static nnref_status refuse(nnref_machine *m, const char *rule, size_t variable, const char *why)
{
    nnref_job_report(m->job, rule, "name", "variable %s %s", m->plan->graph->variables[variable]->declared.name, why);
    return nnref_job_require_legal(m->job);
}

nnref_array *nnref_variable_value(nnref_machine *m, size_t variable)
{
    if (!m->variables[variable])
        refuse(m, "variable.unwritten", variable, "is read before it has a value");
    return m->variables[variable];
}

nnref_status nnref_run_variable(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                                nnref_array *const *in)
{
    const nnref_vertex *vertex = block->nodes[node];
    size_t variable = vertex->variable;
    nnref_array **value = &m->variables[variable];
    bool declared = m->declared[variable] || m->plan->graph->variables[variable]->declarations;

    if (vertex->op->kind == NNREF_OP_VARIABLE) {
        if (m->declared[variable])
            return refuse(m, "variable.redeclared", variable, "is declared a second time");
        m->declared[variable] = true;
        if (!*value && step->v.literal.data)
            *value = nnref_array_copy(m->job, &step->v.literal);
    } else if (vertex->op->kind == NNREF_OP_VARIABLE_WRITE) {
        if (!declared)
            return refuse(m, "variable.undeclared", variable, "has not been declared in this run");
        nnref_array_drop(m->job, *value);
        *value = nnref_array_hold(in[0]);
    } else {
        nnref_machine_write(m, block, vertex->outputs[0], nnref_array_hold(nnref_variable_value(m, variable)));
    }
    return nnref_job_status(m->job);
}

nnref_instance *nnref_instance_new(const nnref_context *context, const nnref_graph *graph)
{
    nnref_arena arena = {.allocator = nnref_context_or_default(context)->allocator};
    size_t count = graph ? graph->n_variables : 0;
    nnref_instance *instance = NNREF_NEW(&arena, nnref_instance, 1);
    nnref_array **values = NNREF_NEW(&arena, nnref_array *, count);
    nnref_tensor *tensors = NNREF_NEW(&arena, nnref_tensor, count);

    if (arena.failed) {
        nnref_arena_free(&arena);
        return NULL;
    }
    *instance = (nnref_instance){context, graph, arena, values, tensors};
    return instance;
}

void nnref_instance_free(nnref_instance *instance)
{
    if (!instance)
        return;
    for (size_t i = 0; instance->graph && i < instance->graph->n_variables; i++)
        nnref_release(&instance->arena.allocator, instance->values[i]);
    nnref_memo_forget(&instance->memo, instance->graph);
    nnref_spares_free(&instance->spares, &instance->arena.allocator);
    nnref_arena_free(&instance->arena);
}

static void keep(nnref_instance *instance, size_t variable, nnref_array *detached)
{
    nnref_release(&instance->arena.allocator, instance->values[variable]);
    instance->values[variable] = detached;
    instance->tensors[variable] = nnref_tensor_of(instance->graph->variables[variable]->declared.name, &detached->view);
}

nnref_status nnref_machine_commit(nnref_machine *m, nnref_instance *instance)
{
    size_t count = instance->graph->n_variables;

    for (size_t i = 0; i < count && !nnref_job_status(m->job); i++)
        if (m->variables[i])
            m->variables[i] = nnref_array_detach(m->job, m->variables[i]);
    for (size_t i = 0; i < count && !nnref_job_status(m->job); i++) {
        if (m->variables[i])
            keep(instance, i, m->variables[i]);
        m->variables[i] = NULL;
    }
    return nnref_job_status(m->job);
}

static size_t find(const nnref_instance *instance, const char *name)
{
    return instance && instance->graph && name ? nnref_names_find(&instance->graph->variable_names, name)
                                               : NNREF_NOT_FOUND;
}

/* Whether a value has the type and shape that the graph declares for a variable. */
static bool suits(nnref_job *job, const nnref_instance *instance, size_t variable, const nnref_tensor *value)
{
    nnref_plan plan;

    nnref_plan_graph(&plan, job, instance->graph, NULL, false);
    if (job->status == NNREF_ILLEGAL) /* that is for a run to report */
        job->status = NNREF_OK;
    if (nnref_job_status(job))
        return false;
    nnref_tensor declared = nnref_operand_tensor(&job->scratch, &plan.variables[variable], NULL);
    return declared.dtype == value->dtype && nnref_same_shape(&declared, value);
}

nnref_status nnref_instance_set_variable(nnref_instance *instance, const nnref_tensor *value)
{
    size_t variable = find(instance, value ? value->name : NULL);
    nnref_job job;

    if (!instance || !instance->graph || instance->graph->status) /* an earlier failure, as a run would report it */
        return instance && instance->graph ? instance->graph->status : NNREF_NO_MEMORY;
    if (variable == NNREF_NOT_FOUND || !value->data || nnref_tensor_flaw(value))
        return NNREF_BAD_ARGUMENT;
    if (!nnref_job_begin(&job, instance->context, &nnref_all_tables) && suits(&job, instance, variable, value)) {
        nnref_view view = nnref_view_of(value);
        nnref_array *copy = nnref_array_copy(&job, &view);
        if (copy)
            keep(instance, variable, copy);
    } else {
        nnref_job_fail(&job, NNREF_BAD_ARGUMENT, "the value does not suit the variable");
    }
    return nnref_job_end(&job, NULL);
}

const nnref_tensor *nnref_instance_variable(const nnref_instance *instance, const char *name)
{
    size_t variable = find(instance, name);

    if (variable == NNREF_NOT_FOUND)
        return NULL;
    const nnref_tensor *first = &instance->graph->variables[variable]->declared;
    return instance->values[variable] ? &instance->tensors[variable] : first->data ? first : NULL;
}
