/* TOSA's CAST and RESCALE. */
#include "families/convert.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_convert_rules[] = {
    {"cast.nan", NNREF_UNPREDICTABLE, "TOSA 1.0.2 CAST", "A value that is cast to an integer or to fp6 is not NaN."},
    {"rescale.zero_point_uint16", NNREF_ERROR, "TOSA 1.0.2 RESCALE",
     "The zero point of a uint16 tensor is 0 or 32768."},
    {"rescale.scale32_int48", NNREF_ERROR, "TOSA 1.0.2 RESCALE", "An int48 input does not have scale32."},
    {"rescale.double_round", NNREF_ERROR, "TOSA 1.0.2 RESCALE", "DOUBLE_ROUND has scale32."},
    {"rescale.both_unsigned", NNREF_ERROR, "TOSA 1.0.2 RESCALE", "The input and the output are not both unsigned."},
    {"rescale.unsigned_wide", NNREF_ERROR, "TOSA 1.0.2 RESCALE",
     "If either side is unsigned, both sides have 8 or 16 bits."},
    {"rescale.per_channel_rank", NNREF_ERROR, "TOSA 1.0.2 RESCALE", "With per_channel, the input has rank 1 or more."},
    {"rescale.multiplier_type", NNREF_ERROR, "TOSA 1.0.2 RESCALE",
     "The multiplier is int32 with scale32, and int16 without."},
    {"rescale.channels", NNREF_ERROR, "TOSA 1.0.2 RESCALE",
     "The multiplier and the shift have one element for each channel, or one without per_channel."},
    {"rescale.multiplier_negative", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_scale_32, apply_scale_16",
     "No multiplier is negative."},
    {"rescale.shift_range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_scale_32, apply_scale_16",
     "Each shift is from 2 to 62."},
    {"rescale.value_range", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_scale_32",
     "The value less its zero point fits `shift` bits."},
    {"rescale.overflow", NNREF_UNPREDICTABLE, "TOSA 1.0.2 apply_scale_16, apply_add_s",
     "The scaled value fits int32, before and after the zero point is added."},
    {"cast.unsigned", NNREF_ERROR, "TOSA 1.1 CAST", "With input_unsigned, the input is an integer.", NNREF_SINCE(1_1)},
    {0},
};

void nnref_check_tosa_cast(nnref_validator *v)
{
    nnref_dtype dtype = v->in[0].dtype;

    nnref_fail_if(
        v, ((const nnref_tosa_cast_attrs *)v->attrs)->input_unsigned && (dtype == NNREF_BOOL || nnref_is_float(dtype)),
        "cast.unsigned", "input_unsigned", "input_unsigned is true, but the input is %s", nnref_type_text(dtype));
    nnref_check_unary(v);
}

static void check_zero_point(nnref_validator *v, const nnref_operand *zero_point, bool is_unsigned)
{
    if (zero_point->dtype != NNREF_INT16 || !is_unsigned) {
        nnref_check_zero_point(v, zero_point);
    } else if (zero_point->values.data) {
        uint64_t value = nnref_zero_extend(nnref_load(&zero_point->values, 0).i, 16);
        nnref_fail_if(v, value != 0 && value != 32768, "rescale.zero_point_uint16", zero_point->name,
                      "%s is %" PRIu64 ", but must be 0 or 32768 for uint16", zero_point->name, value);
    }
}

static void check_signs(nnref_validator *v, const nnref_rescale_attrs *a)
{
    nnref_dtype in_t = v->in[0].dtype, out_t = v->declared[0].dtype ? v->declared[0].dtype : v->out[0].dtype;
    const char *flag = a->input_unsigned ? "input_unsigned" : "output_unsigned";
    bool wide = in_t == NNREF_INT32 || in_t == NNREF_INT48 || out_t == NNREF_INT32;

    nnref_fail_if(v, a->input_unsigned && a->output_unsigned, "rescale.both_unsigned", "output_unsigned",
                  "input_unsigned and output_unsigned are both true");
    nnref_fail_if(v, wide && (a->input_unsigned || a->output_unsigned), "rescale.unsigned_wide", flag,
                  "%s is true for %s to %s", flag, nnref_type_text(in_t), nnref_type_text(out_t));
}

static void check_precision(nnref_validator *v, const nnref_rescale_attrs *a)
{
    nnref_dtype given = v->in[1].dtype;
    nnref_edit edit = {NNREF_EDIT_TYPE, a->scale32 ? NNREF_INT32 : NNREF_INT16, "multiplier"};

    nnref_fail_if(v, a->scale32 && v->in[0].dtype == NNREF_INT48, "rescale.scale32_int48", "scale32",
                  "scale32 is true for an int48 input");
    nnref_fail_if(v, !a->scale32 && a->rounding_mode == NNREF_DOUBLE_ROUND, "rescale.double_round", "rounding_mode",
                  "rounding_mode is DOUBLE_ROUND, but scale32 is false");
    if (nnref_fail_if(v, given && given != edit.dtype, "rescale.multiplier_type", "multiplier",
                      "multiplier is %s, but scale32 is %s", nnref_type_text(given), a->scale32 ? "true" : "false"))
        nnref_suggest(v, &edit, 1, "multiplier %s", nnref_type_text(edit.dtype));
    if (a->rounding_mode == NNREF_DOUBLE_ROUND)
        nnref_need(v, NNREF_EXT_DOUBLEROUND, "rounding_mode", "DOUBLE_ROUND");
    if (a->rounding_mode == NNREF_INEXACT_ROUND)
        nnref_need(v, NNREF_EXT_INEXACTROUND, "rounding_mode", "INEXACT_ROUND");
}

static void check_scales(nnref_validator *v, const nnref_operand *scales, nnref_dim channels, const char *rule,
                         double least, double most)
{
    if (nnref_fail_unless(v, nnref_eq(v, scales->dim[0], channels), "rescale.channels", scales->name,
                          "%s has %s elements, not %s", scales->name, nnref_dim_text(v, scales->dim[0]),
                          nnref_dim_text(v, channels)))
        nnref_suggest_size(v, scales, 0, channels, NULL);
    for (int64_t c = 0; scales->values.data && c < scales->values.count; c++) {
        double value = nnref_load_real(&scales->values, c);
        bool low = value < least;
        if (nnref_fail_if(v, low || value > most, rule, scales->name, "%s[%" PRId64 "] is %.0f, %s %.0f", scales->name,
                          c, value, low ? "below" : "above", low ? least : most))
            return;
    }
}

void nnref_check_rescale(nnref_validator *v)
{
    const nnref_rescale_attrs *a = v->attrs;
    const nnref_operand *input = &v->in[0];
    nnref_dim channels = nnref_dim_of(1);

    check_zero_point(v, &v->in[3], a->input_unsigned);
    check_zero_point(v, &v->in[4], a->output_unsigned);
    check_signs(v, a);
    check_precision(v, a);
    if (nnref_fail_if(v, a->per_channel && input->rank < 1, "rescale.per_channel_rank", "per_channel",
                      "per_channel is true for an input of rank 0"))
        channels = nnref_dim_poison();
    else if (a->per_channel)
        channels = input->dim[input->rank - 1];
    check_scales(v, &v->in[1], channels, "rescale.multiplier_negative", 0, INFINITY);
    check_scales(v, &v->in[2], channels, "rescale.shift_range", 2, 62);
    nnref_check_unary(v);
}
