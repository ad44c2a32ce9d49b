/* Taking values from a YAML tree. */
#include <string.h>

#include "base/words.h"
#include "files/error.h"
#include "files/yaml/tree.h"

enum { LONGEST_QUOTE = 80 };

const char *nnref_yaml_quote(nnref_yaml *yaml, const char *text)
{
    int length = (int)nnref_clip_length(text, LONGEST_QUOTE);

    return nnref_arena_printf(&yaml->scratch, "'%.*s%s'", length, text, text[length] ? "..." : "");
}

bool nnref_yaml_expected(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what)
{
    if (nnref_yaml_is_null(found))
        return nnref_yaml_fail(yaml, found, "expected %s, found nothing", what);
    if (!nnref_yaml_is_scalar(found))
        return nnref_yaml_fail(yaml, found, "expected %s, found %s", what,
                               found->kind == NNREF_YAML_LIST ? "a list" : "a mapping");
    return nnref_yaml_fail(yaml, found, "expected %s, found %s%s", what,
                           found->kind == NNREF_YAML_STRING ? "the quoted string " : "",
                           nnref_yaml_quote(yaml, found->text));
}

bool nnref_yaml_unknown(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what, const char *nearest)
{
    const char *text = nnref_yaml_quote(yaml, found->text);

    return nearest ? nnref_yaml_fail(yaml, found, "unknown %s %s; did you mean '%s'?", what, text, nearest)
                   : nnref_yaml_fail(yaml, found, "unknown %s %s; there are none", what, text);
}

bool nnref_yaml_built(nnref_yaml *yaml, const nnref_yaml_node *at, nnref_status status)
{
    return nnref_loader_check(yaml->loader, NULL, status) || nnref_loader_blame(yaml->loader, yaml->path, at->place);
}

bool nnref_yaml_is_null(const nnref_yaml_node *node)
{
    return !node || (node->kind == NNREF_YAML_PLAIN &&
                     (!*node->text || strcmp(node->text, "~") == 0 || nnref_same_word(node->text, "null")));
}

const nnref_yaml_node *nnref_yaml_get(const nnref_yaml_node *mapping, const char *key)
{
    for (size_t i = 0; mapping && mapping->kind == NNREF_YAML_MAPPING && i < mapping->count; i++)
        if (strcmp(nnref_yaml_key(mapping, i)->text, key) == 0)
            return nnref_yaml_value(mapping, i);
    return NULL;
}

static bool check_key(nnref_yaml *yaml, const nnref_yaml_node *key, const char *const *keys)
{
    nnref_guess guess = {.word = key->text};

    if (nnref_is_among(key->text, keys))
        return true;
    if (key->kind == NNREF_YAML_PLAIN && strchr(key->text, ':'))
        return nnref_yaml_fail(yaml, key, "unknown key %s; YAML needs a space after the colon",
                               nnref_yaml_quote(yaml, key->text));
    for (size_t i = 0; keys[i]; i++)
        nnref_guess_offer(&guess, keys[i]);
    return nnref_yaml_unknown(yaml, key, "key", guess.best);
}

bool nnref_yaml_check_keys(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what, const char *const *keys)
{
    if (node->kind != NNREF_YAML_MAPPING)
        return nnref_yaml_expected(yaml, node, what);
    for (size_t i = 0; i < node->count; i++)
        if (!check_key(yaml, nnref_yaml_key(node, i), keys))
            return false;
    return true;
}

const nnref_yaml_node *nnref_yaml_get_mapping(nnref_yaml *yaml, const nnref_yaml_node *parent, const char *key)
{
    static const nnref_yaml_node empty = {.kind = NNREF_YAML_MAPPING};
    const nnref_yaml_node *node = nnref_yaml_get(parent, key);

    if (nnref_yaml_is_null(node) || (node->kind == NNREF_YAML_LIST && node->count == 0))
        return &empty;
    if (node->kind == NNREF_YAML_MAPPING)
        return node;
    nnref_yaml_expected(yaml, node, nnref_arena_printf(&yaml->scratch, "%s as a mapping, by name", key));
    return NULL;
}

size_t nnref_yaml_count(const nnref_yaml_node *node)
{
    return node && node->kind == NNREF_YAML_LIST ? node->count : node != NULL;
}

const nnref_yaml_node *nnref_yaml_item(const nnref_yaml_node *node, size_t index)
{
    return node->kind == NNREF_YAML_LIST ? &node->items[index] : node;
}

const char *nnref_yaml_text(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what)
{
    if (nnref_yaml_is_scalar(node) && !nnref_yaml_is_null(node))
        return node->text;
    nnref_yaml_expected(yaml, node, what);
    return NULL;
}

const char *nnref_yaml_keep(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what)
{
    const char *text = nnref_yaml_text(yaml, node, what);
    size_t length = text ? strlen(text) : 0;

    while (length > 0 && text[length - 1] == '\n')
        length--;
    return text ? nnref_arena_printf(&yaml->loader->arena, "%.*s", (int)length, text) : NULL;
}
