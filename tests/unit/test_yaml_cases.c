/* Cases of one operator and of a graph: their keys, their runs and the places of their findings. */
#include <string.h>

#include "case_files.h"

static void expect_run(const nnref_case *c, const int32_t *values, size_t size)
{
    nnref_result *result = NULL;

    if (nnref_case_run(NULL, c, &result) != NNREF_OK)
        fail_msg("%s", nnref_result_message(result));
    files_expect_data(nnref_result_output(result, 0), values, size);
    nnref_result_free(result);
}
#define EXPECT_RUN(c, ...) expect_run(c, (int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}))

static void expect_finding(const nnref_case *c, const char *rule, int line, int column)
{
    nnref_result *result = NULL;
    size_t i = 0;

    assert_int_equal(nnref_case_run(NULL, c, &result), NNREF_ILLEGAL);
    while (nnref_result_finding(result, i) && strcmp(nnref_result_finding(result, i)->rule, rule) != 0)
        i++;
    if (!nnref_result_finding(result, i))
        fail_msg("no %s: %s", rule, nnref_result_message(result));
    nnref_place place = nnref_case_place(c, nnref_result_finding(result, i));
    assert_int_equal(place.line, line);
    assert_int_equal(place.column, column);
    nnref_result_free(result);
}

static void every_key_of_a_case(void **state)
{
    const nnref_case *c = files_case("version: 1\n"
                                     "cases:\n"
                                     "  - name: less\n"
                                     "    description: free text\n"
                                     "    source: arithmetic\n"
                                     "    op: tosa.sub\n"
                                     "    inputs:\n"
                                     "      input2: {dtype: int32, data: [1, 2]}\n"
                                     "      input1: {dtype: int32, data: [10, 10]}\n"
                                     "    outputs:\n"
                                     "      output: {dtype: int32, data: [9, 8], tolerance: {rtol: 0.5, ulp: 2}}\n"
                                     "    expect: Valid\n"
                                     "    rules: []\n"
                                     "    inside: broadcast.size\n"
                                     "    level: none\n"
                                     "    profiles: PRO-INT\n"
                                     "    extensions: [EXT-INT16, EXT-BF16]\n"
                                     "    tolerance: EXACT\n");

    (void)state;
    assert_true(c->single);
    assert_string_equal(c->name, "less");
    assert_string_equal(c->level, "none");
    assert_string_equal(c->profiles, "PRO-INT");
    assert_string_equal(c->extensions, "EXT-INT16,EXT-BF16");
    assert_true(c->rules && c->n_rules == 0 && c->n_inside == 1);
    assert_string_equal(c->inside[0], "broadcast.size");
    assert_int_equal(c->n_expected, 1);
    assert_string_equal(c->expected[0].name, "output");
    EXPECT_DATA(&c->expected[0], int32_t, 9, 8);
    assert_int_equal(c->n_criteria, 2);
    assert_null(c->criteria[0].tensor);
    assert_string_equal(c->criteria[0].mode, "exact");
    assert_string_equal(c->criteria[1].tensor, "output");
    assert_int_equal(c->criteria[1].n_params, 2);
    assert_string_equal(c->criteria[1].params[1].name, "rtol");
    assert_true(*(const double *)c->criteria[1].params[1].values == 0.5);
    assert_int_equal(nnref_case_place(c, NULL).line, 3);
    EXPECT_RUN(c, 9, 8);
}

static void kinds_of_attribute(void **state)
{
    const nnref_case *c =
        files_case("op: tosa.abs\nexpect: error\n"
                   "attrs: {i: [1, true], f: [1, 0.5], s: [a, '3'], none: [], t: {dtype: int8, data: 4}}");

    (void)state;
    assert_int_equal(files_attr(c, "i")->kind, NNREF_ATTR_INT);
    assert_memory_equal(files_attr(c, "i")->values, ((int64_t[]){1, 1}), 16);
    assert_int_equal(files_attr(c, "f")->kind, NNREF_ATTR_FLOAT);
    assert_memory_equal(files_attr(c, "f")->values, ((double[]){1, 0.5}), 16);
    assert_int_equal(files_attr(c, "s")->kind, NNREF_ATTR_STRING);
    assert_string_equal(((const char *const *)files_attr(c, "s")->values)[1], "3");
    assert_int_equal(files_attr(c, "none")->count, 0);
    assert_int_equal(files_attr(c, "t")->kind, NNREF_ATTR_TENSOR);
    EXPECT_DATA(files_attr(c, "t")->values, int8_t, 4);
}

static void a_list_argument_numbers_its_tensors(void **state)
{
    const nnref_case *c = files_case("op: tosa.concat\nattrs: {axis: 0}\n"
                                     "inputs: {input1: [{dtype: int32, data: [1]}, {dtype: int32, data: [2, 3]}]}");

    (void)state;
    assert_string_equal(c->inputs[1].name, "input1_1");
    EXPECT_RUN(c, 1, 2, 3);
    EXPECT_RUN(files_case("op: tosa.concat\nattrs: {axis: 0}\ninputs: {input1: {dtype: int32, data: [4]}}"), 4);
}

static void expected_faults_reach_the_validator(void **state)
{
    (void)state;
    expect_finding(files_case("expect: unsupported\nop: tosa.nothing\n"), "op.unknown", 2, 5);
    expect_finding(files_case("expect: error\nop: tosa.abs\ninputs: {input1: {dtype: int32, data: [1]}}\n"
                              "attrs: {colour: red}\n"),
                   "argument.unknown", 4, 9);
    expect_finding(files_case("\nop: tosa.abs\n"), "argument.missing", 2, 5);
}

static void a_case_runs_under_its_own_settings(void **state)
{
    (void)state;
    const nnref_case *c = files_case("op: tosa.abs\nextensions: []\ninputs: {input1: {dtype: bf16, data: [1]}}");
    nnref_result *result = NULL;
    assert_int_equal(nnref_case_run(NULL, c, &result), NNREF_ILLEGAL);
    assert_string_equal(nnref_result_finding(result, 0)->rule, "extension.missing");
    nnref_result_free(result);
}

static void a_graph_with_constants(void **state)
{
    const nnref_case *c = files_case("inputs: {x: {dtype: int32, data: [10, 20]}}\n"
                                     "outputs: {z: {dtype: int32, data: [108, 117]}, y: }\n"
                                     "graph:\n"
                                     "  tensors: {w: {dtype: int32, data: [2, 3]}, z: {dtype: int32, shape: [2]}}\n"
                                     "  nodes:\n"
                                     "    - {op: tosa.sub, inputs: {input2: w, input1: x}, outputs: {output: y}}\n"
                                     "    - {op: tosa.add, inputs: [y, {dtype: int32, data: [100]}], outputs: [z],\n"
                                     "       location: 'model.py:3'}\n");

    (void)state;
    assert_false(c->single);
    assert_int_equal(c->n_expected, 1);
    assert_string_equal(nnref_block_node(nnref_graph_block(c->graph, 0), 1)->location, "model.py:3");
    EXPECT_RUN(c, 108, 117);
}

static void a_graph_with_a_variable(void **state)
{
    (void)state;
    EXPECT_RUN(files_case("inputs: {x: {dtype: fp32, data: [1]}}\n"
                          "outputs: [z]\n"
                          "graph:\n"
                          "  variables: {state: {dtype: fp32, data: [2]}}\n"
                          "  tensors: {s: {dtype: fp32, shape: [1], variable: state}, z: {dtype: int32}}\n"
                          "  nodes:\n"
                          "    - {op: tosa.add, inputs: [x, s], outputs: [y]}\n"
                          "    - {op: tosa.cast, inputs: [y], outputs: [z]}\n"),
               3);
}

#define BRANCHES                                                                                                       \
    "inputs: {c: {dtype: bool, data: [false]}, x: {dtype: int32, data: [-4]}}\n"                                       \
    "outputs: {y: {dtype: int32, shape: [1]}}\n"                                                                       \
    "graph:\n"                                                                                                         \
    "  nodes:\n"                                                                                                       \
    "    - op: tosa.cond_if\n"                                                                                         \
    "      attrs: {then_graph: keep, else_graph: change}\n"                                                            \
    "      inputs: {condition: c, input_list: [x]}\n"                                                                  \
    "      outputs: {output_list: [y]}\n"                                                                              \
    "  blocks:\n"                                                                                                      \
    "    keep: {inputs: &a {a: {dtype: int32, shape: [1]}}, outputs: [a]}\n"                                           \
    "    change:\n"                                                                                                    \
    "      inputs: *a\n"                                                                                               \
    "      outputs: [b]\n"                                                                                             \
    "      nodes:\n"                                                                                                   \
    "        - %s\n"

static void a_graph_with_blocks(void **state)
{
    (void)state;
    EXPECT_RUN(files_case(BRANCHES, "{op: tosa.abs, inputs: [a], outputs: [b]}"), 4);
    expect_finding(files_case(BRANCHES, "{op: tosa.reverse, attrs: {axis: 3}, inputs: [a], outputs: [b]}"),
                   "axis.range", 15, 38);
}

static void places_within_a_graph(void **state)
{
    const nnref_case *c = files_case(BRANCHES, "{op: tosa.add, inputs: [a, a], outputs: [b]}");
    static const struct {
        nnref_finding finding;
        nnref_place place;
    } expected[] = {
        {{.block = "change", .node = 0, .argument = "input2"}, {15, 38}},  {{.block = "change", .node = 0}, {15, 16}},
        {{.block = "change", .node = -1, .tensor = "b"}, {13, 17}},        {{.block = "change", .node = -1}, {12, 7}},
        {{.block = "main", .node = 0, .argument = "input_list"}, {7, 30}}, {{.block = "other", .node = 0}, {1, 1}},
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(expected); i++) {
        nnref_place place = nnref_case_place(c, &expected[i].finding);
        assert_int_equal(place.line, expected[i].place.line);
        assert_int_equal(place.column, expected[i].place.column);
    }
}

static void faults(void **state)
{
    static const char *const texts[][2] = {
        {"name: x", "a case needs 'op' or 'graph'"},
        {"op: tosa.conv2", ":1:5: unknown operator 'tosa.conv2'; did you mean 'tosa.conv2d'?"},
        {"op: tosa.nothing\nexpect: error", "unknown operator"},
        {"op: tosa.abs\nimputs: {}", ":2:1: unknown key 'imputs'; did you mean 'inputs'?"},
        {"op: tosa.conv2d\nattrs: {strides: [1, 1]}",
         ":2:9: unknown tosa.conv2d attribute 'strides'; did you mean 'stride'?"},
        {"op: tosa.conv2d\nattrs: {input_zp: 1}", "'input_zp' is an input of tosa.conv2d, not an attribute"},
        {"op: tosa.abs\ninputs: {input: {dtype: fp32}}", "did you mean 'input1'?"},
        {"op: tosa.abs\ninputs: [{dtype: fp32}]", "expected inputs as a mapping"},
        {"op: tosa.abs\noutputs: {output: {data: [1]}}", "needs a dtype"},
        {"op: tosa.conv2d\nattrs: {pad: [0, x]}", ":2:18: expected a number"},
        {"op: tosa.conv2d\nattrs: {pad: [[0]]}", "found a list"},
        {"op: tosa.conv2d\nattrs: {pad: }", "found nothing"},
        {"op: tosa.const\nattrs: {values: {dtype: int8}}", "a constant needs values"},
        {"op: tosa.abs\nexpect: eror", "did you mean 'error'?"},
        {"op: tosa.abs\nrules: [axis.rang]", ":2:9: unknown rule 'axis.rang'; did you mean 'axis.range'?"},
        {"op: tosa.abs\nlevel: 4K", ":2:8: unknown level '4K'"},
        {"op: tosa.abs\nextensions: [EXT-NONESUCH]", "unknown extensions"},
        {"op: tosa.abs\ntolerance: 0.1", "expected auto, spec, exact, or"},
        {"op: tosa.abs\ntolerance: {atol: -1}", "0 or more"},
        {"op: tosa.abs\ntolerance: {}", "needs ulp, atol or rtol"},
        {"version: 2\nnovelty: 1", "version 2 of the case format"},
        {"level: none\ncases: [{op: tosa.abs}]", "'level' belongs in a case"},
        {"op: tosa.abs\ngraph: {}", "not both"},
        {"name: npu\noperators: [nn.add]", "a target profile, not a case"},
        {"graph: {nodes: [{inputs: [x]}]}", "the key 'op' is missing"},
        {"outputs: {z: {shape: [2]}}\ngraph: {tensors: {z: {dtype: fp32}}}", "'z' is declared differently on line 2"},
        {"graph: {blocks: {main: {}}}", "the name of the entry block"},
        {"graph: {blocks: {b: {inputs: {x: {dtype: int8, data: 1}}}}}", "from the operator that calls it"},
        {"graph: {blocks: {b: {outputs: {x: {dtype: int8, data: 1}}}}}", "only the case's own outputs"},
        {"inputs: {x: {dtype: int8}}\ngraph: {tensors: {x: {dtype: fp32}}}", "'x' is declared differently on line 1"},
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(texts); i++)
        files_refused(texts[i][0], NNREF_UNREADABLE, texts[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(every_key_of_a_case),
        FOLDER_TEST(kinds_of_attribute),
        FOLDER_TEST(a_list_argument_numbers_its_tensors),
        FOLDER_TEST(expected_faults_reach_the_validator),
        FOLDER_TEST(a_case_runs_under_its_own_settings),
        FOLDER_TEST(a_graph_with_constants),
        FOLDER_TEST(a_graph_with_a_variable),
        FOLDER_TEST(a_graph_with_blocks),
        FOLDER_TEST(places_within_a_graph),
        FOLDER_TEST(faults),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
