/* nnref targets: the built-in target profiles, and the rules of one. */
#include <string.h>

#include "cli/commands/commands.h"

static cli_list names_of(const char *const *names, size_t count)
{
    return (cli_list){(const char **)names, count};
}

static void json_rule(json_object *object, const nnref_target_rule *rule)
{
    cli_list ops = names_of(rule->ops, rule->n_ops);

    cli_json_text(object, "id", rule->id);
    cli_json_text(object, "summary", rule->summary);
    cli_json_list(object, "ops", &ops);
    cli_json_text(object, "when", rule->when);
    cli_json_text(object, "require", rule->require);
    cli_json_text(object, "unknown", !rule->require ? NULL : rule->refuses_unknown ? "refuse" : "defer");
    cli_json_text(object, "defer_if", rule->defer_if);
    cli_json_text(object, "message", rule->message);
    cli_json_text(object, "hint", rule->hint);
    cli_json_text(object, "source", rule->source);
}

static void json_target(json_object *object, const nnref_target *target)
{
    cli_list ops = names_of(target->ops, target->n_ops);

    cli_json_text(object, "name", target->name);
    cli_json_text(object, "description", target->description);
    cli_json_text(object, "extends", target->extends);
    cli_json_text(object, "compute_type", target->compute_type);
    cli_json_list(object, "operators", &ops);
    json_object *definitions = cli_json_object(object, "definitions");
    for (size_t i = 0; i < target->n_definitions; i++)
        cli_json_text(definitions, target->definitions[i].heading, target->definitions[i].text);
    json_object *rules = cli_json_array(object, "rules");
    for (size_t i = 0; i < target->n_rules; i++)
        json_rule(cli_json_object(rules, NULL), target->rules[i]);
}

/* The text on one line, however the file broke it. */
static void print_field(cli_app *app, const char *label, const char *text)
{
    static const char spaces[] = " \t\r\n";

    if (!text)
        return;
    cli_put(&app->out, CLI_PLAIN, "  %s:", label);
    for (text += strspn(text, spaces); *text; text += strspn(text, spaces)) {
        cli_put(&app->out, CLI_PLAIN, " %.*s", (int)strcspn(text, spaces), text);
        text += strcspn(text, spaces);
    }
    cli_end_line(&app->out);
}

static void print_heading(cli_app *app, const char *name, const char *summary)
{
    cli_put(&app->out, CLI_BOLD, "%s", name);
    cli_line(&app->out, "%s%s", summary ? ": " : "", summary ? summary : "");
}

static void print_rule(cli_app *app, const nnref_target *target, const nnref_target_rule *rule)
{
    cli_list ops = names_of(rule->ops, rule->n_ops);

    cli_end_line(&app->out);
    print_heading(app, rule->id, rule->summary);
    if (rule->require) {
        print_field(app, "ops", rule->n_ops == target->n_ops ? "all" : cli_join(&app->arena, &ops, ", "));
        print_field(app, "when", rule->when);
        print_field(app, "require", rule->require);
        print_field(app, "unknown", rule->refuses_unknown ? "refuse" : "defer");
        print_field(app, "defer_if", rule->defer_if);
    }
    print_field(app, "source", rule->source);
}

static void print_target(cli_app *app, const nnref_target *target)
{
    cli_list ops = names_of(target->ops, target->n_ops);

    print_heading(app, target->name, target->description);
    print_field(app, "extends", target->extends);
    print_field(app, "compute_type", target->compute_type);
    print_field(app, "operators", cli_join(&app->arena, &ops, ", "));
    if (target->n_definitions)
        cli_prose(&app->out, "\nDefinitions\n");
    for (size_t i = 0; i < target->n_definitions; i++)
        print_field(app, target->definitions[i].heading, target->definitions[i].text);
    for (size_t i = 0; i < target->n_rules; i++)
        print_rule(app, target, target->rules[i]);
}

static int list_targets(cli_app *app, json_object *array)
{
    size_t width = 0;

    for (size_t i = 0; nnref_target_builtin(i); i++)
        if (strlen(nnref_target_builtin(i)) > width)
            width = strlen(nnref_target_builtin(i));
    for (size_t i = 0; nnref_target_builtin(i); i++) {
        if (!cli_load_target(app, nnref_target_builtin(i)))
            return EXIT_TROUBLE;
        if (array) {
            json_target(cli_json_object(array, NULL), app->target);
            continue;
        }
        cli_put(&app->out, CLI_BOLD, "%-*s", (int)width, app->target->name);
        cli_line(&app->out, "  %2zu rules  %s", app->target->n_rules, app->target->description);
    }
    if (!array)
        cli_line(&app->out, "These were read from sources, and not run on hardware.");
    return EXIT_WELL;
}

int cli_targets(cli_app *app, const cli_settings *settings)
{
    json_object *array = app->json ? cli_json_array(app->json, "targets") : NULL;

    (void)settings;
    if (!app->operands.count)
        return list_targets(app, array);
    if (!cli_load_target(app, app->operands.items[0]))
        return EXIT_TROUBLE;
    if (array)
        json_target(cli_json_object(array, NULL), app->target);
    else
        print_target(app, app->target);
    return EXIT_WELL;
}
