#include "harness/text.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "cli/app.h"

void *cli_need(void *memory)
{
    if (!memory)
        cli_out_of_memory();
    return memory;
}

const char *cli_format(nnref_arena *arena, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const char *text = nnref_arena_vprintf(arena, format, values);
    va_end(values);
    if (arena->failed)
        cli_out_of_memory();
    return text;
}

void cli_append(nnref_arena *arena, cli_list *list, const char *item)
{
    list->items = (const char **)cli_need(nnref_arena_grow(arena, (void *)list->items, list->count, sizeof item));
    list->items[list->count++] = item;
}

const char *cli_join(nnref_arena *arena, const cli_list *list, const char *separator)
{
    size_t size = 1;

    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + strlen(separator);
    char *text = CLI_NEW(arena, char, size), *end = text;
    for (size_t i = 0; i < list->count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
    return text;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void cli_sort(cli_list *list)
{
    if (list->count)
        qsort((void *)list->items, list->count, sizeof *list->items, by_text);
}

void cli_put_name(nnref_arena *arena, nnref_names *names, const char *name, size_t number)
{
    if (!nnref_names_put(names, arena, name, number))
        cli_out_of_memory();
}

bool cli_has_name(const nnref_names *names, const char *name)
{
    return nnref_names_find(names, name) != NNREF_NOT_FOUND;
}

bool cli_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);

    return length >= tail && nnref_same_word(text + length - tail, suffix);
}

const char *cli_path(nnref_arena *arena, const char *folder, const char *file)
{
    if (file[0] == '/' || !folder || !folder[0])
        return file;
    return cli_format(arena, "%s%s%s", folder, cli_ends_with(folder, "/") ? "" : "/", file);
}

const char *cli_folder_of(nnref_arena *arena, const char *path)
{
    return cli_format(arena, "%s", dirname(cli_need(nnref_arena_copy(arena, path, strlen(path) + 1, 1))));
}

nnref_tensor cli_copy_tensor(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_tensor copy = *tensor;
    size_t rank = tensor->rank > 0 ? (size_t)tensor->rank : 0;
    const char **dim_names = tensor->dim_names ? CLI_NEW(arena, const char *, rank) : NULL;

    for (size_t i = 0; dim_names && i < rank; i++)
        dim_names[i] = nnref_arena_text(arena, tensor->dim_names[i]);
    copy.dim_names = dim_names;
    copy.name = nnref_arena_text(arena, tensor->name);
    copy.shape = rank ? nnref_arena_copy(arena, tensor->shape, rank, sizeof *tensor->shape) : NULL;
    copy.data = tensor->data ? nnref_arena_copy(arena, tensor->data, tensor->bytes, 1) : NULL;
    if (arena->failed)
        cli_out_of_memory();
    return copy;
}
