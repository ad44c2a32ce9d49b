/* Recipes for the operators that take or give indices. */
#include "generate/sampler.h"

static void gather_values(nnref_sampler *s)
{
    int64_t rows = 1;

    if (nnref_input(s, "row_count")) {
        rows = nnref_draw(s, 1, nnref_min(nnref_first(s)->shape[1], 4));
        nnref_draft_list(&s->d, "row_count", NNREF_INT32, &rows, 1);
    }
    nnref_draw_ints(s, nnref_input(s, "indices"), 0, nnref_first(s)->shape[1] - rows);
}

static void scatter(nnref_sampler *s)
{
    nnref_sizes(nnref_input(s, "indices"))[1] = nnref_draw(s, 1, nnref_first(s)->shape[1]);
}

static void scatter_values(nnref_sampler *s)
{
    nnref_view indices = nnref_draft_write(&s->d, nnref_input(s, "indices"));
    int64_t places = nnref_first(s)->shape[1], *order = NNREF_NEW(s->d.arena, int64_t, (size_t)places);

    for (int64_t i = 0; order && i < indices.count; i++) {
        if (i % indices.shape[1] == 0)
            nnref_draw_order(s, order, places);
        nnref_store(&indices, i, nnref_int(order[i % indices.shape[1]]));
    }
}

/* Gives the indices the shape of some tuples, in a batch of this many axes. */
static void draw_tuples(nnref_sampler *s, int32_t batch_dims)
{
    const nnref_tensor *input = nnref_first(s);
    nnref_tensor *indices = nnref_input(s, "indices");

    indices->rank = batch_dims + (int32_t)NNREF_PICK(s, 1, 2, 2, 2, 3);
    for (int32_t i = 0; i + 1 < indices->rank; i++)
        nnref_sizes(indices)[i] = i < batch_dims ? input->shape[i] : nnref_draw_size(s);
    nnref_sizes(indices)[indices->rank - 1] = nnref_draw(s, 1, input->rank - batch_dims);
}

static void gather_nd(nnref_sampler *s)
{
    int64_t batch_dims = nnref_one_in(s, 2) ? 0 : nnref_draw(s, 0, nnref_first(s)->rank - 1);

    nnref_draft_set_int(&s->d, "batch_dims", batch_dims);
    draw_tuples(s, (int32_t)batch_dims);
}

static void scatter_nd(nnref_sampler *s)
{
    draw_tuples(s, 0);
}

/* Whether updates replace what is there, so that no two may meet. */
static bool replaces(const nnref_sampler *s)
{
    return nnref_op_field(s->d.op, "reduction") && nnref_draft_choice(&s->d, "reduction") == 0;
}

static void store_index(nnref_sampler *s, const nnref_view *indices, int64_t at, int64_t index, int64_t size)
{
    nnref_store(indices, at, nnref_int(nnref_one_in(s, 3) ? index - size : index));
}

/* The numbers below `among` in a random order. NULL if there are none, or memory is short. */
static int64_t *shuffled(nnref_sampler *s, int64_t among)
{
    int64_t *order = among ? NNREF_NEW(s->d.arena, int64_t, (size_t)among) : NULL;

    if (order)
        nnref_draw_order(s, order, among);
    return order;
}

static void tuple_values(nnref_sampler *s)
{
    nnref_view indices = nnref_draft_write(&s->d, nnref_input(s, "indices"));
    const int64_t *sizes = nnref_first(s)->shape + nnref_draft_int(&s->d, "batch_dims");
    int64_t length = indices.count ? indices.shape[indices.rank - 1] : 0, rows = 1;

    for (int64_t i = 0; i < length; i++)
        rows *= sizes[i];
    const int64_t *order = shuffled(s, rows);
    for (int64_t at = 0; order && at < indices.count; at += length) {
        int64_t row = replaces(s) ? order[at / length % rows] : nnref_draw(s, 0, rows - 1);
        for (int64_t i = length - 1; i >= 0; row /= sizes[i--])
            store_index(s, &indices, at + i, row % sizes[i], sizes[i]);
    }
}

static void scatter_elements(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);
    nnref_tensor *indices = nnref_input(s, "indices");

    indices->rank = input->rank;
    for (int32_t i = 0; i < input->rank; i++)
        nnref_sizes(indices)[i] = nnref_one_in(s, 2) ? input->shape[i] : nnref_draw(s, 1, input->shape[i]);
    if (!replaces(s))
        nnref_sizes(indices)[nnref_chosen_axis(s)] = nnref_draw_size(s);
}

static void element_values(nnref_sampler *s)
{
    nnref_view indices = nnref_draft_write(&s->d, nnref_input(s, "indices"));
    int64_t size = nnref_first(s)->shape[nnref_chosen_axis(s)];

    if (!replaces(s) || !indices.count)
        return;
    nnref_split split = nnref_split_at(&indices, nnref_chosen_axis(s));
    for (int64_t line = 0; line < split.left * split.right; line++) {
        const int64_t *order = shuffled(s, size);
        for (int64_t i = 0; order && i < split.length; i++)
            store_index(s, &indices, nnref_line_start(&split, line) + i * split.right, order[i % size], size);
    }
}

static void tensor_scatter(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);
    nnref_tensor *update = nnref_input(s, "update");
    int64_t axis = nnref_draw(s, 1, input->rank - 1);

    nnref_draft_set_int(&s->d, "axis", nnref_one_in(s, 2) ? axis : axis - input->rank);
    update->rank = input->rank;
    for (int32_t i = 0; i < input->rank; i++)
        nnref_sizes(update)[i] = i == axis ? nnref_draw(s, 1, input->shape[i]) : input->shape[i];
}

static void write_indices(nnref_sampler *s)
{
    nnref_tensor *indices = nnref_input(s, "write_indices");
    int64_t size = nnref_first(s)->shape[nnref_chosen_axis(s)];
    int64_t room = size - nnref_input(s, "update")->shape[nnref_chosen_axis(s)];

    if (indices)
        nnref_draw_ints(s, indices, 0, nnref_draft_int(&s->d, "circular") ? 2 * size : room);
}

static void one_hot(nnref_sampler *s)
{
    nnref_first(s)->dtype = (nnref_dtype)NNREF_PICK(s, NNREF_INT64, NNREF_INT64, NNREF_INT32, NNREF_FP32);
    nnref_dtype dtype = (nnref_dtype)NNREF_PICK(s, NNREF_INT64, NNREF_INT32, NNREF_FP32);
    nnref_draft_scalar(&s->d, "depth", dtype, (double)nnref_draw_size(s));
}

/* A few lie outside the axis. */
static void hot_indices(nnref_sampler *s)
{
    nnref_tensor *indices = nnref_first(s);
    int64_t depth = (int64_t)nnref_tensor_get(nnref_input(s, "depth"), 0);

    for (int64_t i = 0, count = nnref_draft_write(&s->d, indices).count; i < count; i++)
        nnref_tensor_set(indices, i, (double)nnref_draw(s, -depth - 1, depth));
}

/* Gives how many slices there are. */
static int64_t choose_slices(nnref_sampler *s)
{
    const nnref_tensor *input = nnref_first(s);

    if (input->rank == 0 || nnref_one_in(s, 3))
        return nnref_tensor_count(input);
    nnref_draft_set_int(&s->d, "axis", nnref_draw(s, -input->rank, input->rank - 1));
    return input->shape[nnref_chosen_axis(s)];
}

static void compress(nnref_sampler *s)
{
    int64_t slices = choose_slices(s);

    nnref_sizes(nnref_input(s, "condition"))[0] = nnref_one_in(s, 4) ? nnref_draw(s, 0, slices) : slices;
}

static void unique(nnref_sampler *s)
{
    choose_slices(s);
}

/* NaN has no place in an order, and a device may take a subnormal for 0. */
static void sortable_values(nnref_sampler *s)
{
    nnref_view input = nnref_draft_write(&s->d, nnref_first(s));

    for (int64_t i = 0; nnref_is_float(input.dtype) && i < input.count; i++)
        if (!(fabs(nnref_load(&input, i).f) >= nnref_normal_min(input.dtype)))
            nnref_store(&input, i, nnref_real(0));
}

/* Some slices become copies of earlier ones. */
static void repeated_slices(nnref_sampler *s)
{
    sortable_values(s);
    nnref_view input = nnref_draft_write(&s->d, nnref_first(s));
    if (!input.count)
        return;
    nnref_split split = nnref_draft_attr(&s->d, "axis") ? nnref_split_at(&input, nnref_chosen_axis(s))
                                                        : (nnref_split){1, input.count, 1};
    for (int64_t slice = 1; slice < split.length; slice++) {
        int64_t source = nnref_one_in(s, 2) ? slice : nnref_draw(s, 0, slice - 1);
        for (int64_t line = 0; line < split.left * split.right; line++) {
            int64_t start = nnref_line_start(&split, line);
            nnref_store(&input, start + slice * split.right, nnref_load(&input, start + source * split.right));
        }
    }
}

static void top_k(nnref_sampler *s)
{
    nnref_draft_list(&s->d, "k", NNREF_INT64, &(int64_t){nnref_draw(s, 1, nnref_first(s)->shape[nnref_chosen_axis(s)])},
                     1);
}

static void suppression(nnref_sampler *s)
{
    int64_t *boxes = nnref_sizes(nnref_first(s));

    boxes[1] = nnref_draw_depth(s) + 3;
    boxes[2] = 4;
    if (!nnref_one_in(s, 20))
        nnref_draft_scalar(&s->d, "max_boxes", NNREF_INT64, NNREF_PICK_REAL(s, 1, 3, 10, 1000, 1000));
    if (!nnref_one_in(s, 6))
        nnref_draft_scalar(&s->d, "iou_threshold", NNREF_FP32, NNREF_PICK_REAL(s, 0.1, 0.25, 0.45, 0.5, 0.7));
    if (nnref_one_in(s, 2))
        nnref_draft_scalar(&s->d, "score_threshold", NNREF_FP32, NNREF_PICK_REAL(s, 0.05, 0.3, 0.6));
}

/* Boxes that often overlap, and scores from 0 to 1. As corners, they come in either order. */
static void boxes_and_scores(nnref_sampler *s)
{
    nnref_view boxes = nnref_draft_write(&s->d, nnref_first(s)),
               scores = nnref_draft_write(&s->d, nnref_input(s, "scores"));

    for (int64_t i = 0; i < boxes.count; i++)
        nnref_store(&boxes, i, nnref_real(1 + 4 * nnref_draw_unit(s)));
    for (int64_t i = 0; i < scores.count; i++)
        nnref_store(&scores, i, nnref_real(nnref_draw_unit(s)));
}

const nnref_recipe nnref_index_recipes[] = {
    {{.input = "values", .tosa = true}, .values = gather_values},
    {{.input = "values_in", .tosa = true}, scatter, scatter_values},
    {{.input = "indices", .attribute = "batch_dims"}, gather_nd, tuple_values},
    {{.input = "updates", .attribute = "axis"}, scatter_elements, element_values},
    {{.input = "updates"}, scatter_nd, tuple_values},
    {{.input = "write_indices"}, tensor_scatter, write_indices},
    {{.input = "depth"}, one_hot, hot_indices},
    {{.input = "condition", .attribute = "axis"}, compress},
    {{.input = "k", .attribute = "sorted"}, top_k, sortable_values},
    {{.attribute = "sorted"}, unique, repeated_slices},
    {{.input = "iou_threshold"}, suppression, boxes_and_scores},
    {{0}},
};
