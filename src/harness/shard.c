#include "harness/shard.h"

#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "harness/search.h"

/* FNV-1a. Users' parts depend on it, so it never changes. */
static uint64_t digest(uint64_t hash, const char *start, const char *end)
{
    for (; start < end; start++)
        hash = (hash ^ (unsigned char)*start) * 0x100000001b3U;
    return hash;
}

/* The last name in the path that ends at `*end`, which moves back over any slashes. */
static const char *last_name(const char *path, const char **end)
{
    while (*end > path && (*end)[-1] == '/')
        --*end;
    const char *start = *end;
    while (start > path && start[-1] != '/')
        start--;
    return start;
}

static bool is_named_by_folder(const char *file)
{
    static const char *const common[] = {"case.yaml", "desc.json", "model.onnx", "model.tosa"};

    for (size_t i = 0; i < NNREF_COUNT(common); i++)
        if (strcmp(file, common[i]) == 0)
            return true;
    return false;
}

static bool is_in_part(const cli_settings *settings, const char *path, const char *name)
{
    const char *end = path + strlen(path), *start = last_name(path, &end);

    if (is_named_by_folder(start)) {
        end = start;
        start = last_name(path, &end);
    }
    uint64_t hash = digest(digest(0xcbf29ce484222325U, start, end), name, name + strlen(name));
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U; /* the low bits of FNV are poorly mixed */
    return (hash >> 32) % settings->n_shards + 1 == settings->shard;
}

bool cli_shard_wants_source(const cli_settings *settings, const char *path)
{
    return !settings->n_shards || cli_is_yaml(path) || is_in_part(settings, path, "") || access(path, F_OK) != 0;
}

bool cli_shard_wants_case(const cli_settings *settings, const char *path, const char *name)
{
    return !settings->n_shards || is_in_part(settings, path, cli_is_yaml(path) ? name : "");
}
