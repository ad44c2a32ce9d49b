#include "report/placement.h"

#include <inttypes.h>
#include <string.h>

#include "report/findings.h"

enum { WIDEST_COLUMN = 32 };

static const char *const places[NNREF_ERROR + 1] = {[NNREF_VALID] = "device",
                                                    [NNREF_CONDITIONAL] = "conditional",
                                                    [NNREF_UNSUPPORTED] = "fallback",
                                                    [NNREF_ERROR] = "unknown"};

const char *cli_summarize_placement(cli_subject *subject, const nnref_result *result)
{
    nnref_arena *arena = &subject->arena;
    size_t counts[NNREF_ERROR + 1] = {0}, total = 0;

    for (; nnref_result_placement(result, total); total++)
        counts[nnref_result_placement(result, total)->verdict]++;
    size_t open = counts[NNREF_CONDITIONAL], refused = counts[NNREF_UNSUPPORTED], unknown = counts[NNREF_ERROR];
    return cli_format(arena, "%s takes %zu of %zu operator%s%s%s%s", subject->target->name, counts[NNREF_VALID] + open,
                      total, cli_plural(total), open ? cli_format(arena, " (%zu on conditions)", open) : "",
                      refused ? cli_format(arena, "; %zu fall%s back", refused, refused == 1 ? "s" : "") : "",
                      unknown ? cli_format(arena, "; %zu cannot be judged", unknown) : "");
}

typedef struct row {
    const char *cells[3];
} row;

static row row_of(nnref_arena *arena, const cli_subject *subject, const nnref_placement *placement)
{
    bool in_entry = !placement->block || strcmp(placement->block, nnref_block_name(subject->entry)) == 0;

    return (row){
        {cli_format(arena, "%s%s%" PRId64, in_entry ? "" : placement->block, in_entry ? "" : ":", placement->node),
         placement->op ? placement->op : "", placement->tensor ? placement->tensor : ""}};
}

static void print_cells(const cli_out *out, cli_style style, const row *r, const int *widths)
{
    cli_put(out, style, "  %*s  %-*s  %-*s  ", widths[0], r->cells[0], widths[1], r->cells[1], widths[2], r->cells[2]);
}

/* Past the limit on printed findings, a row has only the ids. */
static void print_reasons(const cli_out *out, const nnref_result *result, const nnref_placement *placement, int indent,
                          size_t *printed)
{
    bool in_full = *printed + placement->n_findings <= CLI_MOST_PRINTED;

    *printed += placement->n_findings;
    for (size_t i = 0; !in_full && i < placement->n_findings; i++)
        cli_put(out, CLI_PLAIN, " [%s]", nnref_result_finding(result, placement->first_finding + i)->rule);
    cli_end_line(out);
    for (size_t i = 0; in_full && i < placement->n_findings; i++) {
        const nnref_finding *finding = nnref_result_finding(result, placement->first_finding + i);
        cli_line(out, "%*s%s [%s]", indent, "", finding->message, finding->rule);
        if (finding->hint)
            cli_line(out, "%*shint: %s", indent, "", finding->hint);
    }
}

void cli_print_placement(const cli_out *out, cli_subject *subject, const nnref_result *result)
{
    static const row heading = {{"#", "operator", "output"}};
    const nnref_placement *placement = NULL;
    nnref_arena arena = {0};
    int widths[NNREF_COUNT(heading.cells)];
    size_t printed = 0;

    for (size_t c = 0; c < NNREF_COUNT(widths); c++)
        widths[c] = (int)strlen(heading.cells[c]);
    for (size_t i = 0; (placement = nnref_result_placement(result, i)); i++) {
        row r = row_of(&arena, subject, placement);
        for (size_t c = 0; c < NNREF_COUNT(widths); c++)
            if (strlen(r.cells[c]) > (size_t)widths[c] && strlen(r.cells[c]) <= WIDEST_COLUMN)
                widths[c] = (int)strlen(r.cells[c]);
    }
    print_cells(out, CLI_BOLD, &heading, widths);
    cli_put(out, CLI_BOLD, "place");
    cli_end_line(out);
    for (size_t i = 0; (placement = nnref_result_placement(result, i)); i++) {
        row r = row_of(&arena, subject, placement);
        print_cells(out, CLI_PLAIN, &r, widths);
        cli_put(out, cli_verdict_style(placement->verdict), "%s", places[placement->verdict]);
        print_reasons(out, result, placement, widths[0] + 6, &printed);
    }
    cli_line(out, "%s", cli_summarize_placement(subject, result));
    nnref_arena_free(&arena);
}

void cli_json_placement(json_object *object, const cli_subject *subject, const nnref_result *result)
{
    const nnref_placement *placement = NULL;

    cli_json_text(object, "target", subject->target ? subject->target->name : NULL);
    json_object *rows = subject->target ? cli_json_array(object, "placement") : cli_json_add(object, "placement", NULL);
    for (size_t i = 0; rows && (placement = nnref_result_placement(result, i)); i++) {
        json_object *item = cli_json_object(rows, NULL);
        cli_json_text(item, "block", placement->block);
        cli_json_index(item, "node", subject->a_case->single ? -1 : placement->node);
        cli_json_text(item, "op", placement->op);
        cli_json_text(item, "tensor", placement->tensor);
        cli_json_text(item, "location", placement->location);
        cli_json_text(item, "place", places[placement->verdict]);
        json_object *reasons = cli_json_array(item, "reasons");
        for (size_t j = 0; j < placement->n_findings; j++) {
            const nnref_finding *finding = nnref_result_finding(result, placement->first_finding + j);
            json_object *reason = cli_json_object(reasons, NULL);
            cli_json_text(reason, "rule", finding->rule);
            cli_json_text(reason, "message", finding->message);
            cli_json_text(reason, "hint", finding->hint);
        }
    }
}
