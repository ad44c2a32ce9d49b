#include "compare/summary.h"

enum { MOST_MAPS = 3 };

typedef struct sketch {
    const nnref_view *view;
    int64_t index[NNREF_MAX_RANK]; /* of the next element */
    int64_t *histogram;
    nnref_heat_map maps[MOST_MAPS];
    uint8_t *cells[MOST_MAPS];
    size_t n_maps;
} sketch;

static uint8_t bin_of(double ratio)
{
    int exponent = 0;

    if (ratio == 0 || isinf(ratio))
        return ratio == 0 ? 0 : NNREF_BINS - 1;
    double fraction = frexp(ratio, &exponent);
    int bin = NNREF_BIN_OF_BOUND + exponent - (fraction == 0.5);
    return (uint8_t)(bin < 1 ? 1 : bin > NNREF_BINS - 2 ? NNREF_BINS - 2 : bin);
}

static int64_t line_of(const sketch *s, const nnref_map_side *side)
{
    return side->axis < 0 ? 0 : s->index[side->axis] / side->step;
}

static void add_one(sketch *s, double ratio)
{
    uint8_t bin = bin_of(ratio);

    s->histogram[bin]++;
    for (size_t i = 0; bin && i < s->n_maps; i++) {
        const nnref_heat_map *map = &s->maps[i];
        uint8_t *cell = &s->cells[i][line_of(s, &map->rows) * map->columns.count + line_of(s, &map->columns)];
        *cell = bin > *cell ? bin : *cell;
    }
    for (int32_t axis = s->view->rank - 1; axis >= 0 && ++s->index[axis] == s->view->shape[axis]; axis--)
        s->index[axis] = 0;
}

static void add(void *user, const double *ratios, int count)
{
    for (int i = 0; i < count; i++)
        add_one(user, ratios[i]);
}

static nnref_map_side side_along(const nnref_view *view, int32_t axis)
{
    int64_t last = axis < 0 ? 0 : view->shape[axis] - 1, step = last / NNREF_MAP_SIDE + 1;

    return (nnref_map_side){axis, (int32_t)(last / step + 1), step};
}

static void plan_maps(sketch *s)
{
    int32_t axes[NNREF_MAX_RANK + 1] = {-1}, count = 0;

    for (int32_t axis = 0; axis < s->view->rank; axis++)
        if (s->view->shape[axis] > 1)
            axes[++count] = axis;
    for (int32_t i = count > MOST_MAPS ? count - MOST_MAPS : count > 1; i < count; i++)
        s->maps[s->n_maps++] = (nnref_heat_map){side_along(s->view, axes[i]), side_along(s->view, axes[i + 1])};
}

void nnref_summarize(nnref_arena *arena, const nnref_evidence *evidence, nnref_comparison *c)
{
    sketch s = {.view = &evidence->actual, .histogram = NNREF_NEW(arena, int64_t, NNREF_BINS)};
    nnref_evidence watched = *evidence;

    if (evidence->actual.count > 0)
        plan_maps(&s);
    for (size_t i = 0; i < s.n_maps; i++) {
        s.cells[i] = NNREF_NEW(arena, uint8_t, (size_t)s.maps[i].rows.count * (size_t)s.maps[i].columns.count);
        s.maps[i].cells = s.cells[i];
    }
    const nnref_heat_map *maps = nnref_arena_copy(arena, s.maps, s.n_maps, sizeof *maps);
    if (arena->failed)
        return;
    watched.watch = add;
    watched.user = &s;
    nnref_measure_tensor(&watched);
    c->histogram = s.histogram;
    c->maps = maps;
    c->n_maps = s.n_maps;
}
