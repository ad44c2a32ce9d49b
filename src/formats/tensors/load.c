/* Loading a tensor file, and the choice of its reader. */
#include "base/words.h"
#include "files/error.h"
#include "formats/readers.h"

static const struct {
    const char *suffix;
    nnref_tensor_reader *read;
} formats[] = {
    {".npy", nnref_read_npy},          {".bin", nnref_read_raw},        {".raw", nnref_read_raw},
    {".json", nnref_read_tosa_tensor}, {".pb", nnref_read_onnx_tensor},
};

nnref_tensor_reader *nnref_tensor_reader_for(const nnref_file *file)
{
    for (size_t i = 0; i < NNREF_COUNT(formats); i++)
        if (nnref_has_suffix(file->path, formats[i].suffix))
            return formats[i].read;
    return nnref_is_npy(file) ? nnref_read_npy : NULL;
}

bool nnref_loader_read_tensor(nnref_loader *loader, const char *path, const nnref_tensor *like, nnref_tensor *tensor)
{
    nnref_tensor wanted = like ? *like : (nnref_tensor){.rank = NNREF_UNKNOWN};
    nnref_file file;

    if (!nnref_loader_read(loader, path, &file))
        return false;
    nnref_tensor_reader *read = nnref_tensor_reader_for(&file);
    if (!read)
        return nnref_loader_refuse(loader, path, "not a tensor file: expected .npy, .pb, .bin or .json");
    *tensor = (nnref_tensor){0};
    if (!read(loader, &file, &wanted, tensor))
        return false;
    tensor->name = nnref_arena_text(&loader->arena, wanted.name);
    return true;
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
