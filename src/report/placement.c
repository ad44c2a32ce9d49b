/* Which of a graph's operators a target takes. */
#include <inttypes.h>
#include <string.h>

#include "report/report.h"

enum { WIDEST_COLUMN = 32 };

static const char *const places[NNREF_ERROR + 1] = {[NNREF_VALID] = "device",
                                                    [NNREF_CONDITIONAL] = "conditional",
                                                    [NNREF_UNSUPPORTED] = "fallback",
                                                    [NNREF_ERROR] = "unknown"};

const char *report_placement_summary(const harness_test *test)
{
    nnref_arena *arena = test->arena;
    size_t counts[NNREF_ERROR + 1] = {0}, total = 0;

    for (; nnref_result_placement(test->result, total); total++)
        counts[nnref_result_placement(test->result, total)->verdict]++;
    size_t open = counts[NNREF_CONDITIONAL], refused = counts[NNREF_UNSUPPORTED], unknown = counts[NNREF_ERROR];
    return nnref_arena_printf(
        arena, "%s takes %zu of %zu operator%s%s%s%s", test->target->name, counts[NNREF_VALID] + open, total,
        harness_plural(total), open ? nnref_arena_printf(arena, " (%zu on conditions)", open) : "",
        refused ? nnref_arena_printf(arena, "; %zu fall%s back", refused, refused == 1 ? "s" : "") : "",
        unknown ? nnref_arena_printf(arena, "; %zu cannot be judged", unknown) : "");
}

typedef struct row {
    const char *cells[3];
} row;

static row row_of(const harness_test *test, const nnref_placement *placement)
{
    bool in_entry = !placement->block || strcmp(placement->block, nnref_block_name(test->entry)) == 0;

    return (row){{nnref_arena_printf(test->arena, "%s%s%" PRId64, in_entry ? "" : placement->block, in_entry ? "" : ":",
                                     placement->node),
                  placement->op ? placement->op : "", placement->tensor ? placement->tensor : ""}};
}

static void print_cells(report_writer *out, report_style style, const row *r, const int *widths)
{
    report_styled(out, style, "  %*s  %-*s  %-*s  ", widths[0], r->cells[0], widths[1], r->cells[1], widths[2],
                  r->cells[2]);
}

/* Past the limit on printed findings, a row has only the ids. */
static void print_reasons(report_writer *out, const harness_test *test, const nnref_placement *placement, int indent,
                          size_t *printed)
{
    bool in_full = *printed + placement->n_findings <= REPORT_MOST_PRINTED;

    *printed += placement->n_findings;
    for (size_t i = 0; !in_full && i < placement->n_findings; i++)
        report_put(out, " [%s]", nnref_result_finding(test->result, placement->first_finding + i)->rule);
    report_end_line(out);
    for (size_t i = 0; in_full && i < placement->n_findings; i++) {
        const nnref_finding *finding = nnref_result_finding(test->result, placement->first_finding + i);
        report_line(out, "%*s%s [%s]", indent, "", finding->message, finding->rule);
        if (finding->hint)
            report_line(out, "%*shint: %s", indent, "", finding->hint);
    }
}

void report_placement(report_writer *out, const harness_test *test)
{
    static const row heading = {{"#", "operator", "output"}};
    const nnref_placement *placement = NULL;
    int widths[NNREF_COUNT(heading.cells)];
    size_t printed = 0;

    for (size_t c = 0; c < NNREF_COUNT(widths); c++)
        widths[c] = (int)strlen(heading.cells[c]);
    for (size_t i = 0; (placement = nnref_result_placement(test->result, i)); i++) {
        row r = row_of(test, placement);
        for (size_t c = 0; c < NNREF_COUNT(widths); c++)
            if (strlen(r.cells[c]) > (size_t)widths[c] && strlen(r.cells[c]) <= WIDEST_COLUMN)
                widths[c] = (int)strlen(r.cells[c]);
    }
    print_cells(out, REPORT_BOLD, &heading, widths);
    report_styled(out, REPORT_BOLD, "place");
    report_end_line(out);
    for (size_t i = 0; (placement = nnref_result_placement(test->result, i)); i++) {
        row r = row_of(test, placement);
        print_cells(out, REPORT_PLAIN, &r, widths);
        report_styled(out, report_verdict_style(placement->verdict), "%s", places[placement->verdict]);
        print_reasons(out, test, placement, widths[0] + 6, &printed);
    }
    report_line(out, "%s", report_placement_summary(test));
}

void report_json_placement(json_object *object, const harness_test *test)
{
    const nnref_placement *placement = NULL;

    harness_json_text(object, "target", test->target ? test->target->name : NULL);
    json_object *rows = test->target ? harness_json_array(object, "placement") : NULL;
    if (!test->target)
        harness_json_null(object, "placement");
    for (size_t i = 0; rows && (placement = nnref_result_placement(test->result, i)); i++) {
        json_object *item = harness_json_object(rows, NULL);
        harness_json_text(item, "block", placement->block);
        harness_json_index(item, "node", test->a_case->single ? -1 : placement->node);
        harness_json_text(item, "op", placement->op);
        harness_json_text(item, "tensor", placement->tensor);
        harness_json_text(item, "location", placement->location);
        harness_json_text(item, "place", places[placement->verdict]);
        json_object *reasons = harness_json_array(item, "reasons");
        for (size_t j = 0; j < placement->n_findings; j++) {
            const nnref_finding *finding = nnref_result_finding(test->result, placement->first_finding + j);
            json_object *reason = harness_json_object(reasons, NULL);
            harness_json_text(reason, "rule", finding->rule);
            harness_json_text(reason, "message", finding->message);
            harness_json_text(reason, "hint", finding->hint);
        }
    }
}
