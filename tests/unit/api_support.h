/* Test support for the C API: an allocator that counts and can fail, and short ways to build graphs. */
#ifndef NNREF_TESTS_API_SUPPORT_H
#define NNREF_TESTS_API_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <nnref/nnref.h>

typedef struct api_heap {
    size_t requests, live_blocks, live_bytes, peak_bytes;
    size_t fail_from, fail_until; /* the requests in this half-open range, counted from 0, get NULL */
} api_heap;

/* A context that allocates from `heap`, which must outlive it and its results. */
nnref_context *api_context(api_heap *heap);

/* Asserts a call's status, and that its findings have exactly these ids, with spaces between. Frees the result. */
void api_expect(nnref_status got, nnref_result *const *result, nnref_status status, const char *rules);

#define SHAPE(...) (int32_t) NNREF_COUNT((int64_t[]){__VA_ARGS__}), ((int64_t[]){__VA_ARGS__})
#define TENSOR(...) (&(nnref_tensor)NNREF_TENSOR(__VA_ARGS__))
#define ATTRS(...) ((nnref_attr[]){__VA_ARGS__}), NNREF_COUNT((nnref_attr[]){__VA_ARGS__})
#define NO_ATTRS NULL, 0

/* Adds an operator. `inputs` and `outputs` are tensors' names with spaces between, in the operator's order. */
nnref_status api_node(nnref_block *block, const char *op, const char *inputs, const char *outputs,
                      const nnref_attr *attrs, size_t n_attrs);
/* Adds a block whose inputs, named as above, each have `count` elements of one type. */
nnref_block *api_block(nnref_graph *graph, const char *name, const char *inputs, const char *outputs, nnref_dtype dtype,
                       int64_t count);

/* A graph that takes int32 [1] "n" and gives "total" = n + (n - 1) + ... + 1, by a WHILE_LOOP. */
nnref_graph *api_countdown(const nnref_context *context);
/* A graph that adds fp32 [1] "x" to the variable "sum", first 0, and only then gives "y" = the new sum as int32.
 * So a NaN fails after the variable has been written. */
nnref_graph *api_accumulator(const nnref_context *context);

#endif
