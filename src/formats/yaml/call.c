/* A case of one operator. */
#include "formats/yaml/case.h"

/* The inputs or the outputs. */
typedef struct operands {
    nnref_role role;
    nnref_tensor *declared; /* named after their arguments, as in a call */

    size_t count;
} operands;

static bool read_argument(nnref_yaml_case *c, const nnref_yaml_operator *read, const nnref_yaml_node *key,
                          const nnref_yaml_node *node, operands *list)
{
    bool input = list->role == NNREF_ROLE_INPUT;
    nnref_argument argument;
    bool known = nnref_yaml_find_argument(read->op, list->role, key->text, &argument);
    bool numbered = (known && argument.is_list) || nnref_yaml_count(node) > 1;

    if (!nnref_yaml_take_argument(c, read, list->role, key))
        return false;
    for (size_t i = 0; i < nnref_yaml_count(node); i++) {
        const nnref_yaml_node *item = nnref_yaml_item(node, i);
        const char *name = numbered ? nnref_arena_printf(&c->yaml->scratch, "%s_%zu", key->text, i) : key->text;
        nnref_yaml_tensor tensor;
        if (!nnref_yaml_read_tensor(c->yaml, item, name, input ? NNREF_YAML_NEEDS_TYPE : NNREF_YAML_TAKES_TOLERANCE,
                                    &tensor) ||
            (!input && !nnref_yaml_expect_output(c, item, &tensor.value)))
            return false;
        tensor.declared.name = key->text;
        if (!NNREF_APPEND(&c->yaml->scratch, list->declared, list->count, &tensor.declared) ||
            (input && !NNREF_APPEND(&c->yaml->loader->arena, c->made.inputs, c->made.n_inputs, &tensor.value)))
            return false;
    }
    return true;
}

static bool read_operands(nnref_yaml_case *c, const nnref_yaml_operator *read, const nnref_yaml_node *mapping,
                          operands *list)
{
    for (size_t i = 0; mapping && i < mapping->count; i++)
        if (!read_argument(c, read, nnref_yaml_key(mapping, i), nnref_yaml_value(mapping, i), list))
            return false;
    return mapping != NULL;
}

bool nnref_yaml_read_call(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    nnref_loader *loader = c->yaml->loader;
    nnref_yaml_operator read = {.places = NNREF_LOADER_NEW(loader, nnref_node_places, 1)};
    operands inputs = {.role = NNREF_ROLE_INPUT}, outputs = {.role = NNREF_ROLE_OUTPUT};

    if (!read.places || !nnref_yaml_read_operator(c, node, &read) ||
        !read_operands(c, &read, nnref_yaml_get_mapping(c->yaml, node, "inputs"), &inputs) ||
        !read_operands(c, &read, nnref_yaml_get_mapping(c->yaml, node, "outputs"), &outputs))
        return false;
    nnref_block_places block = {.start = node->place, .nodes = read.places, .n_nodes = 1};
    nnref_table_add(&loader->arena, &c->places->blocks, "main", &block, sizeof block);
    c->made.single = true;

    nnref_call call = {.size = sizeof call,
                       .op = read.name,
                       .attrs = read.attrs,
                       .n_attrs = read.n_attrs,
                       .inputs = inputs.declared,
                       .n_inputs = inputs.count,
                       .outputs = outputs.declared,
                       .n_outputs = outputs.count};
    nnref_graph *graph = NULL;
    if (!nnref_yaml_built(c->yaml, node, nnref_graph_from_call(NULL, &call, &graph)))
        return false;
    c->made.graph = nnref_loader_own_graph(loader, graph);
    /* The graph's inputs are the call's, in the same order. */
    for (size_t i = 0; c->made.graph && i < c->made.n_inputs; i++)
        ((nnref_tensor *)c->made.inputs)[i].name = nnref_block_input(nnref_graph_block(graph, 0), i)->name;
    return c->made.graph != NULL;
}
