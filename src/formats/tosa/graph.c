/* The file as a whole: its version, regions and blocks. */
#include <inttypes.h>

#include "formats/tosa/builder.h"

#define ENTRY "main"

/* Attributes name regions in some files and blocks in others. A block that is alone in its region takes the region's
 * name, as blocks of different regions may share theirs; the other name of each pair is an alias. */
static bool name_blocks(nnref_tosa_builder *b, nnref_flat_list list, size_t *count)
{
    const nnref_tosa_region *regions = list.items;
    nnref_flat_document *d = b->document;

    for (size_t r = 0; r < list.count; r++) {
        const nnref_tosa_block *blocks = regions[r].blocks.items;
        bool alone = regions[r].blocks.count == 1 && *regions[r].name;
        for (size_t i = 0; i < regions[r].blocks.count; i++) {
            nnref_tosa_scope scope = {.name = alone ? regions[r].name : blocks[i].name, .decoded = &blocks[i]};
            if (!nnref_names_add(&b->scope_names, &d->scratch, scope.name, *count))
                return nnref_loader_refuse(d->loader, d->file->path, "two regions or blocks are named \"%s\"",
                                           scope.name);
            if (!NNREF_APPEND(&d->scratch, b->scopes, *count, &scope))
                return false;
        }
    }
    for (size_t r = 0, first = 0; r < list.count; first += regions[r++].blocks.count) {
        if (regions[r].blocks.count) {
            nnref_names_add(&b->scope_names, &d->scratch, regions[r].name, first);
            nnref_names_add(&b->scope_names, &d->scratch, b->scopes[first].decoded->name, first);
        }
    }
    return true;
}

static bool add_block(nnref_tosa_builder *b)
{
    const nnref_tosa_block *block = b->scope->decoded;
    const nnref_tosa_operator *operators = block->operators.items;
    const char *const *inputs = block->inputs.items;
    const char *const *outputs = block->outputs.items;
    bool ok = nnref_tosa_add_tensors(b);

    for (size_t i = 0; ok && i < block->inputs.count; i++)
        ok = nnref_tosa_check(b, nnref_block_add_input(b->scope->block, inputs[i]));
    for (size_t i = 0; ok && i < block->operators.count; i++)
        ok = nnref_tosa_add_operator(b, &operators[i], i);
    for (size_t i = 0; ok && i < block->outputs.count; i++)
        ok = nnref_tosa_check(b, nnref_block_add_output(b->scope->block, outputs[i]));
    return ok;
}

/* A feature that no operator of the entry block answers for gets a node of its own. */
static bool report_feature(const nnref_tosa_builder *b, nnref_block *entry)
{
    nnref_node node = {.size = sizeof node, .op = "tosa.file", .unsupported = b->document->unsupported};

    return !node.unsupported || b->reported || nnref_tosa_check(b, nnref_block_add_node(entry, &node));
}

/* Builds a block, and then those that its operators have listed because they may use its tensors. */
static bool add_with_inner(nnref_tosa_builder *b, nnref_tosa_scope *first)
{
    if (first->is_listed)
        return true;
    first->is_listed = true;
    for (b->scope = first; b->scope; b->scope = b->scope->next)
        if (!add_block(b))
            return false;
    return true;
}

static bool add_blocks(nnref_tosa_builder *b, nnref_flat_list regions)
{
    size_t count = 0;

    if (!name_blocks(b, regions, &count))
        return false;
    size_t first = nnref_names_find(&b->scope_names, ENTRY);
    if (first >= count)
        return nnref_loader_refuse(b->document->loader, b->document->file->path, "no block is named \"" ENTRY "\"");
    b->entry = &b->scopes[first];
    b->entry->name = ENTRY;
    b->entry->block = nnref_graph_add_block(b->graph, ENTRY);
    for (size_t i = 0; i < count; i++)
        if (i != first)
            b->scopes[i].block = nnref_graph_add_block(b->graph, b->scopes[i].name);
    bool ok = add_with_inner(b, b->entry);
    for (size_t i = 0; ok && i < count; i++)
        ok = add_with_inner(b, &b->scopes[i]);
    if (ok && b->may_capture)
        ok = nnref_tosa_check(b, nnref_graph_lift_captures(b->graph));
    return ok && report_feature(b, b->entry->block);
}

static void note_compatibility(nnref_flat_document *d, const nnref_tosa_compatibility *compatibility)
{
    const nnref_tosa_software *reader = compatibility->min_reader_version.items;

    for (int bit = 1; bit < 64; bit++) { /* bit 0 is unused */
        if ((uint64_t)compatibility->features >> bit & 1 && !nnref_tosa_enum_name(NNREF_TOSA_ENUM_FEATURE, bit))
            nnref_flat_note(d, "compatibility feature %d", bit);
    }
    if (reader && (reader->major > NNREF_TOSA_SCHEMA_YEAR ||
                   (reader->major == NNREF_TOSA_SCHEMA_YEAR && reader->minor > NNREF_TOSA_SCHEMA_MONTH)))
        nnref_flat_note(d, "min_reader_version %" PRId64 ".%" PRId64, reader->major, reader->minor);
}

/* The version is decoded first and alone, because other versions number their operators and fields differently. */
static bool build(nnref_tosa_builder *b, nnref_tosa_version *version)
{
    nnref_flat_document *d = b->document;
    nnref_tosa_graph file = {0};

    if (!nnref_flat_decode(d, &nnref_tosa_header_table, &file))
        return false;
    const nnref_tosa_mark *mark = file.version.items;
    if (!mark)
        return nnref_loader_refuse(d->loader, d->file->path, "the graph has no \"version\"");
    *version = mark->major != 1 ? 0 : mark->minor == 0 ? NNREF_TOSA_1_0 : mark->minor == 1 ? NNREF_TOSA_1_1 : 0;
    if (!*version) {
        d->unsupported =
            nnref_flat_note(d, "TOSA version %" PRId64 ".%" PRId64 ".%" PRId64, mark->major, mark->minor, mark->patch);
        return report_feature(b, nnref_graph_add_block(b->graph, ENTRY));
    }
    if (!nnref_flat_decode(d, &nnref_tosa_graph_table, &file))
        return false;
    if (file.compatibility.items)
        note_compatibility(d, file.compatibility.items);
    b->may_capture = mark->minor == 0 && mark->patch == 0 && mark->draft;
    return add_blocks(b, file.regions);
}

const nnref_graph *nnref_tosa_read_graph(nnref_loader *loader, const nnref_file *file, struct json_object *json,
                                         nnref_tosa_version *version)
{
    nnref_flat_document document = {.loader = loader, .file = file, .schema = &nnref_tosa_schema, .json = json};
    nnref_tosa_builder b = {.document = &document, .graph = nnref_loader_own_graph(loader, nnref_graph_new(NULL))};

    bool ok = b.graph && build(&b, version);
    loader->arena.failed |= document.scratch.failed;
    nnref_arena_free(&document.scratch);
    return ok && !loader->arena.failed ? b.graph : NULL;
}
