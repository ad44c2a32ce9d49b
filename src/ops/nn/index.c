/* The rows of the frameworks' indexing operators. */
#include "families/index.h"
#include "ops/nn/rows.h"

/* clang-format off */
const nnref_op nnref_nn_index_ops[] = {
    {0},
};
/* clang-format on */
