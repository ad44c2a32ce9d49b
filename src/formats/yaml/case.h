/* The parts of the reader of YAML cases. docs/reference/case-files.md describes the format. */
#ifndef NNREF_FORMATS_YAML_CASE_H
#define NNREF_FORMATS_YAML_CASE_H

#include "files/yaml/tree.h"
#include "formats/places.h"
#include "formats/readers.h"

/* A case while it is being read. What it points to belongs to the loader. */
typedef struct nnref_yaml_case {
    nnref_yaml *yaml;
    nnref_case made;
    nnref_places *places;
} nnref_yaml_case;

/* A tensor's entry. The declaration has no values and may have unknown sizes; `value` is the same if there are no
 * values. Both belong to the loader. */
typedef struct nnref_yaml_tensor {
    nnref_tensor declared, value;
} nnref_yaml_tensor;

/* What a tensor's entry may or must have. */
enum {
    NNREF_YAML_NEEDS_TYPE = 1,
    NNREF_YAML_NEEDS_VALUES = 2,
    NNREF_YAML_TAKES_TOLERANCE = 4,
    NNREF_YAML_TAKES_VARIABLE = 8
};

/* tensor.c */
bool nnref_yaml_read_tensor(nnref_yaml *yaml, const nnref_yaml_node *node, const char *name, unsigned flags,
                            nnref_yaml_tensor *tensor);

/* values.c. Each reads its key's value into a tensor that starts as a copy of the declaration. */
bool nnref_yaml_read_data(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);
bool nnref_yaml_read_fill(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);
bool nnref_yaml_read_random(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);
bool nnref_yaml_read_file(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);
/* A list like `data`, or one number for every block. */
bool nnref_yaml_read_scales(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_tensor *tensor);

/* operator.c: what a single operator and a graph's node have in common. */
typedef struct nnref_yaml_operator {
    const char *name;
    const nnref_op *op; /* NULL if it is unknown, as the case expects */
    const nnref_attr *attrs;
    size_t n_attrs;
    nnref_node_places *places;
} nnref_yaml_operator;

/* Reads the keys `op` and `attrs`. `read->places` must be set. */
bool nnref_yaml_read_operator(nnref_yaml_case *c, const nnref_yaml_node *node, nnref_yaml_operator *read);
/* Checks the name of an argument, and notes its place. */
bool nnref_yaml_take_argument(nnref_yaml_case *c, const nnref_yaml_operator *read, nnref_role role,
                              const nnref_yaml_node *key);
/* False if `op` is NULL or has no such argument. */
bool nnref_yaml_find_argument(const nnref_op *op, nnref_role role, const char *name, nnref_argument *argument);

/* expected.c */
bool nnref_yaml_read_expectation(nnref_yaml_case *c, const nnref_yaml_node *node);
/* Notes the values and the tolerance of an output whose entry is `node`. */
bool nnref_yaml_expect_output(nnref_yaml_case *c, const nnref_yaml_node *node, const nnref_tensor *value);

/* call.c and graph.c: the two kinds of case. */
bool nnref_yaml_read_call(nnref_yaml_case *c, const nnref_yaml_node *node);
bool nnref_yaml_read_graph(nnref_yaml_case *c, const nnref_yaml_node *node);

#endif
