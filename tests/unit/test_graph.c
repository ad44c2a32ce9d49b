/* Graphs and instances through the C API. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api_support.h"

#define REQUEST(input, output) (&(nnref_request){sizeof(nnref_request), input, 1, output, 1})

/* Each test has a context that counts, and a graph; nothing may be left when they are freed. */
static api_heap heap;
static nnref_context *context;
static nnref_graph *graph;

static int enter(void **state)
{
    (void)state;
    heap = (api_heap){0};
    context = api_context(&heap);
    graph = nnref_graph_new(context);
    return 0;
}

static int leave(void **state)
{
    (void)state;
    nnref_graph_free(graph);
    nnref_context_free(context);
    return heap.live_blocks != 0;
}

static void use(nnref_graph *other)
{
    nnref_graph_free(graph);
    graph = other;
}

static void expect_validation(nnref_status status, const char *rules)
{
    nnref_result *result;

    api_expect(nnref_graph_validate(context, graph, NULL, &result), &result, status, rules);
}

/* Runs a graph from one int32 to another, which stays -1 on failure. */
static int32_t run_int(int32_t x, nnref_status status, const char *rules)
{
    int32_t in[] = {x}, out[] = {-1};
    nnref_result *result;

    api_expect(nnref_graph_run(context, graph,
                               REQUEST(TENSOR(NULL, NNREF_INT32, in, 1), TENSOR(NULL, NNREF_INT32, out, 1)), &result),
               &result, status, rules);
    return out[0];
}

typedef struct observer {
    char seen[64];
    size_t stop_at;
} observer;

static bool observe(void *user, size_t node, const nnref_tensor *tensor)
{
    observer *o = user;
    size_t used = strlen(o->seen);

    snprintf(o->seen + used, sizeof o->seen - used, "%zu:%s=%g ", node, tensor->name,
             tensor->data ? nnref_tensor_get(tensor, 0) : -1);
    return node != o->stop_at;
}

/* y = 2x + |x|, with the operators added last first. */
static nnref_block *add_backward_nodes(void)
{
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_INT32, 1);

    api_node(block, "tosa.add", "twice size", "y", NO_ATTRS);
    api_node(block, "TOSA.ABS", "x", "size", NO_ATTRS);
    api_node(block, "tosa.add", "x x", "twice", NO_ATTRS);
    return block;
}

static void test_a_graph_runs_many_times(void **state)
{
    (void)state;
    add_backward_nodes();
    size_t built = heap.live_bytes;
    for (int32_t x = -50; x < 50; x++)
        assert_int_equal(run_int(x, NNREF_OK, ""), x < 0 ? x : 3 * x);
    assert_int_equal(run_int(INT32_MAX, NNREF_ILLEGAL, "integer.overflow"), -1);
    assert_int_equal(run_int(1, NNREF_OK, ""), 3);
    assert_int_equal(heap.live_bytes, built);
}

static void test_operators_wait_for_their_inputs(void **state)
{
    int32_t x[] = {-4};
    observer o = {"", SIZE_MAX};
    nnref_request request = {sizeof request, TENSOR("x", NNREF_INT32, x, 1), 1, .observe = observe, .user = &o};

    (void)state;
    add_backward_nodes();
    assert_int_equal(nnref_graph_run(context, graph, &request, NULL), NNREF_OK);
    assert_string_equal(o.seen, "1:size=4 2:twice=-8 0:y=-4 ");
    o = (observer){"", 2};
    assert_int_equal(nnref_graph_run(context, graph, &request, NULL), NNREF_CANCELLED);
    assert_string_equal(o.seen, "1:size=4 2:twice=-8 ");
    o = (observer){"", 1};
    assert_int_equal(nnref_graph_validate(context, graph, &request, NULL), NNREF_CANCELLED);
    assert_string_equal(o.seen, "1:size=-1 ");
}

static void test_a_graph_can_be_read_back(void **state)
{
    const nnref_block *block = add_backward_nodes();
    const nnref_node *node = nnref_block_node(block, 1);

    (void)state;
    assert_ptr_equal(nnref_graph_block(graph, 0), block);
    assert_string_equal(nnref_block_name(block), "main");
    assert_int_equal(nnref_block_input(block, 0)->dtype, NNREF_INT32);
    assert_string_equal(nnref_block_output(block, 0)->name, "y");
    assert_int_equal(nnref_block_tensor(block, "twice")->rank, NNREF_UNKNOWN);
    assert_string_equal(node->op, "tosa.abs");
    assert_string_equal(node->inputs[0].argument, "input1");
    assert_string_equal(node->outputs[0].tensor, "size");
    assert_true(!nnref_graph_block(graph, 1) && !nnref_block_input(block, 1) && !nnref_block_output(block, 1));
    assert_true(!nnref_block_node(block, 3) && !nnref_block_tensor(block, "z") && !nnref_graph_variable(graph, 0));
}

static void test_the_first_building_failure_sticks(void **state)
{
    nnref_block *block = add_backward_nodes();
    nnref_result *result;

    (void)state;
    assert_int_equal(nnref_block_add_input(block, NULL), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_block_add_node(block, &(nnref_node){0}), NNREF_BAD_ARGUMENT);
    assert_int_equal(api_node(block, "tosa.abs", "y", "z", NO_ATTRS), NNREF_BAD_ARGUMENT);
    assert_null(nnref_graph_add_block(graph, "other"));
    assert_int_not_equal(api_node(NULL, "tosa.abs", "y", "z", NO_ATTRS), NNREF_OK);
    nnref_status status = nnref_graph_validate(context, graph, NULL, &result);
    assert_string_equal(nnref_result_message(result), "a tensor has no name");
    api_expect(status, &result, NNREF_BAD_ARGUMENT, "");
    assert_int_equal(run_int(1, NNREF_BAD_ARGUMENT, ""), -1);
}

static void test_requests_are_checked(void **state)
{
    int32_t x[] = {1, 1}, y[] = {-1, -1};
    nnref_tensor *in = TENSOR("x", NNREF_INT32, x, 1), *out = TENSOR("y", NNREF_INT32, y, 1);
    const nnref_request *misuses[] = {
        NULL,
        &(nnref_request){0},
        REQUEST(NULL, out),
        REQUEST(TENSOR("z", NNREF_INT32, x, 1), out),
        REQUEST(TENSOR("twice", NNREF_INT32, x, 1), out),
        &(nnref_request){sizeof(nnref_request), (nnref_tensor[]){*in, *in}, 2, out, 1},
        REQUEST(in, TENSOR("twice", NNREF_INT32, y, 1)),
        REQUEST(in, TENSOR("y", NNREF_FP32, y, 1)),
        &(nnref_request){sizeof(nnref_request), in, 1, (nnref_tensor[]){*out, NNREF_TENSOR("y", NNREF_INT32, y, 2)}, 2},
    };
    nnref_result *result;

    (void)state;
    add_backward_nodes();
    for (size_t i = 0; i < NNREF_COUNT(misuses); i++)
        api_expect(nnref_graph_run(context, graph, misuses[i], &result), &result, NNREF_BAD_ARGUMENT, "");
    api_expect(nnref_graph_run(context, graph, REQUEST(TENSOR("x", NNREF_INT32, x, 2), out), &result), &result,
               NNREF_ILLEGAL, "graph.input");
    assert_int_equal(y[0], -1);
}

static void test_every_illegal_operator_is_reported(void **state)
{
    nnref_block *block = api_block(graph, "main", "x", "e", NNREF_INT32, 1);
    nnref_result *result;

    (void)state;
    api_node(block, "tosa.reverse", "x", "a", ATTRS(NNREF_INTS("axis", 1)));
    api_node(block, "tosa.abs", "a", "b", NO_ATTRS);
    nnref_block_add_node(block, &(nnref_node){sizeof(nnref_node), "tosa.exp", NO_ATTRS, &(nnref_edge){NULL, "x"}, 1,
                                              &(nnref_edge){NULL, "c"}, 1, "model.py:7"});
    api_node(block, "tosa.frobnicate", "c", "d", NO_ATTRS);
    api_node(block, "tosa.add", "d nothing", "e", NO_ATTRS);
    nnref_status status = nnref_graph_validate(context, graph, NULL, &result);
    const nnref_finding *second = nnref_result_finding(result, 1);
    assert_int_equal(second->node, 2);
    assert_string_equal(second->block, "main");
    assert_string_equal(second->tensor, "c");
    assert_string_equal(second->location, "model.py:7");
    assert_int_equal(nnref_result_verdict(result), NNREF_ERROR);
    api_expect(status, &result, NNREF_ILLEGAL, "axis.range type.combination op.unknown graph.undefined");
}

static void test_malformed_graphs(void **state)
{
    (void)state;
    expect_validation(NNREF_ILLEGAL, "graph.unknown_block");
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_INT32, 1);
    expect_validation(NNREF_ILLEGAL, "graph.undefined");
    api_node(block, "tosa.add", "x z", "y", NO_ATTRS);
    api_node(block, "tosa.abs", "y", "z", NO_ATTRS);
    expect_validation(NNREF_ILLEGAL, "graph.cycle");
    use(nnref_graph_new(context));
    api_node(add_backward_nodes(), "tosa.abs", "x", "twice", NO_ATTRS);
    expect_validation(NNREF_ILLEGAL, "graph.redefined");
}

static void test_unknown_sizes_are_settled_by_each_run(void **state)
{
    int32_t three[] = {1, 2, 3};
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_INT32, NNREF_UNKNOWN);
    nnref_request request = {sizeof request, .n_inputs = 1};
    nnref_result *result;

    (void)state;
    nnref_block_add_tensor(block, TENSOR("c", NNREF_INT32, three, 3));
    api_node(block, "tosa.add", "x c", "y", NO_ATTRS);
    assert_int_equal(nnref_graph_validate(context, graph, NULL, &result), NNREF_OK);
    assert_int_equal(nnref_result_verdict(result), NNREF_CONDITIONAL);
    nnref_result_free(result);
    for (int64_t size = 1; size <= 3; size++) {
        request.inputs = TENSOR("x", NNREF_INT32, three, size);
        api_expect(nnref_graph_run(context, graph, &request, &result), &result, size == 2 ? NNREF_ILLEGAL : NNREF_OK,
                   size == 2 ? "broadcast.size" : "");
    }
}

static int32_t accumulate(nnref_instance *instance, float x, nnref_status status)
{
    float in[] = {x};
    int32_t out[] = {-1};
    const nnref_request *request = REQUEST(TENSOR("x", NNREF_FP32, in, 1), TENSOR("y", NNREF_INT32, out, 1));

    assert_int_equal(instance ? nnref_instance_run(instance, request, NULL)
                              : nnref_graph_run(context, graph, request, NULL),
                     status);
    return out[0];
}

static void test_variables_last_from_run_to_run(void **state)
{
    float hundred[] = {100, 100};

    (void)state;
    use(api_accumulator(context));
    nnref_instance *one = nnref_instance_new(context, graph), *other = nnref_instance_new(context, graph);
    assert_int_equal(accumulate(one, 2, NNREF_OK), 2);
    assert_int_equal(accumulate(one, 3, NNREF_OK), 5);
    assert_int_equal(accumulate(other, 7, NNREF_OK), 7);
    assert_int_equal(accumulate(NULL, 1, NNREF_OK), 1);
    assert_int_equal(accumulate(NULL, 1, NNREF_OK), 1);

    assert_int_equal(accumulate(one, NAN, NNREF_ILLEGAL), -1);
    assert_true(nnref_tensor_get(nnref_instance_variable(one, "sum"), 0) == 5);
    assert_int_equal(accumulate(one, 1, NNREF_OK), 6);

    assert_int_equal(nnref_instance_set_variable(one, TENSOR("sum", NNREF_FP32, hundred, 2)), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_instance_set_variable(one, TENSOR("sum", NNREF_INT32, hundred, 1)), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_instance_set_variable(one, TENSOR("other", NNREF_FP32, hundred, 1)), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_instance_set_variable(one, TENSOR("sum", NNREF_FP32, hundred, 1)), NNREF_OK);
    hundred[0] = 0;
    assert_int_equal(nnref_instance_set_variable(other, nnref_instance_variable(one, "sum")), NNREF_OK);
    assert_int_equal(nnref_instance_set_variable(one, nnref_instance_variable(one, "sum")), NNREF_OK);
    assert_int_equal(accumulate(one, 1, NNREF_OK), 101);
    assert_int_equal(accumulate(other, 2, NNREF_OK), 102);
    assert_null(nnref_instance_variable(one, "other"));
    nnref_instance_free(one);
    nnref_instance_free(other);
}

/* The variable takes the input itself, so it must be copied before the caller reuses that buffer. */
static void test_a_bound_tensor_delays_its_input(void **state)
{
    float first[] = {-1}, x[1], y[1];
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_FP32, 1);

    (void)state;
    nnref_graph_add_variable(graph, TENSOR("last", NNREF_FP32, first, 1));
    nnref_block_bind_variable(block, "state", "last");
    api_node(block, "tosa.identity", "state", "y", NO_ATTRS);
    api_node(block, "tosa.identity", "x", "state", NO_ATTRS);
    assert_string_equal(nnref_block_variable_of(block, "state"), "last");
    nnref_instance *instance = nnref_instance_new(context, graph);
    for (int run = 0; run < 3; run++) {
        x[0] = (float)run;
        assert_int_equal(
            nnref_instance_run(instance, REQUEST(TENSOR("x", NNREF_FP32, x, 1), TENSOR("y", NNREF_FP32, y, 1)), NULL),
            NNREF_OK);
        assert_true(y[0] == x[0] - 1 && first[0] == -1);
    }
    nnref_instance_free(instance);
}

static void test_a_waiting_operator_does_not_hurry_a_read(void **state)
{
    float first[] = {1}, x[] = {-5}, y[1];
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_FP32, 1);

    (void)state;
    nnref_graph_add_variable(graph, TENSOR("v", NNREF_FP32, first, 1));
    api_node(block, "tosa.abs", "read", "y", NO_ATTRS);
    api_node(block, "tosa.variable_write", "x", "", ATTRS(NNREF_STRING("name", "v")));
    api_node(block, "tosa.variable_read", "", "read", ATTRS(NNREF_STRING("name", "v")));
    assert_int_equal(
        nnref_graph_run(context, graph, REQUEST(TENSOR("x", NNREF_FP32, x, 1), TENSOR("y", NNREF_FP32, y, 1)), NULL),
        NNREF_OK);
    assert_true(y[0] == 5);
}

/* Multiplies by its attribute byte, and refuses zero. */
static const char *scale(void *user, const nnref_custom_call *call)
{
    int64_t x = nnref_tensor_get_int(&call->inputs[0], 0);

    ++*(int *)user;
    assert_string_equal(call->domain_name, "acme");
    assert_string_equal(call->operator_name, "scale");
    assert_true(call->n_inputs == 1 && call->n_outputs == 1 && call->n_implementation_attrs == 1);
    nnref_tensor_set_int(&call->outputs[0], 0, x * call->implementation_attrs[0]);
    return x ? NULL : "nothing to scale";
}

static void test_custom_operators(void **state)
{
    nnref_block *block = api_block(graph, "main", "x", "y", NNREF_INT32, 1);
    int calls = 0, replaced = 0;

    (void)state;
    nnref_block_add_tensor(block, &(nnref_tensor){"y", NNREF_INT32, SHAPE(1)});
    api_node(block, "tosa.custom", "x", "y",
             ATTRS(NNREF_STRING("domain_name", "acme"), NNREF_STRING("operator_name", "scale"),
                   NNREF_INTS("implementation_attrs", 200)));
    assert_int_equal(nnref_context_add_custom(context, "other", "scale", scale, &replaced), NNREF_OK);
    assert_int_equal(run_int(3, NNREF_ILLEGAL, "custom.unregistered"), -1);
    assert_int_equal(nnref_context_add_custom(context, "acme", "scale", NULL, NULL), NNREF_BAD_ARGUMENT);
    assert_int_equal(nnref_context_add_custom(context, "acme", "scale", scale, &replaced), NNREF_OK);
    assert_int_equal(nnref_context_add_custom(context, "acme", "scale", scale, &calls), NNREF_OK);
    expect_validation(NNREF_OK, "");
    assert_int_equal(run_int(3, NNREF_OK, ""), 600);
    assert_int_equal(run_int(0, NNREF_ILLEGAL, "custom.failed"), -1);
    assert_true(calls == 2 && replaced == 0);

    nnref_context *copy = nnref_context_new(context);
    assert_int_equal(nnref_graph_validate(copy, graph, NULL, NULL), NNREF_OK);
    nnref_context_free(copy);
}

/* y = x > 0 ? then(x) : otherwise(x) */
static void add_branching_block(const char *name, const char *then, const char *otherwise)
{
    static const int32_t zero[] = {0};
    nnref_block *block = api_block(graph, name, "x", "y", NNREF_INT32, 1);

    nnref_block_add_tensor(block, TENSOR("zero", NNREF_INT32, zero, 1));
    api_node(block, "tosa.greater", "x zero", "positive", NO_ATTRS);
    api_node(block, "tosa.cond_if", "positive x", "y",
             ATTRS(NNREF_STRING("then_graph", then), NNREF_STRING("else_graph", otherwise)));
}

static void test_only_the_chosen_branch_runs(void **state)
{
    (void)state;
    add_branching_block("main", "divide", "same");
    expect_validation(NNREF_ILLEGAL, "graph.unknown_block graph.unknown_block");
    api_node(api_block(graph, "divide", "x", "y", NNREF_INT32, 1), "tosa.intdiv", "x x", "y", NO_ATTRS);
    api_block(graph, "same", "x", "x", NNREF_INT32, 1);
    assert_int_equal(run_int(9, NNREF_OK, ""), 1);
    assert_int_equal(run_int(0, NNREF_OK, ""), 0);
    assert_int_equal(run_int(-9, NNREF_OK, ""), -9);
}

static void test_a_block_may_not_run_itself(void **state)
{
    (void)state;
    add_branching_block("main", "inner", "same");
    add_branching_block("inner", "main", "same");
    api_block(graph, "same", "x", "x", NNREF_INT32, 1);
    assert_int_equal(run_int(1, NNREF_ILLEGAL, "graph.cycle"), -1);
}

static void test_loops_and_their_limit(void **state)
{
    (void)state;
    use(api_countdown(context));
    assert_int_equal(run_int(0, NNREF_OK, ""), 0);
    assert_int_equal(run_int(4, NNREF_OK, ""), 10);
    size_t short_peak = heap.peak_bytes;
    assert_int_equal(run_int(5000, NNREF_OK, ""), 5000 * 5001 / 2);
    assert_int_equal(heap.peak_bytes, short_peak);
    assert_int_equal(run_int(INT32_MAX, NNREF_ILLEGAL, "integer.overflow"), -1);
    nnref_context_set_int(context, "max_iterations", 4);
    assert_int_equal(run_int(4, NNREF_OK, ""), 10);
    assert_int_equal(run_int(5, NNREF_LIMIT, ""), -1);
    nnref_context_set_int(context, "max_iterations", 1000);
    nnref_context_set_int(context, "max_work", 100);
    assert_int_equal(run_int(1000, NNREF_LIMIT, ""), -1);
}

/* Both branches of each block run the next, so a walk that forgot what it had seen would never end. */
static void expect_nesting(int depth, bool legal)
{
    char name[16], next[16] = "0";

    use(nnref_graph_new(context));
    for (int i = 1; i <= depth; i++) {
        memcpy(name, next, sizeof name);
        snprintf(next, sizeof next, "%d", i);
        add_branching_block(name, next, next);
    }
    api_node(api_block(graph, next, "x", "y", NNREF_INT32, 1), "tosa.add", "x x", "y", NO_ATTRS);
    assert_int_equal(run_int(21, legal ? NNREF_OK : NNREF_ILLEGAL, legal ? "" : "control.nesting"), legal ? 42 : -1);
}

static void test_nesting_is_limited(void **state)
{
    int most = (int)nnref_level_limit("8K", "MAX_NESTING");

    (void)state;
    assert_int_equal(most, 6);
    expect_nesting(most, true);
    expect_nesting(most + 1, false);
    nnref_context_set_string(context, "level", "none");
    expect_nesting(256, true);
    expect_nesting(257, false);
    expect_nesting(100000, false);
}

/* t1 = op(t0, operand), t2 = op(t1, operand)... The last operator is added first. */
static nnref_block *add_chain(const char *op, const char *operand, int length, int64_t count)
{
    char inputs[32], output[16];

    snprintf(output, sizeof output, "t%d", length);
    nnref_block *block = api_block(graph, "main", "t0", output, NNREF_INT32, count);
    for (int i = length; i > 0; i--) {
        snprintf(inputs, sizeof inputs, "t%d %s", i - 1, operand);
        snprintf(output, sizeof output, "t%d", i);
        api_node(block, op, inputs, output, NO_ATTRS);
    }
    return block;
}

static void test_long_chains_need_no_stack(void **state)
{
    (void)state;
    add_chain("tosa.add", "t0", 100000, 1);
    assert_int_equal(run_int(3, NNREF_OK, ""), 300003);
    use(nnref_graph_new(context));
    add_chain("tosa.identity", "", 100000, 1);
    assert_int_equal(run_int(3, NNREF_OK, ""), 3);
}

static void test_buffers_are_freed_and_constants_borrowed(void **state)
{
    static int32_t x[1 << 18], c[1 << 18];
    const int64_t count = NNREF_COUNT(x);
    nnref_request request = {sizeof request, TENSOR("t0", NNREF_INT32, x, count), 1};
    nnref_result *result;

    (void)state;
    nnref_block *block = add_chain("tosa.add", "same", 10, count);
    nnref_block_add_tensor(block, TENSOR("declared", NNREF_INT32, c, count));
    api_node(block, "tosa.const", "", "given",
             &(nnref_attr){"values", NNREF_ATTR_TENSOR, 1, TENSOR(NULL, NNREF_INT32, c, count)}, 1);
    api_node(block, "tosa.identity", "given", "same", NO_ATTRS);
    api_node(block, "tosa.abs", "declared", "unused", NO_ATTRS);
    c[count - 1] = 7;
    assert_int_equal(nnref_graph_validate(context, graph, &request, NULL), NNREF_OK);
    assert_true(heap.peak_bytes < sizeof x / 2);

    /* An addition holds its input and its output; nothing else is ever needed. */
    nnref_context_set_int(context, "max_memory", 2 * sizeof x);
    assert_int_equal(nnref_graph_run(context, graph, &request, &result), NNREF_OK);
    assert_int_equal(nnref_tensor_get_int(nnref_result_output(result, 0), count - 1), 70);
    assert_in_range(heap.peak_bytes, 2 * sizeof x, 5 * sizeof x / 2);
    assert_in_range(heap.live_bytes, sizeof x, 3 * sizeof x / 2);
    nnref_result_free(result);
    nnref_context_set_int(context, "max_memory", 2 * sizeof x - 1);
    assert_int_equal(nnref_graph_run(context, graph, &request, NULL), NNREF_LIMIT);
}

/* (x + 2^24) - 2^24 loses an x of 1 in fp32, but not in fp64. */
static void test_a_precise_run_stays_in_fp64(void **state)
{
    float x[] = {1}, big[] = {0x1p24F}, y[] = {-1};
    double precise[] = {-1};
    nnref_block *block = api_block(graph, "main", "x", "y x", NNREF_FP32, 1);
    nnref_request *request = REQUEST(TENSOR("x", NNREF_FP32, x, 1), TENSOR("y", NNREF_FP32, y, 1));
    nnref_result *result;

    (void)state;
    nnref_block_add_tensor(block, TENSOR("big", NNREF_FP32, big, 1));
    api_node(block, "tosa.add", "x big", "sum", NO_ATTRS);
    api_node(block, "tosa.sub", "sum big", "y", NO_ATTRS);
    assert_int_equal(nnref_graph_run(context, graph, request, NULL), NNREF_OK);
    assert_true(y[0] == 0);
    request->mode = NNREF_MODE_PRECISE;
    assert_int_equal(nnref_graph_run(context, graph, request, NULL), NNREF_BAD_ARGUMENT);
    request->outputs = TENSOR("y", NNREF_FP64, precise, 1);
    assert_int_equal(nnref_graph_run(context, graph, request, &result), NNREF_OK);
    assert_true(precise[0] == 1);
    assert_int_equal(nnref_result_output(result, 1)->dtype, NNREF_FP64);
    nnref_result_free(result);
}

static void test_a_call_becomes_a_graph(void **state)
{
    nnref_call call = {sizeof call, "tosa.abs", NO_ATTRS, &(nnref_tensor){NULL, NNREF_INT32, SHAPE(1)}, 1};

    (void)state;
    use(NULL);
    assert_int_equal(nnref_graph_from_call(context, NULL, &graph), NNREF_BAD_ARGUMENT);
    assert_null(graph);
    assert_int_equal(nnref_graph_from_call(context, &call, &graph), NNREF_OK);
    assert_string_equal(nnref_block_input(nnref_graph_block(graph, 0), 0)->name, "input1");
    assert_int_equal(run_int(-6, NNREF_OK, ""), 6);
}

#define GRAPH_TEST(test) cmocka_unit_test_setup_teardown(test, enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GRAPH_TEST(test_a_graph_runs_many_times),
        GRAPH_TEST(test_operators_wait_for_their_inputs),
        GRAPH_TEST(test_a_graph_can_be_read_back),
        GRAPH_TEST(test_the_first_building_failure_sticks),
        GRAPH_TEST(test_requests_are_checked),
        GRAPH_TEST(test_every_illegal_operator_is_reported),
        GRAPH_TEST(test_malformed_graphs),
        GRAPH_TEST(test_unknown_sizes_are_settled_by_each_run),
        GRAPH_TEST(test_variables_last_from_run_to_run),
        GRAPH_TEST(test_a_bound_tensor_delays_its_input),
        GRAPH_TEST(test_a_waiting_operator_does_not_hurry_a_read),
        GRAPH_TEST(test_custom_operators),
        GRAPH_TEST(test_only_the_chosen_branch_runs),
        GRAPH_TEST(test_a_block_may_not_run_itself),
        GRAPH_TEST(test_loops_and_their_limit),
        GRAPH_TEST(test_nesting_is_limited),
        GRAPH_TEST(test_long_chains_need_no_stack),
        GRAPH_TEST(test_buffers_are_freed_and_constants_borrowed),
        GRAPH_TEST(test_a_precise_run_stays_in_fp64),
        GRAPH_TEST(test_a_call_becomes_a_graph),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
