/* YAML itself: encodings, anchors, merge keys, documents and limits. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "case_files.h"

#define ABS "op: tosa.abs\ninputs: {input1: {dtype: int32, data: [-1, 2]}}\n"

static void every_spelling_gives_the_same_case(void **state)
{
    static const char *const spellings[] = {
        ABS,
        "\xef\xbb\xbf" ABS,
        "%YAML 1.2\n---\n" ABS "...\n",
        "# a comment\r\n\r\nop: TOSA.ABS\r\ninputs:\r\n  input1:\r\n    dtype: Int32\r\n    data:\r\n    - -1\r\n    - "
        "+2",
        "{\"op\": \"tosa.abs\", \"inputs\": {\"input1\": {\"dtype\": \"int32\", \"data\": [-1, 2]}}}",
        "op: !!str tosa.abs\ninputs: !!map {input1: {dtype: int32, data: !!seq [!!int '-1', 2,]}}",
        "defs: [&t int32, &d [-1, 2]]\nop: tosa.abs\ninputs: {input1: {dtype: *t, data: *d}}",
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(spellings); i++)
        EXPECT_DATA(&files_case("%s", spellings[i])->inputs[0], int32_t, -1, 2);

    char wide[2 * sizeof ABS] = "\xff\xfe";
    for (size_t i = 0; i + 1 < sizeof ABS; i++)
        wide[2 * i + 2] = ABS[i];
    files_put("wide.YML", wide, sizeof wide);
    EXPECT_DATA(&nnref_cases_at(files_load("wide.YML"), 0)->inputs[0], int32_t, -1, 2);
}

static void own_keys_and_then_earlier_merges_win(void **state)
{
    (void)state;
    const nnref_case *c = files_case("defs:\n"
                                     "  - &a {dtype: int8, fill: 1}\n"
                                     "  - &b {<<: *a, shape: [2], dtype: int16}\n"
                                     "op: tosa.add\n"
                                     "inputs:\n"
                                     "  input1: {fill: 7, <<: *b}\n"
                                     "  input2: {<<: [*a, *b]}\n");
    EXPECT_DATA(&c->inputs[0], int16_t, 7, 7);
    EXPECT_DATA(&c->inputs[1], int8_t, 1, 1);
}

static void merged_keys_keep_their_order(void **state)
{
    (void)state;
    const nnref_case *c = files_case("defs: [&t {dtype: int8}, &m {b: *t, c: *t}]\n"
                                     "inputs: {a: *t, <<: *m, d: *t}\ngraph: {}\n");
    assert_int_equal(c->n_inputs, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(c->inputs[i].name[0], "abcd"[i]);
}

static void documents_add_up(void **state)
{
    (void)state;
    files_put_text("many.yaml", ABS "---\n---\ncases:\n- {op: tosa.abs}\n- {op: tosa.abs, name: 12}\n---\n");
    const nnref_cases *cases = files_load("many.yaml");
    assert_int_equal(nnref_cases_count(cases), 3);
    assert_string_equal(nnref_cases_at(cases, 0)->name, "many");
    assert_string_equal(nnref_cases_at(cases, 1)->name, "many-2");
    assert_string_equal(nnref_cases_at(cases, 2)->name, "12");
    assert_null(nnref_cases_at(cases, 3));
}

static void faults_name_their_place(void **state)
{
    static const char *const faults[][2] = {
        {"", "case.yaml: the file holds no case"},
        {"cases: []", "holds no case"},
        {"- op: tosa.abs", ":1:1: expected a case"},
        {ABS "op: tosa.add", ":3:1: duplicate key 'op'; the first is on line 1"},
        {"defs: {a: 1, 'a': 2}", ":1:14: duplicate key 'a'"},
        {"op: *x", ":1:5: no anchor &x"},
        {"name: &x a\n" ABS "---\nop: *x", ":5:5: no anchor &x"},
        {"defs: &x [*x]", ":1:11: the alias *x lies inside its own anchor"},
        {"<<: 3", ":1:5: expected a mapping to merge, found '3'"},
        {"[a]: 1", ":1:1: expected a name as the key"},
        {"op: !!binary AAAA", ":1:5: the tag"},
        {"op: \"tosa.abs\\0x\"", "null character"},
        {"op: tosa.abs\ninputs:\n\tinput1: {}", ":3:1: not YAML: a tab"},
        {"op: [1, 2\nname: x", ":2:5: not YAML"},
        {"op: tosa.abs\nname: caf\xe9s\n", ":2:11: not UTF-8"},
        {"name:\xc2\xa0x\nop: tosa.abs", "a non-breaking space"},
        {"```yaml\n" ABS "```", "Markdown fence"},
        {"{op:tosa.abs}", "needs a space after the colon"},
        {"op: \"\\e[2J\\x9b\\n\"", "'\\x1b[2J\\x9b\\x0a'"},
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(faults); i++)
        files_refused(faults[i][0], NNREF_UNREADABLE, faults[i][1]);
}

static const char *nested(size_t lists)
{
    static char text[512];
    size_t start = (size_t)snprintf(text, sizeof text, ABS "defs: ");

    memset(text + start, '[', lists);
    memset(text + start + lists, ']', lists);
    text[start + 2 * lists] = '\0';
    return text;
}

static void depth_is_limited(void **state)
{
    (void)state;
    assert_non_null(files_case("%s", nested(63)));
    files_refused(nested(64), NNREF_LIMIT, ":3:70: more than the limit of 64 levels");
}

/* Each level is a list of ten aliases of the one before. */
static const char *multiplied(int levels)
{
    static char text[2048];
    int length = snprintf(text, sizeof text, ABS "defs:\n- &a0 0\n");

    for (int i = 1; i <= levels; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "- &a%d [", i);
        for (int k = 0; k < 10; k++)
            length += snprintf(text + length, sizeof text - (size_t)length, "*a%d%s", i - 1, k < 9 ? ", " : "]\n");
    }
    return text;
}

static void aliases_count_as_what_they_stand_for(void **state)
{
    (void)state;
    assert_non_null(files_case("%s", multiplied(7)));
    files_refused(multiplied(8), NNREF_LIMIT, "100000000 nodes");
}

/* Counted before overriding, the nodes of this chain would pass the limit. */
static void a_long_chain_of_merges_loads(void **state)
{
    FILE *stream = fopen("chain.yaml", "w");

    (void)state;
    assert_non_null(stream);
    (void)fprintf(stream, "defs:\n- &m0 {dtype: int32, data: [0]}\n");
    for (int i = 1; i <= 20000; i++)
        (void)fprintf(stream, "- &m%d {<<: *m%d, data: [%d]}\n", i, i - 1, i);
    (void)fprintf(stream, "op: tosa.abs\ninputs: {input1: *m20000}\n");
    assert_int_equal(fclose(stream), 0);
    EXPECT_DATA(&nnref_cases_at(files_load("chain.yaml"), 0)->inputs[0], int32_t, 20000);
}

static void only_files_and_test_folders_load(void **state)
{
    static const char *const paths[][2] = {{"missing.yaml", "missing.yaml: No such file"},
                                           {"pipe.yaml", "pipe.yaml: not a regular file"},
                                           {".", "not a test folder"},
                                           {"x.npy", "a tensor file, not a case"}};
    nnref_cases *cases = NULL;
    nnref_error error;

    (void)state;
    assert_int_equal(mkfifo("pipe.yaml", 0600), 0);
    files_put_text("x.npy", "");
    for (size_t i = 0; i < NNREF_COUNT(paths); i++) {
        assert_int_equal(nnref_cases_load(NULL, paths[i][0], &cases, &error), NNREF_UNREADABLE);
        files_expect_message(error.message, paths[i][1]);
    }
    assert_int_equal(nnref_cases_load(NULL, NULL, &cases, NULL), NNREF_BAD_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(every_spelling_gives_the_same_case),
        FOLDER_TEST(own_keys_and_then_earlier_merges_win),
        FOLDER_TEST(merged_keys_keep_their_order),
        FOLDER_TEST(documents_add_up),
        FOLDER_TEST(faults_name_their_place),
        FOLDER_TEST(depth_is_limited),
        FOLDER_TEST(aliases_count_as_what_they_stand_for),
        FOLDER_TEST(a_long_chain_of_merges_loads),
        FOLDER_TEST(only_files_and_test_folders_load),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
