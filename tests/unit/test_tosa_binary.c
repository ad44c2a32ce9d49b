/* .tosa flatbuffers, laid out here byte by byte. Slots and enum values are those of Arm's tosa.fbs. */
#include <string.h>

#include "tosa_support.h"

enum { CLAMP = 11, CONST = 67, CAST_TO_BLOCK_SCALED = 78 };
enum { INT16 = 4 };
#define SLOT(n) (1U << (n))

static unsigned char file[1 << 20];
static size_t size;

static void put(size_t at, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        file[at + i] = (unsigned char)(value >> 8 * i);
}

static size_t append(size_t bytes)
{
    assert_true(size + bytes <= sizeof file);
    memset(file + size, 0, bytes);
    size += bytes;
    return size - bytes;
}

/* The next thing appended is what the offset at `link` leads to. */
static void link_here(size_t link)
{
    put(link, size - link, 4);
}

/* Every slot takes 8 bytes. */
static size_t field(size_t table, size_t slot)
{
    return table + 4 + 8 * slot;
}

static size_t add_table(size_t link, unsigned present)
{
    size_t slots = 0;

    while (present >> slots)
        slots++;
    size_t vtable = append(4 + 2 * slots);
    put(vtable, 4 + 2 * slots, 2);
    put(vtable + 2, field(0, slots), 2);
    for (size_t i = 0; i < slots; i++)
        put(vtable + 4 + 2 * i, present & SLOT(i) ? field(0, i) : 0, 2);
    link_here(link);
    size_t table = append(field(0, slots));
    put(table, table - vtable, 4);
    return table;
}

static size_t add_vector(size_t link, size_t count, size_t width)
{
    link_here(link);
    put(append(4), count, 4);
    return append(count * width);
}

static void add_bytes(size_t link, const char *bytes, size_t count)
{
    memcpy(file + add_vector(link, count, 1), bytes, count);
}

static void add_text(size_t link, const char *text)
{
    add_bytes(link, text, strlen(text));
    append(1);
}

static void add_one_name(size_t link, const char *name)
{
    add_text(add_vector(link, 1, 4), name);
}

/* An int16 tensor of shape [3]. */
static size_t add_tensor(size_t link, const char *name, unsigned more)
{
    size_t tensor = add_table(link, SLOT(0) | SLOT(1) | SLOT(2) | more);

    add_text(field(tensor, 0), name);
    put(add_vector(field(tensor, 1), 1, 4), 3, 4);
    put(field(tensor, 2), INT16, 4);
    return tensor;
}

typedef struct places {
    size_t version, block, constant, clamp;
} places;

#define VALUES "\x00\xff\x05\x00\x00\x01" /* -256, 5, 256 */

static size_t add_operators(size_t link)
{
    size_t operators = add_vector(link, 2, 4);
    size_t constant = add_table(operators, SLOT(0) | SLOT(4));
    size_t clamp = add_table(operators + 4, SLOT(6) - 1);
    size_t limits = add_table(field(clamp, 2), SLOT(3) - 1);

    put(field(constant, 0), CONST, 4);
    add_one_name(field(constant, 4), "c");
    put(field(clamp, 0), CLAMP, 4);
    put(field(clamp, 1), CLAMP, 1);
    add_bytes(field(limits, 0), "\xfe\xff\0\0\0\0\0\0", 8);
    add_bytes(field(limits, 1), "\x64\0", 2);
    put(field(limits, 2), 1, 4);
    add_one_name(field(clamp, 3), "c");
    add_one_name(field(clamp, 4), "y");
    add_text(field(add_table(field(clamp, 5), SLOT(0)), 0), "net.py:7");
    return clamp;
}

/* y = clamp(c, -2, 100). Nothing is aligned. `more` gives the constant further slots. */
static places make_graph(unsigned more)
{
    places p;

    size = 0;
    memcpy(file + append(8) + 4, "TOSA", sizeof "TOSA");
    size_t root = add_table(0, SLOT(0) | SLOT(1));
    p.version = add_table(field(root, 0), SLOT(4) - 1);
    put(field(p.version, 0), 1, 4);
    size_t region = add_table(add_vector(field(root, 1), 1, 4), SLOT(0) | SLOT(1));
    add_text(field(region, 0), "main");
    p.block = add_table(add_vector(field(region, 1), 1, 4), SLOT(0) | SLOT(1) | SLOT(2) | SLOT(4));
    add_text(field(p.block, 0), "main");
    p.clamp = add_operators(field(p.block, 1));
    size_t tensors = add_vector(field(p.block, 2), 2, 4);
    p.constant = add_tensor(tensors, "c", SLOT(3) | more);
    add_bytes(field(p.constant, 3), VALUES, 6);
    add_tensor(tensors + 4, "y", 0);
    add_one_name(field(p.block, 4), "y");
    return p;
}

static const char *saved(void)
{
    files_put("graph.tosa", file, size);
    return "graph.tosa";
}

static void a_graph_runs(void **state)
{
    (void)state;
    make_graph(0);
    const nnref_case *c = tosa_load(saved());
    assert_string_equal(c->name, "graph");
    assert_string_equal(files_node(c, 1)->op, "tosa.clamp");
    assert_string_equal(files_node(c, 1)->location, "net.py:7");
    TOSA_ASSERT_OUTPUT(c, -2, 5, 100);
}

static void data_may_follow_the_flatbuffer(void **state)
{
    (void)state;
    places p = make_graph(SLOT(7) | SLOT(8));
    put(field(p.constant, 7), 1, 8); /* the writer's placeholder */
    TOSA_ASSERT_OUTPUT(tosa_load(saved()), -2, 5, 100);

    put(field(p.constant, 7), size, 8);
    put(field(p.constant, 8), 6, 8);
    put(append(6), 0x000900080007, 6);
    TOSA_ASSERT_OUTPUT(tosa_load(saved()), 7, 8, 9);

    put(field(p.constant, 8), 5, 8);
    files_path_refused(saved(), NNREF_UNREADABLE, "\"c\" has 5 bytes of data, but 3 elements of int16 take 6");
    put(field(p.constant, 8), 7, 8);
    files_path_refused(saved(), NNREF_UNREADABLE, "past the end");
    put(field(p.constant, 8), UINT64_MAX, 8);
    files_path_refused(saved(), NNREF_UNREADABLE, "past the end");
}

static void later_features_are_unsupported(void **state)
{
    (void)state;
    put(field(make_graph(0).clamp, 0), CAST_TO_BLOCK_SCALED, 4);
    tosa_assert_verdict(tosa_load(saved()), NNREF_UNSUPPORTED, "has removed this operator");
    put(field(make_graph(0).clamp, 0), 4000, 4);
    tosa_assert_verdict(tosa_load(saved()), NNREF_UNSUPPORTED, "operator number 4000");
    make_graph(SLOT(14));
    tosa_assert_verdict(tosa_load(saved()), NNREF_UNSUPPORTED, "field 14 of TosaTensor");

    places p = make_graph(0);
    put(field(p.version, 0), 2, 4);
    put(field(p.block, 1), UINT32_MAX, 4); /* nothing but the version is read */
    tosa_assert_verdict(tosa_load(saved()), NNREF_UNSUPPORTED, "TOSA version 2.0.0");
}

static void damage_is_refused_with_its_place(void **state)
{
    (void)state;
    put(field(make_graph(0).constant, 1), 1U << 30, 4);
    files_path_refused(saved(), NNREF_UNREADABLE, "graph.tosa: regions[0].blocks[0].tensors[0].shape: ");
    file[4] = 'X';
    files_path_refused(saved(), NNREF_UNREADABLE, "not a TOSA flatbuffer");
}

static void every_truncation_is_refused(void **state)
{
    (void)state;
    make_graph(0);
    while (size--)
        files_path_refused(saved(), NNREF_UNREADABLE, "graph.tosa: ");
}

/* The sanitizers do most of the checking here. */
static void no_changed_byte_does_harm(void **state)
{
    static const unsigned char changes[] = {0x01, 0x04, 0x80, 0xff};
    size_t accepted = 0;
    size_t refused = 0;

    (void)state;
    make_graph(SLOT(4) | SLOT(5) | SLOT(7) | SLOT(8));
    for (size_t i = 0; i < size * sizeof changes; i++) {
        nnref_cases *cases;
        file[i / sizeof changes] ^= changes[i % sizeof changes];
        nnref_status status = nnref_cases_load(NULL, saved(), &cases, NULL);
        file[i / sizeof changes] ^= changes[i % sizeof changes];
        if (status == NNREF_OK)
            assert_in_range(nnref_case_run(NULL, nnref_cases_at(cases, 0), NULL), NNREF_OK, NNREF_ILLEGAL);
        else
            assert_true(status == NNREF_UNREADABLE || status == NNREF_LIMIT);
        accepted += status == NNREF_OK;
        refused += status != NNREF_OK;
        nnref_cases_free(cases);
    }
    assert_true(accepted > 0 && refused > 0);
}

/* Makes all of the offsets in a vector lead where its first one does. */
static void share(size_t vector, size_t count)
{
    size_t target = vector + (file[vector] | file[vector + 1] << 8 | file[vector + 2] << 16);

    for (size_t i = 1; i < count; i++)
        put(vector + 4 * i, target - (vector + 4 * i), 4);
}

static void shared_parts_cannot_multiply(void **state)
{
    const size_t count = 50000;

    (void)state;
    size_t operators = add_vector(field(make_graph(0).block, 1), count, 4);
    size_t op = add_table(operators, SLOT(0) | SLOT(3));
    size_t inputs = add_vector(field(op, 3), count, 4);
    put(field(op, 0), CONST, 4);
    add_text(inputs, "c");
    share(operators, count);
    share(inputs, count);
    files_path_refused(saved(), NNREF_LIMIT, "shared parts");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graph_runs),
        cmocka_unit_test(data_may_follow_the_flatbuffer),
        cmocka_unit_test(later_features_are_unsupported),
        cmocka_unit_test(damage_is_refused_with_its_place),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(no_changed_byte_does_harm),
        cmocka_unit_test(shared_parts_cannot_multiply),
    };

    return cmocka_run_group_tests(tests, files_enter, files_leave);
}
