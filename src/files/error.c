#include "files/error.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH = 600 };

size_t nnref_clip_length(const char *text, size_t most)
{
    size_t length = strnlen(text, most);

    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

/* C0 and C1 controls, which a terminal would obey, become \xNN. */
static void copy_printable(char *to, size_t size, const char *from)
{
    char text[sizeof(nnref_error) + 8];
    size_t length = 0;

    for (const unsigned char *c = (const unsigned char *)from; *c && length < size; c++) {
        bool c1 = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        c += c1;
        if (c1 || *c < 0x20 || *c == 0x7f)
            length += (size_t)snprintf(text + length, sizeof text - length, "\\x%02x", *c);
        else
            text[length++] = (char)*c;
    }
    text[length] = '\0';
    length = nnref_clip_length(text, size - 1);
    memcpy(to, text, length);
    to[length] = '\0';
}

void nnref_error_vset(nnref_error *error, const char *path, nnref_place place, const char *format, va_list values)
{
    char text[2 * sizeof(nnref_error)] = "";
    int used = 0;

    if (!error)
        return;
    if (path) {
        int shown = (int)nnref_clip_length(path, LONGEST_PATH);
        const char *rest = path[shown] ? "..." : "";
        used = place.line > 0 ? snprintf(text, sizeof text, "%.*s%s:%d:%d: ", shown, path, rest, (int)place.line,
                                         (int)place.column)
                              : snprintf(text, sizeof text, "%.*s%s: ", shown, path, rest);
    }
    (void)vsnprintf(text + used, sizeof text - (size_t)used, format, values);
    copy_printable(error->message, sizeof error->message, text);
}

nnref_status nnref_error_set(nnref_error *error, nnref_status status, const char *path, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    nnref_error_vset(error, path, (nnref_place){0, 0}, format, values);
    va_end(values);
    return status;
}
