/* A hash table from names to numbers. It borrows the names. */
#ifndef NNREF_BASE_NAMES_H
#define NNREF_BASE_NAMES_H

#include <stdint.h>

#include "base/arena.h"

#define NNREF_NOT_FOUND SIZE_MAX

/* All zeros is an empty table. */
typedef struct nnref_names {
    struct nnref_name_slot *slots;
    size_t count, capacity;
} nnref_names;

size_t nnref_names_find(const nnref_names *names, const char *name);
/* Adds a name or changes its number. False if memory is short. */
bool nnref_names_put(nnref_names *names, nnref_arena *arena, const char *name, size_t number);
/* The same, but a name that is there already keeps its number, and gives false. */
bool nnref_names_add(nnref_names *names, nnref_arena *arena, const char *name, size_t number);

/* FNV-1a. File names depend on it, so it never changes. */
uint64_t nnref_hash(const char *name);
/* Whether a name is in a list that ends with NULL. */
bool nnref_is_among(const char *name, const char *const *list);

#endif
