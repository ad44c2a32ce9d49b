/* Other ways from a real number to an integer. An operator with attributes for them is given those; the others are
 * computed as real numbers here, and then rounded. */
#include "base/words.h"
#include "diagnose/geometry.h"
#include "reference/elementwise.h"
#include "reference/quantized.h"

enum { ROUND_DOWN = NNREF_TIES_TRUNCATE + 1 };

typedef struct rounding_rule {
    int ties; /* an nnref_ties, or ROUND_DOWN */
    bool zp_first;
    const char *choice; /* of `ties` */
    nnref_cause_text text;
} rounding_rule;

/* An operator's result before rounding. */
typedef struct unrounded {
    nnref_view values;
    double zp;
} unrounded;

static bool is_tosa_average(const nnref_experiment *e)
{
    return nnref_op_is(&e->op, NNREF_POOL | NNREF_SUM) && nnref_op_is_tosa(&e->op);
}

static bool is_nn_cast(const nnref_experiment *e)
{
    return nnref_op_is(&e->op, NNREF_CAST) && !nnref_op_is_tosa(&e->op);
}

static double extended(const nnref_view *view, int64_t index, bool is_unsigned)
{
    int64_t value = view->dtype ? nnref_load(view, index).i : 0;

    return is_unsigned && view->dtype ? (double)nnref_zero_extend(value, nnref_dtypes[view->dtype].bits)
                                      : (double)value;
}

static void rescale_unrounded(const nnref_args *x, unrounded *r)
{
    const nnref_rescale_attrs *a = x->attrs;

    r->zp = extended(&x->in[4], 0, a->output_unsigned);
    for (int64_t i = 0; i < r->values.count; i++) {
        int64_t c = a->per_channel ? i % x->in[1].count : 0;
        double value = extended(&x->in[0], i, a->input_unsigned) - extended(&x->in[3], 0, a->input_unsigned);
        nnref_store_real(&r->values, i, ldexp(value * nnref_load_real(&x->in[1], c), -(int)nnref_load(&x->in[2], c).i));
    }
}

/* Runs the operator's own kernel into fp64. nn.quantize adds its zero point itself. */
static void run_unrounded(const nnref_args *x, bool has_zps, unrounded *r)
{
    nnref_view *in = nnref_arena_copy(&x->job->scratch, x->in, x->n_in, sizeof *in);
    nnref_view centred = nnref_temporary_like(x->job, &x->in[0], NNREF_FP64);
    nnref_args real = *x;

    if (!in || !centred.data)
        return;
    for (int64_t i = 0; i < centred.count; i++)
        nnref_store_real(&centred, i, nnref_load_real(&x->in[0], i) - (has_zps ? extended(&x->in[1], 0, false) : 0));
    r->zp = has_zps ? extended(&x->in[2], 0, false) : 0;
    in[0] = centred;
    real.in = in;
    real.out = &r->values;
    real.in_t = real.out_t = real.acc_t = NNREF_FP64;
    real.tuned = NULL;
    nnref_run_own_kernel(&real);
}

/* Runs an operator that requantizes, into a wide integer on a finer scale. That keeps every bit of an fp32 quotient
 * from one half up. */
static void requantize_unrounded(const nnref_args *x, unrounded *r)
{
    enum { EXTRA_BITS = 24 };
    const nnref_op *op = nnref_experiment_of(x)->vertex.op;
    nnref_view *out = nnref_arena_copy(&x->job->scratch, x->out, x->n_out, sizeof *out);
    nnref_quant *quant = nnref_arena_copy(&x->job->scratch, x->out_quant, x->n_out, sizeof *quant);
    nnref_view wide = nnref_temporary_like(x->job, &x->out[0], NNREF_INT64);
    double scale = ldexp(nnref_scale_at(x->out_quant, 0), -EXTRA_BITS);
    nnref_args fine = *x;

    if (!out || !quant || !wide.data)
        return;
    out[0] = wide;
    quant[0] = (nnref_quant){{NNREF_FP64, .count = 1, .data = &scale}, {0}, NNREF_INT64, NNREF_FP64};
    fine.out = out;
    fine.out_quant = quant;
    fine.out_t = NNREF_INT64;
    fine.mode = NNREF_MODE_REFERENCE;
    fine.rounding.ties = NNREF_TIES_EVEN;
    fine.plain = op->plain;
    if (op->dequantizes ? nnref_run_quantized(&fine, op->fixed_point) : op->plain(&fine))
        return;
    r->zp = nnref_zp_at(x->out_quant, 0);
    for (int64_t i = 0; i < wide.count; i++)
        nnref_store_real(&r->values, i, ldexp(nnref_load_real(&wide, i), -EXTRA_BITS));
}

static bool compute_unrounded(const nnref_args *x, unrounded *r)
{
    const nnref_experiment *e = nnref_experiment_of(x);

    *r = (unrounded){nnref_temporary_like(x->job, &x->out[0], NNREF_FP64)};
    if (!r->values.data)
        return false;
    if (nnref_as_rescale(e))
        rescale_unrounded(x, r);
    else if (x->out_quant[0].scale.dtype && !nnref_op_is(&e->op, NNREF_QUANTIZE))
        requantize_unrounded(x, r);
    else
        run_unrounded(x, is_tosa_average(e), r);
    return !nnref_job_status(x->job);
}

static nnref_status run_rounded(const nnref_args *x)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    const rounding_rule *how = e->state;
    const nnref_format *t = &nnref_dtypes[x->out_t];
    bool is_unsigned = nnref_as_rescale(e) && ((const nnref_rescale_attrs *)x->attrs)->output_unsigned;
    unrounded r;

    if (!compute_unrounded(x, &r))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < r.values.count; i++) {
        double value = nnref_load(&r.values, i).f + (how->zp_first ? r.zp : 0);
        value = how->ties == ROUND_DOWN ? floor(value) : nnref_round_whole(value, how->ties);
        value += how->zp_first ? 0 : r.zp;
        if (is_unsigned)
            nnref_store(&x->out[0], i, nnref_int(nnref_clip(nnref_saturate(NNREF_INT64, value), 0, t->max - t->min)));
        else if (isnan(value))
            nnref_store_real(&x->out[0], i, nnref_zp_at(x->out_quant, 0));
        else
            nnref_store_real(&x->out[0], i, value);
    }
    return NNREF_OK;
}

/* A cast from one float to another. */
static nnref_status run_truncating_cast(const nnref_args *x)
{
    nnref_run_own_kernel(x);
    for (int64_t i = 0; i < x->out[0].count; i++) {
        double value = nnref_load(&x->in[0], i).f, place = nnref_ulp(x->out_t, value);
        if (value != 0 && fabs(value) <= nnref_normal_max(x->out_t))
            nnref_store_real(&x->out[0], i, trunc(value / place) * place);
    }
    return nnref_job_status(x->job);
}

static uint64_t magnitude_of(int64_t value)
{
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* A division, or a shift that stands for one. Its operands can be too wide for a real number. */
static bool rounded_quotient(const nnref_args *x, const nnref_value *in, nnref_value *out, nnref_fault *fault)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    bool product = e->vertex.op->function == NNREF_FN_MUL;
    bool shifts = product || nnref_op_is(&e->op, NNREF_SHIFT);
    int64_t top = product ? in[0].i * in[1].i : in[0].i, by = product ? nnref_load_single(&x->in[2]).i : in[1].i;
    int ties = ((const rounding_rule *)e->state)->ties;

    if (!e->vertex.op->scalar(x, in, out, fault)) /* which refuses a divisor of 0, and a shift out of range */
        return false;
    uint64_t bottom = shifts ? UINT64_C(1) << by : magnitude_of(by), rest = magnitude_of(top) % bottom;
    uint64_t whole = magnitude_of(top) / bottom;
    if (rest == 0)
        return true;
    /* A small number with the same sign, parity and side of one half rounds the same way. */
    double sign = (top < 0) != (by < 0) ? -1 : 1, odd = (double)(whole % 2);
    double like = sign * (odd + (rest < bottom - rest ? 0.25 : rest == bottom - rest ? 0.5 : 0.75));
    double rounded = ties == ROUND_DOWN ? floor(like) : nnref_round_whole(like, ties);
    out->i = (int64_t)sign * ((int64_t)whole + (fabs(rounded) > odd));
    return true;
}

static bool gives_integers(const nnref_experiment *e)
{
    nnref_dtype dtype = e->step.v.out[0].dtype;

    return !nnref_is_float(dtype) && dtype != NNREF_BOOL;
}

static bool has_output_scale(const nnref_experiment *e)
{
    size_t slot = nnref_quant_slot(e->op.signature.inputs, "output", NNREF_PORT_SCALE);

    return slot != SIZE_MAX && e->in[slot];
}

static bool use_rounding(nnref_experiment *e, const rounding_rule *how)
{
    bool by_attribute = how->choice && !how->zp_first, from_float = nnref_is_float(nnref_input_type(e));

    e->text = how->text;
    if (nnref_op_is(&e->op, NNREF_CAST) && how->ties == NNREF_TIES_TRUNCATE && !gives_integers(e)) {
        e->text = (nnref_cause_text){"the bits that the type has no room for are dropped, not rounded"};
        e->op.plain = run_truncating_cast;
        return by_attribute && from_float && nnref_is_float(e->step.v.out[0].dtype);
    }
    if (is_nn_cast(e) && by_attribute && how->ties == NNREF_TIES_TRUNCATE)
        return nnref_experiment_select(e, "rounding", "TRUNCATE");
    if (is_nn_cast(e) && by_attribute)
        return nnref_experiment_select(e, "ties", how->choice);
    e->state = (void *)how;
    if (!gives_integers(e))
        return false;
    if (by_attribute && (has_output_scale(e) || nnref_op_is(&e->op, NNREF_RESIZE)))
        return nnref_experiment_select(e, "ties", how->choice);
    if (nnref_op_is(&e->op, NNREF_QUOTIENT) && !has_output_scale(e)) {
        nnref_experiment_use_scalar(e, rounded_quotient);
        return !how->zp_first && (e->vertex.op->function != NNREF_FN_MUL || e->in[2]);
    }
    e->op.plain = run_rounded;
    if (nnref_op_is(&e->op, NNREF_QUANTIZE))
        return true;
    if (has_output_scale(e)) {
        e->op.dequantizes = false;
        e->op.accuracy = &nnref_exact;
        return true;
    }
    if (nnref_op_is(&e->op, NNREF_CAST))
        return from_float && !how->zp_first;
    return nnref_as_rescale(e) || is_tosa_average(e) ||
           (nnref_op_is(&e->op, NNREF_REDUCTION | NNREF_TRUNCATES) && !has_output_scale(e) && !how->zp_first);
}

static bool truncates(const nnref_experiment *e)
{
    const char *rounding = nnref_node_string(&e->vertex.node, "rounding");

    if (is_nn_cast(e))
        return gives_integers(e) && (!rounding || !nnref_same_word(rounding, "NEAREST"));
    if (nnref_op_is(&e->op, NNREF_SHIFT | NNREF_QUOTIENT))
        return !((const nnref_map_attrs *)e->step.v.attrs)->round;
    return e->step.v.rounding.ties == NNREF_TIES_TRUNCATE ||
           (nnref_op_is(&e->op, NNREF_TRUNCATES) && !has_output_scale(e));
}

static bool tie_rule(nnref_experiment *e)
{
    static const rounding_rule rules[] = {
        {NNREF_TIES_AWAY, false, "AWAY", {"ties round away from zero", "Arm NN, and of C's round()"}},
        {NNREF_TIES_UP, false, "UP", {"ties round towards +infinity", "TOSA's RESCALE"}},
        {NNREF_TIES_EVEN, false, "EVEN", {"ties round to even", "ONNX and PyTorch"}},
        {NNREF_TIES_EVEN, true, NULL, {"the zero point is added first, and then ties round to even"}},
        {NNREF_TIES_AWAY, true, NULL, {"the zero point is added first, and then ties round away from zero"}},
    };
    const rounding_rule *how = &rules[e->option];

    /* For RESCALE, that is SINGLE_ROUND. */
    return !truncates(e) && !(how->ties == NNREF_TIES_UP && nnref_as_rescale(e)) && use_rounding(e, how);
}

static bool truncation(nnref_experiment *e)
{
    static const rounding_rule drop[] = {
        {NNREF_TIES_TRUNCATE, false, "TRUNCATE", {"the fraction is dropped, not rounded", "ONNX's Cast, and of C"}},
        {NNREF_TIES_TRUNCATE, true, NULL, {"the zero point is added first, and then the fraction is dropped"}},
        {ROUND_DOWN, false, NULL, {"the result is rounded down, not to the nearest"}},
    };
    static const rounding_rule keep[] = {
        {NNREF_TIES_EVEN, false, "EVEN", {"the result is rounded to the nearest, not truncated", "TOSA's CAST"}},
        {NNREF_TIES_AWAY, false, "AWAY", {"the result is rounded to the nearest, not truncated", "C's round()"}},
        {NNREF_TIES_UP, false, "UP", {"the result is rounded to the nearest, not truncated"}},
    };

    if (e->option == NNREF_COUNT(keep)) /* towards zero where down is meant, or the reverse */
        return truncates(e) && use_rounding(e, &drop[nnref_op_is(&e->op, NNREF_SHIFT | NNREF_QUOTIENT) ? 0 : 2]);
    if (!truncates(e))
        return use_rounding(e, &drop[e->option]);
    return use_rounding(e, &keep[e->option]) && (!is_nn_cast(e) || nnref_experiment_select(e, "rounding", "NEAREST"));
}

/* AVG_POOL2D divides by a multiplier and a shift, as RESCALE does. */
static nnref_status average_rounded_twice(const nnref_args *x)
{
    nnref_geometry g = nnref_geometry_of(nnref_experiment_of(x));
    unrounded r;

    if (!compute_unrounded(x, &r))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < r.values.count; i++) {
        double count = 1;
        for (int32_t k = 0; k < g.axes; k++) {
            const nnref_spatial *l = &g.axis[k];
            int64_t start = nnref_geometry_place(&g, &r.values, i, k) * l->stride - l->before;
            count *= (double)(nnref_min(start + l->kernel, l->in) - nnref_max(start, 0));
        }
        int64_t sum = llround(nnref_load(&r.values, i).f * count);
        nnref_store_real(&x->out[0], i,
                         r.zp + nnref_requantize(sum, 1 / count, (nnref_rounding){NNREF_REQUANTIZE_DOUBLE}));
    }
    return NNREF_OK;
}

static bool double_rounding(nnref_experiment *e)
{
    static const nnref_cause_text once = {"the scaled result is rounded once, not twice", "TOSA's SINGLE_ROUND"};
    bool is_rescale = nnref_as_rescale(e);
    bool twice = is_rescale ? ((const nnref_rescale_attrs *)e->step.v.attrs)->rounding_mode == NNREF_DOUBLE_ROUND
                            : e->step.v.rounding.requantize == NNREF_REQUANTIZE_DOUBLE;
    const char *mode = twice ? "SINGLE_ROUND" : "DOUBLE_ROUND";

    if (is_tosa_average(e)) {
        e->op.plain = average_rounded_twice;
        return e->option == 0 && gives_integers(e);
    }
    e->text = twice ? once : e->text;
    if (is_rescale && e->option == 0 && nnref_experiment_select(e, "rounding_mode", mode))
        return true;
    if (is_rescale || !has_output_scale(e) || (e->option == 1 && !e->step.v.rounding.ties))
        return false;
    if (e->option == 2) {
        e->text.convention = "ONNX Runtime";
        return twice && nnref_experiment_select(e, "requantize", "FLOAT");
    }
    return nnref_experiment_select(e, "requantize", mode) && (!e->option || nnref_experiment_select(e, "ties", "ANY"));
}

/* The second option converts to int32 first, so that only what passes that is lost. */
static nnref_status run_overflowing(const nnref_args *x)
{
    const nnref_format *t = &nnref_dtypes[x->out_t];
    double most = nnref_experiment_of(x)->option ? INT32_MAX : (double)t->max;
    unrounded r;

    if (nnref_run_own_kernel(x) || !compute_unrounded(x, &r))
        return nnref_job_status(x->job);
    for (int64_t i = 0; i < r.values.count; i++) {
        double value = nnref_load(&r.values, i).f;
        if ((truncates(nnref_experiment_of(x)) ? trunc(value) : nearbyint(value)) >= most + 1)
            nnref_store(&x->out[0], i, nnref_int(t->min));
    }
    return NNREF_OK;
}

static bool overflow_to_min(nnref_experiment *e)
{
    e->op.plain = run_overflowing;
    return gives_integers(e) && nnref_is_float(nnref_input_type(e));
}

const nnref_variant nnref_rounding_variants[] = {
    {"double-rounding",
     {0},
     double_rounding,
     3,
     {"the scaled result is rounded twice: after the multiplication, and after the shift", "TensorFlow Lite"}},
    {"round-tie-rule", {0}, tie_rule, 5},
    {"round-truncates", {0}, truncation, 4},
    {"cast-overflow-to-min",
     {NNREF_FLOAT_TO_INTEGER},
     overflow_to_min,
     2,
     {"a value above the integer type's range gives its lowest value", "x86's conversion instructions"}},
    {0},
};
