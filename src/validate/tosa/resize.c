/* TOSA's RESIZE. */
#include "families/resize.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_resize_rules[] = {
    {"resize.image_size", NNREF_ERROR, "TOSA 1.0.2 RESIZE", "Input and output heights and widths are below 16384."},
    {"resize.scale_positive", NNREF_ERROR, "TOSA 1.0.2 RESIZE",
     "The scales' numerators and denominators are positive."},
    {"resize.numerator", NNREF_ERROR, "TOSA 1.0.2 RESIZE", "A numerator is at most 2048."},
    {"resize.downscale", NNREF_ERROR, "TOSA 1.0.2 RESIZE", "A denominator is less than 16 times its numerator."},
    {"resize.offset", NNREF_ERROR, "TOSA 1.0.2 RESIZE",
     "An offset is at least minus the numerator, and less than 16 times it."},
    {"resize.border", NNREF_ERROR, "TOSA 1.0.2 RESIZE",
     "A border is at least -16 times the numerator, and less than it."},
    {"resize.inexact", NNREF_ERROR, "TOSA 1.0.2 RESIZE",
     "The denominator divides the distance from the first sample to the last, which is not negative."},
    {"level.scale", NNREF_UNPREDICTABLE, "TOSA 1.0.2 Levels", "A numerator over its denominator is at most MAX_SCALE."},
    {0},
};

enum { LARGEST_IMAGE = 16383, LARGEST_NUMERATOR = 2048, STEEPEST = 16 };

typedef struct resize_axis {
    const char *name;
    nnref_dim input, n, d, offset, border;
} resize_axis;

/* Whether `low` * n <= value < `high` * n. */
static bool check_between(nnref_validator *v, const resize_axis *r, const char *rule, const char *name, nnref_dim value,
                          int64_t low, int64_t high)
{
    nnref_dim least = nnref_dim_affine(v, r->n, low, 0), most = nnref_dim_affine(v, r->n, high, -1);

    return !nnref_fail_unless(v, nnref_both(v, nnref_le(v, least, value), nnref_le(v, value, most)), rule, name,
                              "%s is %s for the %s, outside %s to %s", name, nnref_dim_text(v, value), r->name,
                              nnref_dim_text(v, least), nnref_dim_text(v, most));
}

static bool check_scale(nnref_validator *v, const resize_axis *r)
{
    const char *n = nnref_dim_text(v, r->n), *d = nnref_dim_text(v, r->d);

    if (nnref_fail_unless(v, nnref_both(v, nnref_at_least(v, r->n, 1), nnref_at_least(v, r->d, 1)),
                          "resize.scale_positive", "scale", "the %s's scale is %s/%s", r->name, n, d))
        return false;
    /* Both quotients are the integer ones of the pseudocode; dividing also keeps huge values from overflowing. */
    nnref_fail_unless(v, nnref_at_most(v, nnref_dim_div(v, r->n, r->d), v->level->max_scale), "level.scale", "scale",
                      "the %s's scale is %s/%s; level %s allows %" PRId64, r->name, n, d, v->level->name,
                      v->level->max_scale);
    nnref_fail_unless(v, nnref_at_most(v, nnref_dim_div(v, r->d, r->n), STEEPEST - 1), "resize.downscale", "scale",
                      "the %s's scale %s/%s is 1/%d or less", r->name, n, d, STEEPEST);
    return !nnref_fail_unless(v, nnref_at_most(v, r->n, LARGEST_NUMERATOR), "resize.numerator", "scale",
                              "the %s's numerator is %s, above %d", r->name, n, LARGEST_NUMERATOR);
}

static bool check_image_size(nnref_validator *v, const resize_axis *r, const char *operand, nnref_dim size)
{
    return !nnref_fail_unless(v, nnref_at_most(v, size, LARGEST_IMAGE), "resize.image_size", operand,
                              "%s %s is %s, above %d", operand, r->name, nnref_dim_text(v, size), LARGEST_IMAGE);
}

static nnref_dim check_resize_axis(nnref_validator *v, const resize_axis *r)
{
    bool usable = check_image_size(v, r, "input", r->input);

    if (!check_scale(v, r))
        return nnref_dim_poison();
    usable &= check_between(v, r, "resize.offset", "offset", r->offset, -1, STEEPEST);
    usable &= check_between(v, r, "resize.border", "border", r->border, -STEEPEST, 1);
    if (!usable)
        return nnref_dim_poison();
    nnref_dim last = nnref_dim_mul(v, nnref_dim_affine(v, r->input, 1, -1), r->n);
    nnref_dim span = nnref_dim_add(v, nnref_dim_sub(v, last, r->offset), r->border);
    if (nnref_fail_unless(v, nnref_both(v, nnref_at_least(v, span, 0), nnref_is(v, nnref_dim_mod(v, span, r->d), 0)),
                          "resize.inexact", "scale",
                          "(%s %s - 1) * %s - offset %s + border %s = %s is not a whole number of steps of %s", r->name,
                          nnref_dim_text(v, r->input), nnref_dim_text(v, r->n), nnref_dim_text(v, r->offset),
                          nnref_dim_text(v, r->border), nnref_dim_text(v, span), nnref_dim_text(v, r->d)))
        return nnref_dim_poison();
    nnref_dim output = nnref_dim_affine(v, nnref_dim_div(v, span, r->d), 1, 1);
    check_image_size(v, r, "output", output);
    return output;
}

void nnref_check_resize(nnref_validator *v)
{
    const nnref_operand *scale = &v->in[1], *offset = &v->in[2], *border = &v->in[3];
    nnref_dim *out = nnref_infer(v, 0, 4, v->in[0].dim);
    bool usable = nnref_check_length(v, scale, 4);

    usable &= nnref_check_length(v, offset, 2);
    usable &= nnref_check_length(v, border, 2);
    for (int64_t i = 0; i < 2; i++) {
        resize_axis r = {i ? "width" : "height",
                         v->in[0].dim[i + 1],
                         nnref_operand_dim(v, scale, 2 * i),
                         nnref_operand_dim(v, scale, 2 * i + 1),
                         nnref_operand_dim(v, offset, i),
                         nnref_operand_dim(v, border, i)};
        out[i + 1] = usable ? check_resize_axis(v, &r) : nnref_dim_poison();
    }
}
