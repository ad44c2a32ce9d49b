/* Windows in the wrong place. */
#include "diagnose/geometry.h"

static bool pads_same(const nnref_geometry *g)
{
    return g->nn && g->nn->pad_mode >= NNREF_PADS_SAME_UPPER;
}

/* The output size of explicit pads, but for the terms that no variant changes. */
static int64_t size_of(const nnref_geometry *g, const nnref_spatial *a)
{
    int64_t slack = g->nn && g->nn->ceil_mode && !pads_same(g) ? a->stride - 1 : 0;

    if (g->transposed)
        return (a->in - 1) * a->stride + nnref_extent(a) - a->before - a->after;
    return nnref_div_floor(a->in + a->before + a->after - nnref_extent(a) + slack, a->stride) + 1;
}

static void derive_pads(const nnref_geometry *g, nnref_spatial *a, int64_t extent)
{
    int64_t total = g->transposed ? a->before + a->after + extent - nnref_extent(a)
                                  : nnref_max(0, (nnref_div_ceil(a->in, a->stride) - 1) * a->stride + extent - a->in);

    a->before = nnref_max(0, g->nn->pad_mode == NNREF_PADS_SAME_UPPER ? total / 2 : total - total / 2);
    a->after = total - a->before;
}

static bool reads_input(const nnref_spatial *a)
{
    int64_t first = nnref_max(0, nnref_div_ceil(a->before - nnref_extent(a) + 1, a->stride));

    return first < a->out && first * a->stride - a->before < a->in;
}

/* Windows that all miss the input would match any kernel that computes nothing. */
static bool apply_if_changed(nnref_experiment *e, nnref_geometry *g)
{
    nnref_geometry right = nnref_geometry_of(e);

    if (memcmp(g->axis, right.axis, sizeof g->axis) == 0)
        return false;
    for (int32_t i = 0; i < g->axes; i++) {
        if (!e->wrong_shape && !g->transposed && !reads_input(&g->axis[i]))
            return false;
        g->axis[i].out += size_of(g, &g->axis[i]) - size_of(g, &right.axis[i]);
    }
    return nnref_geometry_apply(e, g);
}

static void swap(int64_t *a, int64_t *b)
{
    int64_t first = *a;

    *a = *b;
    *b = first;
}

static bool same_pad_undilated(nnref_experiment *e)
{
    nnref_geometry g = nnref_geometry_of(e);

    for (int32_t i = 0; pads_same(&g) && i < g.axes; i++)
        derive_pads(&g, &g.axis[i], g.axis[i].kernel);
    if (e->option && !(pads_same(&g) && g.nn->ceil_mode && e->wrong_shape))
        return false;
    /* With the pads too small, `ceil_mode` may come to matter. */
    for (nnref_spatial *a = g.axis; e->option && a < g.axis + g.axes; a++)
        a->out += a->dilation > 1 && (a->in + a->before + a->after - nnref_extent(a)) % a->stride != 0;
    return apply_if_changed(e, &g);
}

/* Explicit pads that differ by one count too: they are what a converter makes of SAME. */
static bool same_pad_wrong_side(nnref_experiment *e)
{
    nnref_geometry g = nnref_geometry_of(e);

    for (nnref_spatial *a = g.axis; a < g.axis + g.axes; a++)
        if (a->before == a->after + 1 || a->after == a->before + 1)
            swap(&a->before, &a->after);
    if (pads_same(&g) || (g.nn && g.nn->output_size.count))
        e->text.attribute = g.nn->pad_mode == NNREF_PADS_SAME_UPPER ? "pad_mode: SAME_LOWER" : "pad_mode: SAME_UPPER";
    return apply_if_changed(e, &g);
}

static bool hw_swapped(nnref_experiment *e)
{
    enum { PADS, STRIDES, DILATIONS, KERNEL };
    static const char *const messages[] = {
        "the pads of height and width trade places", "the strides of height and width trade places",
        "the dilations of height and width trade places", "the kernel's height and width trade places"};
    nnref_geometry g = nnref_geometry_of(e);

    if (g.axes < 2 || (e->option == KERNEL && !nnref_op_is(&e->op, NNREF_POOL)))
        return false;
    nnref_spatial *h = &g.axis[g.axes - 2], *w = h + 1;
    int64_t *const pairs[][2] = {
        {&h->before, &w->before}, {&h->stride, &w->stride}, {&h->dilation, &w->dilation}, {&h->kernel, &w->kernel}};
    swap(pairs[e->option][0], pairs[e->option][1]);
    if (e->option == PADS)
        swap(&h->after, &w->after);
    for (nnref_spatial *a = h; e->option != PADS && pads_same(&g) && !g.transposed && a <= w; a++)
        derive_pads(&g, a, nnref_extent(a));
    e->text.message = messages[e->option];
    return apply_if_changed(e, &g);
}

static bool crop_from_origin(nnref_experiment *e)
{
    nnref_geometry g = nnref_geometry_of(e);

    for (nnref_spatial *a = g.axis; a < g.axis + g.axes; a++) {
        a->after += nnref_max(a->before, 0);
        a->before = nnref_min(a->before, 0);
    }
    return apply_if_changed(e, &g);
}

typedef struct clamping {
    nnref_geometry whole;
    int64_t taps[NNREF_AXES]; /* of the window being run */
} clamping;

static void convolve_fewer_taps(const nnref_args *x, const nnref_conv *conv)
{
    const clamping *c = nnref_experiment_of(x)->state;
    nnref_conv fewer = *conv;
    nnref_args plain = *x;

    for (int32_t i = 0; i < c->whole.axes; i++) {
        nnref_axis *axis = &fewer.axis[NNREF_AXES - c->whole.axes + i];
        axis->kernel = nnref_min(axis->kernel, c->taps[i]);
    }
    plain.tuned = memcmp(fewer.axis, conv->axis, sizeof fewer.axis) == 0 ? x->tuned : NULL;
    nnref_convolve(&plain, &fewer);
}

/* The geometry of one output place alone; false if its window has not moved. The cells are the same for each option,
 * but the first has the weight of the next tap on the true grid, of the one before that, or of tap 0. */
static bool clamp_window(const nnref_experiment *e, int64_t place, nnref_geometry *one)
{
    clamping *c = e->state;
    bool moved = false;

    *one = c->whole;
    for (int32_t i = one->axes - 1; i >= 0; place /= c->whole.axis[i--].out) {
        nnref_spatial *a = &one->axis[i];
        int64_t start = place % a->out * a->stride - a->before, d = a->dilation;
        const int64_t starts[] = {nnref_div_floor(start, d) * d, nnref_div_ceil(start, d) * d, 0};
        int64_t clamped = start < 0 && d > 1 ? starts[e->option] : start;
        c->taps[i] = nnref_div_ceil(start + nnref_extent(a) - clamped, d);
        moved |= clamped != start;
        a->before = -clamped;
        a->out = 1;
    }
    return moved;
}

static void run_place(const nnref_args *x, const nnref_geometry *one, int64_t place, int64_t places)
{
    nnref_view out[2] = {0};
    int64_t shape[NNREF_MAX_RANK], channels = x->out[0].shape[one->channel];
    nnref_geometry_attrs room;
    nnref_args alone = *x;

    for (int32_t i = 0; i < x->out[0].rank; i++)
        shape[i] = i == 0 || i == one->channel ? x->out[0].shape[i] : 1;
    for (size_t k = 0; k < x->n_out; k++)
        out[k] = nnref_temporary_like(x->job, &(nnref_view){0, x->out[0].rank, shape, x->out[k].count / places},
                                      x->out[k].dtype);
    alone.attrs = nnref_geometry_store(nnref_experiment_of(x), one, &room);
    alone.out = out;
    if (nnref_job_status(x->job) || nnref_run_own_kernel(&alone))
        return;
    int64_t run = one->first == 1 ? channels : 1; /* of elements that lie together */
    for (size_t k = 0; k < x->n_out; k++)
        for (int64_t i = 0; i < out[k].count; i++)
            nnref_copy_element(&x->out[k], (i / run * places + place) * run + i % run, &out[k], i);
}

static nnref_status run_clamped(const nnref_args *x)
{
    const nnref_experiment *e = nnref_experiment_of(x);
    clamping *c = e->state;
    nnref_geometry one;
    int64_t places = 1;

    for (int32_t i = 0; i < c->whole.axes; i++) {
        c->taps[i] = c->whole.axis[i].kernel;
        places *= c->whole.axis[i].out;
    }
    nnref_run_own_kernel(x);
    nnref_array *ours = x->job->temporaries; /* kept, while those of each place go */
    x->job->temporaries = NULL;
    for (int64_t place = 0; place < places && !nnref_job_status(x->job); place++) {
        if (clamp_window(e, place, &one))
            run_place(x, &one, place, places);
        nnref_drop_temporaries(x->job);
    }
    x->job->temporaries = ours;
    return nnref_job_status(x->job);
}

static bool dilated_start_clamped(nnref_experiment *e)
{
    clamping c = {nnref_geometry_of(e)};
    bool is_pool = nnref_op_is(&e->op, NNREF_POOL), shows = false;

    for (int32_t i = 0; i < c.whole.axes; i++)
        shows |= c.whole.axis[i].dilation > 1 && c.whole.axis[i].before > 0;
    if (!shows || (is_pool && e->option))
        return false;
    e->state = nnref_arena_copy(&e->job->scratch, &c, 1, sizeof c);
    e->convolve = is_pool ? NULL : convolve_fewer_taps;
    return true;
}

/* clang-format off */
const nnref_variant nnref_window_variants[] = {
    {"same-pad-undilated", {NNREF_WINDOW, .attribute = "pad_mode"}, same_pad_undilated, .last_option = 1,
     .message = "the SAME pads are worked out from the kernel's size without its dilation"},
    {"tconv-crop-from-origin", {NNREF_WINDOW | NNREF_TRANSPOSED}, crop_from_origin,
     .message = "the output is cut from the start of the full result, and the leading pad is ignored"},
    {"same-pad-wrong-side", {NNREF_WINDOW}, same_pad_wrong_side,
     .message = "the odd unit of the padding is at the other end", .convention = "ONNX's other SAME mode"},
    {"dilated-start-clamped", {NNREF_WINDOW, .is_not = NNREF_TRANSPOSED, .attribute = "dilation"},
     dilated_start_clamped, .kernel = run_clamped, .last_option = 2,
     .message = "a dilated window that starts in the padding steps from cell 0, and so reads cells between its taps"},
    {"hw-swapped", {NNREF_WINDOW}, hw_swapped, .last_option = 3},
    {0},
};
/* clang-format on */
