#include "formats/loader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/error.h"
#include "formats/places.h"

/* A process may hold only so many mappings, and a suite has many small files. */
enum { SMALLEST_MAPPING = 1 << 16 };

typedef struct nnref_owned {
    struct nnref_owned *next;
    nnref_graph *graph;
    void *buffer;
    void *mapping;
    size_t mapped;
} owned;

void nnref_loader_init(nnref_loader *loader, const nnref_context *context)
{
    *loader = (nnref_loader){.max_memory = (uint64_t)nnref_context_get_int(context, "max_memory")};
}

void nnref_loader_free(nnref_loader *loader)
{
    for (const owned *item = loader->owned; item; item = item->next) {
        nnref_graph_free(item->graph);
        free(item->buffer);
        if (item->mapping)
            munmap(item->mapping, item->mapped);
    }
    loader->owned = NULL;
    nnref_arena_free(&loader->arena);
}

bool nnref_loader_vfail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                        const char *format, va_list values)
{
    if (loader->status == NNREF_OK) {
        loader->status = status;
        nnref_error_vset(&loader->error, path, place, format, values);
    }
    return false;
}

bool nnref_loader_fail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                       const char *format, ...)
{
    va_list values;

    va_start(values, format);
    nnref_loader_vfail(loader, status, path, place, format, values);
    va_end(values);
    return false;
}

bool nnref_loader_refuse(nnref_loader *loader, const char *path, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    nnref_loader_vfail(loader, NNREF_UNREADABLE, path, NNREF_NOWHERE, format, values);
    va_end(values);
    return false;
}

bool nnref_loader_check(nnref_loader *loader, const char *path, nnref_status status)
{
    if (status == NNREF_OK)
        return true;
    if (status == NNREF_NO_MEMORY)
        return nnref_loader_fail(loader, status, path, NNREF_NOWHERE, "out of memory");
    return nnref_loader_fail(loader, status == NNREF_LIMIT ? status : NNREF_UNREADABLE, path, NNREF_NOWHERE,
                             "the graph cannot be built: %s", nnref_status_name(status));
}

bool nnref_loader_blame(nnref_loader *loader, const char *path, nnref_place place)
{
    nnref_error inner = loader->error;
    nnref_status status = loader->status;

    loader->status = NNREF_OK;
    return nnref_loader_fail(loader, status, path, place, "%s", inner.message);
}

void *nnref_loader_alloc(nnref_loader *loader, size_t count, size_t size)
{
    void *memory = nnref_arena_alloc(&loader->arena, count, size);

    if (!memory)
        nnref_loader_check(loader, NULL, NNREF_NO_MEMORY);
    return memory;
}

static owned *new_owned(nnref_loader *loader)
{
    owned *item = NNREF_LOADER_NEW(loader, owned, 1);

    if (item) {
        item->next = loader->owned;
        loader->owned = item;
    }
    return item;
}

static void *new_buffer(nnref_loader *loader, const char *path, size_t bytes)
{
    owned *item = new_owned(loader);

    if (!item)
        return NULL;
    item->buffer = calloc(bytes ? bytes : 1, 1);
    if (!item->buffer)
        nnref_loader_fail(loader, NNREF_NO_MEMORY, path, NNREF_NOWHERE, "out of memory for %zu bytes", bytes);
    return item->buffer;
}

bool nnref_loader_alloc_data(nnref_loader *loader, const char *path, nnref_place place, nnref_tensor *tensor)
{
    int64_t count = nnref_tensor_count(tensor);

    if (count < 0)
        return nnref_loader_fail(loader, NNREF_LIMIT, path, place, "the tensor is too large: its size overflows");
    uint64_t bytes = (uint64_t)count * nnref_dtype_size(tensor->dtype);
    if (bytes > loader->max_memory - loader->memory || bytes != (size_t)bytes)
        return nnref_loader_fail(loader, NNREF_LIMIT, path, place,
                                 "a tensor of %" PRIu64 " bytes would pass the memory limit of %" PRIu64
                                 " bytes (%" PRIu64 " are in use)",
                                 bytes, loader->max_memory, loader->memory);
    loader->memory += bytes;
    tensor->bytes = (size_t)bytes;
    tensor->data = new_buffer(loader, path, tensor->bytes);
    return tensor->data != NULL;
}

nnref_graph *nnref_loader_new_graph(nnref_loader *loader)
{
    owned *item = new_owned(loader);

    if (!item)
        return NULL;
    item->graph = nnref_graph_new(NULL);
    if (!item->graph)
        nnref_loader_check(loader, NULL, NNREF_NO_MEMORY);
    return item->graph;
}

nnref_status nnref_loader_graph_from_call(nnref_loader *loader, const nnref_call *call, const nnref_graph **graph)
{
    owned *item = new_owned(loader);

    if (!item)
        return NNREF_NO_MEMORY;
    nnref_status status = nnref_graph_from_call(NULL, call, &item->graph);
    *graph = item->graph;
    return status;
}

static bool copy_file(nnref_loader *loader, int descriptor, nnref_file *file)
{
    unsigned char *bytes = new_buffer(loader, file->path, file->size);

    for (size_t done = 0; bytes && done < file->size;) {
        ssize_t got = read(descriptor, bytes + done, file->size - done);
        if (got <= 0)
            return nnref_loader_refuse(loader, file->path, "%s", got ? strerror(errno) : "it shrank while being read");
        done += (size_t)got;
    }
    file->bytes = bytes;
    return bytes != NULL;
}

static bool map_file(nnref_loader *loader, int descriptor, nnref_file *file)
{
    owned *item = new_owned(loader);

    if (!item)
        return false;
    /* Writable, since a tensor's `data` is; a write changes a private copy of the page. */
    void *mapping = mmap(NULL, file->size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
    if (mapping == MAP_FAILED)
        return nnref_loader_fail(loader, errno == ENOMEM ? NNREF_NO_MEMORY : NNREF_UNREADABLE, file->path,
                                 NNREF_NOWHERE, "%s", strerror(errno));
    item->mapping = mapping;
    item->mapped = file->size;
    file->bytes = mapping;
    return true;
}

static bool read_open_file(nnref_loader *loader, int descriptor, nnref_file *file)
{
    struct stat about;

    if (fstat(descriptor, &about) != 0)
        return nnref_loader_refuse(loader, file->path, "%s", strerror(errno));
    if (!S_ISREG(about.st_mode))
        return nnref_loader_refuse(loader, file->path, "%s",
                                   S_ISDIR(about.st_mode) ? "a folder, not a file" : "not a regular file");
    file->size = (size_t)about.st_size;
    if ((off_t)file->size != about.st_size)
        return nnref_loader_fail(loader, NNREF_LIMIT, file->path, NNREF_NOWHERE, "too large for this machine");
    return file->size < SMALLEST_MAPPING ? copy_file(loader, descriptor, file) : map_file(loader, descriptor, file);
}

static bool add_source(nnref_loader *loader, const char *path)
{
    const char **sources =
        (const char **)nnref_arena_grow(&loader->arena, (void *)loader->sources, loader->n_sources, sizeof *sources);

    if (!sources || loader->arena.failed)
        return nnref_loader_check(loader, path, NNREF_NO_MEMORY);
    sources[loader->n_sources++] = path;
    loader->sources = sources;
    return true;
}

static bool read_new_file(nnref_loader *loader, const char *path, nnref_file *file)
{
    *file = (nnref_file){.path = nnref_arena_text(&loader->arena, path)};
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return nnref_loader_refuse(loader, path, "%s", strerror(errno));
    bool done = read_open_file(loader, descriptor, file);
    close(descriptor);
    return done;
}

static bool remember_file(nnref_loader *loader, const nnref_file *file)
{
    size_t count = loader->file_index.count;
    nnref_file *files = nnref_arena_grow(&loader->arena, loader->files, count, sizeof *files);

    if (!files || !nnref_names_put(&loader->file_index, &loader->arena, file->path, count))
        return nnref_loader_check(loader, file->path, NNREF_NO_MEMORY);
    files[count] = *file;
    loader->files = files;
    return true;
}

bool nnref_loader_read(nnref_loader *loader, const char *path, nnref_file *file)
{
    size_t known = nnref_names_find(&loader->file_index, path);

    if (known != NNREF_NOT_FOUND)
        *file = loader->files[known];
    else if (!read_new_file(loader, path, file) || !remember_file(loader, file))
        return false;
    return add_source(loader, file->path);
}

bool nnref_loader_add_case(nnref_loader *loader, const nnref_case *a_case, const nnref_places *places)
{
    bool listed = loader->n_sources > 0 && strcmp(loader->sources[0], a_case->path) == 0;

    if (!listed && !add_source(loader, a_case->path))
        return false;
    nnref_placed_case *copy = NNREF_LOADER_NEW(loader, nnref_placed_case, 1);
    const nnref_case **cases = (const nnref_case **)nnref_arena_grow(&loader->arena, (void *)loader->cases,
                                                                     loader->n_cases, sizeof(const nnref_case *));
    if (!copy || !cases)
        return nnref_loader_check(loader, a_case->path, NNREF_NO_MEMORY);
    *copy = (nnref_placed_case){*a_case, places};
    copy->a_case.sources = loader->sources;
    copy->a_case.n_sources = loader->n_sources;
    loader->sources = NULL;
    loader->n_sources = 0;
    cases[loader->n_cases++] = &copy->a_case;
    loader->cases = cases;
    return true;
}
