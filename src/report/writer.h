/* Writing for people. Whatever is formatted here has its control characters escaped, so that a name from a user's
 * file cannot drive the terminal or forge a line. */
#ifndef NNREF_CLI_TEXT_H
#define NNREF_CLI_TEXT_H

#include <stdio.h>

#include "harness/text.h"

typedef struct cli_out {
    FILE *stream;
    bool colour;
} cli_out;

typedef enum cli_style { CLI_PLAIN, CLI_BOLD, CLI_GOOD, CLI_DOUBTFUL, CLI_BAD } cli_style;

/* Whether a stream is a terminal that understands escape sequences. */
bool cli_is_terminal(FILE *stream);
cli_out cli_out_of(FILE *stream);

void cli_put(const cli_out *out, cli_style style, const char *format, ...) NNREF_PRINTF(3, 4);
/* As cli_put() in the plain style, and ends the line. */
void cli_line(const cli_out *out, const char *format, ...) NNREF_PRINTF(2, 3);
void cli_end_line(const cli_out *out);
/* Writes the program's own text, which may have several lines. */
void cli_prose(const cli_out *out, const char *text);

/* `text` with \xNN for each byte that is not UTF-8 and, if `controls`, for each byte of a control character. */
const char *cli_escape(nnref_arena *arena, const char *text, bool controls);
/* Such as "fp32 [1, N, ?]". */
const char *cli_describe(nnref_arena *arena, const nnref_tensor *tensor);
/* The ending of a regular plural. */
const char *cli_plural(size_t count);

#endif
