/* A case that holds a graph. Whether the graph is well formed is for the validator to say. */
#include <string.h>

#include "formats/tensors/elements.h"
#include "formats/yaml/case.h"

#define ENTRY "main"

typedef struct block_reader {
    nnref_yaml_case *c;
    nnref_yaml *yaml;
    nnref_block *block;
    nnref_block_places *places;
    bool entry;
    nnref_names declared;
    size_t constants; /* those written inside nodes */
} block_reader;

typedef struct edges {
    nnref_edge *items;
    size_t count;
} edges;

/* A tensor may be declared again if that adds nothing, except for the sizes of its expected values. */
static bool declare(block_reader *r, const nnref_yaml_node *key, const nnref_tensor *tensor, bool expected)
{
    nnref_note_place(&r->yaml->loader->arena, &r->places->tensors, tensor->name, key->place);
    if (!tensor->dtype && tensor->rank == NNREF_UNKNOWN)
        return true;
    size_t line = nnref_names_find(&r->declared, tensor->name);
    if (line == NNREF_NOT_FOUND)
        return nnref_names_put(&r->declared, &r->yaml->scratch, tensor->name, (size_t)key->place.line) &&
               nnref_yaml_built(r->yaml, key, nnref_block_add_tensor(r->block, tensor));
    const nnref_tensor *first = nnref_block_tensor(r->block, tensor->name);
    bool fits = nnref_shape_fits(tensor, first) || (expected && nnref_shape_fits(first, tensor));
    return (fits && !tensor->data && (!tensor->dtype || tensor->dtype == first->dtype)) ||
           nnref_yaml_fail(r->yaml, key, "%s is declared differently on line %zu",
                           nnref_yaml_quote(r->yaml, tensor->name), line);
}

/* Calls `read` on each key and value of the mapping that `parent` has at `key`. */
static bool read_each(block_reader *r, const nnref_yaml_node *parent, const char *key,
                      bool (*read)(block_reader *, const nnref_yaml_node *, const nnref_yaml_node *))
{
    const nnref_yaml_node *mapping = nnref_yaml_get_mapping(r->yaml, parent, key);

    for (size_t i = 0; mapping && i < mapping->count; i++)
        if (!read(r, nnref_yaml_key(mapping, i), nnref_yaml_value(mapping, i)))
            return false;
    return mapping != NULL;
}

static bool read_input(block_reader *r, const nnref_yaml_node *key, const nnref_yaml_node *node)
{
    nnref_yaml_tensor tensor;

    if (!nnref_yaml_read_tensor(r->yaml, node, key->text, r->entry ? NNREF_YAML_NEEDS_TYPE : 0, &tensor))
        return false;
    if (!r->entry && tensor.value.data)
        return nnref_yaml_fail(r->yaml, node, "this block's inputs get their values from the operator that calls it");
    if (r->entry && !NNREF_APPEND(&r->yaml->loader->arena, r->c->made.inputs, r->c->made.n_inputs, &tensor.value))
        return false;
    return declare(r, key, &tensor.declared, false) &&
           nnref_yaml_built(r->yaml, key, nnref_block_add_input(r->block, key->text));
}

/* `node` is NULL for an output that is only named. */
static bool read_output(block_reader *r, const nnref_yaml_node *key, const nnref_yaml_node *node)
{
    const char *name = key->text;
    nnref_yaml_tensor tensor;

    if (!nnref_yaml_read_tensor(r->yaml, node, name, r->entry ? NNREF_YAML_TAKES_TOLERANCE : 0, &tensor))
        return false;
    if (!r->entry && tensor.value.data)
        return nnref_yaml_fail(r->yaml, key, "only the case's own outputs take expected values");
    return declare(r, key, &tensor.declared, tensor.value.data != NULL) &&
           nnref_yaml_expect_output(r->c, node, &tensor.value) &&
           nnref_yaml_built(r->yaml, key, nnref_block_add_output(r->block, name));
}

static bool read_outputs(block_reader *r, const nnref_yaml_node *parent)
{
    const nnref_yaml_node *node = nnref_yaml_get(parent, "outputs");

    if (nnref_yaml_is_null(node) || node->kind == NNREF_YAML_MAPPING)
        return read_each(r, parent, "outputs", read_output);
    for (size_t i = 0; i < nnref_yaml_count(node); i++) {
        const nnref_yaml_node *name = nnref_yaml_item(node, i);
        if (!nnref_yaml_text(r->yaml, name, "a tensor's name") || !read_output(r, name, NULL))
            return false;
    }
    return true;
}

static bool read_declaration(block_reader *r, const nnref_yaml_node *key, const nnref_yaml_node *node)
{
    const nnref_yaml_node *variable = nnref_yaml_get(node, "variable");
    nnref_yaml_tensor tensor;

    if (!nnref_yaml_read_tensor(r->yaml, node, key->text, NNREF_YAML_TAKES_VARIABLE, &tensor))
        return false;
    if (variable && tensor.value.data)
        return nnref_yaml_fail(r->yaml, node, "a variable's first value belongs under the graph's variables");
    if (!declare(r, key, &tensor.value, false))
        return false;
    if (!variable)
        return true;
    const char *name = nnref_yaml_text(r->yaml, variable, "a variable's name");
    return name && nnref_yaml_built(r->yaml, variable, nnref_block_bind_variable(r->block, key->text, name));
}

/* The name of a tensor that is named, or of a constant that is written in place. */
static const char *read_operand(block_reader *r, const nnref_yaml_node *node, nnref_role role)
{
    nnref_yaml_tensor tensor;

    if (role != NNREF_ROLE_INPUT || node->kind != NNREF_YAML_MAPPING)
        return nnref_yaml_text(r->yaml, node, "a tensor's name");
    const char *name = nnref_arena_printf(&r->yaml->scratch, "constant#%zu", ++r->constants);
    bool done = nnref_yaml_read_tensor(r->yaml, node, name, NNREF_YAML_NEEDS_VALUES, &tensor) &&
                declare(r, node, &tensor.value, false);
    return done ? name : NULL;
}

static bool add_edges(block_reader *r, const nnref_yaml_node *node, nnref_role role, const char *argument, edges *list)
{
    for (size_t i = 0; i < nnref_yaml_count(node); i++) {
        const nnref_yaml_node *item = nnref_yaml_item(node, i);
        const char *tensor = read_operand(r, item, role);
        nnref_edge edge = {argument, tensor};
        if (!tensor || !NNREF_APPEND(&r->yaml->scratch, list->items, list->count, &edge))
            return false;
    }
    return true;
}

static bool read_edges(block_reader *r, const nnref_yaml_operator *read, const nnref_yaml_node *node, nnref_role role,
                       edges *list)
{
    if (nnref_yaml_is_null(node))
        return true;
    if (node->kind != NNREF_YAML_MAPPING)
        return add_edges(r, node, role, NULL, list);
    for (size_t i = 0; i < node->count; i++) {
        const nnref_yaml_node *key = nnref_yaml_key(node, i);
        if (!nnref_yaml_take_argument(r->c, read, role, key) ||
            !add_edges(r, nnref_yaml_value(node, i), role, key->text, list))
            return false;
    }
    return true;
}

/* The graph knows which argument each positional edge became. */
static void place_positional(block_reader *r, nnref_node_places *places, const nnref_yaml_node *written,
                             const nnref_edge *bound, size_t count)
{
    for (size_t i = 0; i < count && written->kind != NNREF_YAML_MAPPING; i++)
        if (bound[i].argument)
            nnref_note_place(&r->yaml->loader->arena, &places->arguments, bound[i].argument,
                             nnref_yaml_item(written, i)->place);
}

static bool read_node(block_reader *r, const nnref_yaml_node *node, size_t index)
{
    static const char *const keys[] = {"op", "attrs", "inputs", "outputs", "location", NULL};
    const nnref_yaml_node *location = nnref_yaml_get(node, "location");
    nnref_yaml_operator read = {.places = &r->places->nodes[index]};
    edges inputs = {0}, outputs = {0};

    if (!nnref_yaml_check_keys(r->yaml, node, "a node, such as {op: tosa.abs, inputs: [x], outputs: [y]}", keys) ||
        !nnref_yaml_read_operator(r->c, node, &read) ||
        !read_edges(r, &read, nnref_yaml_get(node, "inputs"), NNREF_ROLE_INPUT, &inputs) ||
        !read_edges(r, &read, nnref_yaml_get(node, "outputs"), NNREF_ROLE_OUTPUT, &outputs) ||
        (location && !nnref_yaml_text(r->yaml, location, "text")))
        return false;
    nnref_node made = {.size = sizeof made,
                       .op = read.name,
                       .attrs = read.attrs,
                       .n_attrs = read.n_attrs,
                       .inputs = inputs.items,
                       .n_inputs = inputs.count,
                       .outputs = outputs.items,
                       .n_outputs = outputs.count,
                       .location = location ? location->text : NULL};
    if (!nnref_yaml_built(r->yaml, node, nnref_block_add_node(r->block, &made)))
        return false;
    const nnref_node *added = nnref_block_node(r->block, index);
    place_positional(r, read.places, nnref_yaml_get(node, "inputs"), added->inputs, added->n_inputs);
    place_positional(r, read.places, nnref_yaml_get(node, "outputs"), added->outputs, added->n_outputs);
    return true;
}

static bool read_nodes(block_reader *r, const nnref_yaml_node *list)
{
    if (nnref_yaml_is_null(list))
        return true;
    if (list->kind != NNREF_YAML_LIST)
        return nnref_yaml_expected(r->yaml, list, "a list of nodes");
    r->places->nodes = NNREF_LOADER_NEW(r->yaml->loader, nnref_node_places, list->count);
    r->places->n_nodes = list->count;
    for (size_t i = 0; r->places->nodes && i < list->count; i++)
        if (!read_node(r, &list->items[i], i))
            return false;
    return r->places->nodes != NULL;
}

/* The entry's inputs and outputs are the case's, so they are written apart from its body. */
static bool read_block(nnref_yaml_case *c, nnref_graph *graph, const char *name, const nnref_yaml_node *ends,
                       const nnref_yaml_node *body)
{
    nnref_arena *arena = &c->yaml->loader->arena;
    block_reader r = {.c = c, .yaml = c->yaml, .entry = c->places->blocks.count == 0};
    nnref_block_places places = {body->place};

    r.places = nnref_table_add(arena, &c->places->blocks, nnref_arena_text(arena, name), &places, sizeof places);
    r.block = nnref_graph_add_block(graph, name);
    if (!r.block || !r.places)
        return nnref_yaml_built(c->yaml, body, NNREF_NO_MEMORY);
    return read_each(&r, ends, "inputs", read_input) && read_each(&r, body, "tensors", read_declaration) &&
           read_outputs(&r, ends) && read_nodes(&r, nnref_yaml_get(body, "nodes"));
}

static bool read_other_blocks(nnref_yaml_case *c, nnref_graph *graph, const nnref_yaml_node *blocks)
{
    static const char *const keys[] = {"inputs", "outputs", "nodes", "tensors", NULL};

    for (size_t i = 0; i < blocks->count; i++) {
        const nnref_yaml_node *key = nnref_yaml_key(blocks, i), *body = nnref_yaml_value(blocks, i);
        if (strcmp(key->text, ENTRY) == 0)
            return nnref_yaml_fail(c->yaml, key, "'" ENTRY "' is the name of the entry block");
        if (!nnref_yaml_check_keys(c->yaml, body, "a block, with inputs, outputs and nodes", keys) ||
            !read_block(c, graph, key->text, body, body))
            return false;
    }
    return true;
}

static bool read_variables(nnref_yaml *yaml, nnref_graph *graph, const nnref_yaml_node *body)
{
    const nnref_yaml_node *mapping = nnref_yaml_get_mapping(yaml, body, "variables");

    for (size_t i = 0; mapping && i < mapping->count; i++) {
        const nnref_yaml_node *key = nnref_yaml_key(mapping, i);
        nnref_yaml_tensor tensor;
        if (!nnref_yaml_read_tensor(yaml, nnref_yaml_value(mapping, i), key->text, NNREF_YAML_NEEDS_TYPE, &tensor) ||
            !nnref_yaml_built(yaml, key, nnref_graph_add_variable(graph, &tensor.value)))
            return false;
    }
    return mapping != NULL;
}

bool nnref_yaml_read_graph(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    static const char *const keys[] = {"nodes", "tensors", "variables", "blocks", NULL};
    const nnref_yaml_node *body = nnref_yaml_get(node, "graph");

    if (!nnref_yaml_check_keys(c->yaml, body, "a graph: a mapping with nodes", keys))
        return false;
    const nnref_yaml_node *blocks = nnref_yaml_get_mapping(c->yaml, body, "blocks");
    nnref_graph *graph = blocks ? nnref_loader_own_graph(c->yaml->loader, nnref_graph_new(NULL)) : NULL;
    if (!graph)
        return false;
    c->made.graph = graph;
    return read_variables(c->yaml, graph, body) && read_block(c, graph, ENTRY, node, body) &&
           read_other_blocks(c, graph, blocks);
}
