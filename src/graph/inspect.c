/* Reading a graph back. */
#include "graph/graph.h"

const nnref_block *nnref_graph_block(const nnref_graph *graph, size_t index)
{
    return graph && index < graph->n_blocks ? graph->blocks[index] : NULL;
}

const nnref_tensor *nnref_graph_variable(const nnref_graph *graph, size_t index)
{
    return graph && index < graph->n_added ? graph->added[index] : NULL;
}

const char *nnref_block_name(const nnref_block *block)
{
    return block ? block->name : NULL;
}

const nnref_tensor *nnref_block_input(const nnref_block *block, size_t index)
{
    return block && index < block->n_inputs ? &block->wires[block->inputs[index]]->declared : NULL;
}

const nnref_tensor *nnref_block_output(const nnref_block *block, size_t index)
{
    return block && index < block->n_outputs ? &block->wires[block->outputs[index]]->declared : NULL;
}

nnref_block *nnref_find_block(const nnref_graph *graph, const char *name)
{
    size_t index = name ? nnref_names_find(&graph->block_names, name) : NNREF_NOT_FOUND;

    return index == NNREF_NOT_FOUND ? NULL : graph->blocks[index];
}

nnref_wire *nnref_find_wire(const nnref_block *block, const char *name)
{
    size_t index = block && name ? nnref_names_find(&block->wire_names, name) : NNREF_NOT_FOUND;

    return index == NNREF_NOT_FOUND ? NULL : block->wires[index];
}

const nnref_tensor *nnref_block_tensor(const nnref_block *block, const char *name)
{
    const nnref_wire *wire = nnref_find_wire(block, name);

    return wire ? &wire->declared : NULL;
}

const char *nnref_block_variable_of(const nnref_block *block, const char *tensor)
{
    const nnref_wire *wire = nnref_find_wire(block, tensor);

    return wire && wire->variable != NNREF_NONE ? block->graph->variables[wire->variable]->declared.name : NULL;
}

const nnref_node *nnref_block_node(const nnref_block *block, size_t index)
{
    return block && index < block->n_nodes ? &block->nodes[index]->node : NULL;
}
