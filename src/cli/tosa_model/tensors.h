/* Reading and printing tensors as Arm's reference model does. */
#ifndef NNREF_CLI_MODEL_TENSORS_H
#define NNREF_CLI_MODEL_TENSORS_H

#include "cli/tosa_model/plan.h"

/* Takes any shape with the right number of elements, and integers of any width. */
bool model_load_tensor(cli_app *app, const char *path, const nnref_tensor *declared, nnref_tensor *tensor);
void model_print_tensor(const cli_out *out, const model_plan *plan, const nnref_tensor *tensor);

#endif
