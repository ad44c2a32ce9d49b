/* Test support: every case under specs/. */
#ifndef NNREF_TESTS_VECTORS_H
#define NNREF_TESTS_VECTORS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <nnref/formats.h>

/* The setup and teardown of a group of tests. */
int vectors_load(void **state);
int vectors_free(void **state);

/* A case; NULL past the last. */
const nnref_case *vectors_at(size_t index);
/* A new context with the case's level, profiles and extensions. */
nnref_context *vectors_context(const nnref_case *a_case);

#endif
