/* What an instance keeps from run to run changes no result and no verdict. */
#include "api_support.h"
#include "graph/machine.h"
#include "tuned_support.h"
#include "vectors.h"

/* Runs the request on the instance, and afresh. */
static nnref_status run_both(nnref_instance *instance, const nnref_request *request, const char *name)
{
    nnref_result *fresh, *again;
    nnref_status status = nnref_graph_run(instance->context, instance->graph, request, &fresh);

    nnref_instance_run(instance, request, &again);
    if (!trial_same_results(fresh, again))
        fail_msg("%s differs in a later run: %s", name, nnref_result_message(again));
    nnref_result_free(fresh);
    nnref_result_free(again);
    return status;
}

static void every_vector_repeats(void **state)
{
    const nnref_case *c = NULL;
    size_t kept = 0;

    (void)state;
    for (size_t i = 0; (c = vectors_at(i)) != NULL; i++) {
        nnref_context *context = vectors_context(c);
        nnref_instance *instance = nnref_instance_new(context, c->graph);
        nnref_request request = {sizeof request, c->inputs, c->n_inputs};
        nnref_context_set_int(context, "max_work", 1000000);
        for (int run = 0; run < 3 && !c->graph->n_variables && !run_both(instance, &request, c->name); run++)
            kept += run == 2 && instance->memo.inputs;
        nnref_instance_free(instance);
        nnref_context_free(context);
    }
    assert_true(kept > 1000);
}

enum { SIDE = 24 };

/* y = reshape(x times the transpose of dequantized weights, to). The bound of z is a parameter that comes from y. */
static nnref_graph *layer(const nnref_context *context)
{
    static int8_t weights[SIDE * SIDE];
    static const float scale[] = {0.25F};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = nnref_graph_add_block(graph, "main");

    for (int i = 0; i < SIDE * SIDE; i++)
        weights[i] = (int8_t)(i * 37 % 101 - 50);
    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_FP32, SHAPE(NNREF_UNKNOWN, SIDE)});
    nnref_block_add_tensor(block, &(nnref_tensor){"to", NNREF_INT64, SHAPE(2)});
    nnref_block_add_tensor(block, TENSOR("codes", NNREF_INT8, weights, SIDE, SIDE));
    nnref_block_add_tensor(block, TENSOR("scale", NNREF_FP32, scale, 1));
    nnref_block_add_input(block, "x");
    nnref_block_add_input(block, "to");
    api_node(block, "nn.dequantize", "codes scale", "real", NO_ATTRS);
    api_node(block, "nn.transpose", "real", "weights", NO_ATTRS);
    api_node(block, "nn.matmul", "x weights", "product", NO_ATTRS);
    api_node(block, "nn.reshape", "product to", "y", NO_ATTRS);
    api_node(block, "nn.reduce_max", "y", "greatest", ATTRS(NNREF_INTS("keep_dims", false)));
    api_node(block, "nn.clip", "x greatest", "z", NO_ATTRS);
    nnref_block_add_output(block, "y");
    nnref_block_add_output(block, "z");
    nnref_block_add_output(block, "weights");
    return graph;
}

static nnref_status run_layer(nnref_instance *instance, int64_t rows, int64_t columns, float value,
                              nnref_request request)
{
    float x[4 * SIDE];
    const int64_t to[] = {-1, columns};
    const nnref_tensor inputs[] = {NNREF_TENSOR("x", NNREF_FP32, x, rows, SIDE),
                                   NNREF_TENSOR("to", NNREF_INT64, to, 2)};

    for (int i = 0; i < 4 * SIDE; i++)
        x[i] = value * (float)(i % 7);
    request.size = sizeof request;
    request.inputs = inputs;
    request.n_inputs = 2;
    return run_both(instance, &request, "the layer");
}

static bool double_the_weights(void *user, size_t node, const nnref_tensor *tensor)
{
    (void)user;
    for (int64_t i = 0; node == 0 && i < nnref_tensor_count(tensor); i++)
        ((float *)tensor->data)[i] *= 2;
    return true;
}

static void warm_up(nnref_instance *instance)
{
    for (int run = 1; run <= 3; run++)
        assert_int_equal(run_layer(instance, 2, 8, (float)run, (nnref_request){0}), NNREF_OK);
    assert_true(instance->memo.nodes[1].is_folded && instance->memo.nodes[2].step);
}

static void every_change_is_noticed(void **state)
{
    api_heap heap = {0};
    nnref_context *context = api_context(&heap);
    nnref_graph *graph = layer(context);
    nnref_instance *instance = nnref_instance_new(context, graph);
    const nnref_request usual = {0}, precise = {.mode = NNREF_MODE_PRECISE};
    const nnref_request edited = {.observe = double_the_weights, .flags = NNREF_REQUEST_EDIT};

    (void)state;
    warm_up(instance);
    assert_int_equal(run_layer(instance, 4, 8, 1, usual), NNREF_OK);
    assert_int_equal(run_layer(instance, 4, 12, 1, usual), NNREF_OK);
    assert_int_equal(run_layer(instance, 4, 12, 1, precise), NNREF_OK);
    warm_up(instance);
    assert_int_equal(run_layer(instance, 2, 8, 1, edited), NNREF_OK);
    warm_up(instance);
    assert_int_equal(run_layer(instance, 2, 7, 1, usual), NNREF_ILLEGAL);
    warm_up(instance);
    nnref_context_set_string(context, "arithmetic", "hopper");
    warm_up(instance);
    nnref_context_set_int(context, "max_work", 10);
    assert_int_equal(run_layer(instance, 2, 8, 1, usual), NNREF_LIMIT);
    nnref_instance_free(instance);
    nnref_graph_free(graph);
    nnref_context_free(context);
    assert_int_equal(heap.live_blocks, 0);
}

static void nothing_is_kept_without_room(void **state)
{
    nnref_context *context = nnref_context_new(NULL);
    nnref_graph *graph = layer(context);
    nnref_instance *instance = nnref_instance_new(context, graph);

    (void)state;
    nnref_context_set_int(context, "max_memory", 3 * sizeof(float[SIDE][SIDE]));
    for (int run = 0; run < 3; run++)
        assert_int_equal(run_layer(instance, 2, 8, 1, (nnref_request){0}), NNREF_OK);
    assert_false(instance->memo.nodes[0].is_folded || instance->memo.nodes[2].kept.latest);
    nnref_instance_free(instance);
    nnref_graph_free(graph);
    nnref_context_free(context);
}

enum { CHANNELS = 16, ROWS = 4 };

/* y = rescale(x times weights). The least shift is so small that large sums break a REQUIRE. */
static nnref_graph *rescaled_product(bool shows_sums, int8_t least_shift)
{
    static int8_t weights[SIDE * CHANNELS], shifts[CHANNELS];
    static int32_t multipliers[CHANNELS];
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block = nnref_graph_add_block(graph, "main");

    for (int i = 0; i < SIDE * CHANNELS; i++) {
        weights[i] = (int8_t)(i * 37 % 101 - 40);
        multipliers[i % CHANNELS] = (1 << 30) + i * 999983;
        shifts[i % CHANNELS] = (int8_t)(i % CHANNELS ? 35 + i % 4 : least_shift);
    }
    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_INT8, SHAPE(1, ROWS, SIDE)});
    nnref_block_add_tensor(block, &(nnref_tensor){"y", NNREF_INT8, SHAPE(1, ROWS, CHANNELS)});
    nnref_block_add_tensor(block, TENSOR("weights", NNREF_INT8, weights, 1, SIDE, CHANNELS));
    nnref_block_add_tensor(block, TENSOR("multipliers", NNREF_INT32, multipliers, CHANNELS));
    nnref_block_add_input(block, "x");
    api_node(block, "tosa.matmul", "x weights", "sums", NO_ATTRS);
    api_node(block, "tosa.const", "", "shifts",
             ATTRS({"values", NNREF_ATTR_TENSOR, 1, TENSOR(NULL, NNREF_INT8, shifts, CHANNELS)}));
    api_node(block, "tosa.rescale", "sums multipliers shifts", "y",
             ATTRS(NNREF_INTS("scale32", true), NNREF_INTS("per_channel", true),
                   NNREF_STRING("rounding_mode", "SINGLE_ROUND"), NNREF_INTS("input_unsigned", false),
                   NNREF_INTS("output_unsigned", false)));
    nnref_block_add_output(block, "y");
    if (shows_sums)
        nnref_block_add_output(block, "sums");
    return graph;
}

/* From the third run on, the product does the RESCALE's work, unless the sums are wanted too. */
static void a_product_and_its_rescale_run_as_one(void **state)
{
    (void)state;
    for (int form = 0; form < 3; form++) {
        nnref_graph *graph = rescaled_product(form == 1, form == 2 ? 12 : 34);
        nnref_instance *instance = nnref_instance_new(NULL, graph);
        int8_t x[ROWS * SIDE];
        nnref_request request = {sizeof request, TENSOR("x", NNREF_INT8, x, 1, ROWS, SIDE), 1};
        for (int run = 0; run < 5; run++) {
            for (int i = 0; i < ROWS * SIDE; i++)
                x[i] = (int8_t)(run < 4 ? (i + run) % 5 : 127);
            assert_int_equal(run_both(instance, &request, "the product"),
                             form == 2 && run == 4 ? NNREF_ILLEGAL : NNREF_OK);
        }
        nnref_instance_free(instance);
        nnref_graph_free(graph);
    }
}

/* A loop turns as often as each run's input says, and a variable goes on from its last value. */
static void loops_and_variables_go_on(void **state)
{
    nnref_graph *graphs[] = {api_countdown(NULL), api_accumulator(NULL)};
    nnref_instance *loop = nnref_instance_new(NULL, graphs[0]), *sum = nnref_instance_new(NULL, graphs[1]);

    (void)state;
    for (int32_t n[] = {1}, total[1]; n[0] <= 5; n[0]++) {
        float x[] = {(float)n[0]};
        nnref_request request = {sizeof request, TENSOR("n", NNREF_INT32, n, 1), 1, TENSOR(NULL, NNREF_INT32, total, 1),
                                 1};
        assert_int_equal(nnref_instance_run(loop, &request, NULL), NNREF_OK);
        assert_int_equal(total[0], n[0] * (n[0] + 1) / 2);
        total[0] = 0;
        request.inputs = TENSOR("x", NNREF_FP32, x, 1);
        assert_int_equal(nnref_instance_run(sum, &request, NULL), NNREF_OK);
        assert_int_equal(total[0], n[0] * (n[0] + 1) / 2);
    }
    assert_true(loop->memo.inputs && sum->memo.inputs);
    nnref_instance_free(loop);
    nnref_instance_free(sum);
    nnref_graph_free(graphs[0]);
    nnref_graph_free(graphs[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_vector_repeats), cmocka_unit_test(every_change_is_noticed),
        cmocka_unit_test(a_product_and_its_rescale_run_as_one), cmocka_unit_test(loops_and_variables_go_on),
        cmocka_unit_test(nothing_is_kept_without_room)};

    return cmocka_run_group_tests(tests, vectors_load, vectors_free);
}
