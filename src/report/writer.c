#include "report/writer.h"

#include <stdlib.h>
#include <string.h>

#include "files/error.h"

void report_open(report_writer *out)
{
    out->stream = open_memstream(&out->text, &out->size);
    out->arena.failed |= !out->stream;
}

const char *report_text(report_writer *out)
{
    if (out->stream) {
        out->arena.failed |= ferror(out->stream) != 0;
        out->arena.failed |= fclose(out->stream) != 0;
        out->stream = NULL;
    }
    nnref_arena_free(&out->arena);
    return out->arena.failed ? NULL : out->text;
}

void report_free(report_writer *out)
{
    report_text(out);
    free(out->text);
}

void report_raw(report_writer *out, const char *format, ...)
{
    va_list values;

    if (out->before_writing)
        out->before_writing();
    va_start(values, format);
    if (out->stream)
        (void)vfprintf(out->stream, format, values);
    va_end(values);
}

/* U+FFFE and U+FFFF are good UTF-8, but no characters of XML (XML 1.0, section 2.2). */
static bool is_noncharacter(const char *text)
{
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

static void put_as_markup(report_writer *out, const char *text)
{
    static const char specials[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};

    for (; *text; text++) {
        const char *special = strchr(specials, *text);
        if (is_noncharacter(text)) {
            text += 2;
            report_raw(out, "\\xef\\xbf\\x%02x", (unsigned char)*text);
        } else if (special) {
            report_raw(out, "%s", entities[special - specials]);
        } else {
            report_raw(out, "%c", *text);
        }
    }
}

NNREF_PRINTF(2, 0) static void put(report_writer *out, const char *format, va_list values)
{
    nnref_arena scratch = {0};
    const char *text = nnref_arena_vprintf(&scratch, format, values);

    if (out->markup && strlen(text) > out->markup)
        text = nnref_arena_printf(&scratch, "%.*s…", (int)nnref_clip_length(text, out->markup), text);
    text = harness_escape(&scratch, text, true);
    if (out->markup)
        put_as_markup(out, text);
    else
        report_raw(out, "%s", text);
    out->arena.failed |= scratch.failed;
    nnref_arena_free(&scratch);
}

void report_styled(report_writer *out, report_style style, const char *format, ...)
{
    static const char *const starts[] = {"", "\033[1m", "\033[32m", "\033[33m", "\033[1;31m"};
    bool styled = out->colour && style != REPORT_PLAIN;
    va_list values;

    if (styled)
        report_raw(out, "%s", starts[style]);
    va_start(values, format);
    put(out, format, values);
    va_end(values);
    if (styled)
        report_raw(out, "\033[0m");
}

void report_element(report_writer *out, const char *tag, const char *format, ...)
{
    va_list values;

    report_raw(out, "<%s>", tag);
    va_start(values, format);
    put(out, format, values);
    va_end(values);
    report_raw(out, "</%.*s>", (int)strcspn(tag, " "), tag);
}
