#include "harness/cut/part.h"

#include <string.h>

#include "formats/tensors/elements.h"

static bool take_from_device(harness_part *part, nnref_tensor *tensor)
{
    const harness_test *test = part->cutter->test;
    const nnref_tensor *planned = nnref_table_find(&test->tensors, tensor->name);
    const nnref_tensor *found = harness_dump_tensor(test, &part->cutter->device, tensor->name);

    if (!harness_need(part->session, (void *)found))
        return false;
    if ((planned->dtype && found->dtype != planned->dtype) || !nnref_shape_fits(planned, found))
        return harness_fail(part->session, "the device's '%s' is %s, but the model's is %s", tensor->name,
                            harness_describe(test->arena, found), harness_describe(test->arena, planned));
    *tensor = *found;
    return true;
}

/* What is to be computed gets only its name. */
static bool add_given(harness_part *part, const char *name)
{
    const harness_cutter *c = part->cutter;
    const nnref_tensor *declared = nnref_block_tensor(c->test->entry, name);
    size_t maker = harness_maker_of(c, name), input = nnref_names_find(&c->inputs, name);
    harness_given given = {.tensor = {.name = name}};

    if (nnref_block_variable_of(c->test->entry, name)) {
        given.is_computed = true;
    } else if (maker != NNREF_NOT_FOUND) {
        given.is_constant = c->operators[maker].is_static || harness_is_shape(c, name);
        given.is_computed = !harness_device_tensor(c, name) && !harness_is_shape(c, name) &&
                            !harness_is_constant(c->operators[maker].node);
        if (harness_device_tensor(c, name) && !take_from_device(part, &given.tensor))
            return false;
    } else {
        given.tensor = input == NNREF_NOT_FOUND ? *declared : c->test->inputs[input];
        given.is_constant = declared->data && given.tensor.data == declared->data;
        if (!given.tensor.data && nnref_tensor_count(&given.tensor) != 0)
            return harness_fail(part->session, "%s: input '%s' has no values; give them with --input %s=FILE",
                                c->test->a_case->path, name, name);
    }
    given.tensor.name = name;
    return nnref_table_add(&part->session->arena, &part->given, name, &given, sizeof given) != NULL;
}

static bool list_operators(harness_part *part, const size_t *sections)
{
    const harness_cutter *c = part->cutter;

    for (size_t place = 0; place < c->count; place++) {
        const nnref_node *node = c->operators[place].node;
        if (!sections[place])
            continue;
        NNREF_APPEND(&part->session->arena, part->places, part->count, &place);
        for (size_t i = 0; i < node->n_inputs; i++) {
            const char *name = node->inputs[i].tensor;
            size_t maker = harness_maker_of(c, name);
            bool is_made_here = maker != NNREF_NOT_FOUND && sections[maker];
            if (!is_made_here && !nnref_table_find(&part->given, name) && !add_given(part, name))
                return false;
        }
    }
    return !harness_failed(part->session);
}

static bool keep_shape(void *user, size_t node, const nnref_tensor *tensor)
{
    const harness_part *part = user;
    harness_given *given = tensor->dtype == NNREF_SHAPE ? nnref_table_find(&part->given, tensor->name) : NULL;

    (void)node;
    if (given)
        given->tensor = harness_copy_tensor(&part->session->arena, tensor);
    return true;
}

/* The wanted tensors become outputs, except for shapes, which are taken as they pass. */
static bool run_upstream(harness_part *part, harness_part *upstream, const harness_list *wanted)
{
    nnref_arena *arena = &part->session->arena;
    nnref_request request = {.user = part};
    harness_list outputs = {0};

    for (size_t i = 0; i < wanted->count; i++) {
        if (harness_is_shape(part->cutter, wanted->items[i]))
            request.observe = keep_shape;
        else
            harness_append(arena, &outputs, wanted->items[i]);
    }
    for (size_t i = 0; i < upstream->count; i++) {
        const nnref_node *node = harness_part_node(upstream, i);
        if (part->cutter->operators[upstream->places[i]].lacks)
            part->obstacle = nnref_arena_printf(arena, "it depends on '%s', from %s, which nnref cannot compute",
                                                node->outputs[0].tensor, node->op);
    }
    if (part->obstacle || !harness_part_build(upstream, &outputs))
        return false;
    nnref_status status = harness_run(&upstream->test, request, NULL);
    if (harness_require_verdict(&upstream->test) && status != NNREF_OK)
        part->obstacle = nnref_arena_printf(arena, "the operators before it have no result: %s",
                                            nnref_result_message(upstream->test.result));
    for (size_t i = 0; status == NNREF_OK && i < outputs.count; i++) {
        harness_given *given = nnref_table_find(&part->given, outputs.items[i]);
        given->tensor = harness_copy_tensor(arena, nnref_result_output(upstream->test.result, i));
    }
    return status == NNREF_OK && !harness_failed(part->session);
}

/* Only what the missing tensors depend on is run, so nothing else in the model can stand in the way. */
static bool compute_missing(harness_part *part)
{
    harness_cutter *c = part->cutter;
    size_t *sections = NNREF_NEW(&part->session->arena, size_t, c->count);
    harness_part upstream = {.cutter = c, .session = part->session};
    harness_list wanted = {0};

    for (size_t i = 0; i < part->given.count; i++) {
        const harness_given *given = part->given.items[i];
        if (!given->tensor.dtype)
            harness_append(&part->session->arena, &wanted, given->tensor.name);
    }
    if (!wanted.count || harness_failed(part->session))
        return !harness_failed(part->session);
    if (nnref_graph_variable(c->test->a_case->graph, 0))
        return harness_run_to_operator(part);
    for (size_t i = 0; i < wanted.count; i++)
        sections[harness_maker_of(c, wanted.items[i])] = 1;
    harness_choose_feeders(c, sections, HARNESS_WITH_CONSTANTS);
    bool done = list_operators(&upstream, sections) && run_upstream(part, &upstream, &wanted);
    harness_part_close(&upstream);
    return done;
}

bool harness_part_open(harness_part *part, harness_cutter *cutter, harness_session *session, const size_t *sections)
{
    *part = (harness_part){.cutter = cutter, .session = session};
    return list_operators(part, sections) && compute_missing(part);
}

void harness_part_close(harness_part *part)
{
    harness_test_close(&part->test);
    nnref_graph_free(part->graph);
    part->graph = NULL;
}

/* The names of sizes mean nothing without the rest of the model. */
static void declare(nnref_block *block, nnref_tensor tensor, bool with_values)
{
    tensor.dim_names = NULL;
    tensor.data = with_values ? tensor.data : NULL;
    tensor.bytes = with_values ? tensor.bytes : 0;
    if (tensor.dtype || tensor.rank >= 0)
        nnref_block_add_tensor(block, &tensor);
}

static const nnref_block *find_block(const nnref_graph *graph, const char *name)
{
    const nnref_block *block = NULL;

    for (size_t i = 0; (block = nnref_graph_block(graph, i)); i++)
        if (strcmp(nnref_block_name(block), name) == 0)
            break;
    return block;
}

typedef struct block_copy {
    const nnref_block *from;
    nnref_block *to;
    nnref_names declared;
} block_copy;

static const char *declared_name(harness_part *part, block_copy *copy, const char *name)
{
    if (nnref_names_add(&copy->declared, &part->session->arena, name, 0))
        declare(copy->to, *nnref_block_tensor(copy->from, name), true);
    return name;
}

static void add_node(harness_part *part, nnref_block *block, const nnref_node *node);

static void copy_block(harness_part *part, const nnref_block *from)
{
    block_copy copy = {from, nnref_graph_add_block(part->graph, nnref_block_name(from))};
    const nnref_tensor *tensor = NULL;
    const nnref_node *node = NULL;

    for (size_t i = 0; (tensor = nnref_block_input(from, i)); i++)
        nnref_block_add_input(copy.to, declared_name(part, &copy, tensor->name));
    for (size_t i = 0; (tensor = nnref_block_output(from, i)); i++)
        nnref_block_add_output(copy.to, declared_name(part, &copy, tensor->name));
    for (size_t i = 0; copy.to && (node = nnref_block_node(from, i)); i++) {
        for (size_t k = 0; k < node->n_inputs; k++)
            declared_name(part, &copy, node->inputs[k].tensor);
        for (size_t k = 0; k < node->n_outputs; k++)
            declared_name(part, &copy, node->outputs[k].tensor);
        add_node(part, copy.to, node);
    }
}

/* With the blocks that it runs. Validation has limited how deep they nest. */
static void add_node(harness_part *part, nnref_block *block, const nnref_node *node)
{
    nnref_block_add_node(block, node);
    for (size_t i = 0; harness_needs_graph(node) && i < node->n_attrs; i++) {
        const char *name = nnref_find_text(&node->attrs[i], 1, node->attrs[i].name);
        const nnref_block *inner = name ? find_block(part->cutter->test->a_case->graph, name) : NULL;
        if (inner && !find_block(part->graph, name))
            copy_block(part, inner);
    }
}

static void build_entry(harness_part *part, nnref_block *entry, const harness_list *outputs)
{
    nnref_tensor *inputs = NULL;

    for (size_t i = 0; i < part->given.count; i++) {
        const harness_given *given = part->given.items[i];
        declare(entry, given->tensor, given->is_constant);
        if (given->is_constant)
            continue;
        nnref_block_add_input(entry, given->tensor.name);
        NNREF_APPEND(&part->session->arena, inputs, part->a_case.n_inputs, &given->tensor);
    }
    part->a_case.inputs = inputs;
    for (size_t i = 0; i < part->count; i++) {
        const nnref_node *node = harness_part_node(part, i);
        for (size_t k = 0; k < node->n_outputs; k++) {
            const nnref_tensor *inferred = nnref_table_find(&part->cutter->test->tensors, node->outputs[k].tensor);
            if (inferred)
                declare(entry, *inferred, false);
        }
        add_node(part, entry, node);
    }
    for (size_t i = 0; i < outputs->count; i++)
        nnref_block_add_output(entry, outputs->items[i]);
}

bool harness_part_build(harness_part *part, const harness_list *outputs)
{
    const harness_test *model = part->cutter->test;
    const nnref_case *whole = model->a_case;

    part->graph = harness_need(part->session, nnref_graph_new(model->context));
    if (!part->graph)
        return false;
    part->a_case = (nnref_case){.name = outputs->count ? outputs->items[0] : whole->name,
                                .path = whole->path,
                                .graph = part->graph,
                                .level = whole->level,
                                .profiles = whole->profiles,
                                .extensions = whole->extensions,
                                .tosa_version = whole->tosa_version,
                                .is_tosa_file = whole->is_tosa_file,
                                .target = whole->target};
    build_entry(part, nnref_graph_add_block(part->graph, nnref_block_name(model->entry)), outputs);
    if (part->cutter->is_onnx)
        nnref_graph_tolerate_shapes(part->graph);
    if (!harness_test_open(&part->test, part->session, &part->a_case))
        return false;
    harness_ignore_target_rules(&part->test);
    nnref_context_set_string(part->test.context, "dim_params", "");
    harness_infer(&part->test);
    return harness_require_verdict(&part->test);
}
