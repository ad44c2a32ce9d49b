/* The bound of TOSA's RESIZE. */
#include "families/resize.h"
#include "accuracy/accuracy.h"

static void find_greatest_input(const nnref_args *x, nnref_bound *bound)
{
    for (int64_t i = 0; nnref_is_float(x->in_t) && i < x->in[0].count; i++)
        bound->max = fmax(bound->max, fabs(nnref_load(&x->in[0], i).f));
}

const nnref_accuracy nnref_resize_accuracy = {
    .summary = "0.006 of the greatest input, or 20 times its last place if that is more",
    .bound = {NNREF_MEASURE_MAX_RELATIVE, .scale = 0.006, .ulp_bound = 20},
    .adjust = find_greatest_input};
