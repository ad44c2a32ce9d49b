#include "report/findings.h"

#include <inttypes.h>
#include <string.h>

cli_style cli_verdict_style(nnref_verdict verdict)
{
    if (verdict == NNREF_VALID)
        return CLI_GOOD;
    return verdict == NNREF_CONDITIONAL ? CLI_DOUBTFUL : CLI_BAD;
}

/* A call that was made in memory has no path. */
static nnref_place place_of(const nnref_case *a_case, const nnref_finding *finding)
{
    return a_case->path ? nnref_case_place(a_case, finding) : (nnref_place){0};
}

const char *cli_place(nnref_arena *arena, const nnref_case *a_case, const nnref_finding *finding)
{
    nnref_place place = place_of(a_case, finding);

    if (!place.line)
        return a_case->path;
    return cli_format(arena, "%s:%" PRId32 ":%" PRId32, a_case->path, place.line, place.column);
}

static void print_operator(const cli_out *out, const nnref_finding *finding)
{
    cli_put(out, CLI_PLAIN, "  Operator %" PRId64, finding->node);
    if (finding->block)
        cli_put(out, CLI_PLAIN, " of block %s", finding->block);
    if (finding->tensor)
        cli_put(out, CLI_PLAIN, ", tensor %s", finding->tensor);
    if (finding->location && finding->location[0])
        cli_put(out, CLI_PLAIN, ", from %s", finding->location);
    cli_line(out, ".");
}

static void print_source_and_fixes(const cli_out *out, const nnref_finding *finding)
{
    bool cited = finding->source && strcmp(finding->source, "nnref") != 0; /* our own name would tell nothing */

    if (!cited && !finding->n_fixes)
        return;
    cli_put(out, CLI_PLAIN, " ");
    if (cited)
        cli_put(out, CLI_PLAIN, " %s.", finding->source);
    for (size_t i = 0; i < finding->n_fixes; i++)
        cli_put(out, CLI_PLAIN, " %s %s", i ? "or" : "Legal with", finding->fixes[i].text);
    cli_line(out, "%s", finding->n_fixes ? "." : "");
}

static void print_finding(const cli_out *out, const nnref_case *a_case, const nnref_finding *finding)
{
    nnref_arena arena = {0};

    if (a_case->path)
        cli_put(out, CLI_BOLD, "%s: ", cli_place(&arena, a_case, finding));
    cli_put(out, cli_verdict_style(finding->verdict),
            "%s: ", finding->verdict == NNREF_VALID ? "note" : nnref_verdict_name(finding->verdict));
    if (finding->op)
        cli_put(out, CLI_PLAIN, "%s: ", finding->op);
    cli_line(out, "%s [%s]", finding->message, finding->rule);
    if (!a_case->single && finding->node >= 0)
        print_operator(out, finding);
    print_source_and_fixes(out, finding);
    if (finding->hint)
        cli_line(out, "  hint: %s", finding->hint);
    nnref_arena_free(&arena);
}

static void print_findings(const cli_out *out, const nnref_case *a_case, const nnref_result *result, bool targets_too)
{
    size_t count = 0;

    for (size_t i = 0; i < nnref_result_finding_count(result); i++) {
        const nnref_finding *finding = nnref_result_finding(result, i);
        if ((targets_too || !finding->target) && count++ < CLI_MOST_PRINTED)
            print_finding(out, a_case, finding);
    }
    if (count > CLI_MOST_PRINTED)
        cli_line(out, "... and %zu more finding%s", count - CLI_MOST_PRINTED, cli_plural(count - CLI_MOST_PRINTED));
}

void cli_print_findings(const cli_out *out, const nnref_case *a_case, const nnref_result *result)
{
    print_findings(out, a_case, result, true);
}

void cli_print_own_findings(const cli_out *out, const nnref_case *a_case, const nnref_result *result)
{
    print_findings(out, a_case, result, false);
}

static void json_finding(json_object *object, const nnref_case *a_case, const nnref_finding *finding)
{
    nnref_place place = place_of(a_case, finding);

    cli_json_text(object, "rule", finding->rule);
    cli_json_text(object, "verdict", nnref_verdict_name(finding->verdict));
    cli_json_text(object, "message", finding->message);
    cli_json_text(object, "source", finding->source);
    cli_json_text(object, "target", finding->target);
    cli_json_text(object, "hint", finding->hint);
    cli_json_text(object, "op", finding->op);
    cli_json_text(object, "argument", finding->argument);
    cli_json_text(object, "block", a_case->single ? NULL : finding->block);
    cli_json_index(object, "node", a_case->single ? -1 : finding->node);
    cli_json_text(object, "tensor", finding->tensor);
    cli_json_text(object, "location", finding->location);
    cli_json_index(object, "line", place.line ? place.line : -1);
    cli_json_index(object, "column", place.line ? place.column : -1);
    json_object *fixes = cli_json_array(object, "fixes");
    for (size_t i = 0; i < finding->n_fixes; i++)
        cli_json_text(cli_json_object(fixes, NULL), "text", finding->fixes[i].text);
}

void cli_json_findings(json_object *object, const nnref_case *a_case, const nnref_result *result)
{
    json_object *findings = cli_json_array(object, "findings");

    for (size_t i = 0; i < nnref_result_finding_count(result); i++)
        json_finding(cli_json_object(findings, NULL), a_case, nnref_result_finding(result, i));
}
