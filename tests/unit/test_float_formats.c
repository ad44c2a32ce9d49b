/* Every conversion to and from the 8- and 16-bit float formats. The oracle shares nothing with the library: it lists
 * each format's values from its definition, and rounds by searching that list. */
#include <math.h>

#include "api_support.h"
#include "core/float_format.h"

typedef struct format {
    nnref_dtype dtype;
    int exponent_bits, fraction_bits;
    uint32_t largest; /* the code of the largest finite value */
    double maximum;   /* that value, as IEEE 754 or the OCP 8-bit specification states it */
    bool has_infinity;
} format;

static const format formats[] = {
    {NNREF_FP8E4M3, 4, 3, 0x7e, 448, false},
    {NNREF_FP8E5M2, 5, 2, 0x7b, 57344, true},
    {NNREF_FP16, 5, 10, 0x7bff, 65504, true},
    {NNREF_BF16, 8, 7, 0x7f7f, 0x1.fep127, true},
};

enum { MOST_VALUES = 8 << 15 };
static double samples[MOST_VALUES];

static uint32_t sign_bit(const format *f)
{
    return UINT32_C(1) << (f->exponent_bits + f->fraction_bits);
}

/* The value of a positive code, as if the format had no special ones. */
static double magnitude(const format *f, uint32_t code)
{
    int bias = (1 << (f->exponent_bits - 1)) - 1, exponent = (int)(code >> f->fraction_bits);
    double fraction = ldexp(code % (1U << f->fraction_bits), -f->fraction_bits);

    return exponent ? ldexp(1 + fraction, exponent - bias) : ldexp(fraction, 1 - bias);
}

static double slow_decode(const format *f, uint32_t code)
{
    uint32_t positive = code % sign_bit(f);
    double value = magnitude(f, positive);

    if (positive > f->largest)
        value = f->has_infinity && positive == f->largest + 1 ? INFINITY : NAN;
    return code == positive ? value : -value;
}

/* The nearest value, the even code on a tie. The code after the largest stands for overflow. */
static double slow_round(const format *f, double value)
{
    uint32_t below = 0, above = f->largest + 1;

    if (isnan(value))
        return value;
    while (above - below > 1) {
        uint32_t middle = (below + above) / 2;
        *(magnitude(f, middle) <= fabs(value) ? &below : &above) = middle;
    }
    double tie = (magnitude(f, below) + magnitude(f, above)) / 2;
    bool up = fabs(value) > tie || (fabs(value) == tie && above % 2 == 0);
    return copysign(slow_decode(f, up ? above : below), value);
}

static void expect_same(const format *f, double from, double got, double expected)
{
    if (isnan(expected) ? !isnan(got) : got != expected || !signbit(got) != !signbit(expected))
        fail_msg("%s: %a gave %a, not %a", nnref_dtype_name(f->dtype), from, got, expected);
}

static uint32_t code_at(const format *f, const void *data, size_t index)
{
    return sign_bit(f) == 0x80 ? ((const uint8_t *)data)[index] : ((const uint16_t *)data)[index];
}

/* A tensor of all the format's codes, in order. It lasts until the next call. */
static nnref_tensor all_codes(const format *f)
{
    static uint8_t narrow[1 << 8];
    static uint16_t wide[1 << 16];
    static int64_t count;

    count = 2 * (int64_t)sign_bit(f);
    for (size_t i = 0; i < NNREF_COUNT(wide); i++)
        narrow[i % 256] = (uint8_t)(wide[i] = (uint16_t)i);
    return count == 256 ? (nnref_tensor){"input", f->dtype, 1, &count, NULL, narrow, sizeof narrow}
                        : (nnref_tensor){"input", f->dtype, 1, &count, NULL, wide, sizeof wide};
}

static double next_single(double value, double toward)
{
    return nextafterf((float)value, (float)toward);
}

/* Lists every value, every tie and both neighbours of every tie, with both signs, then the extremes. */
static size_t list_samples(const format *f, double (*next)(double, double))
{
    size_t count = 0;

    for (uint32_t code = 0; code <= f->largest; code++) {
        double tie = (magnitude(f, code) + magnitude(f, code + 1)) / 2;
        samples[count++] = magnitude(f, code);
        samples[count++] = next(tie, 0);
        samples[count++] = tie;
        samples[count++] = next(tie, INFINITY);
    }
    samples[count++] = next(0, 1);
    samples[count++] = next(INFINITY, 0);
    samples[count++] = INFINITY;
    samples[count++] = NAN;
    for (size_t i = 0; i < count; i++)
        samples[count + i] = -samples[i];
    return 2 * count;
}

static nnref_result *cast(const nnref_tensor *input, nnref_dtype dtype)
{
    nnref_tensor output = {"output", dtype, NNREF_UNKNOWN};
    nnref_call call = {sizeof call, "tosa.cast", NO_ATTRS, input, 1, &output, 1};
    nnref_result *result;

    if (nnref_run(NULL, &call, &result) != NNREF_OK)
        fail_msg("%s", nnref_result_message(result));
    return result;
}

/* Casts a tensor, whose values are also in `samples`, to a format. */
static void expect_cast(const nnref_tensor *input, const format *to)
{
    nnref_result *result = cast(input, to->dtype);
    const void *codes = nnref_result_output(result, 0)->data;

    for (size_t i = 0; i < (size_t)input->shape[0]; i++)
        expect_same(to, samples[i], slow_decode(to, code_at(to, codes, i)), slow_round(to, samples[i]));
    nnref_result_free(result);
}

static void test_the_oracle_has_the_published_limits(void **state)
{
    (void)state;
    for (const format *f = formats; f < formats + NNREF_COUNT(formats); f++)
        assert_true(slow_decode(f, f->largest) == f->maximum && slow_round(f, 1.01) < 1.02);
    assert_true(slow_decode(&formats[0], 1) == 0x1p-9 && slow_decode(&formats[1], 1) == 0x1p-16);
    assert_true(slow_decode(&formats[2], 1) == 0x1p-24 && slow_decode(&formats[3], 1) == 0x1p-133);
    assert_true(slow_round(&formats[0], 464) == 448 && isnan(slow_round(&formats[0], 465)));
    assert_true(slow_round(&formats[2], 65519) == 65504 && isinf(slow_round(&formats[2], 65520)));
}

static void test_every_code_is_read(void **state)
{
    (void)state;
    for (const format *f = formats; f < formats + NNREF_COUNT(formats); f++) {
        nnref_tensor codes = all_codes(f);
        nnref_result *result = cast(&codes, NNREF_FP32);
        const float *widened = nnref_result_output(result, 0)->data;
        for (uint32_t code = 0; code < codes.shape[0]; code++) {
            expect_same(f, code, nnref_tensor_get(&codes, code), slow_decode(f, code));
            expect_same(f, code, widened[code], slow_decode(f, code));
        }
        nnref_result_free(result);
    }
}

/* The neighbours here are fp64's, which a conversion by way of fp32 would round twice. */
static void test_fp64_is_rounded_once_or_refused(void **state)
{
    (void)state;
    for (const format *f = formats; f < formats + NNREF_COUNT(formats); f++) {
        for (size_t i = list_samples(f, nextafter); i-- > 0;) {
            uint16_t code = 0;
            nnref_tensor tensor = {"x", f->dtype, 0, NULL, NULL, &code, sizeof code};
            double value = samples[i], rounded = slow_round(f, value);
            bool fits = isfinite(rounded) || isnan(value) || rounded == value;
            assert_int_equal(nnref_tensor_set(&tensor, 0, value), fits);
            expect_same(f, value, slow_decode(f, code_at(f, &code, 0)), fits ? rounded : 0);
        }
    }
}

static void test_a_kernels_rounding(void **state)
{
    (void)state;
    for (const format *f = formats; f < formats + NNREF_COUNT(formats); f++)
        for (size_t i = 0, count = list_samples(f, nextafter); i < count; i++)
            expect_same(f, samples[i], nnref_float_round(f->dtype, samples[i]), slow_round(f, samples[i]));
}

static void test_fp32_is_cast(void **state)
{
    static float singles[MOST_VALUES];

    (void)state;
    for (const format *f = formats; f < formats + NNREF_COUNT(formats); f++) {
        int64_t count = (int64_t)list_samples(f, next_single);
        for (int64_t i = 0; i < count; i++)
            singles[i] = (float)samples[i];
        expect_cast(TENSOR("input", NNREF_FP32, singles, count), f);
    }
}

static void test_every_code_is_cast_to_the_other_width(void **state)
{
    (void)state;
    for (const format *from = formats; from < formats + NNREF_COUNT(formats); from++) {
        nnref_tensor codes = all_codes(from);
        for (uint32_t code = 0; code < codes.shape[0]; code++)
            samples[code] = slow_decode(from, code);
        for (const format *to = formats; to < formats + NNREF_COUNT(formats); to++)
            if (sign_bit(to) != sign_bit(from))
                expect_cast(&codes, to);
    }
}

/* TOSA casts only the 16-bit formats to and from integers. */
static void test_integers_are_cast(void **state)
{
    static int32_t words[MOST_VALUES];
    static int16_t halves[1 << 16];
    static int8_t bytes[1 << 8];

    (void)state;
    for (const format *f = formats + 2; f < formats + NNREF_COUNT(formats); f++) {
        for (int i = 0; i < 1 << 8; i++)
            samples[i] = bytes[i] = (int8_t)(i + INT8_MIN);
        expect_cast(TENSOR("input", NNREF_INT8, bytes, 1 << 8), f);
        for (int i = 0; i < 1 << 16; i++)
            samples[i] = halves[i] = (int16_t)(i + INT16_MIN);
        expect_cast(TENSOR("input", NNREF_INT16, halves, 1 << 16), f);

        int64_t count = (int64_t)list_samples(f, nextafter);
        for (int64_t i = 0; i < count; i++) { /* rounds a tie's neighbours away from it, to the next integers */
            double value = i % 4 == 3 ? copysign(ceil(fabs(samples[i])), samples[i]) : trunc(samples[i]);
            samples[i] = words[i] = (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
        }
        expect_cast(TENSOR("input", NNREF_INT32, words, count), f);
    }
}

static double nearest_even_integer(double value)
{
    double below = floor(value), rest = value - below;

    return rest > 0.5 || (rest == 0.5 && fmod(below, 2) != 0) ? below + 1 : below;
}

static void test_every_number_is_cast_to_integers(void **state)
{
    static const nnref_dtype integers[] = {NNREF_INT8, NNREF_INT16, NNREF_INT32};

    (void)state;
    for (const format *f = formats + 2; f < formats + NNREF_COUNT(formats); f++) {
        nnref_tensor codes = all_codes(f);
        uint16_t *data = codes.data;
        for (size_t i = 0; i < 1 << 16; i++)
            data[i] = isnan(slow_decode(f, data[i])) ? 0 : data[i]; /* NaN is unpredictable */
        for (int k = 0; k < 3; k++) {
            nnref_result *result = cast(&codes, integers[k]);
            double limit = ldexp(1, (8 << k) - 1);
            for (int64_t i = 0; i < 1 << 16; i++)
                assert_int_equal(nnref_tensor_get_int(nnref_result_output(result, 0), i),
                                 (int64_t)nearest_even_integer(fmin(fmax(slow_decode(f, data[i]), -limit), limit - 1)));
            nnref_result_free(result);
        }
    }
}

/* 2^60 + 2^52 is a tie in bf16, and a double cannot hold its neighbours. */
static void test_a_wide_integer_is_rounded_once(void **state)
{
    const int64_t tie = (INT64_C(1) << 60) + (INT64_C(1) << 52);
    uint16_t code[1];
    const nnref_tensor *tensor = TENSOR("x", NNREF_BF16, code, 1);

    (void)state;
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        for (int64_t step = -1; step <= 1; step++) {
            assert_true(nnref_tensor_set_int(tensor, 0, sign * (tie + step)));
            assert_true(slow_decode(&formats[3], code[0]) == (double)sign * (step > 0 ? 0x1.02p60 : 0x1p60));
        }
    }
}

/* The values are those of the OCP microscaling formats' FP4 E2M1. The peers check the other small formats. */
static void test_a_format_without_nan_or_infinity_saturates(void **state)
{
    const double values[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
    uint8_t cell[1];
    const nnref_tensor *tensor = TENSOR("x", NNREF_FP4E2M1, cell, 1);

    (void)state;
    for (uint32_t code = 0; code < NNREF_COUNT(values); code++) {
        assert_true(nnref_float_decode(NNREF_FP4E2M1, code) == values[code]);
        assert_int_equal(nnref_float_encode(NNREF_FP4E2M1, -values[code]), code + 8);
    }
    assert_int_equal(nnref_float_encode(NNREF_FP4E2M1, 100), 7);
    assert_int_equal(nnref_float_encode(NNREF_FP4E2M1, -INFINITY), 15);
    assert_true(nnref_tensor_set(tensor, 0, 6.99) && cell[0] == 7);
    assert_false(nnref_tensor_set(tensor, 0, 7) || nnref_tensor_set(tensor, 0, NAN));
}

static void test_uint64_is_whole(void **state)
{
    uint64_t cell[1];
    const nnref_tensor *tensor = TENSOR("x", NNREF_UINT64, cell, 1);

    (void)state;
    assert_true(nnref_tensor_set_uint(tensor, 0, UINT64_MAX) && cell[0] == UINT64_MAX);
    assert_true(nnref_tensor_set(tensor, 0, 0x1.8p63) && nnref_tensor_get(tensor, 0) == 0x1.8p63);
    assert_false(nnref_tensor_set(tensor, 0, 0x1p64) || nnref_tensor_set_int(tensor, 0, -1));
    assert_false(nnref_tensor_set_uint(TENSOR("x", NNREF_INT64, cell, 1), 0, UINT64_C(1) << 63));
    assert_true(nnref_tensor_fill_random(tensor, 1, 0x1.4p63, 0x1.8p63));
    assert_true(cell[0] >= UINT64_C(0xa) << 60 && cell[0] <= UINT64_C(0xc) << 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_oracle_has_the_published_limits),
        cmocka_unit_test(test_every_code_is_read),
        cmocka_unit_test(test_fp64_is_rounded_once_or_refused),
        cmocka_unit_test(test_a_kernels_rounding),
        cmocka_unit_test(test_fp32_is_cast),
        cmocka_unit_test(test_every_code_is_cast_to_the_other_width),
        cmocka_unit_test(test_integers_are_cast),
        cmocka_unit_test(test_every_number_is_cast_to_integers),
        cmocka_unit_test(test_a_format_without_nan_or_infinity_saturates),
        cmocka_unit_test(test_uint64_is_whole),
        cmocka_unit_test(test_a_wide_integer_is_rounded_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
