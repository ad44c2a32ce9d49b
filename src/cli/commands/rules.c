/* nnref rules: the validator's rules, from the library's own table. */
#include <string.h>

#include "cli/commands/commands.h"

/* No id means every rule; "window" means every "window.*". */
static bool matches(const nnref_rule *rule, const char *id)
{
    const char *rest = id ? nnref_after_word(rule->id, id) : "";

    return rest && (!*rest || *rest == '.');
}

static void json_rule(json_object *object, const nnref_rule *rule)
{
    harness_json_text(object, "id", rule->id);
    harness_json_text(object, "verdict", nnref_verdict_name(rule->verdict));
    harness_json_text(object, "summary", rule->summary);
    harness_json_text(object, "source", rule->source);
}

static void print_rule(report_writer *out, const nnref_rule *rule, int width, bool in_full)
{
    if (!in_full) {
        report_styled(out, REPORT_BOLD, "%-*s", width, rule->id);
        report_line(out, "  %-13s  %s", nnref_verdict_name(rule->verdict), rule->summary);
        return;
    }
    report_styled(out, REPORT_BOLD, "%s", rule->id);
    report_line(out, ": %s", rule->summary);
    report_line(out, "  verdict if broken: %s", nnref_verdict_name(rule->verdict));
    if (rule->source)
        report_line(out, "  source: %s", rule->source);
}

bool cli_rules(cli_app *app)
{
    nnref_guess guess = {.word = app->operands.count ? app->operands.items[0] : NULL};
    const nnref_rule *rule = NULL;
    size_t width = 0;

    for (size_t i = 0; (rule = nnref_rule_at(i)); i++) {
        if (matches(rule, guess.word) && strlen(rule->id) > width)
            width = strlen(rule->id);
        if (guess.word)
            nnref_guess_offer(&guess, rule->id);
    }
    if (guess.word && !width)
        return cli_fail(app, "there is no rule '%s'; the nearest is '%s'. `nnref targets NAME` has a target's rules",
                        guess.word, guess.best);
    json_object *rules = harness_json_array(app->json, "rules");
    for (size_t i = 0; (rule = nnref_rule_at(i)); i++) {
        if (!matches(rule, guess.word))
            continue;
        if (app->json)
            json_rule(harness_json_object(rules, NULL), rule);
        else
            print_rule(&app->out, rule, (int)width, guess.word != NULL);
    }
    return true;
}
