/* Branches, loops, variables, and operators that the caller computes. */
#ifndef NNREF_FAMILIES_CONTROL_H
#define NNREF_FAMILIES_CONTROL_H

#include "families/family.h"

typedef struct nnref_custom_attrs {
    const char *operator_name, *domain_name;
    nnref_ints implementation_attrs;
} nnref_custom_attrs;

typedef struct nnref_control_attrs {
    const char *then_graph, *else_graph, *cond_graph, *body_graph;
} nnref_control_attrs;

typedef struct nnref_variable_attrs {
    const char *name;
    nnref_ints var_shape;
    nnref_dtype type;
    nnref_literal initial_value;
} nnref_variable_attrs;

nnref_check_fn nnref_check_custom, nnref_check_cond_if, nnref_check_while_loop;
nnref_check_fn nnref_check_variable, nnref_check_variable_write, nnref_check_variable_read;

nnref_kernel nnref_plain_custom;

#endif
