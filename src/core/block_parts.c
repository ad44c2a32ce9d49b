/* A caller's block-scaled tensor, to and from its values and its scales. */
#include "core/blocks.h"

/* Whether a caller's tensor has this type, and values for this many elements. */
static bool holds(const nnref_tensor *tensor, nnref_dtype dtype, int64_t count)
{
    return tensor && nnref_dtype_name(dtype) && tensor->dtype == dtype && count >= 0 &&
           nnref_tensor_count(tensor) == count &&
           (count == 0 || (tensor->data && tensor->bytes / nnref_dtype_size(dtype) >= (uint64_t)count));
}

static bool are_parts(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales)
{
    int64_t count = nnref_tensor_count(tensor);
    nnref_blocks blocks = nnref_dtype_blocks(tensor ? tensor->dtype : NNREF_NO_TYPE);

    return tensor && blocks.size && holds(tensor, tensor->dtype, count) && holds(values, blocks.value_type, count) &&
           holds(scales, blocks.scale_type, nnref_div_ceil(count, blocks.size));
}

bool nnref_tensor_join(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales)
{
    if (!are_parts(tensor, values, scales))
        return false;
    const uint8_t *value_codes = values->data, *scale_codes = scales->data;
    nnref_view view = nnref_view_of(tensor);
    for (int64_t first = 0; first < view.count; first += NNREF_BLOCK_SIZE) {
        uint32_t scale = scale_codes[first / NNREF_BLOCK_SIZE];
        for (int64_t i = first, end = first + nnref_block_length(&view, first); i < end; i++)
            nnref_set_cell(&view, i, nnref_cell(value_codes[i], scale));
    }
    return true;
}

bool nnref_tensor_split(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales)
{
    if (!are_parts(tensor, values, scales))
        return false;
    nnref_view view = nnref_view_of(tensor);
    uint8_t *restrict value_codes = values->data;
    for (int64_t i = 0; i < view.count; i++)
        value_codes[i] = (uint8_t)nnref_value_code(nnref_cell_at(&view, i));
    for (int64_t i = 0; i < view.count; i += NNREF_BLOCK_SIZE)
        ((uint8_t *)scales->data)[i / NNREF_BLOCK_SIZE] = (uint8_t)nnref_scale_code(nnref_cell_at(&view, i));
    return true;
}

bool nnref_tensor_quantize(const nnref_tensor *tensor, const nnref_tensor *numbers)
{
    int64_t count = nnref_tensor_count(tensor);
    double block[NNREF_BLOCK_SIZE] = {0};

    if (!tensor || !numbers || !nnref_dtype_blocks(tensor->dtype).size || !holds(tensor, tensor->dtype, count) ||
        !holds(numbers, numbers->dtype, count))
        return false;
    nnref_view view = nnref_view_of(tensor);
    for (int64_t first = 0; first < count; first += NNREF_BLOCK_SIZE) {
        for (int64_t i = 0; i < nnref_block_length(&view, first); i++)
            block[i] = nnref_tensor_get(numbers, first + i);
        nnref_store_block(&view, first, block);
    }
    return true;
}
