#include "formats/tensors/blocks.h"

#include <string.h>

#include "formats/tensors/elements.h"

static int64_t last_size(const nnref_tensor *tensor)
{
    return tensor->rank > 0 ? tensor->shape[tensor->rank - 1] : 1;
}

/* A tensor of rank 1 or more, without data. If memory is short, it has no count. */
static nnref_tensor with_last_size(nnref_arena *arena, const nnref_tensor *like, nnref_dtype dtype, int64_t size)
{
    int64_t *shape = nnref_arena_copy(arena, like->shape, (size_t)like->rank, sizeof *shape);

    if (shape)
        shape[like->rank - 1] = size;
    return (nnref_tensor){like->name, dtype, shape ? like->rank : NNREF_UNKNOWN, shape};
}

static void allocate(nnref_arena *arena, nnref_tensor *tensor)
{
    tensor->bytes = (size_t)nnref_max(nnref_tensor_count(tensor), 0);
    tensor->data = nnref_arena_alloc(arena, tensor->bytes, 1);
}

nnref_block_parts nnref_block_parts_like(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_blocks blocks = nnref_dtype_blocks(tensor->dtype);
    int64_t count = nnref_tensor_count(tensor);
    nnref_tensor flat = {tensor->name, .rank = 1, .shape = &count};
    const nnref_tensor *whole = last_size(tensor) % blocks.size == 0 ? tensor : &flat;

    return (nnref_block_parts){
        .values = {tensor->name, blocks.value_type, tensor->rank, tensor->shape},
        .scales = with_last_size(arena, whole, blocks.scale_type, nnref_div_ceil(last_size(whole), blocks.size))};
}

nnref_block_parts nnref_block_parts_of(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_block_parts parts = nnref_block_parts_like(arena, tensor);

    allocate(arena, &parts.values);
    allocate(arena, &parts.scales);
    nnref_tensor_split(tensor, &parts.values, &parts.scales);
    return parts;
}

bool nnref_join_parts(nnref_loader *loader, const char *path, nnref_place place, const nnref_block_parts *parts,
                      nnref_tensor *tensor)
{
    return nnref_loader_alloc_data(loader, path, place, tensor) &&
           nnref_tensor_join(tensor, &parts->values, &parts->scales);
}

const char *nnref_scales_path(nnref_arena *arena, const char *path, bool is_member)
{
    const char *dot = strrchr(path, '.');
    const char *suffix = dot && !is_member && !strchr(dot, '/') ? dot : path + strlen(path);

    return nnref_arena_printf(arena, "%.*s_scale%s", (int)(suffix - path), path, suffix);
}

nnref_tensor nnref_packed_like(nnref_arena *arena, const nnref_tensor *values)
{
    int bits = nnref_dtype_bits(values->dtype);

    if (bits == 8 || last_size(values) % 8 != 0)
        return *values;
    return with_last_size(arena, values, NNREF_UINT8, last_size(values) / 8 * bits);
}

nnref_tensor nnref_packed_values(nnref_arena *arena, const nnref_tensor *values)
{
    nnref_tensor packed = nnref_packed_like(arena, values);

    if (packed.dtype == values->dtype)
        return packed;
    allocate(arena, &packed);
    if (!arena->failed)
        nnref_pack_elements(values, (size_t)nnref_dtype_bits(values->dtype), packed.data);
    return packed;
}

/* Bytes hold one value each, or as many as fit: the number of scales tells which. */
static bool unpack_values(nnref_loader *loader, const char *path, nnref_blocks blocks, nnref_block_parts *parts)
{
    const nnref_tensor bytes = parts->values;
    int64_t bits = nnref_dtype_bits(blocks.value_type);
    bool is_packed = bytes.rank > 0 && last_size(&bytes) % bits == 0 &&
                     nnref_tensor_count(&bytes) == nnref_tensor_count(&parts->scales) * (blocks.size * bits / 8) &&
                     last_size(&bytes) < INT64_MAX / 8;

    parts->values.dtype = blocks.value_type;
    if (is_packed)
        parts->values = with_last_size(&loader->arena, &bytes, blocks.value_type, last_size(&bytes) / bits * 8);
    return !loader->arena.failed &&
           nnref_unpack_elements(loader, path, bytes.data, is_packed ? (size_t)bits : 8, &parts->values);
}

bool nnref_join_files(nnref_loader *loader, const char *path, nnref_block_parts parts, nnref_tensor *tensor)
{
    nnref_blocks blocks = nnref_dtype_blocks(tensor->dtype);
    nnref_arena *arena = &loader->arena;

    if (parts.scales.dtype != blocks.scale_type && parts.scales.dtype != NNREF_UINT8)
        return nnref_loader_refuse(loader, path, "its scales are %s, not %s", nnref_dtype_name(parts.scales.dtype),
                                   nnref_dtype_name(blocks.scale_type));
    parts.scales.dtype = blocks.scale_type;
    if (parts.values.dtype == NNREF_UINT8 && !unpack_values(loader, path, blocks, &parts))
        return false;
    *tensor = (nnref_tensor){tensor->name, tensor->dtype, parts.values.rank, parts.values.shape};
    nnref_tensor wanted = nnref_block_parts_like(arena, tensor).scales;
    if (arena->failed)
        return false;
    if (!nnref_shape_fits(&wanted, &parts.scales))
        return nnref_loader_refuse(loader, path, "its scales have shape %s, but values of shape %s take %s",
                                   nnref_sizes_text(arena, &parts.scales), nnref_sizes_text(arena, tensor),
                                   nnref_sizes_text(arena, &wanted));
    return nnref_join_parts(loader, path, NNREF_NOWHERE, &parts, tensor);
}
