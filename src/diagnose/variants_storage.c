/* How any operator's tensors are held. */
#include "core/strips.h"
#include "diagnose/geometry.h"

/* Each batch item is a matrix, which is transposed. The shape follows if the supplied one is another. */
static void move_channels(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    bool to_front = *(const bool *)e->state;
    int32_t last = from->rank - 1;

    if (from->count == 0 || from->rank < 3)
        return;
    int64_t item = from->count / from->shape[0], rows = to_front ? item / from->shape[last] : from->shape[1];
    nnref_copy_transposed(&to->view, from, rows, item / rows);
    for (int32_t i = 0; e->wrong_shape && i < last; i++)
        to->shape[1 + i] = from->shape[1 + (i + (to_front ? last - 1 : 1)) % last];
}

/* An operator without a window does not say where its channels are. */
static bool use_other_layout(nnref_experiment *e, bool to_front)
{
    nnref_geometry g = nnref_geometry_of(e);
    int32_t rank = e->v.out[0].rank;

    e->state = nnref_arena_copy(&e->job->scratch, &to_front, 1, sizeof to_front);
    e->change_output = move_channels;
    return g.axes ? (g.first == 1) == to_front : rank == 4 || rank == 5;
}

static bool output_in_nchw(nnref_experiment *e)
{
    return use_other_layout(e, true);
}

static bool output_in_nhwc(nnref_experiment *e)
{
    return use_other_layout(e, false);
}

enum { INPUTS = 1, OUTPUTS = 2, SIGN_LOST = 4 };

static bool is_subnormal(nnref_dtype dtype, double least, double value)
{
    return fabs(value) < least && value != 0 && fabs(nnref_round(dtype, value)) < least;
}

static void flush(const nnref_experiment *e, nnref_dtype dtype, const nnref_view *from, const nnref_view *to)
{
    double least = nnref_is_float(dtype) ? nnref_normal_min(dtype) : 0;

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
    return view->data && nnref_is_float(view->dtype) && nnref_magnitudes_of(view).least < nnref_normal_min(view->dtype);
}

static bool has_zero(const nnref_view *view)
{
    for (int64_t i = 0; i < view->count; i++)
        if (nnref_load_real(view, i) == 0)
            return true;
    return false;
}

static bool flush_inputs(nnref_experiment *e)
{
    bool changed = false;

    for (size_t slot = 0; slot < e->v.n_in; slot++) {
        nnref_view from = nnref_input_at(e, slot);
        const nnref_view *to = has_subnormals(&from) ? nnref_zero_input(e, slot) : NULL;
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
    if (what & OUTPUTS && !nnref_is_float(e->v.out[0].dtype))
        return false;
    if (what & OUTPUTS && e->supplied && !has_zero(e->supplied))
        return false;
    return what & INPUTS ? flush_inputs(e) : what == OUTPUTS;
}

/* clang-format off */
const nnref_variant nnref_storage_variants[] = {
    {"output-in-nchw", {0}, output_in_nchw, .by_position = true,
     .message = "the output has its channels first, not last",
     .convention = "PyTorch and ONNX"},
    {"output-in-nhwc", {0}, output_in_nhwc, .by_position = true,
     .message = "the output has its channels last, not first",
     .convention = "TOSA"},
    {"subnormals-flushed", {0}, subnormals_flushed, .last_option = 6, .slow_options = 4, .size = NNREF_SLIGHT},
    {0},
};
/* clang-format on */
