/* Captures: tensors that a branch or a loop uses, but that belong to a block around it. */
#include "graph/graph.h"

/* Each level of nesting gets its own copy of a capture, so the copies are limited too. */
enum { DEEPEST_NESTING = 256, MOST_BLOCKS = 4, MOST_COPIED_BYTES = 1 << 26, BYTES_A_COPY = 256 };

typedef struct lifter {
    bool *entered; /* for each block */
    size_t copied; /* bytes */
} lifter;

typedef struct names {
    const char **at;
    size_t count;
} names;

/* A node that runs blocks, with the edges that it is to get. */
typedef struct caller {
    lifter *lifter;
    struct caller *outer; /* the one that runs `home`; NULL in the entry */
    size_t depth, node;
    nnref_block *home, *blocks[MOST_BLOCKS];
    size_t n_blocks;
    const nnref_block *body; /* of a loop, which has as many results as arguments */
    names inputs, outputs;
} caller;

/* NULL unless the block declares the tensor, takes it or makes it. */
static nnref_wire *own_wire(const nnref_block *block, const char *name)
{
    nnref_wire *wire = nnref_find_wire(block, name);

    if (!wire || wire->declarations || wire->is_input)
        return wire;
    return wire->producer != NNREF_NONE || wire->variable != NNREF_NONE ? wire : NULL;
}

/* All of a node's blocks take the same arguments, even one that has another use for the name. */
static void pass_as_argument(caller *c, nnref_tensor tensor)
{
    nnref_arena *arena = &c->home->graph->arena;
    const char *name = tensor.name;

    tensor.data = NULL;
    tensor.bytes = 0;
    NNREF_APPEND(arena, c->inputs.at, c->inputs.count, &name);
    for (size_t i = 0; i < c->n_blocks; i++) {
        nnref_block *block = c->blocks[i];
        tensor.name = own_wire(block, name) ? nnref_arena_printf(arena, "%s from outside", name) : name;
        nnref_block_add_tensor(block, &tensor);
        nnref_block_add_input(block, tensor.name);
        if (block != c->body)
            continue;
        nnref_tensor result = {nnref_arena_printf(arena, "%s after %.200s", name, block->name), .rank = NNREF_UNKNOWN};
        nnref_block_add_output(block, tensor.name);
        if (nnref_block_add_tensor(c->home, &result) == NNREF_OK)
            own_wire(c->home, result.name)->producer = c->node;
        NNREF_APPEND(arena, c->outputs.at, c->outputs.count, &result.name);
    }
}

/* The block's own tensor of this name, which is brought in from outside if need be. NULL if there is none. */
static const nnref_wire *capture(caller *c, nnref_block *block, const char *name)
{
    if (!c || own_wire(block, name))
        return own_wire(block, name);
    const nnref_wire *origin = capture(c->outer, c->home, name);
    if (!origin || block->graph->status)
        return NULL;
    c->lifter->copied += BYTES_A_COPY + strlen(name);
    if (c->lifter->copied > MOST_COPIED_BYTES)
        nnref_graph_fail(block->graph, NNREF_LIMIT, "blocks use too many tensors of those around them");
    const nnref_vertex *producer = origin->producer == NNREF_NONE ? NULL : c->home->nodes[origin->producer];
    bool from_constant = producer && producer->op && producer->op->kind == NNREF_OP_CONSTANT;
    bool is_constant = !origin->is_input && (from_constant || origin->declared.data);
    if (!is_constant && origin->variable == NNREF_NONE) {
        pass_as_argument(c, origin->declared);
        return own_wire(block, name);
    }
    nnref_block_add_tensor(block, &origin->declared);
    if (origin->variable != NNREF_NONE)
        nnref_block_bind_variable(block, name, nnref_block_variable_of(c->home, name));
    else if (from_constant)
        nnref_block_add_node(block, &producer->node);
    return own_wire(block, name);
}

/* False if the node runs no block, or one that is missing or has been entered. Validation judges those. */
static bool find_blocks(caller *c, const nnref_vertex *vertex)
{
    const nnref_schema *schema = vertex->op ? vertex->op->signature.schema : NULL;

    for (const nnref_field *field = nnref_fields_of(schema); field->name; field++) {
        if (field->kind != NNREF_FIELD_BLOCK)
            continue;
        const char *name = nnref_find_text(vertex->node.attrs, vertex->node.n_attrs, field->name);
        nnref_block *block = nnref_find_block(c->home->graph, name);
        if (!block || c->lifter->entered[block->index] || c->n_blocks == MOST_BLOCKS)
            return false;
        c->lifter->entered[block->index] = true;
        c->blocks[c->n_blocks++] = block;
        if (vertex->op->kind == NNREF_OP_WHILE_LOOP && strcmp(field->name, "body_graph") == 0)
            c->body = block;
    }
    return c->n_blocks > 0;
}

/* Gives one side of a node further edges, to tensors that the block has. They join its last argument, a list. */
static void extend(const nnref_block *block, const nnref_port *port, names more, const nnref_edge **edges,
                   size_t **wires, size_t *count)
{
    nnref_edge *all_edges = NNREF_NEW(&block->graph->arena, nnref_edge, *count + more.count);
    size_t *all_wires = NNREF_NEW(&block->graph->arena, size_t, *count + more.count);

    if (!all_edges || !all_wires)
        return;
    while (port[1].name)
        port++;
    for (size_t i = 0; i < *count + more.count; i++) {
        all_edges[i] = i < *count ? (*edges)[i] : (nnref_edge){port->name, more.at[i - *count]};
        all_wires[i] = nnref_names_find(&block->wire_names, all_edges[i].tensor);
    }
    *edges = all_edges;
    *wires = all_wires;
    *count += more.count;
}

static void lift(lifter *l, caller *outer, nnref_block *block)
{
    size_t depth = outer ? outer->depth + 1 : 0;

    for (size_t i = 0; i < block->n_wires; i++)
        capture(outer, block, block->wires[i]->declared.name);
    for (size_t i = 0; i < block->n_nodes && depth < DEEPEST_NESTING; i++) {
        nnref_vertex *v = block->nodes[i];
        caller c = {.lifter = l, .outer = outer, .depth = depth, .node = i, .home = block};
        if (!find_blocks(&c, v))
            continue;
        for (size_t k = 0; k < c.n_blocks; k++)
            lift(l, &c, c.blocks[k]);
        extend(block, v->op->signature.inputs, c.inputs, &v->node.inputs, &v->inputs, &v->node.n_inputs);
        extend(block, v->op->signature.outputs, c.outputs, &v->node.outputs, &v->outputs, &v->node.n_outputs);
    }
}

nnref_status nnref_graph_lift_captures(nnref_graph *graph)
{
    if (!graph)
        return NNREF_NO_MEMORY;
    lifter l = {NNREF_NEW(&graph->arena, bool, graph->n_blocks)};
    if (l.entered && graph->n_blocks > 0 && !graph->status) {
        l.entered[0] = true;
        lift(&l, NULL, graph->blocks[0]);
    }
    return graph->arena.failed ? nnref_graph_fail(graph, NNREF_NO_MEMORY, "out of memory") : graph->status;
}
