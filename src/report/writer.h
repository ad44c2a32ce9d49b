/* Writing text, XML or HTML. All that is formatted, except by report_raw(), is escaped, so that a name from a user's
 * file cannot drive the terminal, forge a line or add markup. */
#ifndef NNREF_REPORT_WRITER_H
#define NNREF_REPORT_WRITER_H

#include <stdio.h>

#include "harness/text.h"

/* A failed write sticks to the stream, and a lack of memory to the arena. */
typedef struct report_writer {
    FILE *stream;
    bool colour;
    void (*before_writing)(void); /* may be NULL */
    size_t markup;                /* 0 for plain text; else it is XML or HTML, and a longer piece of text is cut */
    nnref_arena arena;
    char *text; /* what was written to memory */
    size_t size;
} report_writer;

typedef enum report_style { REPORT_PLAIN, REPORT_BOLD, REPORT_GOOD, REPORT_DOUBTFUL, REPORT_BAD } report_style;

/* Gives a writer a stream in memory. It must not move afterwards. */
void report_open(report_writer *out);
/* Closes that stream, if it is open. Returns the text, or NULL if memory was ever short. */
const char *report_text(report_writer *out);
/* Frees a writer that report_open() was given, or one that is all zeros. */
void report_free(report_writer *out);

/* The program's own text or markup. Never give it a user's. */
void report_raw(report_writer *out, const char *format, ...) NNREF_PRINTF(2, 3);
void report_styled(report_writer *out, report_style style, const char *format, ...) NNREF_PRINTF(3, 4);
#define report_put(out, ...) report_styled(out, REPORT_PLAIN, __VA_ARGS__)
#define report_end_line(out) report_raw(out, "\n")
#define report_line(out, ...) (report_put(out, __VA_ARGS__), report_end_line(out))
/* A whole element. `tag` may have attributes, as in "td class='n'". */
void report_element(report_writer *out, const char *tag, const char *format, ...) NNREF_PRINTF(3, 4);

#endif
