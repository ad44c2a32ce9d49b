/* A tensor's entry: its type, its shape and the choice of where its values come from. */
#include <string.h>

#include "base/words.h"
#include "files/yaml/number.h"
#include "formats/tensors/blocks.h"
#include "formats/yaml/case.h"

static const struct source {
    const char *key;
    bool (*read)(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);
} sources[] = {{"data", nnref_yaml_read_data},
               {"file", nnref_yaml_read_file},
               {"random", nnref_yaml_read_random},
               {"fill", nnref_yaml_read_fill}};

static bool read_dtype(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_dtype *dtype)
{
    nnref_guess guess = {.word = nnref_yaml_text(yaml, node, "a type, such as fp32")};

    if (!guess.word)
        return false;
    *dtype = nnref_dtype_from_name(guess.word);
    if (*dtype)
        return true;
    for (int known = NNREF_BOOL; nnref_dtype_name((nnref_dtype)known); known++)
        nnref_guess_offer(&guess, nnref_dtype_name((nnref_dtype)known));
    return nnref_yaml_unknown(yaml, node, "type", guess.best);
}

/* Neither a number with a slip in it, such as `1 2` or `3x3`, nor Python's None may pass for a size's name. */
static bool is_size_name(const nnref_yaml_node *node)
{
    if (!nnref_yaml_is_scalar(node) || nnref_yaml_is_null(node) || !*node->text)
        return false;
    nnref_yaml_node unquoted = *node;
    unquoted.kind = NNREF_YAML_PLAIN;
    if (nnref_yaml_number_of(&unquoted).kind != NNREF_YAML_NO_NUMBER)
        return false;
    char first = *node->text;
    return node->kind == NNREF_YAML_STRING ||
           ((nnref_is_letter(first) || first == '_' || first == '?') && strcmp(node->text, "None") != 0);
}

static bool read_size(nnref_yaml *yaml, const nnref_yaml_node *node, int64_t *size, const char **name)
{
    nnref_yaml_number number = nnref_yaml_number_of(node);

    if (number.kind == NNREF_YAML_INT && nnref_yaml_number_to_int(&number, size) && *size >= NNREF_UNKNOWN)
        return true;
    if (!is_size_name(node))
        return nnref_yaml_expected(yaml, node, "a size: a whole number below 2^63, a name, or \"?\" in quotes");
    *size = NNREF_UNKNOWN;
    *name = strcmp(node->text, "?") == 0 ? NULL : nnref_arena_text(&yaml->loader->arena, node->text);
    return true;
}

static bool read_shape(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    if (node->kind != NNREF_YAML_LIST)
        return nnref_yaml_expected(yaml, node, "a list of sizes, such as [2, 3]");
    if (node->count > NNREF_MAX_RANK)
        return nnref_yaml_limit(yaml, node, "rank %u is above the limit of %d", (unsigned)node->count, NNREF_MAX_RANK);
    int64_t *shape = NNREF_LOADER_NEW(yaml->loader, int64_t, node->count);
    const char **names = NNREF_LOADER_NEW(yaml->loader, const char *, node->count);
    for (size_t i = 0; shape && names && i < node->count; i++) {
        if (!read_size(yaml, &node->items[i], &shape[i], &names[i]))
            return false;
        if (names[i])
            tensor->dim_names = names;
    }
    tensor->rank = (int32_t)node->count;
    tensor->shape = shape;
    return shape && names;
}

/* Without `scales`, the numbers are the elements themselves, and are rounded as a cast rounds them. */
static bool read_numbers(nnref_yaml *yaml, const struct source *source, const nnref_yaml_node *node,
                         nnref_tensor *tensor)
{
    nnref_tensor numbers = *tensor;

    numbers.dtype = NNREF_FP64;
    if (!source->read(yaml, node, &numbers))
        return false;
    tensor->rank = numbers.rank;
    tensor->shape = numbers.shape;
    return nnref_loader_alloc_data(yaml->loader, yaml->path, node->place, tensor) &&
           nnref_tensor_quantize(tensor, &numbers);
}

static bool read_parts(nnref_yaml *yaml, const struct source *source, const nnref_yaml_node *entry,
                       nnref_tensor *tensor)
{
    const nnref_yaml_node *scales = nnref_yaml_get(entry, "scales");
    nnref_tensor values = *tensor;

    values.dtype = nnref_dtype_blocks(tensor->dtype).value_type;
    if (!source->read(yaml, nnref_yaml_get(entry, source->key), &values))
        return false;
    tensor->rank = values.rank;
    tensor->shape = values.shape;
    nnref_block_parts parts = {values, nnref_block_parts_like(&yaml->loader->arena, tensor).scales};
    return !yaml->loader->arena.failed && nnref_yaml_read_scales(yaml, scales, &parts.scales) &&
           nnref_join_parts(yaml->loader, yaml->path, scales->place, &parts, tensor);
}

static bool read_values(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    const nnref_yaml_node *scales = nnref_yaml_get(node, "scales");
    const struct source *chosen = NULL;

    for (size_t i = 0; i < NNREF_COUNT(sources); i++) {
        const nnref_yaml_node *found = nnref_yaml_get(node, sources[i].key);
        if (found && chosen)
            return nnref_yaml_fail(yaml, found, "a tensor takes its values from %s or from %s, not both", chosen->key,
                                   sources[i].key);
        chosen = found ? &sources[i] : chosen;
    }
    bool lists_blocks = chosen && chosen->read != nnref_yaml_read_file && nnref_has_blocks(tensor);
    if (scales && !lists_blocks)
        return nnref_yaml_fail(yaml, scales, "scales go with a block-scaled dtype, and with data, fill or random");
    if (!chosen)
        return true;
    if (lists_blocks)
        return scales ? read_parts(yaml, chosen, node, tensor)
                      : read_numbers(yaml, chosen, nnref_yaml_get(node, chosen->key), tensor);
    if (!tensor->dtype && chosen->read != nnref_yaml_read_file)
        return nnref_yaml_fail(yaml, node, "a tensor with %s needs a dtype", chosen->key);
    return chosen->read(yaml, nnref_yaml_get(node, chosen->key), tensor);
}

static bool read_entry(nnref_yaml *yaml, const nnref_yaml_node *node, unsigned flags, nnref_yaml_tensor *tensor)
{
    const char *extra = flags & NNREF_YAML_TAKES_TOLERANCE  ? "tolerance"
                        : flags & NNREF_YAML_TAKES_VARIABLE ? "variable"
                                                            : NULL;
    const char *const keys[] = {"dtype", "shape", "data", "file", "random", "fill", "scales", extra, NULL};
    const nnref_yaml_node *dtype = nnref_yaml_get(node, "dtype"), *shape = nnref_yaml_get(node, "shape");

    if (!nnref_yaml_check_keys(yaml, node, "a tensor, such as {dtype: fp32, shape: [2], data: [1, 2]}", keys) ||
        (dtype && !read_dtype(yaml, dtype, &tensor->declared.dtype)) ||
        (shape && !read_shape(yaml, shape, &tensor->declared)))
        return false;
    tensor->value = tensor->declared;
    if (!read_values(yaml, node, &tensor->value))
        return false;
    if (tensor->value.data)
        tensor->value.dim_names = NULL;
    tensor->declared.dtype = tensor->value.dtype;
    if (!shape) {
        tensor->declared.rank = tensor->value.rank;
        tensor->declared.shape = tensor->value.shape;
    }
    return true;
}

bool nnref_yaml_read_tensor(nnref_yaml *yaml, const nnref_yaml_node *node, const char *name, unsigned flags,
                            nnref_yaml_tensor *tensor)
{
    tensor->declared = (nnref_tensor){.name = nnref_arena_text(&yaml->loader->arena, name), .rank = NNREF_UNKNOWN};
    tensor->value = tensor->declared;
    if (!nnref_yaml_is_null(node) && !read_entry(yaml, node, flags, tensor))
        return false;
    if (flags & NNREF_YAML_NEEDS_VALUES && !tensor->value.data)
        return nnref_yaml_fail(yaml, node, "a constant needs values: data, file, random or fill");
    if (flags & NNREF_YAML_NEEDS_TYPE && !tensor->declared.dtype)
        return nnref_yaml_fail(yaml, node, "%s needs a dtype", nnref_yaml_quote(yaml, name));
    return true;
}
