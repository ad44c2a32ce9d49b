/* Reporting how tensors compared. */
#ifndef NNREF_CLI_COMPARISONS_H
#define NNREF_CLI_COMPARISONS_H

#include "harness/test.h"

/* Prints the wrong tensors and the warnings. Of the tensors that passed, it prints the outputs, or `all`. */
void cli_print_comparisons(const cli_out *out, cli_subject *subject, const nnref_result *result, bool all);
/* Gives an object the members "warnings", "causes", "patterns", "wrong" and "tensors". */
void cli_json_comparisons(json_object *object, const cli_subject *subject, const nnref_result *result);
/* The conclusion in a few words. */
const char *cli_summarize_comparisons(cli_subject *subject, const nnref_result *result);

/* For both forms. */
void cli_unravel(const nnref_tensor *tensor, int64_t flat, int64_t index[NNREF_MAX_RANK]);
const char *cli_first_output(const nnref_node *node);

#endif
