/* The file as a whole: its version, regions and blocks. */
#include <inttypes.h>

#include "formats/tosa/builder.h"

#define ENTRY "main"

bool nnref_tosa_refuse(const nnref_tosa_builder *b, const char *format, ...)
{
    nnref_flat_document *d = b->document;
    va_list values;

    va_start(values, format);
    const char *message = nnref_arena_vprintf(&d->scratch, format, values);
    va_end(values);
    return nnref_loader_refuse(d->loader, d->file->path, "block \"%s\": %s", nnref_block_name(b->block), message);
}

bool nnref_tosa_check(const nnref_tosa_builder *b, nnref_status status)
{
    return nnref_loader_check(b->document->loader, b->document->file->path, status);
}

bool nnref_tosa_put_name(const nnref_tosa_builder *b, nnref_names *names, const char *name, size_t number)
{
    return nnref_names_put(names, &b->document->scratch, name, number) || nnref_tosa_check(b, NNREF_NO_MEMORY);
}

static bool add_target(nnref_tosa_builder *b, const char *name, const nnref_tosa_block *block, size_t index)
{
    if (nnref_names_find(&b->target_names, name) != NNREF_NOT_FOUND)
        return nnref_loader_refuse(b->document->loader, b->document->file->path,
                                   "two regions or blocks are named \"%s\"", name);
    b->targets[index] = (nnref_tosa_target){name, block};
    return nnref_tosa_put_name(b, &b->target_names, name, index);
}

static bool add_alias(nnref_tosa_builder *b, const char *name, size_t index)
{
    return nnref_names_find(&b->target_names, name) != NNREF_NOT_FOUND ||
           nnref_tosa_put_name(b, &b->target_names, name, index);
}

/* Attributes name regions in some files and blocks in others. A block that is alone in its region takes the region's
 * name, as blocks of different regions may share theirs; the other name of each pair is an alias. */
static bool name_blocks(nnref_tosa_builder *b, nnref_flat_list list, size_t *count)
{
    const nnref_tosa_region *regions = list.items;
    size_t n = 0;

    *count = 0;
    for (size_t r = 0; r < list.count; r++)
        *count += regions[r].blocks.count;
    b->targets = nnref_flat_alloc(b->document, *count, sizeof *b->targets);
    if (!b->targets)
        return false;
    for (size_t r = 0; r < list.count; r++) {
        const nnref_tosa_block *blocks = regions[r].blocks.items;
        bool alone = regions[r].blocks.count == 1 && *regions[r].name;
        for (size_t i = 0; i < regions[r].blocks.count; i++)
            if (!add_target(b, alone ? regions[r].name : blocks[i].name, &blocks[i], n++))
                return false;
    }
    n = 0;
    for (size_t r = 0; r < list.count; n += regions[r++].blocks.count)
        if (regions[r].blocks.count &&
            (!add_alias(b, regions[r].name, n) || !add_alias(b, b->targets[n].block->name, n)))
            return false;
    return true;
}

static bool open_block(nnref_tosa_builder *b, const char *name)
{
    b->is_entry = !b->block;
    b->block = nnref_graph_add_block(b->graph, name);
    return b->block || nnref_tosa_check(b, NNREF_NO_MEMORY);
}

static bool add_block(nnref_tosa_builder *b, const nnref_tosa_target *target)
{
    const nnref_tosa_block *block = target->block;
    const nnref_tosa_operator *operators = block->operators.items;
    const char *const *inputs = block->inputs.items;
    const char *const *outputs = block->outputs.items;
    bool ok = open_block(b, target->name) && nnref_tosa_add_tensors(b, block);

    for (size_t i = 0; ok && i < block->inputs.count; i++)
        ok = nnref_tosa_check(b, nnref_block_add_input(b->block, inputs[i]));
    for (size_t i = 0; ok && i < block->operators.count; i++)
        ok = nnref_tosa_add_operator(b, &operators[i], i);
    for (size_t i = 0; ok && i < block->outputs.count; i++)
        ok = nnref_tosa_check(b, nnref_block_add_output(b->block, outputs[i]));
    return ok;
}

/* A feature that no operator of the entry block answers for gets a node of its own. */
static bool report_feature(const nnref_tosa_builder *b, nnref_block *entry)
{
    nnref_node node = {.size = sizeof node, .op = "tosa.file", .unsupported = b->document->unsupported};

    return !node.unsupported || b->reported || nnref_tosa_check(b, nnref_block_add_node(entry, &node));
}

static bool add_blocks(nnref_tosa_builder *b, nnref_flat_list regions, bool may_capture)
{
    size_t count;

    if (!name_blocks(b, regions, &count))
        return false;
    size_t first = nnref_names_find(&b->target_names, ENTRY);
    if (first == NNREF_NOT_FOUND)
        return nnref_loader_refuse(b->document->loader, b->document->file->path, "no block is named \"" ENTRY "\"");
    b->targets[first].name = ENTRY;
    if ((may_capture && !nnref_tosa_close_blocks(b, &b->targets[first])) || !add_block(b, &b->targets[first]))
        return false;
    nnref_block *entry = b->block;
    for (size_t i = 0; i < count; i++)
        if (i != first && !add_block(b, &b->targets[i]))
            return false;
    return report_feature(b, entry);
}

static void note_compatibility(nnref_flat_document *d, const nnref_tosa_compatibility *compatibility)
{
    const nnref_tosa_software *reader = compatibility->min_reader_version.items;

    for (int bit = 1; bit < 64; bit++) { /* bit 0 is unused */
        const char *name = nnref_tosa_enum_name(NNREF_TOSA_ENUM_FEATURE, bit);
        if (!((uint64_t)compatibility->features >> bit & 1))
            continue;
        if (name)
            nnref_flat_note(d, "compatibility feature %s", name);
        else
            nnref_flat_note(d, "compatibility feature %d", bit);
    }
    if (reader && (reader->major > NNREF_TOSA_SCHEMA_YEAR ||
                   (reader->major == NNREF_TOSA_SCHEMA_YEAR && reader->minor > NNREF_TOSA_SCHEMA_MONTH)))
        nnref_flat_note(d, "min_reader_version %" PRId64 ".%" PRId64, reader->major, reader->minor);
}

/* The version is decoded first and alone, because other versions number their operators and fields differently. */
static bool build(nnref_tosa_builder *b, bool *known)
{
    nnref_flat_document *d = b->document;
    nnref_tosa_graph file = {0};

    if (!nnref_flat_decode(d, &nnref_tosa_header_table, &file))
        return false;
    const nnref_tosa_version *version = file.version.items;
    if (!version)
        return nnref_loader_refuse(d->loader, d->file->path, "the graph has no \"version\"");
    *known = version->major == 1 && (version->minor == 0 || version->minor == 1);
    if (!*known) {
        d->unsupported = nnref_flat_note(d, "TOSA version %" PRId64 ".%" PRId64 ".%" PRId64, version->major,
                                         version->minor, version->patch);
        return open_block(b, ENTRY) && report_feature(b, b->block);
    }
    b->draft = version->minor == 1;
    if (!nnref_flat_decode(d, &nnref_tosa_graph_table, &file))
        return false;
    if (file.compatibility.items)
        note_compatibility(d, file.compatibility.items);
    return add_blocks(b, file.regions, version->minor == 0 && version->patch == 0 && version->draft);
}

const nnref_graph *nnref_tosa_read_graph(nnref_loader *loader, const nnref_file *file, struct json_object *json,
                                         bool *known)
{
    nnref_flat_document document = {.loader = loader, .file = file, .schema = &nnref_tosa_schema, .json = json};
    nnref_tosa_builder b = {.document = &document, .graph = nnref_loader_own_graph(loader, nnref_graph_new(NULL))};

    bool ok = b.graph && build(&b, known);
    if (document.scratch.failed)
        ok = nnref_tosa_check(&b, NNREF_NO_MEMORY);
    nnref_arena_free(&document.scratch);
    return ok ? b.graph : NULL;
}
