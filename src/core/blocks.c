#include "core/blocks.h"

static uint32_t cell_at(const nnref_view *view, int64_t index)
{
    return (uint32_t)nnref_load_bits(view->data, sizeof(uint16_t), index);
}

static void set_cell(const nnref_view *view, int64_t index, uint32_t cell)
{
    nnref_store_bits(view->data, sizeof(uint16_t), index, cell);
}

/* Only an illegal tensor ends inside a block. */
static int64_t length_from(const nnref_view *view, int64_t first)
{
    return nnref_min(NNREF_BLOCK_SIZE, view->count - first);
}

static void load_block(const nnref_view *view, int64_t first, double *numbers)
{
    for (int64_t i = 0; i < length_from(view, first); i++)
        numbers[i] = nnref_load_real(view, first + i);
}

static uint32_t scale_code_of(nnref_dtype dtype, const double *numbers, int64_t count)
{
    double greatest = 0;

    for (int64_t i = 0; i < count; i++)
        greatest = isnan(numbers[i]) || fabs(numbers[i]) > greatest ? fabs(numbers[i]) : greatest;
    return nnref_scale_code_for(dtype, greatest);
}

double nnref_unscaled_at(const nnref_view *view, int64_t index)
{
    return nnref_float_decode(nnref_dtypes[view->dtype].blocks.value_type, nnref_value_code(cell_at(view, index)));
}

double nnref_block_scale_at(const nnref_view *view, nnref_dtype dtype, int64_t index)
{
    nnref_dtype scale_t = nnref_dtypes[dtype].blocks.scale_type;
    int64_t first = index - index % NNREF_BLOCK_SIZE;
    double numbers[NNREF_BLOCK_SIZE];

    if (nnref_is_block_scaled(view->dtype))
        return nnref_float_decode(scale_t, nnref_scale_code(cell_at(view, index)));
    load_block(view, first, numbers);
    return nnref_float_decode(scale_t, scale_code_of(dtype, numbers, length_from(view, first)));
}

void nnref_store_block(const nnref_view *view, int64_t first, const double *numbers)
{
    int64_t count = length_from(view, first);
    uint32_t scale = scale_code_of(view->dtype, numbers, count);

    for (int64_t i = 0; i < count; i++)
        set_cell(view, first + i, nnref_cell_encode(view->dtype, numbers[i], scale));
}

void nnref_quantize_block(const nnref_view *from, const nnref_view *to, int64_t first)
{
    double numbers[NNREF_BLOCK_SIZE] = {0};

    load_block(from, first, numbers);
    nnref_store_block(to, first, numbers);
}

int64_t nnref_find_stray_cell(const nnref_view *view)
{
    int bits = nnref_dtypes[view->dtype].bits;

    for (int64_t first = 0; first < view->count; first += NNREF_BLOCK_SIZE) {
        uint32_t expected = nnref_cell(0, nnref_scale_code(cell_at(view, first))) >> bits;
        int64_t end = first + length_from(view, first);
        uint32_t differences = 0; /* found without a branch, so that the compiler can vectorize it */
        for (int64_t i = first; i < end; i++)
            differences |= (cell_at(view, i) >> bits) ^ expected;
        for (int64_t i = first; differences && i < end; i++)
            if (cell_at(view, i) >> bits != expected)
                return i;
    }
    return -1;
}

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
        for (int64_t i = first, end = first + length_from(&view, first); i < end; i++)
            set_cell(&view, i, nnref_cell(value_codes[i], scale));
    }
    return true;
}

bool nnref_tensor_split(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales)
{
    if (!are_parts(tensor, values, scales))
        return false;
    nnref_view view = nnref_view_of(tensor);
    for (int64_t i = 0; i < view.count; i++)
        ((uint8_t *)values->data)[i] = (uint8_t)nnref_value_code(cell_at(&view, i));
    for (int64_t i = 0; i < view.count; i += NNREF_BLOCK_SIZE)
        ((uint8_t *)scales->data)[i / NNREF_BLOCK_SIZE] = (uint8_t)nnref_scale_code(cell_at(&view, i));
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
        for (int64_t i = 0; i < length_from(&view, first); i++)
            block[i] = nnref_tensor_get(numbers, first + i);
        nnref_store_block(&view, first, block);
    }
    return true;
}
