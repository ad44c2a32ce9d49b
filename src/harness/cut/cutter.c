#include "harness/cut/cutter.h"

#include "formats/onnx/write.h"

size_t harness_maker_of(const harness_cutter *c, const char *tensor)
{
    return nnref_block_variable_of(c->test->entry, tensor) ? NNREF_NOT_FOUND : nnref_names_find(&c->makers, tensor);
}

const nnref_tensor *harness_device_tensor(const harness_cutter *c, const char *tensor)
{
    size_t maker = harness_maker_of(c, tensor);

    if (maker == NNREF_NOT_FOUND || harness_is_constant(c->operators[maker].node))
        return NULL;
    return nnref_table_find(&c->device.tensors, tensor);
}

bool harness_is_shape(const harness_cutter *c, const char *tensor)
{
    const nnref_tensor *planned = nnref_table_find(&c->test->tensors, tensor);

    return planned && planned->dtype == NNREF_SHAPE;
}

bool harness_needs_graph(const nnref_node *node)
{
    static const char *const callers[] = {"tosa.cond_if", "tosa.while_loop", "nn.if", "nn.loop", "nn.scan", NULL};

    return nnref_is_among(node->op, callers) || nnref_after_word(node->op, "tosa.variable");
}

static bool is_static_tensor(const harness_cutter *c, const char *name)
{
    size_t maker = harness_maker_of(c, name), input = nnref_names_find(&c->inputs, name);
    const nnref_tensor *declared = nnref_block_tensor(c->test->entry, name);

    if (maker != NNREF_NOT_FOUND)
        return c->operators[maker].is_static;
    return declared->data && (input == NNREF_NOT_FOUND || c->test->inputs[input].data == declared->data);
}

static void add_operator(harness_cutter *c, size_t index)
{
    const nnref_node *node = nnref_block_node(c->test->entry, index);
    harness_operator *op = &c->operators[c->count];

    *op = (harness_operator){.node = node, .index = index, .is_static = !nnref_after_word(node->op, "tosa.variable")};
    op->lacks = node->unsupported || !nnref_op_find(node->op);
    for (size_t i = 0; i < node->n_inputs; i++)
        op->is_static = op->is_static && is_static_tensor(c, node->inputs[i].tensor);
    for (size_t i = 0; i < node->n_outputs; i++)
        nnref_names_add(&c->makers, c->test->arena, node->outputs[i].tensor, c->count);
    c->count++;
}

/* The test has the tensors in execution order. Operators that give none of them first come last. */
static bool order_operators(harness_cutter *c)
{
    const harness_test *test = c->test;
    const nnref_node *node = NULL;
    nnref_names indices = {0};
    size_t count = 0;

    for (; (node = nnref_block_node(test->entry, count)); count++)
        for (size_t i = 0; i < node->n_outputs; i++)
            nnref_names_add(&indices, test->arena, node->outputs[i].tensor, count);
    bool *is_placed = NNREF_NEW(test->arena, bool, count);
    c->operators = NNREF_NEW(test->arena, harness_operator, count);
    for (size_t i = 0; i < test->tensors.count && !test->arena->failed; i++) {
        size_t index = nnref_names_find(&indices, ((const nnref_tensor *)test->tensors.items[i])->name);
        if (index == NNREF_NOT_FOUND || is_placed[index])
            continue;
        is_placed[index] = true;
        add_operator(c, index);
    }
    for (size_t index = 0; index < count && !test->arena->failed; index++)
        if (!is_placed[index])
            add_operator(c, index);
    return !harness_failed(test->session);
}

static bool infer(harness_test *test)
{
    nnref_status status = harness_infer(test);

    return harness_require_verdict(test) &&
           (status == NNREF_OK || nnref_result_verdict(test->result) == NNREF_UNSUPPORTED);
}

bool harness_cutter_open(harness_cutter *c, harness_test *test, const harness_list *paths)
{
    const char *path = test->a_case->path;

    *c = (harness_cutter){.test = test, .is_onnx = path && nnref_has_suffix(path, ".onnx")};
    harness_ignore_target_rules(test);
    if (!(paths->count ? harness_open_dump(test, paths, &c->device) : infer(test)))
        return false;
    for (size_t i = 0; i < test->n_inputs; i++)
        nnref_names_put(&c->inputs, test->arena, test->inputs[i].name, i);
    return order_operators(c);
}

void harness_cutter_close(harness_cutter *c)
{
    nnref_onnx_source_free(c->onnx);
    c->onnx = NULL;
}

static bool reaches(const harness_cutter *c, const harness_operator *maker, const char *tensor, harness_reach reach)
{
    if (reach == HARNESS_STATIC)
        return maker->is_static;
    return !harness_device_tensor(c, tensor) && (reach == HARNESS_WITH_CONSTANTS || !harness_is_constant(maker->node));
}

size_t harness_choose_feeders(const harness_cutter *c, size_t *sections, harness_reach reach)
{
    size_t added = 0;

    for (size_t place = c->count; place-- > 0;) {
        const nnref_node *node = c->operators[place].node;
        for (size_t i = 0; sections[place] && i < node->n_inputs; i++) {
            const char *tensor = node->inputs[i].tensor;
            size_t maker = harness_maker_of(c, tensor);
            if (maker == NNREF_NOT_FOUND || sections[maker] || !reaches(c, &c->operators[maker], tensor, reach))
                continue;
            sections[maker] = HARNESS_FEEDS;
            added++;
        }
    }
    return added;
}

enum { STAYS = 1, LEAVES = 2, MUST_BE_SEEN = 4 };

/* What is between two operators that nnref lacks may be no tensor at all, such as a sequence. */
static size_t use_of(const harness_cutter *c, const size_t *sections, size_t maker, size_t user)
{
    if (c->operators[maker].lacks && c->operators[user].lacks)
        return STAYS;
    if (c->operators[maker].lacks || c->operators[user].lacks)
        return MUST_BE_SEEN;
    return sections[maker] == sections[user] ? STAYS : LEAVES;
}

harness_list harness_list_outputs(const harness_cutter *c, nnref_arena *arena, const size_t *sections, bool only_ends)
{
    harness_list outputs = {0};
    nnref_names uses = {0};

    for (size_t place = 0; place < c->count; place++) {
        const nnref_node *node = c->operators[place].node;
        for (size_t i = 0; i < node->n_inputs; i++) {
            const char *tensor = node->inputs[i].tensor;
            size_t maker = harness_maker_of(c, tensor), before = nnref_names_find(&uses, tensor);
            if (maker != NNREF_NOT_FOUND)
                nnref_names_put(&uses, arena, tensor,
                                use_of(c, sections, maker, place) | (before == NNREF_NOT_FOUND ? 0 : before));
        }
    }
    for (size_t place = 0; place < c->count; place++) {
        const nnref_node *node = c->operators[place].node;
        for (size_t i = 0; sections[place] && sections[place] != HARNESS_FEEDS && i < node->n_outputs; i++) {
            const char *tensor = node->outputs[i].tensor;
            if (harness_is_shape(c, tensor))
                continue;
            size_t use = harness_has_name(&uses, tensor) ? nnref_names_find(&uses, tensor) : 0;
            if (harness_has_name(&c->test->outputs, tensor) || use & MUST_BE_SEEN ||
                (use & LEAVES && !(only_ends && use & STAYS)))
                harness_append(arena, &outputs, tensor);
        }
    }
    return outputs;
}
