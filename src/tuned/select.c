#include "tuned/select.h"

#include "tuned/level.h"

enum { LEVEL_AVX2 = 1 };

const nnref_tuned *nnref_tuned_select(const nnref_context *context)
{
    if (context->plain)
        return NULL;
#ifdef NNREF_HAS_AVX2
    /* Every CPU with AVX2 and FMA has F16C, which not every compiler can ask about. */
    if (context->cpu_level >= LEVEL_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &nnref_avx2_loops.drivers;
#endif
    return &nnref_portable_loops.drivers;
}
