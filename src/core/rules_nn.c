/* Rules that only the framework layers have. */
#include "core/rules.h"

const nnref_rule nnref_nn_rules[] = {
    {"softmax.beta", NNREF_ERROR, "nnref", "beta is finite."},
    {0},
};
