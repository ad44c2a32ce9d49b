/* The HTML page. */
#ifndef NNREF_CLI_REPORT_PAGE_H
#define NNREF_CLI_REPORT_PAGE_H

#include "report/markup.h"
#include "report/summary.h"

/* Makes the whole page in `out`. It sorts the tally's groups, so nothing can be counted afterwards. */
void report_page(report_text *out, report_tally *t, const cli_list *operands, const cli_list *options);

/* Its parts. */
void report_style(const report_text *out);
/* A case's findings, warnings and tensors. */
void report_details(const report_text *out, json_object *a_case);
/* The heat maps and the histogram. */
void report_tensor_charts(const report_text *out, const report_summary *summary);
void report_layer_chart(const report_text *out, json_object *tensors);

#endif
