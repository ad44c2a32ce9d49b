#include "formats/case_run.h"

#include <nnref/target.h>

nnref_status nnref_case_apply_settings(nnref_context *context, const nnref_case *a_case)
{
    const char *const settings[][2] = {{"level", a_case->level},
                                       {"profiles", a_case->profiles},
                                       {"extensions", a_case->extensions},
                                       {"tosa_version", a_case->tosa_version},
                                       {"dim_params", a_case->dim_params}};
    nnref_status status = a_case->target ? nnref_context_set_target(context, a_case->target) : NNREF_OK;

    if (a_case->dynamic)
        nnref_context_set_int(context, "dynamic", 1);
    for (size_t i = 0; status == NNREF_OK && i < NNREF_COUNT(settings); i++)
        if (settings[i][1])
            status = nnref_context_set_string(context, settings[i][0], settings[i][1]);
    return status;
}

nnref_status nnref_case_run(const nnref_context *context, const nnref_case *a_case, nnref_result **result)
{
    if (result)
        *result = NULL;
    if (!a_case)
        return NNREF_BAD_ARGUMENT;
    nnref_context *own = nnref_context_new(context);
    nnref_status status = own ? nnref_case_apply_settings(own, a_case) : NNREF_NO_MEMORY;
    if (status == NNREF_OK) {
        nnref_request request = {.size = sizeof request, .inputs = a_case->inputs, .n_inputs = a_case->n_inputs};
        status = nnref_graph_run(own, a_case->graph, &request, result);
    }
    nnref_context_free(own);
    return status;
}
