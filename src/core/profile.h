/* TOSA's versions, levels, profiles and extensions. */
#ifndef NNREF_CORE_PROFILE_H
#define NNREF_CORE_PROFILE_H

#include <nnref/tables.h>

/* In a row of a table. */
#define NNREF_SINCE(version) .versions = {.first = NNREF_TOSA_##version}
#define NNREF_UNTIL(version) .versions = {.last = NNREF_TOSA_##version}

static inline bool nnref_versions_have(nnref_versions versions, nnref_tosa_version version)
{
    return versions.first <= (int32_t)version && (!versions.last || (int32_t)version <= versions.last);
}

/* 0 if no version is spelled so. */
nnref_tosa_version nnref_tosa_version_find(const char *name);

typedef struct nnref_level {
    const char *name;
    int64_t max_rank, max_kernel, max_stride, max_scale, max_log2_size, max_nesting, max_tensor_list_size,
        max_shape_len;
} nnref_level;

enum { NNREF_LEVEL_8K, NNREF_LEVEL_NONE, NNREF_LEVELS };

extern const nnref_level nnref_levels[NNREF_LEVELS];

const nnref_level *nnref_level_find(const char *name);

/* A set of these says what something needs: any one of its profiles, and all of its extensions. */
enum {
    NNREF_PRO_INT = 1 << 0,
    NNREF_PRO_FP = 1 << 1,
    NNREF_EXT_INT16 = 1 << 2,
    NNREF_EXT_INT4 = 1 << 3,
    NNREF_EXT_BF16 = 1 << 4,
    NNREF_EXT_FP8E4M3 = 1 << 5,
    NNREF_EXT_FP8E5M2 = 1 << 6,
    NNREF_EXT_FFT = 1 << 7,
    NNREF_EXT_VARIABLE = 1 << 8,
    NNREF_EXT_CONTROLFLOW = 1 << 9,
    NNREF_EXT_DYNAMIC = 1 << 10,
    NNREF_EXT_DOUBLEROUND = 1 << 11,
    NNREF_EXT_INEXACTROUND = 1 << 12,
    NNREF_EXT_INT64 = 1 << 13,
    NNREF_EXT_SHAPE = 1 << 14,
    NNREF_EXT_ARGMIN = 1 << 15,
    NNREF_EXT_MX_COMMON = 1 << 16,
    NNREF_EXT_MX_FP4E2M1 = 1 << 17,
    NNREF_EXT_MX_FP6E2M3 = 1 << 18,
    NNREF_EXT_MX_FP6E3M2 = 1 << 19,
    NNREF_EXT_MX_FP8E4M3 = 1 << 20,
    NNREF_EXT_MX_FP8E5M2 = 1 << 21,
    NNREF_EXT_MX_INT8 = 1 << 22,
    NNREF_EXT_MXFP_CONV = 1 << 23, /* nothing needs it since the draft removed it, but Arm's tools still list it */
    NNREF_PROFILES = NNREF_PRO_INT | NNREF_PRO_FP,
    NNREF_EXTENSIONS = (1 << 24) - 1 - NNREF_PROFILES
};

/* The name of the set's member number `index`, or NULL. */
const char *nnref_feature_name(unsigned set, size_t index);
/* Reads a list such as "int16,bf16", "all" or "none", out of the members of `among`. */
bool nnref_features_parse(const char *list, unsigned among, unsigned *set);
/* The profiles of which `needs` takes one: its own, or else those that its extensions belong to. */
unsigned nnref_profiles_for(unsigned needs);

#endif
