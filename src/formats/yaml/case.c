/* A case file's documents, and the keys that every case has. */
#include "formats/yaml/case.h"

#include <nnref/target.h>
#include <string.h>

#include "files/yaml/number.h"

enum { FORMAT_VERSION = 1 };

#define FILE_KEYS "version", "defs", "description", "source"
#define CASE_KEYS                                                                                                      \
    "name", "op", "attrs", "graph", "inputs", "outputs", "expect", "rules", "inside", "says", "omits", "level",        \
        "profiles", "extensions", "tosa_version", "dynamic", "target", "dim_params", "tolerance", "note"

static const char *join_words(nnref_yaml *yaml, const nnref_yaml_node *node)
{
    size_t count = nnref_yaml_count(node), size = 0;

    if (count == 0)
        return "none";
    for (size_t i = 0; i < count; i++) {
        const char *word = nnref_yaml_text(yaml, nnref_yaml_item(node, i), "a name");
        if (!word)
            return NULL;
        size += strlen(word) + 1;
    }
    char *text = NNREF_LOADER_NEW(yaml->loader, char, size), *end = text;
    for (size_t i = 0; text && i < count; i++) {
        end = stpcpy(end, nnref_yaml_item(node, i)->text);
        *end++ = i + 1 < count ? ',' : '\0';
    }
    return text;
}

static bool read_setting(nnref_yaml *yaml, const nnref_yaml_node *parent, const char *key, const char *examples,
                         const char **setting)
{
    const nnref_yaml_node *node = nnref_yaml_get(parent, key);

    if (!node)
        return true;
    *setting = join_words(yaml, node);
    if (!*setting)
        return false;
    nnref_status status = nnref_try_setting(key, *setting);
    if (status == NNREF_BAD_ARGUMENT)
        return nnref_yaml_fail(yaml, node, "unknown %s %s; expected %s", key, nnref_yaml_quote(yaml, *setting),
                               examples);
    return nnref_yaml_built(yaml, node, status);
}

static bool read_dynamic(nnref_yaml *yaml, const nnref_yaml_node *node, bool *dynamic)
{
    if (!node)
        return true;
    nnref_yaml_number number = nnref_yaml_number_of(node);
    *dynamic = number.magnitude != 0;
    return number.kind == NNREF_YAML_BOOL || nnref_yaml_expected(yaml, node, "true or false");
}

static void release_target(void *target)
{
    nnref_target_free(target);
}

/* `targets` has a pointer to each that the file has named so far. */
static bool read_target(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_table *targets, nnref_case *a_case)
{
    nnref_loader *loader = yaml->loader;
    const char *name = node ? nnref_yaml_text(yaml, node, "a target's name or path") : NULL;

    if (!name)
        return !node;
    nnref_target **target = nnref_table_find(targets, name);
    if (!target) {
        target = nnref_table_add(&loader->arena, targets, nnref_arena_text(&loader->arena, name),
                                 &(nnref_target *){NULL}, sizeof(nnref_target *));
        if (!target)
            return false;
        loader->status = nnref_target_load_beside(name, yaml->path, target, &loader->error);
        if (loader->status != NNREF_OK || !nnref_loader_own(loader, *target, release_target))
            return nnref_loader_blame(loader, yaml->path, node->place);
    }
    a_case->target = *target;
    for (size_t i = 0; i < a_case->target->n_sources; i++)
        nnref_loader_add_source(loader, a_case->target->sources[i]);
    return true;
}

static bool read_name(nnref_yaml *yaml, const nnref_yaml_node *node, bool listed, const char **name)
{
    nnref_loader *loader = yaml->loader;

    if (node) {
        *name = nnref_arena_text(&loader->arena, nnref_yaml_text(yaml, node, "a name"));
        return *name != NULL;
    }
    *name = nnref_loader_stem(loader, yaml->path, false);
    if (listed || loader->n_cases > 0)
        *name = nnref_arena_printf(&loader->arena, "%s-%zu", *name, loader->n_cases + 1);
    return true;
}

static bool read_note(nnref_yaml *yaml, const nnref_yaml_node *node, const char **note)
{
    *note = node ? nnref_arena_text(&yaml->loader->arena, nnref_yaml_text(yaml, node, "a text")) : NULL;
    return !node || *note;
}

static bool read_body(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    const nnref_yaml_node *op = nnref_yaml_get(node, "op"), *attrs = nnref_yaml_get(node, "attrs");

    if (!nnref_yaml_get(node, "graph"))
        return op ? nnref_yaml_read_call(c, node) : nnref_yaml_fail(c->yaml, node, "a case needs 'op' or 'graph'");
    if (op || attrs)
        return nnref_yaml_fail(c->yaml, op ? op : attrs, "a case has 'op' and 'attrs', or 'graph', not both");
    return nnref_yaml_read_graph(c, node);
}

static bool read_case(nnref_yaml *yaml, const nnref_yaml_node *node, bool listed, nnref_table *targets)
{
    nnref_yaml_case c = {yaml, {.path = yaml->path}, NNREF_LOADER_NEW(yaml->loader, nnref_places, 1)};

    if (!c.places)
        return false;
    c.places->start = node->place;
    return read_name(yaml, nnref_yaml_get(node, "name"), listed, &c.made.name) &&
           read_note(yaml, nnref_yaml_get(node, "note"), &c.made.note) &&
           read_setting(yaml, node, "level", "8K or none", &c.made.level) &&
           read_setting(yaml, node, "profiles", "PRO-INT, PRO-FP or all", &c.made.profiles) &&
           read_setting(yaml, node, "extensions", "names such as EXT-INT16, none or all", &c.made.extensions) &&
           read_setting(yaml, node, "tosa_version", "1.0.2, 1.1 or 0.30", &c.made.tosa_version) &&
           read_setting(yaml, node, "dim_params", "text such as \"0:0=a,1=b|1:0=b\"", &c.made.dim_params) &&
           read_dynamic(yaml, nnref_yaml_get(node, "dynamic"), &c.made.dynamic) &&
           read_target(yaml, nnref_yaml_get(node, "target"), targets, &c.made) &&
           nnref_yaml_read_expectation(&c, node) && read_body(&c, node) &&
           nnref_loader_add_case(yaml->loader, &c.made, c.places);
}

static bool read_list(nnref_yaml *yaml, const nnref_yaml_node *list, nnref_table *targets)
{
    static const char *const keys[] = {CASE_KEYS, "description", "source", NULL};

    if (list->kind != NNREF_YAML_LIST)
        return nnref_yaml_expected(yaml, list, "a list of cases");
    for (size_t i = 0; i < list->count; i++)
        if (!nnref_yaml_check_keys(yaml, &list->items[i], "a case", keys) ||
            !read_case(yaml, &list->items[i], true, targets))
            return false;
    return true;
}

static bool check_nothing_beside_list(nnref_yaml *yaml, const nnref_yaml_node *root)
{
    static const char *const keys[] = {CASE_KEYS};

    for (size_t i = 0; i < NNREF_COUNT(keys); i++)
        if (nnref_yaml_get(root, keys[i]))
            return nnref_yaml_fail(yaml, nnref_yaml_get(root, keys[i]), "'%s' belongs in a case, not beside 'cases'",
                                   keys[i]);
    return true;
}

static bool read_document(nnref_yaml *yaml, const nnref_yaml_node *root, void *targets)
{
    static const char *const keys[] = {"cases", FILE_KEYS, CASE_KEYS, NULL};
    const nnref_yaml_node *list = nnref_yaml_get(root, "cases");

    if (nnref_yaml_get(root, "operators") || nnref_yaml_get(root, "extends"))
        return nnref_yaml_fail(yaml, root, "this is a target profile, not a case; `nnref targets FILE` checks it");
    if (!nnref_yaml_check_version(yaml, root, "case", FORMAT_VERSION) ||
        !nnref_yaml_check_keys(yaml, root, "a case, or the key 'cases' with a list of them", keys))
        return false;
    return list ? check_nothing_beside_list(yaml, root) && read_list(yaml, list, targets)
                : read_case(yaml, root, false, targets);
}

bool nnref_read_yaml_cases(nnref_loader *loader, const nnref_file *file)
{
    return nnref_yaml_read(loader, file, read_document, &(nnref_table){0}) &&
           (loader->n_cases > 0 || nnref_loader_refuse(loader, file->path, "the file holds no case"));
}
