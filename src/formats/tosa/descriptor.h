/* A test's desc.json: the files that it names, as it writes them, and its criteria. */
#ifndef NNREF_FORMATS_TOSA_DESCRIPTOR_H
#define NNREF_FORMATS_TOSA_DESCRIPTOR_H

#include "formats/json.h"

/* Tensors and their files. An absent list is NULL, and the counts may differ. */
typedef struct nnref_tosa_files {
    const char *names_key, *files_key;
    const char **names, **files;
    size_t n_names, n_files;
} nnref_tosa_files;

typedef struct nnref_tosa_descriptor {
    const char *tosa_file;
    nnref_tosa_files inputs, outputs, variables;
    bool bounds_file_required;
} nnref_tosa_descriptor;

/* The texts last as long as the loader. Unless `needs_graph`, tosa_file may be absent, and so may `desc` itself. */
bool nnref_tosa_read_descriptor(nnref_json desc, bool needs_graph, nnref_tosa_descriptor *descriptor);
/* Fills in the case's criteria. */
bool nnref_tosa_read_compliance(nnref_json desc, nnref_case *a_case);

#endif
