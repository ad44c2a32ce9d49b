#include "api_support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union header {
    size_t bytes;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t bytes)
{
    api_heap *heap = user;
    size_t request = heap->requests++;

    assert_true(bytes > 0);
    header *block = request >= heap->fail_from && request < heap->fail_until ? NULL : malloc(sizeof *block + bytes);
    if (!block)
        return NULL;
    block->bytes = bytes;
    heap->live_blocks++;
    heap->live_bytes += bytes;
    heap->peak_bytes = heap->live_bytes > heap->peak_bytes ? heap->live_bytes : heap->peak_bytes;
    return memset(block + 1, 0xa5, bytes);
}

static void release(void *user, void *memory)
{
    api_heap *heap = user;
    header *block = (header *)memory - 1;

    heap->live_blocks--;
    heap->live_bytes -= block->bytes;
    free(block);
}

nnref_context *api_context(api_heap *heap)
{
    nnref_context *context = nnref_context_new(NULL);

    assert_non_null(context);
    nnref_context_set_allocator(context, allocate, release, heap);
    return context;
}

void api_expect(nnref_status got, nnref_result *const *result, nnref_status status, const char *rules)
{
    char found[1024] = "";

    for (size_t i = 0; i < nnref_result_finding_count(*result); i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%s", i ? " " : "",
                 nnref_result_finding(*result, i)->rule);
    if (got != status || strcmp(found, rules) != 0)
        fail_msg("expected %s [%s], got %s [%s]: %s", nnref_status_name(status), rules, nnref_status_name(got), found,
                 nnref_result_message(*result));
    assert_int_equal(nnref_result_status(*result), status);
    assert_int_equal(*nnref_result_message(*result) == '\0', status == NNREF_OK);
    nnref_result_free(*result);
}

typedef struct word_list {
    char text[128];
    nnref_edge edges[8];
    size_t count;
} word_list;

static void split(word_list *list, const char *words)
{
    char *rest = NULL;

    assert_true((size_t)snprintf(list->text, sizeof list->text, "%s", words) < sizeof list->text);
    list->count = 0;
    for (char *word = strtok_r(list->text, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        list->edges[list->count++] = (nnref_edge){NULL, word};
}

nnref_status api_node(nnref_block *block, const char *op, const char *inputs, const char *outputs,
                      const nnref_attr *attrs, size_t n_attrs)
{
    word_list in, out;

    split(&in, inputs);
    split(&out, outputs);
    return nnref_block_add_node(
        block, &(nnref_node){sizeof(nnref_node), op, attrs, n_attrs, in.edges, in.count, out.edges, out.count});
}

nnref_block *api_block(nnref_graph *graph, const char *name, const char *inputs, const char *outputs, nnref_dtype dtype,
                       int64_t count)
{
    nnref_block *block = nnref_graph_add_block(graph, name);
    word_list in, out;

    split(&in, inputs);
    split(&out, outputs);
    for (size_t i = 0; i < in.count; i++) {
        nnref_block_add_tensor(block, &(nnref_tensor){in.edges[i].tensor, dtype, 1, &count});
        nnref_block_add_input(block, in.edges[i].tensor);
    }
    for (size_t i = 0; i < out.count; i++)
        nnref_block_add_output(block, out.edges[i].tensor);
    return block;
}

nnref_graph *api_countdown(const nnref_context *context)
{
    static const int32_t zero[] = {0};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *entry = api_block(graph, "main", "n", "total", NNREF_INT32, 1);
    nnref_block *cond = api_block(graph, "cond", "i sum", "more", NNREF_INT32, 1);
    nnref_block *body = api_block(graph, "body", "i sum", "next bigger", NNREF_INT32, 1);

    nnref_block_add_tensor(entry, TENSOR("zero", NNREF_INT32, zero, 1));
    api_node(entry, "tosa.while_loop", "n zero", "last total",
             ATTRS(NNREF_STRING("cond_graph", "cond"), NNREF_STRING("body_graph", "body")));
    nnref_block_add_tensor(cond, TENSOR("zero", NNREF_INT32, zero, 1));
    api_node(cond, "tosa.greater", "i zero", "more", NO_ATTRS);
    nnref_block_add_tensor(body, &(nnref_tensor){"one", NNREF_INT32, SHAPE(1)});
    api_node(body, "tosa.const", "", "one", ATTRS(NNREF_INTS("values", 1)));
    api_node(body, "tosa.sub", "i one", "next", NO_ATTRS);
    api_node(body, "tosa.add", "sum i", "bigger", NO_ATTRS);
    return graph;
}

nnref_graph *api_accumulator(const nnref_context *context)
{
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *entry = api_block(graph, "main", "x", "y", NNREF_FP32, 1);

    api_node(entry, "tosa.variable", "", "",
             ATTRS(NNREF_STRING("name", "sum"), NNREF_INTS("var_shape", 1), NNREF_STRING("type", "fp32"),
                   NNREF_FLOATS("initial_value", 0)));
    api_node(entry, "tosa.variable_read", "", "old", ATTRS(NNREF_STRING("name", "sum")));
    api_node(entry, "tosa.add", "old x", "new", NO_ATTRS);
    api_node(entry, "tosa.variable_write", "new", "", ATTRS(NNREF_STRING("name", "sum")));
    nnref_block_add_tensor(entry, &(nnref_tensor){"y", NNREF_INT32, SHAPE(1)});
    api_node(entry, "tosa.cast", "new", "y", NO_ATTRS);
    return graph;
}
