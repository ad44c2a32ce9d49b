/* Adding tensors, bytes and cases to a batch. */
#include <string.h>

#include "formats/batch.h"
#include "formats/tensors/npy.h"
#include "formats/writers.h"

enum { MOST_INLINE = 256 };

static bool has_values(const nnref_tensor *tensor)
{
    size_t size = tensor ? nnref_dtype_size(tensor->dtype) : 0;
    int64_t count = size && tensor->rank <= NNREF_MAX_RANK ? nnref_tensor_count(tensor) : -1;

    return count == 0 || (count > 0 && tensor->data && (uint64_t)count <= tensor->bytes / size);
}

static bool can_add(nnref_batch *batch, const char *file, const nnref_tensor *tensor)
{
    if (!nnref_batch_is_open(batch))
        return false;
    if (file && has_values(tensor))
        return true;
    nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, file, "a tensor needs a file name, a type, sizes and values");
    return false;
}

static void write_tensor(nnref_batch *batch, FILE *stream, const nnref_tensor *tensor)
{
    if (!stream)
        return;
    nnref_write_npy(stream, tensor);
    nnref_batch_end_file(batch, stream);
}

nnref_status nnref_batch_add_tensor(nnref_batch *batch, const char *file, const nnref_tensor *tensor,
                                    nnref_error *error)
{
    if (can_add(batch, file, tensor))
        write_tensor(batch, nnref_batch_begin_file(batch, file), tensor);
    return nnref_batch_status(batch, error);
}

nnref_status nnref_batch_add_tensor_at(nnref_batch *batch, const char *path, const nnref_tensor *tensor,
                                       nnref_error *error)
{
    nnref_batch *part = NULL;
    FILE *stream = can_add(batch, path, tensor) ? nnref_batch_begin_file_at(batch, path, &part) : NULL;

    write_tensor(part, stream, tensor);
    return nnref_batch_status(batch, error);
}

nnref_status nnref_batch_add_bytes_at(nnref_batch *batch, const char *path, const void *bytes, size_t count,
                                      nnref_error *error)
{
    nnref_batch *part = NULL;

    if (nnref_batch_is_open(batch) && (!path || !bytes))
        nnref_batch_fail(batch, NNREF_BAD_ARGUMENT, NULL, "a file needs a path and bytes");
    FILE *stream = path && bytes && nnref_batch_is_open(batch) ? nnref_batch_begin_file_at(batch, path, &part) : NULL;
    if (stream) {
        (void)fwrite(bytes, 1, count, stream); /* a failure sticks to the stream */
        nnref_batch_end_file(part, stream);
    }
    return nnref_batch_status(batch, error);
}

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
