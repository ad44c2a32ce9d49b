/* Lifting captures, on graphs that no reader made. Every tensor is one int32, and expected values are sums by hand. */
#include <stdio.h>

#include "api_support.h"

static void add_branch(nnref_block *block, const char *condition, const char *then, const char *otherwise)
{
    api_node(block, "tosa.cond_if", condition, "out",
             ATTRS(NNREF_STRING("then_graph", then), NNREF_STRING("else_graph", otherwise)));
}

static nnref_block *add_block(nnref_graph *graph, const char *name, const char *inputs)
{
    return api_block(graph, name, inputs, "out", NNREF_INT32, 1);
}

/* twice = x + x; i = x; while (100 > i) i += twice > ten ? twice : x + ten. The last block has
 * a tensor of its own called twice. */
static nnref_graph *nested(void)
{
    static int32_t ten[] = {10}, hundred[] = {100};
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block = add_block(graph, "main", "x");

    nnref_block_add_tensor(block, TENSOR("ten", NNREF_INT32, ten, 1));
    nnref_block_add_tensor(block, TENSOR("hundred", NNREF_INT32, hundred, 1));
    nnref_block_add_tensor(block, &(nnref_tensor){"twice", NNREF_INT32, SHAPE(1)});
    api_node(block, "tosa.add", "x x", "twice", NO_ATTRS);
    api_node(block, "tosa.while_loop", "x", "out",
             ATTRS(NNREF_STRING("cond_graph", "cond"), NNREF_STRING("body_graph", "body")));
    api_node(add_block(graph, "cond", "i"), "tosa.greater", "hundred i", "out", NO_ATTRS);
    block = add_block(graph, "body", "i");
    api_node(block, "tosa.greater", "twice ten", "large", NO_ATTRS);
    add_branch(block, "large", "then", "else");
    api_node(add_block(graph, "then", ""), "tosa.add", "i twice", "out", NO_ATTRS);
    block = add_block(graph, "else", "");
    api_node(block, "tosa.add", "x ten", "twice", NO_ATTRS);
    api_node(block, "tosa.add", "i twice", "out", NO_ATTRS);
    return graph;
}

static int32_t run(const nnref_graph *graph, int32_t x)
{
    int32_t in[] = {x}, out[] = {-1};
    nnref_result *result;
    nnref_request request = {sizeof request, TENSOR(NULL, NNREF_INT32, in, 1), 1, TENSOR(NULL, NNREF_INT32, out, 1), 1};

    api_expect(nnref_graph_run(NULL, graph, &request, &result), &result, NNREF_OK, "");
    return out[0];
}

static void tensors_reach_inner_blocks(void **state)
{
    nnref_graph *graph = nested();

    (void)state;
    assert_int_equal(nnref_graph_validate(NULL, graph, NULL, NULL), NNREF_ILLEGAL);
    assert_int_equal(nnref_graph_lift_captures(graph), NNREF_OK);
    assert_int_equal(run(graph, 7), 7 + 7 * 14);
    assert_int_equal(run(graph, 3), 3 + 8 * 13);
    assert_null(nnref_block_input(nnref_graph_block(graph, 0), 1));
    assert_null(nnref_block_input(nnref_graph_block(graph, 1), 3)); /* i, twice and x, but no constant */
    nnref_graph_free(graph);
}

static void a_block_that_runs_the_entry_is_left_to_validation(void **state)
{
    nnref_graph *graph = nnref_graph_new(NULL);

    (void)state;
    add_branch(add_block(graph, "main", "x"), "x", "inner", "main");
    api_node(add_block(graph, "inner", ""), "tosa.abs", "x", "out", NO_ATTRS);
    assert_int_equal(nnref_graph_lift_captures(graph), NNREF_OK);
    assert_null(nnref_block_input(nnref_graph_block(graph, 0), 1));
    assert_int_equal(nnref_graph_validate(NULL, graph, NULL, NULL), NNREF_ILLEGAL);
    nnref_graph_free(graph);
}

static void the_copies_are_limited(void **state)
{
    static char name[1 << 20];
    nnref_graph *graph = nnref_graph_new(NULL);
    nnref_block *block;

    (void)state;
    (void)snprintf(name, sizeof name, "%*s", (int)sizeof name - 1, "x");
    block = add_block(graph, "main", "");
    nnref_block_add_input(block, name);
    for (int depth = 0; depth < 70; depth++) {
        char then[16], otherwise[16];
        (void)snprintf(then, sizeof then, "t%d", depth);
        (void)snprintf(otherwise, sizeof otherwise, "e%d", depth);
        add_branch(block, "c", then, otherwise);
        add_block(graph, otherwise, "");
        block = add_block(graph, then, "");
    }
    nnref_block_add_output(block, name);
    assert_int_equal(nnref_graph_lift_captures(graph), NNREF_LIMIT);
    nnref_graph_free(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tensors_reach_inner_blocks),
        cmocka_unit_test(a_block_that_runs_the_entry_is_left_to_validation),
        cmocka_unit_test(the_copies_are_limited),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
