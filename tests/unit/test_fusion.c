/* Fused operators give the bits of separate ones, and their intermediates take no room. An observer sees every tensor,
 * so a run that has one is the measure. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api_support.h"
#include "core/random.h"

enum { MOST_TENSORS = 24 };

typedef struct builder {
    nnref_graph *graph;
    nnref_block *block;
    uint64_t state;
    void *data[MOST_TENSORS];
    size_t n_data;
} builder;

static int64_t below(builder *b, int64_t limit)
{
    return (int64_t)(nnref_random_next(&b->state) % (uint64_t)limit);
}

static builder begin(uint64_t seed)
{
    builder b = {nnref_graph_new(NULL), .state = seed};

    b.block = nnref_graph_add_block(b.graph, "main");
    return b;
}

static void end(builder *b)
{
    nnref_graph_free(b->graph);
    while (b->n_data)
        free(b->data[--b->n_data]);
}

/* An input with a default: floats from -2 to 2, or bytes of 0 and 1. */
static void *add_input(builder *b, const char *name, nnref_dtype dtype, int32_t rank, const int64_t *shape)
{
    nnref_tensor tensor = {name, dtype, rank, shape};
    int64_t count = nnref_tensor_count(&tensor);

    tensor.bytes = (size_t)count * nnref_dtype_size(dtype);
    tensor.data = b->data[b->n_data++] = malloc(tensor.bytes);
    assert_non_null(tensor.data);
    for (int64_t i = 0; i < count; i++) {
        if (dtype != NNREF_FP32)
            ((uint8_t *)tensor.data)[i] = below(b, 4) != 0;
        else
            ((float *)tensor.data)[i] = (float)below(b, 4096) / 1024 - 2;
    }
    nnref_block_add_tensor(b->block, &tensor);
    nnref_block_add_input(b->block, name);
    return tensor.data;
}

static bool look(void *user, size_t node, const nnref_tensor *tensor)
{
    (void)user;
    (void)node;
    assert_non_null(tensor->data);
    return true;
}

/* `plain` also keeps a definition's steps apart. Returns the peak memory of the fused run over the other's. */
static double expect_same_bits(builder *b, nnref_mode mode, bool plain)
{
    api_heap heaps[2] = {0};
    nnref_result *results[2];

    for (int apart = 0; apart < 2; apart++) {
        nnref_context *context = api_context(&heaps[apart]);
        nnref_request request = {sizeof request, .mode = mode, .observe = apart ? look : NULL};
        nnref_context_set_int(context, "threads", 1);
        nnref_context_set_int(context, "plain", apart && plain);
        if (nnref_graph_run(context, b->graph, &request, &results[apart]))
            fail_msg("%s", nnref_result_message(results[apart]));
        nnref_context_free(context);
    }
    for (size_t i = 0; nnref_result_output(results[1], i); i++) {
        const nnref_tensor *fused = nnref_result_output(results[0], i), *apart = nnref_result_output(results[1], i);
        assert_true(fused->dtype == apart->dtype && nnref_same_shape(fused, apart));
        assert_true(memcmp(fused->data, apart->data, apart->bytes) == 0);
    }
    nnref_result_free(results[0]);
    nnref_result_free(results[1]);
    assert_int_equal(heaps[0].live_blocks + heaps[1].live_blocks, 0);
    end(b);
    return (double)heaps[0].peak_bytes / (double)heaps[1].peak_bytes;
}

/* As PyTorch exports it, with heads that share their keys. */
static void exported_attention_holds_no_scores(void **state)
{
    static const int64_t split[] = {1, 4, 600, 500}, joined[] = {1, 2, 1200, 500};
    builder b = begin(1);

    (void)state;
    add_input(&b, "q", NNREF_FP32, SHAPE(1, 2, 1200, 4));
    add_input(&b, "k", NNREF_FP32, SHAPE(1, 2, 4, 500));
    add_input(&b, "v", NNREF_FP32, SHAPE(2, 500, 4));
    add_input(&b, "seen", NNREF_BOOL, SHAPE(600, 500));
    add_input(&b, "low", NNREF_FP32, SHAPE(1));
    add_input(&b, "bias", NNREF_FP32, SHAPE(4, 1, 500));
    nnref_block_add_tensor(b.block, TENSOR("split", NNREF_INT64, split, 4));
    nnref_block_add_tensor(b.block, TENSOR("joined", NNREF_INT64, joined, 4));
    api_node(b.block, "nn.matmul", "q k", "products", NO_ATTRS);
    api_node(b.block, "nn.reshape", "products split", "scores", NO_ATTRS);
    api_node(b.block, "nn.where", "seen scores low", "masked", NO_ATTRS);
    api_node(b.block, "nn.add", "masked bias", "biased", NO_ATTRS);
    api_node(b.block, "nn.softmax", "biased", "weights", NO_ATTRS);
    api_node(b.block, "nn.is_nan", "weights", "blind", NO_ATTRS);
    api_node(b.block, "nn.where", "blind low weights", "safe", NO_ATTRS);
    api_node(b.block, "nn.reshape", "safe joined", "rows", NO_ATTRS);
    api_node(b.block, "nn.matmul", "rows v", "y", NO_ATTRS);
    nnref_block_add_output(b.block, "y");
    assert_true(expect_same_bits(&b, NNREF_MODE_REFERENCE, false) < 0.5);
}

static void defined_attention_holds_no_scores(void **state)
{
    (void)state;
    for (nnref_mode mode = NNREF_MODE_REFERENCE; mode <= NNREF_MODE_PRECISE; mode++) {
        builder b = begin(mode);
        add_input(&b, "q", NNREF_FP32, SHAPE(1, 4, 1024, 2));
        add_input(&b, "k", NNREF_FP32, SHAPE(1, 2, 260, 2));
        add_input(&b, "v", NNREF_FP32, SHAPE(1, 2, 260, 2));
        add_input(&b, "mask", NNREF_BOOL, SHAPE(1024, 260));
        api_node(b.block, "nn.attention", "q k v mask", "y",
                 ATTRS(NNREF_INTS("is_causal", true), NNREF_INTS("left_window", 700)));
        nnref_block_add_output(b.block, "y");
        assert_true(expect_same_bits(&b, mode, true) < 0.5);
    }
}

/* Each tensor has the whole shape, or broadcasts to it. */
static void add_random_node(builder *b, const char *first, const char *second, const char *output)
{
    static const char *const binary[] = {"nn.add", "nn.mul", "nn.sub", "nn.max"};
    char inputs[32];
    int64_t kind = below(b, 10);

    snprintf(inputs, sizeof inputs, "%s %s", first, kind < 4 ? second : kind < 6 ? "last" : kind < 7 ? "outer" : "");
    if (kind < 4)
        api_node(b->block, binary[kind], inputs, output, NO_ATTRS);
    else if (kind < 7)
        api_node(b->block, kind == 4 ? "nn.sum" : "nn.reduce_max", inputs, output, NO_ATTRS);
    else if (kind < 9)
        api_node(b->block, "nn.softmax", inputs, output, ATTRS(NNREF_INTS("axis", below(b, 6) ? -1 : -2)));
    else
        api_node(b->block, "nn.sigmoid", inputs, output, NO_ATTRS);
}

static void random_graphs_keep_their_bits(void **state)
{
    static const int64_t last[] = {-1}, outer[] = {-2};
    char names[MOST_TENSORS][16];

    (void)state;
    for (int i = 0; i < MOST_TENSORS; i++)
        snprintf(names[i], sizeof names[i], "t%d", i);
    for (uint64_t seed = 0; seed < 30; seed++) {
        builder b = begin(seed);
        int64_t whole[] = {2, 1 + below(&b, 3), 200 + below(&b, 200), 660 + below(&b, 9)}, count = 8 + below(&b, 8);
        nnref_block_add_tensor(b.block, TENSOR("last", NNREF_INT64, last, 1));
        nnref_block_add_tensor(b.block, TENSOR("outer", NNREF_INT64, outer, 1));
        for (int64_t i = 0; i < 4; i++) {
            int64_t shape[4], dropped = i ? below(&b, 3) : 0;
            for (int k = 0; k < 4; k++)
                shape[k] = i && below(&b, 3) == 0 ? 1 : whole[k];
            add_input(&b, names[3 - i], NNREF_FP32, (int32_t)(4 - dropped), shape + dropped);
        }
        for (int64_t i = 4; i < count; i++) {
            add_random_node(&b, names[i - 1 - (below(&b, 4) == 0)], names[below(&b, i)], names[i]);
            if (i == count - 1 || below(&b, 6) == 0)
                nnref_block_add_output(b.block, names[i]);
        }
        expect_same_bits(&b, seed % 5 ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE, false);
    }
}

/* Also where nothing takes the operator's output. */
static void findings_name_the_element_of_the_whole_tensor(void **state)
{
    (void)state;
    for (int stray = 0; stray < 2; stray++) {
        builder b = begin(0);
        nnref_result *result;
        float *x = add_input(&b, "x", NNREF_FP32, SHAPE(600, 500));
        uint8_t *codes = add_input(&b, "codes", NNREF_FP4E2M1, SHAPE(600, 500));
        x[599 * 500 + 7] = stray ? 1 : NAN;
        codes[599 * 500 + 7] = stray ? 16 : 1;
        api_node(b.block, "tosa.exp", "x", "positive", NO_ATTRS);
        api_node(b.block, "nn.cast", "codes", "wide", ATTRS(NNREF_STRING("out_type", "fp32")));
        api_node(b.block, "tosa.pow", "positive wide", "unused", NO_ATTRS);
        nnref_block_add_output(b.block, "positive");
        nnref_status status = nnref_graph_run(NULL, b.graph, NULL, &result);
        if (!strstr(nnref_result_message(result), "[599, 7]"))
            fail_msg("%s", nnref_result_message(result));
        api_expect(status, &result, NNREF_ILLEGAL, stray ? "tensor.value_range" : "pow.finite");
        end(&b);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exported_attention_holds_no_scores),
        cmocka_unit_test(defined_attention_holds_no_scores),
        cmocka_unit_test(random_graphs_keep_their_bits),
        cmocka_unit_test(findings_name_the_element_of_the_whole_tensor),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
