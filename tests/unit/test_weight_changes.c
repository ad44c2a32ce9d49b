/* A product whose weights are changed as they are read: the tuned kernel against the plain one, and that against a
 * changed copy. */
#include "families/window.h"
#include "tuned_support.h"

static const struct {
    nnref_dtype input, weight, acc;
} rows[] = {{NNREF_FP32, NNREF_FP32, NNREF_FP32}, {NNREF_BF16, NNREF_BF16, NNREF_FP32},
            {NNREF_FP16, NNREF_FP16, NNREF_FP32}, {NNREF_FP32, NNREF_FP32, NNREF_FP64},
            {NNREF_FP64, NNREF_BF16, NNREF_FP64}, {NNREF_FP64, NNREF_FP64, NNREF_FP64}};

/* A third has all of its type's bits, so its products are never exact. */
static void take_thirds(const void *how, const nnref_view *weights)
{
    (void)how;
    for (int64_t i = 0; i < weights->count; i++)
        nnref_store(weights, i, nnref_real(nnref_load(weights, i).f / 3));
}

static const nnref_weight_change thirds = {take_thirds};

static bool convolve(const nnref_args *x, const void *conv)
{
    return x->tuned ? x->tuned->conv(x, conv) : nnref_convolve(x, conv) == NNREF_OK;
}

static bool convolve_copy_if_plain(const nnref_args *x, const void *conv)
{
    nnref_conv changed = *(const nnref_conv *)conv;
    nnref_args unchanged = *x;

    if (x->tuned)
        return convolve(x, conv);
    changed.weight = nnref_temporary_like(x->job, &changed.weight, changed.acc_t);
    for (int64_t i = 0; i < changed.weight.count; i++)
        nnref_store(&changed.weight, i, nnref_real(nnref_load(&((const nnref_conv *)conv)->weight, i).f / 3));
    unchanged.weight_change = NULL;
    return convolve(&unchanged, &changed);
}

static void every_type_and_layout(void **state)
{
    static const int64_t pixel_counts[] = {1, 5, 14};
    trial_counts counts = {0};

    (void)state;
    for (uint64_t seed = 0; seed < 12 * NNREF_COUNT(rows); seed++) {
        trial t = trial_begin(seed);
        size_t row = seed / 12;
        int64_t pixels = pixel_counts[seed % 3], inner = TRIAL_PICK(&t, 7, 600), columns = TRIAL_PICK(&t, 5, 64);
        bool is_by_rows = seed & 1;
        nnref_conv c = {{NNREF_UNIT_AXIS, NNREF_UNIT_AXIS, NNREF_UNIT_AXIS},
                        1,
                        1,
                        inner,
                        columns,
                        .input = trial_input(&t, rows[row].input, pixels * inner, INT16_MAX),
                        .weight = trial_input(&t, rows[row].weight, inner * columns, INT16_MAX),
                        .output = trial_output(&t, rows[row].acc, pixels * columns),
                        .input_at = {.channel = 1, .axis = {0, 0, inner}},
                        .weight_at = {.channel = is_by_rows ? columns : 1, .batch = is_by_rows ? 1 : inner},
                        .output_at = {.group = pixels * columns, .channel = 1, .axis = {0, 0, columns}},
                        .acc_t = rows[row].acc};
        c.axis[2].in = c.axis[2].out = pixels;
        trial_agree(&t, (nnref_args){.weight_change = &thirds}, &c.output,
                    seed % 12 < 6 ? convolve : convolve_copy_if_plain, &c, &counts);
    }
    assert_int_equal(counts.declined, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_type_and_layout)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
