/* Graphs of operators: build one once, then validate it or run it any number of times. */
#ifndef NNREF_GRAPH_H
#define NNREF_GRAPH_H

#include <nnref/call.h>

/** Named blocks and variables. Building copies names, shapes and attributes but only borrows tensors' `data`, which
 *  must outlive the graph. Building reports misuse alone: a malformed graph is a matter for validation. The first
 *  failure of a building call sticks, and validation returns it, so a builder may check once at the end. */
typedef struct nnref_graph nnref_graph;
/** Operators with inputs and outputs: the graph's entry, a branch, or a loop's condition or body. Tensor names are
 *  local to it. It belongs to its graph. */
typedef struct nnref_block nnref_block;
/** A graph with the values of its variables, which last from run to run. From the second run on, it also keeps the
 *  validation and what is computed from constants, within `max_memory`. For one thread at a time. */
typedef struct nnref_instance nnref_instance;

/** Connects an operator's argument to a tensor. Frozen. */
typedef struct nnref_edge {
    const char *argument; /**< such as "input1"; NULL for the operator's next place */
    const char *tensor;
} nnref_edge;

/** The types that a file's format allows one of an operator's tensors, which may be fewer than nnref does. Frozen. */
typedef struct nnref_type_limit {
    const char *tensor;
    uint64_t dtypes; /**< a bit for each nnref_dtype */
    int64_t group;   /**< from 0 to 63. The operator's tensors of one group have one type */
} nnref_type_limit;

/** An operator in a block. Attributes such as `then_graph` name other blocks. */
typedef struct nnref_node {
    size_t size; /**< sizeof(nnref_node) */
    const char *op;
    const nnref_attr *attrs;
    size_t n_attrs;
    const nnref_edge *inputs;
    size_t n_inputs;
    const nnref_edge *outputs;
    size_t n_outputs;
    const char *location;    /**< NULL, or where the operator came from, for reports */
    const char *unsupported; /**< NULL, or a feature that a reader could not express; it makes the node unsupported */
    const char *malformed;   /**< NULL, or how the operator breaks the rules of its file's format; it makes an error */
    const char *tolerated;   /**< the same for a fault that runtimes overlook; a run only warns of it */
    const nnref_type_limit *type_limits;
    size_t n_type_limits;
    const char *origin; /**< NULL, or whose limits those are, such as "ONNX Add in opset 13" */
    /** The operator in its file's own terms, for a reviewer. From a .tflite file: `builtin`, such as "CONV_2D", and its
     *  options, by their names in the schema. Of the nodes that it became, all but the main one have `auxiliary`. The
     *  main one has the names of the builtin's `inputs` ("" if left out) and `outputs`; the `scale_counts` of these, in
     *  that order; and all their `scales` and `zero_points`. */
    const nnref_attr *origin_attrs;
    size_t n_origin_attrs;
} nnref_node;

/** An empty graph that allocates as `context` does. NULL if memory is short. */
NNREF_API nnref_graph *nnref_graph_new(const nnref_context *context);
/** A graph of one operator. Its inputs and outputs have the arguments' names, or NAME_0, NAME_1... for a list. Only
 *  types and shapes are taken from the call's tensors; every input counts as a compile-time constant. */
NNREF_API nnref_status nnref_graph_from_call(const nnref_context *context, const nnref_call *call, nnref_graph **graph);
/** Frees a graph. NULL is allowed. */
NNREF_API void nnref_graph_free(nnref_graph *graph);

/** Adds a block. The first one is the entry. NULL on failure; the functions below accept that, and fail too. */
NNREF_API nnref_block *nnref_graph_add_block(nnref_graph *graph, const char *name);
/** Adds a variable, with `data` as its first value, if any. nnref_block_bind_variable() gives access to it. */
NNREF_API nnref_status nnref_graph_add_variable(nnref_graph *graph, const nnref_tensor *variable);

/** Declares a tensor's type and shape. Inputs need this; an operator's outputs are checked against it, and inferred
 *  without it. With `data` the tensor is a constant or, if it is also an input of the entry, that input's default. */
NNREF_API nnref_status nnref_block_add_tensor(nnref_block *block, const nnref_tensor *tensor);
/** Makes a tensor the block's next input. */
NNREF_API nnref_status nnref_block_add_input(nnref_block *block, const char *tensor);
/** Makes a tensor the block's next output. */
NNREF_API nnref_status nnref_block_add_output(nnref_block *block, const char *tensor);
/** Adds an operator. Operators run in the order of adding, except that each waits for its inputs. */
NNREF_API nnref_status nnref_block_add_node(nnref_block *block, const nnref_node *node);
/** Gives a tensor a second name, by which requests, trials and nnref_block_tensor() find it too. Nothing changes if
 *  the block has that name already, so call it when the block is complete. */
NNREF_API nnref_status nnref_block_add_alias(nnref_block *block, const char *alias, const char *tensor);
/** Makes a tensor stand for a variable: any operator that takes it reads the variable, and any that gives it writes. */
NNREF_API nnref_status nnref_block_bind_variable(nnref_block *block, const char *tensor, const char *variable);

/** For formats in which a branch or loop may use the tensors around it; call it when the graph is complete. Where a
 *  block uses a name that it neither declares nor gives a value, it gets that tensor of the nearest block around it: a
 *  constant is repeated, a variable is bound, and any other becomes a further input of the operator and of its blocks.
 *  In TOSA that needs a declared type, and a loop also gets a further output for it. A block that several
 *  operators run is changed for the first alone. */
NNREF_API nnref_status nnref_graph_lift_captures(nnref_graph *graph);

/** For formats whose runtimes do not hold operators to their declared output shapes. Validation still does, but a run
 *  or a comparison goes by the inferred shapes, and warns where they differ. */
NNREF_API nnref_status nnref_graph_tolerate_shapes(nnref_graph *graph);

/** A block, the entry being 0; NULL past the last. */
NNREF_API const nnref_block *nnref_graph_block(const nnref_graph *graph, size_t index);
/** A variable that was added, with its first value; NULL past the last. */
NNREF_API const nnref_tensor *nnref_graph_variable(const nnref_graph *graph, size_t index);
/** The block's name. */
NNREF_API const char *nnref_block_name(const nnref_block *block);
/** An input, as declared; NULL past the last. */
NNREF_API const nnref_tensor *nnref_block_input(const nnref_block *block, size_t index);
/** An output, as declared (perhaps only a name); NULL past the last. */
NNREF_API const nnref_tensor *nnref_block_output(const nnref_block *block, size_t index);
/** The tensor of this name, as declared (perhaps only a name); NULL if nothing in the block mentions it. */
NNREF_API const nnref_tensor *nnref_block_tensor(const nnref_block *block, const char *name);
/** The name of the variable that a tensor stands for, or NULL. */
NNREF_API const char *nnref_block_variable_of(const nnref_block *block, const char *tensor);
/** An operator, in the order of adding; NULL past the last. Its edges name their arguments where that is possible. */
NNREF_API const nnref_node *nnref_block_node(const nnref_block *block, size_t index);

/** Sees an output of operator `node` of the entry block: inferred during validation, computed during a run. The
 *  tensor lasts only for the callback. Returns false to cancel. */
typedef bool nnref_observe_fn(void *user, size_t node, const nnref_tensor *tensor);

/** The arguments of one validation or run of a graph. */
typedef struct nnref_request {
    size_t size;                /**< sizeof(nnref_request) */
    const nnref_tensor *inputs; /**< by name; one without a name takes the input at its own index */
    size_t n_inputs;
    const nnref_tensor *outputs; /**< optional buffers that receive copies, bound like the inputs */
    size_t n_outputs;
    int64_t mode; /**< an nnref_mode */
    nnref_observe_fn *observe;
    void *user;
    uint64_t flags; /**< NNREF_REQUEST_* */
} nnref_request;

/** Validation tolerates what a run would, so that it infers the same shapes. */
#define NNREF_REQUEST_AS_RUN 1U
/** In a run, `observe` gets a copy of each tensor, and may change its values. Later operators then take those. */
#define NNREF_REQUEST_EDIT 2U

/** Validates every operator, and infers the outputs. `request` may be NULL, or give any of the inputs. */
NNREF_API nnref_status nnref_graph_validate(const nnref_context *context, const nnref_graph *graph,
                                            const nnref_request *request, nnref_result **result);
/** Validates and runs a graph once, with its variables at their first values. Outputs behave as in nnref_run(). */
NNREF_API nnref_status nnref_graph_run(const nnref_context *context, const nnref_graph *graph,
                                       const nnref_request *request, nnref_result **result);

/** An instance of a graph, which must outlive it and stay unchanged, with its constants' data. NULL if memory is short.
 */
NNREF_API nnref_instance *nnref_instance_new(const nnref_context *context, const nnref_graph *graph);
/** Frees an instance. NULL is allowed. */
NNREF_API void nnref_instance_free(nnref_instance *instance);
/** As nnref_graph_run(), but variables keep their values. A run that fails leaves them as they were. */
NNREF_API nnref_status nnref_instance_run(nnref_instance *instance, const nnref_request *request,
                                          nnref_result **result);
/** Copies a value into the variable of the same name, whose type and shape it must have. */
NNREF_API nnref_status nnref_instance_set_variable(nnref_instance *instance, const nnref_tensor *value);
/** A variable's value, until the instance next changes (fp64 after a precise run); NULL if there is none yet. */
NNREF_API const nnref_tensor *nnref_instance_variable(const nnref_instance *instance, const char *name);

#endif
