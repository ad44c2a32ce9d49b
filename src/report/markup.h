/* Writing XML and HTML. Only report_tags() writes markup; whatever the other functions format stays text. */
#ifndef NNREF_CLI_REPORT_MARKUP_H
#define NNREF_CLI_REPORT_MARKUP_H

#include <stdio.h>

#include "harness/text.h"

/* All zeros is a text that was not begun. It must not move once it is. */
typedef struct report_text {
    FILE *stream;
    char *bytes; /* this and `count` are set by report_end() */
    size_t count;
    size_t longest; /* a longer piece of text is cut */
} report_text;

void report_begin(report_text *out, size_t longest);
size_t report_size(const report_text *out);
void report_end(report_text *out);
void report_discard(report_text *out);

/* Never give it a user's text. */
void report_tags(const report_text *out, const char *format, ...) NNREF_PRINTF(2, 3);
/* Text, for an element's content or an attribute in double quotes. What XML cannot hold is written as \xNN. */
void report_put(const report_text *out, const char *format, ...) NNREF_PRINTF(2, 3);
/* A whole element. `tag` may have attributes, as in "td class='n'". */
void report_element(const report_text *out, const char *tag, const char *format, ...) NNREF_PRINTF(3, 4);
void report_attribute(const report_text *out, const char *name, const char *value);

#endif
