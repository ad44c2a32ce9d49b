/* Reporting the rules that a case breaks. */
#ifndef NNREF_CLI_FINDINGS_H
#define NNREF_CLI_FINDINGS_H

#include "cli/app.h"

enum { CLI_MOST_PRINTED = 100 }; /* findings, wrong tensors or warnings of one case */

cli_style cli_verdict_style(nnref_verdict verdict);
/* "FILE:LINE:COLUMN" or, where the format has no lines, "FILE". Without a finding, where the case starts. */
const char *cli_place(nnref_arena *arena, const nnref_case *a_case, const nnref_finding *finding);
void cli_print_findings(const cli_out *out, const nnref_case *a_case, const nnref_result *result);
/* The same without a target's findings. */
void cli_print_own_findings(const cli_out *out, const nnref_case *a_case, const nnref_result *result);
/* Gives an object the member "findings". */
void cli_json_findings(json_object *object, const nnref_case *a_case, const nnref_result *result);

#endif
