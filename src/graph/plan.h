/* Validating a graph, which also settles the order of its operators and the lifetimes of its tensors. */
#ifndef NNREF_GRAPH_PLAN_H
#define NNREF_GRAPH_PLAN_H

#include "graph/graph.h"

/* What holds of a node, or of one in the blocks that it runs. */
typedef struct nnref_node_plan {
    const char *lacks; /* NULL, or the message of a finding that makes it unsupported */
    bool draws;        /* random numbers */
} nnref_node_plan;

typedef struct nnref_block_plan {
    enum { NNREF_BLOCK_UNSEEN, NNREF_BLOCK_OPEN, NNREF_BLOCK_DONE } state;
    size_t *order;        /* of the nodes */
    size_t *last_use;     /* for each wire, the last place in `order` that needs it; NNREF_NONE for an output */
    bool *decides_shapes; /* for each wire: whether a parameter is computed from its values */
    nnref_operand *known; /* for each wire */
    nnref_node_plan *nodes;
    const nnref_operand *arguments; /* NULL, or those of the scope's `call`; they last no longer than it */
    nnref_interface interface;
    int64_t height;             /* the deepest nesting of blocks inside this one */
    const nnref_vertex *caller; /* a node that runs it... */
    size_t outer;               /* ...and that node's block */
    bool shared;                /* other nodes run it too */
} nnref_block_plan;

typedef struct nnref_plan {
    nnref_scope scope; /* first, so that its callbacks can find the plan */
    nnref_job *job;
    const nnref_graph *graph;
    nnref_request request;
    const nnref_tensor **given; /* for each wire of the entry, the caller's input or NULL */
    nnref_tensor *inputs;       /* what is known of each input of the entry; it lasts until the first operator */
    nnref_block_plan *blocks;
    nnref_operand *variables; /* each has a name once it is declared */
    int64_t depth;            /* of the block being validated */
    double largest;           /* the bytes of the largest tensor that the entry is known to compute */
    size_t draws;             /* the random operators so far */
    size_t tolerated;         /* faults so far */
    bool observed, dynamic;
    bool is_kept; /* for later runs, by an instance */
    bool for_run; /* some faults are tolerated, and some are left for the run to meet */
    /* Validates a block. An operator that runs one calls back through this. */
    void (*plan_block)(struct nnref_plan *plan, const nnref_block *block);
} nnref_plan;

/* Validates, and puts the inferred outputs in the job's result. Only if `observed`, which a plan for a run is not, is
 * the request's observer called and the context's `dynamic` heeded. Findings alone do not fail the job. */
nnref_status nnref_plan_graph(nnref_plan *plan, nnref_job *job, const nnref_graph *graph, const nnref_request *request,
                              bool observed);

/* False if the caller's request, which may be NULL, cannot be used. */
bool nnref_import_request(nnref_request *own, const nnref_request *request);
/* Gives a kept plan the request of another run, and fills in `given`. */
nnref_status nnref_plan_rebind(nnref_plan *plan, const nnref_request *request);
/* Puts the inferred outputs in the job's result. */
void nnref_plan_publish_outputs(const nnref_plan *plan);

/* The values of a wire of the entry, if they last as long as a kept plan; else NULL. */
static inline const nnref_view *nnref_plan_kept_values(const nnref_plan *plan, size_t wire)
{
    const nnref_view *values = &plan->blocks[0].known[wire].values;
    const nnref_wire *w = plan->graph->blocks[0]->wires[wire];

    return plan->is_kept && values->data && !w->is_input && w->variable == NNREF_NONE ? values : NULL;
}

/* The wire that a caller's tensor stands for, by name or else by its `index` among `ports`; NNREF_NONE with the job
 * failed if there is none, or if the tensor is ill described. */
size_t nnref_plan_match(const nnref_plan *plan, const nnref_tensor *tensor, size_t index, const size_t *ports,
                        size_t n_ports);

/* Checks the blocks that a node names. Those of TOSA's operators are validated here, before the operator itself; for
 * the others it comes after their rules, which call the scope. */
void nnref_plan_check_callees(nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex);
/* The callbacks for the plan's scope. */
extern const nnref_scope nnref_plan_scope;
/* Whether all the blocks that a node runs were validated for it. */
bool nnref_plan_has_callees(const nnref_plan *plan, const nnref_vertex *vertex);

/* Whether declared shapes give way to inferred ones. */
static inline bool nnref_plan_tolerates_shapes(const nnref_plan *plan)
{
    return plan->for_run && plan->graph->tolerates_shapes;
}

/* Warns of a fault at the job's site that a run can do with. */
void nnref_plan_tolerate(nnref_plan *plan, const char *message);
/* Lets a name stand for a size, as nnref_dim_tie() does, but tolerates a conflict. */
void nnref_plan_tie_loosely(nnref_plan *plan, const char *name, nnref_dim dim);
/* Holds a node's declared outputs, and its tensors' types, against what is known once its outputs are. */
void nnref_plan_check_declarations(nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex);

/* Fills in `given` and `inputs`, and lets the names of sizes stand for those that the caller gave. */
void nnref_plan_describe_inputs(nnref_plan *plan);
/* Fills in each block's `caller`, `outer` and `shared`. */
void nnref_plan_find_callers(nnref_plan *plan);
/* Fills in `known` for a block's inputs. */
void nnref_plan_inputs(nnref_plan *plan, const nnref_block *block);
/* Takes out of a shared block's interface the sizes that may differ from call to call. */
void nnref_plan_share_block(nnref_plan *plan, const nnref_block *block);

/* Fills in `order` and `last_use`, and reports cycles. */
void nnref_plan_order(nnref_plan *plan, const nnref_block *block);

/* Charges later findings to a node, or with NNREF_NONE to the block alone. */
void nnref_plan_locate(const nnref_plan *plan, const nnref_block *block, size_t node);
void nnref_plan_locate_wire(const nnref_plan *plan, const nnref_block *block, const nnref_wire *wire);

/* One operator, checked. It lasts until nnref_job_tidy(). */
typedef struct nnref_step {
    nnref_validator v;
    size_t *input_slots, *output_slots; /* of each edge, in v.in and v.out; NNREF_NONE if the edge is in error */
} nnref_step;

/* Checks a node of a known operator, given what is known of each input edge. */
void nnref_plan_check(const nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex,
                      nnref_operand *inputs, nnref_step *step);

/* Fills in `decides_shapes`, once `order` is settled. */
void nnref_plan_find_shape_values(nnref_plan *plan, const nnref_block *block);
bool nnref_edge_is_parameter(const nnref_vertex *vertex, size_t edge);
/* For each wire of the entry, whether planning may have read its values. It lasts until the next operator. */
bool *nnref_plan_find_values_read(const nnref_plan *plan);
/* Works out the values of a legal operator's short outputs, if they decide shapes. `inputs` are those of its edges. */
void nnref_plan_follow_values(const nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex,
                              const nnref_operand *inputs, nnref_step *step);

/* Shows a legal operator to the context's reviewer, if there is one. */
void nnref_plan_review(const nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex,
                       const nnref_step *step);
/* The same if the findings from `first_finding` on leave it legal, and records its placement. `step` is NULL for an
 * operator that could not be checked. */
void nnref_plan_place(const nnref_plan *plan, const nnref_block *block, const nnref_vertex *vertex,
                      const nnref_step *step, size_t first_finding);

#endif
