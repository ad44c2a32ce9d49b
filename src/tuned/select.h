/* Choosing the tuned kernels. */
#ifndef NNREF_TUNED_SELECT_H
#define NNREF_TUNED_SELECT_H

#include "core/tuned.h"

/* The best kernels that this CPU and the context allow; NULL for none. */
const nnref_tuned *nnref_tuned_select(const nnref_context *context);

#endif
