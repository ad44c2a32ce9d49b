/* Loading a tensor file, and the choice of its reader. */
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "files/error.h"
#include "formats/tensors/blocks.h"
#include "formats/tensors/stored.h"

static const struct format {
    const char *suffix;
    nnref_tensor_reader *read;
    bool (*list)(nnref_loader *loader, const nnref_file *file, nnref_stored_list *list);
} formats[] = {
    {".npy", nnref_read_npy},
    {".bin", nnref_read_raw},
    {".raw", nnref_read_raw},
    {".json", nnref_read_tosa_tensor},
    {".pb", nnref_read_onnx_tensor},
    {".tensorproto", nnref_read_onnx_tensor},
    {".ieb", nnref_read_ieb},
    {".npz", .list = nnref_list_npz},
    {".safetensors", .list = nnref_list_safetensors},
};

static const struct format *format_of_path(const char *path)
{
    for (size_t i = 0; i < NNREF_COUNT(formats); i++)
        if (nnref_has_suffix(path, formats[i].suffix))
            return &formats[i];
    return NULL;
}

const char *nnref_tensor_suffix(const char *path)
{
    return format_of_path(path) ? format_of_path(path)->suffix : NULL;
}

bool nnref_is_tensor_file(const nnref_file *file)
{
    return format_of_path(file->path) || nnref_is_npy(file);
}

/* A TensorProto is read at once, for the name in it. */
static bool list_single(nnref_loader *loader, const nnref_file *file, nnref_tensor_reader *read,
                        nnref_stored_list *list)
{
    nnref_stored stored = {.file = *file, .read = read};

    if (read == nnref_read_onnx_tensor) {
        if (!read(loader, file, &(nnref_tensor){.rank = NNREF_UNKNOWN}, &stored.tensor))
            return false;
        stored.name = stored.tensor.name[0] ? stored.tensor.name : NULL;
        stored.read = NULL;
    }
    return NNREF_APPEND(&loader->arena, list->items, list->count, &stored);
}

static bool keep_only(nnref_loader *loader, const char *path, const char *name, nnref_stored_list *list)
{
    nnref_guess guess = {.word = name};

    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            *list = (nnref_stored_list){&list->items[i], 1};
            return true;
        }
        nnref_guess_offer(&guess, list->items[i].name);
    }
    return nnref_loader_refuse(loader, path, "it has no tensor '%s'; choose one as in %s#%s", name, path,
                               guess.best ? guess.best : "NAME");
}

/* Splits FILE#PART after the first FILE that exists. Returns PART, or NULL for a plain path. */
static const char *split_path(nnref_loader *loader, const char **path)
{
    if (access(*path, F_OK) == 0)
        return NULL;
    for (const char *sign = strchr(*path, '#'); sign; sign = strchr(sign + 1, '#')) {
        const char *file = nnref_arena_printf(&loader->arena, "%.*s", (int)(sign - *path), *path);
        if (format_of_path(file) && access(file, F_OK) == 0) {
            *path = file;
            return sign + 1;
        }
    }
    return NULL;
}

bool nnref_list_tensors(nnref_loader *loader, const char *path, nnref_stored_list *list)
{
    const char *part = split_path(loader, &path);
    const struct format *format = format_of_path(path);
    nnref_file file;

    *list = (nnref_stored_list){0};
    if (!nnref_loader_read(loader, path, &file))
        return false;
    if (!nnref_is_tensor_file(&file))
        return nnref_loader_refuse(loader, path,
                                   "not a tensor file: expected .npy, .npz, .safetensors, .pb, .tensorproto, .ieb, "
                                   ".bin, .raw or .json");
    bool is_polygraphy = nnref_has_suffix(path, ".json") && nnref_is_polygraphy(&file);
    list->is_archive = is_polygraphy || (format && format->list);
    if (!list->is_archive && part)
        return nnref_loader_refuse(loader, path, "it holds one tensor, so it has no part '%s'", part);
    if (!list->is_archive)
        return list_single(loader, &file, format ? format->read : nnref_read_npy, list);
    if (!(is_polygraphy ? nnref_list_polygraphy(loader, &file, part, list) : format->list(loader, &file, list)))
        return false;
    if (!list->count)
        return nnref_loader_refuse(loader, path, "there is no tensor in it");
    return is_polygraphy || !part || keep_only(loader, path, part, list);
}

bool nnref_choose_tensor(nnref_loader *loader, const char *path, const char *name, nnref_stored_list *list)
{
    return list->count == 1 || keep_only(loader, path, name, list);
}

static bool read_plain(nnref_loader *loader, const nnref_stored *stored, const nnref_tensor *like, nnref_tensor *tensor)
{
    *tensor = stored->tensor;
    if (stored->read && !stored->read(loader, &stored->file, like, tensor))
        return false;
    tensor->name = nnref_arena_text(&loader->arena, like->name);
    return true;
}

const char *nnref_scales_of(nnref_arena *arena, const nnref_stored *stored)
{
    return nnref_scales_path(arena, stored->file.path, stored->is_member);
}

/* As bytes if the file has those, since they may be packed. `values` comes with the type and any shape that is known.
 */
static bool read_values(nnref_loader *loader, const nnref_stored *stored, nnref_tensor *values)
{
    nnref_tensor like = *values, bytes = *values;

    bytes.dtype = NNREF_UINT8;
    if (stored->read == nnref_read_raw && stored->file.size < (uint64_t)nnref_tensor_count(&like))
        bytes = nnref_packed_like(&loader->arena, &like);
    return read_plain(loader, stored, &bytes, values) &&
           (values->dtype == NNREF_UINT8 || read_plain(loader, stored, &like, values));
}

/* A file of other values than the type's comes as it is, like any file of the wrong type. */
static bool read_block_scaled(nnref_loader *loader, const nnref_stored *stored, const nnref_tensor *like,
                              nnref_tensor *tensor)
{
    nnref_blocks blocks = nnref_dtype_blocks(like->dtype);
    nnref_block_parts parts = {{like->name, blocks.value_type, NNREF_UNKNOWN},
                               {NULL, blocks.scale_type, NNREF_UNKNOWN}};

    if (nnref_tensor_count(like) >= 0)
        parts = nnref_block_parts_like(&loader->arena, like);
    if (!read_values(loader, stored, &parts.values))
        return false;
    *tensor = parts.values;
    if (tensor->dtype != blocks.value_type && tensor->dtype != NNREF_UINT8)
        return true;
    tensor->dtype = like->dtype;
    return nnref_loader_read_tensor(loader, nnref_scales_of(&loader->arena, stored), &parts.scales, &parts.scales) &&
           nnref_join_files(loader, stored->file.path, parts, tensor);
}

bool nnref_read_stored(nnref_loader *loader, const nnref_stored *stored, const nnref_tensor *like, nnref_tensor *tensor)
{
    return (nnref_has_blocks(like) ? read_block_scaled : read_plain)(loader, stored, like, tensor);
}

bool nnref_loader_read_tensor(nnref_loader *loader, const char *path, const nnref_tensor *like, nnref_tensor *tensor)
{
    nnref_tensor wanted = like ? *like : (nnref_tensor){.rank = NNREF_UNKNOWN};
    nnref_stored_list list;

    return nnref_list_tensors(loader, path, &list) && list.items &&
           nnref_choose_tensor(loader, path, wanted.name ? wanted.name : "", &list) &&
           nnref_read_stored(loader, list.items, &wanted, tensor);
}

typedef struct loaded_tensor {
    nnref_tensor tensor;
    nnref_loader *loader;
} loaded_tensor;

nnref_status nnref_tensor_load(const char *path, const nnref_tensor *like, nnref_tensor **tensor, nnref_error *error)
{
    if (tensor)
        *tensor = NULL;
    if (!path || !tensor || (like && like->rank > 0 && !like->shape))
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "nnref_tensor_load: a null argument");
    nnref_loader *loader = nnref_loader_new(NULL);
    loaded_tensor *loaded = loader ? NNREF_LOADER_NEW(loader, loaded_tensor, 1) : NULL;
    bool done = loaded && nnref_loader_read_tensor(loader, path, like, &loaded->tensor);
    nnref_status status = nnref_loader_finish(loader, done, path, error);
    if (done && status == NNREF_OK) {
        loaded->loader = loader;
        *tensor = &loaded->tensor;
    }
    return status;
}

void nnref_tensor_free(nnref_tensor *tensor)
{
    if (tensor)
        nnref_loader_free(((loaded_tensor *)tensor)->loader);
}
