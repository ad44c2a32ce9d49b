/* One piece of work for a front end: its options, what it has loaded, the files that it writes, and why it failed.
 *
 * In this layer, a function that takes a session, or a test of one, returns false or NULL after recording a failure.
 * The first failure sticks. So does a lack of memory in the arena: code that can carry on does, since nothing is
 * computed, started or written afterwards. A session serves one thread at a time. */
#ifndef NNREF_HARNESS_SESSION_H
#define NNREF_HARNESS_SESSION_H

#include <nnref/target.h>

#include "harness/paths.h"

typedef enum harness_layout { HARNESS_OWN_LAYOUT, HARNESS_NCHW, HARNESS_NHWC } harness_layout;

/* What the user has chosen. A member that is not NULL takes the place of a case's own. */
typedef struct harness_options {
    nnref_context *context; /* has libnnref's options, such as the limits */
    const char *level, *profiles, *extensions, *dim_params, *compute_type, *arithmetic, *kernels;
    const char *tosa_version; /* but not of a YAML case's, whose arguments were written for it */
    const nnref_target *target;
    const nnref_criterion *tolerance;
    bool strict;
    bool identify;          /* comparisons search for the arithmetic */
    bool charts;            /* comparisons get histograms and heat maps */
    const char *case_name;  /* only cases of this name count */
    size_t shard, n_shards; /* only part K, from 1, of N counts; zeros for all */
    /* How a dump is stored and paired. Zeros leave it as the model has it, and by name. */
    harness_layout layout;
    int64_t pad_to;
    bool matches_values;
    const char *map, *save_map;
} harness_options;

/* What a program offers to long work. Any may be NULL. */
typedef struct harness_hooks {
    bool (*interrupted)(void);
    nnref_progress_fn *show_progress;
    void (*hold_signals)(void); /* from now on, an interruption must wait for the cleaning up */
} harness_hooks;

typedef struct harness_session {
    harness_options options;
    harness_hooks hooks;
    nnref_status status;
    const char *message;
    nnref_error error; /* for the calls that harness_check() takes */
    /* These last until harness_close(). */
    nnref_arena arena;
    nnref_cases *cases;
    nnref_graph *graph;
    nnref_target *target;
    struct nnref_loader **loaders; /* of tensor files */
    size_t n_loaders;
    harness_list sources; /* the files that were read */
    nnref_batch *batch;
} harness_session;

/* A session with the options and hooks of `parent`, which may be NULL and must outlive it. NULL if memory is short. */
harness_session *harness_open(const harness_session *parent);
/* Also discards unfinished files. NULL is allowed. */
void harness_close(harness_session *session);

/* Sets an option of libnnref's or one of the struct's, from a text that must outlive the session. For a value that
 * it does not take, no failure is recorded: each front end has its own name for the option. */
bool harness_set_option(harness_session *session, const char *name, const char *value);

/* Records that the work cannot be done as it was asked for. */
bool harness_fail(harness_session *session, const char *format, ...) NNREF_PRINTF(2, 3);
/* True for NNREF_OK; else records the status with `message`. */
bool harness_require_ok(harness_session *session, nnref_status status, const char *message);
/* The same for a call that was given the session's `error`. */
bool harness_check(harness_session *session, nnref_status status);
/* Returns `memory`, and records a failure if that is NULL. */
void *harness_need(harness_session *session, void *memory);
/* Whether anything has failed. If so, `status` and `message` say what. */
bool harness_failed(harness_session *session);

bool harness_interrupted(const harness_session *session);
void harness_show_progress(const harness_session *session, double done, double total);
/* Seconds on a clock that never jumps. */
double harness_now(void);

/* Notes the files that a case was read from. */
void harness_add_sources(harness_session *session, const nnref_case *a_case);
/* A file without cases is a failure. */
bool harness_load_cases(harness_session *session, const char *path);
/* Replaces the session's target, which becomes that of its options. */
bool harness_load_target(harness_session *session, const char *name_or_path);
/* A loader with the options' limits, which lasts as long as the session. */
struct nnref_loader *harness_new_loader(harness_session *session);
/* Notes the files that it has read, and records its failure, if any. */
bool harness_check_loader(harness_session *session, const struct nnref_loader *loader);
const nnref_tensor *harness_load_tensor(harness_session *session, const char *path, const nnref_tensor *like);

/* Starts a new batch of files, none of which may replace a source. */
bool harness_open_batch(harness_session *session, const char *folder);
/* Adds a file to the batch, unless `path` is NULL. A text that is NULL stands for a lack of memory. */
bool harness_add_text(harness_session *session, const char *path, const char *text);
void harness_discard_batch(harness_session *session);
bool harness_commit_batch(harness_session *session);
/* A whole batch, of one case. */
bool harness_write_sample(harness_session *session, const char *folder, const nnref_sample *sample,
                          nnref_case_format format);

#endif
