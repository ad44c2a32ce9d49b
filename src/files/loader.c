#include "files/loader.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/resources.h"
#include "files/error.h"

/* A process may hold only so many mappings, and a suite has many small files. */
enum { SMALLEST_MAPPING = 1 << 16 };

typedef struct nnref_owned {
    struct nnref_owned *next;
    void *object;
    void (*release)(void *object);
} owned;

nnref_loader *nnref_loader_new(const nnref_context *context)
{
    nnref_arena arena = {0};
    nnref_loader *loader = NNREF_NEW(&arena, nnref_loader, 1);

    if (loader)
        *loader = (nnref_loader){.arena = arena, .max_memory = (uint64_t)nnref_context_get_int(context, "max_memory")};
    return loader;
}

void nnref_loader_free(nnref_loader *loader)
{
    if (!loader)
        return;
    for (const owned *item = loader->owned; item; item = item->next)
        item->release(item->object);
    nnref_arena_free(&loader->arena);
}

nnref_status nnref_loader_finish(nnref_loader *loader, bool done, const char *path, nnref_error *error)
{
    if (!loader || loader->arena.failed || (!done && loader->status == NNREF_OK)) {
        nnref_loader_free(loader); /* any other complaint may be a consequence */
        return nnref_error_set(error, NNREF_NO_MEMORY, path, "out of memory");
    }
    nnref_status status = loader->status;
    if (error)
        *error = loader->error;
    if (status != NNREF_OK)
        nnref_loader_free(loader);
    return status;
}

bool nnref_loader_fail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                       const char *format, ...)
{
    va_list values;

    if (loader->status != NNREF_OK)
        return false;
    loader->status = status;
    va_start(values, format);
    nnref_error_vset(&loader->error, path, place, format, values);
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

bool nnref_loader_own(nnref_loader *loader, void *object, void (*release)(void *object))
{
    owned *item = NNREF_LOADER_NEW(loader, owned, 1);

    if (!item) {
        release(object);
        return false;
    }
    *item = (owned){loader->owned, object, release};
    loader->owned = item;
    return true;
}

static void *new_buffer(nnref_loader *loader, const char *path, size_t bytes)
{
    void *buffer = calloc(bytes ? bytes : 1, 1);

    nnref_ask_for_pages(buffer, bytes);
    if (!buffer)
        nnref_loader_fail(loader, NNREF_NO_MEMORY, path, NNREF_NOWHERE, "out of memory for %zu bytes", bytes);
    return nnref_loader_own(loader, buffer, free) ? buffer : NULL;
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

static void release_graph(void *graph)
{
    nnref_graph_free(graph);
}

nnref_graph *nnref_loader_own_graph(nnref_loader *loader, nnref_graph *graph)
{
    if (!graph)
        nnref_loader_check(loader, NULL, NNREF_NO_MEMORY);
    return nnref_loader_own(loader, graph, release_graph) ? graph : NULL;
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

static void unmap_file(void *object)
{
    const nnref_file *file = object;

    munmap((void *)file->bytes, file->size);
}

/* `file` belongs to the loader. */
static bool map_file(nnref_loader *loader, int descriptor, nnref_file *file)
{
    /* Writable, since a tensor's `data` is; a write changes a private copy of the page. */
    file->bytes = mmap(NULL, file->size, PROT_READ | PROT_WRITE, MAP_PRIVATE, descriptor, 0);
    /* The system wants memory for every page that might be written. A file that it has none for is only read. */
    if (file->bytes == MAP_FAILED && errno == ENOMEM)
        file->bytes = mmap(NULL, file->size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (file->bytes == MAP_FAILED)
        return nnref_loader_fail(loader, errno == ENOMEM ? NNREF_NO_MEMORY : NNREF_UNREADABLE, file->path,
                                 NNREF_NOWHERE, "%s", strerror(errno));
    return nnref_loader_own(loader, file, unmap_file);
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
        return nnref_loader_limit(loader, file->path, "too large for this machine");
    return file->size < SMALLEST_MAPPING ? copy_file(loader, descriptor, file) : map_file(loader, descriptor, file);
}

bool nnref_loader_add_source(nnref_loader *loader, const char *path)
{
    return NNREF_APPEND(&loader->arena, loader->sources, loader->n_sources, &path);
}

static const nnref_file *read_new_file(nnref_loader *loader, const char *path)
{
    nnref_file unread = {.path = nnref_arena_text(&loader->arena, path)};
    nnref_file *file = nnref_table_add(&loader->arena, &loader->files, unread.path, &unread, sizeof unread);
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

    if (descriptor < 0) {
        nnref_loader_refuse(loader, path, "%s", strerror(errno));
        return NULL;
    }
    bool done = file && read_open_file(loader, descriptor, file);
    close(descriptor);
    return done ? file : NULL;
}

bool nnref_loader_read(nnref_loader *loader, const char *path, nnref_file *file)
{
    const nnref_file *known = nnref_table_find(&loader->files, path);

    if (!known)
        known = read_new_file(loader, path);
    if (!known || loader->status != NNREF_OK)
        return false;
    *file = *known;
    return nnref_loader_add_source(loader, file->path);
}

nnref_status nnref_try_setting(const char *key, const char *value)
{
    nnref_context *trial = nnref_context_new(NULL);
    nnref_status status = trial ? nnref_context_set_string(trial, key, value) : NNREF_NO_MEMORY;

    nnref_context_free(trial);
    return status;
}
