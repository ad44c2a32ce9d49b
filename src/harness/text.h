/* Lists of strings, and texts made from them. As in base/arena.h, a function that lacks memory marks its arena as
 * failed, and gives "" or leaves the list as it was. */
#ifndef NNREF_HARNESS_TEXT_H
#define NNREF_HARNESS_TEXT_H

#include <nnref/tensor.h>

#include "base/table.h"
#include "base/words.h"

/* All zeros is an empty list. It borrows its strings. */
typedef struct harness_list {
    const char **items;
    size_t count;
} harness_list;

void harness_append(nnref_arena *arena, harness_list *list, const char *item);
/* Does nothing if the list has an equal item. */
void harness_append_once(nnref_arena *arena, harness_list *list, const char *item);
bool harness_contains(const harness_list *list, const char *item);
void harness_sort(harness_list *list);
const char *harness_join(nnref_arena *arena, const harness_list *list, const char *separator);

/* The start of `text`, up to any of the characters in `ends`. */
const char *harness_up_to(nnref_arena *arena, const char *text, const char *ends);
/* `text` with \xNN for each byte that is not UTF-8 and, if `controls`, for each byte of a control character. */
const char *harness_escape(nnref_arena *arena, const char *text, bool controls);
/* Such as "fp32 [1, N, ?]". */
const char *harness_describe(nnref_arena *arena, const nnref_tensor *tensor);
/* The ending of a regular plural. */
const char *harness_plural(size_t count);

static inline bool harness_has_name(const nnref_names *names, const char *name)
{
    return nnref_names_find(names, name) != NNREF_NOT_FOUND;
}

#endif
