#include "core/context.h"

#include <stdlib.h>
#include <string.h>

#include "base/resources.h"
#include "base/words.h"
#include "core/quant.h"

static const nnref_context defaults = {
    .max_work = INT64_C(10000000000000),
    .max_iterations = 1000000,
    .cpu_level = INT32_MAX,
    .tosa_version = NNREF_TOSA_1_0,
    .level = &nnref_levels[NNREF_LEVEL_8K],
    .accepted = NNREF_PROFILES | NNREF_EXTENSIONS,
};

const char *const nnref_shortcut_ids[NNREF_SHORTCUTS] = {[NNREF_TF32_OPERANDS] = "tf32-operands",
                                                         [NNREF_NARROW_ACCUMULATOR] = "narrow-accumulator",
                                                         [NNREF_ONE_PASS_VARIANCE] = "one-pass-variance",
                                                         [NNREF_WINOGRAD] = "winograd"};

typedef struct int_option {
    const char *name;
    size_t offset;
    int64_t min, max;
} int_option;

static const int_option int_options[] = {
    {"threads", offsetof(nnref_context, threads), 0, 1024},
    {"plain", offsetof(nnref_context, plain), 0, 1},
    {"dynamic", offsetof(nnref_context, dynamic), 0, 1},
    {"cpu_level", offsetof(nnref_context, cpu_level), 0, INT32_MAX},
    {"max_memory", offsetof(nnref_context, max_memory), 1, INT64_MAX},
    {"max_work", offsetof(nnref_context, max_work), 0, INT64_MAX},
    {"max_iterations", offsetof(nnref_context, max_iterations), 0, INT64_MAX},
};

const nnref_context *nnref_context_or_default(const nnref_context *context)
{
    return context ? context : &defaults;
}

nnref_context *nnref_context_new(const nnref_context *base)
{
    nnref_context *context = malloc(sizeof *context);

    if (!context)
        return NULL;
    *context = *nnref_context_or_default(base);
    const nnref_custom *custom = context->customs;
    context->customs = NULL;
    context->arena = (nnref_arena){0};
    if ((context->dim_params.text && nnref_context_set_string(context, "dim_params", context->dim_params.text)) ||
        (context->allow && nnref_context_set_string(context, "allow", context->allow))) {
        nnref_context_free(context);
        return NULL;
    }
    for (; custom; custom = custom->next) {
        if (nnref_context_add_custom(context, custom->domain_name, custom->operator_name, custom->run, custom->user)) {
            nnref_context_free(context);
            return NULL;
        }
    }
    return context;
}

void nnref_context_free(nnref_context *context)
{
    if (context)
        nnref_arena_free(&context->arena);
    free(context);
}

static const int_option *find_int_option(const char *name)
{
    for (size_t i = 0; name && i < NNREF_COUNT(int_options); i++)
        if (nnref_same_word(name, int_options[i].name))
            return &int_options[i];
    return NULL;
}

nnref_status nnref_context_set_int(nnref_context *context, const char *option, int64_t value)
{
    const int_option *found = find_int_option(option);

    if (!context || !found || value < found->min || value > found->max)
        return NNREF_BAD_ARGUMENT;
    memcpy((char *)context + found->offset, &value, sizeof value);
    return NNREF_OK;
}

int64_t nnref_context_get_int(const nnref_context *context, const char *option)
{
    const int_option *found = find_int_option(option);
    int64_t value;

    if (!found)
        return -1;
    memcpy(&value, (const char *)nnref_context_or_default(context) + found->offset, sizeof value);
    return found->offset == offsetof(nnref_context, max_memory) && value == 0 ? nnref_usable_memory() : value;
}

static nnref_status set_dim_params(nnref_context *context, const char *value)
{
    nnref_dim_params params;

    if (!nnref_dim_params_parse(&context->arena, value, &params))
        return context->arena.failed ? NNREF_NO_MEMORY : NNREF_BAD_ARGUMENT;
    context->dim_params = params;
    return NNREF_OK;
}

static nnref_status set_tosa_version(nnref_context *context, const char *value)
{
    nnref_tosa_version version = nnref_tosa_version_find(value);

    if (!version)
        return NNREF_BAD_ARGUMENT;
    context->tosa_version = version;
    return NNREF_OK;
}

static nnref_status set_compute_type(nnref_context *context, const char *value)
{
    nnref_dtype dtype = nnref_dtype_from_name(value);

    if (!(nnref_dtype_is_float(dtype) && nnref_dtype_bits(dtype) == 16) && !nnref_same_word(value, "none"))
        return NNREF_BAD_ARGUMENT;
    context->compute_type = dtype;
    return NNREF_OK;
}

static nnref_status set_kernels(nnref_context *context, const char *value)
{
    for (int kernels = NNREF_KERNELS_ANY; kernels < NNREF_KERNELS_END; kernels++) {
        if (nnref_same_word(value, nnref_kernels_names[kernels])) {
            context->kernels = kernels;
            return NNREF_OK;
        }
    }
    return NNREF_BAD_ARGUMENT;
}

static nnref_status set_arithmetic(nnref_context *context, const char *value)
{
    nnref_arena arena = {0};
    nnref_device device;
    nnref_status status = nnref_device_parse(&arena, value, &device) ? NNREF_BAD_ARGUMENT : NNREF_OK;

    status = arena.failed ? NNREF_NO_MEMORY : status;
    if (status == NNREF_OK)
        context->device = device;
    nnref_arena_free(&arena);
    return status;
}

/* Which ids there are is known only to a comparison, which checks them. */
static nnref_status set_allow(nnref_context *context, const char *value)
{
    const char *copy = nnref_arena_text(&context->arena, value);

    if (!copy)
        return NNREF_NO_MEMORY;
    context->allow = copy;
    return NNREF_OK;
}

bool nnref_context_allows(const nnref_context *context, const char *id)
{
    for (const char *item = nnref_list_item(context->allow); item; item = nnref_next_list_item(item))
        if (nnref_list_item_is(item, id))
            return true;
    return false;
}

nnref_status nnref_context_set_string(nnref_context *context, const char *option, const char *value)
{
    if (!context || !option || !value)
        return NNREF_BAD_ARGUMENT;
    if (nnref_same_word(option, "dim_params"))
        return set_dim_params(context, value);
    if (nnref_same_word(option, "tosa_version"))
        return set_tosa_version(context, value);
    if (nnref_same_word(option, "compute_type"))
        return set_compute_type(context, value);
    if (nnref_same_word(option, "kernels"))
        return set_kernels(context, value);
    if (nnref_same_word(option, "arithmetic"))
        return set_arithmetic(context, value);
    if (nnref_same_word(option, "allow"))
        return set_allow(context, value);
    if (nnref_same_word(option, "level") && nnref_level_find(value)) {
        context->level = nnref_level_find(value);
        return NNREF_OK;
    }
    unsigned among = nnref_same_word(option, "profiles")     ? NNREF_PROFILES
                     : nnref_same_word(option, "extensions") ? NNREF_EXTENSIONS
                                                             : 0;
    unsigned set;
    if (!among || !nnref_features_parse(value, among, &set))
        return NNREF_BAD_ARGUMENT;
    context->accepted = (context->accepted & ~among) | set;
    return NNREF_OK;
}

void nnref_context_set_allocator(nnref_context *context, nnref_allocate_fn *allocate, nnref_release_fn *release,
                                 void *user)
{
    if (context)
        context->allocator = allocate && release ? (nnref_allocator){allocate, release, user} : (nnref_allocator){0};
}

void nnref_context_set_progress(nnref_context *context, nnref_progress_fn *progress, void *user)
{
    if (context) {
        context->progress = progress;
        context->progress_user = user;
    }
}

void nnref_context_set_reviewer(nnref_context *context, const char *target, nnref_review_fn *reviewer, void *user)
{
    if (context) {
        context->target = target ? target : "";
        context->reviewer = reviewer;
        context->reviewer_user = user;
    }
}

const nnref_custom *nnref_context_custom(const nnref_context *context, const char *domain, const char *name)
{
    const nnref_custom *custom = context->customs;

    while (custom && (strcmp(custom->domain_name, domain) != 0 || strcmp(custom->operator_name, name) != 0))
        custom = custom->next;
    return custom;
}

nnref_status nnref_context_add_custom(nnref_context *context, const char *domain_name, const char *operator_name,
                                      nnref_custom_fn *run, void *user)
{
    if (!context || !domain_name || !operator_name || !run)
        return NNREF_BAD_ARGUMENT;
    nnref_custom *custom = (nnref_custom *)nnref_context_custom(context, domain_name, operator_name);
    if (!custom) {
        nnref_arena *arena = &context->arena;
        nnref_custom fresh = {context->customs, nnref_arena_text(arena, domain_name),
                              nnref_arena_text(arena, operator_name)};
        custom = nnref_arena_copy(arena, &fresh, 1, sizeof fresh);
        if (arena->failed)
            return NNREF_NO_MEMORY;
        context->customs = custom;
    }
    custom->run = run;
    custom->user = user;
    return NNREF_OK;
}
