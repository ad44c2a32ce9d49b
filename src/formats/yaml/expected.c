/* What a case expects: its verdict, its rules, its report, its outputs' values and how closely they must match. */
#include <math.h>
#include <nnref/target.h>
#include <string.h>

#include "base/words.h"
#include "files/yaml/number.h"
#include "formats/yaml/case.h"

static bool read_verdict(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_verdict *verdict)
{
    nnref_guess guess = {.word = nnref_yaml_text(yaml, node, "a verdict, such as error")};

    if (!guess.word)
        return false;
    for (int known = NNREF_VALID; known <= NNREF_ERROR; known++) {
        *verdict = (nnref_verdict)known;
        if (nnref_same_word(guess.word, nnref_verdict_name(*verdict)))
            return true;
        nnref_guess_offer(&guess, nnref_verdict_name(*verdict));
    }
    return nnref_yaml_unknown(yaml, node, "verdict", guess.best);
}

static const char *read_rule(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    const nnref_target *target = c->made.target;
    nnref_guess guess = {.word = nnref_yaml_text(c->yaml, node, "a rule's id")};

    if (!guess.word)
        return NULL;
    const nnref_rule *rule = nnref_rule_find(guess.word);
    if (rule)
        return rule->id;
    for (size_t i = 0; target && i < target->n_rules; i++)
        if (nnref_same_word(guess.word, target->rules[i]->id))
            return target->rules[i]->id;
    for (size_t i = 0; target && i < target->n_rules; i++)
        nnref_guess_offer(&guess, target->rules[i]->id);
    for (size_t i = 0; nnref_rule_at(i); i++)
        nnref_guess_offer(&guess, nnref_rule_at(i)->id);
    nnref_yaml_unknown(c->yaml, node, "rule", guess.best);
    return NULL;
}

static const char *read_phrase(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    const char *text = nnref_yaml_text(c->yaml, node, "a text");

    if (text && (!*text || strchr(text, '\n'))) {
        nnref_yaml_fail(c->yaml, node, "expected a part of one line of the report");
        return NULL;
    }
    return nnref_arena_text(&c->yaml->loader->arena, text);
}

/* One text, or a list of them. */
static bool read_texts(nnref_yaml_case *c, const nnref_yaml_node *node,
                       const char *(*read)(nnref_yaml_case *, const nnref_yaml_node *), const char *const **list,
                       size_t *count)
{
    if (!node)
        return true;
    *count = nnref_yaml_count(node);
    const char **texts = NNREF_LOADER_NEW(c->yaml->loader, const char *, *count);
    for (size_t i = 0; texts && i < *count; i++) {
        texts[i] = read(c, nnref_yaml_item(node, i));
        if (!texts[i])
            return false;
    }
    *list = texts;
    return texts != NULL;
}

static bool read_bounds(nnref_yaml *yaml, const nnref_yaml_node *node, nnref_criterion *criterion)
{
    static const char *const keys[] = {"ulp", "atol", "rtol", NULL};
    nnref_attr *params = NNREF_LOADER_NEW(yaml->loader, nnref_attr, NNREF_COUNT(keys));
    double *values = NNREF_LOADER_NEW(yaml->loader, double, NNREF_COUNT(keys));

    if (!params || !values || !nnref_yaml_check_keys(yaml, node, "auto, spec, exact, or {ulp, atol, rtol}", keys))
        return false;
    for (size_t i = 0; keys[i]; i++) {
        const nnref_yaml_node *bound = nnref_yaml_get(node, keys[i]);
        if (!bound)
            continue;
        nnref_yaml_number number = nnref_yaml_number_of(bound);
        if ((number.kind != NNREF_YAML_INT && number.kind != NNREF_YAML_FLOAT) || !isfinite(number.value) ||
            number.value < 0)
            return nnref_yaml_expected(yaml, bound, "a finite number, 0 or more");
        values[i] = number.value;
        params[criterion->n_params++] = (nnref_attr){keys[i], NNREF_ATTR_FLOAT, 1, &values[i]};
    }
    criterion->mode = "tolerance";
    criterion->params = params;
    return criterion->n_params > 0 || nnref_yaml_fail(yaml, node, "a tolerance needs ulp, atol or rtol");
}

static bool read_tolerance(nnref_yaml_case *c, const nnref_yaml_node *node, const char *tensor)
{
    static const char *const modes[] = {"auto", "spec", "exact"};
    nnref_criterion criterion = {.tensor = tensor};

    if (!node)
        return true;
    for (size_t i = 0; nnref_yaml_is_scalar(node) && i < NNREF_COUNT(modes); i++)
        if (nnref_same_word(node->text, modes[i]))
            criterion.mode = modes[i];
    if (!criterion.mode && !read_bounds(c->yaml, node, &criterion))
        return false;
    return NNREF_APPEND(&c->yaml->loader->arena, c->made.criteria, c->made.n_criteria, &criterion);
}

bool nnref_yaml_read_expectation(nnref_yaml_case *c, const nnref_yaml_node *node)
{
    const nnref_yaml_node *expect = nnref_yaml_get(node, "expect");

    return (!expect || read_verdict(c->yaml, expect, &c->made.expect)) &&
           read_texts(c, nnref_yaml_get(node, "rules"), read_rule, &c->made.rules, &c->made.n_rules) &&
           read_texts(c, nnref_yaml_get(node, "inside"), read_rule, &c->made.inside, &c->made.n_inside) &&
           read_texts(c, nnref_yaml_get(node, "says"), read_phrase, &c->made.says, &c->made.n_says) &&
           read_texts(c, nnref_yaml_get(node, "omits"), read_phrase, &c->made.omits, &c->made.n_omits) &&
           read_tolerance(c, nnref_yaml_get(node, "tolerance"), NULL);
}

bool nnref_yaml_expect_output(nnref_yaml_case *c, const nnref_yaml_node *node, const nnref_tensor *value)
{
    if (value->data && !NNREF_APPEND(&c->yaml->loader->arena, c->made.expected, c->made.n_expected, value))
        return false;
    return read_tolerance(c, nnref_yaml_get(node, "tolerance"), value->name);
}
