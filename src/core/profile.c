#include "core/profile.h"

#include <string.h>

#include "base/words.h"

const nnref_level nnref_levels[NNREF_LEVELS] = {
    [NNREF_LEVEL_8K] = {"8K", 6, 8192, 8192, 256, 31, 6, 64, 16},
    [NNREF_LEVEL_NONE] = {"none", 32, INT32_MAX, INT32_MAX, 2048, 63, 256, 256, 64},
};

/* In the order of the bits. */
static const char *const features[] = {
    "PRO-INT",          "PRO-FP",         "EXT-INT16",      "EXT-INT4",        "EXT-BF16",      "EXT-FP8E4M3",
    "EXT-FP8E5M2",      "EXT-FFT",        "EXT-VARIABLE",   "EXT-CONTROLFLOW", "EXT-DYNAMIC",   "EXT-DOUBLEROUND",
    "EXT-INEXACTROUND", "EXT-INT64",      "EXT-SHAPE",      "EXT-ARGMIN",      "EXT-MX-COMMON", "EXT-MX-FP4E2M1",
    "EXT-MX-FP6E2M3",   "EXT-MX-FP6E3M2", "EXT-MX-FP8E4M3", "EXT-MX-FP8E5M2",  "EXT-MX-INT8",   "EXT-MXFP-CONV",
};

/* The first spelling is the name. A program that rewrites YAML turns an unquoted 0.30 into 0.3. */
static const struct {
    nnref_tosa_version version;
    const char *spellings[4];
} versions[] = {
    {NNREF_TOSA_0_30, {"0.30", "0.30.0", "0.3"}},
    {NNREF_TOSA_1_0, {"1.0.2", "1.0"}},
    {NNREF_TOSA_1_1, {"1.1", "1.1.0", "1.1.0-draft"}},
};

const char *nnref_tosa_version_name(int32_t version)
{
    for (size_t i = 0; i < NNREF_COUNT(versions); i++)
        if ((int32_t)versions[i].version == version)
            return versions[i].spellings[0];
    return NULL;
}

nnref_tosa_version nnref_tosa_version_find(const char *name)
{
    for (size_t i = 0; name && i < NNREF_COUNT(versions); i++)
        for (const char *const *spelling = versions[i].spellings; *spelling; spelling++)
            if (nnref_same_word(name, *spelling))
                return versions[i].version;
    return 0;
}

const nnref_level *nnref_level_find(const char *name)
{
    for (size_t i = 0; name && i < NNREF_LEVELS; i++)
        if (nnref_same_word(name, nnref_levels[i].name))
            return &nnref_levels[i];
    return name && nnref_same_word(name, "EIGHTK") ? &nnref_levels[NNREF_LEVEL_8K] : NULL;
}

int64_t nnref_level_limit(const char *level, const char *limit)
{
    const nnref_level *found = nnref_level_find(level);

    if (!found || !limit)
        return -1;
    const struct {
        const char *name;
        int64_t value;
    } limits[] = {{"MAX_RANK", found->max_rank},
                  {"MAX_KERNEL", found->max_kernel},
                  {"MAX_STRIDE", found->max_stride},
                  {"MAX_SCALE", found->max_scale},
                  {"MAX_LOG2_SIZE", found->max_log2_size},
                  {"MAX_NESTING", found->max_nesting},
                  {"MAX_TENSOR_LIST_SIZE", found->max_tensor_list_size},
                  {"MAX_SHAPE_LEN", found->max_shape_len}};
    for (size_t i = 0; i < NNREF_COUNT(limits); i++)
        if (nnref_same_word(limit, limits[i].name))
            return limits[i].value;
    return -1;
}

const char *nnref_feature_name(unsigned set, size_t index)
{
    for (size_t bit = 0; bit < NNREF_COUNT(features); bit++)
        if (set >> bit & 1 && index-- == 0)
            return features[bit];
    return NULL;
}

static bool parse_feature(const char *word, unsigned among, unsigned *set)
{
    const char *bare = nnref_after_word(word, "tosa-");

    word = bare ? bare : word;
    for (size_t bit = 0; bit < NNREF_COUNT(features); bit++) {
        if (among >> bit & 1 &&
            (nnref_list_item_is(word, features[bit]) || nnref_list_item_is(word, strchr(features[bit], '-') + 1))) {
            *set |= 1U << bit;
            return true;
        }
    }
    *set |= nnref_list_item_is(word, "all") ? among : 0;
    return nnref_list_item_is(word, "all") || nnref_list_item_is(word, "none");
}

bool nnref_features_parse(const char *list, unsigned among, unsigned *set)
{
    *set = 0;
    for (const char *item = nnref_list_item(list); item; item = nnref_next_list_item(item))
        if (!parse_feature(item, among, set))
            return false;
    return true;
}

unsigned nnref_profiles_for(unsigned needs)
{
    if (needs & NNREF_PROFILES)
        return needs & NNREF_PROFILES;
    if (needs & (NNREF_EXT_INT16 | NNREF_EXT_INT4 | NNREF_EXT_DOUBLEROUND | NNREF_EXT_INEXACTROUND))
        return NNREF_PRO_INT;
    if (needs & (NNREF_EXT_BF16 | NNREF_EXT_FP8E4M3 | NNREF_EXT_FP8E5M2 | NNREF_EXT_FFT | NNREF_EXT_MX_COMMON))
        return NNREF_PRO_FP;
    return NNREF_PROFILES;
}
