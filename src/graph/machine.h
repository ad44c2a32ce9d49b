/* Running a planned graph. Each operator is checked again just before it runs, with every size and value known, unless
 * an instance has kept the outcome. */
#ifndef NNREF_GRAPH_MACHINE_H
#define NNREF_GRAPH_MACHINE_H

#include "graph/memo.h"

struct nnref_instance {
    const nnref_context *context;
    const nnref_graph *graph;
    nnref_arena arena;
    nnref_array **values;  /* of each variable, detached; NULL until it is written */
    nnref_tensor *tensors; /* the same, for callers */
    nnref_spares spares;
    nnref_memo memo;
};

/* One run, in one mode. A comparison steps several side by side. Arrays of references hold NULL where there is none. */
typedef struct nnref_machine {
    nnref_plan *plan;
    nnref_job *job;
    nnref_mode mode;
    nnref_array ***wires;    /* for each block, its wires' values; blocks do not recurse, so one set each will do */
    nnref_array **variables; /* the run's own values of them, until it commits */
    bool *declared;          /* whether a VARIABLE operator has run for each */
    bool simulates;          /* in the precise mode: its operators give nnref_op_sample()'s results, from `seed` */
    uint64_t seed;
    nnref_array *const *constants; /* NULL, or those of the instance's memo */
} nnref_machine;

/* Plans the instance's graph, and refuses a run that is illegal or known to pass a limit. One that is
 * unsupported is left to the caller. */
nnref_status nnref_plan_run(nnref_plan *plan, nnref_job *job, const nnref_instance *instance,
                            const nnref_request *request);

/* Gives the entry its inputs and the variables their values. nnref_machine_end() is due even on failure. */
nnref_status nnref_machine_begin(nnref_machine *m, nnref_plan *plan, const nnref_instance *instance, nnref_mode mode);
void nnref_machine_end(nnref_machine *m);
/* Hands the variables' values to the instance, all or none. */
nnref_status nnref_machine_commit(nnref_machine *m, nnref_instance *instance);

/* A wire's value, still the machine's; NULL with the job failed. */
nnref_array *nnref_machine_read(nnref_machine *m, const nnref_block *block, size_t wire);
/* Takes over a reference. */
void nnref_machine_write(nnref_machine *m, const nnref_block *block, size_t wire, nnref_array *value);
/* Takes over the references in `out`, which is in the validator's order, and leaves NULL there. */
void nnref_machine_write_outputs(nnref_machine *m, const nnref_block *block, const nnref_vertex *vertex,
                                 const nnref_step *step, nnref_array **out);

/* Checks a node against its inputs' values. Gives those in the validator's order, or NULL with the job failed. */
nnref_array **nnref_machine_check(nnref_machine *m, const nnref_block *block, size_t node, nnref_step *step);
/* The same values, of a node that has been checked. */
nnref_array **nnref_machine_inputs(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step);
/* Runs a checked node, and writes its output wires. */
nnref_status nnref_machine_run(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                               nnref_array *const *in);
/* Checks a node, and runs it. */
nnref_status nnref_machine_step(nnref_machine *m, const nnref_block *block, size_t node);
/* Frees the values that nothing after place `at` in the block's order needs. */
void nnref_machine_sweep(nnref_machine *m, const nnref_block *block, size_t at);

/* These run the operators that need more than a kernel, and write their output wires. */
nnref_status nnref_run_control(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                               nnref_array *const *in);
nnref_status nnref_run_turns(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                             nnref_array *const *in);
nnref_status nnref_run_variable(nnref_machine *m, const nnref_block *block, size_t node, const nnref_step *step,
                                nnref_array *const *in);
/* Runs a block on `in`, and replaces the references in `out`, which may be the same array, with its outputs. */
nnref_status nnref_machine_call(nnref_machine *m, const nnref_block *block, nnref_array *const *in, nnref_array **out);
/* Fails the job if the condition has not one element, which validation may not have known. */
bool nnref_is_true(nnref_job *job, const char *argument, const nnref_array *condition);
/* Counts a turn of a loop against the limits. */
nnref_status nnref_count_turn(nnref_job *job);
/* A variable's value, as nnref_machine_read(). */
nnref_array *nnref_variable_value(nnref_machine *m, size_t variable);

/* A run that succeeded has settled every condition: this removes them from the result. */
void nnref_settle_conditions(nnref_result *result);

#endif
