#include "reference/fixed_point.h"

#include <math.h>
#include <stdlib.h>

static int64_t power(int exponent)
{
    return INT64_C(1) << exponent;
}

/* Of a positive 32-bit number. */
static int leading_zeros(int64_t value)
{
    return __builtin_clz((uint32_t)value | 1);
}

nnref_multiplier nnref_multiplier_of(double real)
{
    nnref_multiplier m = {0};

    m.mantissa = (int64_t)round(ldexp(frexp(fmax(fmin(real, 0x1p31), -0x1p31), &m.shift), 31));
    if (m.mantissa == power(31))
        m = (nnref_multiplier){power(30), m.shift + 1};
    return m.shift < -31 ? (nnref_multiplier){0} : m;
}

int64_t nnref_fixed_rescale_wide(int64_t value, nnref_multiplier m)
{
    int64_t mantissa = nnref_min((m.mantissa + power(15)) >> 16, INT16_MAX);
    int right = (int)nnref_max(15 - m.shift, 1);

    return (nnref_fixed_saturate(value, 48) * mantissa + power(right - 1)) >> right;
}

/* A constant is given in 32 bits. */
static int64_t constant(int64_t raw, int bits)
{
    return nnref_fixed_shift(raw, bits - 32, 32);
}

/* Four terms of the series around -1/8, for a number from -1/4 up to 0. */
static int64_t exp_near_zero(int64_t a, int bits)
{
    int64_t at_centre = constant(1895147668, bits), third = constant(715827883, bits);
    int64_t x = a + power(bits - 4), x2 = nnref_fixed_mul(x, x, bits);
    int64_t upper = nnref_fixed_shift(nnref_fixed_mul(x2, x2, bits), -2, bits) + nnref_fixed_mul(x2, x, bits);
    int64_t terms = x + nnref_fixed_shift(nnref_fixed_mul(upper, third, bits) + x2, -1, bits);

    return nnref_fixed_saturate(at_centre + nnref_fixed_mul(at_centre, terms, bits), bits);
}

int64_t nnref_fixed_exp(int64_t a, int whole, int bits)
{
    /* Of -1/4, -1/2, -1, -2 and so on. */
    static const int64_t factors[] = {1672461947, 1302514674, 790015084, 290630308, 39332535, 720401, 242};
    int64_t quarter = power(bits - 3 - whole), rest = (a & (quarter - 1)) - quarter, quarters = (rest - a) / quarter;
    int64_t result = exp_near_zero(nnref_fixed_shift(rest, whole, bits), bits);

    if (a == 0)
        return power(bits - 1) - 1;
    for (int k = 0; k < 7; k++)
        if (quarters >> k & 1)
            result = nnref_fixed_mul(result, constant(factors[k], bits), bits);
    return a < -128 * quarter ? 0 : result;
}

static int64_t half_sum(int64_t a, int64_t b)
{
    return nnref_fixed_shift(a + b, -1, 32);
}

/* 2 / (1 + a) with 2 whole bits, by three of Newton's steps from 48/17 - 32/17 (1 + a) / 2. */
static int64_t twice_reciprocal(int64_t a, int bits)
{
    int64_t half = half_sum(a, power(bits - 1) - 1);
    int64_t x = constant(1515870810, bits) + nnref_fixed_mul(half, constant(-1010580540, bits), bits);

    for (int i = 0; i < 3; i++)
        x += nnref_fixed_shift(nnref_fixed_mul(x, power(bits - 3) - nnref_fixed_mul(half, x, bits), bits), 2, bits);
    return x;
}

int64_t nnref_fixed_sigmoid(int64_t a, int whole, int bits)
{
    int64_t upper = nnref_fixed_shift(twice_reciprocal(nnref_fixed_exp(-llabs(a), whole, bits), bits), 1, bits);

    if (a == 0)
        return power(bits - 2);
    return a > 0 ? upper : power(bits - 1) - 1 - upper;
}

int64_t nnref_fixed_tanh(int64_t a, int whole, int bits)
{
    int64_t twice = twice_reciprocal(nnref_fixed_exp(-llabs(a), whole + 1, bits), bits);

    return ((a > 0) - (a < 0)) * nnref_fixed_shift(twice - power(bits - 3), 2, bits);
}

nnref_multiplier nnref_fixed_reciprocal(int64_t a, int whole)
{
    int zeros = leading_zeros(a);

    return (nnref_multiplier){nnref_fixed_shift(twice_reciprocal(a * power(zeros) - power(31), 32), 1, 32),
                              zeros - whole};
}

static int64_t mul32(int64_t a, int64_t b)
{
    return nnref_fixed_mul(a, b, 32);
}

static const int64_t root_half = 1518500250;

/* Five of Newton's steps from 1, with 3 whole bits. */
nnref_multiplier nnref_fixed_rsqrt(int64_t a)
{
    int64_t x = power(28);
    int shift = -11;

    if (a <= 1)
        return (nnref_multiplier){INT32_MAX, 0};
    for (; a >= power(29); shift--)
        a /= 4;
    int pairs = (leading_zeros(a) - 1) / 2 - 1;
    int64_t half = nnref_fixed_shift(a * power(2 * pairs) / 2, -1, 32);
    for (int i = 0; i < 5; i++) {
        int64_t cube = nnref_fixed_shift(mul32(mul32(x, x), x), 6, 32);
        x = nnref_fixed_shift(mul32(3 * power(27), x) - mul32(half, cube), 3, 32);
    }
    shift += pairs;
    return (nnref_multiplier){nnref_fixed_shift(mul32(x, root_half), shift > 0 ? shift : 0, 32), shift > 0 ? 0 : shift};
}

/* A power of the root of 2 is split off, which leaves a ratio of polynomials around 2^(-1/4). */
int64_t nnref_fixed_log(int64_t a, int whole)
{
    const int64_t log_2 = 1488522236, centre = 1805811301, one = power(25); /* the exponent has 6 whole bits */
    int zeros = leading_zeros(a), room = leading_zeros(mul32(a, root_half)) - 1;
    int64_t r = nnref_min(nnref_fixed_shift(mul32(nnref_fixed_shift(a, zeros - 1, 32), root_half), 1, 32),
                          nnref_fixed_shift(a, room, 32));
    int64_t exponent = nnref_max((whole - zeros) * one + one / 4, (whole - room) * one - one / 4);
    int64_t q = 2 * (r - centre), q2 = mul32(q, q);
    int64_t above = mul32(q, r) + mul32(mul32(q, q2), 117049297);
    int64_t below = mul32(half_sum(r, centre), 1057819769 + q + mul32(127690142, q2)) + mul32(638450708, q);
    int64_t ratio = mul32(nnref_fixed_shift(above, -6, 32), nnref_fixed_shift(twice_reciprocal(below, 32), 1, 32));

    return nnref_fixed_shift(mul32(exponent, log_2) + ratio, 1, 32);
}

/* About 65536 sigmoid(i / 24). LiteRT has tuned the entries for interpolation, so they follow no formula. */
static const uint16_t sigmoid_table[256] = {
    32768, 33451, 34133, 34813, 35493, 36169, 36843, 37513, 38180, 38841, 39498, 40149, 40794, 41432, 42064, 42688,
    43304, 43912, 44511, 45102, 45683, 46255, 46817, 47369, 47911, 48443, 48964, 49475, 49975, 50464, 50942, 51409,
    51865, 52311, 52745, 53169, 53581, 53983, 54374, 54755, 55125, 55485, 55834, 56174, 56503, 56823, 57133, 57433,
    57724, 58007, 58280, 58544, 58800, 59048, 59288, 59519, 59743, 59959, 60168, 60370, 60565, 60753, 60935, 61110,
    61279, 61441, 61599, 61750, 61896, 62036, 62172, 62302, 62428, 62549, 62666, 62778, 62886, 62990, 63090, 63186,
    63279, 63368, 63454, 63536, 63615, 63691, 63765, 63835, 63903, 63968, 64030, 64090, 64148, 64204, 64257, 64308,
    64357, 64405, 64450, 64494, 64536, 64576, 64614, 64652, 64687, 64721, 64754, 64786, 64816, 64845, 64873, 64900,
    64926, 64950, 64974, 64997, 65019, 65039, 65060, 65079, 65097, 65115, 65132, 65149, 65164, 65179, 65194, 65208,
    65221, 65234, 65246, 65258, 65269, 65280, 65291, 65301, 65310, 65319, 65328, 65337, 65345, 65352, 65360, 65367,
    65374, 65381, 65387, 65393, 65399, 65404, 65410, 65415, 65420, 65425, 65429, 65433, 65438, 65442, 65445, 65449,
    65453, 65456, 65459, 65462, 65465, 65468, 65471, 65474, 65476, 65479, 65481, 65483, 65485, 65488, 65489, 65491,
    65493, 65495, 65497, 65498, 65500, 65501, 65503, 65504, 65505, 65507, 65508, 65509, 65510, 65511, 65512, 65513,
    65514, 65515, 65516, 65517, 65517, 65518, 65519, 65520, 65520, 65521, 65522, 65522, 65523, 65523, 65524, 65524,
    65525, 65525, 65526, 65526, 65526, 65527, 65527, 65528, 65528, 65528, 65529, 65529, 65529, 65529, 65530, 65530,
    65530, 65530, 65531, 65531, 65531, 65531, 65531, 65532, 65532, 65532, 65532, 65532, 65532, 65533, 65533, 65533,
    65533, 65533, 65533, 65533, 65533, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65535};

/* Between two entries, with `fraction` more bits; `beyond` past the last. */
static int64_t interpolated(int64_t a, int fraction, int64_t beyond)
{
    int64_t at = llabs(a) >> fraction, rest = llabs(a) & (power(fraction) - 1);

    return at >= 255 ? beyond
                     : sigmoid_table[at] * power(fraction) + rest * (sigmoid_table[at + 1] - sigmoid_table[at]);
}

int64_t nnref_tabled_sigmoid(int64_t a)
{
    int64_t upper = interpolated(a, 9, INT16_MAX * power(10));

    return ((a >= 0 ? upper : power(25) - upper - 1) + power(9)) >> 10;
}

int64_t nnref_tabled_tanh(int64_t a)
{
    int64_t upper = interpolated(a, 8, UINT16_MAX * power(8)) - power(23);

    return ((a >= 0 ? upper : -upper - 1) + power(7)) >> 8;
}
