/* Test support: whether one vector is as it says. Each check prints what is wrong. */
#ifndef NNREF_TESTS_VECTOR_CHECKS_H
#define NNREF_TESTS_VECTOR_CHECKS_H

#include "vectors.h"

bool has_id(const char *const *ids, size_t count, const char *id);
bool has_finding(const nnref_result *result, const char *id);

/* Its verdict, rules, shapes and values. */
bool vector_holds(const nnref_case *c);
/* Its `says` and `omits`. */
bool vector_reports_as_it_says(const nnref_case *c);
/* A declared shape also passes where nothing was inferred to check it against, so this leaves the declarations out. */
bool vector_shapes_are_inferred(const nnref_case *c);
/* Whether a case's one operator leaves a size to the run. */
bool vector_is_sized_by_data(const nnref_case *c);

#endif
