/* Each allocation of a set of calls fails in turn: a status comes back, nothing leaks and outputs are untouched.
 * This program is linked with arenas that have no spare room, so that every request of theirs can fail. */
#include <glob.h>
#include <string.h>

#include <nnref/formats.h>

#include "api_support.h"

enum { UNTOUCHED = 0x5a };

/* Makes some calls, which write only to `out`. It checks that itself if they succeed. */
typedef nnref_status scenario_fn(const nnref_context *context, void *out, size_t bytes);

/* Whatever a result hands out must be safe to read, even after a failure. */
static nnref_status settle(nnref_status status, nnref_result *const *result)
{
    assert_int_equal(nnref_result_status(*result), status);
    assert_int_equal(strlen(nnref_result_message(*result)) > 0, status != NNREF_OK);
    for (size_t i = 0; i < nnref_result_finding_count(*result); i++) {
        const nnref_finding *finding = nnref_result_finding(*result, i);
        assert_true(finding->rule && finding->message && finding->source);
        for (const nnref_fix *fix = finding->fixes; fix && fix < finding->fixes + finding->n_fixes; fix++)
            assert_true(fix->text && (fix->edits || !fix->n_edits));
    }
    for (size_t i = 0; i < nnref_result_output_count(*result); i++) {
        const nnref_tensor *output = nnref_result_output(*result, i);
        assert_true(output->name && (output->shape || output->rank <= 0));
    }
    for (size_t i = 0; nnref_result_comparison(*result, i); i++) {
        const nnref_comparison *c = nnref_result_comparison(*result, i);
        assert_true((c->worst || !c->n_worst) && (c->span || !c->n_span));
        assert_true((c->causes || !c->n_causes) && (c->patterns || !c->n_patterns));
    }
    nnref_result_free(*result);
    return status;
}

static const char *copy_input(void *user, const nnref_custom_call *call)
{
    (void)user;
    memcpy(call->outputs[0].data, call->inputs[0].data, call->outputs[0].bytes);
    return NULL;
}

/* Returns the number of allocations that were asked for. */
static size_t attempt(scenario_fn *scenario, size_t fail_from, size_t fail_until, nnref_status expected)
{
    api_heap heap = {.fail_from = fail_from, .fail_until = fail_until};
    nnref_context *context = api_context(&heap);
    _Alignas(8) unsigned char out[64], untouched[64];

    memset(out, UNTOUCHED, sizeof out);
    memset(untouched, UNTOUCHED, sizeof untouched);
    assert_int_equal(nnref_context_add_custom(context, "test", "copy", copy_input, NULL), NNREF_OK);
    nnref_status status = scenario(context, out, sizeof out);
    nnref_context_free(context);
    if (status != expected || heap.live_blocks)
        fail_msg("with allocations %zu to %zu failing: %s, %zu blocks leaked", fail_from, fail_until,
                 nnref_status_name(status), heap.live_blocks);
    if (status != NNREF_OK)
        assert_memory_equal(out, untouched, sizeof out);
    return heap.requests;
}

static void fail_each(scenario_fn *scenario, nnref_status usual)
{
    size_t count = attempt(scenario, 0, 0, usual);

    assert_true(count > 30); /* far fewer would mean that the usual arenas were linked */
    /* A diagnosis validates one operator many times, so a long scenario fails at strides. */
    for (size_t i = 0; i < count; i += 1 + i / 400 * 31) {
        attempt(scenario, i, i + 1, NNREF_NO_MEMORY);
        attempt(scenario, i, SIZE_MAX, NNREF_NO_MEMORY);
    }
}

static const float pixels[] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, weights[] = {1, 0, 0, 1}, bias[] = {0.5F};
static const float convolved[] = {6.5F, 8.5F, 12.5F, 14.5F};
static const nnref_attr conv_attrs[] = {NNREF_INTS("pad", 0, 0, 0, 0), NNREF_INTS("stride", 1, 1),
                                        NNREF_INTS("dilation", 1, 1), NNREF_STRING("acc_type", "fp32")};
static const nnref_tensor conv_inputs[] = {NNREF_TENSOR("input", NNREF_FP32, pixels, 1, 3, 3, 1),
                                           NNREF_TENSOR("weight", NNREF_FP32, weights, 1, 2, 2, 1),
                                           NNREF_TENSOR("bias", NNREF_FP32, bias, 1)};
#define CONVOLUTION(output, mode)                                                                                      \
    (&(nnref_call){sizeof(nnref_call), "tosa.conv2d", conv_attrs, 4, conv_inputs, 3, output, 1, mode})

static nnref_status convolve(const nnref_context *context, void *out, size_t bytes)
{
    nnref_tensor output = {"output", NNREF_FP32, SHAPE(1, 2, 2, 1), NULL, out, bytes};
    nnref_result *result;
    nnref_status status = settle(nnref_run(context, CONVOLUTION(&output, NNREF_MODE_REFERENCE), &result), &result);

    if (status == NNREF_OK)
        assert_memory_equal(out, convolved, sizeof convolved);
    return status;
}

static nnref_status convolve_for_bounds(const nnref_context *context, void *out, size_t bytes)
{
    nnref_tensor output = {"output", NNREF_FP32, SHAPE(1, 2, 2, 1), NULL, out, bytes};
    nnref_result *result;

    return settle(nnref_run(context, CONVOLUTION(&output, NNREF_MODE_BOUNDS), &result), &result);
}

static void test_a_convolution(void **state)
{
    (void)state;
    fail_each(convolve, NNREF_OK);
    fail_each(convolve_for_bounds, NNREF_OK);
}

static nnref_status compare_convolution(const nnref_context *context, void *out, size_t bytes)
{
    const float wrong[] = {6.5F, 8.5F, 12, 14};
    nnref_result *result;

    (void)out, (void)bytes;
    return settle(nnref_compare(context, CONVOLUTION(TENSOR("output", NNREF_FP32, wrong, 1, 2, 2, 1), 0), NULL,
                                NNREF_TRIAL_SUMMARY, &result),
                  &result);
}

static nnref_context *context_with(const nnref_context *base, const char *option, const char *value)
{
    nnref_context *context = nnref_context_new(base);

    assert_int_equal(nnref_context_set_string(context, option, value), NNREF_OK);
    return context;
}

static nnref_status compare_in_another_format(const nnref_context *base, void *out, size_t bytes)
{
    nnref_context *context = context_with(base, "compute_type", "dlfloat16");
    nnref_status status = compare_convolution(context, out, bytes);

    nnref_context_free(context);
    return status;
}

static nnref_status validate_unknown_sizes(const nnref_context *base, void *out, size_t bytes)
{
    nnref_context *context = context_with(base, "dim_params", "0:1=H");
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = nnref_graph_add_block(graph, "main");
    nnref_result *result;

    (void)out, (void)bytes;
    nnref_context_set_string(context, "tosa_version", "0.30");
    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_FP32, SHAPE(1, -1, -1, 1)});
    nnref_block_add_tensor(block,
                           &(nnref_tensor){"y", NNREF_FP32, SHAPE(1, -1, -1, 1), (const char *[]){0, "H", "M", 0}});
    nnref_block_add_input(block, "x");
    nnref_block_add_output(block, "y");
    api_node(block, "tosa.avg_pool2d", "x", "a",
             ATTRS(NNREF_INTS("kernel", 3, 2), NNREF_INTS("stride", 2, 2), NNREF_INTS("pad", 1, 1, 0, 0)));
    api_node(block, "nn.add", "a x", "y", NO_ATTRS);
    nnref_status status = settle(nnref_graph_validate(context, graph, NULL, &result), &result);
    nnref_graph_free(graph);
    nnref_context_free(context);
    return status;
}

static void test_other_settings(void **state)
{
    (void)state;
    fail_each(compare_in_another_format, NNREF_MISMATCH);
    fail_each(validate_unknown_sizes, NNREF_OK);
}

/* The chain has several float operators and no intermediates, so it is judged by the heuristic. */
static nnref_status compare_chain(const nnref_context *context, void *out, size_t bytes)
{
    const float x[] = {1, -2}, y[] = {4, 9};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_FP32, 2);
    nnref_trial trial = {sizeof trial, TENSOR("x", NNREF_FP32, x, 2), 1, TENSOR("y", NNREF_FP32, y, 2), 1};
    nnref_result *result;

    (void)out, (void)bytes;
    api_node(block, "tosa.add", "x x", "a", NO_ATTRS);
    api_node(block, "tosa.abs", "a", "b", NO_ATTRS);
    api_node(block, "tosa.add", "b b", "y", NO_ATTRS);
    nnref_status status = settle(nnref_graph_compare(context, graph, &trial, &result), &result);
    nnref_graph_free(graph);
    return status;
}

static nnref_status diagnose_convolution(const nnref_context *context, void *out, size_t bytes)
{
    const float unbiased[] = {6, 8, 12, 14};
    nnref_result *result;
    nnref_status status =
        nnref_compare(context, CONVOLUTION(TENSOR("output", NNREF_FP32, unbiased, 1, 2, 2, 1), 0), NULL, 0, &result);

    (void)out, (void)bytes;
    if (status == NNREF_MISMATCH)
        assert_string_equal(nnref_result_comparison(result, 0)->causes[0].id, "bias-missing");
    return settle(status, &result);
}

/* The subtraction's operands have traded places, and its output is not supplied. */
static nnref_status diagnose_span(const nnref_context *context, void *out, size_t bytes)
{
    const float x[] = {1, -2}, y[] = {-3, -6}, k[] = {4};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_FP32, 2);
    nnref_trial trial = {sizeof trial, TENSOR("x", NNREF_FP32, x, 2), 1, TENSOR("y", NNREF_FP32, y, 2), 1};
    nnref_result *result;

    (void)out, (void)bytes;
    nnref_block_add_tensor(block, TENSOR("k", NNREF_FP32, k, 1));
    api_node(block, "tosa.sub", "x k", "a", NO_ATTRS);
    api_node(block, "tosa.negate", "a", "y", NO_ATTRS);
    nnref_status status = nnref_graph_compare(context, graph, &trial, &result);
    if (status == NNREF_MISMATCH)
        assert_string_equal(nnref_result_comparison(result, 0)->causes[0].id, "broadcast-operands-swapped");
    nnref_graph_free(graph);
    return settle(status, &result);
}

static void test_comparisons(void **state)
{
    (void)state;
    fail_each(diagnose_convolution, NNREF_MISMATCH);
    fail_each(diagnose_span, NNREF_MISMATCH);
    fail_each(compare_convolution, NNREF_MISMATCH);
    fail_each(compare_chain, NNREF_MISMATCH);
}

/* Findings with fixes, conditions on a named size, and a malformed part. */
static nnref_status validate_illegal_graph(const nnref_context *context, void *out, size_t bytes)
{
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "", "e", NNREF_FP32, 1);
    nnref_result *result;

    (void)out, (void)bytes;
    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_FP32, SHAPE(1, 5, -1, 2), (const char *[]){0, 0, "W", 0}});
    nnref_block_add_input(block, "x");
    nnref_block_add_tensor(block, TENSOR("c", NNREF_FP32, pixels, 1, 3, 3, 1));
    nnref_block_add_tensor(block, TENSOR("i", NNREF_INT32, pixels, 9));
    api_node(block, "tosa.max_pool2d", "x", "a",
             ATTRS(NNREF_INTS("kernel", 2, 2), NNREF_INTS("stride", 2, 2), NNREF_INTS("pad", 0, 0, 0, 2)));
    api_node(block, "tosa.max_pool2d", "x", "a2",
             ATTRS(NNREF_INTS("kernel", 2, 2), NNREF_INTS("stride", 2, 2), NNREF_INTS("pad", 0, 0, 0, 0)));
    api_node(block, "tosa.add", "x c", "b", NO_ATTRS);
    api_node(block, "tosa.add", "i c", "b2", NO_ATTRS);
    api_node(block, "tosa.reverse", "c", "d", ATTRS(NNREF_STRING("axes", "all")));
    api_node(block, "tosa.ad", "e nothing", "e", NO_ATTRS);
    nnref_status status = settle(nnref_graph_validate(context, graph, NULL, &result), &result);
    nnref_graph_free(graph);
    return status;
}

static void test_findings(void **state)
{
    (void)state;
    fail_each(validate_illegal_graph, NNREF_ILLEGAL);
}

static nnref_status run_and_free(const nnref_context *context, nnref_graph *graph, const nnref_tensor *input,
                                 const nnref_tensor *output)
{
    nnref_request request = {sizeof request, input, 1, output, 1};
    nnref_result *result;
    nnref_status status = settle(nnref_graph_run(context, graph, &request, &result), &result);

    nnref_graph_free(graph);
    return status;
}

static nnref_status count_down(const nnref_context *context, void *out, size_t bytes)
{
    const int32_t n[] = {2};
    nnref_status status = run_and_free(context, api_countdown(context), TENSOR("n", NNREF_INT32, n, 1),
                                       &(nnref_tensor){"total", NNREF_INT32, SHAPE(1), NULL, out, bytes});

    if (status == NNREF_OK)
        assert_int_equal(*(int32_t *)out, 3);
    return status;
}

static nnref_status run_many_kinds(const nnref_context *context, void *out, size_t bytes)
{
    const int64_t square[] = {1, 2, 2};
    const bool yes[] = {true};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "x", "y x", NNREF_FP32, 4);

    api_block(graph, "same", "x", "x", NNREF_FP32, 4);
    nnref_block_add_tensor(block, TENSOR("yes", NNREF_BOOL, yes, 1));
    nnref_block_add_tensor(block, TENSOR("square", NNREF_SHAPE, square, 3));
    nnref_block_add_tensor(block, &(nnref_tensor){"b", NNREF_FP32, SHAPE(4)});
    api_node(block, "tosa.cond_if", "yes x", "a",
             ATTRS(NNREF_STRING("then_graph", "same"), NNREF_STRING("else_graph", "same")));
    api_node(block, "tosa.custom", "a", "b",
             ATTRS(NNREF_STRING("domain_name", "test"), NNREF_STRING("operator_name", "copy")));
    api_node(block, "tosa.reshape", "b square", "c", NO_ATTRS);
    api_node(block, "tosa.fft2d", "c c", "re im", ATTRS(NNREF_INTS("inverse", 0)));
    api_node(block, "tosa.concat", "re im", "d", ATTRS(NNREF_INTS("axis", 1)));
    api_node(block, "tosa.transpose", "d", "e", ATTRS(NNREF_INTS("perms", 0, 2, 1)));
    api_node(block, "nn.softmax", "e", "f", NO_ATTRS);
    api_node(block, "tosa.reduce_sum", "f", "y", ATTRS(NNREF_INTS("axis", 2)));
    return run_and_free(context, graph, TENSOR("x", NNREF_FP32, weights, 4),
                        &(nnref_tensor){"y", NNREF_FP32, SHAPE(1, 2, 1), NULL, out, bytes});
}

static void test_graphs(void **state)
{
    (void)state;
    fail_each(count_down, NNREF_OK);
    fail_each(run_many_kinds, NNREF_OK);
}

/* The variable moves on only with a call that succeeds. */
static nnref_status accumulate(const nnref_context *context, void *out, size_t bytes)
{
    const float start[] = {10}, x[] = {2};
    const int32_t twelve[] = {12};
    const nnref_tensor *input = TENSOR("x", NNREF_FP32, x, 1);
    nnref_graph *graph = api_accumulator(context);
    nnref_instance *instance = nnref_instance_new(context, graph);
    nnref_trial trial = {sizeof trial, input, 1, TENSOR("y", NNREF_INT32, twelve, 1), 1};
    nnref_request request = {sizeof request, input, 1, &(nnref_tensor){"y", NNREF_INT32, SHAPE(1), NULL, out, bytes},
                             1};
    nnref_result *result;
    nnref_status status = nnref_instance_set_variable(instance, TENSOR("sum", NNREF_FP32, start, 1));

    for (int run = 0; run < 2 && status == NNREF_OK; run++) {
        status = settle(run ? nnref_instance_run(instance, &request, &result)
                            : nnref_instance_compare(instance, &trial, &result),
                        &result);
        assert_true(nnref_tensor_get(nnref_instance_variable(instance, "sum"), 0) == 10 + 2 * (run + !status));
    }
    nnref_instance_free(instance);
    nnref_graph_free(graph);
    return status;
}

/* The second run keeps the plan, the steps and the sum of the constants, and the third takes them up. */
static nnref_status repeat_runs(const nnref_context *context, void *out, size_t bytes)
{
    static const float x[] = {2}, one[] = {1};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_FP32, 1);
    nnref_request request = {sizeof request, TENSOR("x", NNREF_FP32, x, 1), 1,
                             &(nnref_tensor){"y", NNREF_FP32, SHAPE(1), NULL, out, bytes}};
    nnref_result *result;
    nnref_status status = NNREF_OK;

    nnref_block_add_tensor(block, TENSOR("one", NNREF_FP32, one, 1));
    api_node(block, "nn.add", "one one", "two", NO_ATTRS);
    api_node(block, "nn.bias_gelu", "x two", "y", NO_ATTRS);
    nnref_instance *instance = nnref_instance_new(context, graph);
    for (int run = 0; run < 3 && status == NNREF_OK; run++) {
        request.n_outputs = run == 2;
        status = settle(nnref_instance_run(instance, &request, &result), &result);
    }
    nnref_instance_free(instance);
    nnref_graph_free(graph);
    return status;
}

/* The third run prepares a layer of bytes and a copy, and the fourth uses them. */
static nnref_status prepare_kernels(const nnref_context *context, void *out, size_t bytes)
{
    static const int8_t x[] = {3, -4}, matrix[] = {1, 2, 3, 4}, expected[] = {-5, -7, 3, -4};
    static const float one[] = {1};
    const nnref_edge inputs[] = {{"input", "x"},
                                 {"weight", "weights"},
                                 {"input_scale", "one"},
                                 {"weight_scale", "one"},
                                 {"output_scale", "one"}};
    nnref_graph *graph = nnref_graph_new(context);
    nnref_block *block = api_block(graph, "main", "", "y", NNREF_INT8, 0);
    nnref_request request = {sizeof request, TENSOR("x", NNREF_INT8, x, 1, 2), 1,
                             &(nnref_tensor){"y", NNREF_INT8, SHAPE(1, 4), NULL, out, bytes}};
    nnref_result *result;
    nnref_status status = NNREF_OK;

    nnref_block_add_tensor(block, &(nnref_tensor){"x", NNREF_INT8, SHAPE(1, 2)});
    nnref_block_add_input(block, "x");
    nnref_block_add_tensor(block, &(nnref_tensor){"sums", NNREF_INT8, SHAPE(1, 2)});
    nnref_block_add_tensor(block, TENSOR("one", NNREF_FP32, one, 1));
    nnref_block_add_tensor(block, TENSOR("weights", NNREF_INT8, matrix, 2, 2));
    nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), "nn.fully_connected",
                                              ATTRS(NNREF_STRING("kernels", "REFERENCE")), inputs, NNREF_COUNT(inputs),
                                              &(nnref_edge){NULL, "sums"}, 1});
    nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), "nn.concat", ATTRS(NNREF_INTS("axis", 1)),
                                              (nnref_edge[]){{"input1", "sums"}, {"input1", "x"}}, 2,
                                              &(nnref_edge){NULL, "y"}, 1});
    nnref_instance *instance = nnref_instance_new(context, graph);
    for (int run = 0; run < 4 && status == NNREF_OK; run++) {
        request.n_outputs = run == 3;
        status = settle(nnref_instance_run(instance, &request, &result), &result);
    }
    if (status == NNREF_OK)
        assert_memory_equal(out, expected, sizeof expected);
    nnref_instance_free(instance);
    nnref_graph_free(graph);
    return status;
}

static void test_variables(void **state)
{
    (void)state;
    fail_each(repeat_runs, NNREF_OK);
    fail_each(prepare_kernels, NNREF_OK);
    fail_each(accumulate, NNREF_OK);
}

static bool always_fails(void *user, const nnref_sample *candidate)
{
    (void)user, (void)candidate;
    return true;
}

static nnref_status shrink_convolution(const nnref_context *context, void *out, size_t bytes)
{
    nnref_shrinking how = {sizeof how, always_fails, NULL, 3};
    nnref_sample *sample;
    nnref_status status =
        nnref_shrink(context, CONVOLUTION(&((nnref_tensor){"output", NNREF_FP32, NNREF_UNKNOWN}), 0), &how, &sample);

    (void)out, (void)bytes;
    assert_int_equal(sample != NULL, status == NNREF_OK);
    nnref_sample_free(sample);
    return status;
}

static nnref_status generate_for(const nnref_context *context, const char *op)
{
    nnref_suite suite = {sizeof suite, op, .dtypes = &(nnref_dtype){NNREF_INT32}, .n_dtypes = 1};
    nnref_generator *generator;
    nnref_status status = nnref_generator_new(context, &suite, &generator);

    for (uint64_t i = 0; status == NNREF_OK && i < 5; i++) {
        nnref_sample *sample;
        status = nnref_generate(generator, i, &sample);
        assert_int_equal(sample != NULL, status == NNREF_OK);
        nnref_sample_free(sample);
    }
    nnref_generator_free(generator);
    return status;
}

static nnref_status generate_cases(const nnref_context *context, void *out, size_t bytes)
{
    (void)out, (void)bytes;
    return generate_for(context, "tosa.clz");
}

static nnref_status generate_graphs(const nnref_context *context, void *out, size_t bytes)
{
    (void)out, (void)bytes;
    return generate_for(context, "tosa.while_loop");
}

static void test_generating_and_shrinking(void **state)
{
    (void)state;
    fail_each(shrink_convolution, NNREF_OK);
    fail_each(generate_cases, NNREF_OK);
    fail_each(generate_graphs, NNREF_OK);
}

static nnref_status run_case(const nnref_context *context, api_heap *heap, const nnref_case *a_case, size_t failing)
{
    nnref_result *result;

    *heap = (api_heap){.fail_from = failing, .fail_until = failing + 1};
    nnref_status status = settle(nnref_case_run(context, a_case, &result), &result);
    if (heap->live_blocks || (status == NNREF_NO_MEMORY) != (failing < heap->requests))
        fail_msg("%s: %s with allocation %zu failing: %s, %zu blocks leaked", a_case->path, a_case->name, failing,
                 nnref_status_name(status), heap->live_blocks);
    return status;
}

/* The vectors reach every operator and every rule. The work for one is quadratic, so a long one fails at strides. */
static void test_every_vector(void **state)
{
    api_heap heap;
    nnref_context *context = api_context(&heap);
    glob_t files;

    (void)state;
    assert_int_equal(glob(NNREF_SOURCE_DIR "/specs/tosa/*.yaml", 0, NULL, &files), 0);
    assert_int_equal(glob(NNREF_SOURCE_DIR "/specs/nn/*.yaml", GLOB_APPEND, NULL, &files), 0);
    assert_int_equal(glob(NNREF_SOURCE_DIR "/specs/general/*.yaml", GLOB_APPEND, NULL, &files), 0);
    for (size_t f = 0; f < files.gl_pathc; f++) {
        nnref_cases *cases;
        assert_int_equal(nnref_cases_load(NULL, files.gl_pathv[f], &cases, NULL), NNREF_OK);
        for (size_t i = 0; i < nnref_cases_count(cases); i++) {
            size_t failing = 0;
            while (run_case(context, &heap, nnref_cases_at(cases, i), failing) == NNREF_NO_MEMORY)
                failing += 1 + failing / 200;
        }
        nnref_cases_free(cases);
    }
    globfree(&files);
    nnref_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_convolution), cmocka_unit_test(test_other_settings),
        cmocka_unit_test(test_comparisons),   cmocka_unit_test(test_findings),
        cmocka_unit_test(test_graphs),        cmocka_unit_test(test_variables),
        cmocka_unit_test(test_every_vector),  cmocka_unit_test(test_generating_and_shrinking),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
