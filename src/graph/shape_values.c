/* Values that decide shapes, followed while planning.
 *
 * A parameter, such as a reshape's new shape, may be computed by other operators. Where those give short tensors, the
 * planner works the values out: with the operator's own kernel if its inputs are known, and otherwise as expressions
 * in the unknown sizes. Whatever fails here only leaves values unknown, and is for the run to report. */
#include "graph/plan.h"
#include "ops/traits.h"

/* Enough for a pad before and after every axis. */
enum { MOST_ELEMENTS = 2 * NNREF_MAX_RANK };

bool nnref_edge_is_parameter(const nnref_vertex *vertex, size_t edge)
{
    const char *argument = vertex->node.inputs[edge].argument;
    const nnref_port *port = argument ? nnref_port_find(vertex->op->signature.inputs, argument, NULL) : NULL;

    return port && port->flags & NNREF_PORT_PARAMETER;
}

static bool gives_shape_values(const nnref_block_plan *own, const nnref_vertex *vertex)
{
    for (size_t i = 0; i < vertex->node.n_outputs; i++)
        if (own->decides_shapes[vertex->outputs[i]])
            return true;
    return false;
}

void nnref_plan_find_shape_values(nnref_plan *plan, const nnref_block *block)
{
    nnref_block_plan *own = &plan->blocks[block->index];

    own->decides_shapes = NNREF_NEW(&plan->job->arena, bool, block->n_wires);
    for (size_t i = 0; own->decides_shapes && own->arguments && i < block->n_outputs; i++)
        own->decides_shapes[block->outputs[i]] = true; /* the caller may hand it on */
    for (size_t at = block->n_nodes; at-- > 0 && !nnref_job_status(plan->job);) {
        const nnref_vertex *vertex = block->nodes[own->order[at]];
        bool passes_on = gives_shape_values(own, vertex);
        for (size_t i = 0; vertex->op && i < vertex->node.n_inputs; i++)
            own->decides_shapes[vertex->inputs[i]] |= passes_on || nnref_edge_is_parameter(vertex, i);
    }
}

static bool is_short(const nnref_operand *operand)
{
    for (int32_t i = 0; i < operand->rank; i++)
        if (!nnref_dim_known(operand->dim[i]) || operand->dim[i].value > MOST_ELEMENTS)
            return false;
    return operand->dtype && operand->rank >= 0 && nnref_known_count(operand) <= MOST_ELEMENTS;
}

bool *nnref_plan_find_values_read(const nnref_plan *plan)
{
    const nnref_block *entry = plan->graph->blocks[0];
    bool *is_read = NNREF_NEW(&plan->job->scratch, bool, entry->n_wires);

    for (size_t n = 0; is_read && n < entry->n_nodes; n++) {
        const nnref_vertex *vertex = entry->nodes[n];
        for (size_t i = 0; i < vertex->node.n_inputs; i++) {
            size_t wire = vertex->inputs[i];
            is_read[wire] |= nnref_edge_is_parameter(vertex, i) ||
                             (plan->blocks[0].decides_shapes[wire] && is_short(&plan->blocks[0].known[wire]));
        }
    }
    return is_read;
}

/* Sizes are taken to fit these types. */
static bool can_hold_sizes(const nnref_operand *operand)
{
    return operand->dtype == NNREF_INT64 || operand->dtype == NNREF_INT32;
}

/* Runs the operator on the inputs' `values` in a job of its own, and gives the outputs theirs. False if it fails. */
static bool run_kernel(const nnref_op *op, const nnref_validator *v, const nnref_operand *in, nnref_view *out)
{
    nnref_arena *scratch = &v->job->scratch;
    nnref_array **arrays = NNREF_NEW(scratch, nnref_array *, v->n_in + v->n_out);
    nnref_context context = *v->job->context;
    nnref_validator own = *v;
    nnref_job job;

    if (!arrays)
        return false;
    context.progress = NULL;
    own.job = &job;
    nnref_job_begin(&job, &context, v->job->tables);
    for (size_t i = 0; i < v->n_in && !nnref_job_status(&job); i++)
        arrays[i] = in[i].name ? nnref_array_share(&job, &in[i].values, NULL) : NULL;
    bool done = !nnref_job_status(&job) && !nnref_op_run(op, &own, NNREF_MODE_REFERENCE, arrays, arrays + v->n_in);
    for (size_t i = 0; done && i < v->n_out; i++) {
        const nnref_view *result = &arrays[v->n_in + i]->view;
        nnref_tensor tensor = nnref_operand_tensor(scratch, &v->out[i], NULL);
        tensor.data = nnref_arena_copy(scratch, result->data, nnref_view_bytes(result), 1);
        out[i] = nnref_view_of(&tensor);
    }
    nnref_arrays_drop(&job, arrays, v->n_in + v->n_out);
    if (nnref_job_end(&job, NULL) == NNREF_NO_MEMORY)
        nnref_job_fail(v->job, NNREF_NO_MEMORY, "out of memory");
    return done && !nnref_job_status(v->job);
}

/* The kernel moves the elements' numbers in their place. */
static void follow_moves(const nnref_op *op, nnref_validator *v, nnref_operand *in, nnref_view *out)
{
    nnref_arena *scratch = &v->job->scratch;
    nnref_dim *all = NNREF_NEW(scratch, nnref_dim, v->n_in * MOST_ELEMENTS), elements[MOST_ELEMENTS];
    int64_t count = 0;

    for (size_t k = 0; all && k < v->n_in; k++) {
        const nnref_port *port = nnref_port_at(op->signature.inputs, k);
        if (!in[k].name)
            continue;
        if (port->column != op->signature.outputs->column || port->flags & NNREF_PORT_PARAMETER) {
            if (!in[k].values.data)
                return;
            continue;
        }
        int64_t length = (int64_t)nnref_known_count(&in[k]);
        for (int64_t i = 0; i < length; i++, count++) {
            all[count] = nnref_operand_dim(v, &in[k], i);
            elements[i] = nnref_dim_of(count);
        }
        nnref_operand_set_elements(scratch, &in[k], elements);
    }
    if (nnref_job_status(v->job) || !run_kernel(op, v, in, out))
        return;
    for (size_t k = 0; k < v->n_out; k++) {
        for (int64_t i = 0; i < out[k].count; i++)
            elements[i] = all[nnref_load(&out[k], i).i];
        nnref_operand_set_elements(scratch, &v->out[k], elements);
    }
}

/* Known numbers past 32 bits are left alone: the operator wraps where the arithmetic of sizes reports an overflow. */
static nnref_dim apply_to_sizes(const nnref_op *op, nnref_validator *v, const nnref_dim *sizes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (nnref_dim_known(sizes[i]) && !nnref_fits(NNREF_INT32, sizes[i].value))
            return nnref_dim_poison();
    return op->on_sizes(v, sizes, count);
}

/* Each input has one element, or as many as the output. */
static void follow_arithmetic(const nnref_op *op, nnref_validator *v, const nnref_operand *in)
{
    nnref_dim *operands = NNREF_NEW(&v->job->scratch, nnref_dim, v->n_in), elements[MOST_ELEMENTS];
    int64_t count = (int64_t)nnref_known_count(&v->out[0]);

    for (int64_t i = 0; operands && i < count; i++) {
        size_t given = 0;
        for (size_t k = 0; k < v->n_in; k++) {
            if (!in[k].name)
                continue;
            int64_t length = (int64_t)nnref_known_count(&in[k]);
            if (!can_hold_sizes(&in[k]) || (length != 1 && length != count))
                return;
            operands[given++] = nnref_operand_dim(v, &in[k], length == 1 ? 0 : i);
        }
        elements[i] = apply_to_sizes(op, v, operands, given);
        if (nnref_dim_is_poison(elements[i]))
            return;
    }
    if (operands)
        nnref_operand_set_elements(&v->job->scratch, &v->out[0], elements);
}

/* Only a reduction of all elements to one, such as the product of a shape. */
static void follow_reduction(const nnref_op *op, nnref_validator *v, const nnref_operand *input)
{
    nnref_dim sizes[MOST_ELEMENTS];
    size_t count = (size_t)nnref_known_count(input);

    if (count == 0 || nnref_known_count(&v->out[0]) != 1)
        return;
    for (size_t i = 0; i < count; i++)
        sizes[i] = nnref_operand_dim(v, input, (int64_t)i);
    nnref_dim result = apply_to_sizes(op, v, sizes, count);
    if (!nnref_dim_is_poison(result))
        nnref_operand_set_elements(&v->job->scratch, &v->out[0], &result);
}

static void follow_sizes(const nnref_op *op, nnref_validator *v, nnref_operand *in, nnref_view *out)
{
    bool gives_sizes = can_hold_sizes(&v->out[0]);
    bool compares = v->out[0].dtype == NNREF_BOOL && !nnref_op_is(op, NNREF_CAST);

    if (op->moves_elements && gives_sizes)
        follow_moves(op, v, in, out);
    else if (op->on_sizes && gives_sizes && nnref_op_is(op, NNREF_REDUCTION))
        follow_reduction(op, v, in);
    else if (op->on_sizes && (gives_sizes || compares))
        follow_arithmetic(op, v, in);
}

static bool is_followed(const nnref_op *op, const nnref_validator *v)
{
    if ((op->kind != NNREF_OP_KERNEL && op->kind != NNREF_OP_ALIAS) || op->sizes_from_data)
        return false;
    for (size_t i = 0; i < v->n_in; i++)
        if (v->in[i].name && !is_short(&v->in[i]))
            return false;
    for (size_t i = 0; i < v->n_out; i++)
        if (!is_short(&v->out[i]))
            return false;
    return v->n_out > 0;
}

void nnref_plan_follow_values(const nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex,
                              const nnref_operand *inputs, nnref_step *step)
{
    const nnref_op *op = vertex->op;
    nnref_validator *v = &step->v;
    bool all_known = true, any_known = false, quantized = false;

    if (!gives_shape_values(&plan->blocks[block->index], vertex) || !is_followed(op, v))
        return;
    nnref_operand *in = NNREF_NEW(&v->job->scratch, nnref_operand, v->n_in);
    nnref_view *out = NNREF_NEW(&v->job->scratch, nnref_view, v->n_out);
    if (!in || !out)
        return;
    for (size_t i = 0; i < vertex->node.n_inputs; i++) {
        unsigned flags = nnref_port_at(op->signature.inputs, step->input_slots[i])->flags;
        in[step->input_slots[i]] = inputs[i];
        all_known &= inputs[i].values.data != NULL;
        any_known |= !(flags & NNREF_PORT_PARAMETER) && (inputs[i].values.data || inputs[i].elements);
        quantized |= (flags & NNREF_PORT_QUANT) != 0;
    }
    if (all_known && run_kernel(op, v, in, out)) {
        for (size_t i = 0; i < v->n_out; i++)
            v->out[i].values = out[i];
    } else if (!all_known && any_known && !quantized) {
        follow_sizes(op, v, in, out);
    }
}
