/* Memory that is freed all at once. */
#ifndef NNREF_BASE_ARENA_H
#define NNREF_BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define NNREF_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

/* All zeros means malloc and free. */
typedef struct nnref_allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
} nnref_allocator;

void *nnref_allocate(const nnref_allocator *allocator, size_t bytes);
void nnref_release(const nnref_allocator *allocator, void *memory);

/* All zeros is an empty arena. `failed` sticks, so that code which can carry on without checks it once. */
typedef struct nnref_arena {
    nnref_allocator allocator;
    struct nnref_chunk *chunks;
    size_t used;
    bool failed;
} nnref_arena;

/* Zeroed memory for `count` items; NULL only on failure, overflow included. */
void *nnref_arena_alloc(nnref_arena *arena, size_t count, size_t size);
void *nnref_arena_copy(nnref_arena *arena, const void *items, size_t count, size_t size);
#define NNREF_NEW(arena, type, count) ((type *)nnref_arena_alloc(arena, count, sizeof(type)))

/* Makes room for item `count` of an array that only this function has grown. Returns the array, or NULL. */
void *nnref_arena_grow(nnref_arena *arena, void *items, size_t count, size_t size);

/* These give "" on failure. nnref_arena_text() gives NULL for NULL. */
const char *nnref_arena_text(nnref_arena *arena, const char *text);
const char *nnref_arena_printf(nnref_arena *arena, const char *format, ...) NNREF_PRINTF(2, 3);
const char *nnref_arena_vprintf(nnref_arena *arena, const char *format, va_list values) NNREF_PRINTF(2, 0);

/* Forgets the contents, but keeps some memory for the next use. */
void nnref_arena_reset(nnref_arena *arena);
void nnref_arena_free(nnref_arena *arena);

#endif
