/* Compiler attributes, where the compiler has them. */
#ifndef NNREF_BASE_ATTRIBUTES_H
#define NNREF_BASE_ATTRIBUTES_H

#ifdef __GNUC__
#define NNREF_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define NNREF_PRINTF(format_at, values_at)
#endif

#endif
