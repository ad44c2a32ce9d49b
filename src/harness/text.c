#include "harness/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void harness_append(nnref_arena *arena, harness_list *list, const char *item)
{
    NNREF_APPEND(arena, list->items, list->count, &item);
}

void harness_append_once(nnref_arena *arena, harness_list *list, const char *item)
{
    if (!harness_contains(list, item))
        harness_append(arena, list, item);
}

bool harness_contains(const harness_list *list, const char *item)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], item) == 0)
            return true;
    return false;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void harness_sort(harness_list *list)
{
    if (list->count)
        qsort((void *)list->items, list->count, sizeof *list->items, by_text);
}

const char *harness_join(nnref_arena *arena, const harness_list *list, const char *separator)
{
    size_t size = 1;

    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + strlen(separator);
    char *text = NNREF_NEW(arena, char, size), *end = text;
    if (!text)
        return "";
    for (size_t i = 0; i < list->count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), list->items[i]);
    return text;
}

const char *harness_up_to(nnref_arena *arena, const char *text, const char *ends)
{
    return nnref_arena_printf(arena, "%.*s", (int)strcspn(text, ends), text);
}

/* The length of the character at `text`, or 0 if it is not well formed (RFC 3629, section 4). */
static size_t utf8_length(const unsigned char *text)
{
    unsigned char lead = text[0];

    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    if ((lead == 0xE0 && text[1] < 0xA0) || (lead == 0xED && text[1] > 0x9F) || (lead == 0xF0 && text[1] < 0x90) ||
        (lead == 0xF4 && text[1] > 0x8F))
        return 0;
    size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

static bool is_control(const unsigned char *text)
{
    return text[0] < 0x20 || text[0] == 0x7F || (text[0] == 0xC2 && text[1] < 0xA0);
}

const char *harness_escape(nnref_arena *arena, const char *text, bool controls)
{
    char *escaped = NNREF_NEW(arena, char, 4 * strlen(text) + 1), *end = escaped;

    if (!escaped)
        return "";
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = controls && is_control(at) ? 0 : utf8_length(at);
        if (!length)
            end += snprintf(end, sizeof "\\xNN", "\\x%02x", *at++);
        for (; length; length--)
            *end++ = (char)*at++;
    }
    return escaped;
}

static const char *describe_size(nnref_arena *arena, const nnref_tensor *tensor, int32_t axis)
{
    if (tensor->shape[axis] != NNREF_UNKNOWN)
        return nnref_arena_printf(arena, "%" PRId64, tensor->shape[axis]);
    return tensor->dim_names && tensor->dim_names[axis] ? tensor->dim_names[axis] : "?";
}

const char *harness_describe(nnref_arena *arena, const nnref_tensor *tensor)
{
    const char *type = nnref_dtype_name(tensor->dtype);
    harness_list sizes = {0};

    if (tensor->rank < 0)
        return type ? nnref_arena_printf(arena, "%s of unknown shape", type) : "unknown";
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        harness_append(arena, &sizes, describe_size(arena, tensor, axis));
    return nnref_arena_printf(arena, "%s [%s]", type ? type : "unknown type", harness_join(arena, &sizes, ", "));
}

const char *harness_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
