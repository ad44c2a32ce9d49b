/* Running the kernel of one validated operator. */
#include "ops/execute.h"

#include "accuracy/accuracy.h"
#include "families/layout.h"
#include "ops/definition.h"
#include "ops/traits.h"
#include "reference/litert.h"
#include "tuned/select.h"

double nnref_op_steps(const nnref_op *op, const nnref_validator *v)
{
    if (v->definition)
        return v->definition->work;
    if (op->sizes_from_data)
        return 1 + v->steps;
    return 1 + (op->plain && v->n_out ? nnref_known_count(&v->out[0]) * v->steps : 0);
}

static nnref_dtype held_type(nnref_dtype declared, bool precise)
{
    return precise && nnref_is_float(declared) ? NNREF_FP64 : declared;
}

nnref_view nnref_op_output_view(const nnref_validator *v, size_t slot, bool precise)
{
    nnref_tensor tensor = nnref_operand_tensor(&v->job->scratch, &v->out[slot], NULL);
    nnref_view view = nnref_view_of(&tensor);

    view.dtype = held_type(view.dtype, precise);
    return view;
}

/* A list's tensor has its own element of a scale or zero point that has several. */
static nnref_view parameter(nnref_array *const *in, size_t slot, const nnref_port *port, size_t item)
{
    nnref_view view = slot != SIZE_MAX && in[slot] ? in[slot]->view : (nnref_view){0};

    if (port->flags & NNREF_PORT_LIST && view.count > 1)
        return (nnref_view){view.dtype, .count = 1, .data = (char *)view.data + item * nnref_dtypes[view.dtype].size};
    return view;
}

static nnref_quant quant_of(const nnref_op *op, const nnref_validator *v, nnref_array *const *in,
                            const nnref_port *port, const nnref_operand *operand)
{
    size_t scale = nnref_quant_slot(op->signature.inputs, port->name, NNREF_PORT_SCALE);
    size_t zp = nnref_quant_slot(op->signature.inputs, port->name, NNREF_PORT_ZERO_POINT);

    return (nnref_quant){parameter(in, scale, port, operand->item), parameter(in, zp, port, operand->item),
                         operand->dtype, scale != SIZE_MAX ? v->in[scale].dtype : NNREF_NO_TYPE};
}

bool nnref_op_describe(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                       nnref_args *x)
{
    bool precise = mode != NNREF_MODE_REFERENCE && op->kind != NNREF_OP_FOREIGN;
    nnref_view *views = NNREF_NEW(&v->job->scratch, nnref_view, v->n_in + v->n_out);
    nnref_quant *quants = NNREF_NEW(&v->job->scratch, nnref_quant, v->n_in + v->n_out);
    size_t n_in = 0, n_data = 0;

    if (!views || !quants)
        return false;
    for (size_t i = 0; i < v->n_in; i++) {
        const nnref_port *port = nnref_port_at(op->signature.inputs, i);
        if (port->flags & NNREF_PORT_QUANT)
            continue;
        views[n_in] = in[i] ? in[i]->view : (nnref_view){0};
        quants[n_in] = quant_of(op, v, in, port, &v->in[i]);
        quants[n_in].held = views[n_in];
        n_in++;
        n_data += !(port->flags & NNREF_PORT_PARAMETER);
    }
    for (size_t i = 0; i < v->n_out; i++) {
        views[n_in + i] = nnref_op_output_view(v, i, precise);
        quants[n_in + i] = quant_of(op, v, in, nnref_port_at(op->signature.outputs, i), &v->out[i]);
    }
    *x = (nnref_args){.job = v->job,
                      .attrs = v->attrs,
                      .in = views,
                      .out = views + n_in,
                      .n_in = n_in,
                      .n_out = v->n_out,
                      .in_quant = quants,
                      .out_quant = quants + n_in,
                      .rounding = nnref_job_rounding(v->job, v->rounding),
                      .n_data = n_data,
                      .in_t = n_in ? quants[0].dtype : NNREF_NO_TYPE,
                      .out_t = v->n_out ? v->out[0].dtype : NNREF_NO_TYPE,
                      .declared_acc_t = v->acc_t,
                      .acc_t = held_type(v->acc_t, precise),
                      .mode = op->kind == NNREF_OP_FOREIGN ? NNREF_MODE_REFERENCE : mode,
                      .plain = op->plain,
                      .scalar = op->scalar,
                      .function = op->function,
                      .weight_change = v->weight_change,
                      .scaler = v->job->scaler,
                      .precise = v->precise,
                      .choice = v->choice,
                      .tuned = nnref_tuned_select(v->job->context)};
    return !nnref_job_status(v->job);
}

static bool runs_dequantized(const nnref_op *op, const nnref_args *x)
{
    return op->dequantizes && x->out_quant[0].scale.dtype;
}

static nnref_bound bound_of(const nnref_op *op, const nnref_args *x)
{
    nnref_bound bound = nnref_is_float(x->out_t) ? op->accuracy->bound : (nnref_bound){NNREF_MEASURE_EXACT};

    bound.keeps_subnormals = op->accuracy->bound.keeps_subnormals;
    if (runs_dequantized(op, x))
        nnref_allow_any_rounding(x, &bound);
    else if (op->accuracy->adjust)
        op->accuracy->adjust(x, &bound);
    if (nnref_op_is_tosa(op))
        nnref_revise_bound(x, &bound);
    return bound;
}

bool nnref_op_bound(const nnref_op *op, const nnref_validator *v, nnref_array *const *in, nnref_bound *bound)
{
    nnref_args x;

    if (!op->accuracy || !nnref_op_describe(op, v, NNREF_MODE_PRECISE, in, &x))
        return false;
    *bound = bound_of(op, &x);
    return true;
}

/* The first element that is outside its type, or -1. TOSA's int4 lacks -8. */
static int64_t first_outside(const nnref_view *view, int64_t least)
{
    if (least == nnref_dtypes[view->dtype].min)
        return nnref_find_stray(view);
    for (int64_t i = 0; i < view->count; i++)
        if (nnref_load(view, i).i < least || nnref_load(view, i).i > nnref_dtypes[view->dtype].max)
            return i;
    return -1;
}

/* Some types lie in wider cells, so a caller's buffer can hold what the type does not. */
static void check_range(const nnref_op *op, nnref_job *job, const char *name, const nnref_view *view)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];
    int64_t least = view->dtype == NNREF_INT4 && nnref_op_is_tosa(op) ? -7 : t->min, at = first_outside(view, least);
    bool is_float = nnref_is_float(view->dtype);

    if (at < 0)
        return;
    nnref_view codes = nnref_codes_of(view);
    if (nnref_is_block_scaled(view->dtype)) {
        nnref_job_report(job, "tensor.value_range", name,
                         "%s%s is the code 0x%04" PRIx64 ", which is no value of %s with the scale of its block", name,
                         nnref_index_text(&job->scratch, view, at), (uint64_t)nnref_load(&codes, at).i, t->name);
        return;
    }
    nnref_job_report(job, "tensor.value_range", name, "%s%s is %s%" PRId64 ", outside %s's %" PRId64 " to %" PRId64,
                     name, nnref_index_text(&job->scratch, view, at), is_float ? "the code " : "",
                     nnref_load(&codes, at).i, t->name, least, is_float ? (INT64_C(1) << t->bits) - 1 : t->max);
}

/* The other sizes of an empty tensor can be of any magnitude, so no kernel may loop over them. */
static bool is_all_empty(const nnref_view *views, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (views[i].count != 0)
            return false;
    return count > 0;
}

static void check_declared_sizes(nnref_job *job, const nnref_operand *declared, const nnref_view *output)
{
    for (int32_t i = 0; i < output->rank; i++)
        if (nnref_dim_known(declared->dim[i]) && declared->dim[i].value != output->shape[i])
            nnref_job_report(job, "output.shape", declared->name,
                             "%s is declared with size %" PRId64 " on axis %" PRId32 ", but the data give %" PRId64,
                             declared->name, declared->dim[i].value, i, output->shape[i]);
}

/* Settles the sizes that the rules had to leave unknown. */
static void size_outputs(const nnref_op *op, const nnref_validator *v, const nnref_args *x, nnref_view *outputs)
{
    int64_t *shapes = NNREF_NEW(&x->job->scratch, int64_t, x->n_out * NNREF_MAX_RANK);

    if (!shapes)
        return;
    for (size_t i = 0; i < x->n_out; i++)
        memcpy(shapes + i * NNREF_MAX_RANK, outputs[i].shape, (size_t)outputs[i].rank * sizeof *shapes);
    op->sizes_from_data(x, shapes);
    for (size_t i = 0; i < x->n_out && !nnref_job_require_legal(x->job); i++) {
        outputs[i] = nnref_view_of(
            &(nnref_tensor){.dtype = outputs[i].dtype, .rank = outputs[i].rank, .shape = shapes + i * NNREF_MAX_RANK});
        check_declared_sizes(x->job, &v->out[i], &outputs[i]);
    }
    nnref_job_require_legal(x->job);
}

/* These kernels widen their operands a part at a time, which spares an fp64 copy of all the weights. */
static bool widens_itself(const nnref_op *op, const nnref_args *x, size_t slot)
{
    nnref_dtype dtype = x->in[slot].dtype;
    nnref_function f = op->scalar ? op->function : NNREF_FN_OTHER;
    bool is_common =
        f == NNREF_FN_ADD || f == NNREF_FN_SUB || f == NNREF_FN_MUL || f == NNREF_FN_POW || f == NNREF_FN_SIGMOID;

    return (nnref_op_is(op, NNREF_DOT_PRODUCT) || nnref_op_is(op, NNREF_SOFTMAX) || is_common) && slot < 2 &&
           (dtype == NNREF_FP32 || dtype == NNREF_FP16 || dtype == NNREF_BF16 || dtype == NNREF_FP8E4M3 ||
            dtype == NNREF_FP8E5M2);
}

/* Gives the inputs the types that the mode computes in. The outputs' views follow theirs. */
static nnref_view *convert_inputs(const nnref_op *op, const nnref_args *x)
{
    nnref_view *views = (nnref_view *)x->in;
    bool precise = x->mode != NNREF_MODE_REFERENCE;

    for (size_t i = 0; i < x->n_in; i++)
        if (!precise || !widens_itself(op, x, i))
            views[i] = nnref_converted(x, &views[i], held_type(x->in_quant[i].dtype, precise));
    return views;
}

bool nnref_op_arguments(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                        nnref_array *const *out, nnref_args *x)
{
    if (!nnref_op_describe(op, v, mode, in, x))
        return false;
    nnref_view *views = convert_inputs(op, x);
    for (size_t i = 0; i < x->n_out; i++)
        views[x->n_in + i] = out[i]->view;
    return !nnref_job_status(v->job);
}

nnref_status nnref_op_compute(const nnref_op *op, const nnref_args *x)
{
    if (nnref_runs_litert(x) && (op->litert || op->dequantizes))
        return op->litert ? op->litert(x) : nnref_litert_lack_form(x);
    return runs_dequantized(op, x) ? nnref_run_quantized(x, op->fixed_point) : op->plain(x);
}

/* One end of an integer's interval. */
static void compute_end(const nnref_op *op, const nnref_args *x)
{
    if (runs_dequantized(op, x))
        nnref_quantized_interval(x, op->accuracy, op->fixed_point);
    else
        op->accuracy->bounds(x);
    if (op->litert && x->rounding.kernels == NNREF_KERNELS_ANY)
        nnref_admit_kernels(x, op->litert);
}

static nnref_status run_kernel(const nnref_op *op, const nnref_validator *v, nnref_args *x, nnref_array **out)
{
    nnref_view *views = convert_inputs(op, x);

    if (op->sizes_from_data && !nnref_job_status(x->job))
        size_outputs(op, v, x, &views[x->n_in]);
    if (nnref_job_status(x->job))
        return x->job->status;
    for (size_t i = 0; i < x->n_out && (out[i] || (out[i] = nnref_array_new(x->job, &x->out[i])) != NULL); i++)
        views[x->n_in + i] = out[i]->view;
    if (nnref_job_status(x->job) || is_all_empty(x->out, x->n_out))
        return x->job->status;
    nnref_measure measure = x->mode == NNREF_MODE_REFERENCE ? NNREF_MEASURE_EXACT : bound_of(op, x).measure;
    if (measure == NNREF_MEASURE_INTERVAL) {
        compute_end(op, x);
    } else if (x->mode == NNREF_MODE_BOUNDS &&
               (nnref_measure_uses_bounds(measure) || measure == NNREF_MEASURE_REDUCE_PRODUCT)) {
        return op->accuracy->bounds(x);
    } else {
        x->mode = x->mode == NNREF_MODE_REFERENCE ? NNREF_MODE_REFERENCE : NNREF_MODE_PRECISE;
        nnref_op_compute(op, x);
    }
    return nnref_clamp_fused(x);
}

static nnref_array *constant(const nnref_op *op, const nnref_validator *v)
{
    const nnref_const_attrs *a = v->attrs;

    check_range(op, v->job, "values", &v->literal);
    return a->values.tensor ? nnref_array_share(v->job, &v->literal, NULL) : nnref_array_copy(v->job, &v->literal);
}

nnref_array *nnref_op_alias(const nnref_args *x, nnref_array *input)
{
    nnref_view view = x->out[0];

    view.dtype = input->view.dtype;
    view.data = input->view.data;
    return nnref_array_share(x->job, &view, input);
}

nnref_status nnref_op_execute(const nnref_op *op, const nnref_validator *v, nnref_mode mode, nnref_array *const *in,
                              nnref_array **out)
{
    nnref_job *job = v->job;
    nnref_args x;

    if (!nnref_op_describe(op, v, mode, in, &x))
        return nnref_job_status(job);
    for (size_t i = 0; i < v->n_in; i++)
        if (in[i])
            check_range(op, job, v->in[i].name, &in[i]->view);
    if (nnref_job_require_legal(job) || nnref_job_charge(job, nnref_op_steps(op, v)))
        return job->status;
    if (op->kind == NNREF_OP_CONSTANT)
        out[0] = constant(op, v);
    else if (op->kind == NNREF_OP_ALIAS)
        out[0] = nnref_op_alias(&x, in[0]);
    else
        run_kernel(op, v, &x, out);
    nnref_status status = nnref_job_require_legal(job);
    for (size_t i = 0; i < v->n_out; i++) {
        if (status) {
            nnref_array_drop(job, out[i]);
            out[i] = NULL;
        } else {
            out[i]->declared = v->out[i].dtype;
        }
    }
    return status;
}
