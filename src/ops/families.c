/* The rows and the rule ids of every family, in each operator set that has it. */
#include "base/words.h"
#include "ops/op.h"

/* The order of the rules is that of a generated suite's illegal cases, so add to the end. */
/* clang-format off */
#define FAMILIES(X) \
    X(tosa_window) X(tosa_matrix) X(tosa_transform) X(tosa_reduce) X(tosa_elementwise) \
    X(tosa_convert) X(tosa_layout) X(tosa_index) X(tosa_resize) X(tosa_control) X(tosa_shape) \
    X(nn_reduce) X(nn_elementwise) X(nn_norm) X(nn_resize) X(nn_layout) \
    X(nn_recurrent) X(nn_convert) X(nn_window) X(nn_matrix) \
    X(nn_index) X(nn_transform) X(nn_control) X(nn_random)
/* clang-format on */

#define DECLARE(family)                                                                                                \
    extern const nnref_op nnref_##family##_ops[];                                                                      \
    extern const nnref_rule nnref_##family##_rules[];
#define ROWS_OF(family) nnref_##family##_ops,
#define RULES_OF(family) nnref_##family##_rules,

FAMILIES(DECLARE)
extern const nnref_rule nnref_general_rules[];

/* Each list ends with an entry that has no name or id. Ids are added, never changed or reused. */
static const nnref_op *const rows[] = {FAMILIES(ROWS_OF)};
static const nnref_rule *const rules[] = {nnref_general_rules, FAMILIES(RULES_OF)};

const nnref_op *nnref_op_at(size_t index)
{
    for (size_t i = 0; i < NNREF_COUNT(rows); i++)
        for (const nnref_op *op = rows[i]; op->name; op++)
            if (index-- == 0)
                return op;
    return NULL;
}

/* One letter rules out most names. */
const nnref_op *nnref_op_find(const char *name)
{
    const size_t place = strlen("nn.");

    if (!name || strlen(name) <= place)
        return NULL;
    for (size_t i = 0; i < NNREF_COUNT(rows); i++)
        for (const nnref_op *op = rows[i]; op->name; op++)
            if (nnref_lower(name[place]) == op->name[place] && nnref_same_word(name, op->name))
                return op;
    return NULL;
}

/* The families' lists of rules, and then the definitions'. NULL past the last. */
static const nnref_rule *rule_list(size_t index)
{
    if (index < NNREF_COUNT(rules))
        return rules[index];
    index -= NNREF_COUNT(rules);
    for (size_t i = 0; i < NNREF_COUNT(rows); i++)
        for (const nnref_op *op = rows[i]; op->name; op++)
            if (op->rules && index-- == 0)
                return op->rules;
    return NULL;
}

const nnref_rule *nnref_rule_at(size_t index)
{
    const nnref_rule *rule;

    for (size_t i = 0; (rule = rule_list(i)) != NULL; i++)
        for (; rule->id; rule++)
            if (index-- == 0)
                return rule;
    return NULL;
}

const nnref_rule *nnref_rule_find(const char *id)
{
    const nnref_rule *rule;

    for (size_t i = 0; id && (rule = rule_list(i)) != NULL; i++)
        for (; rule->id; rule++)
            if (strcmp(rule->id, id) == 0)
                return rule;
    return NULL;
}

const nnref_tables nnref_all_tables = {.find_rule = nnref_rule_find, .find_op = nnref_op_find};
