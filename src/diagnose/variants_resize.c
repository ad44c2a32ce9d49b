/* Resampling. */
#include "diagnose/experiment.h"
#include "families/resize.h"
#include "reference/layout.h"

static int64_t nearest_in_fp32(const nnref_args *x, int32_t axis, int64_t index, float scale, bool ties_up)
{
    float at = ((float)index + 0.5F) / scale - 0.5F;

    return nnref_clip(nnref_saturate(NNREF_INT64, ties_up ? floor(at + 0.5) : ceil(at - 0.5)), 0,
                      x->in[0].shape[axis] - 1);
}

static int64_t layer_source(const nnref_args *x, int32_t axis, int64_t index)
{
    const nnref_nn_resize_attrs *a = x->attrs;

    return nearest_in_fp32(x, axis, index, (float)(a->along[axis].numerator / a->along[axis].denominator),
                           a->nearest_mode == NNREF_ROUND_PREFER_CEIL);
}

static int64_t tosa_source(const nnref_args *x, int32_t axis, int64_t index)
{
    int64_t at = 2 * ((int64_t)axis - 1);

    if (axis == 0 || axis == 3)
        return index;
    return nearest_in_fp32(x, axis, index, (float)(nnref_load_real(&x->in[1], at) / nnref_load_real(&x->in[1], at + 1)),
                           true);
}

static nnref_status run_nearest_in_fp32(const nnref_args *x)
{
    return nnref_pick_elements(x, nnref_op_is_tosa(&nnref_experiment_of(x)->op) ? tosa_source : layer_source,
                               nnref_int(0));
}

/* TOSA's RESIZE has half-pixel coordinates where twice the offset is the scale's denominator less its numerator. */
static bool is_half_pixel(const nnref_view *scale, const nnref_view *offset, int64_t axis)
{
    return 2 * nnref_load(offset, axis).i == nnref_load(scale, 2 * axis + 1).i - nnref_load(scale, 2 * axis).i;
}

static bool resize_tie_missed(nnref_experiment *e)
{
    const nnref_nn_resize_attrs *a = e->step.v.attrs;

    e->op.plain = run_nearest_in_fp32;
    if (nnref_op_is_tosa(&e->op))
        return ((const nnref_tosa_resize_attrs *)e->step.v.attrs)->mode == NNREF_NEAREST_NEIGHBOR &&
               nnref_input_type(e) == e->step.v.out[0].dtype && is_half_pixel(&e->in[1]->view, &e->in[2]->view, 0) &&
               is_half_pixel(&e->in[1]->view, &e->in[2]->view, 1);
    return a->mode == NNREF_NEAREST && a->coordinates <= NNREF_PYTORCH_HALF_PIXEL &&
           a->nearest_mode <= NNREF_ROUND_PREFER_CEIL;
}

static bool resize_scale_recomputed(nnref_experiment *e)
{
    if (!((const nnref_nn_resize_attrs *)e->step.v.attrs)->recompute_scale)
        return nnref_experiment_select(e, "recompute_scale", "true");
    e->text = (nnref_cause_text){"coordinates use the given scale, not output size / input size", "ONNX"};
    return nnref_experiment_select(e, "recompute_scale", "false");
}

const nnref_variant nnref_resize_variants[] = {
    {"resize-scale-recomputed",
     {NNREF_RESIZE, .attribute = "recompute_scale"},
     resize_scale_recomputed,
     1,
     {"coordinates use output size / input size, not the given scale", "PyTorch with recompute_scale_factor"}},
    {"resize-tie-missed",
     {NNREF_RESIZE},
     resize_tie_missed,
     1,
     {"coordinates are computed in fp32, so an exact tie falls to the other neighbour"}},
    {0},
};
