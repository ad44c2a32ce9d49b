#include "diagnose/experiment.h"

/* Of validating an operator, and of filling in one element of an input. */
#define VALIDATION_TIME 2e4
#define COPY_TIME 6.0

bool nnref_sandbox_begin(nnref_sandbox *sandbox, nnref_job *parent, double work)
{
    *sandbox = (nnref_sandbox){.context = *parent->context, .parent = parent, .deadline = INFINITY};
    sandbox->context.progress = nnref_keep_going;
    sandbox->context.progress_user = parent;
    sandbox->context.reviewer = NULL;
    nnref_job_begin(&sandbox->job, &sandbox->context, &nnref_all_tables);
    sandbox->job.running = true;
    sandbox->job.memory = parent->memory;
    sandbox->job.work = work;
    return !sandbox->job.status;
}

void nnref_sandbox_end(nnref_sandbox *sandbox)
{
    if (nnref_job_end(&sandbox->job, NULL) == NNREF_NO_MEMORY)
        nnref_job_fail(sandbox->parent, NNREF_NO_MEMORY, "out of memory");
}

bool nnref_sandbox_reset(nnref_sandbox *sandbox)
{
    nnref_status status = nnref_job_status(&sandbox->job);

    if (status == NNREF_NO_MEMORY || status == NNREF_CANCELLED)
        return false;
    sandbox->job.status = NNREF_OK;
    sandbox->context.plain = sandbox->parent->context->plain;
    nnref_settle_conditions(sandbox->job.result);
    nnref_job_tidy(&sandbox->job);
    return true;
}

/* The outputs keep only their declared types, since a variant may give them other shapes. */
static bool validate(nnref_experiment *e)
{
    nnref_job *job = e->job;
    const nnref_node *node = &e->node;
    nnref_operand *in = NNREF_NEW(&job->scratch, nnref_operand, node->n_inputs + node->n_outputs);
    size_t *slots = NNREF_NEW(&job->scratch, size_t, node->n_inputs + node->n_outputs);

    if (!in || !slots)
        return false;
    nnref_operand *out = in + node->n_inputs;
    for (size_t i = 0; i < node->n_inputs; i++) {
        nnref_tensor tensor = nnref_tensor_of(NULL, &e->edges[i]->view);
        in[i] = nnref_operand_of(job, &job->scratch, &tensor);
        in[i].name = node->inputs[i].argument;
        in[i].dtype = e->edges[i]->declared;
        in[i].constant = true;
    }
    for (size_t i = 0; i < node->n_outputs; i++)
        out[i] = (nnref_operand){node->outputs[i].argument, .rank = NNREF_UNKNOWN,
                                 .dtype = e->block->wires[e->vertex->outputs[i]]->declared.dtype};
    e->v = (nnref_validator){job, nnref_op_is_tosa(&e->op) ? job->context->level : NULL};
    e->input_slots = slots;
    e->output_slots = slots + node->n_inputs;
    if (nnref_job_status(job))
        return false;
    nnref_validate_operator(&e->v, &e->op.signature,
                            &(nnref_arguments){node->attrs, in, out, node->n_attrs, node->n_inputs, node->n_outputs,
                                               slots, e->output_slots});
    ((nnref_sandbox *)job)->time +=
        VALIDATION_TIME * (double)(1 + (e->v.definition ? e->v.definition->n_steps / 2 : 0));
    e->in = NNREF_NEW(&job->scratch, nnref_array *, e->v.n_in);
    if (nnref_job_require_legal(job))
        return false;
    for (size_t i = 0; i < node->n_inputs; i++)
        e->in[slots[i]] = e->edges[i];
    return true;
}

bool nnref_experiment_begin(nnref_experiment *e, nnref_sandbox *sandbox, const nnref_block *block, size_t node,
                            nnref_array *const *values)
{
    const nnref_vertex *vertex = block->nodes[node];

    *e = (nnref_experiment){&sandbox->job, block, vertex, vertex->node, *vertex->op};
    e->values = values;
    e->edges = NNREF_NEW(&e->job->scratch, nnref_array *, e->node.n_inputs);
    sandbox->running = e;
    if (!e->edges || !nnref_can_vary(&e->op))
        return false;
    for (size_t i = 0; i < e->node.n_inputs; i++) {
        e->edges[i] = values[vertex->inputs[i]];
        if (!e->edges[i])
            return false;
    }
    return validate(e);
}

static bool has_step(const nnref_op *op, const nnref_validator *v, const nnref_op_filter *filter)
{
    for (size_t i = 0; v->definition && i < v->definition->n_steps; i++)
        if (has_step(v->definition->steps[i].op, &v->definition->steps[i].v, filter))
            return true;
    return !v->definition && nnref_op_matches(op, filter);
}

bool nnref_experiment_vary(nnref_experiment *e, const nnref_candidate *candidate)
{
    const nnref_variant *variant = candidate->variant;

    if (candidate->step)
        nnref_experiment_spell_out(e);
    if (variant->change_step ? !has_step(&e->op, &e->v, &variant->ops) : !nnref_op_matches(&e->op, &variant->ops))
        return false;
    e->candidate = candidate;
    e->option = candidate->option;
    e->text = (nnref_cause_text){variant->message, variant->convention};
    e->op.plain = variant->kernel ? variant->kernel : e->op.plain;
    if (variant->attribute && !nnref_vary_attr(e, variant->attribute, variant->value))
        return false;
    if (variant->prepare && !variant->prepare(e))
        return false;
    if (e->op.name == e->vertex->op->name && e->op.plain != e->vertex->op->plain)
        e->op.litert = NULL; /* it counts on the row's own kernel */
    return !nnref_job_status(e->job);
}

void nnref_say(nnref_experiment *e, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    e->text.message = nnref_arena_vprintf(&e->job->arena, format, values);
    va_end(values);
}

nnref_view nnref_input_named(const nnref_experiment *e, const char *name)
{
    const nnref_port *ports = e->op.signature.inputs, *port = nnref_port_find(ports, name, NULL);

    return nnref_input_at(e, port ? (size_t)(port - ports) : SIZE_MAX);
}

nnref_view nnref_dequantized_from(const nnref_experiment *e, size_t slot, size_t part)
{
    size_t producer = NNREF_NONE;

    for (size_t i = 0; i < e->node.n_inputs; i++)
        if (e->input_slots[i] == slot)
            producer = e->block->wires[e->vertex->inputs[i]]->producer;
    const nnref_vertex *from = producer == NNREF_NONE ? NULL : e->block->nodes[producer];
    if (!from || !from->op || !nnref_op_is(from->op, NNREF_SCALING) || !nnref_op_field(from->op, "block_size"))
        return (nnref_view){0};
    for (size_t i = 0; i < from->node.n_inputs; i++) {
        const char *argument = from->node.inputs[i].argument;
        bool is_part =
            argument ? strcmp(argument, nnref_port_at(from->op->signature.inputs, part)->name) == 0 : i == part;
        if (is_part && e->values[from->inputs[i]])
            return e->values[from->inputs[i]]->view;
    }
    return (nnref_view){0};
}

static nnref_attr choice_attr(nnref_arena *arena, const char *name, const char *choice)
{
    static const int64_t no = 0, yes = 1;

    if (strcmp(choice, "true") == 0 || strcmp(choice, "false") == 0)
        return (nnref_attr){name, NNREF_ATTR_INT, 1, *choice == 't' ? &yes : &no};
    return (nnref_attr){name, NNREF_ATTR_STRING, 1, nnref_arena_copy(arena, &choice, 1, sizeof choice)};
}

bool nnref_vary_attr(nnref_experiment *e, const char *name, const char *choice)
{
    return nnref_set_attr(e, choice_attr(&e->job->scratch, name, choice), choice);
}

bool nnref_set_attr(nnref_experiment *e, nnref_attr attr, const char *text)
{
    nnref_job *job = e->job;
    const char *name = attr.name;
    nnref_node *node = &e->node;
    nnref_attr *attrs = NNREF_NEW(&job->scratch, nnref_attr, node->n_attrs + 1);
    const char *others = e->text.attribute;
    size_t count = 0;

    if (!attrs || !nnref_op_field(&e->op, name))
        return false;
    for (size_t i = 0; i < node->n_attrs; i++)
        if (strcmp(node->attrs[i].name, name) != 0)
            attrs[count++] = node->attrs[i];
    attrs[count++] = attr;
    node->attrs = attrs;
    node->n_attrs = count;
    e->text.attribute =
        nnref_arena_printf(&job->arena, "%s%s%s: %s", others ? others : "", others ? ", " : "", name, text);
    return validate(e);
}

bool nnref_set_operator(nnref_experiment *e, const nnref_op *op)
{
    nnref_attr *attrs = NNREF_NEW(&e->job->scratch, nnref_attr, e->node.n_attrs);
    size_t count = 0;

    for (size_t i = 0; attrs && i < e->node.n_attrs; i++)
        if (nnref_op_field(op, e->node.attrs[i].name))
            attrs[count++] = e->node.attrs[i];
    e->op = *op;
    e->node.attrs = attrs;
    e->node.n_attrs = count;
    return validate(e);
}

bool nnref_validate_again(nnref_experiment *e, size_t slot)
{
    for (size_t i = 0; i < e->node.n_inputs; i++)
        if (e->input_slots[i] == slot)
            e->edges[i] = e->in[slot];
    return validate(e);
}

const nnref_view *nnref_vary_input(nnref_experiment *e, size_t slot, nnref_view view)
{
    nnref_job *job = e->job;
    nnref_array *array = NNREF_NEW(&job->scratch, nnref_array, 1);

    if (!view.data) {
        view = nnref_spend_on_copy(e, COPY_TIME * (double)view.count) ? nnref_temporary_like(job, &view, view.dtype)
                                                                      : view;
        if (view.data)
            memset(view.data, 0, nnref_view_bytes(&view));
    }
    if (!array || !view.data)
        return NULL;
    *array = (nnref_array){view, e->in[slot]->declared, .references = 1}; /* never given up, so never freed */
    e->in[slot] = array;
    return &array->view;
}

const nnref_view *nnref_zero_input(nnref_experiment *e, size_t slot)
{
    nnref_view view = e->in[slot]->view;

    view.data = NULL;
    return nnref_vary_input(e, slot, view);
}

void nnref_copy_element(const nnref_view *to, int64_t at, const nnref_view *from, int64_t index)
{
    size_t size = nnref_dtypes[to->dtype].size;

    nnref_store_bits(to->data, size, at, nnref_load_bits(from->data, size, index));
}

void nnref_copy_transposed(const nnref_view *to, const nnref_view *from, int64_t rows, int64_t columns)
{
    for (int64_t i = 0; i < from->count; i++) {
        int64_t inner = i % (rows * columns);
        nnref_copy_element(to, i, from, i - inner + inner % rows * columns + inner / rows);
    }
}

void nnref_store_real(const nnref_view *view, int64_t index, double value)
{
    nnref_store(view, index,
                nnref_is_float(view->dtype) ? nnref_real(value) : nnref_int(nnref_saturate(view->dtype, value)));
}
