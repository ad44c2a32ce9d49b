#include "harness/outcome.h"

#include <string.h>

#include "report/comparison.h"
#include "harness/search.h"
#include "report/findings.h"

typedef struct ruling {
    cli_state state;
    const char *reason; /* NULL for a pass */
} ruling;

static const struct {
    const char *label, *json;
    cli_style style;
} looks[CLI_N_STATES] = {
    [CLI_PASSED] = {"ok  ", "passed", CLI_GOOD},       [CLI_PASSED_ON_VERDICT] = {"ok  ", "passed", CLI_GOOD},
    [CLI_SKIPPED] = {"skip", "skipped", CLI_DOUBTFUL}, [CLI_FAILED] = {"FAIL", "failed", CLI_BAD},
    [CLI_UNTESTED] = {"FAIL", "failed", CLI_BAD},
};

/* Goes as far as the case's values allow: some rules are only seen on data. */
static nnref_result *exercise(cli_subject *subject)
{
    const nnref_case *a_case = subject->a_case;
    nnref_request request = cli_subject_request(subject);
    nnref_result *result = NULL;

    if (cli_subject_lacks(subject) || (a_case->dynamic && !a_case->n_expected))
        nnref_graph_validate(subject->context, a_case->graph, &request, &result);
    else if (a_case->n_expected)
        cli_subject_compare(subject, a_case->expected, a_case->n_expected, NNREF_TRIAL_PARTIAL, &result);
    else
        nnref_graph_run(subject->context, a_case->graph, &request, &result);
    return result;
}

static const char *set_text(nnref_arena *arena, cli_list *ids)
{
    cli_list distinct = {0};

    cli_sort(ids);
    for (size_t i = 0; i < ids->count; i++)
        if (!i || strcmp(ids->items[i], ids->items[i - 1]) != 0)
            cli_append(arena, &distinct, ids->items[i]);
    return cli_join(arena, &distinct, ", ");
}

/* A case that names no target cannot have foreseen the findings of --target. */
static bool is_own(const cli_subject *subject, const nnref_finding *finding)
{
    return !finding->target || subject->a_case->target;
}

/* The verdict, but for the conditions that such a target sets. */
static nnref_verdict own_verdict(const cli_subject *subject, const nnref_result *result)
{
    nnref_verdict verdict = nnref_result_verdict(result);

    for (size_t i = 0; i < nnref_result_finding_count(result); i++)
        if (is_own(subject, nnref_result_finding(result, i)))
            return verdict;
    return verdict == NNREF_CONDITIONAL && subject->a_case->expect == NNREF_VALID ? NNREF_VALID : verdict;
}

static bool is_listed(const nnref_case *a_case, const char *rule)
{
    for (size_t i = 0; i < a_case->n_rules; i++)
        if (strcmp(a_case->rules[i], rule) == 0)
            return true;
    return false;
}

/* NULL if the findings have exactly the ids that the case lists. It need not list a note. */
static const char *check_rules(cli_subject *subject, const nnref_result *result)
{
    nnref_arena *arena = &subject->arena;
    cli_list listed = {0}, found = {0};

    for (size_t i = 0; i < subject->a_case->n_rules; i++)
        cli_append(arena, &listed, subject->a_case->rules[i]);
    for (size_t i = 0; i < nnref_result_finding_count(result); i++) {
        const nnref_finding *finding = nnref_result_finding(result, i);
        if (is_own(subject, finding) && (finding->verdict != NNREF_VALID || is_listed(subject->a_case, finding->rule)))
            cli_append(arena, &found, finding->rule);
    }
    const char *expected = set_text(arena, &listed), *actual = set_text(arena, &found);
    if (strcmp(expected, actual) == 0)
        return NULL;
    return cli_format(arena, "expected the rules [%s], but found [%s]", expected, actual);
}

static const char *first_message(const nnref_result *result)
{
    for (size_t i = 0; i < nnref_result_finding_count(result); i++)
        if (nnref_result_finding(result, i)->verdict == nnref_result_verdict(result))
            return nnref_result_finding(result, i)->message;
    return nnref_result_message(result);
}

/* A YAML case states its verdict, so it is held to it unless the user has narrowed what is accepted. A TOSA file says
 * no more than "legal" or "illegal". */
static ruling rule_on(cli_subject *subject, const nnref_result *result)
{
    const nnref_case *a_case = subject->a_case;
    nnref_status status = nnref_result_status(result);
    nnref_verdict verdict = own_verdict(subject, result);
    bool stated = cli_is_yaml(a_case->path);
    bool narrowed = subject->settings->profiles || subject->settings->extensions || subject->settings->target;

    if (!cli_has_verdict(status))
        return (ruling){CLI_UNTESTED, nnref_result_message(result)};
    if (verdict == NNREF_UNSUPPORTED && a_case->expect != verdict && (!stated || narrowed))
        return (ruling){CLI_SKIPPED, cli_format(&subject->arena, "unsupported: %s", first_message(result))};
    if (verdict != a_case->expect && (stated || verdict != NNREF_CONDITIONAL || a_case->expect != NNREF_VALID))
        return (ruling){CLI_FAILED, cli_format(&subject->arena, "expected the verdict %s, but it is %s",
                                               nnref_verdict_name(a_case->expect), nnref_verdict_name(verdict))};
    const char *other_rules = a_case->rules ? check_rules(subject, result) : NULL;
    if (other_rules)
        return (ruling){CLI_FAILED, other_rules};
    if (a_case->output_names && status == NNREF_OK && cli_subject_lacks(subject))
        return (ruling){CLI_UNTESTED,
                        cli_format(&subject->arena, "the file of input '%s' is missing", cli_subject_lacks(subject))};
    if (!a_case->n_expected)
        return (ruling){CLI_PASSED_ON_VERDICT};
    if (status == NNREF_ILLEGAL)
        return (ruling){CLI_FAILED, "it has expected values, but is not legal, so it cannot run"};
    if (cli_subject_lacks(subject))
        return (ruling){CLI_FAILED, cli_format(&subject->arena, "it has expected values, but input '%s' has none",
                                               cli_subject_lacks(subject))};
    if (status == NNREF_MISMATCH)
        return (ruling){CLI_FAILED, cli_summarize_comparisons(subject, result)};
    return (ruling){CLI_PASSED};
}

static json_object *json_ruling(const char *path, const char *name, ruling r)
{
    json_object *object = cli_need(json_object_new_object());

    cli_json_text(object, "path", path);
    cli_json_text(object, "case", name);
    cli_json_text(object, "status", looks[r.state].json);
    cli_json_text(object, "reason", r.reason);
    cli_json_bool(object, "verdict_only", r.state == CLI_PASSED_ON_VERDICT);
    return object;
}

static cli_out start_text(const cli_app *app, cli_outcome *outcome, size_t *size)
{
    cli_out out = {cli_need(open_memstream(&outcome->text, size)), app->out.colour};

    cli_put(&out, looks[outcome->state].style, "%s ", looks[outcome->state].label);
    return out;
}

static void end_text(const cli_out *out)
{
    if (fclose(out->stream) != 0)
        cli_out_of_memory();
}

static void write_text(const cli_app *app, cli_subject *subject, const nnref_result *result, const char *reason,
                       cli_outcome *outcome)
{
    size_t size = 0;
    cli_out out = start_text(app, outcome, &size);

    cli_put(&out, CLI_PLAIN, "%s: %s", cli_place(&subject->arena, subject->a_case, NULL), subject->a_case->name);
    cli_line(&out, "%s%s", reason ? ": " : "", reason ? reason : "");
    if (outcome->state == CLI_FAILED || outcome->warned) {
        cli_print_findings(&out, subject->a_case, result);
        cli_print_comparisons(&out, subject, result, false);
    }
    end_text(&out);
}

static bool has_cause(const nnref_result *result)
{
    const nnref_comparison *c = NULL;

    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++)
        if (c->n_causes)
            return true;
    return false;
}

cli_outcome cli_outcome_of(const cli_app *app, cli_subject *subject, const nnref_result *result, cli_state state,
                           const char *reason)
{
    ruling r = {state, reason};
    cli_outcome outcome = {r.state, .warned = state == CLI_PASSED && nnref_result_warning(result, 0)};

    if (app->json || subject->settings->report) {
        outcome.json = json_ruling(subject->a_case->path, subject->a_case->name, r);
        cli_json_text(outcome.json, "op", cli_subject_op(subject));
        cli_json_text(outcome.json, "verdict",
                      r.state == CLI_UNTESTED ? NULL : nnref_verdict_name(nnref_result_verdict(result)));
        if (r.state == CLI_FAILED || r.state == CLI_SKIPPED || outcome.warned) {
            cli_json_findings(outcome.json, subject->a_case, result);
            cli_json_comparisons(outcome.json, subject, result);
        }
    }
    if (!app->json && (r.reason || cli_value(app, OPT_VERBOSE) || (outcome.warned && has_cause(result))))
        write_text(app, subject, result, r.reason, &outcome);
    return outcome;
}

cli_outcome cli_test_case(const cli_app *app, cli_subject *subject)
{
    nnref_result *result = exercise(subject);
    ruling r = rule_on(subject, result);
    cli_outcome outcome = cli_outcome_of(app, subject, result, r.state, r.reason);

    nnref_result_free(result);
    return outcome;
}

cli_state cli_check_case(cli_subject *subject, const char **reason)
{
    nnref_result *result = exercise(subject);
    ruling r = rule_on(subject, result);

    *reason = nnref_arena_text(&subject->arena, r.reason);
    nnref_result_free(result);
    return r.state;
}

cli_outcome cli_unreadable(const cli_app *app, const char *path, const char *message)
{
    cli_outcome outcome = {CLI_UNTESTED};
    size_t size = 0;

    outcome.json = json_ruling(path, NULL, (ruling){CLI_UNTESTED, message});
    cli_json_text(outcome.json, "op", NULL);
    cli_json_text(outcome.json, "verdict", NULL);
    if (app->json)
        return outcome;
    cli_out out = start_text(app, &outcome, &size);
    cli_line(&out, "%s", message);
    end_text(&out);
    return outcome;
}
