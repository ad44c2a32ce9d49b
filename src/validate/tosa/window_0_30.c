/* The arguments that TOSA 0.30 gave its pools and convolutions, and how to carry them to 1.0.2. The rules on sizes
 * are in window.c. */
#include "families/window.h"
#include "validate/checks.h"

/* The zero points are the last two inputs, if the operator has any. */
static bool has_zero_points(const nnref_validator *v)
{
    return v->n_in > 2;
}

static const char *zero_point_name(const nnref_validator *v, size_t which)
{
    return which == 0 ? "input_zp" : v->n_in == 3 ? "output_zp" : "weight_zp";
}

static void check_zero_point(nnref_validator *v, size_t which)
{
    nnref_ints attribute = ((const nnref_tosa_window_attrs *)v->attrs)->zero_points[which];
    const nnref_operand *input = &v->in[v->n_in - 2 + which];
    nnref_dtype dtype = v->in[v->n_in == 3 ? 0 : which].dtype;
    const char *name = zero_point_name(v, which);

    nnref_fail_if(v, input->name && (attribute.count || !input->constant), "version.argument", name,
                  "%s is an attribute in TOSA 0.30, but is %s", name,
                  attribute.count ? "an input too" : "an input that is not a constant");
    if (attribute.count && dtype == NNREF_INT8)
        nnref_fail_if(v, !nnref_fits(dtype, attribute.at[0]), "attribute.value", name,
                      "%s is %" PRId64 ", which is not an int8 value", name, attribute.at[0]);
    else if (attribute.count && dtype)
        nnref_fail_if(v, attribute.at[0] != 0, "zero_point.nonzero", name, "%s is %" PRId64 ", but must be 0 for %s",
                      name, attribute.at[0], nnref_type_text(dtype));
}

/* A later argument may be given, as long as it says what 0.30 does without it. */
static void check_later_attributes(nnref_validator *v)
{
    const nnref_tosa_window_attrs *a = v->attrs;

    nnref_fail_if(v, v->in[0].dtype == NNREF_FP16 && a->acc_type == NNREF_FP32, "version.argument", "acc_type",
                  "acc_type is fp32, but TOSA 0.30 has no such choice, and sums in the output's fp16");
    nnref_fail_if(v, a->local_bound, "version.argument", "local_bound", "local_bound is true, but TOSA 0.30 has none");
    nnref_fail_if(v, a->nan_mode != NNREF_PROPAGATE, "version.argument", "nan_mode",
                  "nan_mode is IGNORE, but TOSA 0.30 has none");
}

static void check_out_shape(nnref_validator *v, nnref_ints shape)
{
    const nnref_operand *out = &v->out[0];
    nnref_claim same = nnref_claim_of(true);
    int64_t right[4];
    bool known = true;

    for (size_t i = 0; i < shape.count; i++) {
        same = nnref_both(v, same, nnref_is(v, out->dim[i], shape.at[i]));
        right[i] = out->dim[i].value;
        known &= nnref_dim_known(out->dim[i]) && right[i] <= INT32_MAX;
    }
    if (nnref_fail_unless(v, same, "version.out_shape", "out_shape", "out_shape is %s, but the other arguments give %s",
                          nnref_list_text(v, shape), nnref_shape_text(v, out)) &&
        known)
        nnref_suggest_attr(v, "out_shape", right, shape.count, "");
}

static const char *also(nnref_validator *v, const char *steps, const char *step)
{
    return nnref_text(v, "%s%s%s", steps, *steps ? "; " : "", step);
}

/* 1.0.2 crops with a negative out_pad, and only by less than the kernel. */
static const char *carry_out_pad(nnref_validator *v, nnref_ints old)
{
    int64_t carried[4];
    bool any = false, cut_short = false, unsure = false;

    for (size_t i = 0; i < old.count; i++) {
        nnref_dim kernel = v->in[1].dim[1 + i / 2];
        carried[i] = nnref_dim_known(kernel) ? nnref_max(-old.at[i], 1 - kernel.value) : -old.at[i];
        any |= old.at[i] != 0;
        cut_short |= carried[i] != -old.at[i];
        unsure |= !nnref_dim_known(kernel) && old.at[i] > 0;
    }
    const char *list = nnref_list_text(v, (nnref_ints){old.count, carried});
    if (cut_short)
        return nnref_text(v, "make out_pad %s, which is all that it can crop there, and cut the rest with tosa.slice",
                          list);
    return any ? nnref_text(v, "negate out_pad, to %s%s", list, unsure ? ", if each crop is less than the kernel" : "")
               : "";
}

static bool any_above(nnref_ints list, int64_t most)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.at[i] > most)
            return true;
    return false;
}

static bool passes_level(const nnref_validator *v, int32_t first_kernel_axis, bool transposed)
{
    const nnref_tosa_window_attrs *a = v->attrs;
    const nnref_level *level = &nnref_levels[NNREF_LEVEL_8K];
    bool above = any_above(a->stride, level->max_stride) || any_above(a->kernel, level->max_kernel) ||
                 (!transposed && any_above(a->pad, level->max_kernel));

    for (size_t i = 0; !a->kernel.count && i < a->stride.count; i++) {
        nnref_dim kernel = v->in[1].dim[(size_t)first_kernel_axis + i];
        above |= nnref_dim_known(kernel) &&
                 kernel.value > level->max_kernel / (transposed ? 1 : nnref_max(a->dilation.at[i], 1));
    }
    return above;
}

static void note_how_to_carry(nnref_validator *v, int32_t first_kernel_axis, bool transposed)
{
    const nnref_tosa_window_attrs *a = v->attrs;
    const char *steps = transposed ? carry_out_pad(v, a->pad) : "";

    if (a->out_shape.count)
        steps = also(v, steps, "drop out_shape");
    for (size_t i = 0; i < 2; i++)
        if (a->zero_points[i].count)
            steps = also(v, steps, nnref_text(v, "make %s an input of shape [1]", zero_point_name(v, i)));
    if (has_zero_points(v) && !a->acc_type && v->acc_t)
        steps = also(v, steps, nnref_text(v, "add acc_type %s", nnref_type_text(v->acc_t)));
    if (passes_level(v, first_kernel_axis, transposed))
        steps = also(v, steps, "choose level none");
    if (*steps)
        nnref_job_report(v->job, "version.carry", transposed ? "out_pad" : NULL, "to carry this to TOSA 1.0.2, %s",
                         steps);
}

void nnref_check_tosa_0_30(nnref_validator *v, int32_t first_kernel_axis, bool transposed)
{
    nnref_tosa_window_attrs *a = v->attrs;

    for (size_t i = 0; i < 2 && has_zero_points(v); i++)
        check_zero_point(v, i);
    check_later_attributes(v);
    check_out_shape(v, a->out_shape);
    if (!v->job->running)
        note_how_to_carry(v, first_kernel_axis, transposed);
    int64_t *pad = transposed ? NNREF_NEW(&v->job->scratch, int64_t, a->pad.count) : NULL;
    for (size_t i = 0; pad && i < a->pad.count; i++)
        pad[i] = -a->pad.at[i];
    a->pad.at = pad ? pad : a->pad.at; /* the kernel has 1.0.2's sign */
}
