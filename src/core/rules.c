#include "core/rules.h"

#include <string.h>

static const nnref_rule *const lists[] = {nnref_common_rules, nnref_tosa_rules, nnref_nn_rules, nnref_nn_window_rules};

const nnref_rule *nnref_rule_at(size_t index)
{
    for (size_t i = 0; i < NNREF_COUNT(lists); i++)
        for (const nnref_rule *rule = lists[i]; rule->id; rule++)
            if (index-- == 0)
                return rule;
    return NULL;
}

const nnref_rule *nnref_rule_find(const char *id)
{
    for (size_t i = 0; id && i < NNREF_COUNT(lists); i++)
        for (const nnref_rule *rule = lists[i]; rule->id; rule++)
            if (strcmp(rule->id, id) == 0)
                return rule;
    return NULL;
}
