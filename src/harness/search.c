#include "harness/search.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct search {
    nnref_arena *arena;
    nnref_names seen; /* folders, by device and inode: links may form a loop */
    cli_source *sources;
    size_t count;
    size_t matches; /* sources, and folders that were searched before */
} search;

bool cli_is_folder(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

bool cli_is_yaml(const char *path)
{
    return cli_ends_with(path, ".yaml") || cli_ends_with(path, ".yml");
}

bool cli_list_folder(nnref_arena *arena, const char *folder, cli_list *names)
{
    DIR *stream = opendir(folder);
    const struct dirent *entry = NULL;

    if (!stream)
        return false;
    for (errno = 0; (entry = readdir(stream)); errno = 0)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            cli_append(arena, names, cli_format(arena, "%s", entry->d_name));
    int error = errno;
    closedir(stream);
    cli_sort(names);
    errno = error;
    return !error;
}

static void add(search *s, const char *path, const char *problem)
{
    s->sources = cli_need(nnref_arena_grow(s->arena, s->sources, s->count, sizeof *s->sources));
    s->sources[s->count++] = (cli_source){path, problem ? cli_format(s->arena, "%s: %s", path, problem) : NULL, true};
    s->matches++;
}

static bool lists(const cli_list *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return true;
    return false;
}

/* Adds the cases that lie directly in a folder, and its subfolders to `pending`, with the first one last. */
static void search_folder(search *s, const char *folder, cli_list *pending)
{
    cli_list names = {0}, subfolders = {0};

    if (!cli_list_folder(s->arena, folder, &names)) {
        add(s, folder, strerror(errno));
        return;
    }
    bool described = lists(&names, "desc.json");
    /* In a folder, the reader looks for model.onnx last. */
    bool onnx_test = lists(&names, "model.onnx") && !described && !lists(&names, "case.yaml");
    if (described || onnx_test)
        add(s, folder, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = cli_path(s->arena, folder, name);
        if (name[0] == '.')
            continue;
        if (cli_is_folder(path))
            cli_append(s->arena, &subfolders, path);
        else if (cli_is_yaml(name) || (!described && cli_ends_with(name, ".tosa")) ||
                 (cli_ends_with(name, ".onnx") && !(onnx_test && strcmp(name, "model.onnx") == 0)))
            add(s, path, NULL);
    }
    while (subfolders.count)
        cli_append(s->arena, pending, subfolders.items[--subfolders.count]);
}

static bool first_visit(search *s, const char *folder)
{
    struct stat facts;

    if (stat(folder, &facts) != 0)
        return true;
    const char *key = cli_format(s->arena, "%jx %jx", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino);
    if (cli_has_name(&s->seen, key))
        return false;
    cli_put_name(s->arena, &s->seen, key, 0);
    return true;
}

static void search_tree(search *s, const char *root)
{
    cli_list pending = {0};
    size_t before = s->matches;

    cli_append(s->arena, &pending, root);
    while (pending.count) {
        const char *folder = pending.items[--pending.count];
        if (first_visit(s, folder))
            search_folder(s, folder, &pending);
        else
            s->matches++;
    }
    if (s->matches == before)
        add(s, root, "no case was found here: no YAML file, desc.json, .tosa or .onnx file");
}

size_t cli_find_sources(nnref_arena *arena, const cli_list *paths, cli_source **sources)
{
    search s = {.arena = arena};

    for (size_t i = 0; i < paths->count; i++) {
        if (cli_is_folder(paths->items[i])) {
            search_tree(&s, paths->items[i]);
        } else {
            add(&s, paths->items[i], NULL);
            s.sources[s.count - 1].found = false;
        }
    }
    *sources = s.sources;
    return s.count;
}
