/* What validation knows of a block's inputs: from their declarations, the caller's tensors and the context. */
#include "graph/plan.h"

/* The names that dim_params gives. An input that has some of its own takes no others. */
typedef struct naming {
    const char ***of_wire;
    const char **of_others;
} naming;

size_t nnref_plan_match(const nnref_plan *plan, const nnref_tensor *tensor, size_t index, const size_t *ports,
                        size_t n_ports)
{
    const nnref_block *entry = plan->graph->blocks[0];
    const char *name = tensor->name ? tensor->name : nnref_arena_printf(&plan->job->scratch, "number %zu", index + 1);
    size_t wire = tensor->name      ? nnref_names_find(&entry->wire_names, name)
                  : index < n_ports ? ports[index]
                                    : NNREF_NONE;
    const char *flaw = wire == NNREF_NONE ? "the graph has no such tensor" : nnref_tensor_flaw(tensor);

    if (flaw)
        nnref_job_fail(plan->job, NNREF_BAD_ARGUMENT, "tensor %s: %s", name, flaw);
    return flaw ? NNREF_NONE : wire;
}

static void bind_given(nnref_plan *plan)
{
    const nnref_block *entry = plan->graph->blocks[0];

    for (size_t i = 0; i < plan->request.n_inputs && !nnref_job_status(plan->job); i++) {
        size_t wire = nnref_plan_match(plan, &plan->request.inputs[i], i, entry->inputs, entry->n_inputs);
        if (wire == NNREF_NONE)
            return;
        if (!entry->wires[wire]->is_input || plan->given[wire])
            nnref_job_fail(plan->job, NNREF_BAD_ARGUMENT, "tensor %s is %s", entry->wires[wire]->declared.name,
                           plan->given[wire] ? "given twice" : "not an input of the graph");
        plan->given[wire] = &plan->request.inputs[i];
    }
}

nnref_status nnref_plan_rebind(nnref_plan *plan, const nnref_request *request)
{
    plan->request = *request;
    memset(plan->given, 0, plan->graph->blocks[0]->n_wires * sizeof(const nnref_tensor *));
    bind_given(plan);
    return nnref_job_status(plan->job);
}

static void add_name(nnref_job *job, const char ***names, const nnref_dim_param *param)
{
    *names = *names ? *names : NNREF_NEW(&job->scratch, const char *, NNREF_MAX_RANK);
    if (*names)
        (*names)[param->axis] = param->name;
}

/* As in onnx-mlir, an input that has a default value is a constant, and is not counted. */
static naming read_dim_params(nnref_job *job, const nnref_block *entry)
{
    const nnref_dim_params *params = &job->context->dim_params;
    naming names = {NNREF_NEW(&job->scratch, const char **, entry->n_wires)};
    size_t *wires = NNREF_NEW(&job->scratch, size_t, entry->n_inputs), count = 0;

    for (size_t i = 0; wires && i < entry->n_inputs; i++)
        if (!entry->wires[entry->inputs[i]]->declared.data)
            wires[count++] = entry->inputs[i];
    for (size_t i = 0; wires && i < params->count && !nnref_job_status(job); i++) {
        const nnref_dim_param *p = &params->at[i];
        const nnref_tensor *input = (uint64_t)p->input < count ? &entry->wires[wires[p->input]]->declared : NULL;
        if (p->input == NNREF_EVERY_INPUT)
            add_name(job, &names.of_others, p);
        else if (!input)
            nnref_job_fail(job, NNREF_BAD_ARGUMENT,
                           "dim-params names input %" PRId64 ", but inputs count from 0 and the case has %zu", p->input,
                           count);
        else if (input->rank >= 0 && p->axis >= input->rank)
            nnref_job_fail(job, NNREF_BAD_ARGUMENT,
                           "dim-params names dimension %" PRId64 " of input %" PRId64 ", but %s has rank %" PRId32,
                           p->axis, p->input, input->name, input->rank);
        else
            add_name(job, &names.of_wire[wires[p->input]], p);
    }
    return names;
}

static bool fits_declaration(nnref_job *job, const nnref_tensor *declared, const nnref_tensor *given)
{
    nnref_validator v = {job};
    nnref_operand a = nnref_operand_outline(&job->scratch, declared), b = nnref_operand_outline(&job->scratch, given);
    bool same_type = !a.dtype || !b.dtype || a.dtype == b.dtype;

    return !nnref_fail_if(&v, !same_type || nnref_same_dims(&v, &a, &b).truth == NNREF_FALSE, "graph.input",
                          declared->name, "input %s is declared as %s %s, but is given as %s %s", declared->name,
                          nnref_type_text(a.dtype), nnref_shape_text(&v, &a), nnref_type_text(b.dtype),
                          nnref_shape_text(&v, &b));
}

/* Some exporters write Python's word for "unknown" as the name of every such size. */
static void name_size(nnref_plan *plan, const char *name, nnref_dim size, const char *input)
{
    if (name && strcmp(name, "None") == 0 && nnref_plan_tolerates_shapes(plan))
        nnref_plan_tie_loosely(plan, name, size);
    else
        nnref_dim_tie(&(nnref_validator){plan->job}, name, size, input);
}

/* The declaration, filled in from the caller's tensor. A name then stands for the size that the caller gave. */
static nnref_tensor describe(nnref_plan *plan, size_t wire, const char *const *names, bool dynamic)
{
    nnref_job *job = plan->job;
    const nnref_tensor *given = plan->given[wire];
    nnref_tensor input = plan->graph->blocks[0]->wires[wire]->declared;
    bool ranked = input.rank >= 0;

    if (given && !fits_declaration(job, &input, given))
        given = NULL;
    if (given && !ranked)
        input = (nnref_tensor){input.name, input.dtype, given->rank, given->shape, given->dim_names};
    if (given && given->dtype && nnref_tensor_count(given) >= 0)
        input = (nnref_tensor){input.name, given->dtype, input.rank, input.shape, input.dim_names, given->data};
    input.dim_names = names ? names : input.dim_names;
    input.data = dynamic ? NULL : input.data;
    int64_t *shape = nnref_arena_copy(&job->arena, input.shape, (size_t)nnref_max(input.rank, 0), sizeof *shape);
    for (int32_t i = 0; shape && i < input.rank; i++) {
        if (dynamic) {
            shape[i] = NNREF_UNKNOWN;
        } else if (given && given->rank >= 0 && given->shape[i] >= 0 && (shape[i] < 0 || !ranked)) {
            shape[i] = given->shape[i];
            name_size(plan, nnref_size_name(&input, i), nnref_dim_of(shape[i]), input.name);
        }
    }
    input.shape = shape;
    return input;
}

/* The inputs that `dynamic` leaves alone: constants, and parameters whose values are given or whose shape is set. */
static const bool *find_fixed(const nnref_plan *plan, const nnref_block *entry)
{
    bool *fixed = NNREF_NEW(&plan->job->scratch, bool, entry->n_wires);

    for (size_t i = 0; fixed && i < entry->n_wires; i++)
        fixed[i] = !plan->dynamic || entry->wires[i]->declared.data || entry->wires[i]->declared.dtype == NNREF_SHAPE;
    for (size_t n = 0; fixed && plan->dynamic && n < entry->n_nodes; n++) {
        const nnref_vertex *vertex = entry->nodes[n];
        const nnref_port *port = NULL;
        for (size_t i = 0; vertex->op && i < vertex->node.n_inputs; i++) {
            const nnref_tensor *given = plan->given[vertex->inputs[i]];
            port = nnref_port_find(vertex->op->signature.inputs, vertex->node.inputs[i].argument, port);
            fixed[vertex->inputs[i]] |= port && port->flags & NNREF_PORT_PARAMETER &&
                                        (port->flags & NNREF_PORT_SINGLE || (given && given->data));
        }
    }
    return fixed;
}

void nnref_plan_describe_inputs(nnref_plan *plan)
{
    const nnref_block *entry = plan->graph->blocks[0];
    nnref_job *job = plan->job;

    plan->given = NNREF_NEW(&job->arena, const nnref_tensor *, entry->n_wires);
    plan->inputs = NNREF_NEW(&job->scratch, nnref_tensor, entry->n_inputs);
    bind_given(plan);
    if (nnref_job_status(job))
        return;
    naming names = read_dim_params(job, entry);
    const bool *fixed = find_fixed(plan, entry);
    for (size_t i = 0; i < entry->n_inputs && !nnref_job_status(job); i++) {
        size_t wire = entry->inputs[i];
        nnref_plan_locate_wire(plan, entry, entry->wires[wire]);
        plan->inputs[i] =
            describe(plan, wire, names.of_wire[wire] ? names.of_wire[wire] : names.of_others, !fixed[wire]);
    }
    job->site = (nnref_site){.node = -1};
}

/* Marks the blocks that a node runs. */
static void note_callees(nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex)
{
    for (size_t i = 0; i < vertex->node.n_attrs; i++) {
        const char *name = nnref_find_text(vertex->node.attrs, vertex->node.n_attrs, vertex->node.attrs[i].name);
        const nnref_block *named = nnref_find_block(plan->graph, name);
        if (!named)
            continue;
        nnref_block_plan *callee = &plan->blocks[named->index];
        callee->shared |= callee->caller && callee->caller != vertex;
        callee->caller = vertex;
        callee->outer = block->index;
    }
}

void nnref_plan_find_callers(nnref_plan *plan)
{
    for (size_t b = 0; b < plan->graph->n_blocks && plan->graph->n_blocks > 1; b++) {
        const nnref_block *block = plan->graph->blocks[b];
        for (size_t n = 0; n < block->n_nodes; n++) {
            const nnref_op *op = block->nodes[n]->op;
            if (op && nnref_op_is_control(op))
                note_callees(plan, block, block->nodes[n]);
        }
    }
}

/* What a block's only caller passes as its next input; NULL if that is not known. */
static const nnref_operand *next_argument(const nnref_plan *plan, const nnref_block_plan *own, size_t *edge)
{
    while (own->caller && !own->shared && *edge < own->caller->node.n_inputs) {
        const char *argument = own->caller->node.inputs[*edge].argument;
        size_t wire = own->caller->inputs[(*edge)++];
        if (argument && strcmp(argument, "input_list") == 0)
            return &plan->blocks[own->outer].known[wire];
    }
    return NULL;
}

/* An input of a branch or a loop. The sizes that it leaves unknown are those of the argument. */
static nnref_operand inner_input(const nnref_plan *plan, const nnref_tensor *declared, const nnref_operand *argument)
{
    nnref_job *job = plan->job;
    nnref_operand input = nnref_operand_outline(&job->arena, declared);
    nnref_dim *dim = (nnref_dim *)input.dim;

    for (int32_t i = 0; i < input.rank; i++) {
        const char *name = plan->dynamic && argument ? NULL : nnref_size_name(declared, i);
        bool passed = argument && argument->rank == input.rank && !nnref_dim_is_poison(argument->dim[i]);
        if (passed && (plan->dynamic || !nnref_dim_known(dim[i]))) {
            dim[i] = argument->dim[i];
            nnref_dim_tie(&(nnref_validator){job}, name, dim[i], declared->name);
        } else if (!nnref_dim_known(dim[i])) {
            dim[i] = name ? nnref_dim_named(job, name) : nnref_dim_fresh(job, declared->name, i, 1);
        }
    }
    input.values = (nnref_view){0};
    return input;
}

/* An input that is its argument. Only its type can be declared. */
static nnref_operand passed_input(nnref_job *job, const nnref_tensor *declared, nnref_operand argument)
{
    nnref_fail_if(&(nnref_validator){job}, declared->dtype && argument.dtype && declared->dtype != argument.dtype,
                  "control.inputs", NULL, "input %s is declared as %s, but is given as %s", declared->name,
                  nnref_type_text(declared->dtype), nnref_type_text(argument.dtype));
    argument.dim = nnref_arena_copy(&job->arena, argument.dim, (size_t)nnref_max(argument.rank, 0), sizeof(nnref_dim));
    argument.name = declared->name;
    argument.constant = false;
    return argument;
}

void nnref_plan_inputs(nnref_plan *plan, const nnref_block *block)
{
    const nnref_block_plan *own = &plan->blocks[block->index];
    nnref_job *job = plan->job;
    nnref_validator v = {job};

    for (size_t i = 0, edge = 0; i < block->n_inputs && !nnref_job_status(job); i++) {
        const nnref_wire *wire = block->wires[block->inputs[i]];
        nnref_operand *known = &own->known[block->inputs[i]];
        const char *name = wire->declared.name;
        nnref_plan_locate_wire(plan, block, wire);
        nnref_fail_if(&v, known->name, "graph.redefined", name, "tensor %s is an input twice", name);
        if (own->arguments) {
            *known = passed_input(job, &wire->declared, own->arguments[i]);
            continue;
        }
        *known = block->index == 0 ? nnref_operand_of(job, &job->arena, &plan->inputs[i])
                                   : inner_input(plan, &wire->declared, next_argument(plan, own, &edge));
        known->name = name;
        known->constant = plan->graph->single;
        known->poisoned = nnref_fail_if(&v, !known->dtype, "graph.input", name, "input %s has no type", name);
    }
}

/* Gives poison to each unknown size, or with `declared` to those that have no name. True if there was one. */
static bool blur(nnref_job *job, const nnref_operand *port, const nnref_tensor *declared)
{
    nnref_dim *dim = nnref_arena_copy(&job->arena, port->dim, (size_t)nnref_max(port->rank, 0), sizeof *dim);
    bool any = false;

    for (int32_t i = 0; dim && i < port->rank; i++) {
        if (!nnref_dim_known(dim[i]) && !(declared && nnref_size_name(declared, i))) {
            dim[i] = nnref_dim_poison();
            any = true;
        }
    }
    ((nnref_operand *)port)->dim = dim;
    return any;
}

void nnref_plan_share_block(nnref_plan *plan, const nnref_block *block)
{
    const nnref_interface *interface = &plan->blocks[block->index].interface;
    nnref_job *job = plan->job;
    bool varies = false;

    for (size_t i = 0; i < interface->n_in; i++)
        varies |= blur(job, &interface->in[i], &block->wires[block->inputs[i]]->declared);
    for (size_t i = 0; varies && i < interface->n_out; i++)
        blur(job, &interface->out[i], NULL);
    nnref_plan_locate(plan, block, NNREF_NONE);
    if (varies)
        nnref_job_condition(job, "control.inputs", NULL,
                            nnref_arena_printf(&job->scratch, "the sizes of each call suit block %s", block->name));
}
