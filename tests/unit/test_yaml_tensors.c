/* Tensors in case files. Expected bits follow from IEEE 754 and from YAML 1.2's core schema. */
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "case_files.h"

#define WITH_INPUT "op: tosa.identity\ninputs:\n  input1: %s\n"

static const nnref_tensor *input(const char *entry)
{
    return &files_case(WITH_INPUT, entry)->inputs[0];
}

static void refused(const char *entry, nnref_status status, const char *part)
{
    char text[512];

    (void)snprintf(text, sizeof text, WITH_INPUT, entry);
    files_refused(text, status, part);
}

static void integers(void **state)
{
    (void)state;
    EXPECT_DATA(input("{dtype: int32, data: [010, 0o10, 0x1F, -0x10, +5, -0, 3.0, 1e3]}"), int32_t, 10, 8, 31, -16, 5,
                0, 3, 1000);
    EXPECT_DATA(input("{dtype: int64, data: [-9223372036854775808, 9223372036854775807, 9007199254740993]}"), int64_t,
                INT64_MIN, INT64_MAX, 9007199254740993);
    EXPECT_DATA(input("{dtype: bool, data: [true, False, 1, 0]}"), uint8_t, 1, 0, 1, 0);
}

static void floats(void **state)
{
    (void)state;
    EXPECT_DATA(input("{dtype: float32, data: [.5, 1., -0.0, -0, .inf, -.INF, 0x1p-149, 1e-60, 3.4028235e38, 0x10]}"),
                uint32_t, 0x3f000000, 0x3f800000, 0x80000000, 0x80000000, 0x7f800000, 0xff800000, 1, 0, 0x7f7fffff,
                0x41800000);
    EXPECT_DATA(input("{dtype: fp64, data: [0.1, 0.10000000149011612, 5e-324]}"), double, 0.1, (double)0.1F, 0x1p-1074);
    assert_true(isnan(nnref_tensor_get(input("{dtype: fp8e4m3, data: .NaN}"), 0)));
}

/* Each text lies so near a tie that its nearest double is the tie. */
static void decimals_are_rounded_once(void **state)
{
    (void)state;
    EXPECT_DATA(input("{dtype: fp32, data: [1.000000059604644775390625, 1.00000005960464477539062501,"
                      " -1.00000005960464477539062501, 1.00000017881393432617187499, 0x1.000000000000001p-150,"
                      " 0x1000001000000001, 340282356779733661637539395458142568447]}"),
                uint32_t, 0x3f800000, 0x3f800001, 0xbf800001, 0x3f800001, 1, 0x5d800001, 0x7f7fffff);
    EXPECT_DATA(input("{dtype: fp16, data: [2049, 2049.00000000000000001, 65519.9999999999999999]}"), uint16_t, 0x6800,
                0x6801, 0x7bff);
    EXPECT_DATA(input("{dtype: bf16, data: [257, 257.000000000000000001]}"), uint16_t, 0x4380, 0x4381);

    const nnref_attr *bound =
        files_attr(files_case("op: tosa.clamp\nattrs: {min_val: 1.00000005960464477539062501}"), "min_val");
    assert_true((float)*(const double *)bound->values == 0x1.000002p0F);
}

static void the_callers_rounding_mode_is_kept_and_ignored(void **state)
{
    (void)state;
    fesetround(FE_DOWNWARD);
    const nnref_tensor *tensor = input("{dtype: fp64, data: [0.1]}");
    int mode = fegetround();
    fesetround(FE_TONEAREST);
    assert_int_equal(mode, FE_DOWNWARD);
    EXPECT_DATA(tensor, uint64_t, 0x3fb999999999999a);
}

static void values_outside_their_type(void **state)
{
    static const char *const values[][2] = {{"int8", "128"},
                                            {"int8", "0xff"},
                                            {"uint8", "-1"},
                                            {"int4", "8"},
                                            {"int32", "1.5"},
                                            {"int32", ".nan"},
                                            {"int32", "true"},
                                            {"int32", "3.0000000000000000001"},
                                            {"bool", "2"},
                                            {"fp16", "65520"},
                                            {"fp32", "1e39"},
                                            {"int48", "140737488355328"},
                                            {"fp64", "1e999"},
                                            {"fp32", "false"},
                                            {"fp8e4m3", ".inf"},
                                            {"int64", "9223372036854775808"},
                                            {"int64", "9007199254740993.0"}};
    char entry[128], part[128];

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(values); i++) {
        (void)snprintf(entry, sizeof entry, "{data: [%s], dtype: %s}", values[i][1], values[i][0]);
        (void)snprintf(part, sizeof part, ":3:19: '%s' is not a value of %s", values[i][1], values[i][0]);
        refused(entry, NNREF_UNREADABLE, part);
    }
}

static void shapes(void **state)
{
    (void)state;
    EXPECT_SHAPE(input("{dtype: int8, data: [[1, 2, 3], [4, 5, 6]]}"), 2, 3);
    EXPECT_DATA(input("{dtype: int8, shape: [2, 2], data: [[1, 2], [3, 4]]}"), int8_t, 1, 2, 3, 4);
    EXPECT_SHAPE(input("{dtype: int8, shape: [2, 1, 2], data: [1, 2, 3, 4]}"), 2, 1, 2);
    EXPECT_SHAPE(input("{dtype: int8, shape: [1, 1], data: 5}"), 1, 1);
    EXPECT_SHAPE(input("{dtype: int8, shape: [2, 0, 3], data: [[], []]}"), 2, 0, 3);
    assert_non_null(input("{dtype: int8, shape: [0], data: []}")->data);
    assert_int_equal(input("{dtype: int8, data: 5}")->rank, 0);
    assert_int_equal(input("{dtype: int8}")->rank, NNREF_UNKNOWN);

    const nnref_tensor *open = input("{dtype: int8, shape: [N, '?', -1, 3]}");
    EXPECT_SHAPE(open, -1, -1, -1, 3);
    assert_string_equal(open->dim_names[0], "N");
    assert_null(open->dim_names[1]);
}

static void values_settle_unknown_sizes_but_the_graph_keeps_them(void **state)
{
    const nnref_case *c = files_case(WITH_INPUT, "{dtype: int8, shape: [N, 1], data: [[1], [2]]}");

    (void)state;
    EXPECT_SHAPE(&c->inputs[0], 2, 1);
    EXPECT_SHAPE(nnref_block_input(nnref_graph_block(c->graph, 0), 0), -1, 1);
}

static void fill_and_random(void **state)
{
    (void)state;
    EXPECT_DATA(input("{dtype: int16, shape: [5], fill: -2}"), int16_t, -2, -2, -2, -2, -2);
    /* SplitMix64 from 0 starts e220a8397b1dcdaf, 6e789e6aa1b965f4, 06c45d188009454f. */
    EXPECT_DATA(input("{dtype: uint8, shape: [3], random: {}}"), uint8_t, 0xaf, 0xf4, 0x4f);
    EXPECT_DATA(input("{dtype: int8, shape: [3], random: {seed: 0, range: [1, 16]}}"), int8_t, 16, 5, 16);
    /* This seed is the state after one step. */
    EXPECT_DATA(input("{dtype: uint8, shape: [2], random: {seed: 0x9e3779b97f4a7c15}}"), uint8_t, 0xf4, 0x4f);
}

static void files_lie_beside_the_case(void **state)
{
    (void)state;
    assert_int_equal(mkdir("sub", 0700), 0);
    files_put("sub/x.bin", "\1\0\2\1", 4);
    files_put_text("sub/a.yaml", "cases:\n- {op: tosa.abs, inputs: {input1: {dtype: int16, shape: [2], file: x.bin}}}\n"
                                 "- {op: tosa.abs}\n");
    const nnref_cases *cases = files_load("sub/a.yaml");
    const nnref_case *first = nnref_cases_at(cases, 0), *second = nnref_cases_at(cases, 1);
    EXPECT_DATA(&first->inputs[0], int16_t, 1, 258);
    assert_int_equal(first->n_sources, 2);
    assert_string_equal(first->sources[1], "sub/x.bin");
    assert_int_equal(second->n_sources, 1);
    assert_string_equal(second->sources[0], "sub/a.yaml");
}

static void faults(void **state)
{
    static const char *const entries[][2] = {
        {"3", ":3:11: expected a tensor"},
        {"{shape: [1]}", "'input1' needs a dtype"},
        {"{data: [1]}", "a tensor with data needs a dtype"},
        {"{dtype: fp33}", ":3:19: unknown type 'fp33'; did you mean 'fp32'?"},
        {"{dtype: fp32, shpe: [1]}", ":3:25: unknown key 'shpe'; did you mean 'shape'?"},
        {"{dtype: fp32, tolerance: exact}", "unknown key 'tolerance'"},
        {"{dtype: fp32, shape: 2}", "expected a list of sizes"},
        {"{dtype: fp32, shape: [1 2]}", "expected a size"},
        {"{dtype: fp32, shape: ['2']}", "found the quoted string '2'"},
        {"{dtype: fp32, shape: [None]}", "expected a size"},
        {"{dtype: fp32, shape: [1,\u00a02]}", "expected a size"},
        {"{dtype: fp32, shape: [2.5]}", "expected a size"},
        {"{dtype: fp32, shape: [-2]}", "expected a size"},
        {"{dtype: fp32, shape: [9223372036854775808]}", "expected a size"},
        {"{dtype: fp32, shape: [3], data: [1, 2]}", "the data has 2 values, but shape [3] takes 3"},
        {"{dtype: fp32, shape: [2], data: 1}", "the data has 1 value, but"},
        {"{dtype: fp32, shape: [1, 2], data: [[1], [2]]}", "nested as [2, 1], but the shape is [1, 2]"},
        {"{dtype: fp32, shape: [N, 2], data: [1, 2]}", "flat data cannot settle"},
        {"{dtype: fp32, data: [[1, 2], [3]]}", ":3:40: this list has 1 item"},
        {"{dtype: fp32, data: [[1], 2]}", "expected a list"},
        {"{dtype: fp32, data: [1, [2]]}", "expected a number, found a list"},
        {"{dtype: fp32, data: ['1']}", "found the quoted string '1'"},
        {"{dtype: fp32, data: [nan]}", "YAML writes .nan"},
        {"{dtype: fp32, data: [1_000]}", "expected a number"},
        {"{dtype: fp32, data: }", "found nothing"},
        {"{dtype: fp32, data: 1, fill: 1}", "from data or from fill, not both"},
        {"{dtype: fp32, fill: 1}", "every size known"},
        {"{dtype: int8, shape: [1], random: {range: [0, 200]}}", "empty or outside int8"},
        {"{dtype: int8, shape: [1], random: {seed: -1}}", "expected a seed"},
        {"{dtype: int64, shape: [1], random: {}}", "need a range"},
        {"{file: none.npy}", "case.yaml:3:18: none.npy: No such file"},
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(entries); i++)
        refused(entries[i][0], NNREF_UNREADABLE, entries[i][1]);
}

#define EIGHT "1, 1, 1, 1, 1, 1, 1, 1, "

static void size_limits(void **state)
{
    (void)state;
    assert_int_equal(input("{dtype: int8, shape: [" EIGHT EIGHT EIGHT EIGHT "]}")->rank, 32);
    refused("{dtype: int8, shape: [" EIGHT EIGHT EIGHT EIGHT "1]}", NNREF_LIMIT, "rank 33");
    assert_null(input("{dtype: fp32, shape: [1000000000, 1000000000]}")->data);
    refused("{dtype: fp32, shape: [1000000000, 1000000000], random: {}}", NNREF_LIMIT, "memory limit");
    refused("{dtype: fp32, shape: [4294967296, 4294967296], fill: 0}", NNREF_LIMIT, "overflows");
}

static void max_memory_covers_the_whole_file(void **state)
{
    nnref_context *context = nnref_context_new(NULL);
    nnref_cases *cases = NULL;

    (void)state;
    files_put_text("a.yaml", "op: tosa.add\ninputs: {input1: &t {dtype: fp32, shape: [100], fill: 1}, input2: *t}");
    nnref_context_set_int(context, "max_memory", 799);
    assert_int_equal(nnref_cases_load(context, "a.yaml", &cases, NULL), NNREF_LIMIT);
    nnref_context_set_int(context, "max_memory", 800);
    assert_int_equal(nnref_cases_load(context, "a.yaml", &cases, NULL), NNREF_OK);
    nnref_context_free(context);
    nnref_cases_free(cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(integers),
        FOLDER_TEST(floats),
        FOLDER_TEST(decimals_are_rounded_once),
        FOLDER_TEST(the_callers_rounding_mode_is_kept_and_ignored),
        FOLDER_TEST(values_outside_their_type),
        FOLDER_TEST(shapes),
        FOLDER_TEST(values_settle_unknown_sizes_but_the_graph_keeps_them),
        FOLDER_TEST(fill_and_random),
        FOLDER_TEST(files_lie_beside_the_case),
        FOLDER_TEST(faults),
        FOLDER_TEST(size_limits),
        FOLDER_TEST(max_memory_covers_the_whole_file),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
