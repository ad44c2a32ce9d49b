/* How any operator's tensors are held. */
#include "diagnose/geometry.h"

/* Each batch item is a matrix, which is transposed. The shape follows if the supplied one is another. */
static void move_channels(const nnref_experiment *e, const nnref_view *from, nnref_array *to, bool to_front)
{
    int32_t last = from->rank - 1;

    if (from->count == 0 || from->rank < 3)
        return;
    int64_t item = from->count / from->shape[0], rows = to_front ? item / from->shape[last] : from->shape[1];
    for (int64_t i = 0; i < from->count; i++)
        nnref_copy_element(&to->view, i, from, i - i % item + i % item % rows * (item / rows) + i % item / rows);
    for (int32_t i = 0; e->wrong_shape && i < last; i++)
        to->shape[1 + i] = from->shape[1 + (i + (to_front ? last - 1 : 1)) % last];
}

static void channels_to_front(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    move_channels(e, from, to, true);
}

static void channels_to_back(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    move_channels(e, from, to, false);
}

/* An operator without a window does not say where its channels are. */
static bool may_have_channels(const nnref_experiment *e, bool last)
{
    nnref_geometry g = nnref_geometry_of(e);
    int32_t rank = e->step.v.out[0].rank;

    return g.axes ? (g.first == 1) == last : rank == 4 || rank == 5;
}

static bool output_in_nchw(nnref_experiment *e)
{
    e->change_output = channels_to_front;
    return may_have_channels(e, true);
}

static bool output_in_nhwc(nnref_experiment *e)
{
    e->change_output = channels_to_back;
    return may_have_channels(e, false);
}

enum { INPUTS = 1, OUTPUTS = 2, SIGN_LOST = 4 };

static double least_normal(nnref_dtype dtype)
{
    return nnref_is_float(dtype) ? nnref_normal_min(dtype) : 0;
}

static bool is_subnormal(nnref_dtype dtype, double least, double value)
{
    return fabs(value) < least && value != 0 && fabs(nnref_round(dtype, value)) < least;
}

static void flush(const nnref_experiment *e, nnref_dtype dtype, const nnref_view *from, const nnref_view *to)
{
    double least = least_normal(dtype);

    memcpy(to->data, from->data, nnref_view_bytes(from));
    for (int64_t i = 0; i < from->count; i++) {
        double value = nnref_load_real(from, i);
        if (is_subnormal(dtype, least, value))
            nnref_store_real(to, i, (e->option + 1) & SIGN_LOST ? 0 : copysign(0, value));
    }
}

static void flush_output(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    if (e->mode != NNREF_MODE_BOUNDS && from->count)
        flush(e, to->declared, from, &to->view);
}

static bool has_subnormals(const nnref_view *view)
{
    double least = least_normal(view->dtype);

    for (int64_t i = 0; least > 0 && i < view->count; i++)
        if (is_subnormal(view->dtype, least, nnref_load(view, i).f))
            return true;
    return false;
}

static bool flush_inputs(nnref_experiment *e)
{
    bool changed = false;

    for (size_t slot = 0; slot < e->step.v.n_in; slot++) {
        nnref_view from = e->in[slot] ? e->in[slot]->view : (nnref_view){0};
        const nnref_view *to = has_subnormals(&from) ? nnref_experiment_blank(e, slot) : NULL;
        if (to)
            flush(e, from.dtype, &from, to);
        changed |= to != NULL;
    }
    return changed;
}

static bool subnormals_flushed(nnref_experiment *e)
{
    static const char *const messages[] = {NULL, "subnormal inputs are read as zero", "subnormal results become zero",
                                           "subnormal inputs and results become zero"};
    int what = (e->option + 1) & (INPUTS | OUTPUTS);

    e->text.message = messages[what];
    e->change_output = what & OUTPUTS ? flush_output : NULL;
    return what && (!(what & OUTPUTS) || nnref_is_float(e->step.v.out[0].dtype)) &&
           (!(what & INPUTS) || flush_inputs(e));
}

const nnref_variant nnref_storage_variants[] = {
    {"output-in-nchw", {0}, output_in_nchw, 1, {"the output has its channels first, not last", "PyTorch and ONNX"}},
    {"output-in-nhwc", {0}, output_in_nhwc, 1, {"the output has its channels last, not first", "TOSA"}},
    {"subnormals-flushed", {0}, subnormals_flushed, 7, .slow_options = 4},
    {0},
};
