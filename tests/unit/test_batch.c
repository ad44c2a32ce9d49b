/* Batches of files: all or nothing, inside their folder, and never over an input. */
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "case_files.h"

static int32_t values[] = {1, 2};
static const nnref_tensor pair = NNREF_TENSOR("pair", NNREF_INT32, values, 2);

static nnref_batch *batch_of(const char *folder, const char *first, const char *second)
{
    nnref_batch *batch = NULL;

    assert_int_equal(nnref_batch_open(folder, &batch, NULL), NNREF_OK);
    if (first)
        nnref_batch_add_tensor(batch, first, &pair, NULL);
    if (second)
        nnref_batch_add_tensor(batch, second, &pair, NULL);
    return batch;
}

static void commit(nnref_batch *batch, nnref_status status, const char *part)
{
    nnref_error error;
    nnref_status got = nnref_batch_commit(batch, &error);

    nnref_batch_free(batch);
    files_expect_message(error.message, part);
    assert_int_equal(got, status);
}

static void expect_pair(const char *path)
{
    nnref_tensor *tensor = NULL;

    assert_int_equal(nnref_tensor_load(path, NULL, &tensor, NULL), NNREF_OK);
    EXPECT_DATA(tensor, int32_t, 1, 2);
    nnref_tensor_free(tensor);
}

static void files_appear_on_commit(void **state)
{
    (void)state;
    nnref_batch *batch = batch_of("a/b//c/", "x.npy", "y.npy");
    assert_int_equal(access("a/b/c/x.npy", F_OK), -1);
    commit(batch, NNREF_OK, "");
    assert_int_equal(files_count("a/b/c"), 2);
    files_put_text("a/b/c/y.npy", "old");
    commit(batch_of("a/b/c", "y.npy", NULL), NNREF_OK, "");
    assert_int_equal(files_count("a/b/c"), 2);
    expect_pair("a/b/c/y.npy");
}

static void an_abandoned_batch_leaves_nothing(void **state)
{
    (void)state;
    assert_int_equal(mkdir("a", 0700), 0);
    nnref_batch *batch = batch_of("a/b/c", "x.npy", NULL);
    assert_int_equal(nnref_batch_add_tensor_at(batch, "a/b/d/y.npy", &pair, NULL), NNREF_OK);
    nnref_batch_free(batch);
    assert_int_equal(files_count("a"), 0);
}

static void a_failed_rename_restores_the_folder(void **state)
{
    glob_t staged;

    (void)state;
    files_put_text("old.npy", "old");
    files_put_text("last.npy", "last");
    nnref_batch *batch = batch_of(".", "old.npy", "new.npy");
    nnref_batch_add_tensor(batch, "last.npy", &pair, NULL);
    assert_int_equal(glob(".nnref-*/last.npy", 0, NULL, &staged), 0);
    assert_int_equal(unlink(staged.gl_pathv[0]), 0);
    globfree(&staged);
    commit(batch, NNREF_UNWRITABLE, "last.npy: ");
    files_expect("old.npy", "old", 3);
    files_expect("last.npy", "last", 4);
    assert_int_equal(files_count("."), 2);
}

/* A limit on file size fails a write as a full disk does: a small file when it is closed, a large one before. */
static void a_full_disk_changes_nothing(void **state)
{
    static int8_t data[100000];
    struct rlimit usual;

    (void)state;
    files_put_text("x.npy", "old");
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    for (int64_t size = 1000; size <= 100000; size *= 100) {
        nnref_batch *batch = batch_of(".", "x.npy", NULL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, usual.rlim_max});
        nnref_batch_add_tensor(batch, "y.npy", &(nnref_tensor)NNREF_TENSOR("y", NNREF_INT8, data, size), NULL);
        setrlimit(RLIMIT_FSIZE, &usual);
        commit(batch, NNREF_UNWRITABLE, "y.npy: File too large");
        files_expect("x.npy", "old", 3);
        assert_int_equal(files_count("."), 1);
    }
}

static void an_input_is_safe_under_any_name(void **state)
{
    static const char *const names[] = {"in.npy", "soft.npy", "hard.npy"};

    (void)state;
    files_put_text("in.npy", "input");
    assert_int_equal(symlink("in.npy", "soft.npy") | link("in.npy", "hard.npy") | symlink(".", "here"), 0);
    for (size_t input = 0; input < NNREF_COUNT(names); input++) {
        for (size_t output = 0; output < NNREF_COUNT(names); output++) {
            nnref_batch *batch = batch_of("here", "other.npy", names[output]);
            assert_int_equal(nnref_batch_protect(batch, names[input], NULL), NNREF_OK);
            commit(batch, NNREF_UNWRITABLE, "would replace this input");
            files_expect(names[output], "input", 5);
        }
    }
    assert_int_equal(files_count("."), 4);
}

static void a_link_is_replaced_not_followed(void **state)
{
    (void)state;
    files_put_text("outside", "kept");
    assert_int_equal(mkdir("out", 0700), 0);
    assert_int_equal(symlink("../outside", "out/x.npy"), 0);
    commit(batch_of("out", "x.npy", NULL), NNREF_OK, "");
    files_expect("outside", "kept", 4);
    expect_pair("out/x.npy");
}

static void obstacles(void **state)
{
    nnref_batch *batch = NULL;

    (void)state;
    commit(batch_of("out", "x.npy", "x.npy"), NNREF_UNWRITABLE, "out/x.npy: two outputs have this file name");
    batch = batch_of("out", "x.npy", NULL);
    nnref_batch_add_tensor_at(batch, "./out/../out/x.npy", &pair, NULL);
    commit(batch, NNREF_UNWRITABLE, "two outputs");
    batch = batch_of("out", NULL, NULL);
    nnref_batch_add_tensor(batch, "x.npy", &(nnref_tensor){"x", NNREF_FP64, 1, pair.shape, NULL, values, 8}, NULL);
    commit(batch, NNREF_BAD_ARGUMENT, "values");
    assert_int_equal(files_count("."), 0);

    assert_int_equal(mkdir("y.npy", 0700), 0);
    commit(batch_of(".", "x.npy", "y.npy"), NNREF_UNWRITABLE, "is a folder");
    files_put_text("file", "");
    assert_int_equal(nnref_batch_open("file", &batch, NULL), NNREF_UNWRITABLE);
    assert_int_equal(nnref_batch_open("file/sub", &batch, NULL), NNREF_UNWRITABLE);
    assert_int_equal(files_count("."), 2);
}

static void names_stay_in_the_folder_and_apart(void **state)
{
    static const char *const names[][2] = {{"conv:0 é.npy", "conv:0 é.npy"},
                                           {"../x.npy", "..%2Fx.npy"},
                                           {"..%2Fx.npy", "..%252Fx.npy"},
                                           {"a\\b\n", "a%5Cb%0A"},
                                           {"..", "%2E%2E"},
                                           {".", "%2E"},
                                           {"", "%"},
                                           {"%lock", "%25lock"},
                                           {"%old", "%25old"},
                                           {".nnref-lock", ".nnref-lock"},
                                           {"%", "%25"}};
    nnref_batch *batch = batch_of("out", NULL, NULL);
    char escaped[256];

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(names); i++) {
        assert_int_equal(nnref_escape_file_name(names[i][0], NULL, 0), strlen(names[i][1]));
        nnref_escape_file_name(names[i][0], escaped, sizeof escaped);
        assert_string_equal(escaped, names[i][1]);
        nnref_batch_add_tensor(batch, names[i][0], &pair, NULL);
    }
    commit(batch, NNREF_OK, "");
    commit(batch_of("out", "%old", "%lock"), NNREF_OK, "");
    assert_int_equal(files_count("out"), NNREF_COUNT(names));
    assert_int_equal(files_count("."), 1);
}

static void long_names_are_cut_but_stay_apart(void **state)
{
    char first[512], second[512], escaped[256];

    (void)state;
    (void)snprintf(first, sizeof first, "%0251d.npy", 1);
    nnref_escape_file_name(first, escaped, sizeof escaped);
    assert_string_equal(escaped, first);
    (void)snprintf(first, sizeof first, "%0400d.npy", 1);
    (void)snprintf(second, sizeof second, "%0400d.npy", 2);
    commit(batch_of(".", first, second), NNREF_OK, "");
    assert_int_equal(files_count("."), 2);
    size_t length = nnref_escape_file_name(second, escaped, sizeof escaped);
    assert_string_equal(escaped + length - 4, ".npy");
    expect_pair(escaped);
}

static const nnref_case *written(const char *name, const nnref_call *call)
{
    nnref_batch *batch = batch_of("out", NULL, NULL);

    nnref_batch_add_call(batch, name, call, NULL);
    commit(batch, NNREF_OK, "");
    return nnref_cases_at(files_load("out"), 0);
}

static void a_call_loads_again(void **state)
{
    int32_t last[] = {3}, all[] = {1, 2, 3};
    nnref_attr attrs[] = {NNREF_INTS("axis", 0)};
    nnref_tensor inputs[] = {NNREF_TENSOR(NULL, NNREF_INT32, values, 2), NNREF_TENSOR(NULL, NNREF_INT32, last, 1)};
    nnref_tensor outputs[] = {NNREF_TENSOR("output", NNREF_INT32, all, 3)};
    nnref_result *result = NULL;

    (void)state;
    const nnref_case *c = written("a: [b] #\n'é", &(nnref_call)NNREF_CALL("tosa.concat", attrs, inputs, outputs));
    assert_string_equal(c->name, "a: [b] #\n'é");
    assert_int_equal(c->expect, NNREF_VALID);
    EXPECT_DATA(&c->expected[0], int32_t, 1, 2, 3);
    expect_pair("out/input1_0.npy");
    assert_int_equal(nnref_case_run(NULL, c, &result), NNREF_OK);
    EXPECT_DATA(nnref_result_output(result, 0), int32_t, 1, 2, 3);
    nnref_result_free(result);
}

static void attributes_survive_writing(void **state)
{
    const double floats[] = {0.1, 3, -0.0, 1e300, 0x1p-1074, 1 + 0x1p-24, 0.1F, 0x1p60, -INFINITY};
    const char *words[] = {"12", "true", "null", "", "~", "<<", ".inf", "*a", " x ", "?", "a,b"};
    nnref_attr attrs[] = {{"floats", NNREF_ATTR_FLOAT, NNREF_COUNT(floats), floats},
                          {"<<", NNREF_ATTR_STRING, NNREF_COUNT(words), (const void *)words},
                          {"../t", NNREF_ATTR_TENSOR, 1, &pair},
                          NNREF_INTS("ints", INT64_MIN, INT64_MAX),
                          NNREF_FLOATS("whole", 2)};
    nnref_tensor inputs[] = {{"input1", NNREF_FP32, 3, (int64_t[]){-1, -1, 2}, (const char *[]){"null", NULL, NULL}}};
    nnref_tensor outputs[] = {{"output", NNREF_NO_TYPE, NNREF_UNKNOWN}};

    (void)state;
    const nnref_case *c = written(NULL, &(nnref_call)NNREF_CALL("tosa.abs", attrs, inputs, outputs));
    assert_int_equal(c->expect, NNREF_ERROR);
    assert_memory_equal(files_attr(c, "floats")->values, floats, sizeof floats);
    for (size_t i = 0; i < NNREF_COUNT(words); i++)
        assert_string_equal(((const char *const *)files_attr(c, "<<")->values)[i], words[i]);
    EXPECT_DATA(files_attr(c, "../t")->values, int32_t, 1, 2);
    assert_memory_equal(files_attr(c, "ints")->values, attrs[3].values, 2 * sizeof(int64_t));
    assert_int_equal(files_attr(c, "whole")->kind, NNREF_ATTR_FLOAT);
    EXPECT_SHAPE(&c->inputs[0], -1, -1, 2);
    assert_string_equal(c->inputs[0].dim_names[0], "null");
    assert_null(c->inputs[0].dim_names[1]);
}

static void a_call_that_cannot_be_written_leaves_nothing(void **state)
{
    nnref_call call = {sizeof call, "tosa.abs", .inputs = &pair, .n_inputs = 1};
    nnref_batch *batch = batch_of("out", NULL, NULL);

    (void)state;
    nnref_batch_add_call(batch, "\xff", &call, NULL);
    commit(batch, NNREF_BAD_ARGUMENT, "not UTF-8");
    assert_int_equal(files_count("."), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(files_appear_on_commit),
        FOLDER_TEST(an_abandoned_batch_leaves_nothing),
        FOLDER_TEST(a_failed_rename_restores_the_folder),
        FOLDER_TEST(a_full_disk_changes_nothing),
        FOLDER_TEST(an_input_is_safe_under_any_name),
        FOLDER_TEST(a_link_is_replaced_not_followed),
        FOLDER_TEST(obstacles),
        FOLDER_TEST(names_stay_in_the_folder_and_apart),
        FOLDER_TEST(long_names_are_cut_but_stay_apart),
        FOLDER_TEST(a_call_loads_again),
        FOLDER_TEST(attributes_survive_writing),
        FOLDER_TEST(a_call_that_cannot_be_written_leaves_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
