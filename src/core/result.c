#include "core/result.h"

#include "core/profile.h"

const char *nnref_version(void)
{
    return NNREF_VERSION;
}

const char *nnref_status_name(nnref_status status)
{
    static const char *const names[] = {"ok",    "illegal",   "mismatch",   "bad argument", "no memory",
                                        "limit", "cancelled", "unreadable", "unwritable",   "inconclusive"};

    return (size_t)status < NNREF_COUNT(names) ? names[status] : "unknown status";
}

const char *nnref_verdict_name(nnref_verdict verdict)
{
    static const char *const names[] = {"valid", "conditional", "unsupported", "unpredictable", "error"};

    return (size_t)verdict < NNREF_COUNT(names) ? names[verdict] : NULL;
}

nnref_result *nnref_result_new(const nnref_allocator *allocator)
{
    nnref_arena arena = {.allocator = *allocator};
    nnref_result *result = NNREF_NEW(&arena, nnref_result, 1);

    if (result)
        *result = (nnref_result){.arena = arena, .message = ""};
    return result;
}

void nnref_result_free(nnref_result *result)
{
    if (!result)
        return;
    for (size_t i = 0; result->blocks && i < result->n_outputs; i++)
        nnref_release(&result->arena.allocator, result->blocks[i]);
    nnref_arena_free(&result->arena);
}

nnref_status nnref_result_status(const nnref_result *result)
{
    return result ? result->status : NNREF_NO_MEMORY;
}

nnref_verdict nnref_result_verdict(const nnref_result *result)
{
    return result ? result->verdict : NNREF_ERROR;
}

const char *nnref_result_message(const nnref_result *result)
{
    return result ? result->message : "out of memory";
}

size_t nnref_result_finding_count(const nnref_result *result)
{
    return result ? result->n_findings : 0;
}

const nnref_finding *nnref_result_finding(const nnref_result *result, size_t index)
{
    return index < nnref_result_finding_count(result) ? &result->findings[index] : NULL;
}

const nnref_placement *nnref_result_placement(const nnref_result *result, size_t index)
{
    return result && index < result->n_placements ? &result->placements[index] : NULL;
}

size_t nnref_result_output_count(const nnref_result *result)
{
    return result ? result->n_outputs : 0;
}

const nnref_tensor *nnref_result_output(const nnref_result *result, size_t index)
{
    return index < nnref_result_output_count(result) ? &result->outputs[index] : NULL;
}

const char *nnref_result_profile(const nnref_result *result, size_t index)
{
    return result ? nnref_feature_name(result->needs & NNREF_PROFILES, index) : NULL;
}

const char *nnref_result_extension(const nnref_result *result, size_t index)
{
    return result ? nnref_feature_name(result->needs & NNREF_EXTENSIONS, index) : NULL;
}

const nnref_comparison *nnref_result_comparison(const nnref_result *result, size_t index)
{
    return result && index < result->n_comparisons ? &result->comparisons[index] : NULL;
}

const nnref_warning *nnref_result_warning(const nnref_result *result, size_t index)
{
    return result && index < result->n_warnings ? &result->warnings[index] : NULL;
}

nnref_verdict nnref_worst_since(const nnref_result *result, size_t first)
{
    nnref_verdict worst = NNREF_VALID;

    for (size_t i = first; i < result->n_findings; i++)
        if (result->findings[i].verdict > worst)
            worst = result->findings[i].verdict;
    return worst;
}
