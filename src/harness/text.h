/* Memory and strings for the programs, which end with a message when memory is short. */
#ifndef NNREF_CLI_MEMORY_H
#define NNREF_CLI_MEMORY_H

#include <nnref/tensor.h>

#include "base/names.h"

/* All zeros is an empty list. It borrows its strings. */
typedef struct cli_list {
    const char **items;
    size_t count;
} cli_list;

/* Returns `memory`, unless that is NULL. */
void *cli_need(void *memory);
#define CLI_NEW(arena, type, count) ((type *)cli_need(NNREF_NEW(arena, type, count)))

const char *cli_format(nnref_arena *arena, const char *format, ...) NNREF_PRINTF(2, 3);
void cli_append(nnref_arena *arena, cli_list *list, const char *item);
const char *cli_join(nnref_arena *arena, const cli_list *list, const char *separator);
void cli_sort(cli_list *list);
void cli_put_name(nnref_arena *arena, nnref_names *names, const char *name, size_t number);
bool cli_has_name(const nnref_names *names, const char *name);
/* Whether `text` ends with `suffix`, in any letter case. */
bool cli_ends_with(const char *text, const char *suffix);
/* `file` itself if it is absolute, or if there is no folder. */
const char *cli_path(nnref_arena *arena, const char *folder, const char *file);
const char *cli_folder_of(nnref_arena *arena, const char *path);
/* A copy of a tensor and of all that it points to. */
nnref_tensor cli_copy_tensor(nnref_arena *arena, const nnref_tensor *tensor);

#endif
