/* nnref generate: writes seeded cases, each in a folder of its own. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "harness/generate.h"

enum { MOST_CASES = 1000000 };

/* The words of some values, in lower case, with commas between them too. */
static void split_words(cli_app *app, const harness_list *values, harness_list *words)
{
    const char *list = nnref_recase(app->arena, harness_join(app->arena, values, ","), NNREF_LOWER_CASE);
    for (const char *item = nnref_list_item(list); item; item = nnref_next_list_item(item))
        harness_append(app->arena, words, harness_up_to(app->arena, item, ", "));
}

static bool read_ops(cli_app *app, harness_suite *suite)
{
    harness_list patterns = {0};

    split_words(app, &app->options[OPT_OP], &patterns);
    split_words(app, &app->operands, &patterns);
    if (!patterns.count)
        return cli_fail(app, "--op OP is missing: %s", cli_options[OPT_OP].help);
    return harness_choose_ops(app->session, &patterns, suite);
}

static bool read_dtypes(cli_app *app, nnref_suite *suite)
{
    harness_list names = {0};

    split_words(app, &app->options[OPT_DTYPE], &names);
    nnref_dtype *dtypes = NNREF_NEW(app->arena, nnref_dtype, names.count);
    for (size_t i = 0; dtypes && i < names.count; i++)
        if (!(dtypes[i] = nnref_dtype_from_name(names.items[i])))
            return cli_fail(app, "--dtype has '%s', which is not a type such as int8 or fp32", names.items[i]);
    suite->dtypes = dtypes;
    suite->n_dtypes = names.count;
    return names.count || !app->options[OPT_DTYPE].count || cli_fail(app, "--dtype names no type");
}

static bool read_number(cli_app *app, size_t option, uint64_t least, uint64_t most, uint64_t *number)
{
    const char *text = cli_value(app, option);

    if (!text)
        return true;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return (*text && !text[strspn(text, "0123456789")] && !errno && least <= *number && *number <= most) ||
           cli_fail(app, "--%s is '%s', but must be a whole number from %" PRIu64 " to %" PRIu64,
                    cli_options[option].name, text, least, most);
}

static bool read_format(cli_app *app, nnref_case_format *format)
{
    const char *text = cli_value(app, OPT_FORMAT);

    *format = text && nnref_same_word(text, "tosa") ? NNREF_CASE_TOSA : NNREF_CASE_YAML;
    return !text || *format == NNREF_CASE_TOSA || nnref_same_word(text, "yaml") ||
           cli_fail(app, "--format is '%s', but must be yaml or tosa", text);
}

static void json_op(json_object *ops, const harness_op_cases *cases)
{
    json_object *object = harness_json_object(ops, NULL);

    harness_json_text(object, "op", cases->op);
    harness_json_int(object, "legal", (int64_t)cases->legal);
    harness_json_int(object, "illegal", (int64_t)cases->illegal);
    harness_json_list(object, "rules", &cases->rules);
    harness_json_text(object, "reason", cases->obstacle);
    json_object *skipped = harness_json_array(object, "skipped");
    for (size_t i = 0; i < cases->skipped.count; i++) {
        json_object *item = harness_json_object(skipped, NULL);
        harness_json_text(item, "case", cases->skipped.items[i]);
        harness_json_text(item, "reason", cases->reasons.items[i]);
    }
}

static void print_op(cli_app *app, const harness_op_cases *cases)
{
    harness_list reasons = {0};

    if (cases->obstacle) {
        report_line(&app->out, "%s: skipped: %s", cases->op, cases->obstacle);
        return;
    }
    report_line(&app->out, "%s: %zu legal, %zu illegal for %zu rule%s", cases->op, cases->legal, cases->illegal,
                cases->rules.count, harness_plural(cases->rules.count));
    if (strcmp(cases->op, "tosa.custom") == 0)
        report_line(&app->out, "  no case is legal: only its vendor knows what it computes");
    for (size_t i = 0; i < cases->reasons.count; i++)
        harness_append_once(app->arena, &reasons, cases->reasons.items[i]);
    for (size_t k = 0; k < reasons.count; k++) {
        size_t count = 0;
        for (size_t i = 0; i < cases->reasons.count; i++)
            count += strcmp(cases->reasons.items[i], reasons.items[k]) == 0;
        report_line(&app->out, "  %zu skipped: %s", count, reasons.items[k]);
    }
}

static void report(cli_app *app, const harness_suite *suite)
{
    json_object *ops = harness_json_array(app->json, "ops");
    size_t legal = 0, illegal = 0, skipped = 0;

    for (const harness_op_cases *cases = suite->ops; cases < suite->ops + suite->n_ops; cases++) {
        legal += cases->legal;
        illegal += cases->illegal;
        skipped += cases->skipped.count;
        if (app->json)
            json_op(ops, cases);
        else
            print_op(app, cases);
    }
    if (!app->json) {
        report_line(&app->out, "%zu case%s in %s: %zu legal, %zu illegal, and %zu skipped", legal + illegal,
                    harness_plural(legal + illegal), cli_value(app, OPT_OUT), legal, illegal, skipped);
        return;
    }
    harness_json_int(app->json, "cases", (int64_t)(legal + illegal));
    harness_json_int(app->json, "legal", (int64_t)legal);
    harness_json_int(app->json, "illegal", (int64_t)illegal);
    harness_json_int(app->json, "skipped", (int64_t)skipped);
}

bool cli_generate(cli_app *app)
{
    harness_suite suite = {.series.size = sizeof suite.series};

    if (!read_ops(app, &suite) || !cli_require(app, OPT_OUT) || !read_dtypes(app, &suite.series) ||
        !read_number(app, OPT_COUNT, 1, MOST_CASES, &suite.count) ||
        !read_number(app, OPT_SEED, 0, UINT64_MAX, &suite.series.seed) || !read_format(app, &suite.format) ||
        !harness_generate(app->session, cli_value(app, OPT_OUT), &suite))
        return false;
    report(app, &suite);
    return true;
}
