/* A NodeProto as a node: its row, its operands, and the check that nothing is left over. */
#include <inttypes.h>
#include <string.h>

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

static bool is_given(const nnref_onnx_side *side, size_t index)
{
    return index < side->count && *side->names[index];
}

static const nnref_tensor *declared(const nnref_onnx_mapping *mapping, const nnref_onnx_side *side, size_t index)
{
    if (!is_given(side, index))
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

static void connect(nnref_arena *arena, nnref_onnx_side *side, size_t index, const char *argument)
{
    if (!is_given(side, index))
        return;
    side->taken[index] = true;
    add_edge(arena, side, argument, side->names[index]);
}

void nnref_onnx_connect_output(nnref_onnx_node *node, size_t index, const char *argument)
{
    connect(node->arena, &((nnref_onnx_mapping *)node)->out, index, argument);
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

static void connect_row(nnref_arena *arena, nnref_onnx_side *side, const char *const *arguments)
{
    for (size_t i = 0, at = 0; arguments && arguments[at] && i < side->count; i++) {
        bool repeats = strcmp(arguments[at], "...") == 0;
        const char *argument = repeats ? arguments[at - 1] : arguments[at++];
        if (*argument)
            connect(arena, side, i, argument);
    }
}

static const nnref_onnx_row *find_row(nnref_onnx_mapping *mapping)
{
    static const nnref_onnx_row *const tables[] = {nnref_onnx_window_rows, nnref_onnx_layer_rows,
                                                   nnref_onnx_resize_rows, nnref_onnx_lstm_rows};
    nnref_onnx_node *node = &mapping->node;
    bool known = false;

    if (!nnref_onnx_is_own_domain(mapping->proto->domain)) {
        nnref_onnx_lack(node, "the operator %s of the domain %s", node->op_type, mapping->proto->domain);
        return NULL;
    }
    for (size_t i = 0; i < NNREF_COUNT(tables); i++) {
        for (const nnref_onnx_row *row = tables[i]; row->op_type; row++) {
            if (strcmp(row->op_type, node->op_type) != 0)
                continue;
            if (node->opset >= row->first && node->opset <= row->last)
                return row;
            known = true;
        }
    }
    if (known)
        nnref_onnx_lack(node, "the ONNX operator %s in opset %" PRId64, node->op_type, node->opset);
    else
        nnref_onnx_lack(node, "the ONNX operator %s", node->op_type);
    return NULL;
}

static void check_types(nnref_onnx_mapping *mapping, const nnref_onnx_side *side)
{
    for (size_t i = 0; i < side->count; i++) {
        nnref_onnx_entry *entry = nnref_onnx_find(mapping->model, side->names[i]);
        entry->reported = true;
        if (is_given(side, i) && entry->value.lacking)
            nnref_onnx_lack(&mapping->node, "%s (of %s)", entry->value.lacking, side->names[i]);
    }
}

/* What is left over is connected all the same, so that the graph keeps its order and its tensors. */
static void finish_side(nnref_onnx_mapping *mapping, nnref_onnx_side *side)
{
    for (size_t i = 0; i < side->count; i++) {
        if (side->taken[i] || !is_given(side, i))
            continue;
        nnref_onnx_lack(&mapping->node, "%s %zu of %s in opset %" PRId64, side->word, i, mapping->node.op_type,
                        mapping->node.opset);
        connect(mapping->node.arena, side, i, side->word);
    }
}

static void apply(nnref_onnx_mapping *mapping, const nnref_onnx_row *row)
{
    nnref_onnx_node *node = &mapping->node;

    node->op = row->op;
    connect_row(node->arena, &mapping->in, row->inputs);
    connect_row(node->arena, &mapping->out, row->outputs);
    for (const nnref_attr *attr = row->with; attr && attr->name; attr++)
        nnref_onnx_set(node, *attr);
    if (row->map)
        row->map(node);
    for (size_t i = 0; i < mapping->proto->n_attribute; i++)
        if (!mapping->taken[i])
            nnref_onnx_lack(node, "the attribute %s of %s in opset %" PRId64,
                            nnref_onnx_text(mapping->proto->attribute[i]->name), node->op_type, node->opset);
}

bool nnref_onnx_add_node(nnref_onnx_model *model, const NnrefOnnx__NodeProto *proto)
{
    nnref_arena *arena = &model->loader->arena;
    nnref_onnx_mapping d = {
        {nnref_onnx_text(proto->op_type), model->opset, proto->n_input, proto->n_output, NULL, arena},
        model,
        proto,
        NNREF_NEW(arena, bool, proto->n_attribute),
        .in = {"input", proto->input, proto->n_input, NNREF_NEW(arena, bool, proto->n_input)},
        .out = {"output", proto->output, proto->n_output, NNREF_NEW(arena, bool, proto->n_output)}};

    if (arena->failed)
        return false;
    const nnref_onnx_row *row = find_row(&d);
    check_types(&d, &d.in);
    check_types(&d, &d.out);
    if (row && !d.unsupported)
        apply(&d, row);
    finish_side(&d, &d.in);
    finish_side(&d, &d.out);
    bool mapped = !d.unsupported && !d.malformed;
    model->partial |= !mapped;
    nnref_node node = {.size = sizeof node,
                       .op = mapped ? d.node.op : nnref_arena_printf(arena, "onnx.%s", d.node.op_type),
                       .attrs = d.attrs,
                       .n_attrs = d.n_attrs,
                       .inputs = d.in.edges,
                       .n_inputs = d.in.n_edges,
                       .outputs = d.out.edges,
                       .n_outputs = d.out.n_edges,
                       .location = *nnref_onnx_text(proto->name) ? proto->name : NULL,
                       .unsupported = d.malformed ? NULL : d.unsupported,
                       .malformed = d.malformed};
    return !arena->failed && model->loader->status == NNREF_OK &&
           nnref_loader_check(model->loader, model->file->path, nnref_block_add_node(model->block, &node));
}
