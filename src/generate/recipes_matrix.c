/* Recipes for the matrix products. */
#include "generate/sampler.h"

static void matmul_data_set(nnref_sampler *s)
{
    int64_t c = nnref_first(s)->shape[2];

    nnref_fill_data_set(s, 0, 0, c, (int64_t[]){1, 1, c}, 0);
    nnref_fill_data_set(s, 1, 1, c, (int64_t[]){1, c, 1}, 0);
}

const nnref_recipe nnref_matrix_recipes[] = {
    {{NNREF_DOT_PRODUCT, .tosa = true}, .cases = 200, .data_set = matmul_data_set},
    {{NNREF_DOT_PRODUCT}, .cases = 200},
    {{0}},
};
