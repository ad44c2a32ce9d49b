#include "core/dim_params.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Each of these gives the rest of the text, or NULL. */

static const char *read_index(const char *text, int64_t least, int64_t most, char separator, int64_t *index)
{
    char *end = NULL;

    *index = strtoll(text, &end, 10);
    if (end == text || *index < least || *index > most)
        return NULL;
    end += strspn(end, BLANKS);
    return *end == separator ? end + 1 : NULL;
}

static const char *read_name(nnref_arena *arena, const char *text, const char **name)
{
    text += strspn(text, BLANKS);
    size_t length = strcspn(text, ",|:=" BLANKS);
    char *copy = nnref_arena_copy(arena, text, length + 1, 1);

    if (!copy || length == 0)
        return NULL;
    copy[length] = '\0';
    *name = copy;
    return text + length + strspn(text + length, BLANKS);
}

bool nnref_dim_params_parse(nnref_arena *arena, const char *text, nnref_dim_params *params)
{
    nnref_dim_param param = {0};

    *params = (nnref_dim_params){nnref_arena_text(arena, text)};
    if (!text[strspn(text, BLANKS)])
        return !arena->failed;
    for (char separator = '|'; separator; separator = *text++) {
        if (separator == '|')
            text = read_index(text, NNREF_EVERY_INPUT, INT32_MAX, ':', &param.input);
        else if (separator != ',')
            return false;
        text = text ? read_index(text, 0, NNREF_MAX_RANK - 1, '=', &param.axis) : NULL;
        text = text ? read_name(arena, text, &param.name) : NULL;
        if (!text || !NNREF_APPEND(arena, params->at, params->count, &param))
            return false;
    }
    return !arena->failed;
}
