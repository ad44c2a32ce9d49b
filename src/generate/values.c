/* Drawing the values of tensors. */
#include "generate/maker.h"

const char *nnref_flavour_name(nnref_flavour flavour)
{
    static const char *const names[NNREF_FLAVOURS] = {
        "uniform values",  "special values",      "ties",           "values of many magnitudes",
        "negative values", "small whole numbers", "extreme values", "a long run of nearly equal values",
        "tiny values"};

    return names[flavour];
}

static double draw_sign(nnref_maker *m, double magnitude)
{
    return nnref_one_in(m, 2) ? -magnitude : magnitude;
}

static double draw_magnitude(nnref_maker *m, int64_t least_exponent, int64_t greatest_exponent)
{
    double fraction = 1 + nnref_draw_unit(m);

    return ldexp(fraction, (int)nnref_draw(m, least_exponent, greatest_exponent));
}

/* The powers of two are where integer types end, for the casts. */
static double special_float(nnref_maker *m, nnref_dtype dtype)
{
    double least = nnref_normal_min(dtype), tiniest = ldexp(least, -nnref_dtypes[dtype].frac);

    if (nnref_one_in(m, 4))
        return NAN;
    return draw_sign(m, NNREF_PICK_REAL(m, 0, 0, INFINITY, INFINITY, nnref_normal_max(dtype), least, least / 2, tiniest,
                                        1, 0.5, 127.5, 128.5, 0x1p15, 0x1p31, 0x1p32));
}

/* `trait` is drawn once for each tensor, from 0 to 3. */
static double draw_float(nnref_maker *m, nnref_dtype dtype, int trait)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    switch (m->aim.flavour) {
    case NNREF_SPECIAL: /* in a sum, many would leave nothing but NaN */
        return nnref_one_in(m, m->d.op->scalar || trait == 0 ? 2 : 12) ? special_float(m, dtype)
                                                                       : 8 * nnref_draw_unit(m) - 4;
    case NNREF_TIES:
        return (double)nnref_draw(m, -24, 24) / 4;
    case NNREF_WIDE:
        return draw_sign(m, draw_magnitude(m, -8, 8));
    case NNREF_NEGATIVE:
        return trait == 0 ? -128 - 8 * nnref_draw_unit(m) : -0.25 - 4 * nnref_draw_unit(m);
    case NNREF_SMALL:
        return (double)nnref_draw(m, -4, 4);
    case NNREF_EXTREME:
        if (trait < 2 && !m->d.op->scalar) /* two of these fit the type, but their sum may not */
            return nnref_normal_max(dtype) * (0.5 + nnref_draw_unit(m) / 4);
        return draw_sign(m, draw_magnitude(m, t->min_exp - t->frac, 1 - t->min_exp));
    case NNREF_LEVEL:
        return 1 + nnref_draw_unit(m) / 16;
    case NNREF_FAINT: /* in a sum, one ordinary term would hide the others */
        return (m->d.op->scalar ? nnref_one_in(m, 4) : trait == 0)
                   ? 2 * nnref_draw_unit(m) - 1
                   : draw_sign(m, draw_magnitude(m, t->min_exp - nnref_min(t->frac, 4), t->min_exp));
    default:
        return ldexp(2 * nnref_draw_unit(m) - 1, trait * (trait - 1) / 2);
    }
}

static double keep_in_type(const nnref_maker *m, nnref_dtype dtype, double value)
{
    double most = nnref_normal_max(dtype);

    if (m->calm && (!isfinite(value) || fabs(value) < nnref_normal_min(dtype)))
        return 1;
    if (isnan(value) || (isinf(value) && nnref_dtypes[dtype].has_infinity))
        return value;
    return fabs(value) > most ? copysign(most, value) : value;
}

static int64_t special_int(nnref_maker *m, int64_t low, int64_t high, int bits)
{
    int64_t power = INT64_C(1) << nnref_draw(m, 0, nnref_max(bits - 2, 0));

    return NNREF_PICK(m, low, low + 1, high, high - 1, 0, 0, 1, -1, power, power - 1, -power);
}

static int64_t draw_int(nnref_maker *m, int64_t low, int64_t high, int bits, int trait)
{
    int64_t below = low < 0 ? -1 : 0, shift;

    switch (m->aim.flavour) {
    case NNREF_SPECIAL:
        return special_int(m, low, high, bits);
    case NNREF_TIES:
        return nnref_draw(m, 24 * below, 24);
    case NNREF_WIDE:
        shift = nnref_draw(m, 0, bits - 1);
        return nnref_draw(m, low >> shift, high >> shift);
    case NNREF_NEGATIVE:
        return nnref_draw(m, low, low < 0 ? -1 : high / 4);
    case NNREF_SMALL:
        return nnref_draw(m, 4 * below, 4);
    case NNREF_EXTREME:
        return nnref_one_in(m, 2 + 2 * trait) ? low + nnref_draw(m, 0, 1) : high - nnref_draw(m, 0, 1);
    case NNREF_LEVEL:
        return high / 2 + nnref_draw(m, 0, high / 16);
    case NNREF_FAINT:
        return nnref_draw(m, below, 1);
    default:
        return nnref_draw(m, low, high);
    }
}

static void draw_integers(nnref_maker *m, const nnref_view *view, int bits, int trait)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];
    int64_t high = t->max >> (t->bits - bits), low = view->dtype == NNREF_INT4 ? -high : t->min >> (t->bits - bits);

    for (int64_t i = 0; i < view->count; i++) {
        int64_t value = nnref_clip(draw_int(m, low, high, bits, trait), low, high);
        nnref_store(view, i, nnref_int(m->calm && value == 0 ? 1 : value));
    }
}

/* A bias of all 32 bits would hide the sum that it is added to. */
static int usable_bits(const nnref_maker *m, const nnref_tensor *tensor)
{
    int bits = nnref_dtypes[tensor->dtype].bits;

    if (bits > 16 && m->aim.flavour != NNREF_EXTREME && strcmp(tensor->name, "bias") == 0)
        return 14;
    return (int)nnref_max(bits - m->calm, nnref_min(bits, 4));
}

void nnref_draw_tensor(nnref_maker *m, nnref_tensor *tensor)
{
    int trait = (int)nnref_draw(m, 0, 3);

    if (tensor->dtype == NNREF_BOOL && m->aim.flavour != NNREF_LEVEL) {
        nnref_draw_ints(m, tensor, 0, 1);
        return;
    }
    nnref_view view = nnref_draft_write(&m->d, tensor);
    if (!nnref_is_float(view.dtype))
        draw_integers(m, &view, usable_bits(m, tensor), trait);
    for (int64_t i = 0; nnref_is_float(view.dtype) && i < view.count; i++)
        nnref_store(&view, i, nnref_real(keep_in_type(m, view.dtype, draw_float(m, view.dtype, trait))));
}

void nnref_draw_ints(nnref_maker *m, nnref_tensor *tensor, int64_t low, int64_t high)
{
    nnref_view view = nnref_draft_write(&m->d, tensor);

    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_int(nnref_one_in(m, 4) ? NNREF_PICK(m, low, high) : nnref_draw(m, low, high)));
}

static void draw_scale(nnref_maker *m, nnref_tensor *scale)
{
    nnref_view view = nnref_draft_write(&m->d, scale);
    bool fine = m->aim.flavour != NNREF_TIES && m->aim.flavour != NNREF_SMALL;
    int exponent = fine ? (int)nnref_draw(m, -7, -3) : -1;

    if (fine && nnref_dtypes[nnref_first(m)->dtype].max > UINT8_MAX)
        exponent -= 6;
    for (int64_t i = 0; i < view.count; i++) {
        double factor = fine ? 1 + nnref_draw_unit(m) : NNREF_PICK_REAL(m, 1, 2, 4);
        nnref_store(&view, i, nnref_real(ldexp(factor, exponent)));
    }
}

static void draw_zero_point(nnref_maker *m, nnref_tensor *zero_point)
{
    const nnref_format *t = &nnref_dtypes[zero_point->dtype];
    nnref_view view = nnref_draft_write(&m->d, zero_point);
    int64_t middle = t->is_signed ? 0 : t->max / 2 + 1;

    if (nnref_op_is_tosa(m->d.op) ? view.dtype != NNREF_INT8 : nnref_is_float(view.dtype))
        return;
    for (int64_t i = 0; i < view.count; i++) {
        int64_t any = nnref_draw(m, t->min, t->max);
        nnref_store(&view, i, nnref_int(NNREF_PICK(m, t->min, t->max, middle, middle + 1, middle - 3, any, any)));
    }
}

void nnref_draw_values(nnref_maker *m)
{
    for (size_t i = 0; i < m->d.in.count; i++) {
        nnref_tensor *input = &m->d.in.at[i];
        const char *ending = strrchr(input->name, '_');
        if (input->data)
            continue;
        if (ending && strcmp(ending, "_scale") == 0)
            draw_scale(m, input);
        else if (ending && strcmp(ending, "_zp") == 0)
            draw_zero_point(m, input);
        else
            nnref_draw_tensor(m, input);
    }
}
