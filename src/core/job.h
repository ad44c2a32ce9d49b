/* The state of one call into the library: its result so far, its memory and its limits. */
#ifndef NNREF_CORE_JOB_H
#define NNREF_CORE_JOB_H

#include <fenv.h>
#include <inttypes.h>

#include "core/context.h"
#include "core/quant.h"
#include "core/result.h"

/* The operator that findings are charged to. */
typedef struct nnref_site {
    const char *op, *block, *tensor, *location;
    int64_t node;
    nnref_tosa_version version; /* 0, unless it follows another version's rules than the graph around it */
} nnref_site;

/* Large allocations that are over, kept for the next arrays. An instance keeps them from run to run. */
typedef struct nnref_spares {
    size_t count;
    struct nnref_array *blocks[16];
} nnref_spares;

/* The rules and operators, which lie in the layers above. */
typedef struct nnref_tables {
    const nnref_rule *(*find_rule)(const char *id);
    const nnref_op *(*find_op)(const char *name);
} nnref_tables;

typedef struct nnref_job {
    const nnref_context *context;
    const nnref_tables *tables;
    nnref_result *result;
    nnref_status status; /* the first failure; read it through nnref_job_status() */
    nnref_site site;
    nnref_arena arena;   /* lasts as long as the job */
    nnref_arena scratch; /* lasts for one operator */
    struct nnref_array *temporaries;
    struct nnref_symbols *symbols; /* the unknown sizes, if there are any */
    const char *afterword;         /* NULL, or the end of the next finding's message */
    bool running;                  /* validation is over, so there are no more conditions to list */
    bool tentative;                /* the operator may never run, so nothing follows from its conditions */
    nnref_spares spares;
    struct nnref_kept *kept;       /* the operator's, if an instance keeps any */
    struct nnref_scaler *scaler;   /* NULL, or the RESCALE that alone reads the operator's output */
    struct nnref_helpers *helpers; /* NULL until a loop is shared */
    int threads;                   /* 0 until nnref_thread_count() has decided */
    double loop_steps;             /* of all its loops so far */
    int64_t memory, peak_memory, max_memory, iterations;
    double work, done, total; /* steps charged against the limit; steps over, and expected, for progress */
    /* Arm's bounds files, and so its tests' criteria, raise a bias to the output type's smallest normal, and give each
     * part of a complex input its own greatest magnitude. This asks for the specification's bounds instead. */
    bool bounds_by_the_text;
    uint64_t seed; /* of the random errors of a kernel that simulates them */
    /* Since a comparison last cleared them: an operator has taken the context's kernels; nnref lacks them for one. */
    bool took_kernels, lacked_kernels;
    fenv_t callers_fenv;
} nnref_job;

/* Between these two, the floating-point environment is the default one. nnref_job_end() is due even on failure. */
nnref_status nnref_job_begin(nnref_job *job, const nnref_context *context, const nnref_tables *tables);
nnref_status nnref_job_end(nnref_job *job, nnref_result **result);

/* NNREF_OK until something has failed, an arena included. Findings alone do not change it. */
nnref_status nnref_job_status(nnref_job *job);
/* Records a failure, unless there is an earlier one, and returns the job's status. */
nnref_status nnref_job_fail(nnref_job *job, nnref_status status, const char *format, ...) NNREF_PRINTF(3, 4);
/* Fails the job as NNREF_ILLEGAL if the findings so far forbid running. */
nnref_status nnref_job_require_legal(nnref_job *job);

/* Adds a finding at the current site, for the caller to give a rule and a message. NULL if memory is short. */
nnref_finding *nnref_job_add_finding(nnref_job *job, nnref_verdict verdict, const char *argument);
/* The version of TOSA whose rules count at the current site. */
nnref_tosa_version nnref_job_version(const nnref_job *job);
/* Whether that version has the rule. */
bool nnref_job_has_rule(const nnref_job *job, const char *rule);
/* Adds a finding at the current site, with the rule's verdict. NULL if memory is short. */
nnref_finding *nnref_job_report(nnref_job *job, const char *rule, const char *argument, const char *format, ...)
    NNREF_PRINTF(4, 5);
/* Adds a finding that `rule` holds only if `condition` does. */
void nnref_job_condition(nnref_job *job, const char *rule, const char *argument, const char *condition);
/* Adds a warning. `tensor` may be NULL. */
void nnref_job_warn(nnref_job *job, const char *id, const char *tensor, const char *format, ...) NNREF_PRINTF(4, 5);

/* An operator's attributes with LITERT replaced by the kernels that it stands for now. */
nnref_rounding nnref_job_rounding(nnref_job *job, nnref_rounding rounding);

/* Refuses work or memory past the limits. Only nnref_job_charge() counts it as used. */
nnref_status nnref_job_afford(nnref_job *job, double steps, double bytes);
nnref_status nnref_job_charge(nnref_job *job, double steps);
/* Tells the caller that more steps are over; it may cancel. */
nnref_status nnref_job_progress(nnref_job *job, double steps);

/* A progress callback for a job within another, which is `user`. The caller sees no progress then, but can cancel. */
bool nnref_keep_going(void *user, double done, double total);

/* Copies a caller's size-prefixed struct, whose first release ended at `first_size`. False if it cannot be used. */
bool nnref_import(void *ours, size_t our_size, const void *theirs, size_t first_size);

#endif
