/* Other ways from a real number to an integer. An operator with attributes for them is given those; the others are
 * computed as real numbers here, and then rounded. */
#include "base/words.h"
#include "compare/diagnose/variants.h"

enum { ROUND_DOWN = NNREF_TIES_TRUNCATE + 1 };

typedef struct rule {
    int ties; /* an nnref_ties, or ROUND_DOWN */
    bool zp_first;
    const char *choice; /* of `ties` */
    nnref_account account;
} rule;

/* An operator's result before rounding. */
typedef struct real_result {
    nnref_view values;
    double zp;
} real_result;

static double extended(const nnref_view *view, int64_t index, bool is_unsigned)
{
    int64_t value = view->dtype ? nnref_load(view, index).i : 0;

    return is_unsigned && view->dtype ? (double)nnref_zero_extend(value, nnref_dtypes[view->dtype].bits)
                                      : (double)value;
}

static void rescale_really(const nnref_args *x, real_result *r)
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
static void run_really(const nnref_args *x, bool has_zps, real_result *r)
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

static bool compute_really(const nnref_args *x, real_result *r)
{
    const nnref_experiment *e = nnref_experiment_of(x);

    *r = (real_result){nnref_temporary_like(x->job, &x->out[0], NNREF_FP64)};
    if (!r->values.data)
        return false;
    if (nnref_experiment_is(e, " tosa.rescale "))
        rescale_really(x, r);
    else
        run_really(x, nnref_experiment_is(e, " tosa.avg_pool2d "), r);
    return !nnref_job_status(x->job);
}

static nnref_status run_rounded(const nnref_args *x)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    const rule *how = e->state;
    const nnref_traits *t = &nnref_dtypes[x->out_t];
    bool is_unsigned =
        nnref_experiment_is(e, " tosa.rescale ") && ((const nnref_rescale_attrs *)x->attrs)->output_unsigned;
    real_result r;

    if (!compute_really(x, &r))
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

static bool use_rule(nnref_experiment *e, const rule *how)
{
    bool by_attribute = how->choice && !how->zp_first, from_float = nnref_is_float(nnref_input_type(e));

    e->account = how->account;
    if (nnref_experiment_is(e, " nn.cast ") && by_attribute && how->ties == NNREF_TIES_TRUNCATE)
        return nnref_experiment_select(e, "rounding", "TRUNCATE");
    if (nnref_experiment_is(e, " nn.cast ") && by_attribute)
        return nnref_experiment_select(e, "ties", how->choice);
    if (!gives_integers(e))
        return false;
    if (by_attribute && (has_output_scale(e) || nnref_experiment_is(e, " nn.resize ")))
        return nnref_experiment_select(e, "ties", how->choice);
    e->op.plain = run_rounded;
    e->state = (void *)how;
    if (nnref_experiment_is(e, " nn.quantize "))
        return true;
    if (nnref_experiment_is(e, " tosa.cast nn.cast "))
        return from_float && !how->zp_first;
    return nnref_experiment_is(e, " tosa.rescale tosa.avg_pool2d ") ||
           (nnref_experiment_is(e, " nn.mean ") && !has_output_scale(e) && !how->zp_first);
}

static bool truncates(const nnref_experiment *e)
{
    const char *rounding = nnref_node_string(&e->vertex.node, "rounding");

    if (nnref_experiment_is(e, " nn.cast "))
        return gives_integers(e) && (!rounding || !nnref_same_word(rounding, "NEAREST"));
    return e->step.v.rounding.ties == NNREF_TIES_TRUNCATE ||
           (nnref_experiment_is(e, " nn.mean ") && !has_output_scale(e));
}

static bool tie_rule(nnref_experiment *e)
{
    static const rule rules[] = {
        {NNREF_TIES_AWAY, false, "AWAY", {"ties round away from zero", "Arm NN, and of C's round()"}},
        {NNREF_TIES_UP, false, "UP", {"ties round towards +infinity", "TOSA's RESCALE"}},
        {NNREF_TIES_EVEN, false, "EVEN", {"ties round to even", "ONNX and PyTorch"}},
        {NNREF_TIES_EVEN, true, NULL, {"the zero point is added first, and then ties round to even"}},
        {NNREF_TIES_AWAY, true, NULL, {"the zero point is added first, and then ties round away from zero"}},
    };
    const rule *how = &rules[e->option];

    /* For RESCALE, that is SINGLE_ROUND. */
    return !truncates(e) && !(how->ties == NNREF_TIES_UP && nnref_experiment_is(e, " tosa.rescale ")) &&
           use_rule(e, how);
}

static bool truncation(nnref_experiment *e)
{
    static const rule drop[] = {
        {NNREF_TIES_TRUNCATE, false, "TRUNCATE", {"the fraction is dropped, not rounded", "ONNX's Cast, and of C"}},
        {NNREF_TIES_TRUNCATE, true, NULL, {"the zero point is added first, and then the fraction is dropped"}},
        {ROUND_DOWN, false, NULL, {"the result is rounded down, not to the nearest"}},
    };
    static const rule keep[] = {
        {NNREF_TIES_EVEN, false, "EVEN", {"the result is rounded to the nearest, not truncated", "TOSA's CAST"}},
        {NNREF_TIES_AWAY, false, "AWAY", {"the result is rounded to the nearest, not truncated", "C's round()"}},
        {NNREF_TIES_UP, false, "UP", {"the result is rounded to the nearest, not truncated"}},
    };

    if (!truncates(e))
        return use_rule(e, &drop[e->option]);
    return use_rule(e, &keep[e->option]) &&
           (!nnref_experiment_is(e, " nn.cast ") || nnref_experiment_select(e, "rounding", "NEAREST"));
}

static bool double_rounding(nnref_experiment *e)
{
    static const nnref_account once = {"the scaled result is rounded once, not twice", "TOSA's SINGLE_ROUND"};
    bool is_rescale = nnref_experiment_is(e, " tosa.rescale ");
    bool twice = is_rescale ? ((const nnref_rescale_attrs *)e->step.v.attrs)->rounding_mode == NNREF_DOUBLE_ROUND
                            : e->step.v.rounding.requantize == NNREF_REQUANTIZE_DOUBLE;
    const char *mode = twice ? "SINGLE_ROUND" : "DOUBLE_ROUND";

    e->account = twice ? once : e->account;
    if (is_rescale && e->option == 0 && nnref_experiment_select(e, "rounding_mode", mode))
        return true;
    if (is_rescale || !has_output_scale(e) || (e->option == 1 && !e->step.v.rounding.ties))
        return false;
    if (e->option == 2) {
        e->account.convention = "ONNX Runtime";
        return twice && nnref_experiment_select(e, "requantize", "FLOAT");
    }
    return nnref_experiment_select(e, "requantize", mode) && (!e->option || nnref_experiment_select(e, "ties", "ANY"));
}

/* The second option converts to int32 first, so that only what passes that is lost. */
static nnref_status run_overflowing(const nnref_args *x)
{
    const nnref_traits *t = &nnref_dtypes[x->out_t];
    double most = nnref_experiment_of(x)->option ? INT32_MAX : (double)t->max;
    real_result r;

    if (nnref_run_own_kernel(x) || !compute_really(x, &r))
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
     NULL,
     double_rounding,
     3,
     {"the scaled result is rounded twice: after the multiplication, and after the shift", "TensorFlow Lite"}},
    {"round-tie-rule", NULL, tie_rule, 5},
    {"round-truncates", NULL, truncation, 3},
    {"cast-overflow-to-min",
     " tosa.cast nn.cast nn.quantize ",
     overflow_to_min,
     2,
     {"a value above the integer type's range gives its lowest value", "x86's conversion instructions"}},
    {0},
};
