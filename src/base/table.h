/* Arrays that grow in an arena, by position and by name. */
#ifndef NNREF_BASE_TABLE_H
#define NNREF_BASE_TABLE_H

#include <nnref/call.h>

#include "base/names.h"

/* Appends a copy of the item that the last argument points to, and counts it. Nothing else may have grown the array.
 * False if memory is short. */
#define NNREF_APPEND(arena, array, count, ...)                                                                         \
    nnref_append(arena, (void *)&(array), &(count), (const void *)(__VA_ARGS__), NNREF_ITEM_SIZE((__VA_ARGS__)))
#define NNREF_ITEM_SIZE(item) sizeof(*(item)) /* NOLINT(bugprone-sizeof-expression): an item may be a pointer */
bool nnref_append(nnref_arena *arena, void *array, size_t *count, const void *item, size_t size);

/* All zeros is an empty table. */
typedef struct nnref_table {
    nnref_names index;
    void **items; /* in the order of adding; each stays where it is */
    size_t count;
} nnref_table;

/* NULL if there is no such item. */
void *nnref_table_find(const nnref_table *table, const char *name);
/* Adds a copy of an item under a name, which it borrows. NULL if memory is short. */
void *nnref_table_add(nnref_arena *arena, nnref_table *table, const char *name, const void *item, size_t size);

/* NULL if none has the name. */
const nnref_attr *nnref_find_attr(const nnref_attr *attrs, size_t count, const char *name);
/* The value of the first that has the name and is one string; else NULL. */
const char *nnref_find_text(const nnref_attr *attrs, size_t count, const char *name);
/* The bytes of one of an attribute's values. */
size_t nnref_attr_item_size(nnref_attr_kind kind);

#endif
