#include "report/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool cli_is_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");

    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

cli_out cli_out_of(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");

    return (cli_out){stream, cli_is_terminal(stream) && !(no_colour && no_colour[0])};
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

const char *cli_escape(nnref_arena *arena, const char *text, bool controls)
{
    char *escaped = CLI_NEW(arena, char, 4 * strlen(text) + 1), *end = escaped;

    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        size_t length = controls && is_control(at) ? 0 : utf8_length(at);
        if (!length)
            end += snprintf(end, sizeof "\\xNN", "\\x%02x", *at++);
        for (; length; length--)
            *end++ = (char)*at++;
    }
    return escaped;
}

/* A failed write sticks to the stream, and cli_finish() reports it. */
void cli_prose(const cli_out *out, const char *text)
{
    (void)fputs(text, out->stream);
}

NNREF_PRINTF(3, 0) static void put(const cli_out *out, cli_style style, const char *format, va_list values)
{
    static const char *const starts[] = {"", "\033[1m", "\033[32m", "\033[33m", "\033[1;31m"};
    bool styled = out->colour && style != CLI_PLAIN;
    nnref_arena arena = {0};

    cli_prose(out, styled ? starts[style] : "");
    cli_prose(out, cli_escape(&arena, nnref_arena_vprintf(&arena, format, values), true));
    cli_prose(out, styled ? "\033[0m" : "");
    nnref_arena_free(&arena);
}

void cli_put(const cli_out *out, cli_style style, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    put(out, style, format, values);
    va_end(values);
}

void cli_line(const cli_out *out, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    put(out, CLI_PLAIN, format, values);
    va_end(values);
    cli_end_line(out);
}

void cli_end_line(const cli_out *out)
{
    cli_prose(out, "\n");
}

static const char *describe_size(nnref_arena *arena, const nnref_tensor *tensor, int32_t axis)
{
    if (tensor->shape[axis] != NNREF_UNKNOWN)
        return cli_format(arena, "%" PRId64, tensor->shape[axis]);
    return tensor->dim_names && tensor->dim_names[axis] ? tensor->dim_names[axis] : "?";
}

const char *cli_describe(nnref_arena *arena, const nnref_tensor *tensor)
{
    const char *type = nnref_dtype_name(tensor->dtype);
    cli_list sizes = {0};

    if (tensor->rank < 0)
        return type ? cli_format(arena, "%s of unknown shape", type) : "unknown";
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        cli_append(arena, &sizes, describe_size(arena, tensor, axis));
    return cli_format(arena, "%s [%s]", type ? type : "unknown type", cli_join(arena, &sizes, ", "));
}

const char *cli_plural(size_t count)
{
    return count == 1 ? "" : "s";
}
