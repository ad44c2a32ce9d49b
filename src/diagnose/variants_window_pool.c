/* What pools do at the borders. */
#include "diagnose/geometry.h"

/* A window without cells has no right value, so whatever was supplied stands. */
static void accept_extra_windows(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    nnref_geometry g = nnref_geometry_of(e);

    if (from->count != e->wrong_shape->count || (e->mode == NNREF_MODE_BOUNDS && nnref_is_float(from->dtype)))
        return;
    for (int64_t i = 0; i < from->count; i++)
        for (int32_t k = 0; k < g.axes; k++)
            if (nnref_window_start(&g, from, i, k) >= g.axis[k].in)
                nnref_store_real(&to->view, i, nnref_load_real(e->wrong_shape, i));
}

static bool ceil_extra_window(nnref_experiment *e)
{
    if (!e->wrong_shape)
        return false;
    if (e->option == 0) {
        e->change_output = accept_extra_windows;
        return nnref_vary_attr(e, "last_window", "KEEP");
    }
    e->text = (nnref_cause_text){"a last window that starts past the input is dropped", "Arm NN"};
    return nnref_vary_attr(e, "last_window", "DROP");
}

static bool is_average(const nnref_geometry *g)
{
    return g->nn->kind == NNREF_POOL_AVERAGE || g->nn->kind == NNREF_POOL_L2;
}

static bool overhang_counted(nnref_experiment *e)
{
    nnref_geometry g = nnref_geometry_of(e);
    bool overhangs = false;

    for (const nnref_spatial *a = g.axis; a < g.axis + g.axes; a++)
        overhangs |= (a->out - 1) * a->stride + nnref_extent(a) > a->before + a->in + a->after;
    return overhangs && is_average(&g) && nnref_vary_attr(e, "divisor", "KERNEL");
}

/* TOSA's pool counts the pads once they are cells of its input. */
static bool pad_the_input(nnref_experiment *e, nnref_geometry *g)
{
    nnref_view input = e->in[0]->view;
    nnref_spatial *h = &g->axis[0], *w = &g->axis[1];
    int64_t height = h->before + h->in + h->after, width = w->before + w->in + w->after, channels = input.shape[3];
    const int64_t sizes[] = {input.shape[0], height, width, channels};
    int64_t *shape = nnref_arena_copy(&e->job->scratch, sizes, 4, sizeof *sizes);
    double count = (double)sizes[0] * (double)height * (double)width * (double)channels;

    if (!shape || count > 0x1p53 || (height == h->in && width == w->in))
        return false;
    const nnref_view *padded = nnref_vary_input(e, 0, (nnref_view){input.dtype, 4, shape, (int64_t)count});
    for (int64_t i = 0; padded && i < padded->count; i++) {
        int64_t pixel = i / channels, y = pixel / width % height - h->before, x = pixel % width - w->before;
        if (y >= 0 && y < h->in && x >= 0 && x < w->in)
            nnref_copy_element(padded, i, &input,
                               ((pixel / width / height * h->in + y) * w->in + x) * channels + i % channels);
        else if (e->in[1])
            nnref_copy_element(padded, i, &e->in[1]->view, 0);
    }
    h->before = h->after = w->before = w->after = 0;
    e->text.attribute = "nn.pool with divisor: INCLUDE_PAD";
    return nnref_geometry_apply(e, g);
}

static bool pad_count_flipped(nnref_experiment *e)
{
    nnref_geometry g = nnref_geometry_of(e);

    if (!g.nn)
        return pad_the_input(e, &g);
    if (!is_average(&g))
        return false;
    if (g.nn->divisor == NNREF_EXCLUDE_PAD)
        return nnref_vary_attr(e, "divisor", "INCLUDE_PAD");
    e->text = (nnref_cause_text){"the average's divisor leaves out the pads", "TOSA, and of ONNX by default"};
    return nnref_vary_attr(e, "divisor", "EXCLUDE_PAD");
}

enum { NOT_OVERHANG = 1, ZERO_POINT = 2 };

static void admit_pads(nnref_experiment *e, const nnref_view *from, nnref_array *to)
{
    nnref_geometry g = nnref_geometry_of(e);
    const double *pad = e->state;

    for (nnref_spatial *a = g.axis; e->option & NOT_OVERHANG && a < g.axis + g.axes; a++)
        a->in += a->after ? 0 : a->stride; /* what ceil_mode reaches past an end without a pad */
    for (int64_t i = 0; to->declared == e->v.out[0].dtype && i < from->count; i++)
        if (nnref_load_real(from, i) < *pad && nnref_geometry_is_border(&g, from, i))
            nnref_store_real(&to->view, i, *pad);
}

static bool max_pad_zero(nnref_experiment *e)
{
    const nnref_nn_window_attrs *a = nnref_geometry_of(e).nn;
    nnref_view zp = nnref_input_named(e, "output_zp");
    double pad = e->option & ZERO_POINT && zp.dtype ? nnref_load_real(&zp, 0) : 0;

    if ((a && a->kind != NNREF_POOL_MAX) || (e->option & ZERO_POINT && pad == 0))
        return false;
    e->state = nnref_arena_copy(&e->job->scratch, &pad, 1, sizeof pad);
    e->change_output = admit_pads;
    return !(e->option & NOT_OVERHANG) || (a && a->ceil_mode);
}

/* clang-format off */
const nnref_variant nnref_pool_variants[] = {
    {"ceil-extra-window", {NNREF_POOL, .attribute = "ceil_mode"}, ceil_extra_window, .last_option = 1,
     .message = "a last window that starts past the input is kept",
     .convention = "Compute Library, and of ONNX's text before opset 22"},
    {"avg-pad-count-flipped", {NNREF_POOL | NNREF_SUM}, pad_count_flipped,
     .message = "the average's divisor counts the pads", .convention = "PyTorch by default"},
    {"avg-overhang-counted", {NNREF_POOL, .attribute = "ceil_mode"}, overhang_counted,
     .message = "the average's divisor is the whole kernel, even where the last window reaches past the pads"},
    {"max-pad-zero", {NNREF_POOL | NNREF_EXTREMUM}, max_pad_zero, .last_option = 3,
     .message = "the pads enter the maximum as 0"},
    {0},
};
/* clang-format on */
