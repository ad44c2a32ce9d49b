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

#endif
