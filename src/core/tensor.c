#include "core/tensor.h"

#include <inttypes.h>

#include "core/blocks.h"

int64_t nnref_tensor_count(const nnref_tensor *tensor)
{
    int64_t count = 1;
    bool empty = false;

    if (!tensor || tensor->rank < 0 || tensor->rank > NNREF_MAX_RANK || (tensor->rank && !tensor->shape))
        return -1;
    int64_t most = PTRDIFF_MAX / nnref_max(1, (int64_t)nnref_dtype_size(tensor->dtype));
    for (int32_t i = 0; i < tensor->rank; i++) {
        if (tensor->shape[i] < 0 || tensor->shape[i] > most / count)
            return -1;
        empty |= tensor->shape[i] == 0;
        count *= nnref_max(tensor->shape[i], 1);
    }
    return empty ? 0 : count;
}

nnref_view nnref_view_of(const nnref_tensor *tensor)
{
    return (nnref_view){tensor->dtype, tensor->rank, tensor->shape, nnref_tensor_count(tensor), tensor->data};
}

nnref_tensor nnref_tensor_of(const char *name, const nnref_view *view)
{
    return (nnref_tensor){name, view->dtype, view->rank, view->shape, NULL, view->data, nnref_view_bytes(view)};
}

static nnref_view elements_of(const nnref_tensor *tensor)
{
    return (nnref_view){.dtype = tensor->dtype, .data = tensor->data};
}

double nnref_tensor_get(const nnref_tensor *tensor, int64_t index)
{
    nnref_view view = elements_of(tensor);

    if (view.dtype == NNREF_FP32) /* the processor's own conversion would obey the caller's denormals-are-zero */
        return nnref_float_decode(NNREF_FP32, (uint32_t)nnref_load_bits(view.data, sizeof(float), index));
    return nnref_load_real(&view, index);
}

int64_t nnref_tensor_get_int(const nnref_tensor *tensor, int64_t index)
{
    nnref_view view = elements_of(tensor);

    return nnref_load(&view, index).i;
}

static bool float_holds(nnref_dtype dtype, double value)
{
    const nnref_format *t = &nnref_dtypes[dtype];

    if (dtype == NNREF_MXINT8 && value < 0) /* two's complement goes one step further */
        return value >= -2 - ldexp(0.5, -t->frac);
    if (t->nan == NNREF_NO_NAN) /* the tie above the greatest value rounds up, to an even code */
        return fabs(value) < nnref_normal_max(dtype) + ldexp(0.5, t->max_exp - t->frac);
    double held = dtype == NNREF_FP64 ? value : nnref_float_decode(dtype, nnref_float_encode(dtype, value));
    return isfinite(held) || isnan(value) || held == value;
}

static bool set_under_scale(const nnref_view *view, int64_t index, double value)
{
    uint32_t scale_code = nnref_scale_code((uint32_t)nnref_load_bits(view->data, sizeof(uint16_t), index));
    double scale = nnref_block_scale_at(view, view->dtype, index);

    if (isnan(scale) ? !isnan(value) : !float_holds(nnref_value_type(view->dtype), value / scale))
        return false;
    nnref_store_bits(view->data, sizeof(uint16_t), index, nnref_cell_encode(view->dtype, value, scale_code));
    return true;
}

bool nnref_tensor_set(const nnref_tensor *tensor, int64_t index, double value)
{
    nnref_view view = elements_of(tensor);

    if (nnref_dtype_blocks(view.dtype).size)
        return set_under_scale(&view, index, value);
    if (nnref_dtype_is_float(view.dtype)) {
        if (!float_holds(view.dtype, value))
            return false;
        nnref_store(&view, index, nnref_real(value));
        return true;
    }
    if (value != trunc(value) || value < -0x1p63 || value >= 0x1p64)
        return false;
    return value < 0 ? nnref_tensor_set_int(tensor, index, (int64_t)value)
                     : nnref_tensor_set_uint(tensor, index, (uint64_t)value);
}

bool nnref_tensor_set_int(const nnref_tensor *tensor, int64_t index, int64_t value)
{
    nnref_view view = elements_of(tensor);

    if (nnref_dtype_is_float(view.dtype))
        return nnref_tensor_set(tensor, index, nnref_float_from_int(view.dtype, value));
    if (!nnref_dtype_name(view.dtype) || !nnref_fits(view.dtype, value))
        return false;
    nnref_store(&view, index, nnref_int(value));
    return true;
}

bool nnref_tensor_set_uint(const nnref_tensor *tensor, int64_t index, uint64_t value)
{
    nnref_view view = elements_of(tensor);

    if (nnref_dtype_is_float(view.dtype))
        return nnref_tensor_set(tensor, index, nnref_float_from_uint(view.dtype, value));
    if (view.dtype != NNREF_UINT64)
        return value <= INT64_MAX && nnref_tensor_set_int(tensor, index, (int64_t)value);
    nnref_store(&view, index, nnref_int((int64_t)value));
    return true;
}

nnref_view nnref_codes_of(const nnref_view *view)
{
    static const nnref_dtype by_size[] = {
        [1] = NNREF_UINT8, [2] = NNREF_UINT16, [4] = NNREF_UINT32, [8] = NNREF_UINT64};
    nnref_view codes = *view;

    codes.dtype = nnref_is_float(view->dtype) ? by_size[nnref_dtypes[view->dtype].size] : view->dtype;
    return codes;
}

int64_t nnref_find_stray(const nnref_view *view)
{
    const nnref_format *t = &nnref_dtypes[view->dtype];

    if (nnref_is_block_scaled(view->dtype))
        return nnref_find_stray_cell(view);
    if (!nnref_has_spare_bits(view->dtype))
        return -1;
    /* Less the least value, every good cell is a number of the type's bits. */
    uint64_t spare = UINT64_MAX >> (64 - 8 * t->size) >> t->bits << t->bits;
    for (int64_t i = 0; i < view->count; i++)
        if ((nnref_load_bits(view->data, t->size, i) - (uint64_t)t->min) & spare)
            return i;
    return -1;
}

const char *nnref_tensor_flaw(const nnref_tensor *tensor)
{
    if (tensor->dtype != NNREF_NO_TYPE && !nnref_dtype_name(tensor->dtype))
        return "its dtype is not a type";
    if (tensor->rank < NNREF_UNKNOWN || tensor->rank > NNREF_MAX_RANK)
        return "its rank is outside 0 to 32";
    if (tensor->rank > 0 && !tensor->shape)
        return "it has a rank but no shape";
    if (!tensor->data)
        return NULL;
    int64_t count = nnref_tensor_count(tensor);
    if (count < 0 || tensor->dtype == NNREF_NO_TYPE)
        return "it has data but no definite type and shape";
    return tensor->bytes < (size_t)count * nnref_dtype_size(tensor->dtype) ? "its buffer is too short" : NULL;
}

nnref_tensor nnref_tensor_clone(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_tensor clone = *tensor;
    size_t rank = (size_t)nnref_max(tensor->rank, 0);
    const char **names = tensor->dim_names ? NNREF_NEW(arena, const char *, rank) : NULL;

    for (size_t i = 0; names && i < rank; i++)
        names[i] = nnref_arena_text(arena, tensor->dim_names[i]);
    clone.name = nnref_arena_text(arena, tensor->name);
    clone.shape = nnref_arena_copy(arena, tensor->shape, rank, sizeof *tensor->shape);
    clone.dim_names = names;
    if (!clone.shape)
        clone.rank = NNREF_UNKNOWN;
    return clone;
}

bool nnref_same_shape(const nnref_tensor *a, const nnref_tensor *b)
{
    return a->rank == b->rank && (a->rank <= 0 || memcmp(a->shape, b->shape, (size_t)a->rank * sizeof *a->shape) == 0);
}

void nnref_convert(const nnref_view *from, const nnref_view *to)
{
    if (nnref_is_block_scaled(to->dtype))
        for (int64_t first = 0; first < to->count; first += NNREF_BLOCK_SIZE)
            nnref_quantize_block(from, to, first);
    else
        for (int64_t i = 0; i < to->count; i++)
            nnref_store(to, i, nnref_load(from, i));
}

const char *nnref_ints_text(nnref_arena *arena, const int64_t *values, size_t count)
{
    enum { SHOWN = 2 * NNREF_MAX_RANK };
    const char *text = "";

    for (size_t i = 0; i < count && i < SHOWN; i++)
        text = nnref_arena_printf(arena, "%s%s%" PRId64, text, i ? ", " : "", values[i]);
    return nnref_arena_printf(arena, "[%s%s]", text, count > SHOWN ? ", ..." : "");
}

const char *nnref_index_text(nnref_arena *arena, const nnref_view *view, int64_t index)
{
    int64_t at[NNREF_MAX_RANK] = {0};

    for (int32_t i = view->rank - 1; i >= 0 && view->shape[i] > 0; i--) {
        at[i] = index % view->shape[i];
        index /= view->shape[i];
    }
    return nnref_ints_text(arena, at, (size_t)view->rank);
}

const nnref_attr *nnref_attrs_clone(nnref_arena *arena, const nnref_attr *attrs, size_t count)
{
    nnref_attr *clones = nnref_arena_copy(arena, attrs, count, sizeof *attrs);

    for (size_t i = 0; clones && i < count; i++) {
        void *values = nnref_arena_copy(arena, attrs[i].values, attrs[i].count, nnref_attr_item_size(attrs[i].kind));
        const char **strings = values;
        nnref_tensor *tensors = values;
        for (size_t k = 0; values && k < attrs[i].count; k++) {
            if (attrs[i].kind == NNREF_ATTR_STRING)
                strings[k] = nnref_arena_text(arena, strings[k]);
            else if (attrs[i].kind == NNREF_ATTR_TENSOR)
                tensors[k] = nnref_tensor_clone(arena, &tensors[k]);
        }
        clones[i].name = nnref_arena_text(arena, attrs[i].name);
        clones[i].values = values;
    }
    return clones;
}
