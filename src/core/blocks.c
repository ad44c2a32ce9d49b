#include "core/blocks.h"

static void load_block(const nnref_view *view, int64_t first, double *numbers)
{
    for (int64_t i = 0; i < nnref_block_length(view, first); i++)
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
    return nnref_float_decode(nnref_dtypes[view->dtype].blocks.value_type,
                              nnref_value_code(nnref_cell_at(view, index)));
}

double nnref_block_scale_at(const nnref_view *view, nnref_dtype dtype, int64_t index)
{
    nnref_dtype scale_t = nnref_dtypes[dtype].blocks.scale_type;
    int64_t first = index - index % NNREF_BLOCK_SIZE;
    double numbers[NNREF_BLOCK_SIZE];

    if (nnref_is_block_scaled(view->dtype))
        return nnref_float_decode(scale_t, nnref_scale_code(nnref_cell_at(view, index)));
    load_block(view, first, numbers);
    return nnref_float_decode(scale_t, scale_code_of(dtype, numbers, nnref_block_length(view, first)));
}

void nnref_store_block(const nnref_view *view, int64_t first, const double *numbers)
{
    int64_t count = nnref_block_length(view, first);
    uint32_t scale = scale_code_of(view->dtype, numbers, count);

    for (int64_t i = 0; i < count; i++)
        nnref_set_cell(view, first + i, nnref_cell_encode(view->dtype, numbers[i], scale));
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
        uint32_t expected = nnref_cell(0, nnref_scale_code(nnref_cell_at(view, first))) >> bits;
        int64_t end = first + nnref_block_length(view, first);
        uint32_t differences = 0; /* found without a branch, so that the compiler can vectorize it */
        for (int64_t i = first; i < end; i++)
            differences |= (nnref_cell_at(view, i) >> bits) ^ expected;
        for (int64_t i = first; differences && i < end; i++)
            if (nnref_cell_at(view, i) >> bits != expected)
                return i;
    }
    return -1;
}
