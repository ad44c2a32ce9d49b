/* Completing a profile that has been read, and the public functions on it. */
#include "target/profile.h"

#include <string.h>

#include "base/words.h"
#include "files/error.h"

nnref_profile_op *nnref_profile_find_op(const nnref_profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->n_ops; i++)
        if (nnref_same_word(name, profile->ops[i].op.name))
            return &profile->ops[i];
    return NULL;
}

static bool applies_to(const nnref_profile_rule *rule, const char *op)
{
    for (size_t i = 0; i < rule->n_ops; i++)
        if (strcmp(rule->ops[i], op) == 0)
            return true;
    return !rule->ops;
}

static bool add_duty(nnref_checker *checker, nnref_profile_op *op, const nnref_profile_rule *rule)
{
    const nnref_term *const terms[] = {rule->when, rule->defer_if, rule->message, rule->hint};
    const char *const keys[] = {"when", "defer_if", "message", "hint"};

    checker->op = &op->op;
    checker->rule = rule->about.id;
    checker->first_argument = NULL;
    if (!nnref_term_check(checker, rule->require, "require"))
        return false;
    nnref_duty duty = {rule, checker->first_argument};
    for (size_t i = 0; i < NNREF_COUNT(terms); i++)
        if (terms[i] && !nnref_term_check(checker, terms[i], keys[i]))
            return false;
    op->duties = nnref_arena_grow(&checker->loader->arena, op->duties, op->n_duties, sizeof duty);
    if (!op->duties)
        return false;
    op->duties[op->n_duties++] = duty;
    return true;
}

static const char *text_of(const nnref_term *term)
{
    return term ? term->origin->text : NULL;
}

static bool complete_rule(nnref_checker *checker, const nnref_profile *profile, nnref_profile_rule *rule)
{
    nnref_target_rule *about = &rule->about;
    const char **names = NNREF_LOADER_NEW(checker->loader, const char *, rule->ops ? rule->n_ops : profile->n_ops);

    for (size_t i = 0; names && i < profile->n_ops; i++) {
        if (!applies_to(rule, profile->ops[i].op.name))
            continue;
        if (!add_duty(checker, &profile->ops[i], rule))
            return false;
        names[about->n_ops++] = profile->ops[i].op.name;
    }
    about->ops = names;
    about->when = text_of(rule->when);
    about->require = text_of(rule->require);
    about->defer_if = text_of(rule->defer_if);
    about->message = text_of(rule->message);
    about->hint = text_of(rule->hint);
    return names != NULL;
}

static bool check_all_used(nnref_loader *loader, const nnref_glossary *glossary)
{
    for (size_t i = 0; i < glossary->index.count; i++) {
        const nnref_definition *definition = &glossary->definitions[i];
        const nnref_origin *origin = definition->body->origin;
        nnref_guess guess = {.word = definition->name};
        if (definition->used)
            continue;
        for (size_t j = 0; j < glossary->index.count; j++)
            if (j != i)
                nnref_guess_offer(&guess, glossary->definitions[j].name);
        return nnref_loader_fail(loader, NNREF_UNREADABLE, origin->path, origin->place, "no rule uses %s%s%s%s",
                                 guess.word, guess.best ? "; did you mean '" : "", guess.best ? guess.best : "",
                                 guess.best ? "'?" : "");
    }
    return true;
}

static bool list_definitions(nnref_loader *loader, nnref_profile *profile)
{
    const nnref_glossary *glossary = &profile->glossary;
    nnref_target_definition *listed = NNREF_LOADER_NEW(loader, nnref_target_definition, glossary->index.count);

    for (size_t i = 0; listed && i < glossary->index.count; i++)
        listed[i] = (nnref_target_definition){glossary->definitions[i].heading, text_of(glossary->definitions[i].body)};
    profile->about.definitions = listed;
    profile->about.n_definitions = glossary->index.count;
    return listed != NULL;
}

static bool complete(nnref_loader *loader, nnref_profile *profile)
{
    nnref_checker checker = {loader, &profile->glossary};
    const char **ops = NNREF_LOADER_NEW(loader, const char *, profile->n_ops);
    const nnref_target_rule **rules =
        NNREF_LOADER_NEW(loader, const nnref_target_rule *, profile->rule_index.count + 1);
    nnref_target_rule *listed = NNREF_LOADER_NEW(loader, nnref_target_rule, 1);

    if (!ops || !rules || !listed)
        return false;
    for (size_t i = 0; i < profile->n_ops; i++)
        ops[profile->about.n_ops++] = profile->ops[i].op.name;
    profile->about.ops = ops;
    profile->about.rules = rules;
    profile->about.sources = loader->sources;
    profile->about.n_sources = loader->n_sources;
    *listed = (nnref_target_rule){NNREF_TARGET_OPERATOR_RULE, "the profile lists the operator", profile->source};
    rules[profile->about.n_rules++] = listed;
    for (size_t i = 0; i < profile->rule_index.count; i++) {
        nnref_profile_rule *rule = &profile->rules[i];
        if (!rule->removed && !complete_rule(&checker, profile, rule))
            return false;
        if (rule->about.n_ops)
            rules[profile->about.n_rules++] = &rule->about;
    }
    return check_all_used(loader, &profile->glossary) && list_definitions(loader, profile);
}

const char *nnref_target_builtin(size_t index)
{
    const nnref_builtin_target *builtin = nnref_builtin_targets;

    for (; builtin->name && index > 0; index--)
        builtin++;
    return builtin->name;
}

nnref_status nnref_target_load_beside(const char *name_or_path, const char *beside, nnref_target **target,
                                      nnref_error *error)
{
    if (target)
        *target = NULL;
    if (!name_or_path || !target)
        return nnref_error_set(error, NNREF_BAD_ARGUMENT, NULL, "the name or the place for the profile is null");
    nnref_loader *loader = nnref_loader_new(NULL);
    nnref_profile *profile = loader ? NNREF_LOADER_NEW(loader, nnref_profile, 1) : NULL;
    bool done = profile && nnref_profile_read(loader, profile, name_or_path, beside) && complete(loader, profile);
    nnref_status status = nnref_loader_finish(loader, done, NULL, error);
    if (done && status == NNREF_OK) {
        profile->loader = loader;
        *target = &profile->about;
    }
    return status;
}

nnref_status nnref_target_load(const char *name_or_path, nnref_target **target, nnref_error *error)
{
    return nnref_target_load_beside(name_or_path, NULL, target, error);
}

void nnref_target_free(nnref_target *target)
{
    if (target)
        nnref_loader_free(((nnref_profile *)target)->loader);
}

nnref_status nnref_context_set_target(nnref_context *context, const nnref_target *target)
{
    if (!context)
        return NNREF_BAD_ARGUMENT;
    nnref_context_set_reviewer(context, target ? target->name : NULL, target ? nnref_profile_review : NULL,
                               (void *)target);
    return target && target->compute_type ? nnref_context_set_string(context, "compute_type", target->compute_type)
                                          : NNREF_OK;
}
