/* The new model is made of the old one's own messages, so that a runtime sees the same operators, attributes and
 * constants, whatever nnref makes of them. */
#include <limits.h>

#include "formats/batch.h"
#include "formats/onnx/source.h"
#include "formats/tensors/elements.h"

typedef NnrefOnnx__GraphProto graph_proto;
typedef NnrefOnnx__NodeProto node_proto;
typedef NnrefOnnx__TensorProto tensor_proto;
typedef NnrefOnnx__ValueInfoProto declaration;

typedef struct writer {
    nnref_batch *batch;
    nnref_arena arena;
    nnref_onnx_copier copier;
    const nnref_onnx_part *part;
    const NnrefOnnx__ModelProto *original;
    nnref_names made, outputs; /* by the part's operators; of the part */
    nnref_names defined;       /* in the new graph, so far */
    NnrefOnnx__ModelProto model;
    graph_proto graph;
} writer;

/* Appends a message to a repeated field. */
#define ADD(w, message, field, item) NNREF_APPEND(&(w)->arena, (message).field, (message).n_##field, &(void *){item})
#define KEEP(arena, message) nnref_arena_copy(arena, &(message), 1, sizeof(message))

static bool has(const nnref_names *names, const char *name)
{
    return nnref_names_find(names, nnref_onnx_text(name)) != NNREF_NOT_FOUND;
}

static void define(writer *w, const char *name)
{
    nnref_names_put(&w->defined, &w->arena, nnref_onnx_text(name), 0);
}

static bool is_awaited(const writer *w, const char *name)
{
    return *nnref_onnx_text(name) && has(&w->copier.tensors, name) && !has(&w->defined, name);
}

/* 0 if ONNX has no such type. */
static int32_t type_number(nnref_arena *arena, nnref_dtype dtype)
{
    enum { MOST_TYPES = 64 };
    const char *lacking = NULL;

    for (int32_t number = 1; dtype && number < MOST_TYPES; number++)
        if (nnref_onnx_dtype(arena, number, &lacking) == dtype)
            return number;
    return 0;
}

static ProtobufCBinaryData raw_data_of(nnref_arena *arena, const nnref_tensor *tensor)
{
    size_t count = (size_t)nnref_tensor_count(tensor);
    size_t bits = tensor->dtype == NNREF_BOOL ? 8 : (size_t)nnref_dtype_bits(tensor->dtype);
    ProtobufCBinaryData raw = {(count * bits + 7) / 8};
    bool is_little_endian = *(const uint8_t *)&(uint16_t){1};

    if (bits >= 8 && is_little_endian)
        return (ProtobufCBinaryData){raw.len, tensor->data};
    raw.data = NNREF_NEW(arena, uint8_t, raw.len);
    if (raw.data)
        nnref_pack_elements(tensor, bits, raw.data);
    return raw;
}

static tensor_proto *new_tensor(nnref_arena *arena, const nnref_tensor *tensor)
{
    tensor_proto proto = NNREF_ONNX__TENSOR_PROTO__INIT;

    proto.name = (char *)tensor->name;
    proto.has_data_type = proto.has_raw_data = true;
    proto.data_type = type_number(arena, tensor->dtype);
    proto.n_dims = (size_t)tensor->rank;
    proto.dims = (int64_t *)tensor->shape;
    proto.raw_data = raw_data_of(arena, tensor);
    return KEEP(arena, proto);
}

static NnrefOnnx__TensorShapeProto *new_shape(writer *w, const nnref_tensor *tensor)
{
    NnrefOnnx__TensorShapeProto shape = NNREF_ONNX__TENSOR_SHAPE_PROTO__INIT;

    for (int32_t i = 0; i < tensor->rank; i++) {
        NnrefOnnx__TensorShapeProto__Dimension dim = NNREF_ONNX__TENSOR_SHAPE_PROTO__DIMENSION__INIT;
        if (tensor->shape[i] >= 0) {
            dim.value_case = NNREF_ONNX__TENSOR_SHAPE_PROTO__DIMENSION__VALUE_DIM_VALUE;
            dim.dim_value = tensor->shape[i];
        }
        ADD(w, shape, dim, KEEP(&w->arena, dim));
    }
    return tensor->rank >= 0 ? KEEP(&w->arena, shape) : NULL;
}

static declaration *find_declaration(declaration *const *list, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(nnref_onnx_text(list[i]->name), name) == 0)
            return list[i];
    return NULL;
}

/* The model's own inputs and outputs keep their symbolic sizes, on which a runtime's choices may depend. */
static declaration *declare(writer *w, const nnref_tensor *tensor, declaration *const *own, size_t n_own)
{
    const graph_proto *graph = w->original->graph;
    declaration *found = find_declaration(own, n_own, tensor->name), fresh = NNREF_ONNX__VALUE_INFO_PROTO__INIT;
    NnrefOnnx__TypeProto type = NNREF_ONNX__TYPE_PROTO__INIT;
    NnrefOnnx__TypeProto__Tensor of_tensor = NNREF_ONNX__TYPE_PROTO__TENSOR__INIT;

    if (!found && !tensor->dtype)
        found = find_declaration(graph->value_info, graph->n_value_info, tensor->name);
    if (found)
        return found;
    of_tensor.has_elem_type = true;
    of_tensor.elem_type = type_number(&w->arena, tensor->dtype);
    of_tensor.shape = new_shape(w, tensor);
    type.value_case = NNREF_ONNX__TYPE_PROTO__VALUE_TENSOR_TYPE;
    type.tensor_type = KEEP(&w->arena, of_tensor);
    fresh.name = (char *)tensor->name;
    fresh.type = tensor->dtype ? KEEP(&w->arena, type) : NULL;
    return KEEP(&w->arena, fresh);
}

static void add_input(writer *w, const nnref_tensor *tensor)
{
    ADD(w, w->graph, input, declare(w, tensor, w->original->graph->input, w->original->graph->n_input));
    define(w, tensor->name);
}

static bool makes_any(const node_proto *node, const nnref_names *names)
{
    for (size_t i = 0; i < node->n_output; i++)
        if (has(names, node->output[i]))
            return true;
    return false;
}

static bool is_constant(const node_proto *node)
{
    return !*nnref_onnx_domain(node->domain) && strcmp(nnref_onnx_text(node->op_type), "Constant") == 0 &&
           node->n_output == 1;
}

/* Whether a call, which has these steps, can stay one: the part has all of it, and shows nothing from inside it. */
static bool is_whole_call(writer *w, const nnref_onnx_step *steps, size_t count)
{
    const node_proto *call = steps[0].outermost;
    nnref_names results = {0};

    for (size_t i = 0; i < call->n_input; i++)
        if (*call->input[i] && !nnref_block_tensor(w->part->block, call->input[i]))
            return false;
    for (size_t i = 0; i < call->n_output; i++)
        nnref_names_put(&results, &w->arena, call->output[i], 0);
    for (const nnref_onnx_step *step = steps; step < steps + count; step++) {
        if (!makes_any(&step->node, &w->made) && !is_constant(&step->node))
            return false;
        for (size_t i = 0; i < step->node.n_output; i++)
            if (has(&w->outputs, step->node.output[i]) && !has(&results, step->node.output[i]))
                return false;
    }
    return makes_any(call, &w->made);
}

static void add_node(writer *w, const node_proto *node)
{
    ADD(w, w->graph, node, nnref_onnx_copy(&w->copier, node));
    for (size_t i = 0; i < node->n_output; i++)
        define(w, node->output[i]);
}

/* From the last one back, since a Constant node is added for those that use it. */
static void add_nodes(writer *w, const nnref_onnx_step *steps, size_t count)
{
    for (size_t end = count, first = count; end > 0; end = first) {
        while (first > 0 && steps[first - 1].outermost == steps[end - 1].outermost)
            first--;
        if (is_whole_call(w, steps + first, end - first)) {
            add_node(w, steps[first].outermost);
            continue;
        }
        for (size_t i = end; i-- > first;)
            if (makes_any(&steps[i].node, &w->made) ||
                (is_constant(&steps[i].node) && is_awaited(w, steps[i].node.output[0])))
                add_node(w, &steps[i].node);
    }
    for (size_t i = 0, k = w->graph.n_node; i + 1 < k; i++, k--) {
        node_proto *node = w->graph.node[i];
        w->graph.node[i] = w->graph.node[k - 1];
        w->graph.node[k - 1] = node;
    }
}

static void add_own_initializers(writer *w)
{
    const graph_proto *graph = w->original->graph;
    nnref_names added = {0};

    for (size_t i = 0; i < graph->n_initializer; i++) {
        if (is_awaited(w, graph->initializer[i]->name)) {
            ADD(w, w->graph, initializer, nnref_onnx_copy(&w->copier, graph->initializer[i]));
            nnref_names_put(&added, &w->arena, graph->initializer[i]->name, 0);
            define(w, graph->initializer[i]->name);
        }
    }
    for (size_t i = 0; i < graph->n_sparse_initializer; i++) {
        const tensor_proto *values = graph->sparse_initializer[i]->values;
        if (values && is_awaited(w, values->name)) {
            ADD(w, w->graph, sparse_initializer, nnref_onnx_copy(&w->copier, graph->sparse_initializer[i]));
            define(w, values->name);
        }
    }
    for (size_t i = 0; i < graph->n_input; i++)
        if (has(&added, graph->input[i]->name))
            ADD(w, w->graph, input, graph->input[i]);
}

/* What the operators that are left out make. Before IR version 4, every initializer had to be an input too. */
static void add_new_initializers(writer *w, const nnref_onnx_step *steps, size_t count)
{
    for (const nnref_onnx_step *step = steps; step < steps + count; step++) {
        for (size_t i = 0; i < step->node.n_output; i++) {
            const nnref_tensor *tensor = nnref_block_tensor(w->part->block, step->node.output[i]);
            if (!is_awaited(w, step->node.output[i]) || !tensor || !tensor->data)
                continue;
            ADD(w, w->graph, initializer, new_tensor(&w->arena, tensor));
            if (w->original->ir_version < 4)
                add_input(w, tensor);
            define(w, tensor->name);
        }
    }
}

/* The reader does not look into the subgraphs of an operator that nnref lacks, so the part may miss what they use. */
static void check_captures(writer *w, const nnref_onnx_model *model)
{
    for (size_t i = 0; i < model->index.count; i++) {
        const nnref_onnx_entry *entry = model->index.items[i];
        if ((entry->is_made || entry->is_input) && is_awaited(w, entry->value.tensor.name))
            nnref_batch_fail(w->batch, NNREF_BAD_ARGUMENT, NNREF_ONNX_MODEL_FILE,
                             "an operator that nnref lacks uses '%s', which is not among the inputs",
                             entry->value.tensor.name);
    }
}

static void add_outputs(writer *w)
{
    const graph_proto *graph = w->original->graph;
    const nnref_tensor *output = NULL;

    for (size_t i = 0; (output = nnref_block_output(w->part->block, i)); i++) {
        const nnref_tensor *inferred = nnref_table_find(w->part->inferred, output->name);
        if (has(&w->defined, output->name)) /* nnref names the results that a loop's node leaves out */
            ADD(w, w->graph, output, declare(w, inferred ? inferred : output, graph->output, graph->n_output));
    }
    for (size_t i = 0; i < graph->n_value_info; i++)
        if (has(&w->made, graph->value_info[i]->name) && !has(&w->outputs, graph->value_info[i]->name))
            ADD(w, w->graph, value_info, graph->value_info[i]);
}

static void build_graph(writer *w, const nnref_onnx_model *model)
{
    const nnref_block *block = w->part->block;
    const nnref_tensor *tensor = NULL;
    const nnref_node *node = NULL;
    bool has_unsupported = false;

    for (size_t i = 0; (node = nnref_block_node(block, i)); i++) {
        has_unsupported |= node->unsupported != NULL;
        for (size_t k = 0; k < node->n_outputs; k++)
            nnref_names_put(&w->made, &w->arena, node->outputs[k].tensor, 0);
    }
    for (size_t i = 0; (tensor = nnref_block_output(block, i)); i++)
        nnref_names_put(&w->outputs, &w->arena, tensor->name, 0);
    for (size_t i = 0; (tensor = nnref_block_input(block, i)); i++)
        add_input(w, tensor);
    add_nodes(w, model->whole->steps, model->whole->n_steps);
    add_own_initializers(w);
    add_new_initializers(w, model->whole->steps, model->whole->n_steps);
    add_outputs(w);
    if (has_unsupported)
        check_captures(w, model);
    w->graph.name = *nnref_onnx_text(w->original->graph->name) ? w->original->graph->name : "main";
}

/* Those that are called, by the graph or by each other. */
static void add_functions(writer *w)
{
    size_t count = w->original->n_functions, before = SIZE_MAX;
    bool *added = NNREF_NEW(&w->arena, bool, count);

    while (added && before != w->model.n_functions) {
        before = w->model.n_functions;
        for (size_t i = 0; i < count; i++) {
            const NnrefOnnx__FunctionProto *f = w->original->functions[i];
            if (!added[i] &&
                has(&w->copier.operators, nnref_onnx_function_key(&w->arena, f->domain, f->name, f->overload)))
                added[i] = ADD(w, w->model, functions, nnref_onnx_copy(&w->copier, f));
        }
    }
}

/* A function's domains are needed too, where its nodes now lie in the graph. */
static void add_opsets(writer *w)
{
    nnref_names domains = {0};

    for (size_t i = 0; i < w->original->n_opset_import; i++) {
        nnref_names_put(&domains, &w->arena, nnref_onnx_domain(w->original->opset_import[i]->domain), 0);
        ADD(w, w->model, opset_import, w->original->opset_import[i]);
    }
    for (size_t i = 0; i < w->original->n_functions; i++) {
        const NnrefOnnx__FunctionProto *f = w->original->functions[i];
        for (size_t k = 0; k < f->n_opset_import; k++)
            if (nnref_names_add(&domains, &w->arena, nnref_onnx_domain(f->opset_import[k]->domain), 0))
                ADD(w, w->model, opset_import, f->opset_import[k]);
    }
}

typedef struct stream_buffer {
    ProtobufCBuffer base;
    FILE *stream;
} stream_buffer;

static void append(ProtobufCBuffer *buffer, size_t count, const uint8_t *bytes)
{
    if (count)
        (void)fwrite(bytes, 1, count, ((stream_buffer *)buffer)->stream);
}

static void pack(FILE *stream, const void *message)
{
    stream_buffer buffer = {{append}, stream};

    protobuf_c_message_pack_to_buffer(message, &buffer.base);
}

static void add_message(nnref_batch *batch, const nnref_arena *arena, const char *file, const void *message)
{
    if (arena->failed)
        nnref_batch_fail(batch, NNREF_NO_MEMORY, NULL, "out of memory");
    else if (nnref_batch_is_open(batch) && protobuf_c_message_get_packed_size(message) > INT_MAX)
        nnref_batch_fail(batch, NNREF_LIMIT, file, "it would pass the 2 GiB that a protocol buffer can hold");
    nnref_batch_write(batch, file, pack, message);
}

static void write_external_data(FILE *stream, const void *content)
{
    static const char padding[NNREF_ONNX_ALIGNMENT];
    const nnref_onnx_copier *copier = content;

    for (const nnref_file *piece = copier->external; piece < copier->external + copier->n_external; piece++) {
        (void)fwrite(piece->bytes, 1, piece->size, stream);
        (void)fwrite(padding, 1, -piece->size % NNREF_ONNX_ALIGNMENT, stream);
    }
}

void nnref_write_onnx_model(nnref_batch *batch, nnref_onnx_source *source, const nnref_onnx_part *part)
{
    const nnref_loader *loader = source->loader;
    writer w = {.batch = batch,
                .copier = {.source = source, .arena = &w.arena},
                .part = part,
                .original = source->model.whole->proto,
                .model = *source->model.whole->proto,
                .graph = NNREF_ONNX__GRAPH_PROTO__INIT};

    w.model.graph = &w.graph;
    w.model.doc_string = (char *)part->note;
    w.model.opset_import = NULL;
    w.model.functions = NULL;
    w.model.n_opset_import = w.model.n_functions = 0;
    build_graph(&w, &source->model);
    add_functions(&w);
    add_opsets(&w);
    w.arena.failed |= loader->arena.failed;
    if (loader->status != NNREF_OK)
        nnref_batch_fail(batch, loader->status, NNREF_ONNX_MODEL_FILE, "%s", loader->error.message);
    add_message(batch, &w.arena, NNREF_ONNX_MODEL_FILE, &w.model);
    if (w.copier.n_external)
        nnref_batch_write(batch, NNREF_ONNX_DATA_FILE, write_external_data, &w.copier);
    nnref_arena_free(&w.arena);
}

void nnref_write_onnx_inputs(nnref_batch *batch, const nnref_tensor *inputs, size_t count)
{
    nnref_arena arena = {0};

    nnref_batch_enter(batch, NNREF_ONNX_DATA_SET);
    for (size_t i = 0; i < count; i++)
        add_message(batch, &arena, nnref_arena_printf(&arena, "input_%zu.pb", i), new_tensor(&arena, &inputs[i]));
    nnref_batch_enter(batch, NULL);
    nnref_arena_free(&arena);
}
