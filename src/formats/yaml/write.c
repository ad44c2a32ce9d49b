/* Writing one operator, or a graph, as a case. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "files/yaml/number.h"
#include "formats/batch.h"
#include "formats/tensors/blocks.h"
#include "formats/tensors/elements.h"
#include "formats/writers.h"
#include "formats/yaml/case.h"
#include "formats/yaml/emit.h"

typedef struct writer {
    nnref_batch *batch;
    const nnref_op *op;
    int64_t most_inline; /* elements of a tensor that gets no file; -1 if every one does */
    const char *prefix;  /* of the files of the part of a graph that is being written */
    nnref_arena arena;
    nnref_emitter out;
    bool unknown_argument; /* the case must expect an error in order to load */
    char *text;            /* case.yaml waits here while the tensors' files are written */
    size_t size;
} writer;

/* Writes an argument's name. Returns whether it takes a list of tensors. */
static bool put_argument(writer *w, nnref_role role, const char *name)
{
    nnref_argument argument;
    bool known = name && nnref_yaml_find_argument(w->op, role, name, &argument);

    nnref_emit_string(&w->out, name);
    w->unknown_argument = w->unknown_argument || !known;
    return known && argument.is_list;
}

static void put_shape(writer *w, const nnref_tensor *tensor)
{
    nnref_emit_open(&w->out, "shape", NNREF_FLOW_LIST);
    for (int32_t i = 0; i < tensor->rank; i++)
        if (tensor->shape[i] != NNREF_UNKNOWN)
            nnref_emit_int(&w->out, tensor->shape[i]);
        else
            nnref_emit_string(&w->out, tensor->dim_names && tensor->dim_names[i] ? tensor->dim_names[i] : "?");
    nnref_emit_close(&w->out);
}

/* Nine digits tell apart the values of any type up to fp32. */
static void put_element(writer *w, const nnref_tensor *tensor, int64_t index)
{
    double value = nnref_tensor_get(tensor, index);
    char text[40];

    if (tensor->dtype == NNREF_UINT64) {
        (void)snprintf(text, sizeof text, "%" PRIu64, (uint64_t)nnref_tensor_get_int(tensor, index));
        nnref_emit_scalar(&w->out, text, YAML_PLAIN_SCALAR_STYLE);
    } else if (!nnref_dtype_is_float(tensor->dtype)) {
        nnref_emit_int(&w->out, nnref_tensor_get_int(tensor, index));
    } else if (tensor->dtype == NNREF_FP64 || !isfinite(value) || value == 0) {
        nnref_emit_float(&w->out, value);
    } else {
        (void)snprintf(text, sizeof text, "%.9g", value);
        nnref_emit_scalar(&w->out, text, YAML_PLAIN_SCALAR_STYLE);
    }
}

static void put_elements(writer *w, const char *key, const nnref_tensor *tensor)
{
    nnref_emit_open(&w->out, key, NNREF_FLOW_LIST);
    for (int64_t i = 0, count = tensor->data ? nnref_tensor_count(tensor) : 0; i < count; i++)
        put_element(w, tensor, i);
    nnref_emit_close(&w->out);
}

static bool put_data(writer *w, const nnref_tensor *tensor)
{
    if (nnref_tensor_count(tensor) > w->most_inline || !nnref_has_values(tensor))
        return false;
    if (!nnref_has_blocks(tensor)) {
        put_elements(w, "data", tensor);
        return true;
    }
    nnref_block_parts parts = nnref_block_parts_of(&w->arena, tensor);
    put_elements(w, "data", &parts.values);
    put_elements(w, "scales", &parts.scales);
    return true;
}

/* `item` is the tensor's place in a list, or -1. */
static void put_tensor(writer *w, const nnref_tensor *tensor, const char *argument, int64_t item)
{
    if (tensor->rank > NNREF_MAX_RANK || (tensor->rank > 0 && !tensor->shape)) {
        nnref_batch_fail(w->batch, NNREF_BAD_ARGUMENT, NULL, "'%s' has no proper shape", argument);
        return;
    }
    nnref_emit_open(&w->out, NULL, NNREF_FLOW_MAPPING);
    if (tensor->dtype)
        nnref_emit_pair(&w->out, "dtype", nnref_dtype_name(tensor->dtype));
    if (tensor->rank >= 0)
        put_shape(w, tensor);
    if (tensor->data && !put_data(w, tensor)) {
        const char *file = item < 0 ? nnref_arena_printf(&w->arena, "%s%s.npy", w->prefix, argument)
                                    : nnref_arena_printf(&w->arena, "%s%s_%" PRId64 ".npy", w->prefix, argument, item);
        char escaped[NNREF_FILE_NAME_SIZE];
        nnref_escape_file_name(file, escaped, sizeof escaped);
        nnref_batch_add_tensor(w->batch, file, tensor, NULL);
        nnref_emit_pair(&w->out, "file", escaped);
    }
    nnref_emit_close(&w->out);
}

static void put_attr(writer *w, const nnref_attr *attr)
{
    if (!attr->name || (attr->count && !attr->values) || attr->kind < NNREF_ATTR_INT ||
        attr->kind > NNREF_ATTR_TENSOR) {
        nnref_batch_fail(w->batch, NNREF_BAD_ARGUMENT, NULL, "an attribute lacks its name, kind or values");
        return;
    }
    put_argument(w, NNREF_ROLE_ATTRIBUTE, attr->name);
    if (attr->count != 1)
        nnref_emit_open(&w->out, NULL, NNREF_FLOW_LIST);
    for (size_t i = 0; i < attr->count; i++) {
        if (attr->kind == NNREF_ATTR_INT)
            nnref_emit_int(&w->out, ((const int64_t *)attr->values)[i]);
        else if (attr->kind == NNREF_ATTR_FLOAT)
            nnref_emit_float(&w->out, ((const double *)attr->values)[i]);
        else if (attr->kind == NNREF_ATTR_STRING)
            nnref_emit_string(&w->out, ((const char *const *)attr->values)[i]);
        else
            put_tensor(w, (const nnref_tensor *)attr->values + i, attr->name, attr->count == 1 ? -1 : (int64_t)i);
    }
    if (attr->count != 1)
        nnref_emit_close(&w->out);
}

/* The argument that follows `previous`, or that list again; the first for NULL. */
static const char *next_argument(const nnref_op *op, nnref_role role, const char *previous)
{
    nnref_argument argument = {.size = sizeof argument};
    bool passed = !previous;

    for (size_t i = 0; op && nnref_op_argument(op, i, &argument); i++) {
        bool same = previous && strcmp(argument.name, previous) == 0;
        if (argument.role == role && (passed || (same && argument.is_list)))
            return argument.name;
        passed = passed || (argument.role == role && same);
    }
    return NULL;
}

/* Writes the tensors from `first` on that share its name, and crosses them off. */
static void put_group(writer *w, nnref_role role, const nnref_tensor *tensors, const char **names, size_t first,
                      size_t count)
{
    const char *name = names[first];
    bool list = put_argument(w, role, name);
    int64_t item = 0;

    for (size_t i = first + 1; i < count; i++)
        list = list || (names[i] && strcmp(names[i], name) == 0);
    if (list)
        nnref_emit_open(&w->out, NULL, NNREF_BLOCK_LIST);
    for (size_t i = first; i < count; i++) {
        if (names[i] && strcmp(names[i], name) == 0) {
            put_tensor(w, &tensors[i], name, list ? item++ : -1);
            names[i] = NULL;
        }
    }
    if (list)
        nnref_emit_close(&w->out);
}

static void put_operands(writer *w, const char *key, nnref_role role, const nnref_tensor *tensors, size_t count)
{
    const char **names = NNREF_NEW(&w->arena, const char *, count);

    if (!names || count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        names[i] = tensors[i].name ? tensors[i].name : next_argument(w->op, role, i ? names[i - 1] : NULL);
        if (!names[i])
            names[i] = nnref_arena_printf(&w->arena, "%s%zu", key, i);
    }
    nnref_emit_open(&w->out, key, NNREF_BLOCK_MAPPING);
    for (size_t i = 0; i < count; i++)
        if (names[i])
            put_group(w, role, tensors, names, i, count);
    nnref_emit_close(&w->out);
}

static void put_attrs(writer *w, const nnref_attr *attrs, size_t count)
{
    if (count == 0)
        return;
    nnref_emit_open(&w->out, "attrs", NNREF_BLOCK_MAPPING);
    for (size_t i = 0; i < count; i++)
        put_attr(w, &attrs[i]);
    nnref_emit_close(&w->out);
}

/* The tensors of one argument, from the first that has its name. */
static void put_named_edges(writer *w, nnref_role role, const nnref_edge *first, const nnref_edge *end)
{
    bool list = put_argument(w, role, first->argument);

    if (list)
        nnref_emit_open(&w->out, NULL, NNREF_FLOW_LIST);
    for (const nnref_edge *edge = first; edge < end && (list || edge == first); edge++)
        if (strcmp(edge->argument, first->argument) == 0)
            nnref_emit_string(&w->out, edge->tensor);
    if (list)
        nnref_emit_close(&w->out);
}

/* By position, if an edge has no argument. */
static void put_edges(writer *w, const char *key, nnref_role role, const nnref_edge *edges, size_t count)
{
    nnref_names seen = {0};
    bool named = count > 0;

    for (size_t i = 0; i < count; i++)
        named = named && edges[i].argument;
    if (!named) {
        nnref_emit_open(&w->out, key, NNREF_FLOW_LIST);
        for (size_t i = 0; i < count; i++)
            nnref_emit_string(&w->out, edges[i].tensor);
        nnref_emit_close(&w->out);
        return;
    }
    nnref_emit_open(&w->out, key, NNREF_FLOW_MAPPING);
    for (size_t i = 0; i < count; i++)
        if (nnref_names_add(&seen, &w->arena, edges[i].argument, 0))
            put_named_edges(w, role, &edges[i], edges + count);
    nnref_emit_close(&w->out);
}

static void put_nodes(writer *w, const nnref_block *block)
{
    const nnref_op *outer = w->op;
    const nnref_node *node;

    nnref_emit_open(&w->out, "nodes", NNREF_BLOCK_LIST);
    for (size_t i = 0; (node = nnref_block_node(block, i)); i++) {
        w->op = nnref_op_find(node->op);
        w->prefix = nnref_arena_printf(&w->arena, "%s.%zu.", nnref_block_name(block), i);
        nnref_emit_open(&w->out, NULL, NNREF_FLOW_MAPPING);
        nnref_emit_pair(&w->out, "op", node->op);
        put_attrs(w, node->attrs, node->n_attrs);
        put_edges(w, "inputs", NNREF_ROLE_INPUT, node->inputs, node->n_inputs);
        put_edges(w, "outputs", NNREF_ROLE_OUTPUT, node->outputs, node->n_outputs);
        if (node->location)
            nnref_emit_pair(&w->out, "location", node->location);
        nnref_emit_close(&w->out);
    }
    nnref_emit_close(&w->out);
    w->op = outer;
}

static void put_named(writer *w, const nnref_tensor *tensor)
{
    nnref_emit_string(&w->out, tensor->name);
    put_tensor(w, tensor, tensor->name ? tensor->name : "", -1);
}

static void declare_once(writer *w, const nnref_block *block, const char *name, nnref_names *declared)
{
    const nnref_tensor *tensor = nnref_block_tensor(block, name);
    const char *variable = nnref_block_variable_of(block, name);

    if (!nnref_names_add(declared, &w->arena, name, 0))
        return;
    if (variable) {
        nnref_emit_open(&w->out, name, NNREF_FLOW_MAPPING);
        nnref_emit_pair(&w->out, "variable", variable);
        nnref_emit_close(&w->out);
    } else if (tensor->dtype || tensor->rank >= 0) {
        put_named(w, tensor);
    }
}

/* The case itself declares the entry's outputs. */
static void put_declarations(writer *w, const nnref_block *block, bool is_entry)
{
    nnref_names declared = {0};
    const nnref_tensor *tensor;
    const nnref_node *node;

    for (size_t i = 0; (tensor = nnref_block_input(block, i)); i++)
        nnref_names_put(&declared, &w->arena, tensor->name, 0);
    for (size_t i = 0; is_entry && (tensor = nnref_block_output(block, i)); i++)
        if (!tensor->data)
            nnref_names_put(&declared, &w->arena, tensor->name, 0);
    w->prefix = nnref_arena_printf(&w->arena, "%s.", nnref_block_name(block));
    nnref_emit_open(&w->out, "tensors", NNREF_BLOCK_MAPPING);
    for (size_t i = 0; (node = nnref_block_node(block, i)); i++) {
        for (size_t k = 0; k < node->n_inputs; k++)
            declare_once(w, block, node->inputs[k].tensor, &declared);
        for (size_t k = 0; k < node->n_outputs; k++)
            declare_once(w, block, node->outputs[k].tensor, &declared);
    }
    for (size_t i = 0; (tensor = nnref_block_output(block, i)); i++)
        declare_once(w, block, tensor->name, &declared);
    nnref_emit_close(&w->out);
}

static void put_block(writer *w, const nnref_block *block)
{
    const nnref_tensor *tensor;

    nnref_emit_open(&w->out, nnref_block_name(block), NNREF_BLOCK_MAPPING);
    put_declarations(w, block, false);
    nnref_emit_open(&w->out, "inputs", NNREF_BLOCK_MAPPING);
    for (size_t i = 0; (tensor = nnref_block_input(block, i)); i++)
        put_named(w, tensor);
    nnref_emit_close(&w->out);
    put_nodes(w, block);
    nnref_emit_open(&w->out, "outputs", NNREF_FLOW_LIST);
    for (size_t i = 0; (tensor = nnref_block_output(block, i)); i++)
        nnref_emit_string(&w->out, tensor->name);
    nnref_emit_close(&w->out);
    nnref_emit_close(&w->out);
}

static void put_graph(writer *w, const nnref_graph *graph)
{
    enum { FEW = 16 }; /* a loop's step or a condition is not worth a file */

    w->most_inline = w->most_inline < FEW ? FEW : w->most_inline;
    nnref_emit_open(&w->out, "graph", NNREF_BLOCK_MAPPING);
    if (nnref_graph_variable(graph, 0)) {
        w->prefix = "variable.";
        nnref_emit_open(&w->out, "variables", NNREF_BLOCK_MAPPING);
        for (size_t i = 0; nnref_graph_variable(graph, i); i++)
            put_named(w, nnref_graph_variable(graph, i));
        nnref_emit_close(&w->out);
    }
    put_declarations(w, nnref_graph_block(graph, 0), true);
    put_nodes(w, nnref_graph_block(graph, 0));
    if (nnref_graph_block(graph, 1)) {
        nnref_emit_open(&w->out, "blocks", NNREF_BLOCK_MAPPING);
        for (size_t i = 1; nnref_graph_block(graph, i); i++)
            put_block(w, nnref_graph_block(graph, i));
        nnref_emit_close(&w->out);
    }
    nnref_emit_close(&w->out);
}

static void put_ports(writer *w, const char *key, const nnref_tensor *tensors, size_t count)
{
    nnref_emit_open(&w->out, key, NNREF_BLOCK_MAPPING);
    for (size_t i = 0; i < count; i++)
        put_named(w, &tensors[i]);
    nnref_emit_close(&w->out);
}

static void put_expectation(writer *w, const nnref_sample *sample)
{
    nnref_verdict expect = !w->op                ? NNREF_UNSUPPORTED
                           : w->unknown_argument ? NNREF_ERROR
                                                 : (nnref_verdict)sample->expect;

    if (expect != NNREF_VALID)
        nnref_emit_pair(&w->out, "expect", nnref_verdict_name(expect));
    if (!sample->rules)
        return;
    nnref_emit_open(&w->out, "rules", NNREF_FLOW_LIST);
    for (size_t i = 0; i < sample->n_rules; i++)
        nnref_emit_string(&w->out, sample->rules[i]);
    nnref_emit_close(&w->out);
}

/* Arm's compliance modes have no key here: they restate the operator's bound, which is the default. */
static void put_tolerance(writer *w, const nnref_criterion *criterion)
{
    if (criterion->mode && nnref_same_word(criterion->mode, "exact"))
        nnref_emit_pair(&w->out, "tolerance", "exact");
    if (!criterion->mode || !nnref_same_word(criterion->mode, "tolerance"))
        return;
    nnref_emit_open(&w->out, "tolerance", NNREF_FLOW_MAPPING);
    for (size_t i = 0; i < criterion->n_params; i++) {
        const nnref_attr *term = &criterion->params[i];
        nnref_emit_string(&w->out, term->name);
        if (term->kind == NNREF_ATTR_INT)
            nnref_emit_int(&w->out, *(const int64_t *)term->values);
        else
            nnref_emit_float(&w->out, *(const double *)term->values);
    }
    nnref_emit_close(&w->out);
}

static void put_case(writer *w, const nnref_sample *sample)
{
    const nnref_call *call = sample->call;
    const nnref_tensor *outputs = sample->expected ? sample->expected : call->outputs;
    yaml_event_t event;

    nnref_emit(&w->out, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING), &event);
    nnref_emit(&w->out, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1), &event);
    nnref_emit_open(&w->out, NULL, NNREF_BLOCK_MAPPING);
    if (sample->name)
        nnref_emit_pair(&w->out, "name", sample->name);
    if (sample->description)
        nnref_emit_pair(&w->out, "description", sample->description);
    if (sample->size >= offsetof(nnref_sample, note) + sizeof sample->note && sample->note)
        nnref_emit_pair(&w->out, "note", sample->note);
    if (!nnref_sample_graph(sample))
        nnref_emit_pair(&w->out, "op", call->op);
    if (nnref_sample_version(sample))
        nnref_emit_pair(&w->out, "tosa_version", sample->tosa_version);
    if (sample->level)
        nnref_emit_pair(&w->out, "level", sample->level);
    if (nnref_sample_graph(sample)) {
        put_ports(w, "inputs", call->inputs, call->n_inputs);
        put_ports(w, "outputs", outputs, call->n_outputs);
        put_graph(w, sample->graph);
    } else {
        put_attrs(w, call->attrs, call->n_attrs);
        put_operands(w, "inputs", NNREF_ROLE_INPUT, call->inputs, call->n_inputs);
        put_operands(w, "outputs", NNREF_ROLE_OUTPUT, outputs, call->n_outputs);
    }
    put_expectation(w, sample);
    if (sample->criterion)
        put_tolerance(w, sample->criterion);
    nnref_emit_close(&w->out);
    nnref_emit(&w->out, yaml_document_end_event_initialize(&event, 1), &event);
    nnref_emit(&w->out, yaml_stream_end_event_initialize(&event), &event);
}

/* False if memory is short. */
static bool compose(writer *w, const nnref_sample *sample)
{
    nnref_yaml_environment callers;
    FILE *stream = open_memstream(&w->text, &w->size);
    bool done = stream && yaml_emitter_initialize(&w->out.yaml) && nnref_yaml_enter(&callers);

    if (done) {
        yaml_emitter_set_output_file(&w->out.yaml, stream);
        yaml_emitter_set_unicode(&w->out.yaml, 1);
        yaml_emitter_set_width(&w->out.yaml, 120);
        put_case(w, sample);
        done = !w->out.yaml.error && !w->arena.failed;
        nnref_yaml_leave(&callers);
    }
    yaml_emitter_delete(&w->out.yaml);
    return stream && fclose(stream) == 0 && done;
}

void nnref_write_yaml(nnref_batch *batch, const nnref_sample *sample, int64_t most_inline)
{
    writer w = {.batch = batch, .op = nnref_op_find(sample->call->op), .most_inline = most_inline, .prefix = ""};

    if (!compose(&w, sample))
        nnref_batch_fail(batch, NNREF_NO_MEMORY, NULL, "out of memory");
    if (w.out.bad_text)
        nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, "case.yaml", "a name, type or string is missing or not UTF-8");
    nnref_batch_write(batch, "case.yaml", nnref_write_bytes, &(nnref_bytes){w.text, w.size});
    free(w.text);
    nnref_arena_free(&w.arena);
}
