#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "files/loader.h"

const char *nnref_loader_beside(nnref_loader *loader, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    int folder = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;

    return nnref_arena_printf(&loader->arena, "%.*s%s", folder, path, name);
}

const char *nnref_loader_join(nnref_loader *loader, const char *folder, const char *name)
{
    return nnref_arena_printf(&loader->arena, "%s%s%s", folder, !*folder || nnref_has_suffix(folder, "/") ? "" : "/",
                              name);
}

const char *nnref_loader_stem(nnref_loader *loader, const char *path, bool whole)
{
    size_t end = strlen(path);

    while (end > 1 && path[end - 1] == '/')
        end--;
    size_t start = end;
    while (start > 0 && path[start - 1] != '/')
        start--;
    size_t dot = end;
    while (dot > start && path[dot] != '.')
        dot--;
    return nnref_arena_printf(&loader->arena, "%.*s", (int)((whole || dot == start ? end : dot) - start), path + start);
}

const char *nnref_loader_folder_name(nnref_loader *loader, const char *path)
{
    char *folder = realpath(nnref_loader_beside(loader, path, "."), NULL);
    const char *name = nnref_loader_stem(loader, folder ? folder : path, true);

    free(folder);
    return name;
}
