/* JUnit XML. The counts come first in the file, so the cases are gathered in a text of their own. */
#ifndef NNREF_CLI_REPORT_JUNIT_H
#define NNREF_CLI_REPORT_JUNIT_H

#include "report/markup.h"
#include "report/summary.h"

/* Adds a case that the tally has not yet counted. */
void report_junit_case(const report_text *testcases, const report_tally *t, json_object *a_case, bool untested);
/* Ends `testcases`, and makes the whole document in `out`. */
void report_junit(report_text *out, const report_tally *t, report_text *testcases);

#endif
