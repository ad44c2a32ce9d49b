/* Softmax, normalization, elementwise operators and resizing. */
#include "diagnose/geometry.h"
#include "diagnose/variants.h"
#include "families/norm.h"
#include "families/resize.h"
#include "reference/elementwise.h"
#include "reference/layout.h"

static bool softmax_axis_rule(nnref_experiment *e)
{
    if (!((const nnref_softmax_attrs *)e->step.v.attrs)->flatten)
        return nnref_experiment_select(e, "flatten", "true");
    e->text = (nnref_cause_text){"the sum is along the axis alone", "PyTorch, and of ONNX from opset 13"};
    return nnref_experiment_select(e, "flatten", "false");
}

enum { WIDE_SUM = 1, WIDE_TERMS = 2, LOG_OF_QUOTIENT = 4 };

static bool unshifted_line(const nnref_args *x, const void *plan, int64_t index, nnref_fault *fault)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    const nnref_split *s = plan;
    nnref_dtype term_t = e->option & WIDE_TERMS ? NNREF_FP32 : x->out_t;
    double beta = ((const nnref_softmax_attrs *)x->attrs)->beta, sum = 0;
    int64_t first = nnref_line_start(s, index), end = first + s->length * s->right;
    bool logarithm = nnref_op_is(&e->op, NNREF_LOGARITHMIC);

    (void)fault;
    for (int64_t at = first; at < end; at += s->right)
        sum += nnref_round(term_t, exp(beta * nnref_load(&x->in[0], at).f));
    sum = nnref_round(e->option & WIDE_SUM ? NNREF_FP32 : x->out_t, sum);
    for (int64_t at = first; at < end; at += s->right) {
        double exponent = beta * nnref_load(&x->in[0], at).f, share = nnref_round(term_t, exp(exponent)) / sum;
        nnref_store_real(&x->out[0], at,
                         !logarithm                    ? share
                         : e->option & LOG_OF_QUOTIENT ? log(share)
                                                       : exponent - log(sum));
    }
    return true;
}

static nnref_status run_unshifted(const nnref_args *x)
{
    const nnref_softmax_attrs *a = x->attrs;
    nnref_split s = nnref_split_at(&x->in[0], a->axis);

    if (a->flatten)
        s = (nnref_split){s.left, s.length * s.right, 1};
    return nnref_for_each(x, s.left * s.right, (double)s.length, unshifted_line, &s);
}

static bool softmax_no_max_shift(nnref_experiment *e)
{
    nnref_dtype dtype = nnref_input_type(e);

    e->op.plain = run_unshifted;
    return (!(e->option & LOG_OF_QUOTIENT) || nnref_op_is(&e->op, NNREF_LOGARITHMIC)) &&
           (!(e->option & (WIDE_SUM | WIDE_TERMS)) ||
            (e->option & WIDE_SUM && (dtype == NNREF_FP16 || dtype == NNREF_BF16)));
}

/* The second option flushes a subnormal softmax. */
static nnref_status run_log_of_softmax(const nnref_args *x)
{
    double least = nnref_experiment_of(x)->option ? nnref_normal_min(x->out_t) : 0;

    if (nnref_plain_softmax(x))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < x->out[0].count; i++) {
        double share = nnref_round(x->out_t, nnref_load(&x->out[0], i).f);
        nnref_store_real(&x->out[0], i, log(share < least ? 0 : share));
    }
    return NNREF_OK;
}

static bool log_of_softmax(nnref_experiment *e)
{
    e->op.plain = run_log_of_softmax;
    return true;
}

/* Without its sum, the operator is the same with an alpha of 0. */
static nnref_status run_lrn_to_batch(const nnref_args *x)
{
    nnref_lrn_attrs attrs = *(const nnref_lrn_attrs *)x->attrs;
    nnref_view bare = nnref_temporary_like(x->job, &x->out[0], x->out[0].dtype);
    nnref_split s = nnref_split_at(&bare, attrs.layout ? bare.rank - 1 : 1);
    nnref_args without = *x;

    attrs.alpha = 0;
    without.attrs = &attrs;
    without.out = &bare;
    if (!bare.data || nnref_run_own_kernel(x) || nnref_run_own_kernel(&without))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < bare.count; i++)
        if (i / s.right % s.length >= bare.shape[0])
            nnref_copy_element(&x->out[0], i, &bare, i);
    return NNREF_OK;
}

static bool lrn_batch_bound(nnref_experiment *e)
{
    e->op.plain = run_lrn_to_batch;
    return true;
}

static void swap_inputs(nnref_experiment *e, size_t a, size_t b)
{
    nnref_array *array = e->in[a];
    nnref_operand operand = e->step.v.in[a];

    e->in[a] = e->in[b];
    e->in[b] = array;
    e->step.v.in[a] = e->step.v.in[b];
    e->step.v.in[b] = operand;
}

/* The swapped operands may break a REQUIRE of TOSA's POW, which an implementation does not check. */
static bool unchecked_power(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    (void)x;
    (void)fault;
    out->f = pow(in[0].f, in[1].f);
    return true;
}

static bool operands_swapped(nnref_experiment *e)
{
    static const unsigned parameters[] = {NNREF_PORT_SCALE, NNREF_PORT_ZERO_POINT};
    const nnref_port *ports = e->op.signature.inputs;
    nnref_view a = e->in[0]->view, b = e->in[1]->view;

    if (a.dtype != b.dtype ||
        (a.rank == b.rank && a.count == b.count && (double)a.count == nnref_known_count(e->step.v.out)))
        return false;
    if (!nnref_op_is_tosa(&e->op)) {
        nnref_elementwise_attrs *attrs = e->step.v.attrs;
        nnref_experiment_replace(e, 1, nnref_with_unit_axes(&(nnref_args){&e->sandbox->job}, &b, attrs->unit_axes));
        attrs->unit_axes = 0;
    }
    swap_inputs(e, 0, 1);
    for (size_t i = 0; i < NNREF_COUNT(parameters); i++)
        if (nnref_quant_slot(ports, "input1", parameters[i]) != SIZE_MAX)
            swap_inputs(e, nnref_quant_slot(ports, "input1", parameters[i]),
                        nnref_quant_slot(ports, "input2", parameters[i]));
    if (nnref_op_is(&e->op, NNREF_POWER) && nnref_op_is_tosa(&e->op))
        e->op.scalar = unchecked_power;
    return true;
}

/* Option 1 drops a NaN on the left, and option 2 one on the right. */
static bool drop_one_nan(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    bool greatest = e->vertex.op->function == NNREF_FN_MAXIMUM;

    (void)fault;
    *out = in[0];
    for (size_t i = 1; i < x->n_data; i++)
        *out = nnref_extreme(x->in_t, greatest, *out, in[i],
                             isnan(e->option == 1 ? out->f : in[i].f) ? NNREF_IGNORE : NNREF_PROPAGATE);
    return true;
}

enum { FROM_INFINITY = 3, FROM_FINITE_END = 4 };

/* A running extreme that no NaN replaces keeps its first value if all are NaN. */
static bool start_from_end(nnref_experiment *e)
{
    nnref_view from = e->in[0]->view;
    double end = e->option == FROM_INFINITY ? INFINITY : nnref_normal_max(from.dtype);
    double sign = e->op.function == NNREF_FN_MINIMUM ? 1 : -1;
    const nnref_nn_window_attrs *pool = nnref_geometry_of(e).nn;
    const nnref_view *to = !pool || pool->kind == NNREF_POOL_MAX ? nnref_experiment_blank(e, 0) : NULL;
    bool has_nan = false;

    for (int64_t i = 0; to && i < from.count; i++) {
        double value = nnref_load(&from, i).f;
        has_nan |= isnan(value);
        nnref_store_real(to, i, sign * value < end ? value : sign * end);
    }
    e->text = (nnref_cause_text){"a NaN is dropped, and where all are NaN the result is an end of the type"};
    return has_nan;
}

static bool nan_dropped(nnref_experiment *e)
{
    if (!nnref_is_float(nnref_input_type(e)))
        return false;
    if (e->option == 0)
        return nnref_experiment_select(e, "nan_mode", "IGNORE");
    if (!nnref_op_is(&e->op, NNREF_EXTREMUM))
        return false;
    if (e->option >= FROM_INFINITY)
        return !e->op.scalar && start_from_end(e);
    e->text = (nnref_cause_text){e->option == 1 ? "a NaN in the first operand is dropped for the number"
                                                : "a NaN in the second operand is dropped for the number"};
    nnref_experiment_use_scalar(e, drop_one_nan);
    return e->vertex.op->scalar != NULL;
}

static bool clip_low_first(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_map_attrs *a = x->attrs;
    bool is_float = nnref_is_float(x->in_t);
    double value = is_float ? in[0].f : (double)in[0].i;

    (void)fault;
    *out = isnan(value) ? in[0] : nnref_attr_value(x, value < a->min_val ? a->min_val : a->max_val);
    return true;
}

static bool clip_order(nnref_experiment *e)
{
    const nnref_map_attrs *a = e->step.v.attrs;

    nnref_experiment_use_scalar(e, clip_low_first);
    return a->min_val > a->max_val;
}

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

const nnref_variant nnref_layer_variants[] = {
    {"softmax-axis-rule",
     {NNREF_SOFTMAX},
     softmax_axis_rule,
     1,
     {"the sum is over all axes from the axis on", "ONNX up to opset 12"}},
    {"log-of-softmax",
     {NNREF_SOFTMAX | NNREF_LOGARITHMIC},
     log_of_softmax,
     2,
     {"the softmax is rounded to the output's type before its logarithm is taken"}},
    {"softmax-no-max-shift",
     {NNREF_SOFTMAX},
     softmax_no_max_shift,
     8,
     {"the exponentials are taken without subtracting the maximum, and overflow or vanish"}},
    {"lrn-batch-bound",
     {NNREF_NORMALIZATION, .attribute = "within_channel"},
     lrn_batch_bound,
     1,
     {"only the channels below the batch size get their sum of squares"}},
    {"broadcast-operands-swapped",
     {NNREF_NOT_COMMUTATIVE},
     operands_swapped,
     1,
     {"the operands trade places when one is broadcast"}},
    {"nan-dropped", {0}, nan_dropped, 5, {"a NaN is dropped for the number beside it", "C's fmax() and fmin()"}},
    {"clip-order",
     {.input = "min", .attribute = "min_val"},
     clip_order,
     1,
     {"a value below the lower bound gives that bound, even above the upper one"}},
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
