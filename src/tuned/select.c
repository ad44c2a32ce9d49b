#include "tuned/select.h"

#include "tuned/level.h"

#ifdef NNREF_ARM_LEVELS
#include <sys/auxv.h>
#endif

/* In the order of the option `cpu_level`. A CPU that has one of them has those before it. */
static const struct {
    const char *name;
    const nnref_loops *loops;
} levels[] = {
    {"portable", &nnref_portable_loops},
#ifdef NNREF_X86_LEVELS
    {"avx2", &nnref_avx2_loops},
    {"avx512", &nnref_avx512_loops},
    {"avx512-vnni", &nnref_avx512_vnni_loops},
#elif defined(NNREF_ARM_LEVELS)
    {"neon", &nnref_neon_loops},
    {"neon-dotprod", &nnref_neon_dot_loops},
#endif
};

static int64_t best_level(void)
{
#ifdef NNREF_X86_LEVELS
    /* Every CPU with AVX2 and FMA has F16C, which not every compiler can ask about. */
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return 0;
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return 1;
    return __builtin_cpu_supports("avx512vnni") ? 3 : 2;
#elif defined(NNREF_ARM_LEVELS)
    return getauxval(AT_HWCAP) & HWCAP_ASIMDDP ? 2 : 1;
#else
    return 0;
#endif
}

const char *nnref_cpu_level_name(int64_t level)
{
    return level >= 0 && level <= best_level() ? levels[level].name : NULL;
}

const nnref_tuned *nnref_tuned_select(const nnref_context *context)
{
    return context->plain ? NULL : &levels[nnref_min(context->cpu_level, best_level())].loops->drivers;
}
