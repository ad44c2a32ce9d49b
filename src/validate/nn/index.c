/* The frameworks' indexing operators. */
#include "families/index.h"
#include "validate/checks.h"

const nnref_rule nnref_nn_index_rules[] = {
    {0},
};
