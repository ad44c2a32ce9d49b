/* YAML documents as trees. An alias shares its anchor's children, and merge keys are already applied. */
#ifndef NNREF_FILES_YAML_TREE_H
#define NNREF_FILES_YAML_TREE_H

#include "files/loader.h"

typedef enum nnref_yaml_kind {
    NNREF_YAML_PLAIN,  /* a scalar whose text decides what it is */
    NNREF_YAML_STRING, /* any other scalar */
    NNREF_YAML_LIST,
    NNREF_YAML_MAPPING
} nnref_yaml_kind;

typedef struct nnref_yaml_node {
    union {
        const char *text;
        const struct nnref_yaml_node *items; /* in a mapping: key, value, key, value... Keys are distinct scalars */
    };
    nnref_place place;
    uint32_t count;  /* items of a list, or pairs of a mapping */
    uint32_t weight; /* nodes, if aliases were expanded */
    nnref_yaml_kind kind;
} nnref_yaml_node;

/* One document. Its tree lies in `scratch`, which its reader may use too, and which is freed when that returns. */
typedef struct nnref_yaml {
    nnref_loader *loader;
    const char *path;
    nnref_arena scratch;
} nnref_yaml;

typedef bool nnref_yaml_reader(nnref_yaml *yaml, const nnref_yaml_node *root, void *user);

/* Calls `reader` on each document that is not empty, between nnref_yaml_enter() and nnref_yaml_leave(). */
bool nnref_yaml_read(nnref_loader *loader, const nnref_file *file, nnref_yaml_reader *reader, void *user);

static inline bool nnref_yaml_is_scalar(const nnref_yaml_node *node)
{
    return node->kind == NNREF_YAML_PLAIN || node->kind == NNREF_YAML_STRING;
}

static inline const nnref_yaml_node *nnref_yaml_key(const nnref_yaml_node *mapping, size_t index)
{
    return &mapping->items[2 * index];
}

static inline const nnref_yaml_node *nnref_yaml_value(const nnref_yaml_node *mapping, size_t index)
{
    return &mapping->items[2 * index + 1];
}

/* access.c: taking values from the tree, with a message that has the place when one is not what it should be. */

/* These four record a failure, and are always false. */
#define nnref_yaml_fail(yaml, at, ...)                                                                                 \
    nnref_loader_fail((yaml)->loader, NNREF_UNREADABLE, (yaml)->path, (at)->place, __VA_ARGS__)
#define nnref_yaml_limit(yaml, at, ...)                                                                                \
    nnref_loader_fail((yaml)->loader, NNREF_LIMIT, (yaml)->path, (at)->place, __VA_ARGS__)
/* "expected WHAT, found ..." */
bool nnref_yaml_expected(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what);
/* "unknown WHAT 'text'; did you mean 'nearest'?", for a scalar. `nearest` may be NULL. */
bool nnref_yaml_unknown(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what, const char *nearest);
/* True for NNREF_OK; else records what a building call of libnnref gave for the node. */
bool nnref_yaml_built(nnref_yaml *yaml, const nnref_yaml_node *at, nnref_status status);
/* A text in quotes, cut short if it is long. */
const char *nnref_yaml_quote(nnref_yaml *yaml, const char *text);

/* True for NULL too. */
bool nnref_yaml_is_null(const nnref_yaml_node *node);
/* The value of a key; NULL if there is none, or no mapping. */
const nnref_yaml_node *nnref_yaml_get(const nnref_yaml_node *mapping, const char *key);
/* Checks that a node is a mapping with none but these keys, which end with NULL. `what` is like "a case". */
bool nnref_yaml_check_keys(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what, const char *const *keys);
/* The mapping at a key, which is empty if that is missing or null. NULL if something else is there. */
const nnref_yaml_node *nnref_yaml_get_mapping(nnref_yaml *yaml, const nnref_yaml_node *parent, const char *key);

/* These see a list, or any other node as a list of one. NULL is an empty list. */
size_t nnref_yaml_count(const nnref_yaml_node *node);
const nnref_yaml_node *nnref_yaml_item(const nnref_yaml_node *node, size_t index);

/* The text of any scalar but null; else NULL. It lasts as long as the tree. `what` is like "a name". */
const char *nnref_yaml_text(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what);
/* The same as the loader's, without the line ends that close a block scalar. */
const char *nnref_yaml_keep(nnref_yaml *yaml, const nnref_yaml_node *node, const char *what);

#endif
