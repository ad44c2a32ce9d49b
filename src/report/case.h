/* Reading the JSON objects of cases and tensors. NULL and missing members are allowed everywhere. */
#ifndef NNREF_CLI_REPORT_RECORD_H
#define NNREF_CLI_REPORT_RECORD_H

#include <nnref/compare.h>

#include "harness/json.h"

typedef enum report_status { REPORT_PASSED, REPORT_FAILED, REPORT_SKIPPED, REPORT_N_STATUSES } report_status;

/* What cli_report_attach() keeps. */
typedef struct report_summary {
    nnref_arena arena;
    int64_t histogram[NNREF_BINS];
    nnref_heat_map *maps;
    size_t n_maps;
} report_summary;

json_object *report_get(json_object *object, const char *key);
size_t report_length(json_object *array);
json_object *report_at(json_object *array, size_t index);
/* "" for null. */
const char *report_string(json_object *object, const char *key);
/* NaN for null. */
double report_number(json_object *object, const char *key);
bool report_flag(json_object *object, const char *key);
/* A shape or an index, such as "[1, 4]". */
const char *report_list(nnref_arena *arena, json_object *object, const char *key);
/* A member of an item of `worst`, with enough digits to tell two values of the tensor's type apart. */
const char *report_value(nnref_arena *arena, json_object *tensor, json_object *element, const char *key);

report_status report_status_of(json_object *a_case);
bool report_is_wrong(json_object *tensor);
/* Such as "3 of 64 elements are wrong". */
const char *report_describe(nnref_arena *arena, json_object *tensor);
/* NULL if there is none. */
const report_summary *report_summary_of(json_object *tensor);
/* A new object: one tensor of a comparison, as if it were a case of its own. */
json_object *report_tensor_as_case(json_object *a_case, json_object *tensor);

#endif
