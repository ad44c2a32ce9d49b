#include "harness/sut/call.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ZEROS = 1 << 20 };

const nnref_node *harness_call_node(const harness_test *test)
{
    const nnref_graph *graph = test->a_case->graph;

    return nnref_graph_block(graph, 1) || nnref_graph_variable(graph, 0) ? NULL : harness_only_node(test);
}

static bool is_float(const nnref_argument *argument)
{
    return nnref_after_word(argument->type, "float") != NULL;
}

static nnref_attr default_attr(nnref_arena *arena, const nnref_argument *argument)
{
    const char *text = argument->fallback;

    if (is_float(argument)) {
        double value = nnref_read_default(text);
        return (nnref_attr){argument->name, NNREF_ATTR_FLOAT, 1, nnref_arena_copy(arena, &value, 1, sizeof value)};
    }
    if (nnref_after_word(argument->type, "int") || nnref_same_word(argument->type, "bool")) {
        int64_t value = nnref_same_word(text, "true") ? 1 : strtoll(text, NULL, 10);
        return (nnref_attr){argument->name, NNREF_ATTR_INT, 1, nnref_arena_copy(arena, &value, 1, sizeof value)};
    }
    return (nnref_attr){argument->name, NNREF_ATTR_STRING, 1, nnref_arena_copy(arena, &text, 1, sizeof text)};
}

static const char *spelling(const nnref_argument *argument, const char *word)
{
    for (size_t i = 0; argument->choices && argument->choices[i]; i++)
        if (nnref_same_word(word, argument->choices[i]))
            return argument->choices[i];
    if (nnref_same_word(argument->type, "type") && nnref_dtype_from_name(word))
        return nnref_dtype_name(nnref_dtype_from_name(word));
    return word;
}

static void respell(nnref_arena *arena, const nnref_argument *argument, nnref_attr *attr)
{
    if (attr->kind == NNREF_ATTR_STRING) {
        const char **words = NNREF_NEW(arena, const char *, attr->count);
        for (size_t i = 0; words && i < attr->count; i++)
            words[i] = spelling(argument, ((const char *const *)attr->values)[i]);
        attr->values = (const void *)words;
    } else if (attr->kind == NNREF_ATTR_INT && is_float(argument)) {
        double *values = NNREF_NEW(arena, double, attr->count);
        for (size_t i = 0; values && i < attr->count; i++)
            values[i] = (double)((const int64_t *)attr->values)[i];
        *attr = (nnref_attr){attr->name, NNREF_ATTR_FLOAT, attr->count, values};
    }
}

nnref_call harness_call_of(nnref_arena *arena, const nnref_node *node, nnref_tensor *inputs, nnref_tensor *outputs)
{
    const nnref_op *op = nnref_op_find(node->op);
    nnref_argument argument = {.size = sizeof argument};
    size_t n_arguments = 0, count = node->n_attrs;

    while (op && nnref_op_argument(op, n_arguments, &argument))
        n_arguments++;
    nnref_attr *attrs = NNREF_NEW(arena, nnref_attr, count + n_arguments);
    if (!attrs)
        return (nnref_call){0};
    for (size_t i = 0; i < count; i++)
        attrs[i] = node->attrs[i];
    for (size_t i = 0; i < n_arguments && nnref_op_argument(op, i, &argument); i++) {
        if (argument.role != NNREF_ROLE_ATTRIBUTE)
            continue;
        const nnref_attr *attr = nnref_find_attr(attrs, count, argument.name);
        if (attr)
            respell(arena, &argument, &attrs[attr - attrs]);
        else if (argument.fallback && *argument.fallback)
            attrs[count++] = default_attr(arena, &argument);
    }
    const char *name = op ? nnref_op_name(op) : node->op;
    return (nnref_call){sizeof(nnref_call), name, attrs, count, inputs, node->n_inputs, outputs, node->n_outputs};
}

/* A graph input, the value of a constant operator, or a tensor as it was declared. */
static const nnref_tensor *find_input(const harness_test *test, const char *name)
{
    const nnref_node *node = NULL;

    for (size_t i = 0; i < test->n_inputs; i++)
        if (strcmp(test->inputs[i].name, name) == 0)
            return &test->inputs[i];
    for (size_t i = 0; (node = nnref_block_node(test->entry, i)); i++)
        if (harness_is_constant(node) && node->n_outputs == 1 && strcmp(node->outputs[0].tensor, name) == 0 &&
            node->n_attrs == 1 && node->attrs[0].kind == NNREF_ATTR_TENSOR && node->attrs[0].count == 1)
            return node->attrs[0].values;
    return nnref_block_tensor(test->entry, name);
}

static bool give_values(nnref_arena *arena, nnref_tensor *tensor, bool legal)
{
    int64_t count = nnref_tensor_count(tensor);

    if (tensor->data)
        return true;
    if (count < 0 || !tensor->dtype || count > (legal ? 0 : MOST_ZEROS))
        return false;
    tensor->bytes = (size_t)count * nnref_dtype_size(tensor->dtype);
    tensor->data = NNREF_NEW(arena, char, tensor->bytes + 1);
    return true;
}

/* An illegal call keeps what it declares, which may be what is wrong with it. */
static nnref_tensor describe_output(const harness_test *test, const nnref_edge *edge, bool legal)
{
    const nnref_tensor *declared = nnref_block_tensor(test->entry, edge->tensor);
    const nnref_tensor *inferred = nnref_table_find(&test->tensors, edge->tensor);
    nnref_tensor output = inferred ? *inferred : (nnref_tensor){.rank = NNREF_UNKNOWN};

    if (!legal && declared && declared->dtype)
        output.dtype = declared->dtype;
    if (!legal && declared && declared->rank >= 0)
        return (nnref_tensor){edge->argument, output.dtype, declared->rank, declared->shape};
    return (nnref_tensor){edge->argument, output.dtype, output.rank, output.shape};
}

/* A call has no graph around it and no names for its sizes, and the case's verdict may rest on those. */
static bool keeps_verdict(const harness_test *test, bool legal, const nnref_call *call)
{
    nnref_context *context = test->arena->failed ? NULL : nnref_context_new(test->context);

    if (!harness_need(test->session, context))
        return false;
    nnref_context_set_int(context, "dynamic", 0);
    nnref_context_set_string(context, "dim_params", "");
    nnref_status status = legal ? nnref_validate(context, call, NULL) : nnref_run(context, call, NULL);
    nnref_context_free(context);
    test->arena->failed |= status == NNREF_NO_MEMORY;
    return status != (legal ? NNREF_ILLEGAL : NNREF_OK);
}

bool harness_make_call(harness_test *test, bool defaults, nnref_call *call)
{
    const nnref_node *node = harness_call_node(test);
    bool legal = harness_expects_legal(test);

    if (!node)
        return harness_fail(test->session, "it is a graph, and the implementation takes one operator");
    if (node->malformed || node->unsupported)
        return harness_fail(test->session, "its operator cannot be written as a call");
    test->arena->failed |= harness_infer(test) == NNREF_NO_MEMORY;
    harness_drop_result(test);
    nnref_tensor *inputs = NNREF_NEW(test->arena, nnref_tensor, node->n_inputs);
    nnref_tensor *outputs = NNREF_NEW(test->arena, nnref_tensor, node->n_outputs);
    for (size_t i = 0; inputs && i < node->n_inputs; i++) {
        const nnref_tensor *input = find_input(test, node->inputs[i].tensor);
        if (input)
            inputs[i] = *input;
        if (!node->inputs[i].argument || !input || !give_values(test->arena, &inputs[i], legal))
            return harness_fail(test->session, "input '%s' has no values, or no argument", node->inputs[i].tensor);
        inputs[i].name = node->inputs[i].argument;
        inputs[i].dim_names = NULL;
    }
    for (size_t i = 0; outputs && i < node->n_outputs; i++) {
        outputs[i] = describe_output(test, &node->outputs[i], legal);
        if (!outputs[i].name)
            return harness_fail(test->session, "output '%s' has no argument", node->outputs[i].tensor);
    }
    *call = harness_call_of(test->arena, node, inputs, outputs);
    if (!keeps_verdict(test, legal, call))
        return harness_fail(test->session, "as one call, with the values that it has, its verdict differs");
    call->n_attrs = defaults ? call->n_attrs : node->n_attrs;
    return true;
}

int64_t harness_count_elements(const nnref_tensor *inputs, size_t count)
{
    int64_t elements = 0;

    for (size_t i = 0; i < count; i++)
        elements += inputs[i].data ? nnref_tensor_count(&inputs[i]) : 0;
    return elements;
}
