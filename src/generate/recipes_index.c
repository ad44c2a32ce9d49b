/* Recipes for gathering and scattering. */
#include "generate/sampler.h"

static void gather_values(nnref_sampler *s)
{
    nnref_draw_ints(s, nnref_input(s, "indices"), 0, nnref_first(s)->shape[1] - 1);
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

const nnref_recipe nnref_index_recipes[] = {
    {{.input = "values", .tosa = true}, .values = gather_values},
    {{.input = "values_in", .tosa = true}, scatter, scatter_values},
    {{0}},
};
