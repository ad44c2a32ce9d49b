/* The writers of cases. A failure sticks to the batch. */
#ifndef NNREF_FORMATS_WRITERS_H
#define NNREF_FORMATS_WRITERS_H

#include <nnref/formats.h>

/* In a test folder of Arm's, the expected values of an output are in its `ofm_file` with this before it. */
#define NNREF_EXPECTED_PREFIX "expected-"
/* The obstacle that is no fault of the sample. */
#define NNREF_MEMORY_OBSTACLE "out of memory"

/* NULL for one operator, and for a caller whose struct ends before that member. */
static inline const nnref_graph *nnref_sample_graph(const nnref_sample *sample)
{
    return sample->size >= offsetof(nnref_sample, graph) + sizeof(void *) ? sample->graph : NULL;
}

static inline const char *nnref_sample_version(const nnref_sample *sample)
{
    return sample->size >= offsetof(nnref_sample, tosa_version) + sizeof(void *) ? sample->tosa_version : NULL;
}

/* A tensor of more than `most_inline` elements gets a file. */
void nnref_write_yaml(nnref_batch *batch, const nnref_sample *sample, int64_t most_inline);
/* NULL, or why a test folder of Arm's cannot hold the sample. */
const char *nnref_tosa_obstacle(const nnref_sample *sample);
void nnref_write_tosa_test(nnref_batch *batch, const nnref_sample *sample);

#endif
