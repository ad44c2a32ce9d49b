/* The files of --junit and --html. They are made from the JSON objects that --json would print. */
#ifndef NNREF_CLI_REPORT_H
#define NNREF_CLI_REPORT_H

#include "cli/app.h"

typedef struct cli_report cli_report;

/* Checks that the files can be written, before any work is done. Either path may be NULL. `options` are those that
 * the page should name. NULL after a failure. */
cli_report *cli_report_open(cli_app *app, const char *junit, const char *html, const cli_list *options);
/* NULL is allowed. */
void cli_report_free(cli_report *report);

/* Names a file that was read, and is not among the app's sources. Any thread may call it; `report` may be NULL. */
void cli_report_protect(cli_report *report, const char *path);
/* Keeps a comparison's histogram and maps with its JSON object, where they are not printed. */
void cli_report_attach(json_object *tensor, const nnref_comparison *c);

/* Takes a case of `nnref test`, which stays the caller's. `untested` if it is unreadable or passes a limit. */
void cli_report_case(cli_report *report, json_object *a_case, bool untested);
/* Takes what `nnref compare` found, in the same form. Here it is the tensors that are counted. */
void cli_report_comparison(cli_report *report, json_object *a_case);
/* Names a case that --shrink wrote for a cause. `report` may be NULL. */
void cli_report_shrunk(cli_report *report, const char *cause, const char *file);
/* Writes both files, or neither. */
bool cli_report_write(cli_report *report);

#endif
