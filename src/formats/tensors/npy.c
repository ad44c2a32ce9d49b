/* NumPy's .npy files. */
#include <inttypes.h>
#include <string.h>

#include "formats/batch.h"
#include "formats/readers.h"
#include "formats/tensors/blocks.h"
#include "formats/tensors/elements.h"

#define MAGIC "\x93NUMPY"
enum { MAGIC_SIZE = sizeof MAGIC - 1, LENGTH_AT = MAGIC_SIZE + 2, HEADER_ALIGNMENT = 64, LONGEST_WORD = 31 };

/* A code alone means its first row here. A type is written as its first row says. */
static const struct code {
    const char *descr;
    nnref_dtype dtype;
} codes[] = {
    {"|b1", NNREF_BOOL},
    {"|i1", NNREF_INT8},
    {"|i1", NNREF_INT4},
    {"|i1", NNREF_INT2},
    {"<i2", NNREF_INT16},
    {"<i4", NNREF_INT32},
    {"<i8", NNREF_INT64},
    {"<i8", NNREF_INT48},
    {"<i8", NNREF_SHAPE},
    {"|u1", NNREF_UINT8},
    {"|u1", NNREF_UINT4},
    {"|u1", NNREF_UINT2},
    {"<u2", NNREF_UINT16},
    {"<u4", NNREF_UINT32},
    {"<u8", NNREF_UINT64},
    {"<f2", NNREF_FP16},
    {"<f4", NNREF_FP32},
    {"<f8", NNREF_FP64},
    {"<V2", NNREF_BF16},
    {"<V1", NNREF_FP8E4M3},
    {"|u1", NNREF_FP8E5M2},
    {"<u2", NNREF_DLFLOAT16},
    {"<V1", NNREF_FP8E4M3FNUZ},
    {"<V1", NNREF_FP8E5M2FNUZ},
    {"<V1", NNREF_FP4E2M1},
    {"<V1", NNREF_FP6E2M3},
    {"<V1", NNREF_FP6E3M2},
    {"<V1", NNREF_FP8E8M0},
    {"|u1", NNREF_MXINT8},
    /* What ml_dtypes writes, and the views as unsigned integers that other programs save. */
    {"<f1", NNREF_FP8E5M2},
    {"|u1", NNREF_FP8E4M3},
    {"<u2", NNREF_BF16},
    {"<V2", NNREF_DLFLOAT16},
    {"|u1", NNREF_FP8E4M3FNUZ},
    {"|u1", NNREF_FP8E5M2FNUZ},
    {"|u1", NNREF_FP4E2M1},
    {"|u1", NNREF_FP6E2M3},
    {"|u1", NNREF_FP6E3M2},
    {"|u1", NNREF_FP8E8M0},
    {"|i1", NNREF_MXINT8},
    {"<V1", NNREF_INT4},
    {"<V1", NNREF_UINT4},
    {"<V1", NNREF_INT2},
    {"<V1", NNREF_UINT2},
};

static nnref_dtype type_of_code(const char *code, nnref_dtype wanted)
{
    nnref_dtype first = NNREF_NO_TYPE;

    for (size_t i = 0; i < NNREF_COUNT(codes); i++) {
        if (strcmp(codes[i].descr + 1, code) != 0)
            continue;
        if (codes[i].dtype == wanted)
            return wanted;
        first = first ? first : codes[i].dtype;
    }
    return first;
}

/* The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), } */
typedef struct header {
    const unsigned char *at, *end;
    char descr[LONGEST_WORD + 1];
    bool has_order, has_shape, fortran_order, structured;
    int32_t rank; /* stops at NNREF_MAX_RANK + 1 */
    int64_t shape[NNREF_MAX_RANK + 1];
} header;

static bool take(header *h, const char *text)
{
    size_t length = strlen(text);

    while (h->at < h->end && (*h->at == ' ' || (*h->at >= '\t' && *h->at <= '\r')))
        h->at++;
    if ((size_t)(h->end - h->at) < length || memcmp(h->at, text, length) != 0)
        return false;
    h->at += length;
    return true;
}

static bool take_string(header *h, char word[LONGEST_WORD + 1])
{
    if (!take(h, "'") && !take(h, "\""))
        return false;
    const unsigned char *close = memchr(h->at, h->at[-1], (size_t)(h->end - h->at));
    if (!close || close - h->at > LONGEST_WORD)
        return false;
    memcpy(word, h->at, (size_t)(close - h->at));
    word[close - h->at] = '\0';
    h->at = close + 1;
    return true;
}

static bool take_size(header *h)
{
    const unsigned char *start = h->at;
    int64_t *size = &h->shape[h->rank++];

    for (*size = 0; h->at < h->end && *h->at >= '0' && *h->at <= '9'; h->at++) {
        if (*size > (INT64_MAX - (*h->at - '0')) / 10)
            return false;
        *size = *size * 10 + (*h->at - '0');
    }
    if (h->at == start)
        return false;
    take(h, "L"); /* Python 2's long */
    return h->rank <= NNREF_MAX_RANK;
}

/* A tuple or a dictionary, which may end with a comma. */
static bool take_items(header *h, const char *open, bool (*take_item)(header *), const char *close)
{
    if (!take(h, open))
        return false;
    while (!take(h, close)) {
        if (!take_item(h))
            return false;
        if (!take(h, ","))
            return take(h, close);
    }
    return true;
}

static bool take_entry(header *h)
{
    char key[LONGEST_WORD + 1];

    if (!take_string(h, key) || !take(h, ":"))
        return false;
    if (strcmp(key, "descr") == 0 && !h->descr[0]) {
        h->structured = take(h, "[");
        return !h->structured && take_string(h, h->descr);
    }
    if (strcmp(key, "fortran_order") == 0 && !h->has_order) {
        h->has_order = true;
        h->fortran_order = take(h, "True");
        return h->fortran_order || take(h, "False");
    }
    if (strcmp(key, "shape") == 0 && !h->has_shape) {
        h->has_shape = true;
        return take_items(h, "(", take_size, ")");
    }
    return false;
}

bool nnref_is_npy(const nnref_file *file)
{
    return file->size >= MAGIC_SIZE && memcmp(file->bytes, MAGIC, MAGIC_SIZE) == 0;
}

static bool find_header(nnref_loader *loader, const nnref_file *file, header *h)
{
    if (file->size < LENGTH_AT || !nnref_is_npy(file))
        return nnref_loader_refuse(loader, file->path, "not a .npy file: it does not start with \\x93NUMPY");
    unsigned major = file->bytes[MAGIC_SIZE], minor = file->bytes[MAGIC_SIZE + 1];
    if (major < 1 || major > 3 || minor != 0)
        return nnref_loader_refuse(loader, file->path, ".npy version %u.%u; versions 1 to 3 are read", major, minor);
    size_t start = LENGTH_AT + (major == 1 ? 2 : 4);
    size_t length = start > file->size ? 0 : (size_t)nnref_little_endian(file->bytes + LENGTH_AT, start - LENGTH_AT);
    if (start > file->size || length > file->size - start)
        return nnref_loader_refuse(loader, file->path, "the file ends inside its .npy header");
    h->at = file->bytes + start;
    h->end = h->at + length;
    return true;
}

static bool read_header(nnref_loader *loader, const nnref_file *file, header *h)
{
    if (!find_header(loader, file, h))
        return false;
    bool parsed = take_items(h, "{", take_entry, "}");
    if (h->rank > NNREF_MAX_RANK)
        return nnref_loader_limit(loader, file->path, "the rank is above the limit of %d", NNREF_MAX_RANK);
    if (h->structured)
        return nnref_loader_refuse(loader, file->path, "a structured array is not a tensor");
    if (!parsed)
        return nnref_loader_refuse(loader, file->path, "the .npy header is malformed at byte %td", h->at - file->bytes);
    if (!h->descr[0] || !h->has_order || !h->has_shape)
        return nnref_loader_refuse(loader, file->path, "the .npy header lacks descr, fortran_order or shape");
    return true;
}

/* ml_dtypes keeps a narrow signed integer in the low bits of a byte, and does not extend its sign. */
static bool read_low_bits(nnref_loader *loader, const nnref_file *file, nnref_storage storage, nnref_tensor *tensor)
{
    int bits = nnref_dtype_bits(tensor->dtype);
    nnref_tensor stored = *tensor;

    stored.dtype = bits == 4 ? NNREF_UINT4 : NNREF_UINT2;
    if (!nnref_read_elements(loader, file, storage, &stored) ||
        !nnref_loader_alloc_data(loader, file->path, NNREF_NOWHERE, tensor))
        return false;
    for (size_t i = 0; i < tensor->bytes; i++)
        ((int8_t *)tensor->data)[i] = (int8_t)nnref_sign_extend(((const uint8_t *)stored.data)[i], bits);
    return true;
}

bool nnref_read_npy(nnref_loader *loader, const nnref_file *file, const nnref_tensor *like, nnref_tensor *tensor)
{
    header h = {0};

    if (!read_header(loader, file, &h))
        return false;
    const char *code = h.descr + (strchr("<>|=", h.descr[0]) != NULL);
    tensor->dtype = type_of_code(code, like->dtype);
    if (!tensor->dtype)
        return nnref_loader_refuse(loader, file->path, "NumPy's type '%s' is not one of nnref's", h.descr);
    if (!like->dtype && strcmp(code, "V1") == 0)
        return nnref_loader_refuse(loader, file->path,
                                   "NumPy's type '%s' is ambiguous: give the dtype, such as fp8e4m3", h.descr);
    if (like->dtype == NNREF_FP8E5M2 && strcmp(code, "V1") == 0)
        return nnref_loader_refuse(
            loader, file->path,
            "NumPy's type '%s' is another small type than fp8e5m2, which is saved as '<f1' or '|u1'", h.descr);
    tensor->rank = h.rank;
    tensor->shape = nnref_arena_copy(&loader->arena, h.shape, (size_t)h.rank, sizeof(int64_t));
    nnref_storage storage = {(size_t)(h.end - file->bytes), h.descr[0] == '>', h.fortran_order};
    if (!tensor->shape)
        return false;
    if (strcmp(code, "V1") == 0 && (tensor->dtype == NNREF_INT4 || tensor->dtype == NNREF_INT2))
        return read_low_bits(loader, file, storage, tensor);
    return nnref_read_elements(loader, file, storage, tensor);
}

/* Format 1.0, with the type codes of Arm's tools. */
static void write_npy(FILE *stream, const void *content)
{
    const nnref_tensor *tensor = content;
    const struct code *code = codes;
    char text[128 + NNREF_MAX_RANK * sizeof ", 9223372036854775807"];

    while (code->dtype != tensor->dtype)
        code++;
    int length = snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': False, 'shape': (", code->descr);
    for (int32_t i = 0; i < tensor->rank; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%" PRId64, i ? ", " : "", tensor->shape[i]);
    length += snprintf(text + length, sizeof text - (size_t)length, "%s), }", tensor->rank == 1 ? "," : "");

    int start = LENGTH_AT + 2;
    int padded = (start + length + HEADER_ALIGNMENT) / HEADER_ALIGNMENT * HEADER_ALIGNMENT - start;
    (void)fprintf(stream, MAGIC "%c%c%c%c%-*s\n", 1, 0, padded & 0xff, padded >> 8, padded - 1, text);
    nnref_write_elements(stream, tensor);
}

typedef void add_fn(nnref_batch *batch, const char *file, nnref_write_fn *write_content, const void *content);

static void add_parts(nnref_batch *batch, add_fn *add, const char *file, const nnref_tensor *tensor)
{
    nnref_arena arena = {0};
    nnref_block_parts parts = nnref_block_parts_of(&arena, tensor);
    nnref_tensor values = arena.failed ? parts.values : nnref_packed_values(&arena, &parts.values);
    const char *scales_file = nnref_scales_path(&arena, file, false);

    if (arena.failed) {
        nnref_batch_fail(batch, NNREF_NO_MEMORY, NULL, "out of memory");
    } else {
        add(batch, file, write_npy, &values);
        add(batch, scales_file, write_npy, &parts.scales);
    }
    nnref_arena_free(&arena);
}

static void add_tensor(nnref_batch *batch, add_fn *add, const char *file, const nnref_tensor *tensor)
{
    if (!nnref_batch_is_open(batch))
        return;
    if (!file || !tensor || !nnref_has_values(tensor))
        nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, file, "a tensor needs a file name, a type, sizes and values");
    else if (nnref_has_blocks(tensor))
        add_parts(batch, add, file, tensor);
    else
        add(batch, file, write_npy, tensor);
}

nnref_status nnref_batch_add_tensor(nnref_batch *batch, const char *file, const nnref_tensor *tensor,
                                    nnref_error *error)
{
    add_tensor(batch, nnref_batch_write, file, tensor);
    return nnref_batch_status(batch, error);
}

nnref_status nnref_batch_add_tensor_at(nnref_batch *batch, const char *path, const nnref_tensor *tensor,
                                       nnref_error *error)
{
    add_tensor(batch, nnref_batch_write_at, path, tensor);
    return nnref_batch_status(batch, error);
}
