/* The sums of the squares of a sum's terms: the operator's own kernel, on squared operands. */
#include "accuracy/squares.h"

#include "core/strips.h"

/* For fp32, each operand is scaled so that its greatest magnitude is 2^22 or a little more, and what is then below
 * 2^-31 is dropped. So no product of two squares overflows or is subnormal, and a dropped one is below 2^-16. */
#define SCALED_GREATEST 0x1p22
#define SCALED_LEAST 0x1p-31
/* A sum is trusted if what may have been dropped from it is below its last place. */
#define LEAST_TRUSTED_TERM 0x1p8

typedef struct squaring {
    double factor, least; /* the second is for a magnitude times the first */
} squaring;

/* Only half of fp32's digits are kept. Products of such squares are exact, so a fused multiply-add may sum them. */
static inline float shortened(float square)
{
    uint32_t bits;

    memcpy(&bits, &square, sizeof bits);
    bits = (bits + 0x800) & ~UINT32_C(0xfff);
    memcpy(&square, &bits, sizeof square);
    return square;
}

NNREF_VECTORIZED void square(const void *how, const nnref_view *values)
{
    squaring s = *(const squaring *)how;
    float *singles = values->data, factor = (float)s.factor, least = (float)s.least;
    double *doubles = values->data;
    int64_t count = values->count;

    if (values->dtype == NNREF_FP64) {
        for (int64_t i = 0; i < count; i++)
            doubles[i] = doubles[i] * s.factor * (doubles[i] * s.factor);
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        float value = singles[i] * factor, kept = fabsf(value) < least ? 0 : value;
        singles[i] = shortened(kept * kept);
    }
}

NNREF_VECTORIZED void square_strip(const squaring *s, nnref_dtype dtype, int length, double *strip)
{
    double factor = s->factor, least = s->least;

    for (int i = 0; i < length; i++) {
        double value = strip[i] * factor;
        strip[i] = fabs(value) < least ? 0 : value * value;
    }
    for (int i = 0; dtype == NNREF_FP32 && i < length; i++)
        strip[i] = shortened((float)strip[i]);
}

static nnref_view squared_copy(nnref_job *job, const nnref_view *from, nnref_dtype dtype, const squaring *s)
{
    nnref_view to = nnref_temporary_like(job, from, dtype);
    nnref_strip strip;

    for (int64_t first = 0; to.data && first < to.count; first += NNREF_STRIP) {
        int length = nnref_strip_length(first, to.count);
        nnref_load_strip(from, first, length, strip);
        square_strip(s, dtype, length, strip);
        nnref_store_strip(&to, first, length, strip);
    }
    return to;
}

static void change_weights(const void *how, const nnref_view *weights)
{
    square(how, weights);
}

/* The second of two factors is a product's weights, which are squared as they are read. */
static const nnref_view *sum_squares(const nnref_args *x, size_t count, bool multiplied, nnref_dtype dtype,
                                     const squaring how[2], const nnref_view *room)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    nnref_view *out = NNREF_NEW(&x->job->scratch, nnref_view, x->n_out);
    nnref_args squared = *x;

    if (!in || !out)
        return NULL;
    for (size_t k = 0; k < x->n_data; k++)
        if (k != 1 || !multiplied)
            in[k] = k < count ? squared_copy(x->job, &x->in[k], dtype, &how[k]) : (nnref_view){0};
    for (size_t k = 0; k < x->n_out; k++)
        if (k == 0 && room && room->dtype == dtype)
            out[k] = *room;
        else
            out[k] = nnref_temporary_like(x->job, &x->out[k], x->out[k].dtype == NNREF_FP64 ? dtype : x->out[k].dtype);
    squared.in = in;
    squared.out = out;
    squared.acc_t = dtype == NNREF_FP32 ? dtype : x->acc_t;
    squared.on_magnitudes = true;
    squared.weight_change = multiplied ? &(nnref_weight_change){change_weights, &how[1]} : NULL;
    return nnref_job_status(x->job) || x->plain(&squared) ? NULL : out;
}

/* A power of two near the greatest finite magnitude. */
static double unit_of(const nnref_view *view)
{
    double greatest = DBL_MIN;

    for (int64_t i = 0; i < view->count; i++) {
        double size = fabs(nnref_load(view, i).f);
        greatest = size > greatest && isfinite(size) ? size : greatest;
    }
    return ldexp(1, ilogb(greatest));
}

nnref_term_squares nnref_square_terms(const nnref_args *x, size_t count, bool multiplied)
{
    double units[2] = {1, 1};

    for (size_t k = 0; k < count && x->in_t == NNREF_FP64; k++) /* whose squares could overflow */
        units[k] = unit_of(&x->in[k]);
    if (count == 2 && !multiplied)
        units[0] = units[1] = fmax(units[0], units[1]);
    const squaring how[2] = {{1 / units[0]}, {1 / units[1]}};
    return (nnref_term_squares){sum_squares(x, count, multiplied, NNREF_FP64, how, NULL),
                                {units[0], multiplied ? units[1] : 1}};
}

nnref_term_squares nnref_square_products_in_fp32(const nnref_args *x, double terms, const nnref_view *room)
{
    nnref_term_squares result = {0};
    squaring how[2];

    for (size_t k = 0; k < 2; k++) {
        nnref_magnitudes m = nnref_magnitudes_of(&x->in[k]);
        if (!(m.greatest > 0x1p-100 && m.greatest < 0x1p100))
            return result;
        result.units[k] = ldexp(1, ilogb(m.greatest)) / SCALED_GREATEST;
        how[k] = (squaring){1 / result.units[k], SCALED_LEAST};
        if (m.least * how[k].factor < SCALED_LEAST)
            result.least_trusted = terms * LEAST_TRUSTED_TERM;
    }
    result.sums = sum_squares(x, 2, true, NNREF_FP32, how, room);
    return result;
}

const nnref_view *nnref_term_norms(const nnref_args *x, size_t count, bool multiplied)
{
    nnref_term_squares s = nnref_square_terms(x, count, multiplied);

    for (size_t k = 0; s.sums && k < x->n_out; k++) {
        double *sums = s.sums[k].data;
        for (int64_t i = 0; s.sums[k].dtype == NNREF_FP64 && i < s.sums[k].count; i++)
            sums[i] = sqrt(sums[i]) * s.units[0] * s.units[1];
    }
    return s.sums;
}
