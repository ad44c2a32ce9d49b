/* What the flags of Arm's reference model, and the descriptor that they name, ask for. */
#ifndef NNREF_CLI_PLAN_H
#define NNREF_CLI_PLAN_H

#include "cli/app.h"

enum { MODEL_VALID = 0, MODEL_UNPREDICTABLE = 1, MODEL_ERROR = 2, MODEL_TROUBLE = 3 };

/* Tensors and their files, with the folders already put before the files. */
typedef struct model_files {
    cli_list names, paths;
} model_files;

typedef struct model_plan {
    bool answered; /* after --help or --version there is no more to do */
    const char *graph;
    model_files inputs, outputs, variables;
    cli_list bounds; /* a path for each output, or none */
    bool read_inputs, evaluate, write, precise, read_variables, dump;
    int width, precision; /* of dumped floats */
} model_plan;

/* Reads the command line and the descriptor. The level goes into the app's context. */
bool model_read_plan(cli_app *app, int argc, char **argv, model_plan *plan);

#endif
