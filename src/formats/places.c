#include "formats/places.h"

#include <string.h>

void nnref_place_argument(nnref_arena *arena, nnref_node_places *node, const char *name, nnref_place place)
{
    nnref_named_place *arguments = nnref_arena_grow(arena, node->arguments, node->n_arguments, sizeof *arguments);

    if (!arguments)
        return;
    arguments[node->n_arguments++] = (nnref_named_place){nnref_arena_text(arena, name), place};
    node->arguments = arguments;
}

void nnref_place_tensor(nnref_arena *arena, nnref_block_places *block, const char *name, nnref_place place)
{
    size_t count = block->tensor_index.count;

    if (nnref_names_find(&block->tensor_index, name) != NNREF_NOT_FOUND)
        return;
    nnref_place *tensors = nnref_arena_grow(arena, block->tensors, count, sizeof *tensors);
    if (!tensors)
        return;
    tensors[count] = place;
    block->tensors = tensors;
    nnref_names_put(&block->tensor_index, arena, nnref_arena_text(arena, name), count);
}

static nnref_place place_in_node(const nnref_node_places *node, const char *argument)
{
    for (size_t i = 0; argument && i < node->n_arguments; i++)
        if (strcmp(node->arguments[i].name, argument) == 0)
            return node->arguments[i].place;
    return node->op;
}

static nnref_place place_in_block(const nnref_block_places *block, const nnref_finding *finding)
{
    if (finding->node >= 0 && (uint64_t)finding->node < block->n_nodes)
        return place_in_node(&block->nodes[finding->node], finding->argument);
    size_t tensor = finding->tensor ? nnref_names_find(&block->tensor_index, finding->tensor) : NNREF_NOT_FOUND;
    return tensor == NNREF_NOT_FOUND ? block->start : block->tensors[tensor];
}

nnref_place nnref_case_place(const nnref_case *a_case, const nnref_finding *finding)
{
    const nnref_places *places = a_case ? ((const nnref_placed_case *)a_case)->places : NULL;

    if (!places)
        return NNREF_NOWHERE;
    if (!finding)
        return places->start;
    if (a_case->single)
        return place_in_node(&places->blocks[0].nodes[0], finding->argument);
    size_t block = finding->block ? nnref_names_find(&places->block_index, finding->block) : 0;
    return block == NNREF_NOT_FOUND ? places->start : place_in_block(&places->blocks[block], finding);
}
