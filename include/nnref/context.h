/* The optional context of every call: threads, limits, level, extensions and callbacks. NULL means the defaults. */
#ifndef NNREF_CONTEXT_H
#define NNREF_CONTEXT_H

#include <nnref/tensor.h>

/** Settings for calls. It must outlive the graphs and instances made with it; results may outlive it. */
typedef struct nnref_context nnref_context;

/** A context with the settings of `base`, or with the defaults if that is NULL. NULL if memory is short. */
NNREF_API nnref_context *nnref_context_new(const nnref_context *base);
/** Frees a context. NULL is allowed. */
NNREF_API void nnref_context_free(nnref_context *context);

/** Sets a numeric option. NNREF_BAD_ARGUMENT for an unknown name or a value out of range.
 *
 *  threads          0 to 1024; the default, 0, is OMP_NUM_THREADS if that is set, and else the cores that the
 *                   caller's affinity and container allow. They end with the call. Results do not depend on it
 *  plain            1 to use no tuned kernels. Results do not depend on it
 *  cpu_level        the highest level of tuned kernels to use, if the CPU has it: 0 portable C; 1 AVX2, 2 AVX-512,
 *                   3 with VNNI; on AArch64, 1 NEON, 2 with dot products. By default there is no limit.
 *                   Results do not depend on it
 *  dynamic          1 to validate with every size of the inputs unknown, and without the shapes declared for outputs
 *                   and intermediates. Runs and comparisons, which have the sizes, ignore it
 *  max_memory       bytes of tensors that a run may hold at once; default: the physical memory, or a container's limit
 *  max_work         steps (elements, or multiply-adds) of one run; default 10^13
 *  max_iterations   turns of all loops in one run; default 10^6 */
NNREF_API nnref_status nnref_context_set_int(nnref_context *context, const char *option, int64_t value);

/** The name of a value of the option `cpu_level`, such as "avx2"; NULL if this machine does not have that level. */
NNREF_API const char *nnref_cpu_level_name(int64_t level);

/** The value of a numeric option; -1 for an unknown name. The context may be NULL. */
NNREF_API int64_t nnref_context_get_int(const nnref_context *context, const char *option);

/** Sets a textual option, in any letter case. NNREF_BAD_ARGUMENT for an unknown name or value.
 *
 *  level          TOSA's level: "8K" (the default) or "none"
 *  profiles       TOSA profiles to accept, with commas between: "PRO-INT", "PRO-FP", or "all" (the default)
 *  extensions     TOSA extensions to accept, likewise: "EXT-INT16,EXT-BF16", "none", or "all" (the default)
 *  tosa_version   whose operators, types, rules and bounds count: "1.0.2" (the default), "1.1" for that draft, or
 *                 "0.30" for that version's pools and convolutions
 *  dim_params     names for the inputs' unknown sizes, as "INPUT:DIM=NAME,DIM=NAME|INPUT:...". Both numbers count
 *                 from 0, and INPUT -1 is every other input. The names keep their letter case. Default: ""
 *  compute_type   the format that a compared implementation rounds its floats to: "dlfloat16", "fp16", "bf16", or
 *                 "none" (the default) for the tensors' own types
 *  arithmetic     how a device forms every sum of float products: a built-in name such as "hopper", with any
 *                 ",key=value" after it, or "none" (the default) for the specification's order
 *  kernels        whose integer arithmetic a .tflite model gets: "reference", "optimized", "xnnpack" or "micro". By
 *                 default a run has the first, and a comparison accepts all four; "any" also accepts other roundings
 *  allow          the ids of causes whose results a comparison accepts too, with commas between them, such as
 *                 "tf32-operands". A comparison refuses an unknown id. Default: ""
 *
 *  "int16" and "tosa-ext-int16" also stand for "EXT-INT16", and so on. */
NNREF_API nnref_status nnref_context_set_string(nnref_context *context, const char *option, const char *value);

/** Returns `bytes` (never 0) of memory, aligned as malloc's is, or NULL. Called on the calling thread only. */
typedef void *nnref_allocate_fn(void *user, size_t bytes);
/** Releases what the matching nnref_allocate_fn returned. */
typedef void nnref_release_fn(void *user, void *memory);
/** Replaces malloc and free for everything but the context itself. Two NULLs restore them. */
NNREF_API void nnref_context_set_allocator(nnref_context *context, nnref_allocate_fn *allocate,
                                           nnref_release_fn *release, void *user);

/** Hears, on the calling thread, that `done` of about `total` steps of a run are over. Returns false to cancel. */
typedef bool nnref_progress_fn(void *user, double done, double total);
/** Sets the progress callback; NULL removes it. */
NNREF_API void nnref_context_set_progress(nnref_context *context, nnref_progress_fn *progress, void *user);

/** One run of a tosa.custom operator. The outputs have their declared types and shapes, and buffers to fill. */
typedef struct nnref_custom_call {
    const char *domain_name, *operator_name;
    const unsigned char *implementation_attrs;
    size_t n_implementation_attrs;
    const nnref_tensor *inputs;
    size_t n_inputs;
    const nnref_tensor *outputs;
    size_t n_outputs;
} nnref_custom_call;

/** Computes a custom operator. Returns NULL, or a message that makes the verdict unpredictable. */
typedef const char *nnref_custom_fn(void *user, const nnref_custom_call *call);
/** Registers the implementation of a tosa.custom operator, replacing any earlier one. The names are copied. */
NNREF_API nnref_status nnref_context_add_custom(nnref_context *context, const char *domain_name,
                                                const char *operator_name, nnref_custom_fn *run, void *user);

#endif
