/* The public functions that load files, and the choice of a reader. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/words.h"
#include "formats/error.h"
#include "formats/readers.h"

/* A file is known by its suffix or, failing that, by the bytes at `magic_at`. */
typedef struct format {
    const char *suffix;
    const char *magic;
    size_t magic_at;
    nnref_case_reader *read_cases;
    nnref_tensor_reader *read_tensor;
} format;

static const format formats[] = {
    {".yaml", NULL, 0, nnref_read_yaml_cases, NULL},   {".yml", NULL, 0, nnref_read_yaml_cases, NULL},
    {".tosa", "TOSA", 4, nnref_read_tosa_graph, NULL}, {".json", NULL, 0, nnref_read_tosa_json, nnref_read_tosa_tensor},
    {".npy", "\x93NUMPY", 0, NULL, nnref_read_npy},    {".bin", NULL, 0, NULL, nnref_read_raw},
    {".raw", NULL, 0, NULL, nnref_read_raw},           {".onnx", NULL, 0, nnref_read_onnx_model, NULL},
    {".pb", NULL, 0, NULL, nnref_read_onnx_tensor},
};

/* A test folder is known by a file in it. */
static const struct {
    const char *file;
    nnref_case_reader *read;
} folders[] = {
    {"desc.json", nnref_read_tosa_desc},
    {"case.yaml", nnref_read_yaml_cases},
    {"model.onnx", nnref_read_onnx_test},
};

static bool has_magic(const nnref_file *file, const format *candidate)
{
    size_t length = candidate->magic ? strlen(candidate->magic) : 0;

    return length && file->size >= candidate->magic_at + length &&
           memcmp(file->bytes + candidate->magic_at, candidate->magic, length) == 0;
}

static const format *format_of(const nnref_file *file)
{
    for (size_t i = 0; i < NNREF_COUNT(formats); i++)
        if (nnref_has_suffix(file->path, formats[i].suffix))
            return &formats[i];
    for (size_t i = 0; i < NNREF_COUNT(formats); i++)
        if (has_magic(file, &formats[i]))
            return &formats[i];
    return NULL;
}

static bool read_folder(nnref_loader *loader, const char *folder)
{
    for (size_t i = 0; i < NNREF_COUNT(folders); i++) {
        const char *path = nnref_loader_join(loader, folder, folders[i].file);
        struct stat about;
        nnref_file file;
        if (lstat(path, &about) == 0)
            return nnref_loader_read(loader, path, &file) && folders[i].read(loader, &file);
    }
    return nnref_loader_refuse(loader, folder, "not a test folder: it has no desc.json, case.yaml or model.onnx");
}

static bool read_cases(nnref_loader *loader, const char *path)
{
    struct stat about;
    nnref_file file;

    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return read_folder(loader, path);
    if (!nnref_loader_read(loader, path, &file))
        return false;
    const format *found = format_of(&file);
    if (found && !found->read_cases)
        return nnref_loader_refuse(loader, path, "a tensor file, not a case or a graph");
    return found ? found->read_cases(loader, &file) : nnref_read_yaml_cases(loader, &file);
}

bool nnref_loader_read_tensor(nnref_loader *loader, const char *path, const nnref_tensor *like, nnref_tensor *tensor)
{
    nnref_tensor wanted = like ? *like : (nnref_tensor){.rank = NNREF_UNKNOWN};
    nnref_file file;

    if (!nnref_loader_read(loader, path, &file))
        return false;
    const format *found = format_of(&file);
    if (!found || !found->read_tensor)
        return nnref_loader_refuse(loader, path, "not a tensor file: expected .npy, .pb, .bin or .json");
    *tensor = (nnref_tensor){0};
    if (!found->read_tensor(loader, &file, &wanted, tensor))
        return false;
    tensor->name = nnref_arena_text(&loader->arena, wanted.name);
    return true;
}

/* Gives the loader's status, and frees what it holds unless that is NNREF_OK. */
static nnref_status finish(nnref_loader *loader, bool done, const char *path, nnref_error *error)
{
    if (loader->arena.failed || (!done && loader->status == NNREF_OK)) {
        loader->status = NNREF_OK; /* any other complaint may be a consequence */
        nnref_loader_check(loader, path, NNREF_NO_MEMORY);
    }
    if (error)
        *error = loader->error;
    if (loader->status != NNREF_OK)
        nnref_loader_free(loader);
    return loader->status;
}

nnref_status nnref_cases_load(const nnref_context *context, const char *path, nnref_cases **cases, nnref_error *error)
{
    if (cases)
        *cases = NULL;
    if (!path || !cases)
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "nnref_cases_load: a null argument");
    nnref_cases *loaded = malloc(sizeof *loaded);
    if (!loaded)
        return nnref_error_set(error, NNREF_NO_MEMORY, path, "out of memory");
    nnref_loader_init(&loaded->loader, context);
    nnref_status status = finish(&loaded->loader, read_cases(&loaded->loader, path), path, error);
    if (status == NNREF_OK)
        *cases = loaded;
    else
        free(loaded);
    return status;
}

void nnref_cases_free(nnref_cases *cases)
{
    if (cases)
        nnref_loader_free(&cases->loader);
    free(cases);
}

size_t nnref_cases_count(const nnref_cases *cases)
{
    return cases ? cases->loader.n_cases : 0;
}

const nnref_case *nnref_cases_at(const nnref_cases *cases, size_t index)
{
    return index < nnref_cases_count(cases) ? cases->loader.cases[index] : NULL;
}

typedef struct loaded_tensor {
    nnref_tensor tensor;
    nnref_loader loader;
} loaded_tensor;

nnref_status nnref_tensor_load(const char *path, const nnref_tensor *like, nnref_tensor **tensor, nnref_error *error)
{
    if (tensor)
        *tensor = NULL;
    if (!path || !tensor || (like && like->rank > 0 && !like->shape))
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "nnref_tensor_load: a null argument");
    loaded_tensor *loaded = malloc(sizeof *loaded);
    if (!loaded)
        return nnref_error_set(error, NNREF_NO_MEMORY, path, "out of memory");
    nnref_loader_init(&loaded->loader, NULL);
    bool done = nnref_loader_read_tensor(&loaded->loader, path, like, &loaded->tensor);
    nnref_status status = finish(&loaded->loader, done, path, error);
    if (status == NNREF_OK)
        *tensor = &loaded->tensor;
    else
        free(loaded);
    return status;
}

void nnref_tensor_free(nnref_tensor *tensor)
{
    loaded_tensor *loaded = (loaded_tensor *)tensor;

    if (loaded)
        nnref_loader_free(&loaded->loader);
    free(loaded);
}
