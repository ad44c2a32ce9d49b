/* Files are written under their final names in FOLDER/.nnref-XXXXXX, so the file system itself finds two names
 * that collide, even by letter case. Those that they replace wait in a subfolder until the last rename has
 * worked. A subfolder that is new is renamed as a whole. */
#include "formats/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/names.h"
#include "files/error.h"
#include "formats/staging.h"

typedef struct staged_file {
    const char *name;
    bool displaced, placed; /* the old file was moved away; the new one was moved in */
    bool is_folder;         /* its files follow it, as NAME/FILE */
    bool exists;            /* a folder that is there already, and so gets its files one by one */
    bool carried;           /* a file that moves with its folder */
} staged_file;

struct nnref_batch {
    nnref_arena arena;
    nnref_status status;
    nnref_error error;
    bool committed;
    const char *path;
    const char **made; /* the folders on the way to `path` that this batch made */
    size_t n_made;
    int folder;
    nnref_staging staging;
    nnref_names inputs; /* by identity() */
    staged_file *files;
    size_t n_files;
    staged_file subfolder; /* that takes the next files; no name for the batch's own */
    /* Files in another folder go into a part: a batch of their own, committed with its owner. */
    nnref_batch *owner, *next_part;
};

enum { IDENTITY_SIZE = 48 };

bool nnref_batch_fail(nnref_batch *batch, nnref_status status, const char *file, const char *format, ...)
{
    va_list values;

    if (batch->status != NNREF_OK)
        return false;
    batch->status = batch->owner->status = status;
    const char *path = file ? nnref_arena_printf(&batch->arena, "%s/%s", batch->path, file) : batch->path;
    va_start(values, format);
    nnref_error_vset(&batch->owner->error, path, (nnref_place){0, 0}, format, values);
    va_end(values);
    return false;
}

static bool fail_errno(nnref_batch *batch, const char *file)
{
    return nnref_batch_fail(batch, NNREF_UNWRITABLE, file, "%s", strerror(errno));
}

static bool fail_memory(nnref_batch *batch)
{
    return nnref_batch_fail(batch, NNREF_NO_MEMORY, NULL, "out of memory");
}

nnref_status nnref_batch_status(const nnref_batch *batch, nnref_error *error)
{
    if (!batch)
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "the batch is null");
    if (error)
        *error = batch->error;
    return batch->status;
}

bool nnref_batch_is_open(nnref_batch *batch)
{
    if (batch && batch->committed)
        return nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, NULL, "the batch is already committed");
    return batch && batch->status == NNREF_OK;
}

static bool make_folders(nnref_batch *batch)
{
    size_t length = strlen(batch->path);
    struct stat about;

    batch->made = NNREF_NEW(&batch->arena, const char *, length);
    for (size_t end = 1; end <= length && !batch->arena.failed; end++) {
        if (end < length && batch->path[end] != '/')
            continue;
        const char *prefix = nnref_arena_printf(&batch->arena, "%.*s", (int)end, batch->path);
        if (batch->arena.failed || stat(prefix, &about) == 0)
            continue;
        if (mkdir(prefix, 0777) == 0)
            batch->made[batch->n_made++] = prefix;
        else if (errno != EEXIST)
            return fail_errno(batch, NULL);
    }
    return !batch->arena.failed || fail_memory(batch);
}

static bool make_staging(nnref_batch *batch)
{
    char *path = (char *)nnref_arena_printf(&batch->arena, "%s/" NNREF_STAGING_NAME, batch->path);

    if (batch->arena.failed)
        return fail_memory(batch);
    batch->folder = open(batch->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (batch->folder < 0)
        return fail_errno(batch, NULL);
    nnref_staging_sweep(batch->folder);
    return nnref_staging_make(&batch->staging, path) || fail_errno(batch, NULL);
}

/* Removes all that the batch made and did not commit. An old file that could not be put back is kept. */
static void clean_up(nnref_batch *batch)
{
    for (size_t i = batch->n_files; i-- > 0;) {
        const staged_file *file = &batch->files[i];
        int flags = file->is_folder ? AT_REMOVEDIR : 0;
        if (!batch->committed || file->exists)
            unlinkat(batch->staging.folder, file->name, flags);
        if ((batch->committed && file->displaced) || file->exists)
            unlinkat(batch->staging.old_files, file->name, flags);
    }
    batch->n_files = 0;
    nnref_staging_remove(&batch->staging);
    while (!batch->committed && batch->n_made > 0)
        rmdir(batch->made[--batch->n_made]);
}

nnref_status nnref_batch_open(const char *folder, nnref_batch **batch, nnref_error *error)
{
    if (batch)
        *batch = NULL;
    if (!batch || !folder || !*folder)
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "the output folder has no name");
    nnref_batch *fresh = malloc(sizeof *fresh);
    if (!fresh)
        return nnref_error_set(error, NNREF_NO_MEMORY, folder, "out of memory");
    *fresh = (nnref_batch){.folder = -1, .staging = NNREF_NO_STAGING, .owner = fresh};
    fresh->path = nnref_arena_text(&fresh->arena, folder);
    bool opened = make_folders(fresh) && make_staging(fresh);
    nnref_status status = nnref_batch_status(fresh, error);
    if (opened)
        *batch = fresh;
    else
        nnref_batch_free(fresh);
    return status;
}

/* The newest part comes first and the owner last, so a folder is empty when its maker removes it. */
static void clean_up_all(nnref_batch *batch)
{
    for (nnref_batch *part = batch->next_part; part; part = part->next_part)
        clean_up(part);
    clean_up(batch);
}

static void release(nnref_batch *batch)
{
    if (batch->folder >= 0)
        close(batch->folder);
    nnref_arena_free(&batch->arena);
    free(batch);
}

void nnref_batch_free(nnref_batch *batch)
{
    if (batch)
        clean_up_all(batch);
    for (nnref_batch *next = NULL; batch; batch = next) {
        next = batch->next_part;
        release(batch);
    }
}

/* The same text for every path to a file, through links of either kind. */
static const char *identity(const struct stat *about, char text[IDENTITY_SIZE])
{
    (void)snprintf(text, IDENTITY_SIZE, "%jx:%jx", (uintmax_t)about->st_dev, (uintmax_t)about->st_ino);
    return text;
}

nnref_status nnref_batch_protect(nnref_batch *batch, const char *path, nnref_error *error)
{
    char text[IDENTITY_SIZE];
    struct stat about;

    if (!nnref_batch_is_open(batch))
        return nnref_batch_status(batch, error);
    if (!path) {
        nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, NULL, "the path to protect is null");
    } else if (stat(path, &about) == 0) {
        nnref_names_put(&batch->inputs, &batch->arena, nnref_arena_text(&batch->arena, identity(&about, text)), 0);
        if (batch->arena.failed)
            fail_memory(batch);
    }
    return nnref_batch_status(batch, error);
}

static bool may_replace(nnref_batch *batch, const char *name)
{
    char text[IDENTITY_SIZE];
    struct stat about;

    if (fstatat(batch->folder, name, &about, 0) != 0)
        return true;
    if (nnref_names_find(&batch->owner->inputs, identity(&about, text)) != NNREF_NOT_FOUND)
        return nnref_batch_fail(batch, NNREF_UNWRITABLE, name, "an output would replace this input");
    return S_ISREG(about.st_mode) || nnref_batch_fail(batch, NNREF_UNWRITABLE, name, "exists, and is %s",
                                                      S_ISDIR(about.st_mode) ? "a folder" : "not a regular file");
}

static bool make_room(nnref_batch *batch)
{
    staged_file *files = nnref_arena_grow(&batch->arena, batch->files, batch->n_files, sizeof *files);

    if (!files || batch->arena.failed)
        return fail_memory(batch);
    batch->files = files;
    return true;
}

bool nnref_batch_enter(nnref_batch *batch, const char *subfolder)
{
    char escaped[NNREF_FILE_NAME_SIZE];
    struct stat about;

    batch->subfolder.name = NULL;
    if (!subfolder || !nnref_batch_is_open(batch))
        return nnref_batch_is_open(batch);
    nnref_escape_file_name(subfolder, escaped, sizeof escaped);
    staged_file made = {.name = nnref_arena_text(&batch->arena, escaped), .is_folder = true};
    if (!make_room(batch))
        return false;
    made.exists = fstatat(batch->folder, made.name, &about, AT_SYMLINK_NOFOLLOW) == 0;
    if (made.exists && !S_ISDIR(about.st_mode))
        return nnref_batch_fail(batch, NNREF_UNWRITABLE, made.name, "exists, and is not a folder");
    if (mkdirat(batch->staging.folder, made.name, 0777) != 0)
        return fail_errno(batch, made.name);
    batch->subfolder = batch->files[batch->n_files++] = made;
    return !made.exists || mkdirat(nnref_staging_old_files(&batch->staging), made.name, 0700) == 0 ||
           fail_errno(batch, made.name);
}

static int create_file(nnref_batch *batch, const char *escaped)
{
    const char *inside = batch->subfolder.name;
    const char *name = nnref_arena_printf(&batch->arena, "%s%s%s", inside ? inside : "", inside ? "/" : "", escaped);
    bool carried = inside && !batch->subfolder.exists;

    if (!make_room(batch) || (!carried && !may_replace(batch, name)))
        return -1;
    int descriptor = openat(batch->staging.folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0)
        batch->files[batch->n_files++] = (staged_file){.name = name, .carried = carried};
    else if (errno == EEXIST)
        nnref_batch_fail(batch, NNREF_UNWRITABLE, name, "two outputs have this file name");
    else
        fail_errno(batch, name);
    return descriptor;
}

static void write_file(nnref_batch *batch, const char *name, nnref_write_fn *write_content, const void *content)
{
    int descriptor = nnref_batch_is_open(batch) ? create_file(batch, name) : -1;

    if (descriptor < 0)
        return;
    FILE *stream = fdopen(descriptor, "wb");
    if (stream)
        write_content(stream, content);
    bool failed = !stream || ferror(stream);
    if ((stream ? fclose(stream) : close(descriptor)) != 0 || failed)
        fail_errno(batch, batch->files[batch->n_files - 1].name);
}

void nnref_batch_write(nnref_batch *batch, const char *file, nnref_write_fn *write_content, const void *content)
{
    char name[NNREF_FILE_NAME_SIZE];

    nnref_escape_file_name(file, name, sizeof name);
    write_file(batch, name, write_content, content);
}

/* The batch itself, or its part for another folder. NULL on failure. */
static nnref_batch *part_for(nnref_batch *batch, const char *folder)
{
    nnref_batch *part = NULL;
    struct stat wanted, about;

    for (part = stat(folder, &wanted) == 0 ? batch : NULL; part; part = part->next_part)
        if (fstat(part->folder, &about) == 0 && about.st_dev == wanted.st_dev && about.st_ino == wanted.st_ino)
            return part;
    batch->status = nnref_batch_open(folder, &part, &batch->error);
    if (part) {
        part->owner = batch;
        part->next_part = batch->next_part;
        batch->next_part = part;
    }
    return part;
}

void nnref_batch_write_at(nnref_batch *batch, const char *path, nnref_write_fn *write_content, const void *content)
{
    const char *slash = strrchr(path, '/');
    const char *folder =
        slash ? nnref_arena_printf(&batch->arena, "%.*s", (int)(slash - path) + (slash == path), path) : ".";

    if (batch->arena.failed)
        fail_memory(batch);
    nnref_batch *part = nnref_batch_is_open(batch) ? part_for(batch, folder) : NULL;
    write_file(part, slash ? slash + 1 : path, write_content, content);
}

void nnref_write_bytes(FILE *stream, const void *content)
{
    const nnref_bytes *bytes = content;

    (void)fwrite(bytes->at, 1, bytes->count, stream);
}

nnref_status nnref_batch_add_bytes_at(nnref_batch *batch, const char *path, const void *bytes, size_t count,
                                      nnref_error *error)
{
    if (!nnref_batch_is_open(batch))
        return nnref_batch_status(batch, error);
    if (path && bytes)
        nnref_batch_write_at(batch, path, nnref_write_bytes, &(nnref_bytes){bytes, count});
    else
        nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, NULL, "a file needs a path and bytes");
    return nnref_batch_status(batch, error);
}

static bool place_file(nnref_batch *batch, staged_file *file)
{
    struct stat about;

    if (file->carried || file->exists)
        return true;
    if (!file->is_folder && fstatat(batch->folder, file->name, &about, AT_SYMLINK_NOFOLLOW) == 0) {
        int old_files = nnref_staging_old_files(&batch->staging);
        file->displaced = old_files >= 0 && renameat(batch->folder, file->name, old_files, file->name) == 0;
        if (!file->displaced && (old_files < 0 || errno != ENOENT))
            return fail_errno(batch, file->name);
    }
    file->placed = renameat(batch->staging.folder, file->name, batch->folder, file->name) == 0;
    return file->placed || fail_errno(batch, file->name);
}

static void roll_back(nnref_batch *batch)
{
    for (size_t i = 0; i < batch->n_files; i++) {
        const staged_file *file = &batch->files[i];
        if (file->displaced)
            (void)renameat(batch->staging.old_files, file->name, batch->folder, file->name);
        else if (file->placed && file->is_folder)
            (void)renameat(batch->folder, file->name, batch->staging.folder, file->name);
        else if (file->placed)
            unlinkat(batch->folder, file->name, 0);
    }
}

nnref_status nnref_batch_commit(nnref_batch *batch, nnref_error *error)
{
    if (!batch)
        return nnref_batch_status(batch, error);
    bool fine = nnref_batch_is_open(batch);
    for (nnref_batch *part = batch; part; part = part->next_part)
        for (size_t i = 0; fine && i < part->n_files; i++)
            fine = part->files[i].is_folder || part->files[i].carried || may_replace(part, part->files[i].name);
    for (nnref_batch *part = batch; part; part = part->next_part)
        for (size_t i = 0; fine && i < part->n_files; i++)
            fine = place_file(part, &part->files[i]);
    for (nnref_batch *part = batch; part; part = part->next_part) {
        if (fine)
            part->committed = true;
        else
            roll_back(part);
    }
    clean_up_all(batch);
    return nnref_batch_status(batch, error);
}
