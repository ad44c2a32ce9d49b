/* Reporting the validation of one case. */
#ifndef NNREF_CLI_VALIDATE_H
#define NNREF_CLI_VALIDATE_H

#include "harness/test.h"

void cli_print_validation(const cli_out *out, cli_subject *subject, const nnref_result *result);
void cli_json_validation(json_object *object, cli_subject *subject, const nnref_result *result);

#endif
