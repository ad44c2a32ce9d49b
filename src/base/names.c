#include "base/names.h"

#include <string.h>

typedef struct nnref_name_slot {
    const char *name;
    size_t number;
} slot;

uint64_t nnref_hash(const char *name)
{
    uint64_t hash = 0xcbf29ce484222325U;

    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001b3U;
    return hash;
}

static slot *slot_for(const nnref_names *names, const char *name)
{
    uint64_t hash = nnref_hash(name);
    size_t mask = names->capacity - 1;
    size_t at = (size_t)(hash ^ hash >> 32) & mask; /* so that the high bits count too */

    while (names->slots[at].name && strcmp(names->slots[at].name, name) != 0)
        at = (at + 1) & mask;
    return &names->slots[at];
}

size_t nnref_names_find(const nnref_names *names, const char *name)
{
    const slot *found = names->count ? slot_for(names, name) : NULL;

    return found && found->name ? found->number : NNREF_NOT_FOUND;
}

bool nnref_names_put(nnref_names *names, nnref_arena *arena, const char *name, size_t number)
{
    if (2 * names->count >= names->capacity) {
        nnref_names grown = {.count = names->count, .capacity = names->capacity ? 2 * names->capacity : 16};
        grown.slots = NNREF_NEW(arena, slot, grown.capacity);
        if (!grown.slots)
            return false;
        for (size_t i = 0; i < names->capacity; i++)
            if (names->slots[i].name)
                *slot_for(&grown, names->slots[i].name) = names->slots[i];
        *names = grown;
    }
    slot *place = slot_for(names, name);
    names->count += !place->name;
    *place = (slot){name, number};
    return true;
}

bool nnref_names_add(nnref_names *names, nnref_arena *arena, const char *name, size_t number)
{
    return nnref_names_find(names, name) == NNREF_NOT_FOUND && nnref_names_put(names, arena, name, number);
}

bool nnref_is_among(const char *name, const char *const *list)
{
    while (*list && strcmp(*list, name) != 0)
        list++;
    return *list != NULL;
}
