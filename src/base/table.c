#include "base/table.h"

#include <string.h>

bool nnref_append(nnref_arena *arena, void *array, size_t *count, const void *item, size_t size)
{
    char *items;

    memcpy(&items, array, sizeof items);
    items = nnref_arena_grow(arena, items, *count, size);
    if (!items || arena->failed)
        return false;
    memcpy(items + (*count)++ * size, item, size);
    memcpy(array, &items, sizeof items);
    return true;
}

void *nnref_table_find(const nnref_table *table, const char *name)
{
    size_t at = nnref_names_find(&table->index, name);

    return at == NNREF_NOT_FOUND ? NULL : table->items[at];
}

void *nnref_table_add(nnref_arena *arena, nnref_table *table, const char *name, const void *item, size_t size)
{
    void *copy = nnref_arena_copy(arena, item, 1, size);

    if (!NNREF_APPEND(arena, table->items, table->count, &copy))
        return NULL;
    return nnref_names_put(&table->index, arena, name, table->count - 1) ? copy : NULL;
}

const nnref_attr *nnref_find_attr(const nnref_attr *attrs, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (attrs[i].name && strcmp(attrs[i].name, name) == 0)
            return &attrs[i];
    return NULL;
}

const char *nnref_find_text(const nnref_attr *attrs, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (attrs[i].kind == NNREF_ATTR_STRING && attrs[i].count == 1 && attrs[i].name &&
            strcmp(attrs[i].name, name) == 0)
            return *(const char *const *)attrs[i].values;
    return NULL;
}

size_t nnref_attr_item_size(nnref_attr_kind kind)
{
    if (kind == NNREF_ATTR_TENSOR)
        return sizeof(nnref_tensor);
    return kind == NNREF_ATTR_STRING ? sizeof(const char *) : sizeof(int64_t);
}
