#include "formats/tensors/elements.h"

#include <inttypes.h>

#include "formats/readers.h"

enum { HOST_IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

const char *nnref_sizes_text(nnref_arena *arena, const nnref_tensor *tensor)
{
    const char *text = "";

    for (int32_t i = 0; i < tensor->rank; i++) {
        const char *name = tensor->dim_names && tensor->dim_names[i] ? tensor->dim_names[i] : "?";
        text = tensor->shape[i] == NNREF_UNKNOWN
                   ? nnref_arena_printf(arena, "%s%s%s", text, i ? ", " : "", name)
                   : nnref_arena_printf(arena, "%s%s%" PRId64, text, i ? ", " : "", tensor->shape[i]);
    }
    return nnref_arena_printf(arena, "[%s]", text);
}

bool nnref_shape_fits(const nnref_tensor *declared, const nnref_tensor *tensor)
{
    if (declared->rank != tensor->rank)
        return declared->rank == NNREF_UNKNOWN;
    for (int32_t i = 0; i < declared->rank; i++)
        if (declared->shape[i] != NNREF_UNKNOWN && declared->shape[i] != tensor->shape[i])
            return false;
    return true;
}

bool nnref_has_all_sizes(const nnref_tensor *tensor)
{
    if (tensor->rank < 0 || tensor->rank > NNREF_MAX_RANK)
        return false;
    for (int32_t i = 0; i < tensor->rank; i++)
        if (tensor->shape[i] < 0)
            return false;
    return true;
}

bool nnref_has_values(const nnref_tensor *tensor)
{
    size_t size = nnref_dtype_size(tensor->dtype);
    int64_t count = size && tensor->rank <= NNREF_MAX_RANK ? nnref_tensor_count(tensor) : -1;

    return count == 0 || (count > 0 && tensor->data && (uint64_t)count <= tensor->bytes / size);
}

/* Walks the tensor in row-major order, while `at` follows the same element in the file. */
static void rearrange(const nnref_tensor *tensor, const unsigned char *from, bool reversed, bool column_major)
{
    size_t size = nnref_dtype_size(tensor->dtype), at = 0, step = size;
    size_t stride[NNREF_MAX_RANK] = {0};
    int64_t index[NNREF_MAX_RANK] = {0};

    for (int32_t i = 0; i < tensor->rank; i++) {
        int32_t axis = column_major ? i : tensor->rank - 1 - i;
        stride[axis] = step;
        step *= (size_t)tensor->shape[axis];
    }
    for (size_t done = 0; done < tensor->bytes; done += size) {
        for (size_t i = 0; i < size; i++)
            ((unsigned char *)tensor->data)[done + i] = from[at + (reversed ? size - 1 - i : i)];
        for (int32_t axis = tensor->rank - 1; axis >= 0; axis--) {
            at += stride[axis];
            if (++index[axis] < tensor->shape[axis])
                break;
            at -= stride[axis] * (size_t)index[axis];
            index[axis] = 0;
        }
    }
}

static bool is_signed_integer(nnref_dtype dtype)
{
    nnref_tensor probe = {.dtype = dtype, .data = &(int64_t){0}};

    return !nnref_dtype_is_float(dtype) && nnref_tensor_set_int(&probe, 0, -1);
}

/* Some types lie in wider cells, which can hold other values. */
static bool check_range(nnref_loader *loader, const char *path, const nnref_tensor *tensor, int64_t count)
{
    size_t size = nnref_dtype_size(tensor->dtype);
    int bits = nnref_dtype_bits(tensor->dtype), cell_bits = (int)(8 * size);

    if (bits == cell_bits || tensor->dtype == NNREF_BOOL)
        return true;
    bool is_signed = is_signed_integer(tensor->dtype);
    int64_t least = is_signed ? -(INT64_C(1) << (bits - 1)) : 0, end = least + (INT64_C(1) << bits);
    for (int64_t i = 0; i < count; i++) {
        uint64_t cell = nnref_load_bits(tensor->data, size, i);
        int64_t value = is_signed ? nnref_sign_extend(cell, cell_bits) : (int64_t)cell;
        if (value < least || value >= end)
            return nnref_loader_refuse(loader, path, "element %" PRId64 " is %s%" PRId64 ", which is outside %s", i,
                                       nnref_dtype_is_float(tensor->dtype) ? "the code " : "", value,
                                       nnref_dtype_name(tensor->dtype));
    }
    return true;
}

bool nnref_read_elements(nnref_loader *loader, const nnref_file *file, nnref_storage storage, nnref_tensor *tensor)
{
    size_t size = nnref_dtype_size(tensor->dtype), stored = file->size - storage.offset;
    int64_t count = nnref_tensor_count(tensor);

    if (count < 0)
        return nnref_loader_limit(loader, file->path, "shape %s is too large: its size overflows",
                                  nnref_sizes_text(&loader->arena, tensor));
    if ((uint64_t)count * size != stored)
        return nnref_loader_refuse(loader, file->path, "%zu bytes of data, but %s %s takes %" PRIu64, stored,
                                   nnref_dtype_name(tensor->dtype), nnref_sizes_text(&loader->arena, tensor),
                                   (uint64_t)count * size);
    bool reversed = size > 1 && storage.big_endian != HOST_IS_BIG_ENDIAN;
    if (reversed || (storage.column_major && tensor->rank > 1)) {
        if (!nnref_loader_alloc_data(loader, file->path, NNREF_NOWHERE, tensor))
            return false;
        rearrange(tensor, file->bytes + storage.offset, reversed, storage.column_major);
    } else {
        tensor->data = (void *)(file->bytes + storage.offset);
        tensor->bytes = stored;
    }
    return check_range(loader, file->path, tensor, count);
}

/* Eight codes that are narrower than a byte fill `bits` bytes. Gives the number of codes in such whole groups. */
static size_t unpack_groups(const unsigned char *bytes, size_t bits, size_t count, unsigned char *codes)
{
    for (size_t group = 0; group < count / 8; group++) {
        uint64_t word = 0;
        for (size_t k = 0; k < bits; k++)
            word |= (uint64_t)bytes[group * bits + k] << 8 * k;
        for (size_t k = 0; k < 8; k++, word >>= bits)
            codes[8 * group + k] = (unsigned char)(word & ((1U << bits) - 1));
    }
    return count - count % 8;
}

bool nnref_unpack_elements(nnref_loader *loader, const char *path, const void *packed, size_t bits,
                           nnref_tensor *tensor)
{
    size_t size = nnref_dtype_size(tensor->dtype), count = (size_t)nnref_tensor_count(tensor);
    const unsigned char *bytes = packed;

    if (bits == 8 * size)
        return nnref_read_elements(loader, &(nnref_file){path, bytes, count * size}, (nnref_storage){0}, tensor);
    if (!nnref_loader_alloc_data(loader, path, NNREF_NOWHERE, tensor))
        return false;
    bool extends = is_signed_integer(tensor->dtype);
    for (size_t i = size == 1 && !extends ? unpack_groups(bytes, bits, count, tensor->data) : 0; i < count; i++) {
        uint64_t code = nnref_bit_field(bytes, (uint64_t)i * bits, (int)bits);
        nnref_store_bits(tensor->data, size, (int64_t)i, extends ? (uint64_t)nnref_sign_extend(code, (int)bits) : code);
    }
    return true;
}

static size_t pack_groups(const unsigned char *codes, size_t bits, size_t count, unsigned char *bytes)
{
    for (size_t group = 0; group < count / 8; group++) {
        uint64_t word = 0;
        for (size_t k = 0; k < 8; k++)
            word |= (uint64_t)(codes[8 * group + k] & ((1U << bits) - 1)) << k * bits;
        for (size_t k = 0; k < bits; k++)
            bytes[group * bits + k] = (unsigned char)(word >> 8 * k);
    }
    return count - count % 8;
}

void nnref_pack_elements(const nnref_tensor *tensor, size_t bits, unsigned char *packed)
{
    size_t size = nnref_dtype_size(tensor->dtype), count = (size_t)nnref_tensor_count(tensor);

    for (size_t i = size == 1 ? pack_groups(tensor->data, bits, count, packed) : 0; i < count; i++) {
        uint64_t code = nnref_load_bits(tensor->data, size, (int64_t)i) & UINT64_MAX >> (64 - bits);
        code <<= i * bits % 8;
        for (size_t at = i * bits / 8; code; code >>= 8)
            packed[at++] |= (unsigned char)code;
    }
}

void nnref_write_elements(FILE *stream, const nnref_tensor *tensor)
{
    size_t size = nnref_dtype_size(tensor->dtype), bytes = (size_t)nnref_tensor_count(tensor) * size;
    const unsigned char *data = tensor->data;
    unsigned char chunk[4096];

    if (bytes > 0 && tensor->dtype != NNREF_BOOL && !HOST_IS_BIG_ENDIAN) {
        (void)fwrite(data, 1, bytes, stream);
        return;
    }
    for (size_t at = 0; at < bytes && !ferror(stream); at += sizeof chunk) {
        size_t length = bytes - at < sizeof chunk ? bytes - at : sizeof chunk;
        for (size_t i = 0; i < length; i++) /* a size is a power of two */
            chunk[i] = tensor->dtype == NNREF_BOOL ? data[at + i] != 0 : data[at + (i ^ (size - 1))];
        (void)fwrite(chunk, 1, length, stream);
    }
}

bool nnref_read_raw(nnref_loader *loader, const nnref_file *file, const nnref_tensor *like, nnref_tensor *tensor)
{
    if (!nnref_dtype_size(like->dtype) || !nnref_has_all_sizes(like))
        return nnref_loader_refuse(loader, file->path, "a raw buffer needs its type and all its sizes to be given");
    tensor->dtype = like->dtype;
    tensor->rank = like->rank;
    tensor->shape = nnref_arena_copy(&loader->arena, like->shape, (size_t)like->rank, sizeof(int64_t));
    return tensor->shape && nnref_read_elements(loader, file, (nnref_storage){0}, tensor);
}
