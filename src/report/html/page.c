/* The page's frame, and its summary by operator and cause. */
#include "report/html/page.h"

#include <stdlib.h>
#include <string.h>

#include "report/writer.h"

enum { LONGEST_TEXT = 400, MOST_OPERANDS = 4, MOST_OPEN = 3 };

static const char *const status_names[REPORT_N_STATUSES] = {"passed", "failed", "skipped"};

static int by_failures(const void *left, const void *right)
{
    const report_group *a = left, *b = right;

    if (a->counts[REPORT_FAILED] != b->counts[REPORT_FAILED])
        return a->counts[REPORT_FAILED] > b->counts[REPORT_FAILED] ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void sort(report_groups *groups)
{
    if (groups->count)
        qsort(groups->items, groups->count, sizeof *groups->items, by_failures);
}

static const char *headline(report_tally *t)
{
    const size_t *counts = t->total.counts;

    if (t->comparison)
        return cli_format(&t->arena, "%s: %s", report_string(t->comparison, "case"),
                          report_string(t->comparison, "reason"));
    return cli_format(&t->arena, "%zu passed, %zu failed, %zu skipped", counts[REPORT_PASSED], counts[REPORT_FAILED],
                      counts[REPORT_SKIPPED]);
}

static void put_head(const report_text *out, report_tally *t, const cli_list *operands, const cli_list *options)
{
    bool well = !t->total.counts[REPORT_FAILED] && t->total.counts[REPORT_PASSED];

    report_tags(out, "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'/>\n"
                     "<meta name='viewport' content='width=device-width, initial-scale=1'/>\n"
                     "<meta http-equiv='Content-Security-Policy' "
                     "content=\"default-src 'none'; style-src 'unsafe-inline'\"/>\n");
    report_element(out, "title", "nnref: %s", headline(t));
    report_style(out);
    report_tags(out, "</head>\n<body>\n<header><h1>");
    report_element(out, well ? "span class='badge passed'" : "span class='badge failed'", well ? "pass" : "fail");
    report_put(out, " %s", headline(t));
    report_tags(out, "</h1>\n<p class='quiet'><code>nnref %s", t->comparison ? "compare" : "test");
    for (size_t i = 0; i < operands->count && i <= MOST_OPERANDS; i++)
        report_put(out, " %s", i < MOST_OPERANDS ? operands->items[i] : "…");
    for (size_t i = 0; i < options->count; i++)
        report_put(out, " %s", options->items[i]);
    report_tags(out, "</code> · version&#160;%s", nnref_version());
    if (t->verdict_only)
        report_put(out, " · %zu passed on the verdict alone, with no values compared", t->verdict_only);
    report_tags(out, "</p></header>\n");
}

static void put_partners(const report_text *out, const report_group *group)
{
    report_tags(out, "<td>");
    for (size_t i = 0; i < group->partners.count; i++)
        report_element(out, "code class='chip'", "%s", group->partners.items[i]);
    report_tags(out, "%s</td>", group->more_partners ? "…" : "");
}

static void put_count(const report_text *out, const report_group *group, report_status status)
{
    report_tags(out, "<td class='n %s'>%zu</td>", group->counts[status] ? status_names[status] : "quiet",
                group->counts[status]);
}

/* The causes of failures, or the warnings of what passed. */
static void put_causes(const report_text *out, const report_groups *causes, report_status status)
{
    const char *noun = status == REPORT_FAILED ? "cause" : "warning";

    report_tags(out,
                "<section id='%ss'><h2>By %s</h2>\n<table><tr><th>%s</th><th class='n'>%s</th>"
                "<th>operators</th><th>for example</th></tr>\n",
                noun, noun, noun, status_names[status]);
    for (size_t i = 0; i < causes->count; i++) {
        const report_group *cause = &causes->items[i];
        report_tags(out, "<tr><td class='id'>");
        if (cause->example)
            report_tags(out, "<a href='#case%zu'>", cause->example);
        report_element(out, "code", "%s", cause->name);
        report_tags(out, "%s</td>", cause->example ? "</a>" : "");
        put_count(out, cause, status);
        put_partners(out, cause);
        report_tags(out, "<td>");
        report_put(out, "%s", cause->message);
        if (cause->shrunk)
            report_element(out, "p class='quiet'", "Shrunk: %s", cause->shrunk);
        report_tags(out, "</td></tr>\n");
    }
    report_tags(out, "</table></section>\n");
}

static void put_shares(const report_text *out, const size_t *counts)
{
    report_tags(out, "<td><div class='shares'>");
    for (int status = 0; status < REPORT_N_STATUSES; status++)
        if (counts[status])
            report_tags(out, "<i class='%s' style='flex:%zu'></i>", status_names[status], counts[status]);
    report_tags(out, "</div></td>");
}

static void put_operators(const report_text *out, const report_tally *t)
{
    int n_statuses = t->comparison ? REPORT_SKIPPED : REPORT_N_STATUSES;

    report_tags(out, "<section id='operators'><h2>By operator</h2>\n<table><tr><th>operator</th><th>%s</th>",
                t->comparison ? "tensors" : "cases");
    for (int status = 0; status < n_statuses; status++)
        report_element(out, "th class='n'", "%s", status_names[status]);
    report_tags(out, "<th class='wide'>causes</th></tr>\n");
    for (size_t i = 0; i < t->ops.count; i++) {
        const report_group *op = &t->ops.items[i];
        report_tags(out, "<tr><td class='id'>");
        report_element(out, "code", "%s", op->name);
        report_tags(out, "</td>");
        put_shares(out, op->counts);
        for (int status = 0; status < n_statuses; status++)
            put_count(out, op, (report_status)status);
        put_partners(out, op);
        report_tags(out, "</tr>\n");
    }
    report_tags(out, "</table></section>\n");
}

static void put_failures(const report_text *out, const report_tally *t)
{
    size_t count = report_length(t->shown), failed = t->total.counts[REPORT_FAILED];

    report_tags(out, "<h2 class='part'>Failures</h2>\n");
    if (count < failed)
        report_element(out, "p class='quiet'", "%zu of %zu: the first of each operator and cause.", count, failed);
    for (size_t i = 0; i < count; i++) {
        json_object *a_case = report_at(t->shown, i);
        report_tags(out, "<details class='case'%s><summary>", i < MOST_OPEN ? " open=''" : "");
        report_element(out, "b", "%s", report_string(a_case, report_get(a_case, "case") ? "case" : "path"));
        report_element(out, "span", " %s", report_string(a_case, "reason"));
        /* A link to something inside the element opens it. */
        report_tags(out, "</summary><p class='quiet' id='case%zu'>", i + 1);
        report_element(out, "code", "%s", report_string(a_case, "path"));
        report_tags(out, "</p>\n");
        report_details(out, a_case);
        report_tags(out, "</details>\n");
    }
}

static void put_list(const report_text *out, const report_tally *t, report_status status)
{
    size_t count = t->n_listed[status], total = t->total.counts[status];

    if (!count)
        return;
    report_tags(out, "<details class='case' id='%s'><summary><b>", status_names[status]);
    if (count < total)
        report_put(out, "The first %zu of ", count);
    report_put(out, "%zu %s case%s", total, status_names[status], cli_plural(total));
    report_tags(out, "</b></summary><table><tr><th>file</th><th>case</th><th>reason</th>%s</tr>\n",
                status == REPORT_FAILED ? "<th>cause</th>" : "");
    for (size_t i = 0; i < report_length(t->listed); i++) {
        json_object *row = report_at(t->listed, i);
        if (report_status_of(row) != status)
            continue;
        report_tags(out, "<tr>");
        report_element(out, "td", "%s", report_string(row, "path"));
        report_element(out, "td", "%s", report_string(row, "case"));
        report_element(out, "td", "%s", report_string(row, "reason"));
        if (status == REPORT_FAILED)
            report_element(out, "td", "%s", report_string(row, "cause"));
        report_tags(out, "</tr>\n");
    }
    report_tags(out, "</table></details>\n");
}

void report_page(report_text *out, report_tally *t, const cli_list *operands, const cli_list *options)
{
    sort(&t->ops);
    sort(&t->causes);
    report_begin(out, LONGEST_TEXT);
    put_head(out, t, operands, options);
    /* One tensor needs no summary before it. */
    bool lone = report_length(report_get(t->comparison, "tensors")) == 1;
    if (lone)
        report_details(out, t->comparison);
    if (t->causes.count)
        put_causes(out, &t->causes, REPORT_FAILED);
    if (t->warnings.count && !t->comparison) /* a comparison shows its warnings in full */
        put_causes(out, &t->warnings, REPORT_PASSED);
    if (t->ops.count)
        put_operators(out, t);
    if (t->comparison && !lone)
        report_details(out, t->comparison);
    if (t->shown)
        put_failures(out, t);
    put_list(out, t, REPORT_FAILED);
    put_list(out, t, REPORT_SKIPPED);
    report_tags(out, "</body>\n</html>\n");
    report_end(out);
}
