/* The FlatBuffers reader and writer on a schema with the kinds of field that TOSA's lacks. */
#include <stdlib.h>
#include <string.h>

#include "case_files.h"
#include "formats/flatbuffer/flatbuffer.h"

typedef struct demo {
    int64_t code, absent;
    nnref_flat_list offsets, scales, flags;
} demo;

static const nnref_flat_field fields[] = {
    {"code", offsetof(demo, code), NNREF_FLAT_INT8},
    {"offsets", offsetof(demo, offsets), NNREF_FLAT_INT64, .is_vector = true},
    {"scales", offsetof(demo, scales), NNREF_FLAT_UINT32, .is_vector = true},
    {"flags", offsetof(demo, flags), NNREF_FLAT_INT8, .is_vector = true},
    {"absent", offsetof(demo, absent), NNREF_FLAT_INT32, .fallback = 9},
};
static const nnref_flat_table table = {"Demo", sizeof(demo), fields, NNREF_COUNT(fields)};
static const nnref_flat_schema schema = {.identifier = "DEMO"};

/* From the Builder of Python's flatbuffers package: code -3, offsets [-5, 2^40], scales [0.5], flags [-1, 7]. */
static const unsigned char built[] = {
    24, 0,  0, 0, 68, 69, 77, 79, 0, 0,  0,   0,   12,  0,   20,  0,   19,  0,   12, 0, 8, 0,   4, 0, 12, 0, 0,
    0,  16, 0, 0, 0,  20, 0,  0,  0, 24, 0,   0,   0,   0,   0,   0,   253, 2,   0,  0, 0, 255, 7, 0, 0,  1, 0,
    0,  0,  0, 0, 0,  63, 2,  0,  0, 0,  251, 255, 255, 255, 255, 255, 255, 255, 0,  0, 0, 0,   0, 1, 0,  0};

static void expect_list(nnref_flat_list list, const int64_t *expected, size_t count)
{
    assert_int_equal(list.count, count);
    assert_memory_equal(list.items, expected, count * sizeof *expected);
}

/* Checks the values if the file can be read and, with `again`, also after writing them. */
static nnref_status decode(const void *bytes, size_t size, bool again)
{
    nnref_loader *loader = nnref_loader_new(NULL);
    nnref_flat_document document = {loader, &(nnref_file){"demo", bytes, size}, &schema};
    demo read = {0};
    bool done = nnref_flat_decode(&document, &table, &read);

    if (done) {
        assert_int_equal(read.code, -3);
        assert_int_equal(read.absent, 9);
        expect_list(read.offsets, (int64_t[]){-5, INT64_C(1) << 40}, 2);
        expect_list(read.scales, (int64_t[]){0x3f000000}, 1);
        expect_list(read.flags, (int64_t[]){-1, 7}, 2);
    }
    if (done && again) {
        nnref_flat_list written = nnref_flat_encode(&loader->arena, &schema, &table, &read);
        assert_int_equal(decode(written.items, written.count, false), NNREF_OK);
    }
    nnref_status status = loader->status;
    nnref_arena_free(&document.scratch);
    nnref_loader_free(loader);
    return status;
}

static void another_schema_is_read_and_written(void **state)
{
    (void)state;
    assert_int_equal(decode(built, sizeof built, true), NNREF_OK);
}

static void a_file_cut_short_is_refused(void **state)
{
    (void)state;
    for (size_t size = 1; size < sizeof built; size++) {
        void *part = test_malloc(size);
        assert_int_equal(decode(memcpy(part, built, size), size, false), NNREF_UNREADABLE);
        test_free(part);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_schema_is_read_and_written),
        cmocka_unit_test(a_file_cut_short_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
