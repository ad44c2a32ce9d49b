/* A single call is a graph of one operator. */
#include "graph/graph.h"

typedef struct side {
    nnref_tensor *tensors; /* under their names in the graph */
    nnref_edge *edges;
    size_t count;
} side;

static void declare(nnref_block *block, side *s, const nnref_tensor *tensor, const char *argument, const char *name)
{
    nnref_arena *arena = &block->graph->arena;
    nnref_tensor *own = &s->tensors[s->count];

    *own = *tensor;
    own->name = nnref_block_tensor(block, name) ? nnref_arena_printf(arena, "%s#%zu", name, block->n_wires) : name;
    s->edges[s->count++] = (nnref_edge){argument, own->name};
    nnref_tensor declared = *own;
    if (!nnref_tensor_flaw(own)) /* else the declaration reports it */
        declared.data = NULL;
    nnref_block_add_tensor(block, &declared);
}

static side declare_all(nnref_block *block, const nnref_port *ports, const nnref_tensor *tensors, size_t count)
{
    nnref_arena *arena = &block->graph->arena;
    side s = {NNREF_NEW(arena, nnref_tensor, count), NNREF_NEW(arena, nnref_edge, count)};
    const nnref_port *previous = NULL;
    size_t items = 0;

    if (count && !tensors)
        nnref_graph_fail(block->graph, NNREF_BAD_ARGUMENT, "the call's tensors are null");
    for (size_t i = 0; tensors && s.tensors && s.edges && i < count; i++) {
        const nnref_port *port = ports ? nnref_port_find(ports, tensors[i].name, previous) : NULL;
        const char *argument = port ? port->name : nnref_arena_text(arena, tensors[i].name);
        const char *name = argument ? argument : "unnamed";
        if (port && port->flags & NNREF_PORT_LIST)
            name = nnref_arena_printf(arena, "%s_%zu", argument, items++);
        declare(block, &s, &tensors[i], argument, name);
        previous = port ? port : previous;
    }
    return s;
}

/* The edges of the outputs in the operator's order, with those that the caller left out. */
static side complete_outputs(nnref_block *block, const nnref_port *ports, const side *given)
{
    size_t n_ports = 0;

    while (ports && ports[n_ports].name && !(ports[n_ports].flags & NNREF_PORT_LIST))
        n_ports++;
    side all = {.edges = NNREF_NEW(&block->graph->arena, nnref_edge, n_ports + given->count)};
    for (size_t i = 0; all.edges && i < n_ports; i++) /* a call gives at least the first output */
        if (!(ports[i].flags & NNREF_PORT_OPTIONAL) || (i == 0 && given->count == 0) ||
            nnref_block_tensor(block, ports[i].name))
            all.edges[all.count++] = (nnref_edge){ports[i].name, ports[i].name};
    for (size_t i = 0; all.edges && i < given->count; i++) {
        const nnref_port *port = ports ? nnref_port_find(ports, given->edges[i].tensor, NULL) : NULL;
        if (!port || port->flags & NNREF_PORT_LIST)
            all.edges[all.count++] = given->edges[i];
    }
    return all;
}

nnref_status nnref_wrap_call(const nnref_context *context, const nnref_call *call, nnref_wrapped *wrapped)
{
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = nnref_graph_add_block(graph, "main");
    nnref_call own;

    *wrapped = (nnref_wrapped){graph, {.size = sizeof(nnref_request)}};
    if (!block || !nnref_import(&own, sizeof own, call, offsetof(nnref_call, mode) + sizeof own.mode))
        return nnref_graph_fail(graph, NNREF_BAD_ARGUMENT,
                                "the call is null, or its size is not that of an nnref_call");
    graph->single = true;
    const nnref_op *op = nnref_op_find(own.op);
    side in = declare_all(block, op ? op->signature.inputs : NULL, own.inputs, own.n_inputs);
    side given = declare_all(block, op ? op->signature.outputs : NULL, own.outputs, own.n_outputs);
    side out = complete_outputs(block, op ? op->signature.outputs : NULL, &given);
    for (size_t i = 0; i < in.count; i++)
        nnref_block_add_input(block, in.edges[i].tensor);
    for (size_t i = 0; i < out.count; i++)
        nnref_block_add_output(block, out.edges[i].tensor);
    wrapped->request =
        (nnref_request){sizeof(nnref_request), in.tensors, in.count, given.tensors, given.count, own.mode};
    return nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), own.op, own.attrs, own.n_attrs, in.edges,
                                                     in.count, out.edges, out.count});
}

nnref_status nnref_graph_from_call(const nnref_context *context, const nnref_call *call, nnref_graph **graph)
{
    nnref_wrapped wrapped;

    if (!graph)
        return NNREF_BAD_ARGUMENT;
    nnref_status status = nnref_wrap_call(context, call, &wrapped);
    if (status)
        nnref_graph_free(wrapped.graph);
    *graph = status ? NULL : wrapped.graph;
    return status;
}

typedef nnref_status graph_fn(const nnref_context *, const nnref_graph *, const nnref_request *, nnref_result **);

static nnref_status through_graph(graph_fn *act, const nnref_context *context, const nnref_call *call,
                                  nnref_result **result)
{
    nnref_wrapped wrapped;

    nnref_wrap_call(context, call, &wrapped); /* a failure sticks to the graph, and comes back from there */
    nnref_status status = act(context, wrapped.graph, &wrapped.request, result);
    nnref_graph_free(wrapped.graph);
    return status;
}

nnref_status nnref_validate(const nnref_context *context, const nnref_call *call, nnref_result **result)
{
    return through_graph(nnref_graph_validate, context, call, result);
}

nnref_status nnref_run(const nnref_context *context, const nnref_call *call, nnref_result **result)
{
    return through_graph(nnref_graph_run, context, call, result);
}
