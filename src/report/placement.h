/* Reporting which of a graph's operators a target takes. */
#ifndef NNREF_CLI_PLACEMENT_H
#define NNREF_CLI_PLACEMENT_H

#include "harness/test.h"

/* Such as "3 of 5 operators on the device, 2 fall back". */
const char *cli_summarize_placement(cli_subject *subject, const nnref_result *result);
/* A row for each operator, with the target's findings on it. */
void cli_print_placement(const cli_out *out, cli_subject *subject, const nnref_result *result);
/* Gives an object the members "target" and "placement". */
void cli_json_placement(json_object *object, const cli_subject *subject, const nnref_result *result);

#endif
