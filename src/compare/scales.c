#include "compare/scales.h"

#include "core/blocks.h"
#include "core/tensor.h"

bool nnref_judges_scales(const nnref_evidence *e)
{
    nnref_measure measure = e->bound->measure;

    return nnref_is_block_scaled(e->actual.dtype) &&
           (measure == NNREF_MEASURE_EXACT || measure == NNREF_MEASURE_BITS || measure == NNREF_MEASURE_ULP);
}

double nnref_reference_scale(const nnref_evidence *e, int64_t index)
{
    return nnref_block_scale_at(&e->reference, e->actual.dtype, index);
}

/* A scale's last place is as great as itself, so TOSA's 1 ulp reaches down to any smaller scale, and only the values
 * can refute one. The default criterion takes it to mean one step. */
bool nnref_scale_is_allowed(const nnref_evidence *e, double scale, double right)
{
    if (e->bound->measure != NNREF_MEASURE_ULP)
        return nnref_same_value(scale, right);
    return isnan(right) || (scale <= 2 * right && (!e->is_auto || scale >= right / 2));
}

const char *nnref_scale_problem(nnref_arena *arena, const nnref_evidence *e)
{
    const nnref_view *actual = &e->actual;
    int64_t wrong = 0, first = 0;

    for (int64_t i = 0; nnref_judges_scales(e) && i < actual->count; i += NNREF_BLOCK_SIZE) {
        if (nnref_scale_is_allowed(e, nnref_block_scale_at(actual, actual->dtype, i), nnref_reference_scale(e, i)))
            continue;
        first = wrong ? first : i;
        wrong++;
    }
    if (!wrong)
        return NULL;
    return nnref_arena_printf(arena,
                              "the scale is wrong in %" PRId64 " of %" PRId64 " blocks; that at %s has %g, not %g",
                              wrong, actual->count / NNREF_BLOCK_SIZE, nnref_index_text(arena, actual, first),
                              nnref_block_scale_at(actual, actual->dtype, first), nnref_reference_scale(e, first));
}
