/* One case on the page: its findings, its layers and its tensors. */
#include <math.h>

#include "report/html/page.h"
#include "report/writer.h"

enum { MOST_ITEMS = 10, MOST_TENSORS = 8, MOST_LAYER_ROWS = 500, MOST_WORST = 5 };
/* Once the page is this large, cases get no more charts or tables. */
enum { PAGE_BUDGET = 4 << 20 };

static bool has_room(const report_text *out)
{
    if (report_size(out) < PAGE_BUDGET)
        return true;
    report_element(out, "p class='quiet'", "The page is full. To see more, run this case alone.");
    return false;
}

static void put_rest(const report_text *out, size_t count, size_t shown, const char *noun)
{
    if (count > shown)
        report_element(out, "p class='quiet'", "… and %zu more %s%s", count - shown, noun, cli_plural(count - shown));
}

static void put_cause_notes(const report_text *out, json_object *cause)
{
    double explained = report_number(cause, "explained");

    if (explained < 1)
        report_element(out, "small", "That explains %.0f%% of the wrong elements. ", floor(100 * explained));
    if (report_get(cause, "convention"))
        report_element(out, "small", "It is the convention of %s. ", report_string(cause, "convention"));
    if (report_get(cause, "attribute"))
        report_element(out, "small", "To select it: %s", report_string(cause, "attribute"));
}

/* Findings, warnings, causes or patterns. */
static void put_notes(const report_text *out, json_object *list, const char *kind, const char *id)
{
    for (size_t i = 0; i < report_length(list) && i < MOST_ITEMS; i++) {
        json_object *item = report_at(list, i), *fixes = report_get(item, "fixes");
        report_tags(out, "<div class='note %s'><b>%s</b> ", kind, kind);
        report_element(out, "code", "%s", report_string(item, id));
        report_element(out, "p", "%s", report_string(item, "message"));
        put_cause_notes(out, item);
        if (report_length(fixes))
            report_element(out, "small", "Legal with %s.", report_string(report_at(fixes, 0), "text"));
        report_tags(out, "</div>\n");
    }
    put_rest(out, report_length(list), MOST_ITEMS, kind);
}

static void put_figure(const report_text *out, json_object *object, const char *key)
{
    double value = report_number(object, key);

    if (isfinite(value))
        report_element(out, "td class='n'", "%.3g", value);
    else
        report_element(out, "td class='n'", isnan(value) ? "–" : "∞");
}

static void put_worst(const report_text *out, nnref_arena *arena, json_object *tensor)
{
    json_object *worst = report_get(tensor, "worst");

    if (!report_length(worst))
        return;
    report_tags(out, "<figure class='worst'><figcaption>The worst elements</figcaption><table><tr><th>index</th>"
                     "<th class='n'>actual</th><th class='n'>expected</th><th class='n'>error/bound</th></tr>\n");
    for (size_t i = 0; i < report_length(worst) && i < MOST_WORST; i++) {
        json_object *element = report_at(worst, i);
        report_tags(out, "<tr>");
        report_element(out, "td class='id'", "%s", report_list(arena, element, "index"));
        report_element(out, "td class='n'", "%s", report_value(arena, tensor, element, "actual"));
        report_element(out, "td class='n'", "%s", report_value(arena, tensor, element, "expected"));
        put_figure(out, element, "error_over_bound");
        report_tags(out, "</tr>\n");
    }
    report_tags(out, "</table></figure>\n");
}

static void put_origin(const report_text *out, json_object *tensor, bool in_graph)
{
    size_t suspects = report_length(report_get(tensor, "span"));

    report_tags(out, "<p class='quiet'>");
    if (report_get(tensor, "op"))
        report_put(out, "Made by %s", report_string(tensor, "op"));
    else
        report_put(out, "Made by no operator");
    if (in_graph && report_get(tensor, "node"))
        report_put(out, ", operator %s", report_string(tensor, "node"));
    if (report_string(tensor, "location")[0])
        report_put(out, ", from %s", report_string(tensor, "location"));
    if (report_string(tensor, "criterion")[0])
        report_put(out, ". Criterion: %s", report_string(tensor, "criterion"));
    report_put(out, "%s.", report_flag(tensor, "heuristic") ? " (a heuristic, since no bound exists)" : "");
    if (report_flag(tensor, "follows"))
        report_put(out, " It may only echo an earlier fault.");
    else if (suspects > 1)
        report_put(out, " The fault is in one of %zu operators, from operator %s on.", suspects,
                   report_string(report_at(report_get(tensor, "span"), 0), "node"));
    report_tags(out, "</p>\n");
}

static void put_tensor(const report_text *out, json_object *tensor, bool in_graph)
{
    const report_summary *summary = report_summary_of(tensor);
    nnref_arena arena = {0};

    report_tags(out, "<section class='tensor'><h2>");
    report_element(out, "code", "%s", report_string(tensor, "tensor"));
    report_element(out, "span class='quiet'", " %s %s ", report_string(tensor, "dtype"),
                   report_list(&arena, tensor, "shape"));
    report_element(out, report_is_wrong(tensor) ? "span class='failed'" : "span class='passed'", "%s",
                   report_describe(&arena, tensor));
    report_tags(out, "</h2>\n");
    put_origin(out, tensor, in_graph);
    put_notes(out, report_get(tensor, "causes"), "cause", "id");
    put_notes(out, report_get(tensor, "patterns"), "pattern", "id");
    if (summary && report_number(tensor, "elements") > 0)
        report_tensor_charts(out, summary);
    put_worst(out, &arena, tensor);
    report_tags(out, "</section>\n");
    nnref_arena_free(&arena);
}

/* The first wrong tensor; if there is none, the one that comes nearest to its bound. */
static size_t focus_of(json_object *tensors)
{
    size_t nearest = 0;

    for (size_t i = 0; i < report_length(tensors); i++) {
        if (report_is_wrong(report_at(tensors, i)))
            return i;
        if (report_number(report_at(tensors, i), "error_over_bound") >
            report_number(report_at(tensors, nearest), "error_over_bound"))
            nearest = i;
    }
    return nearest;
}

static void put_layer_row(const report_text *out, json_object *tensor)
{
    report_tags(out, "<tr%s>", report_is_wrong(tensor) ? " class='failed'" : "");
    report_element(out, "td class='n'", "%s", report_string(tensor, "node"));
    report_element(out, "td", "%s", report_string(tensor, "tensor"));
    report_element(out, "td class='id'", "%s", report_string(tensor, "op"));
    report_element(out, "td", "%s", report_string(tensor, "verdict"));
    put_figure(out, tensor, "error_over_bound");
    put_figure(out, tensor, "error");
    put_figure(out, tensor, "reference_error");
    report_tags(out, "</tr>\n");
}

static void put_layers(const report_text *out, json_object *tensors, size_t focus)
{
    size_t count = report_length(tensors), rows = count < MOST_LAYER_ROWS ? count : MOST_LAYER_ROWS;
    size_t first = focus < rows / 2 ? 0 : focus - rows / 2;

    first = first + rows > count ? count - rows : first;
    report_tags(out, "<section class='layers'><h2>Layer by layer</h2>\n");
    report_layer_chart(out, tensors);
    report_tags(out, "<details><summary>Tensors %zu to %zu of %zu, as a table</summary>", first + 1, first + rows,
                count);
    report_tags(out, "<table><tr><th class='n'>node</th><th>tensor</th><th>operator</th><th>verdict</th>"
                     "<th class='n'>error/bound</th><th class='n'>RMS error</th><th class='n'>reference's</th></tr>\n");
    for (size_t i = first; i < first + rows; i++)
        put_layer_row(out, report_at(tensors, i));
    report_tags(out, "</table></details></section>\n");
}

void report_details(const report_text *out, json_object *a_case)
{
    json_object *tensors = report_get(a_case, "tensors");
    size_t count = report_length(tensors), focus = focus_of(tensors), notable = 0;
    bool in_graph = !report_get(a_case, "op");

    if (!has_room(out))
        return;
    put_notes(out, report_get(a_case, "findings"), "finding", "rule");
    put_notes(out, report_get(a_case, "warnings"), "warning", "id");
    if (in_graph && count > 1)
        put_layers(out, tensors, focus);
    for (size_t i = 0; i < count; i++) {
        json_object *tensor = report_at(tensors, i);
        bool suspicious = !report_is_wrong(report_at(tensors, focus)) && report_length(report_get(tensor, "causes"));
        if ((i == focus || !in_graph || report_is_wrong(tensor) || suspicious) && notable++ < MOST_TENSORS)
            put_tensor(out, tensor, in_graph);
    }
    put_rest(out, notable, MOST_TENSORS, "such tensor");
}
