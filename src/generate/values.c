/* Drawing the values of tensors. */
#include "base/words.h"
#include "core/blocks.h"
#include "generate/sampler.h"

const char *nnref_value_kind_name(nnref_value_kind values)
{
    static const char *const names[NNREF_VALUE_KINDS] = {
        "uniform values",  "special values",      "ties",           "values of many magnitudes",
        "negative values", "small whole numbers", "extreme values", "a long run of nearly equal values",
        "tiny values"};

    return names[values];
}

static double draw_sign(nnref_sampler *s, double magnitude)
{
    return nnref_one_in(s, 2) ? -magnitude : magnitude;
}

static double draw_magnitude(nnref_sampler *s, int64_t least_exponent, int64_t greatest_exponent)
{
    double fraction = 1 + nnref_draw_unit(s);

    return ldexp(fraction, (int)nnref_draw(s, least_exponent, greatest_exponent));
}

/* The powers of two are where integer types end, for the casts. */
static double special_float(nnref_sampler *s, nnref_dtype dtype)
{
    double least = nnref_normal_min(dtype), tiniest = ldexp(least, -nnref_dtypes[dtype].frac);

    if (nnref_one_in(s, 4))
        return NAN;
    return draw_sign(s, NNREF_PICK_REAL(s, 0, 0, INFINITY, INFINITY, nnref_normal_max(dtype), least, least / 2, tiniest,
                                        1, 0.5, 127.5, 128.5, 0x1p15, 0x1p31, 0x1p32));
}

/* `style` is drawn once for each tensor, from 0 to 3. */
static double draw_float(nnref_sampler *s, nnref_dtype dtype, int style)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    switch (s->goal.values) {
    case NNREF_SPECIAL: /* in a sum, many would leave nothing but NaN */
        return nnref_one_in(s, s->d.op->scalar || style == 0 ? 2 : 12) ? special_float(s, dtype)
                                                                       : 8 * nnref_draw_unit(s) - 4;
    case NNREF_TIES:
        return (double)nnref_draw(s, -24, 24) / 4;
    case NNREF_WIDE:
        return draw_sign(s, draw_magnitude(s, -8, 8));
    case NNREF_NEGATIVE:
        return style == 0 ? -128 - 8 * nnref_draw_unit(s) : -0.25 - 4 * nnref_draw_unit(s);
    case NNREF_SMALL:
        return (double)nnref_draw(s, -4, 4);
    case NNREF_EXTREME:
        if (style < 2 && !s->d.op->scalar) /* two of these fit the type, but their sum may not */
            return nnref_normal_max(dtype) * (0.5 + nnref_draw_unit(s) / 4);
        return draw_sign(s, draw_magnitude(s, t->min_exp - t->frac, 1 - t->min_exp));
    case NNREF_NEARLY_EQUAL:
        return 1 + nnref_draw_unit(s) / 16;
    case NNREF_TINY: /* in a sum, one ordinary term would hide the others */
        return (s->d.op->scalar ? nnref_one_in(s, 4) : style == 0)
                   ? 2 * nnref_draw_unit(s) - 1
                   : draw_sign(s, draw_magnitude(s, t->min_exp - nnref_min(t->frac, 4), t->min_exp));
    default:
        return ldexp(2 * nnref_draw_unit(s) - 1, style * (style - 1) / 2);
    }
}

static double keep_in_type(const nnref_sampler *s, nnref_dtype dtype, double value)
{
    double most = nnref_normal_max(dtype);

    if (!nnref_dtypes[dtype].is_signed) /* and so without a zero */
        value = value == 0 ? 1 : fabs(value);
    if (s->backoff && (!isfinite(value) || fabs(value) < nnref_normal_min(dtype)))
        return 1;
    if (isnan(value) || (isinf(value) && nnref_dtypes[dtype].has_infinity))
        return value;
    return fabs(value) > most ? copysign(most, value) : value;
}

static int64_t special_int(nnref_sampler *s, int64_t low, int64_t high, int bits)
{
    int64_t power = INT64_C(1) << nnref_draw(s, 0, nnref_max(bits - 2, 0));

    return NNREF_PICK(s, low, low + 1, high, high - 1, 0, 0, 1, -1, power, power - 1, -power);
}

static int64_t draw_int(nnref_sampler *s, int64_t low, int64_t high, int bits, int style)
{
    int64_t below = low < 0 ? -1 : 0, shift;

    switch (s->goal.values) {
    case NNREF_SPECIAL:
        return special_int(s, low, high, bits);
    case NNREF_TIES:
        return nnref_draw(s, 24 * below, 24);
    case NNREF_WIDE:
        shift = nnref_draw(s, 0, bits - 1);
        return nnref_draw(s, low >> shift, high >> shift);
    case NNREF_NEGATIVE:
        return nnref_draw(s, low, low < 0 ? -1 : high / 4);
    case NNREF_SMALL:
        return nnref_draw(s, 4 * below, 4);
    case NNREF_EXTREME:
        return nnref_one_in(s, 2 + 2 * style) ? low + nnref_draw(s, 0, 1) : high - nnref_draw(s, 0, 1);
    case NNREF_NEARLY_EQUAL:
        return high / 2 + nnref_draw(s, 0, high / 16);
    case NNREF_TINY:
        return nnref_draw(s, below, 1);
    default:
        return nnref_draw(s, low, high);
    }
}

static bool reaches_the_top(const nnref_sampler *s)
{
    return s->goal.values == NNREF_UNIFORM || s->goal.values == NNREF_SPECIAL || s->goal.values == NNREF_EXTREME;
}

static void draw_integers(nnref_sampler *s, const nnref_view *view, int bits, int style)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];
    int64_t high = t->max >> (t->bits - bits), low = view->dtype == NNREF_INT4 ? -high : t->min >> (t->bits - bits);

    for (int64_t i = 0; i < view->count; i++) {
        int64_t value = nnref_clip(draw_int(s, low, high, bits, style), low, high);
        if (bits == 64 && !t->is_signed && reaches_the_top(s) && nnref_one_in(s, 2))
            value += INT64_MIN; /* the upper half of uint64 */
        nnref_store(view, i, nnref_int(s->backoff && value == 0 ? 1 : value));
    }
}

/* A bias of all 32 bits would hide the sum that it is added to. */
static int usable_bits(const nnref_sampler *s, const nnref_tensor *tensor)
{
    int bits = nnref_dtypes[tensor->dtype].bits;

    if (bits > 16 && s->goal.values != NNREF_EXTREME && strcmp(tensor->name, "bias") == 0)
        return 14;
    return (int)nnref_max(bits - s->backoff, nnref_min(bits, 4));
}

/* Any scale may come with any values, not only the one that a cast would choose. */
static double draw_block_scale(nnref_sampler *s)
{
    switch (s->goal.values) {
    case NNREF_SPECIAL:
        return s->backoff ? 1 : NNREF_PICK_REAL(s, NAN, 0x1p-127, 0x1p127, 1, 1, 0.25, 0.5, 2, 4);
    case NNREF_WIDE:
        return ldexp(1, (int)nnref_draw(s, -8, 8));
    case NNREF_EXTREME:
        return ldexp(1, (int)nnref_draw(s, -127, 127) / (1 + s->backoff));
    case NNREF_TINY:
        return ldexp(1, (int)nnref_draw(s, -127, -120) / (1 + s->backoff));
    case NNREF_NEARLY_EQUAL:
        return 1;
    default:
        return ldexp(1, (int)nnref_draw(s, -2, 2));
    }
}

static void draw_blocks(nnref_sampler *s, const nnref_view *view, int style)
{
    nnref_dtype value_t = nnref_value_type(view->dtype), scale_t = nnref_dtypes[view->dtype].blocks.scale_type;
    uint32_t scale = 0;

    for (int64_t i = 0; i < view->count; i++) {
        scale = i % NNREF_BLOCK_SIZE ? scale : nnref_float_encode(scale_t, draw_block_scale(s));
        uint32_t value = nnref_float_encode(value_t, keep_in_type(s, value_t, draw_float(s, value_t, style)));
        nnref_store_bits(view->data, sizeof(uint16_t), i, nnref_cell(value, scale));
    }
}

void nnref_draw_tensor(nnref_sampler *s, nnref_tensor *tensor)
{
    int style = (int)nnref_draw(s, 0, 3);

    if (tensor->dtype == NNREF_BOOL && s->goal.values != NNREF_NEARLY_EQUAL) {
        nnref_draw_ints(s, tensor, 0, 1);
        return;
    }
    nnref_view view = nnref_draft_write(&s->d, tensor);
    if (nnref_is_block_scaled(view.dtype)) {
        draw_blocks(s, &view, style);
        return;
    }
    if (!nnref_is_float(view.dtype))
        draw_integers(s, &view, usable_bits(s, tensor), style);
    for (int64_t i = 0; nnref_is_float(view.dtype) && i < view.count; i++)
        nnref_store(&view, i, nnref_real(keep_in_type(s, view.dtype, draw_float(s, view.dtype, style))));
}

void nnref_draw_ints(nnref_sampler *s, nnref_tensor *tensor, int64_t low, int64_t high)
{
    nnref_view view = nnref_draft_write(&s->d, tensor);

    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_int(nnref_one_in(s, 4) ? NNREF_PICK(s, low, high) : nnref_draw(s, low, high)));
}

void nnref_make_positive(nnref_sampler *s, nnref_tensor *tensor)
{
    if (!nnref_is_float(tensor->dtype) || (s->goal.values == NNREF_SPECIAL && !s->backoff))
        return;
    nnref_view view = nnref_draft_write(&s->d, tensor);
    for (int64_t i = 0; i < view.count; i++)
        nnref_store(&view, i, nnref_real(fabs(nnref_load(&view, i).f)));
}

static void draw_scale(nnref_sampler *s, nnref_tensor *scale)
{
    nnref_view view = nnref_draft_write(&s->d, scale);
    bool fine = s->goal.values != NNREF_TIES && s->goal.values != NNREF_SMALL;
    int exponent = fine ? (int)nnref_draw(s, -7, -3) : -1;

    if (fine && nnref_dtypes[nnref_first(s)->dtype].max > UINT8_MAX)
        exponent -= 6;
    for (int64_t i = 0; i < view.count; i++) {
        double factor = fine ? 1 + nnref_draw_unit(s) : NNREF_PICK_REAL(s, 1, 2, 4);
        nnref_store(&view, i, nnref_real(ldexp(factor, exponent)));
    }
}

static void draw_zero_point(nnref_sampler *s, nnref_tensor *zero_point)
{
    const nnref_format *t = &nnref_dtypes[zero_point->dtype];
    nnref_view view = nnref_draft_write(&s->d, zero_point);
    int64_t middle = t->is_signed ? 0 : t->max / 2 + 1;

    if (nnref_is_float(view.dtype) || (nnref_op_is_tosa(s->d.op) && view.dtype != NNREF_INT8))
        return;
    for (int64_t i = 0; i < view.count; i++) {
        int64_t any = nnref_draw(s, t->min, t->max);
        int64_t value = NNREF_PICK(s, t->min, t->max, middle, middle + 1, middle - 3, any, any);
        nnref_store(&view, i, nnref_int(nnref_clip(value, t->min, t->max)));
    }
}

static void draw_indices(nnref_sampler *s, nnref_tensor *indices)
{
    int64_t size = nnref_first(s)->shape[nnref_chosen_axis(s)];

    nnref_draw_ints(s, indices, -size, size - 1);
}

void nnref_draw_values(nnref_sampler *s)
{
    for (size_t i = 0; i < s->d.in.count; i++) {
        nnref_tensor *input = &s->d.in.at[i];
        if (input->data)
            continue;
        if (nnref_has_suffix(input->name, "_scale"))
            draw_scale(s, input);
        else if (nnref_has_suffix(input->name, "_zp"))
            draw_zero_point(s, input);
        else if (nnref_port_find(s->d.op->signature.inputs, input->name, NULL)->flags & NNREF_PORT_INDICES)
            draw_indices(s, input);
        else
            nnref_draw_tensor(s, input);
    }
}
