/* nnref validate: the verdict, the findings, the inferred outputs and what a case needs of a device. */
#include "cli/commands/validate.h"

#include "base/words.h"
#include "report/placement.h"
#include "report/findings.h"
#include "cli/progress.h"

static cli_list collect(nnref_arena *arena, const nnref_result *result,
                        const char *(*item)(const nnref_result *, size_t))
{
    cli_list list = {0};

    while (item(result, list.count))
        cli_append(arena, &list, item(result, list.count));
    return list;
}

static bool uses_tosa(const cli_subject *subject)
{
    const nnref_node *node = NULL;

    for (size_t i = 0; (node = nnref_block_node(subject->entry, i)); i++)
        if (node->op && nnref_after_word(node->op, "tosa."))
            return true;
    return false;
}

void cli_print_validation(const cli_out *out, cli_subject *subject, const nnref_result *result)
{
    nnref_arena *arena = &subject->arena;
    nnref_verdict verdict = nnref_result_verdict(result);
    cli_list profiles = collect(arena, result, nnref_result_profile);
    cli_list extensions = collect(arena, result, nnref_result_extension);

    if (subject->target && !subject->a_case->single) {
        cli_print_own_findings(out, subject->a_case, result);
        cli_print_placement(out, subject, result);
    } else {
        cli_print_findings(out, subject->a_case, result);
    }
    cli_put(out, CLI_PLAIN, "%s: ", subject->a_case->name);
    cli_put(out, cli_verdict_style(verdict), "%s", nnref_verdict_name(verdict));
    cli_end_line(out);
    for (size_t i = 0; i < nnref_result_output_count(result); i++) {
        const nnref_tensor *output = nnref_result_output(result, i);
        cli_line(out, "  %s: %s", output->name, cli_describe(arena, output));
    }
    if (verdict == NNREF_ERROR || !uses_tosa(subject))
        return;
    cli_line(out, "  needs %s, with %s", profiles.count ? cli_join(arena, &profiles, " and ") : "either profile",
             extensions.count ? cli_join(arena, &extensions, ", ") : "no extension");
}

void cli_json_validation(json_object *object, cli_subject *subject, const nnref_result *result)
{
    cli_list profiles = collect(&subject->arena, result, nnref_result_profile);
    cli_list extensions = collect(&subject->arena, result, nnref_result_extension);

    cli_json_text(object, "case", subject->a_case->name);
    cli_json_text(object, "verdict", nnref_verdict_name(nnref_result_verdict(result)));
    cli_json_findings(object, subject->a_case, result);
    json_object *outputs = cli_json_array(object, "outputs");
    for (size_t i = 0; i < nnref_result_output_count(result); i++) {
        json_object *output = cli_json_object(outputs, NULL);
        cli_json_text(output, "name", nnref_result_output(result, i)->name);
        cli_json_describe(output, nnref_result_output(result, i));
    }
    cli_json_list(object, "profiles", &profiles);
    cli_json_list(object, "extensions", &extensions);
    cli_json_placement(object, subject, result);
}

/* With several cases, the document has the worst verdict and every finding, then each case. */
static void json_one_of_several(json_object *document, cli_subject *subject, const nnref_result *result)
{
    if (!json_object_object_get(document, "cases")) {
        cli_json_text(document, "verdict", nnref_verdict_name(NNREF_VALID));
        cli_json_array(document, "findings");
        cli_json_array(document, "cases");
    }
    json_object *object = cli_json_object(json_object_object_get(document, "cases"), NULL);
    cli_json_validation(object, subject, result);
    json_object *findings = json_object_object_get(object, "findings");
    for (size_t i = 0; i < json_object_array_length(findings); i++)
        cli_json_add(json_object_object_get(document, "findings"), NULL,
                     json_object_get(json_object_array_get_idx(findings, i)));

    const char *worst = json_object_get_string(json_object_object_get(document, "verdict"));
    for (nnref_verdict lesser = NNREF_VALID; lesser < nnref_result_verdict(result); lesser++) {
        if (nnref_same_word(worst, nnref_verdict_name(lesser))) {
            cli_json_text(document, "verdict", nnref_verdict_name(nnref_result_verdict(result)));
            return;
        }
    }
}

static int validate_case(cli_app *app, cli_subject *subject)
{
    nnref_request request = cli_subject_request(subject);
    nnref_result *result = NULL;
    nnref_status status = nnref_graph_validate(subject->context, subject->a_case->graph, &request, &result);

    cli_clear_progress();
    if (!cli_has_verdict(status))
        cli_fail_call(app, subject->a_case->path, result);
    else if (!app->json)
        cli_print_validation(&app->out, subject, result);
    else if (nnref_cases_count(app->cases) > 1 && !cli_value(app, OPT_CASE))
        json_one_of_several(app->json, subject, result);
    else
        cli_json_validation(app->json, subject, result);
    nnref_result_free(result);
    return cli_exit_status(status);
}

int cli_validate(cli_app *app, const cli_settings *settings)
{
    return cli_each_subject(app, settings, !cli_value(app, OPT_CASE), validate_case);
}
