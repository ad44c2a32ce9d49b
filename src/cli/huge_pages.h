/* Memory for large tensors. */
#ifndef NNREF_CLI_PAGES_H
#define NNREF_CLI_PAGES_H

#include <nnref/context.h>

/* Asks the system for huge pages, where it has them: faults on small ones can be a third of a short run. */
void cli_use_huge_pages(nnref_context *context);

#endif
