#include "harness/paths.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <nnref/formats.h>
#include <string.h>
#include <sys/stat.h>

const char *harness_path(nnref_arena *arena, const char *folder, const char *file)
{
    if (file[0] == '/' || !folder || !folder[0])
        return file;
    return nnref_arena_printf(arena, "%s%s%s", folder, nnref_has_suffix(folder, "/") ? "" : "/", file);
}

const char *harness_name_of(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

const char *harness_folder_of(nnref_arena *arena, const char *path)
{
    char *copy = nnref_arena_copy(arena, path, strlen(path) + 1, 1);

    return nnref_arena_text(arena, dirname(copy));
}

const char *harness_escape_file(nnref_arena *arena, const char *file)
{
    char escaped[256]; /* the longest that it gives */

    nnref_escape_file_name(file, escaped, sizeof escaped);
    return nnref_arena_text(arena, escaped);
}

bool harness_is_folder(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool harness_first_visit(nnref_arena *arena, nnref_names *seen, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return true;
    const char *identity = nnref_arena_printf(arena, "%jx %jx", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino);
    return nnref_names_add(seen, arena, identity, 0);
}

bool harness_is_yaml(const char *path)
{
    return nnref_has_suffix(path, ".yaml") || nnref_has_suffix(path, ".yml");
}

bool harness_list_folder(nnref_arena *arena, const char *folder, harness_list *names)
{
    DIR *stream = opendir(folder);
    const struct dirent *entry = NULL;

    if (!stream)
        return false;
    for (errno = 0; (entry = readdir(stream)); errno = 0)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            harness_append(arena, names, nnref_arena_text(arena, entry->d_name));
    int error = errno;
    closedir(stream);
    harness_sort(names);
    errno = error;
    return !error;
}
