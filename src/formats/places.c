#include "formats/places.h"

#include <string.h>

#include "formats/readers.h"

/* What every nnref_case that a loader hands out lies in. */
typedef struct placed_case {
    nnref_case a_case;
    const nnref_places *places;
} placed_case;

void nnref_place_argument(nnref_arena *arena, nnref_node_places *node, const char *name, nnref_place place)
{
    nnref_named_place argument = {nnref_arena_text(arena, name), place};

    NNREF_APPEND(arena, node->arguments, node->n_arguments, &argument);
}

void nnref_place_tensor(nnref_arena *arena, nnref_block_places *block, const char *name, nnref_place place)
{
    if (!nnref_table_find(&block->tensors, name))
        nnref_table_add(arena, &block->tensors, nnref_arena_text(arena, name), &place, sizeof place);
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
    const nnref_place *tensor = finding->tensor ? nnref_table_find(&block->tensors, finding->tensor) : NULL;
    return tensor ? *tensor : block->start;
}

nnref_place nnref_case_place(const nnref_case *a_case, const nnref_finding *finding)
{
    const nnref_places *places = a_case ? ((const placed_case *)a_case)->places : NULL;

    if (!places)
        return NNREF_NOWHERE;
    if (!finding)
        return places->start;
    if (a_case->single)
        return place_in_node(&places->blocks[0].nodes[0], finding->argument);
    size_t block = finding->block ? nnref_names_find(&places->block_index, finding->block) : 0;
    return block == NNREF_NOT_FOUND ? places->start : place_in_block(&places->blocks[block], finding);
}

bool nnref_loader_add_case(nnref_loader *loader, const nnref_case *a_case, const nnref_places *places)
{
    bool listed = loader->n_sources > 0 && strcmp(loader->sources[0], a_case->path) == 0;
    placed_case *copy = NNREF_LOADER_NEW(loader, placed_case, 1);

    if (!copy || (!listed && !nnref_loader_add_source(loader, a_case->path)))
        return false;
    *copy = (placed_case){*a_case, places};
    copy->a_case.sources = loader->sources;
    copy->a_case.n_sources = loader->n_sources;
    loader->sources = NULL;
    loader->n_sources = 0;
    return NNREF_APPEND(&loader->arena, loader->cases, loader->n_cases, &(const nnref_case *){&copy->a_case});
}
