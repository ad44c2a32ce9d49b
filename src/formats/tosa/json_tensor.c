/* Arm's JSON spelling of a tensor: {"type": NumPy's name, "data": nested lists}. */
#include <inttypes.h>
#include <math.h>

#include "formats/json.h"
#include "formats/readers.h"

static bool read_type(nnref_json json, nnref_dtype *dtype)
{
    const char *name;

    if (!nnref_json_text(json, &name))
        return false;
    *dtype = nnref_dtype_from_name(name);
    return *dtype || nnref_json_refuse(json, "\"%s\" is no type that nnref has", name);
}

static bool check_lengths(nnref_json json, const int64_t *shape, int32_t rank)
{
    nnref_trail step;

    if (rank == 0)
        return true;
    if (!nnref_json_expect(json, json_type_array))
        return false;
    size_t length = json_object_array_length(json.value);
    if (length != (size_t)shape[0])
        return nnref_json_refuse(json, "has %zu items, but the first list at its depth has %" PRId64, length, shape[0]);
    for (size_t i = 0; rank > 1 && i < length; i++)
        if (!check_lengths(nnref_json_item(json, i, &step), shape + 1, rank - 1))
            return false;
    return true;
}

/* The first list at each depth gives the size. All the others are checked before anything is allocated for them. */
static bool read_shape(nnref_json data, nnref_tensor *tensor)
{
    int64_t *shape = NNREF_LOADER_NEW(data.loader, int64_t, NNREF_MAX_RANK);

    if (!shape)
        return false;
    tensor->shape = shape;
    for (json_object *list = data.value; json_object_is_type(list, json_type_array);
         list = json_object_array_get_idx(list, 0)) {
        if (tensor->rank == NNREF_MAX_RANK)
            return nnref_loader_limit(data.loader, data.path, "the rank is above %d", NNREF_MAX_RANK);
        shape[tensor->rank++] = (int64_t)json_object_array_length(list);
    }
    return check_lengths(data, shape, tensor->rank);
}

static bool read_element(nnref_json json, const nnref_tensor *tensor, int64_t index)
{
    int64_t integer;
    double real;
    bool fits;

    if (tensor->dtype == NNREF_BOOL && json_object_is_type(json.value, json_type_boolean))
        return nnref_tensor_set_int(tensor, index, json_object_get_boolean(json.value));
    if (json_object_is_type(json.value, json_type_int) && !nnref_dtype_is_float(tensor->dtype)) {
        if (!nnref_json_integer(json, INT64_MIN, INT64_MAX, &integer))
            return false;
        fits = nnref_tensor_set_int(tensor, index, integer);
    } else {
        if (!nnref_json_number(json, &real))
            return false;
        bool maybe_rounded = !nnref_dtype_is_float(tensor->dtype) && fabs(real) >= 0x1p53;
        fits = !maybe_rounded && nnref_tensor_set(tensor, index, real);
    }
    return fits || nnref_json_refuse(json, "%.60s is outside %s", json_object_get_string(json.value),
                                     nnref_dtype_name(tensor->dtype));
}

static bool read_elements(nnref_json json, const nnref_tensor *tensor, int32_t depth, int64_t *index)
{
    nnref_trail step;

    if (depth == tensor->rank)
        return read_element(json, tensor, (*index)++);
    for (int64_t i = 0; i < tensor->shape[depth]; i++)
        if (!read_elements(nnref_json_item(json, (size_t)i, &step), tensor, depth + 1, index))
            return false;
    return true;
}

/* NumPy lacks some types, so Arm's tools keep them in others. */
static nnref_dtype meant_type(nnref_dtype stored, nnref_dtype wanted)
{
    bool stands_in = (stored == NNREF_INT8 && wanted == NNREF_INT4) ||
                     (stored == NNREF_INT64 && (wanted == NNREF_INT48 || wanted == NNREF_SHAPE)) ||
                     (stored == NNREF_UINT8 && wanted == NNREF_FP8E5M2);

    return stands_in ? wanted : stored;
}

static bool read_tensor(nnref_json root, const nnref_tensor *like, nnref_tensor *tensor)
{
    nnref_trail steps[2];
    nnref_json data = nnref_json_member(root, "data", &steps[0]);
    nnref_dtype stored;
    int64_t index = 0;

    if (!read_type(nnref_json_member(root, "type", &steps[1]), &stored) || !read_shape(data, tensor))
        return false;
    tensor->dtype = meant_type(stored, like->dtype);
    if (!nnref_loader_alloc_data(root.loader, root.path, NNREF_NOWHERE, tensor))
        return false;
    nnref_tensor numbers = *tensor;
    if (stored == NNREF_UINT8) /* for fp8e5m2 the numbers are bit patterns */
        numbers.dtype = stored;
    return read_elements(data, &numbers, 0, &index);
}

bool nnref_read_tosa_tensor(nnref_loader *loader, const nnref_file *file, const nnref_tensor *like,
                            nnref_tensor *tensor)
{
    nnref_json root;

    if (!nnref_json_parse(loader, file, &root))
        return false;
    bool ok = read_tensor(root, like, tensor);
    json_object_put(root.value);
    return ok;
}
