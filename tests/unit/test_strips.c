/* The loops over strips against the functions of one element, and those against the C library. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "accuracy/estimate.h"
#include "core/random.h"
#include "core/spacing.h"

enum { CODES = 1 << 16 };

static void assert_same(double a, double b)
{
    assert_true(isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b));
}

/* Every code of a narrow type, and random ones of the others, at an odd address. */
static nnref_view some_codes(nnref_dtype dtype)
{
    static char room[CODES * sizeof(double) + 1];
    size_t size = nnref_dtypes[dtype].size;
    uint64_t state = dtype;

    for (int64_t i = 0; i < CODES; i++)
        nnref_store_bits(room + 1, size, i, size <= 2 ? (uint64_t)i : nnref_random_next(&state));
    return (nnref_view){dtype, .count = size == 1 ? 1 << nnref_dtypes[dtype].bits : CODES - 3, .data = room + 1};
}

static void strips_have_the_elements(void **state)
{
    double strip[NNREF_STRIP];

    (void)state;
    for (nnref_dtype dtype = NNREF_BOOL; dtype <= NNREF_FP8E8M0; dtype++) {
        nnref_view view = some_codes(dtype);
        for (int64_t first = 0; first < view.count; first += NNREF_STRIP) {
            int length = nnref_strip_length(first, view.count);
            nnref_load_strip(&view, first, length, strip);
            for (int i = 0; i < length; i++)
                assert_same(strip[i], nnref_load_real(&view, first + i));
        }
    }
}

static void estimates_are_those_of_single_elements(void **state)
{
    static const nnref_dtype types[] = {NNREF_FP16, NNREF_BF16, NNREF_FP32, NNREF_FP64};
    static const double exponents[] = {2, 3, 1, 0, -0.5, 1e30, INFINITY, NAN};
    nnref_view view = some_codes(NNREF_BF16);
    nnref_strip x;
    nnref_estimates sigmoids, powers;

    (void)state;
    for (int64_t n = 0; n * NNREF_STRIP < view.count; n++) {
        nnref_dtype t = types[n % 4];
        double b = exponents[n / 4 % 8];
        int length = nnref_strip_length(n * NNREF_STRIP, view.count);
        nnref_load_strip(&view, n * NNREF_STRIP, length, x);
        for (int i = 0; i < length; i++)
            sigmoids.value[i] = nnref_sigmoid(x[i]);
        nnref_sigmoid_errors(t, length, x, &sigmoids);
        nnref_powers(t, length, x, b, &powers);
        for (int i = 0; i < length; i++) {
            nnref_estimate power = nnref_power(t, nnref_exactly(x[i]), nnref_exactly(b));
            assert_same(sigmoids.error[i], nnref_estimate_sigmoid(t, x[i]).error);
            assert_same(powers.value[i], power.value);
            assert_same(powers.error[i], power.error);
        }
    }
}

static void magnitudes_leave_out_zeros(void **state)
{
    static const nnref_dtype types[] = {NNREF_FP8E5M2, NNREF_FP16, NNREF_BF16, NNREF_FP32, NNREF_FP64};

    (void)state;
    for (size_t t = 0; t < sizeof types / sizeof *types; t++) {
        uint64_t room[100] = {0};
        nnref_view view = {types[t], .count = 99, .data = room};
        double subnormal = nnref_normal_min(view.dtype) / 2;
        nnref_store(&view, 3, nnref_real(-0.0));
        assert_same(nnref_magnitudes_of(&view).least, INFINITY);
        assert_same(nnref_magnitudes_of(&view).greatest, 0);
        nnref_store(&view, 40, nnref_real(-6));
        nnref_store(&view, 41, nnref_real(4));
        nnref_store(&view, 98, nnref_real(-subnormal));
        assert_same(nnref_magnitudes_of(&view).least, subnormal);
        assert_same(nnref_magnitudes_of(&view).greatest, 6);
        nnref_store(&view, 0, nnref_real(NAN));
        assert_same(nnref_magnitudes_of(&view).least, subnormal);
        assert_same(nnref_magnitudes_of(&view).greatest, NAN);
    }
}

static void every_place_of_every_length_counts(void **state)
{
    (void)state;
    for (int length = 1; length <= NNREF_STRIP; length++) {
        for (int at = 0; at < length; at++) {
            double strip[NNREF_STRIP];
            for (int i = 0; i < NNREF_STRIP; i++)
                strip[i] = i >= length ? 100 : i == at ? -1 : -2;
            assert_same(nnref_strip_greatest(strip, length), -1);
            assert_same(nnref_strip_squares(strip, length), 4 * length - 3);
        }
    }
}

static void hypot_has_the_whole_range(void **state)
{
    (void)state;
    for (int exponent = -1074; exponent <= 1021; exponent++)
        assert_same(nnref_hypot(ldexp(-3, exponent), ldexp(4, exponent)), ldexp(5, exponent));
    assert_same(nnref_hypot(0, 0), 0);
    assert_same(nnref_hypot(DBL_MIN, DBL_MAX), DBL_MAX);
    assert_same(nnref_hypot(1, INFINITY), INFINITY);
    assert_same(nnref_hypot(NAN, 1), NAN);
}

static void gaps_are_those_of_nextafter(void **state)
{
    nnref_view view = some_codes(NNREF_FP32);

    (void)state;
    for (int64_t i = 0; i < view.count; i++) {
        double size = fabs(nnref_load(&view, i).f);
        if (!(size < FLT_MAX))
            continue;
        assert_same(nnref_gap_at(nnref_spacing_of(NNREF_FP32), -size), nextafterf((float)size, INFINITY) - size);
        assert_same(nnref_gap_at(nnref_spacing_of(NNREF_FP64), size), nextafter(size, INFINITY) - size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_have_the_elements),           cmocka_unit_test(magnitudes_leave_out_zeros),
        cmocka_unit_test(every_place_of_every_length_counts), cmocka_unit_test(hypot_has_the_whole_range),
        cmocka_unit_test(gaps_are_those_of_nextafter),        cmocka_unit_test(estimates_are_those_of_single_elements)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
