/* Taking values from a YAML tree, with a message that has the place when one is not what it should be. */
#ifndef NNREF_FILES_YAML_ACCESS_H
#define NNREF_FILES_YAML_ACCESS_H

#include "files/yaml/tree.h"

/* These three record a failure, and are always false. */
bool nnref_yaml_fail(nnref_yaml *yaml, const nnref_yaml_node *at, const char *format, ...) NNREF_PRINTF(3, 4);
/* "expected WHAT, found ..." */
bool nnref_yaml_expected(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what);
/* "unknown WHAT 'text'; did you mean 'nearest'?", for a scalar. `nearest` may be NULL. */
bool nnref_yaml_unknown(nnref_yaml *yaml, const nnref_yaml_node *found, const char *what, const char *nearest);
/* True for NNREF_OK; else records what a building call of libnnref gave for the node. */
bool nnref_yaml_built(nnref_yaml *yaml, const nnref_yaml_node *at, nnref_status status);
/* A text in quotes, cut short if it is long. */
const char *nnref_yaml_quote(nnref_yaml *yaml, const char *text);

/* Zeroed memory that lasts as long as the tree. */
void *nnref_yaml_alloc(nnref_yaml *yaml, size_t count, size_t size);
#define NNREF_YAML_NEW(yaml, type, count) ((type *)nnref_yaml_alloc(yaml, count, sizeof(type)))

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

#endif
