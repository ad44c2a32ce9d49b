/* Adding cases to a batch. */
#include <string.h>

#include "formats/batch.h"
#include "formats/writers.h"

enum { MOST_INLINE = 256 };

static bool is_complete(const nnref_sample *sample)
{
    const nnref_call *call =
        sample && sample->size >= offsetof(nnref_sample, expect) + sizeof sample->expect ? sample->call : NULL;

    return call && call->size >= offsetof(nnref_call, mode) && call->op && (call->attrs || !call->n_attrs) &&
           (call->inputs || !call->n_inputs) && (call->outputs || !call->n_outputs);
}

const char *nnref_sample_obstacle(const nnref_sample *sample, nnref_case_format format)
{
    if (!is_complete(sample))
        return "the call is incomplete";
    if (nnref_sample_graph(sample) && !nnref_graph_block(sample->graph, 0))
        return "the graph has no entry";
    if (format == NNREF_CASE_TOSA)
        return nnref_tosa_obstacle(sample);
    return format == NNREF_CASE_YAML || format == NNREF_CASE_YAML_INLINE ? NULL : "the format is unknown";
}

nnref_status nnref_batch_add_sample(nnref_batch *batch, const char *subfolder, const nnref_sample *sample,
                                    nnref_case_format format, nnref_error *error)
{
    const char *obstacle = nnref_sample_obstacle(sample, format);

    if (batch && obstacle)
        nnref_batch_fail(batch, strcmp(obstacle, NNREF_MEMORY_OBSTACLE) == 0 ? NNREF_NO_MEMORY : NNREF_BAD_ARGUMENT,
                         subfolder, "%s", obstacle);
    if (!batch || !nnref_batch_enter(batch, subfolder))
        return nnref_batch_status(batch, error);
    if (format == NNREF_CASE_TOSA)
        nnref_write_tosa_test(batch, sample);
    else
        nnref_write_yaml(batch, sample, format == NNREF_CASE_YAML_INLINE ? MOST_INLINE : -1);
    nnref_batch_enter(batch, NULL);
    return nnref_batch_status(batch, error);
}

nnref_status nnref_batch_add_call(nnref_batch *batch, const char *name, const nnref_call *call, nnref_error *error)
{
    nnref_sample sample = {.size = sizeof sample, .name = name, .call = call};

    return nnref_batch_add_sample(batch, NULL, &sample, NNREF_CASE_YAML, error);
}
