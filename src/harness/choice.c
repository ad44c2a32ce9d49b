/* Choosing among cases, by name and by shard. A case's shard depends on names alone, so it is the same on every
 * machine, and a new case moves no other. */
#include <string.h>
#include <unistd.h>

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

static bool is_in_shard(const harness_options *options, const char *path, const char *name)
{
    static const char *const named_by_folder[] = {"case.yaml", "desc.json", "model.onnx", "model.tosa", NULL};
    const char *end = path + strlen(path), *start = last_name(path, &end);

    if (nnref_is_among(start, named_by_folder)) {
        end = start;
        start = last_name(path, &end);
    }
    uint64_t hash = digest(digest(0xcbf29ce484222325U, start, end), name, name + strlen(name));
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U; /* the low bits of FNV are poorly mixed */
    return (hash >> 32) % options->n_shards + 1 == options->shard;
}

bool harness_shard_has_source(const harness_options *options, const char *source)
{
    return !options->n_shards || harness_is_yaml(source) || is_in_shard(options, source, "") ||
           access(source, F_OK) != 0;
}

bool harness_is_chosen(const harness_options *options, const char *source, const nnref_case *a_case)
{
    if (options->case_name && strcmp(options->case_name, a_case->name) != 0)
        return false;
    return !options->n_shards || is_in_shard(options, source, harness_is_yaml(source) ? a_case->name : "");
}

const nnref_case *harness_load_one_case(harness_session *session, const char *path)
{
    nnref_guess guess = {.word = session->options.case_name};
    const nnref_case *a_case = NULL, *chosen = NULL;
    size_t count = 0;

    if (!harness_load_cases(session, path))
        return NULL;
    for (size_t i = 0; (a_case = nnref_cases_at(session->cases, i)); i++) {
        if (harness_is_chosen(&session->options, path, a_case) && !count++)
            chosen = a_case;
        if (guess.word)
            nnref_guess_offer(&guess, a_case->name);
    }
    if (!chosen)
        harness_fail(session, "%s has no case '%s'; the nearest is '%s'", path, guess.word, guess.best);
    else if (count > 1 && guess.word)
        harness_fail(session, "%s has %zu cases named '%s'; rename one", path, count, guess.word);
    else if (count > 1)
        harness_fail(session, "%s has %zu cases; choose one, such as --case %s", path, count, chosen->name);
    return count == 1 ? chosen : NULL;
}
