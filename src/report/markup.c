#include "report/markup.h"

#include <stdlib.h>
#include <string.h>

#include "cli/app.h"

void report_begin(report_text *out, size_t longest)
{
    *out = (report_text){.longest = longest};
    out->stream = cli_need(open_memstream(&out->bytes, &out->count));
}

size_t report_size(const report_text *out)
{
    return (size_t)ftell(out->stream);
}

void report_end(report_text *out)
{
    bool failed = ferror(out->stream);

    if (fclose(out->stream) != 0 || failed)
        cli_out_of_memory();
    out->stream = NULL;
}

void report_discard(report_text *out)
{
    if (out->stream)
        report_end(out);
    free(out->bytes);
}

void report_tags(const report_text *out, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    (void)vfprintf(out->stream, format, values);
    va_end(values);
}

/* U+FFFE and U+FFFF are good UTF-8, but no characters of XML (XML 1.0, section 2.2). */
static bool is_noncharacter(const char *text)
{
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

static void put_escaped(FILE *stream, const char *text)
{
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};

    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (is_noncharacter(text)) {
            text += 2;
            (void)fprintf(stream, "\\xef\\xbf\\x%02x", (unsigned char)*text);
        } else if (special) {
            (void)fputs(entities[special - specials], stream);
        } else {
            (void)fputc(*text, stream);
        }
    }
}

NNREF_PRINTF(2, 0) static void put(const report_text *out, const char *format, va_list values)
{
    nnref_arena arena = {0};
    const char *text = nnref_arena_vprintf(&arena, format, values);

    if (strlen(text) > out->longest) {
        size_t kept = out->longest;
        while (kept && ((unsigned char)text[kept] & 0xC0) == 0x80)
            kept--;
        text = cli_format(&arena, "%.*s…", (int)kept, text);
    }
    put_escaped(out->stream, cli_escape(&arena, text, true));
    if (arena.failed)
        cli_out_of_memory();
    nnref_arena_free(&arena);
}

void report_put(const report_text *out, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    put(out, format, values);
    va_end(values);
}

void report_element(const report_text *out, const char *tag, const char *format, ...)
{
    va_list values;

    report_tags(out, "<%s>", tag);
    va_start(values, format);
    put(out, format, values);
    va_end(values);
    report_tags(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}

void report_attribute(const report_text *out, const char *name, const char *value)
{
    report_tags(out, " %s=\"", name);
    report_put(out, "%s", value);
    report_tags(out, "\"");
}
