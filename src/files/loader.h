/* What every reader shares: memory, files, the first failure, and the list of cases.
 *
 * Functions here and in the readers return false or NULL on failure, after recording why in the loader. Whatever
 * they hand out lasts as long as the loader. */
#ifndef NNREF_FILES_LOADER_H
#define NNREF_FILES_LOADER_H

#include <nnref/formats.h>

#include "base/table.h"

#define NNREF_NOWHERE ((nnref_place){0, 0})

/* A whole file, read-only and aligned as malloc's memory is. `bytes` is never NULL, and does not end with a zero. */
typedef struct nnref_file {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} nnref_file;

typedef struct nnref_loader {
    nnref_arena arena;
    nnref_status status; /* of the first failure */
    nnref_error error;
    uint64_t max_memory, memory; /* bytes of tensors: the limit, and what is allocated */
    struct nnref_owned *owned;   /* what is released with the loader */
    nnref_table files;           /* each path is read once, however many cases name it */
    const char **sources;        /* the files read since the last case was added */
    size_t n_sources;
    const nnref_case **cases;
    size_t n_cases;
} nnref_loader;

/* NULL if memory is short. The two functions after it accept that. */
nnref_loader *nnref_loader_new(const nnref_context *context);
void nnref_loader_free(nnref_loader *loader);
/* Gives the status of a load, and frees the loader unless that is NNREF_OK. A failure that was not recorded is a lack
 * of memory. */
nnref_status nnref_loader_finish(nnref_loader *loader, bool done, const char *path, nnref_error *error);

/* Records a failure as "PATH:LINE:COLUMN: message", unless one is recorded already. Always false. */
bool nnref_loader_fail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                       const char *format, ...) NNREF_PRINTF(5, 6);
/* The same without a place, for NNREF_UNREADABLE and NNREF_LIMIT. */
#define nnref_loader_refuse(loader, path, ...)                                                                         \
    nnref_loader_fail(loader, NNREF_UNREADABLE, path, NNREF_NOWHERE, __VA_ARGS__)
#define nnref_loader_limit(loader, path, ...) nnref_loader_fail(loader, NNREF_LIMIT, path, NNREF_NOWHERE, __VA_ARGS__)
/* True for NNREF_OK; else records a status that a building call of libnnref gave. */
bool nnref_loader_check(nnref_loader *loader, const char *path, nnref_status status);
/* Puts a place before the recorded message, for a failure in a file that another one named. Always false. */
bool nnref_loader_blame(nnref_loader *loader, const char *path, nnref_place place);

/* Zeroed memory from the arena. If that fails, the load does, and nothing needs to be recorded. */
#define NNREF_LOADER_NEW(loader, type, count) NNREF_NEW(&(loader)->arena, type, count)
/* Gives a tensor of known type and shape zeroed `data` (never NULL) and `bytes`, within max_memory. */
bool nnref_loader_alloc_data(nnref_loader *loader, const char *path, nnref_place place, nnref_tensor *tensor);
/* Releases an object with the loader or, on failure, at once. */
bool nnref_loader_own(nnref_loader *loader, void *object, void (*release)(void *object));
/* The same for a graph, which may be NULL for lack of memory. */
nnref_graph *nnref_loader_own_graph(nnref_loader *loader, nnref_graph *graph);

/* Maps a regular file, and adds it to the sources. */
bool nnref_loader_read(nnref_loader *loader, const char *path, nnref_file *file);
bool nnref_loader_add_source(nnref_loader *loader, const char *path);
/* `name` as seen from the folder that holds the file `path`; an absolute name stays as it is. */
const char *nnref_loader_beside(nnref_loader *loader, const char *path, const char *name);
/* `name` inside a folder. */
const char *nnref_loader_join(nnref_loader *loader, const char *folder, const char *name);
/* A path's last part without its extension; for a folder, give `whole` to keep all of that part. */
const char *nnref_loader_stem(nnref_loader *loader, const char *path, bool whole);
/* The name of the folder that holds the file `path`, however the path spells that. */
const char *nnref_loader_folder_name(nnref_loader *loader, const char *path);

/* What nnref_context_set_string() would give. */
nnref_status nnref_try_setting(const char *key, const char *value);

#endif
