/* The lists of rules. Each ends with an entry that has no id. Ids are added, never changed or reused. */
#ifndef NNREF_CORE_RULES_H
#define NNREF_CORE_RULES_H

#include <nnref/tables.h>

extern const nnref_rule nnref_common_rules[], nnref_tosa_rules[], nnref_nn_rules[], nnref_nn_window_rules[];

#endif
