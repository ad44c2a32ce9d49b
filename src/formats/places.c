#include "formats/places.h"

#include <string.h>

#include "formats/readers.h"

void nnref_note_place(nnref_arena *arena, nnref_table *places, const char *name, nnref_place place)
{
    if (!nnref_table_find(places, name))
        nnref_table_add(arena, places, nnref_arena_text(arena, name), &place, sizeof place);
}

static nnref_place place_of(const nnref_table *places, const char *name, nnref_place fallback)
{
    const nnref_place *place = name ? nnref_table_find(places, name) : NULL;

    return place ? *place : fallback;
}

nnref_place nnref_case_place(const nnref_case *a_case, const nnref_finding *finding)
{
    const nnref_places *places = a_case ? a_case->places : NULL;

    if (!places)
        return NNREF_NOWHERE;
    if (!finding)
        return places->start;
    const nnref_block_places *block =
        finding->block && !a_case->single ? nnref_table_find(&places->blocks, finding->block) : places->blocks.items[0];
    if (!block)
        return places->start;
    int64_t node = a_case->single ? 0 : finding->node;
    if (node < 0 || (uint64_t)node >= block->n_nodes)
        return place_of(&block->tensors, finding->tensor, block->start);
    return place_of(&block->nodes[node].arguments, finding->argument, block->nodes[node].op);
}

bool nnref_loader_add_case(nnref_loader *loader, const nnref_case *a_case, const nnref_places *places)
{
    bool listed = loader->n_sources > 0 && strcmp(loader->sources[0], a_case->path) == 0;
    nnref_case *copy = NNREF_LOADER_NEW(loader, nnref_case, 1);

    if (!copy || (!listed && !nnref_loader_add_source(loader, a_case->path)))
        return false;
    *copy = *a_case;
    copy->places = places;
    copy->sources = loader->sources;
    copy->n_sources = loader->n_sources;
    loader->sources = NULL;
    loader->n_sources = 0;
    return NNREF_APPEND(&loader->arena, loader->cases, loader->n_cases, &(const nnref_case *){copy});
}
