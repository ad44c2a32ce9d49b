/* What a mapping can do with its node, attributes aside: see and connect operands, and report faults. */
#include "formats/onnx/model.h"

static void note(nnref_arena *arena, const char **first, const char *format, va_list values) NNREF_PRINTF(3, 0);

static void note(nnref_arena *arena, const char **first, const char *format, va_list values)
{
    if (!*first)
        *first = nnref_arena_vprintf(arena, format, values);
}

void nnref_onnx_lack(nnref_onnx_node *node, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    note(node->arena, &((nnref_onnx_mapping *)node)->unsupported, format, values);
    va_end(values);
}

void nnref_onnx_reject(nnref_onnx_node *node, const char *format, ...)
{
    nnref_onnx_mapping *mapping = (nnref_onnx_mapping *)node;
    va_list values;

    if (mapping->unsupported) /* the fault may be no more than the absence of what nnref lacks */
        return;
    va_start(values, format);
    note(node->arena, &mapping->malformed, format, values);
    va_end(values);
}

static const nnref_tensor *declared(const nnref_onnx_mapping *mapping, const nnref_onnx_side *side, size_t index)
{
    if (!nnref_onnx_is_given(side, index))
        return NULL;
    const nnref_onnx_entry *entry = nnref_onnx_find(mapping->model, side->names[index]);
    nnref_tensor *copy =
        entry->is_input ? nnref_arena_copy(mapping->node.arena, &entry->value.tensor, 1, sizeof *copy) : NULL;
    if (!copy)
        return &entry->value.tensor;
    copy->data = NULL;
    copy->bytes = 0;
    return copy;
}

const nnref_tensor *nnref_onnx_input(const nnref_onnx_node *node, size_t index)
{
    const nnref_onnx_mapping *mapping = (const nnref_onnx_mapping *)node;

    return declared(mapping, &mapping->in, index);
}

const nnref_tensor *nnref_onnx_output(const nnref_onnx_node *node, size_t index)
{
    const nnref_onnx_mapping *mapping = (const nnref_onnx_mapping *)node;

    return declared(mapping, &mapping->out, index);
}

static void add_edge(nnref_arena *arena, nnref_onnx_side *side, const char *argument, const char *tensor)
{
    nnref_edge *edges = nnref_arena_grow(arena, side->edges, side->n_edges, sizeof *edges);

    if (!edges)
        return;
    edges[side->n_edges++] = (nnref_edge){argument, tensor};
    side->edges = edges;
}

void nnref_onnx_connect(nnref_arena *arena, nnref_onnx_side *side, size_t index, const char *argument)
{
    if (!nnref_onnx_is_given(side, index))
        return;
    side->taken[index] = true;
    add_edge(arena, side, argument, side->names[index]);
}

void nnref_onnx_connect_output(nnref_onnx_node *node, size_t index, const char *argument)
{
    nnref_onnx_connect(node->arena, &((nnref_onnx_mapping *)node)->out, index, argument);
}

void nnref_onnx_connect_constant(nnref_onnx_node *node, const char *argument, const nnref_tensor *value)
{
    nnref_onnx_mapping *mapping = (nnref_onnx_mapping *)node;
    nnref_onnx_model *model = mapping->model;
    nnref_tensor copy = {NULL, value->dtype, value->rank, .bytes = value->bytes};

    for (size_t n = model->index.count; !copy.name || nnref_onnx_find(model, copy.name); n++) {
        copy.name = nnref_arena_printf(node->arena, "%s#%zu", argument, n);
        if (node->arena->failed)
            return;
    }
    copy.shape = nnref_arena_copy(node->arena, value->shape, (size_t)value->rank, sizeof(int64_t));
    copy.data = nnref_arena_copy(node->arena, value->data, value->bytes, 1);
    nnref_onnx_entry *entry = nnref_onnx_enter(model, copy.name);
    if (entry)
        *entry = (nnref_onnx_entry){{copy}, .is_initializer = true};
    add_edge(node->arena, &mapping->in, argument, copy.name);
}
