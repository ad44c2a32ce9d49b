/* What every reader shares: memory, files, the first failure, and the list of cases.
 *
 * Functions here and in the readers return false or NULL on failure, after recording why in the loader. Whatever
 * they hand out lasts as long as the loader. */
#ifndef NNREF_FORMATS_LOADER_H
#define NNREF_FORMATS_LOADER_H

#include <nnref/formats.h>

#include "base/arena.h"
#include "base/names.h"

#define NNREF_NOWHERE ((nnref_place){0, 0})

/* A whole file, read-only and aligned as malloc's memory is. `bytes` is never NULL, and does not end with a zero. */
typedef struct nnref_file {
    const char *path;
    const unsigned char *bytes;
    size_t size;
} nnref_file;

/* Where the parts of a case are written; see places.h. */
typedef struct nnref_places nnref_places;

typedef struct nnref_loader {
    nnref_arena arena;
    nnref_status status; /* of the first failure */
    nnref_error error;
    uint64_t max_memory, memory; /* bytes of tensors: the limit, and what is allocated */
    struct nnref_owned *owned;   /* graphs, mappings and buffers */
    nnref_file *files;           /* each path is read once, however many cases name it */
    nnref_names file_index;
    const char **sources; /* the files read since the last case was added */
    size_t n_sources;
    const nnref_case **cases;
    size_t n_cases;
    const nnref_target **targets; /* those that cases name */
    nnref_names target_index;
} nnref_loader;

struct nnref_cases {
    nnref_loader loader;
};

void nnref_loader_init(nnref_loader *loader, const nnref_context *context);
void nnref_loader_free(nnref_loader *loader);

/* Records a failure as "PATH:LINE:COLUMN: message", unless one is recorded already. Always false. */
bool nnref_loader_fail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                       const char *format, ...) NNREF_PRINTF(5, 6);
bool nnref_loader_vfail(nnref_loader *loader, nnref_status status, const char *path, nnref_place place,
                        const char *format, va_list values) NNREF_PRINTF(5, 0);
/* The same for NNREF_UNREADABLE and no place. */
bool nnref_loader_refuse(nnref_loader *loader, const char *path, const char *format, ...) NNREF_PRINTF(3, 4);
/* True for NNREF_OK; else records a status that a building call of libnnref gave. */
bool nnref_loader_check(nnref_loader *loader, const char *path, nnref_status status);
/* Puts a place before the recorded message, for a failure in a file that another one named. Always false. */
bool nnref_loader_blame(nnref_loader *loader, const char *path, nnref_place place);

/* Zeroed memory from the arena. A reader may also use the arena directly: if that fails, the load does. */
void *nnref_loader_alloc(nnref_loader *loader, size_t count, size_t size);
#define NNREF_LOADER_NEW(loader, type, count) ((type *)nnref_loader_alloc(loader, count, sizeof(type)))
/* Gives a tensor of known type and shape zeroed `data` (never NULL) and `bytes`, within max_memory. */
bool nnref_loader_alloc_data(nnref_loader *loader, const char *path, nnref_place place, nnref_tensor *tensor);
/* An empty graph. */
nnref_graph *nnref_loader_new_graph(nnref_loader *loader);
/* The graph of one call, as from nnref_graph_from_call(). */
nnref_status nnref_loader_graph_from_call(nnref_loader *loader, const nnref_call *call, const nnref_graph **graph);

/* Maps a regular file, and notes it as a source of the next case. */
bool nnref_loader_read(nnref_loader *loader, const char *path, nnref_file *file);
/* `name` as seen from the folder that holds the file `path`; an absolute name stays as it is. */
const char *nnref_loader_beside(nnref_loader *loader, const char *path, const char *name);
/* `name` inside a folder. */
const char *nnref_loader_join(nnref_loader *loader, const char *folder, const char *name);
/* A path's last part without its extension; for a folder, give `whole` to keep all of that part. */
const char *nnref_loader_stem(nnref_loader *loader, const char *path, bool whole);
/* The name of the folder that holds the file `path`, however the path spells that. */
const char *nnref_loader_folder_name(nnref_loader *loader, const char *path);

/* As nnref_tensor_load(); `like` may be NULL. */
bool nnref_loader_read_tensor(nnref_loader *loader, const char *path, const nnref_tensor *like, nnref_tensor *tensor);

/* Adds a shallow copy of a case, and fills in its sources: its own `path`, and what was read since the last case.
 * `places` may be NULL. */
bool nnref_loader_add_case(nnref_loader *loader, const nnref_case *a_case, const nnref_places *places);

#endif
