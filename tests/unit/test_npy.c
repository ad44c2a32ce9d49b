/* .npy and raw files, built here byte by byte as NumPy's format describes them. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "case_files.h"

#define HEADER(descr, order, shape) "{'descr': '" descr "', 'fortran_order': " order ", 'shape': " shape ", }\n"
#define PUT(version, header, data) put_npy(version, header, data, sizeof(data) - 1)

static size_t put_npy(unsigned char version, const char *header, const void *data, size_t size)
{
    size_t length = strlen(header), start = version == 1 ? 10 : 12;
    unsigned char lead[12] = {0x93, 'N', 'U', 'M', 'P', 'Y', version, 0, length & 0xff, (length >> 8) & 0xff};
    FILE *stream = fopen("x.npy", "wb");

    assert_non_null(stream);
    size_t total = fwrite(lead, 1, start, stream);
    total += fwrite(header, 1, length, stream);
    total += fwrite(data, 1, size, stream);
    assert_int_equal(fclose(stream), 0);
    return total;
}

static nnref_tensor *load(const char *path, nnref_dtype dtype)
{
    nnref_tensor like = {"x", dtype, NNREF_UNKNOWN}, *tensor = NULL;
    nnref_error error;

    if (nnref_tensor_load(path, &like, &tensor, &error) != NNREF_OK)
        fail_msg("%s", error.message);
    assert_string_equal(tensor->name, "x");
    return tensor;
}

static void refused(nnref_dtype dtype, nnref_status status, const char *part)
{
    nnref_tensor like = {"x", dtype, NNREF_UNKNOWN}, *tensor = NULL;
    nnref_error error;
    nnref_status got = nnref_tensor_load("x.npy", &like, &tensor, &error);

    files_expect_message(error.message, part);
    assert_int_equal(got, status);
    assert_null(tensor);
}

static void expect_one_to_six(void)
{
    nnref_tensor *tensor = load("x.npy", NNREF_NO_TYPE);

    EXPECT_SHAPE(tensor, 2, 3);
    EXPECT_DATA(tensor, int16_t, 1, 2, 3, 4, 5, 6);
    nnref_tensor_free(tensor);
}

static void versions_byte_orders_and_layouts(void **state)
{
    (void)state;
    for (unsigned char version = 1; version <= 3; version++) {
        PUT(version, HEADER("<i2", "False", "(2, 3)"), "\1\0\2\0\3\0\4\0\5\0\6\0");
        expect_one_to_six();
    }
    PUT(1, HEADER(">i2", "False", "(2, 3)"), "\0\1\0\2\0\3\0\4\0\5\0\6");
    expect_one_to_six();
    PUT(1, HEADER(">i2", "True", "(2, 3)"), "\0\1\0\4\0\2\0\5\0\3\0\6");
    expect_one_to_six();
    PUT(1, "{\"shape\":(2L,3L,),\"fortran_order\":True,\"descr\":\"<i2\"}", "\1\0\4\0\2\0\5\0\3\0\6\0");
    expect_one_to_six();

    PUT(1, HEADER("|i1", "True", "(2, 3, 2)"), "\0\6\2\10\4\12\1\7\3\11\5\13");
    nnref_tensor *tensor = load("x.npy", NNREF_NO_TYPE);
    EXPECT_DATA(tensor, int8_t, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    nnref_tensor_free(tensor);
}

static void the_wanted_type_settles_only_ambiguous_codes(void **state)
{
    static const struct {
        const char *descr;
        nnref_dtype like, read;
    } rows[] = {{"|i1", NNREF_NO_TYPE, NNREF_INT8},    {"|i1", NNREF_INT4, NNREF_INT4},
                {"<i8", NNREF_NO_TYPE, NNREF_INT64},   {"<i8", NNREF_INT48, NNREF_INT48},
                {"<i8", NNREF_SHAPE, NNREF_SHAPE},     {"|u1", NNREF_NO_TYPE, NNREF_UINT8},
                {"|u1", NNREF_FP8E5M2, NNREF_FP8E5M2}, {"<f1", NNREF_NO_TYPE, NNREF_FP8E5M2},
                {"|V1", NNREF_FP8E4M3, NNREF_FP8E4M3}, {"|V2", NNREF_NO_TYPE, NNREF_BF16},
                {"<u2", NNREF_BF16, NNREF_BF16},       {"<f2", NNREF_BF16, NNREF_FP16},
                {"<i4", NNREF_INT8, NNREF_INT32},      {"<f8", NNREF_FP32, NNREF_FP64}};
    char header[128];

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(rows); i++) {
        (void)snprintf(header, sizeof header, HEADER("%s", "False", "()"), rows[i].descr);
        put_npy(1, header, &(int64_t){0}, (size_t)(rows[i].descr[2] - '0'));
        nnref_tensor *tensor = load("x.npy", rows[i].like);
        assert_int_equal(tensor->dtype, rows[i].read);
        nnref_tensor_free(tensor);
    }
    PUT(1, HEADER("<V1", "False", "()"), "\1");
    refused(NNREF_NO_TYPE, NNREF_UNREADABLE, "ambiguous");
}

static void narrow_integers_are_range_checked(void **state)
{
    (void)state;
    PUT(1, HEADER("|i1", "False", "(3,)"), "\xf8\7\10");
    refused(NNREF_INT4, NNREF_UNREADABLE, "element 2 is 8, which is outside int4");
    PUT(1, HEADER("<i8", "False", "(2,)"), "\0\0\0\0\0\x80\xff\xff\0\0\0\0\0\x80\0\0");
    refused(NNREF_INT48, NNREF_UNREADABLE, "element 1 is 140737488355328");
    PUT(1, HEADER("|u1", "False", "(2,)"), "\3\4");
    refused(NNREF_UINT2, NNREF_UNREADABLE, "element 1 is 4, which is outside uint2");
    PUT(1, HEADER("<V1", "False", "(2,)"), "\17\20");
    refused(NNREF_FP4E2M1, NNREF_UNREADABLE, "element 1 is the code 16, which is outside fp4e2m1");
}

static void the_low_bits_of_ml_dtypes_get_their_sign(void **state)
{
    (void)state;
    PUT(1, HEADER("<V1", "False", "(3,)"), "\17\10\7");
    nnref_tensor *tensor = load("x.npy", NNREF_INT4);
    EXPECT_DATA(tensor, int8_t, -1, -8, 7);
    nnref_tensor_free(tensor);
}

#define EIGHT "1, 1, 1, 1, 1, 1, 1, 1, "

static void malformed_files(void **state)
{
    static const struct {
        const char *header, *message;
        nnref_status status;
    } rows[] = {
        {HEADER("<f4", "False", "(2,)"), "4 bytes of data, but fp32 [2] takes 8", NNREF_UNREADABLE},
        {HEADER("|i1", "False", "(2,)"), "4 bytes of data, but int8 [2] takes 2", NNREF_UNREADABLE},
        {HEADER("<c8", "False", "()"), "'<c8' is not one of nnref's", NNREF_UNREADABLE},
        {HEADER("|O", "False", "()"), "'|O' is not", NNREF_UNREADABLE},
        {HEADER("<f4", "False", "(-1,)"), "malformed", NNREF_UNREADABLE},
        {HEADER("<f4", "False", "(9223372036854775808,)"), "malformed", NNREF_UNREADABLE},
        {HEADER("<f4", "0", "()"), "malformed", NNREF_UNREADABLE},
        {"{'descr': [('a', '<f4')]}", "structured", NNREF_UNREADABLE},
        {"{'descr': '<f4', 'shape': ()}", "lacks", NNREF_UNREADABLE},
        {HEADER("<f4", "False", "(4294967296, 4294967296)"), "overflows", NNREF_LIMIT},
        {HEADER("<f4", "False", "(" EIGHT EIGHT EIGHT EIGHT EIGHT ")"), "rank", NNREF_LIMIT},
    };

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(rows); i++) {
        PUT(1, rows[i].header, "abcd");
        refused(NNREF_NO_TYPE, rows[i].status, rows[i].message);
    }
    PUT(4, HEADER("<f4", "False", "()"), "abcd");
    refused(NNREF_NO_TYPE, NNREF_UNREADABLE, "version 4.0");
    for (size_t size = PUT(2, HEADER("<f4", "False", "()"), "abcd"); size-- > 0;) {
        assert_int_equal(truncate("x.npy", (off_t)size), 0);
        refused(NNREF_NO_TYPE, NNREF_UNREADABLE, "x.npy: ");
    }
}

static void writing_to_a_large_tensor_leaves_its_file(void **state)
{
    static const char zeros[100000];

    (void)state;
    put_npy(1, HEADER("|i1", "False", "(100000,)"), zeros, sizeof zeros);
    for (int round = 0; round < 2; round++) {
        nnref_tensor *tensor = load("x.npy", NNREF_NO_TYPE);
        files_expect_data(tensor, zeros, sizeof zeros);
        assert_true(nnref_tensor_set_int(tensor, 99999, 1));
        nnref_tensor_free(tensor);
    }
}

static void a_case_must_agree_with_its_file(void **state)
{
    (void)state;
    PUT(1, HEADER("<i2", "False", "(2,)"), "\1\0\2\0");
    EXPECT_DATA(&files_case("op: tosa.abs\ninputs: {input1: {file: x.npy}}")->inputs[0], int16_t, 1, 2);
    files_refused("op: tosa.abs\ninputs: {input1: {file: x.npy, dtype: fp16}}", NNREF_UNREADABLE,
                  ":2:25: x.npy holds int16, but the dtype is fp16");
    files_refused("op: tosa.abs\ninputs: {input1: {file: x.npy, shape: [1, 2]}}", NNREF_UNREADABLE,
                  "x.npy has shape [2], but the shape is [1, 2]");
}

static void raw_buffers_take_type_and_shape_from_the_caller(void **state)
{
    nnref_tensor like = {"x", NNREF_INT16, 1, (int64_t[]){2}}, *tensor = NULL;
    nnref_error error;

    (void)state;
    files_put("x.bin", "\1\2\xff\xff", 4);
    assert_int_equal(nnref_tensor_load("x.bin", &like, &tensor, NULL), NNREF_OK);
    EXPECT_DATA(tensor, int16_t, 513, -1);
    nnref_tensor_free(tensor);
    like.dtype = NNREF_FP32;
    assert_int_equal(nnref_tensor_load("x.bin", &like, &tensor, &error), NNREF_UNREADABLE);
    assert_string_equal(error.message, "x.bin: 4 bytes of data, but fp32 [2] takes 8");
    assert_int_equal(nnref_tensor_load("x.bin", NULL, &tensor, &error), NNREF_UNREADABLE);
    files_expect_message(error.message, "needs its type");
    like.shape = NULL;
    assert_int_equal(nnref_tensor_load("x.bin", &like, &tensor, NULL), NNREF_BAD_ARGUMENT);
}

static void expect_written(const nnref_tensor *tensor, const char *descr, const char *shape, const void *data)
{
    char file[160] = "\x93NUMPY\1\0\x76", header[128];
    nnref_batch *batch = NULL;

    assert_int_equal(nnref_batch_open(".", &batch, NULL), NNREF_OK);
    nnref_batch_add_tensor(batch, "x.npy", tensor, NULL);
    assert_int_equal(nnref_batch_commit(batch, NULL), NNREF_OK);
    nnref_batch_free(batch);
    (void)snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': False, 'shape': %s, }", descr, shape);
    (void)snprintf(file + 10, sizeof file - 10, "%-117s\n", header);
    memcpy(file + 128, data, tensor->bytes);
    files_expect("x.npy", file, 128 + tensor->bytes);
}

static void every_type_is_written_with_arms_code(void **state)
{
    static const char *const codes[] = {NULL,  "|b1", "|i1", "|i1", "<i2", "<i4", "<i8", "<i8", "|u1", "<u2",
                                        "<V1", "|u1", "<f2", "<V2", "<f4", "<f8", "<i8", "<u2", "<u4", "<u8",
                                        "|u1", "|i1", "|u1", "<V1", "<V1", "<V1", "<V1", "<V1", "<V1", "|u1"};
    int64_t zero = 0;

    (void)state;
    for (nnref_dtype dtype = NNREF_BOOL; nnref_dtype_name(dtype); dtype++) {
        if (nnref_dtype_blocks(dtype).size) /* which has two files */
            continue;
        assert_in_range(dtype, 1, NNREF_COUNT(codes) - 1);
        expect_written(&(nnref_tensor){.dtype = dtype, .data = &zero, .bytes = nnref_dtype_size(dtype)}, codes[dtype],
                       "()", &zero);
    }
    int16_t values[] = {1, 258};
    uint8_t flags[] = {0, 200};
    expect_written(&(nnref_tensor)NNREF_TENSOR("x", NNREF_INT16, values, 1, 2), "<i2", "(1, 2)", "\1\0\2\1");
    expect_written(&(nnref_tensor)NNREF_TENSOR("x", NNREF_BOOL, flags, 2), "|b1", "(2,)", "\0\1");
    expect_written(&(nnref_tensor){"x", NNREF_FP32, 2, (int64_t[]){0, 3}}, "<f4", "(0, 3)", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(versions_byte_orders_and_layouts),
        FOLDER_TEST(the_wanted_type_settles_only_ambiguous_codes),
        FOLDER_TEST(narrow_integers_are_range_checked),
        FOLDER_TEST(the_low_bits_of_ml_dtypes_get_their_sign),
        FOLDER_TEST(malformed_files),
        FOLDER_TEST(writing_to_a_large_tensor_leaves_its_file),
        FOLDER_TEST(a_case_must_agree_with_its_file),
        FOLDER_TEST(raw_buffers_take_type_and_shape_from_the_caller),
        FOLDER_TEST(every_type_is_written_with_arms_code),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
