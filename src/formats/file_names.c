/* Turning any name into a file name that stays in its folder. */
#include <inttypes.h>
#include <nnref/formats.h>
#include <stdio.h>
#include <string.h>

#include "base/names.h"
#include "files/error.h"

enum { LONGEST_NAME = 255, KEPT_OF_LONG_NAME = 200, LONGEST_EXTENSION = 8 };

static bool needs_escape(char c)
{
    return (unsigned char)c < 0x20 || c == 0x7f || c == '/' || c == '\\' || c == '%';
}

static const char *extension_of(const char *file)
{
    const char *dot = strrchr(file, '.');

    if (!dot || strlen(dot) > LONGEST_EXTENSION)
        return "";
    for (const char *c = dot; *c; c++)
        if (needs_escape(*c))
            return "";
    return dot;
}

size_t nnref_escape_file_name(const char *file, char *escaped, size_t size)
{
    char name[LONGEST_NAME + sizeof "%00"] = "%"; /* for the empty name; escaping gives no lone % */
    bool dots = strcmp(file, ".") == 0 || strcmp(file, "..") == 0;
    size_t length = 0;

    for (const char *c = file; *c && length <= LONGEST_NAME; c++)
        length += (size_t)(dots || needs_escape(*c) ? snprintf(name + length, 4, "%%%02X", (unsigned char)*c)
                                                    : snprintf(name + length, 2, "%c", *c));
    if (length <= LONGEST_NAME)
        return (size_t)snprintf(escaped, size, "%s", name);
    return (size_t)snprintf(escaped, size, "%.*s%%~%016" PRIx64 "%s", (int)nnref_clip_length(name, KEPT_OF_LONG_NAME),
                            name, nnref_hash(file), extension_of(file));
}
