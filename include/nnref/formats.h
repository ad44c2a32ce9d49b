/* libnnref-formats: case files, TOSA and ONNX files, and tensor files. */
#ifndef NNREF_FORMATS_H
#define NNREF_FORMATS_H

#include <nnref/nnref.h>

/** Why a function of this header failed. Frozen. */
typedef struct nnref_error {
    char message[1024]; /**< starts with the place: "case.yaml:4:10: ..." */
} nnref_error;

/** A line and column, from 1; zeros where the format has none. Frozen. */
typedef struct nnref_place {
    int32_t line, column;
} nnref_place;

/** The cases of one file or test folder. It owns them. */
typedef struct nnref_cases nnref_cases;

/** What a device takes; see <nnref/target.h>. */
typedef struct nnref_target nnref_target;

/** A graph, perhaps of one operator, with its inputs and what is expected of it. */
typedef struct nnref_case {
    const char *name;
    const char *path; /**< the file that it came from */
    const nnref_graph *graph;
    bool single;                /**< written as one operator, not as a graph */
    const nnref_tensor *inputs; /**< one for each input of the entry block; `data` is NULL where there are no values */
    size_t n_inputs;
    const nnref_tensor *expected; /**< the outputs and intermediates that have expected values */
    size_t n_expected;
    const nnref_criterion *criteria; /**< from `tolerance`, or from a desc.json's `meta.compliance` */
    size_t n_criteria;
    nnref_verdict expect;
    const char *const *rules; /**< NULL, or exactly the ids that the findings must have */
    size_t n_rules;
    const char *const *inside; /**< ids of rules that the case only just keeps */
    size_t n_inside;
    const char *level, *profiles, *extensions; /**< NULL, or values for nnref_context_set_string() */
    const char *const *output_names;           /**< a desc.json's `ofm_name`; else NULL */
    const char *const *output_files;           /**< its `ofm_file`, as written */
    size_t n_output_files;
    const char *const *variable_names; /**< a desc.json's `variable_name`; else NULL */
    const char *const *variable_files; /**< its `variable_file`, as written */
    size_t n_variable_files;
    const char *const *sources; /**< every file that was read for the case */
    size_t n_sources;
    const char *tosa_version, *dim_params; /**< NULL, or values for nnref_context_set_string() */
    bool dynamic;                          /**< a value for nnref_context_set_int() */
    const nnref_target *target;            /**< NULL, or a value for nnref_context_set_target() */
    const char *const *says;               /**< texts that the case's report must have exactly once */
    size_t n_says;
    const char *const *omits; /**< texts that it must not have */
    size_t n_omits;
    /** It is a data set of ONNX's, whose expected values came from some implementation. They are right if they meet
     *  either their criterion or "auto". */
    bool is_data_set;
    bool has_default_criteria; /**< they are those of ONNX's test runner: the folder states none */
    const char *note;  /**< NULL, or what the reader of a comparison must know, such as where the inputs came from */
    bool is_tosa_file; /**< its graph is a TOSA file's, so `tosa_version` is that file's mark, or NULL for 1.0 */
    const struct nnref_places *places; /**< for nnref_case_place(); NULL unless a loader has set it */
} nnref_case;

/** Reads a YAML file, a folder with a case.yaml, a TOSA test folder or its desc.json, a TOSA graph (binary or
 *  JSON), an ONNX test folder, or a .onnx or .tflite file. Large files are mapped, so they must not be rewritten in
 *  place while the cases live. Of the context, which may be NULL, only the limits count. Here and below, `error` may
 *  be NULL. */
NNREF_API nnref_status nnref_cases_load(const nnref_context *context, const char *path, nnref_cases **cases,
                                        nnref_error *error);
/** Frees the cases. NULL is allowed. */
NNREF_API void nnref_cases_free(nnref_cases *cases);
/** The number of cases. */
NNREF_API size_t nnref_cases_count(const nnref_cases *cases);
/** A case; NULL past the last. */
NNREF_API const nnref_case *nnref_cases_at(const nnref_cases *cases, size_t index);

/** Where a finding's cause is written in the case's file; with NULL, where the case starts. */
NNREF_API nnref_place nnref_case_place(const nnref_case *a_case, const nnref_finding *finding);
/** Runs a case on its own inputs, with its own settings, such as the level. */
NNREF_API nnref_status nnref_case_run(const nnref_context *context, const nnref_case *a_case, nnref_result **result);

/** Reads a tensor from a .npy file, ONNX's .pb or .tensorproto, OpenVINO's .ieb, a raw little-endian .bin or .raw,
 * Arm's JSON spelling, or an archive: .npz, .safetensors or Polygraphy's JSON. `like`, which may be NULL, gives the
 * name, the type where the file's own is ambiguous, and both type and shape for a raw file. Of an archive's tensors it
 * reads the only one, that of this name, or that in the path "FILE#NAME". A file of another type or shape is returned
 * as it is: nothing is converted or reshaped. */
NNREF_API nnref_status nnref_tensor_load(const char *path, const nnref_tensor *like, nnref_tensor **tensor,
                                         nnref_error *error);
/** Frees what nnref_tensor_load() gave. NULL is allowed. */
NNREF_API void nnref_tensor_free(nnref_tensor *tensor);

/** Files that appear together or not at all. Two of one name are a failure. The first failure sticks and every later
 *  call returns it, so a caller may check only nnref_batch_commit(). */
typedef struct nnref_batch nnref_batch;

/** Starts a batch of files in a folder, which is made if it is missing. */
NNREF_API nnref_status nnref_batch_open(const char *folder, nnref_batch **batch, nnref_error *error);
/** Names an input that no file of the batch may replace, under any path. */
NNREF_API nnref_status nnref_batch_protect(nnref_batch *batch, const char *path, nnref_error *error);
/** Adds a .npy file. `file` is percent-escaped where that is needed to keep it in the folder. */
NNREF_API nnref_status nnref_batch_add_tensor(nnref_batch *batch, const char *file, const nnref_tensor *tensor,
                                              nnref_error *error);
/** Adds a .npy file at a path that the caller trusts. It is not escaped, is seen from the working directory, and may
 *  lie in any folder, which is made if it is missing. */
NNREF_API nnref_status nnref_batch_add_tensor_at(nnref_batch *batch, const char *path, const nnref_tensor *tensor,
                                                 nnref_error *error);
/** Adds a file of any content, at a path as nnref_batch_add_tensor_at() takes it. */
NNREF_API nnref_status nnref_batch_add_bytes_at(nnref_batch *batch, const char *path, const void *bytes, size_t count,
                                                nnref_error *error);
/** Adds case.yaml for one operator, and a .npy file for each of its tensors that has values. */
NNREF_API nnref_status nnref_batch_add_call(nnref_batch *batch, const char *name, const nnref_call *call,
                                            nnref_error *error);

/** How a case is written. */
typedef enum nnref_case_format {
    NNREF_CASE_YAML = 1,        /**< case.yaml, and a .npy file for each tensor that has values */
    NNREF_CASE_YAML_INLINE = 2, /**< the same, but tensors of up to 256 elements are in case.yaml itself */
    NNREF_CASE_TOSA = 3         /**< a test folder of Arm's: desc.json, test.tosa, the inputs, and expected-*.npy */
} nnref_case_format;

/** NULL, or why a format cannot hold a sample. YAML holds any. */
NNREF_API const char *nnref_sample_obstacle(const nnref_sample *sample, nnref_case_format format);
/** Adds a case with all that is expected of it: in a subfolder, whose name is escaped as a file's is, or with NULL in
 *  the batch's own folder. */
NNREF_API nnref_status nnref_batch_add_sample(nnref_batch *batch, const char *subfolder, const nnref_sample *sample,
                                              nnref_case_format format, nnref_error *error);

/** Renames the files into place. On failure the folder is as it was. */
NNREF_API nnref_status nnref_batch_commit(nnref_batch *batch, nnref_error *error);
/** Frees a batch. Unless it was committed, its files and any folders that it made are removed. NULL is allowed. */
NNREF_API void nnref_batch_free(nnref_batch *batch);
/** The file name that a batch gives to `file`: slashes, backslashes, percent signs and control characters become %XX,
 *  and a name over 255 bytes is cut and given a digest. Like snprintf, it writes at most `size` bytes and returns the
 * length. */
NNREF_API size_t nnref_escape_file_name(const char *file, char *escaped, size_t size);

/** The name of one of the operators of .tflite files, such as "CONV_2D", by its code; NULL past the last. */
NNREF_API const char *nnref_tflite_builtin(size_t index);
/** Describes one of a builtin's options, which its nodes have in `origin_attrs`. False past the last. */
NNREF_API bool nnref_tflite_option(const char *builtin, size_t index, nnref_argument *option);

#endif
