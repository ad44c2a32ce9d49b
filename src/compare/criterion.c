#include "compare/criterion.h"

#include "base/words.h"
#include "graph/graph.h"

typedef struct mode {
    const char *name;
    nnref_measure measure;
    const char *params; /* each between spaces */
} mode;

static const mode modes[] = {
    {"auto", NNREF_MEASURE_EXPECTED, ""},
    {"spec", NNREF_MEASURE_EXPECTED, ""},
    {"exact", NNREF_MEASURE_BITS, ""},
    {"tolerance", NNREF_MEASURE_TOLERANCE, " ulp atol rtol "},
    {"tosa.exact", NNREF_MEASURE_EXACT, ""},
    {"tosa.ulp", NNREF_MEASURE_ULP, " ulp ulp_lower "},
    {"tosa.dot_product", NNREF_MEASURE_DOT_PRODUCT, " s ksb abs_bound variance_error_bound "},
    {"tosa.fp_special", NNREF_MEASURE_FP_SPECIAL, ""},
    {"tosa.abs_error", NNREF_MEASURE_ABS_ERROR,
     " lower_bound base_bound normal_divisor bound_as_magnitude max_compare "},
    {"tosa.precomputed", NNREF_MEASURE_PRECOMPUTED, ""},
    {"tosa.from_block", NNREF_MEASURE_FROM_BLOCK, ""},
    {"tosa.reduce_product", NNREF_MEASURE_REDUCE_PRODUCT, " n "},
    {"tosa.max_relative", NNREF_MEASURE_MAX_RELATIVE, " max scale ulp_bound "},
    {"tosa.rescale_inexact", NNREF_MEASURE_INTERVAL, " unsigned_data "},
};

static double number_of(const nnref_attr *param)
{
    return param->kind == NNREF_ATTR_INT ? (double)*(const int64_t *)param->values : *(const double *)param->values;
}

static bool is_usable(nnref_job *job, const mode *m, const nnref_attr *param)
{
    bool known = strstr(m->params, nnref_arena_printf(&job->scratch, " %s ", param->name)) && !strchr(param->name, ' ');
    bool is_number = param->count == 1 && (param->kind == NNREF_ATTR_INT || param->kind == NNREF_ATTR_FLOAT);

    if (!known)
        nnref_job_fail(job, NNREF_BAD_ARGUMENT, "criterion %s has no parameter %s", m->name, param->name);
    else if (!is_number || !(number_of(param) >= (strcmp(param->name, "s") == 0 ? -1 : 0)))
        nnref_job_fail(job, NNREF_BAD_ARGUMENT, "%s of criterion %s must be one number, not negative", param->name,
                       m->name);
    return !nnref_job_status(job);
}

static double param(const nnref_criterion *criterion, const char *name, double fallback)
{
    for (size_t i = 0; i < criterion->n_params; i++)
        if (strcmp(criterion->params[i].name, name) == 0)
            return number_of(&criterion->params[i]);
    return fallback;
}

static int64_t whole_param(const nnref_criterion *criterion, const char *name)
{
    return (int64_t)fmin(param(criterion, name, 0), 0x1p62);
}

static nnref_bound bound_of(const mode *m, const nnref_criterion *c)
{
    double ksb = param(c, "ksb", 0);

    return (nnref_bound){.measure = m->measure,
                         .ulp = param(c, "ulp", 0),
                         .ulp_lower = param(c, "ulp_lower", 0),
                         .atol = param(c, "atol", 0),
                         .rtol = param(c, "rtol", 0),
                         .ksb = whole_param(c, "ksb"),
                         .s = whole_param(c, "s"),
                         .abs_bound = param(c, "abs_bound", 2 * ksb),
                         .variance_error_bound = param(c, "variance_error_bound", 1.6 * ksb),
                         .lower_bound = param(c, "lower_bound", 0),
                         .base_bound = param(c, "base_bound", 0),
                         .normal_divisor = param(c, "normal_divisor", 1),
                         .max_compare = param(c, "max_compare", 0),
                         .n = whole_param(c, "n"),
                         .max = param(c, "max", 0),
                         .scale = param(c, "scale", 0),
                         .ulp_bound = param(c, "ulp_bound", 0),
                         .bound_as_magnitude = param(c, "bound_as_magnitude", 0) != 0,
                         .unsigned_data = param(c, "unsigned_data", 0) != 0};
}

const nnref_bound *nnref_criterion_bound(nnref_job *job, const nnref_criterion *criterion)
{
    const char *name = criterion->mode ? criterion->mode : "auto";
    const char *flaw = nnref_attrs_flaw(criterion->params, criterion->n_params);
    const mode *found = NULL;

    for (size_t i = 0; i < NNREF_COUNT(modes); i++)
        found = nnref_same_word(name, modes[i].name) ? &modes[i] : found;
    if (!found || flaw) {
        nnref_job_fail(job, NNREF_BAD_ARGUMENT, "criterion %s: %s", name, flaw ? flaw : "there is no such mode");
        return NULL;
    }
    for (size_t i = 0; i < criterion->n_params; i++)
        if (!is_usable(job, found, &criterion->params[i]))
            return NULL;
    nnref_bound bound = bound_of(found, criterion);
    return found->measure == NNREF_MEASURE_EXPECTED ? NULL : nnref_arena_copy(&job->arena, &bound, 1, sizeof bound);
}

const char *nnref_bound_text(nnref_arena *arena, const nnref_bound *b)
{
    switch (b->measure) {
    case NNREF_MEASURE_EXACT:
        return "exact";
    case NNREF_MEASURE_BITS:
        return "the reference's bits";
    case NNREF_MEASURE_TOLERANCE:
        return nnref_arena_printf(arena, "%g ulp + atol %g + rtol %g", b->ulp, b->atol, b->rtol);
    case NNREF_MEASURE_ULP:
        return b->ulp_lower > 0 ? nnref_arena_printf(arena, "%g ulp, and %g towards zero", b->ulp, b->ulp_lower)
                                : nnref_arena_printf(arena, "%g ulp", b->ulp);
    case NNREF_MEASURE_DOT_PRODUCT:
        return nnref_arena_printf(arena, "the dot-product bound, %g rounding errors", b->abs_bound);
    case NNREF_MEASURE_FP_SPECIAL:
        return "NaN, infinity and sign only";
    case NNREF_MEASURE_FROM_BLOCK:
        return "1 ulp under the block's scale";
    case NNREF_MEASURE_REDUCE_PRODUCT:
        return nnref_arena_printf(arena, "%" PRId64 " rounding errors", b->n);
    case NNREF_MEASURE_INTERVAL:
        return "any allowed rounding";
    case NNREF_MEASURE_EXPECTED:
        return "the expected error of the declared arithmetic";
    default:
        return "the operator's error bound";
    }
}
