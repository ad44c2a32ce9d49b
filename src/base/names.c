#include "base/names.h"

#include <string.h>

typedef struct nnref_name_slot {
    const char *name;
    size_t number;
} slot;

/* FNV-1a, with the high bits folded in because only the low ones are used. */
static size_t hash(const char *name)
{
    uint64_t h = 0xcbf29ce484222325U;

    for (; *name; name++)
        h = (h ^ (unsigned char)*name) * 0x100000001b3U;
    return (size_t)(h ^ h >> 32);
}

static slot *slot_for(const nnref_names *names, const char *name)
{
    size_t mask = names->capacity - 1;
    size_t at = hash(name) & mask;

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
