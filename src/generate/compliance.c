/* The specification's bound for a case, in the words of the `meta.compliance` of Arm's tests. */
#include "generate/draft.h"

typedef struct param {
    const char *name;
    double value;
} param;

static const nnref_criterion *criterion_of(nnref_arena *arena, const char *mode, const param *params)
{
    nnref_criterion criterion = {.mode = mode};

    for (const param *p = params; p && p->name; p++) {
        nnref_attr attr = {p->name, NNREF_ATTR_FLOAT, 1, nnref_arena_copy(arena, &p->value, 1, sizeof p->value)};
        NNREF_APPEND(arena, criterion.params, criterion.n_params, &attr);
    }
    return nnref_arena_copy(arena, &criterion, 1, sizeof criterion);
}

/* Arm's verifier applies the test of squared errors to any data, though it holds only on the data sets. Elsewhere the
 * limit is the one that each element's own bound implies. */
static const nnref_criterion *dot_product(nnref_arena *arena, const nnref_bound *b, int data_set)
{
    double variance = data_set == NNREF_NO_DATA_SET ? b->abs_bound * b->abs_bound : b->data_set_variance;

    return criterion_of(arena, "tosa.dot_product",
                        (param[]){{"s", data_set},
                                  {"ksb", (double)b->ksb},
                                  {"abs_bound", b->abs_bound},
                                  {"variance_error_bound", variance},
                                  {0}});
}

const nnref_criterion *nnref_compliance_of(nnref_arena *arena, const nnref_bound *b, int data_set)
{
    switch (b->measure) {
    case NNREF_MEASURE_EXACT:
        return criterion_of(arena, "tosa.exact", NULL);
    case NNREF_MEASURE_ULP:
        return criterion_of(arena, "tosa.ulp",
                            (param[]){{"ulp", b->ulp}, {b->ulp_lower > 0 ? "ulp_lower" : NULL, b->ulp_lower}, {0}});
    case NNREF_MEASURE_DOT_PRODUCT:
        return dot_product(arena, b, data_set);
    case NNREF_MEASURE_ABS_ERROR:
        return criterion_of(arena, "tosa.abs_error",
                            (param[]){{"lower_bound", b->lower_bound},
                                      {"base_bound", b->base_bound},
                                      {"normal_divisor", fmax(b->normal_divisor, 1)},
                                      {"bound_as_magnitude", b->bound_as_magnitude},
                                      {b->max_compare > 0 ? "max_compare" : NULL, b->max_compare},
                                      {0}});
    case NNREF_MEASURE_PRECOMPUTED:
        return criterion_of(arena, "tosa.precomputed", NULL);
    case NNREF_MEASURE_FROM_BLOCK:
        return criterion_of(arena, "tosa.from_block", NULL);
    case NNREF_MEASURE_REDUCE_PRODUCT:
        return criterion_of(arena, "tosa.reduce_product", (param[]){{"n", (double)b->n}, {0}});
    case NNREF_MEASURE_MAX_RELATIVE:
        return criterion_of(arena, "tosa.max_relative",
                            (param[]){{"max", b->max}, {"scale", b->scale}, {"ulp_bound", b->ulp_bound}, {0}});
    case NNREF_MEASURE_INTERVAL:
        return criterion_of(arena, "tosa.rescale_inexact", (param[]){{"unsigned_data", b->unsigned_data}, {0}});
    default:
        return NULL;
    }
}
