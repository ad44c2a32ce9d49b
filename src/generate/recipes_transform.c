/* Recipes for the Fourier transforms. */
#include "generate/sampler.h"

static void fft(nnref_sampler *s)
{
    int64_t *sizes = nnref_sizes(nnref_first(s));

    sizes[0] = nnref_draw(s, 1, 2);
    sizes[1] = INT64_C(1) << nnref_draw(s, 0, s->goal.minimal ? 1 : 3);
    sizes[2] = INT64_C(1) << nnref_draw(s, 0, s->goal.minimal ? 1 : sizes[1] > 2 ? 3 : 5);
}

static void fft_data_set(nnref_sampler *s)
{
    const int64_t *shape = nnref_first(s)->shape;
    int64_t parts = (int64_t)s->d.in.count, plane = shape[1] * shape[2];

    for (int64_t part = 0; part < parts; part++)
        nnref_fill_data_set(s, (size_t)part, 0, parts * plane, (int64_t[]){1, shape[1], shape[2]},
                            part * shape[0] * plane);
}

const nnref_recipe nnref_transform_recipes[] = {
    {{.input = "input_real", .tosa = true}, fft, .data_set = fft_data_set},
    {{0}},
};
