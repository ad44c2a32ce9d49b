/* The four sources of a tensor's values: data, fill, random and file. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/words.h"
#include "files/yaml/number.h"
#include "formats/tensors/elements.h"
#include "formats/yaml/case.h"

static const char *sizes(nnref_yaml *yaml, const nnref_tensor *tensor)
{
    return nnref_sizes_text(&yaml->scratch, tensor);
}

static bool allocate(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    if (!nnref_has_all_sizes(tensor))
        return nnref_yaml_fail(yaml, node, "these values need a shape with every size known");
    return nnref_loader_alloc_data(yaml->loader, yaml->path, node->place, tensor);
}

static bool not_a_number(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_dtype dtype)
{
    const char *word = node->kind == NNREF_YAML_PLAIN ? node->text + (*node->text == '-' || *node->text == '+') : "";

    if (nnref_after_word(word, "nan") || nnref_after_word(word, "inf"))
        return nnref_yaml_expected(yaml, node, "a number (YAML writes .nan, .inf and -.inf)");
    return nnref_yaml_expected(yaml, node, dtype == NNREF_BOOL ? "true, false, 0 or 1" : "a number");
}

static bool store(nnref_yaml *yaml, const nnref_yaml_node *node, const nnref_tensor *tensor, int64_t index)
{
    nnref_yaml_number number = nnref_yaml_number_of(node);

    if (number.kind == NNREF_YAML_NO_NUMBER)
        return not_a_number(yaml, node, tensor->dtype);
    return nnref_yaml_number_store(&number, tensor, index) ||
           nnref_yaml_fail(yaml, node, "%s is not a value of %s", nnref_yaml_quote(yaml, node->text),
                           nnref_dtype_name(tensor->dtype));
}

/* The shape that the first item at each depth shows. */
static bool measure(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *nesting)
{
    int64_t shape[NNREF_MAX_RANK];
    size_t rank = 0;

    for (; node && node->kind == NNREF_YAML_LIST; node = node->count ? node->items : NULL) {
        if (rank == NNREF_MAX_RANK)
            return nnref_yaml_limit(yaml, node, "the data is nested beyond the limit of rank %d", NNREF_MAX_RANK);
        shape[rank++] = node->count;
    }
    nesting->rank = (int32_t)rank;
    nesting->shape = nnref_arena_copy(&yaml->loader->arena, shape, rank, sizeof *shape);
    return nesting->shape != NULL;
}

static bool check_even(nnref_yaml *yaml, const nnref_yaml_node *node, const int64_t *shape, int32_t rank)
{
    if (rank == 0)
        return true;
    if (node->kind != NNREF_YAML_LIST)
        return nnref_yaml_expected(yaml, node, "a list, like the first at this depth");
    if (node->count != *shape)
        return nnref_yaml_fail(yaml, node, "this list has %u item%s, but the first at its depth has %" PRId64,
                               (unsigned)node->count, node->count == 1 ? "" : "s", *shape);
    for (size_t i = 0; rank > 1 && i < node->count; i++)
        if (!check_even(yaml, &node->items[i], shape + 1, rank - 1))
            return false;
    return true;
}

static bool store_all(nnref_yaml *yaml, const nnref_yaml_node *node, int32_t depth, const nnref_tensor *tensor,
                      int64_t *next)
{
    if (depth == 0)
        return store(yaml, node, tensor, (*next)++);
    for (size_t i = 0; i < node->count; i++)
        if (!store_all(yaml, &node->items[i], depth - 1, tensor, next))
            return false;
    return true;
}

/* `[[], []]` is how an array of shape [2, 0, 3] is nested. */
static bool is_empty_prefix(const nnref_tensor *nesting, const nnref_tensor *tensor)
{
    return nesting->rank < tensor->rank && nesting->shape[nesting->rank - 1] == 0 &&
           memcmp(nesting->shape, tensor->shape, (size_t)nesting->rank * sizeof(int64_t)) == 0;
}

static bool settle_shape(nnref_yaml *yaml, const nnref_yaml_node *node, const nnref_tensor *nesting,
                         nnref_tensor *tensor)
{
    if (nnref_shape_fits(tensor, nesting)) {
        tensor->rank = nesting->rank;
        tensor->shape = nesting->shape;
        return true;
    }
    if (nesting->rank > 1)
        return is_empty_prefix(nesting, tensor) ||
               nnref_yaml_fail(yaml, node, "the data is nested as %s, but the shape is %s", sizes(yaml, nesting),
                               sizes(yaml, tensor));
    if (!nnref_has_all_sizes(tensor))
        return nnref_yaml_fail(yaml, node, "flat data cannot settle the unknown sizes of %s", sizes(yaml, tensor));
    int64_t count = nnref_tensor_count(tensor);
    size_t given = nnref_yaml_count(node);
    return count < 0 || (uint64_t)count == given || /* allocate() refuses an overflow */
           nnref_yaml_fail(yaml, node, "the data has %zu value%s, but shape %s takes %" PRId64, given,
                           given == 1 ? "" : "s", sizes(yaml, tensor), count);
}

bool nnref_yaml_read_data(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    nnref_tensor nesting = {0};
    int64_t next = 0;

    if (node->kind != NNREF_YAML_LIST && nnref_yaml_number_of(node).kind == NNREF_YAML_NO_NUMBER)
        return not_a_number(yaml, node, tensor->dtype);
    return measure(yaml, node, &nesting) && check_even(yaml, node, nesting.shape, nesting.rank) &&
           settle_shape(yaml, node, &nesting, tensor) && allocate(yaml, node, tensor) &&
           store_all(yaml, node, nesting.rank, tensor, &next);
}

bool nnref_yaml_read_fill(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    unsigned char element[sizeof(int64_t)] = {0};
    nnref_tensor one = {.dtype = tensor->dtype, .data = element, .bytes = nnref_dtype_size(tensor->dtype)};

    if (!store(yaml, node, &one, 0) || !allocate(yaml, node, tensor))
        return false;
    unsigned char *data = tensor->data;
    if (tensor->bytes > 0)
        memcpy(data, element, one.bytes);
    for (size_t done = one.bytes; done < tensor->bytes; done *= 2)
        memcpy(data + done, data, done < tensor->bytes - done ? done : tensor->bytes - done);
    return true;
}

/* A scale is never rounded, since that would change a whole block. Nine digits name any of them. */
static bool check_powers(nnref_yaml *yaml, const nnref_yaml_node *node)
{
    for (size_t i = 0; node->kind == NNREF_YAML_LIST && i < node->count; i++)
        if (!check_powers(yaml, &node->items[i]))
            return false;
    if (node->kind == NNREF_YAML_LIST)
        return true;
    nnref_tensor scale = {.dtype = NNREF_FP8E8M0, .data = &(uint8_t){0}};
    double given = nnref_yaml_number_of(node).value;
    nnref_tensor_set(&scale, 0, given);
    return !(fabs(given / nnref_tensor_get(&scale, 0) - 1) > 1e-6) ||
           nnref_yaml_expected(yaml, node, "a scale: a power of two from 2^-127 to 2^127, or .nan");
}

bool nnref_yaml_read_scales(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    return (node->kind == NNREF_YAML_LIST ? nnref_yaml_read_data : nnref_yaml_read_fill)(yaml, node, tensor) &&
           check_powers(yaml, node);
}

static bool read_seed(nnref_yaml *yaml, const nnref_yaml_node *node, uint64_t *seed)
{
    nnref_yaml_number number = nnref_yaml_number_of(node);

    *seed = number.magnitude;
    return (number.kind == NNREF_YAML_INT && !number.negative) ||
           nnref_yaml_expected(yaml, node, "a seed from 0 to 2^64 - 1");
}

static bool read_range(nnref_yaml *yaml, const nnref_yaml_node *node, double range[2])
{
    if (node->kind != NNREF_YAML_LIST || node->count != 2)
        return nnref_yaml_fail(yaml, node, "a range is two numbers, such as [-1, 1]");
    for (size_t i = 0; i < 2; i++) {
        nnref_yaml_number number = nnref_yaml_number_of(&node->items[i]);
        if (number.kind == NNREF_YAML_NO_NUMBER)
            return nnref_yaml_expected(yaml, &node->items[i], "a number");
        range[i] = number.value;
    }
    return true;
}

/* False for the 64-bit integers, whose ends a double does not hold, and for a float without a sign. */
static bool default_range(nnref_dtype dtype, double range[2])
{
    /* clang-format off */
    static const double whole[][2] = {
        [NNREF_BOOL] = {0, 1}, [NNREF_INT2] = {-2, 1}, [NNREF_INT4] = {-7, 7}, [NNREF_INT8] = {INT8_MIN, INT8_MAX},
        [NNREF_INT16] = {INT16_MIN, INT16_MAX}, [NNREF_INT32] = {INT32_MIN, INT32_MAX}, [NNREF_INT48] = {-0x1p47, 0x1p47 - 1},
        [NNREF_UINT2] = {0, 3}, [NNREF_UINT4] = {0, 15}, [NNREF_UINT8] = {0, UINT8_MAX}, [NNREF_UINT16] = {0, UINT16_MAX},
        [NNREF_UINT32] = {0, UINT32_MAX}};
    /* clang-format on */
    static const double unit[2] = {-1, 1};

    if (dtype == NNREF_FP8E8M0 || (!nnref_dtype_is_float(dtype) && (size_t)dtype >= NNREF_COUNT(whole)))
        return false;
    memcpy(range, nnref_dtype_is_float(dtype) ? unit : whole[dtype], sizeof unit);
    return range[1] > 0;
}

bool nnref_yaml_read_random(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    static const char *const keys[] = {"seed", "range", NULL};
    const nnref_yaml_node *seed_node = nnref_yaml_get(node, "seed"), *range_node = nnref_yaml_get(node, "range");
    const char *type = nnref_dtype_name(tensor->dtype);
    uint64_t seed = 0;
    double range[2] = {0};

    if (!nnref_yaml_check_keys(yaml, node, "a mapping such as {seed: 1, range: [-1, 1]}", keys) ||
        (seed_node && !read_seed(yaml, seed_node, &seed)) || (range_node && !read_range(yaml, range_node, range)))
        return false;
    if (!range_node && !default_range(tensor->dtype, range))
        return nnref_yaml_fail(yaml, node, "random values of %s need a range", type);
    if (!allocate(yaml, node, tensor))
        return false;
    return nnref_tensor_fill_random(tensor, seed, range[0], range[1]) ||
           nnref_yaml_fail(yaml, range_node ? range_node : node, "the range [%.15g, %.15g] is empty or outside %s",
                           range[0], range[1], type);
}

bool nnref_yaml_read_file(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor)
{
    const char *name = nnref_yaml_text(yaml, node, "a file name");
    nnref_tensor stored;

    if (!name)
        return false;
    const char *path = nnref_loader_beside(yaml->loader, yaml->path, name);
    if (!nnref_loader_read_tensor(yaml->loader, path, tensor, &stored))
        return nnref_loader_blame(yaml->loader, yaml->path, node->place);
    if (tensor->dtype && tensor->dtype != stored.dtype)
        return nnref_yaml_fail(yaml, node, "%s holds %s, but the dtype is %s", path, nnref_dtype_name(stored.dtype),
                               nnref_dtype_name(tensor->dtype));
    if (!nnref_shape_fits(tensor, &stored))
        return nnref_yaml_fail(yaml, node, "%s has shape %s, but the shape is %s", path, sizes(yaml, &stored),
                               sizes(yaml, tensor));
    *tensor = stored;
    return true;
}
