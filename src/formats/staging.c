#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "formats/staging.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TRIES = 16 };

/* The lock is on a file, since one on a folder does not reach the other clients of a file server. The batch's files lie
 * beside these two, and nnref_escape_file_name() gives neither name. */
static const char lock_name[] = "%lock";
static const char old_name[] = "%old";

static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void drop(int descriptor)
{
    if (descriptor >= 0)
        close(descriptor);
}

static bool furnish(nnref_staging *s)
{
    s->folder = open_folder(AT_FDCWD, s->path);
    s->lock = s->folder < 0 ? -1 : openat(s->folder, lock_name, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (s->lock < 0)
        return false;
    (void)flock(s->lock, LOCK_EX); /* where there are no locks, nothing is swept either */
    return true;
}

int nnref_staging_old_files(nnref_staging *s)
{
    if (s->old_files < 0 && mkdirat(s->folder, old_name, 0700) == 0)
        s->old_files = open_folder(s->folder, old_name);
    return s->old_files;
}

bool nnref_staging_make(nnref_staging *s, char *path)
{
    char *random_part = strrchr(path, '-') + 1;

    /* Another process may sweep the folder away before it is locked. */
    for (int i = 0; i < MOST_TRIES; i++) {
        nnref_staging_remove(s);
        memset(random_part, 'X', strlen(random_part));
        s->path = mkdtemp(path);
        if (s->path && furnish(s))
            return true;
        if (!s->path || errno != ENOENT)
            break;
    }
    return false;
}

static void remove_named(nnref_staging *s, int parent)
{
    if (s->lock >= 0) {
        unlinkat(s->folder, old_name, AT_REMOVEDIR);
        unlinkat(s->folder, lock_name, 0);
    }
    drop(s->old_files);
    drop(s->lock);
    drop(s->folder);
    if (s->path)
        unlinkat(parent, s->path, AT_REMOVEDIR);
    *s = NNREF_NO_STAGING;
}

void nnref_staging_remove(nnref_staging *s)
{
    remove_named(s, AT_FDCWD);
}

static DIR *open_listing(int parent, const char *name)
{
    int descriptor = open_folder(parent, name);
    DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);

    if (!listing)
        drop(descriptor);
    return listing;
}

/* Empties a folder and, to `depth`, its subfolders. A file that the folder `home` lacks moves there; -1 is no home. */
static void empty(int parent, const char *name, int home, int depth)
{
    DIR *listing = open_listing(parent, name);
    struct stat about;

    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        const char *item = entry->d_name;
        if (!strcmp(item, ".") || !strcmp(item, "..") || !strcmp(item, lock_name) || !strcmp(item, old_name))
            continue;
        if (home >= 0 && fstatat(home, item, &about, AT_SYMLINK_NOFOLLOW) != 0) {
            (void)renameat(dirfd(listing), item, home, item);
        } else if (unlinkat(dirfd(listing), item, 0) != 0 && depth > 0) {
            int inner_home = open_folder(home, item);
            empty(dirfd(listing), item, inner_home, depth - 1);
            drop(inner_home);
            unlinkat(dirfd(listing), item, AT_REMOVEDIR);
        }
    }
    if (listing)
        closedir(listing);
}

/* Without a lock in it, a folder goes only if it is empty. */
static void remove_if_abandoned(int parent, const char *name)
{
    nnref_staging s = {name, open_folder(parent, name), -1, -1};
    struct stat about;

    if (fstat(s.folder, &about) == 0 && about.st_uid == geteuid())
        s.lock = openat(s.folder, lock_name, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (s.lock >= 0 && flock(s.lock, LOCK_EX | LOCK_NB) != 0) {
        drop(s.lock);
        drop(s.folder);
        return;
    }
    if (s.lock >= 0) {
        empty(s.folder, old_name, parent, 1);
        empty(s.folder, ".", -1, 1);
    }
    remove_named(&s, parent);
}

void nnref_staging_sweep(int folder)
{
    DIR *listing = open_listing(folder, ".");

    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));)
        if (fnmatch(".nnref-??????", entry->d_name, 0) == 0)
            remove_if_abandoned(folder, entry->d_name);
    if (listing)
        closedir(listing);
}
