/* nnref validate: says whether each case of a file is legal. */
#include "cli/commands/commands.h"

/* With several cases, the document has the worst verdict and every finding, then each case. */
static void json_one_of_several(json_object *document, const harness_test *test, nnref_verdict worst)
{
    harness_json_text(document, "verdict", nnref_verdict_name(worst));
    if (!json_object_object_get(document, "cases")) {
        harness_json_array(document, "findings");
        harness_json_array(document, "cases");
    }
    json_object *object = harness_json_object(json_object_object_get(document, "cases"), NULL);
    report_json_validation(object, test);
    json_object *findings = json_object_object_get(object, "findings");
    for (size_t i = 0; findings && i < json_object_array_length(findings); i++)
        harness_json_add(json_object_object_get(document, "findings"), NULL,
                         json_object_get(json_object_array_get_idx(findings, i)));
}

/* False if it gets no verdict. */
static bool validate_test(cli_app *app, bool one_of_several, nnref_verdict *worst)
{
    harness_test *test = &app->test;

    harness_validate(test);
    if (!harness_require_verdict(test))
        return false;
    if (nnref_result_verdict(test->result) > *worst)
        *worst = nnref_result_verdict(test->result);
    if (!app->json)
        report_validation(&app->out, test);
    else if (one_of_several)
        json_one_of_several(app->json, test, *worst);
    else
        report_json_validation(app->json, test);
    return true;
}

bool cli_validate(cli_app *app)
{
    nnref_verdict worst = NNREF_VALID;

    if (cli_value(app, OPT_CASE))
        return cli_open_only_test(app) && validate_test(app, false, &worst) && worst <= NNREF_CONDITIONAL;
    if (!harness_load_cases(app->session, app->operands.items[0]))
        return false;
    size_t count = nnref_cases_count(app->session->cases);
    for (size_t i = 0; i < count; i++)
        if (!cli_open_test(app, nnref_cases_at(app->session->cases, i)) || !validate_test(app, count > 1, &worst))
            return false;
    return worst <= NNREF_CONDITIONAL;
}
