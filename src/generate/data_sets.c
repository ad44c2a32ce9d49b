/* TOSA 1.0.2, appendix A: the six data sets on which the statistical tests of dot products hold. */
#include "generate/sampler.h"

typedef struct data_set {
    uint32_t s;
    int64_t ks;
    double bound; /* B */
} data_set;

/* Term `index` of r -> r * m + 1 is the sum of the powers of m up to index + 1, which doubling finds quickly. */
static double set_data(uint32_t set, int64_t index)
{
    uint32_t factor = (8 * set + 1) * 0x705A5E75U, addend = 1, r = 1;

    for (int64_t steps = index + 1; steps > 0; steps /= 2) {
        r = steps % 2 ? r * factor + addend : r;
        addend += addend * factor;
        factor *= factor;
    }
    double magnitude = nnref_round(NNREF_FP32, r & 0x7FFFFFFFU) * 0x1p-31;
    return r >> 31 ? -magnitude : magnitude;
}

/* For |x| <= 2. The last bit of libm's exp differs between systems. */
static double exponential(double x)
{
    double sum = 1;

    for (int n = 26; n > 0; n--)
        sum = 1 + sum * x / n;
    return sum;
}

/* Sets 0 and 4: of each pair of factors, one is zero. */
static double alternate(const data_set *set, uint32_t p, int64_t i)
{
    return (set_data(3 * set->s, i) < 0) == (p == 1) ? set_data(3 * set->s + 1, i) : 0;
}

/* tosa_pro_fp_data. */
static double element(const data_set *set, uint32_t p, int64_t k, int64_t i)
{
    uint32_t stream = 3 * set->s + p;
    double ks = (double)set->ks, b = set->bound;

    if (set->s == 1)
        return (p == 2 ? b * b / (ks + 1) : b / sqrt(ks + 1)) *
               ((set_data(stream, 2 * i) < 0 ? -0.75 : 0.75) + 0.25 * set_data(stream, 2 * i + 1));
    if (p == 2)
        return 0;
    switch (set->s) {
    case 0:
        return alternate(set, p, i);
    case 2:
        return k == 0 ? 1 : set_data(stream, i) / sqrt(ks);
    case 3:
        if (k == 0)
            return set_data(stream, 2 * i) < 0 ? -16 : 16;
        return exponential(2 * set_data(stream, 2 * i)) * set_data(stream, 2 * i + 1);
    case 4:
        if (k == set->ks / 2)
            return (set_data(3 * set->s, i) < 0) == (p == 1) ? 0.5 : -0.5;
        return b / sqrt(ks) * alternate(set, p, i);
    default:
        return b / sqrt(ks) * set_data(stream, i);
    }
}

/* B: the greatest value of the input's type whose square fits the output's. */
static double bound_of(nnref_dtype in, nnref_dtype out)
{
    double root = sqrt(nnref_normal_max(out));
    int exponent;

    (void)frexp(root, &exponent);
    int place = exponent - 1 - nnref_dtypes[in].frac;
    return fmin(ldexp(floor(ldexp(root, -place)), place), nnref_normal_max(in));
}

void nnref_fill_data_set(nnref_sampler *s, size_t slot, uint32_t p, int64_t ks, const int64_t *period, int64_t first)
{
    nnref_dtype second = s->d.in.at[nnref_op_is(s->d.op, NNREF_DOT_PRODUCT)].dtype, out_t = s->d.out.at[0].dtype;
    data_set set = {(uint32_t)s->goal.data_set, ks,
                    fmin(bound_of(nnref_first(s)->dtype, out_t), bound_of(second, out_t))};
    nnref_view view = nnref_draft_write(&s->d, &s->d.in.at[slot]);

    for (int64_t i = 0; i < view.count; i++) {
        int64_t k = 0, step = 1, rest = i;
        for (int32_t axis = view.rank - 1; period && axis >= 0; axis--) {
            k += rest % view.shape[axis] % period[axis] * step;
            step *= period[axis];
            rest /= view.shape[axis];
        }
        nnref_store(&view, i, nnref_real(element(&set, p, k, first + i)));
    }
}
