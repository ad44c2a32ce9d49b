/* A case made ready for the library: its settings, its inputs and the tensors that it makes. */
#ifndef NNREF_CLI_SUBJECT_H
#define NNREF_CLI_SUBJECT_H

#include "cli/commands/commands.h"

typedef struct cli_subject {
    const nnref_case *a_case;
    const cli_settings *settings;
    const nnref_block *entry;
    nnref_context *context;
    nnref_tensor *inputs; /* as many as the case has */
    nnref_arena arena;
    const nnref_target *target; /* NULL if there is none */
    bool judged_itself;         /* the last comparison was of the case's own expected values */
    /* From cli_subject_infer(): the outputs and the intermediates, without values. */
    nnref_tensor *made;
    size_t n_made;
    nnref_names made_names;
} cli_subject;

/* The part of a command that works on one case. Returns the exit status. */
typedef int cli_subject_fn(cli_app *app, cli_subject *subject);

void cli_subject_open(cli_subject *subject, const nnref_context *base, const cli_settings *settings,
                      const nnref_case *a_case);
void cli_subject_close(cli_subject *subject);
/* Loads the first operand, and calls `work` on each case that --case allows, with the files of --input. Unless
 * `several`, that must be one case. Returns the worst exit status. */
int cli_each_subject(cli_app *app, const cli_settings *settings, bool several, cli_subject_fn *work);

/* The case's only operator besides constants, or NULL. */
const char *cli_subject_op(const cli_subject *subject);
nnref_request cli_subject_request(const cli_subject *subject);
nnref_status cli_subject_compare(cli_subject *subject, const nnref_tensor *actual, size_t n_actual, uint64_t flags,
                                 nnref_result **result);
/* Validates, and fills `made`. */
nnref_status cli_subject_infer(cli_subject *subject, nnref_result **result);
/* A tensor that cli_subject_infer() saw, or NULL. */
const nnref_tensor *cli_subject_made(const cli_subject *subject, const char *name);
/* As cli_fail(), for a name that is not among those. */
bool cli_fail_not_made(cli_app *app, const cli_subject *subject, const char *name);

/* The name of an input that has no values, or NULL. */
const char *cli_subject_lacks(const cli_subject *subject);
bool cli_check_values(cli_app *app, const cli_subject *subject);
/* Reports a call that did not end in NNREF_OK, with its findings. Returns the exit status. */
int cli_report_refusal(cli_app *app, const cli_subject *subject, const nnref_result *result);

/* The file in which a tensor is kept, before escaping: its ofm_file, or NAME.npy. */
const char *cli_file_of(cli_subject *subject, const char *tensor);
const char *cli_escape_file(nnref_arena *arena, const char *file);
/* Splits NAME=FILE at the first '=' that follows a known name, since both may hold one. Returns FILE, or NULL. */
const char *cli_split_binding(nnref_arena *arena, const nnref_names *names, const char *text, size_t *number);

bool cli_is_constant(const nnref_node *node);

#endif
