/* How TOSA graphs become nnref graphs, in the JSON spelling. Expected values are worked out from the packed bytes. */
#include <stdio.h>

#include "tosa_support.h"

#define VERSION(minor) "'version': {'_major': 1, '_minor': " #minor ", '_patch': 0}"
#define OP(op, table, attributes, inputs, outputs)                                                                     \
    "{'op': '" op "', 'attribute_type': '" table "Attribute', 'attribute': {" attributes "}, 'inputs': [" inputs       \
    "], 'outputs': [" outputs "]}"
#define CONST(name) "{'op': 'CONST', 'outputs': ['" name "']}"
#define TENSOR(name, type, shape, more) "{'name': '" name "', 'type': '" type "', 'shape': [" shape "]" more "}"
#define DATA(bytes) ", 'data': [" bytes "]"

/* A graph of one block, whose output is y. */
static const char *graph(const char *head, const char *inputs, const char *tensors, const char *operators)
{
    tosa_write_json("graph.json",
                    "{%s, 'regions': [{'name': 'main', 'blocks': [{'name': 'main', 'inputs': [%s], 'outputs': ['y'],"
                    "'tensors': [%s], 'operators': [%s]}]}]}",
                    head, inputs, tensors, operators);
    return "graph.json";
}

static const char *constant(const char *tensor)
{
    return graph(VERSION(0), "", tensor, CONST("y"));
}

/* One operator from x to y. */
static const nnref_case *unary(const char *head, const char *from, const char *to, const char *op)
{
    char tensors[256];

    (void)snprintf(tensors, sizeof tensors, TENSOR("x", "%s", "2", "") "," TENSOR("y", "%s", "2", ""), from, to);
    return tosa_load(graph(head, "'x'", tensors, op));
}

static const char *text_of(const nnref_attr *attr)
{
    assert_int_equal(attr->kind, NNREF_ATTR_STRING);
    return *(const char *const *)attr->values;
}

static void constants_are_unpacked(void **state)
{
    (void)state;
    TOSA_ASSERT_OUTPUT(tosa_load(constant(TENSOR("y", "INT4", "3", DATA("249, 7")))), -7, -1, 7);
    TOSA_ASSERT_OUTPUT(tosa_load(constant(TENSOR("y", "INT48", "2", DATA("0,0,0,0,0,128, 1,0,0,0,1,0")))), -0x1p47,
                       0x1p32 + 1);
    TOSA_ASSERT_OUTPUT(tosa_load(constant(TENSOR("y", "BF16", "", DATA("192, 191")))), -1.5);
    TOSA_ASSERT_OUTPUT(tosa_load(constant(TENSOR("y", "fp16", "1", DATA("0, 62, 9, 9")))), 1.5);
    TOSA_ASSERT_OUTPUT(tosa_load(constant(TENSOR("y", "BOOL", "2", DATA("1, 0")))), 1, 0);
    files_path_refused(constant(TENSOR("y", "INT4", "3", DATA("1"))), NNREF_UNREADABLE, "\"y\" has 1 bytes");
    files_path_refused(constant(TENSOR("y", "FP32", "1", "")), NNREF_UNREADABLE, "\"y\" has 0 bytes");
    files_path_refused(constant(TENSOR("y", "INT8", "1", ", 'offset': 64, 'size': 1")), NNREF_UNREADABLE, "offset");
}

static void shapes_are_tensors(void **state)
{
    (void)state;
    tosa_write_json(
        "graph.json",
        "{" VERSION(0) ", 'regions': [{'blocks': [{'name': 'main', 'outputs': ['y'], 'shapes': ["
                       "{'name': 'y', 'rank': 2, 'data': [3,0,0,0,0,0,0,0, 254,255,255,255,255,255,255,255]}],"
                       "'operators': [{'op': 'CONST_SHAPE', 'outputs': ['y']}]}]}]}");
    const nnref_tensor *values = files_node_attr(tosa_load("graph.json"), 0, "values")->values;
    assert_int_equal(values->dtype, NNREF_SHAPE);
    assert_int_equal(nnref_tensor_count(values), 2);
    assert_int_equal(nnref_tensor_get_int(values, 0), 3);
    assert_int_equal(nnref_tensor_get_int(values, 1), -2);
}

static void attributes_take_the_specifications_form(void **state)
{
    (void)state;
    const nnref_case *c = unary(VERSION(0), "FP16", "FP16",
                                OP("CLAMP", "Clamp", "'min_val': [0, 188], 'max_val': [0, 70, 0, 0]", "'x'", "'y'"));
    assert_true(*(const double *)files_node_attr(c, 0, "min_val")->values == -1);
    assert_true(*(const double *)files_node_attr(c, 0, "max_val")->values == 6);
    assert_string_equal(text_of(files_node_attr(c, 0, "nan_mode")), "UNKNOWN");
    tosa_assert_verdict(c, NNREF_ERROR, NULL);

    c = unary(VERSION(0), "INT8", "INT8", OP("RESIZE", "Resize", "'mode': 'NEAREST'", "'x'", "'y'"));
    assert_string_equal(text_of(files_node_attr(c, 0, "mode")), "NEAREST_NEIGHBOR");

    c = unary(VERSION(0), "INT8", "INT8", OP("CONV2D", "Conv2d", "'stride': [2, -3], 'acc_type': 5", "'x'", "'y'"));
    assert_memory_equal(files_node_attr(c, 0, "stride")->values, ((int64_t[]){2, -3}), 2 * sizeof(int64_t));
    assert_int_equal(files_node_attr(c, 0, "pad")->count, 0);
    assert_int_equal(nnref_dtype_from_name(text_of(files_node_attr(c, 0, "acc_type"))), NNREF_INT32);

    c = unary(VERSION(0), "INT8", "INT8",
              OP("CUSTOM", "Custom", "'operator_name': 'f', 'implementation_attrs': [0, 255]", "'x'", "'y'"));
    assert_string_equal(text_of(files_node_attr(c, 0, "operator_name")), "f");
    assert_memory_equal(files_node_attr(c, 0, "implementation_attrs")->values, ((int64_t[]){0, 255}),
                        2 * sizeof(int64_t));
}

static void only_constants_have_data(void **state)
{
    (void)state;
    const nnref_case *c = tosa_load(graph(VERSION(0), "'y'", TENSOR("y", "INT8", "1", DATA("5")), ""));
    assert_null(c->inputs[0].data);

    c = tosa_load(graph(VERSION(0), "'y'", TENSOR("y", "INT8", "1", ""), CONST("y"))); /* generated lazily */
    assert_null(files_node(c, 0));
    tosa_assert_verdict(c, NNREF_VALID, NULL);
}

static void sizes_and_ranks_may_be_unknown(void **state)
{
    (void)state;
    const nnref_case *c =
        tosa_load(graph(VERSION(0), "'x', 'y'",
                        TENSOR("x", "FP32", "-1, 2", "") "," TENSOR("y", "FP32", "", ", 'is_unranked': true"), ""));
    assert_int_equal(c->inputs[0].shape[0], NNREF_UNKNOWN);
    assert_int_equal(c->inputs[1].rank, NNREF_UNKNOWN);
    files_path_refused(
        constant(TENSOR("y", "INT8", "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "")),
        NNREF_LIMIT, "rank 33");
}

#define BRANCH(region, block, value)                                                                                   \
    "{'name': '" region "', 'blocks': [{'name': '" block                                                               \
    "', 'outputs': ['y'], 'operators': [" CONST("y") "],"                                                              \
                                                     "'tensors': [" TENSOR("y", "INT8", "1", DATA(value)) "]}]}"

static void branches_are_named_by_region_or_block(void **state)
{
    (void)state;
    for (int condition = 0; condition < 2; condition++) {
        tosa_write_json("graph.json",
                        "{" VERSION(0) ", 'regions': [%s, %s, {'name': 'main', 'blocks': [{'name': 'bb0',"
                                       "'outputs': ['y'], 'operators': [%s, %s], 'tensors': [%s, " TENSOR(
                                           "c", "BOOL", "", DATA("%d")) "]}]}]}",
                        BRANCH("yes", "bb0", "10"), BRANCH("no", "no_bb0", "20"), CONST("c"),
                        OP("COND_IF", "CondIf", "'then_graph': 'yes', 'else_graph': 'no_bb0'", "'c'", "'y'"),
                        TENSOR("y", "INT8", "1", ""), condition);
        TOSA_ASSERT_OUTPUT(tosa_load("graph.json"), condition ? 10 : 20);
    }
    tosa_write_json("graph.json", "{" VERSION(0) ", 'regions': [%s]}", BRANCH("f", "g", "1"));
    files_path_refused("graph.json", NNREF_UNREADABLE, "no block is named \"main\"");
}

/* y = 1; while (limit > y) y += step, where the constant `limit` and the computed `step` belong to the entry. */
static const nnref_case *capturing_loop(int patch)
{
    tosa_write_json("graph.json",
                    "{'version': {'_major': 1, '_minor': 0, '_patch': %d}, 'regions': [{'blocks': ["
                    "{'name': 'main', 'outputs': ['y'], 'operators': [%s, %s, %s, %s], 'tensors': [%s, %s, %s, %s]},"
                    "{'name': 'cond', 'inputs': ['i'], 'outputs': ['o'], 'operators': [%s], 'tensors': [%s, %s]},"
                    "{'name': 'body', 'inputs': ['i'], 'outputs': ['o'], 'operators': [%s], 'tensors': [%s, %s]}]}]}",
                    patch, CONST("one"), CONST("limit"), OP("ADD", "Add", "", "'one', 'one'", "'step'"),
                    OP("WHILE_LOOP", "WhileLoop", "'cond_graph': 'cond', 'body_graph': 'body'", "'one'", "'y'"),
                    TENSOR("one", "INT32", "", DATA("1,0,0,0")), TENSOR("limit", "INT32", "", DATA("6,0,0,0")),
                    TENSOR("step", "INT32", "", ""), TENSOR("y", "INT32", "", ""),
                    OP("GREATER", "Greater", "", "'limit', 'i'", "'o'"), TENSOR("i", "INT32", "", ""),
                    TENSOR("o", "BOOL", "", ""), OP("ADD", "Add", "", "'i', 'step'", "'o'"),
                    TENSOR("i", "INT32", "", ""), TENSOR("o", "INT32", "", ""));
    return tosa_load("graph.json");
}

static void only_the_first_draft_may_use_outer_tensors(void **state)
{
    (void)state;
    TOSA_ASSERT_OUTPUT(capturing_loop(0), 7);
    tosa_assert_verdict(capturing_loop(2), NNREF_ERROR, "limit");
}

/* CLAMP's limits are bytes of its input's type, which here only the entry declares. Its block comes before that. */
static void an_outer_tensor_gives_limits_their_type(void **state)
{
    (void)state;
    tosa_write_json(
        "graph.json",
        "{" VERSION(0) ", 'regions': [{'blocks': ["
                       "{'name': 'f', 'outputs': ['o'], 'operators': [%s], 'tensors': [%s]},"
                       "{'name': 'g', 'outputs': ['x']},"
                       "{'name': 'main', 'outputs': ['y'], 'operators': [%s, %s, %s], 'tensors': [%s, %s, %s]}]}]}",
        OP("CLAMP", "Clamp", "'min_val': [0, 0], 'max_val': [0, 1], 'nan_mode': 'PROPAGATE'", "'x'", "'o'"),
        TENSOR("o", "INT16", "", ""), CONST("c"), CONST("x"),
        OP("COND_IF", "CondIf", "'then_graph': 'f', 'else_graph': 'g'", "'c'", "'y'"),
        TENSOR("c", "BOOL", "", DATA("1")), TENSOR("x", "INT16", "", DATA("0,2")), TENSOR("y", "INT16", "", ""));
    TOSA_ASSERT_OUTPUT(tosa_load("graph.json"), 256);
}

/* y = v; v = 9, where v starts as 4. */
static void assert_variable_works(const char *operators)
{
    const nnref_case *c =
        tosa_load(graph(VERSION(0), "",
                        TENSOR("v", "INT8", "1", DATA("4") ", 'variable': true, 'variable_name': 'state'") "," TENSOR(
                            "c", "INT8", "1", DATA("9")) "," TENSOR("y", "INT8", "1", ""),
                        operators));
    nnref_instance *instance = nnref_instance_new(NULL, c->graph);

    TOSA_ASSERT_OUTPUT(c, 4);
    assert_int_equal(nnref_instance_run(instance, &(nnref_request){sizeof(nnref_request)}, NULL), NNREF_OK);
    assert_int_equal(nnref_tensor_get_int(nnref_instance_variable(instance, "state"), 0), 9);
    nnref_instance_free(instance);
}

static void variables_have_three_spellings(void **state)
{
    (void)state;
    assert_variable_works(CONST("c") "," OP("IDENTITY", "VariableRead", "", "'v'",
                                            "'y'") "," OP("IDENTITY", "VariableWrite", "", "'c'", "'v'"));
    assert_variable_works(
        CONST("c") "," OP("IDENTITY", "Identity", "", "'v'", "'y'") "," OP("IDENTITY", "Identity", "", "'c'", "'v'"));
    assert_variable_works(CONST("c") "," OP("VARIABLE", "Variable", "", "", "'v'") "," OP(
        "VARIABLE_READ", "VariableRead", "", "'v'", "'y'") "," OP("VARIABLE_WRITE", "VariableWrite", "", "'c'", "'v'"));
}

#define ABS OP("ABS", "Abs", "", "'x'", "'y'")
#define CAST(attributes) OP("CAST", "Cast", attributes, "'x'", "'y'")

static void a_file_is_judged_by_its_own_version(void **state)
{
    (void)state;
    tosa_assert_verdict(unary(VERSION(1), "INT32", "INT32", ABS), NNREF_VALID, NULL);
    tosa_assert_verdict(unary(VERSION(1), "INT8", "INT8", ABS), NNREF_ERROR, NULL);
    tosa_assert_verdict(unary(VERSION(1), "INT64", "INT64", ABS), NNREF_VALID, NULL);
    tosa_assert_verdict(unary(VERSION(0), "INT64", "INT64", ABS), NNREF_ERROR, "tosa_version 1.1");
    tosa_assert_verdict(unary(VERSION(1), "BOOL", "FP32", CAST("")), NNREF_VALID, NULL);
    tosa_assert_verdict(unary(VERSION(0), "BOOL", "FP32", CAST("")), NNREF_ERROR, NULL);
    tosa_assert_verdict(unary(VERSION(1), "BOOL", "FP16", CAST("")), NNREF_ERROR, NULL);
    tosa_assert_verdict(unary(VERSION(1), "FP4E2M1", "FP32", CAST("")), NNREF_UNSUPPORTED, "FP4E2M1");
    tosa_assert_verdict(unary(VERSION(1), "INT8", "FP32", CAST("'input_unsigned': true")), NNREF_VALID, NULL);
    tosa_assert_verdict(unary(VERSION(0), "INT8", "FP32", CAST("'input_unsigned': true")), NNREF_ERROR,
                        "input_unsigned");
    tosa_assert_verdict(
        unary(VERSION(1), "FP32", "FP32",
              OP("CAST_TO_BLOCK_SCALED", "CastToBlockScaled", "'block_size': 'BLOCK_SIZE_32'", "'x'", "'y'")),
        NNREF_UNSUPPORTED, "has removed");
    tosa_assert_verdict(
        tosa_load(graph(VERSION(1), "'y'", TENSOR("y", "FP8E4M3", "32", ", 'block_shape': 'BLOCK_SHAPE_32'"), "")),
        NNREF_UNSUPPORTED, "blocks of 32 FP8E4M3 values with UNKNOWN scales");
}

static void other_versions_are_unsupported(void **state)
{
    (void)state;
    tosa_assert_verdict(unary("'version': {'_major': 0, '_minor': 80, '_patch': 0}", "UINT8", "UINT8", ABS),
                        NNREF_UNSUPPORTED, "0.80.0");
    tosa_assert_verdict(unary(VERSION(2), "FP32", "FP32", ABS), NNREF_UNSUPPORTED, "1.2.0");
    tosa_assert_verdict(unary(VERSION(1) ", 'compatibility': {'features': 10}", "FP32", "FP32", ABS), NNREF_UNSUPPORTED,
                        "compatibility feature 3");
    tosa_assert_verdict(unary(VERSION(1) ", 'compatibility': {'min_reader_version': {'_major': 2027, '_minor': 2}}",
                              "FP32", "FP32", ABS),
                        NNREF_UNSUPPORTED, "2027.2");
}

static void a_malformed_graph_is_an_error(void **state)
{
    (void)state;
    tosa_assert_verdict(unary(VERSION(0), "FP32", "FP32", OP("ABS", "Abs", "", "'x', 'z'", "'y'")), NNREF_ERROR, NULL);
    tosa_assert_verdict(unary(VERSION(0), "FP32", "FP32", OP("ABS", "Abs", "", "'x'", "")), NNREF_ERROR, NULL);
    tosa_assert_verdict(tosa_load(constant(TENSOR("y", "INT8", "-3", ""))), NNREF_ERROR, NULL);
    tosa_assert_verdict(tosa_load(constant("")), NNREF_ERROR, NULL);
    tosa_assert_verdict(unary(VERSION(0), "FP32", "FP32", OP("NEGATE", "Negate", "", "'x'", "'y'")), NNREF_ERROR,
                        "missing input1_zp");
}

static void mistakes_are_named(void **state)
{
    (void)state;
    files_path_refused(constant(TENSOR("y", "INT8", "1", ", 'dta': []")), NNREF_UNREADABLE,
                       "regions[0].blocks[0].tensors[0]: TosaTensor has no field \"dta\"; the nearest is \"data\"");
    files_path_refused(constant(TENSOR("y", "INT8", "1", DATA("256"))), NNREF_UNREADABLE, "data[0]: 256 is outside");
    files_path_refused(constant(TENSOR("y", "INT8", "1.5", "")), NNREF_UNREADABLE, "shape[0]: expected an integer");
    files_path_refused(constant(TENSOR("y", "F32", "1", "")), NNREF_UNREADABLE, "the nearest is \"FP32\"");
    files_path_refused(constant(TENSOR("y", "INT8", "", "") "," TENSOR("y", "INT8", "", "")), NNREF_UNREADABLE,
                       "twice");
    files_path_refused(graph(VERSION(0), "", "", OP("REVERSE", "Abs", "", "", "")), NNREF_UNREADABLE,
                       "has no ReverseAttribute");
    tosa_write_json("graph.json", "{\n 'regions' []}");
    files_path_refused("graph.json", NNREF_UNREADABLE, "graph.json:2:12: ");
    tosa_write_json("graph.json", "{'regions': []} {}");
    files_path_refused("graph.json", NNREF_UNREADABLE, "text follows the end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_unpacked),
        cmocka_unit_test(shapes_are_tensors),
        cmocka_unit_test(attributes_take_the_specifications_form),
        cmocka_unit_test(only_constants_have_data),
        cmocka_unit_test(sizes_and_ranks_may_be_unknown),
        cmocka_unit_test(branches_are_named_by_region_or_block),
        cmocka_unit_test(only_the_first_draft_may_use_outer_tensors),
        cmocka_unit_test(an_outer_tensor_gives_limits_their_type),
        cmocka_unit_test(variables_have_three_spellings),
        cmocka_unit_test(a_file_is_judged_by_its_own_version),
        cmocka_unit_test(other_versions_are_unsupported),
        cmocka_unit_test(a_malformed_graph_is_an_error),
        cmocka_unit_test(mistakes_are_named),
    };

    return cmocka_run_group_tests(tests, files_enter, files_leave);
}
