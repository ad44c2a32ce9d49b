/* Statuses, verdicts and attributes: the vocabulary of the other headers.
 *
 * Three kinds of struct keep old programs working. Those that callers put in arrays are frozen. Others that callers
 * fill start with `size`, which must be sizeof the struct, and grow at the end; zero in a new member means "as
 * before". Those that the library hands out one pointer at a time grow at the end too: never copy one by size. */
#ifndef NNREF_TYPES_H
#define NNREF_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Marks an exported function, with C linkage in C++ too. */
#if defined(__cplusplus) && defined(__GNUC__)
#define NNREF_API extern "C" __attribute__((visibility("default")))
#elif defined(__cplusplus)
#define NNREF_API extern "C"
#elif defined(__GNUC__)
#define NNREF_API __attribute__((visibility("default")))
#else
#define NNREF_API
#endif

/** The version of these headers. */
#define NNREF_VERSION "0.1.0"

/** The version of the library that is linked. */
NNREF_API const char *nnref_version(void);

/** How a call ended. nnref_result_message() has the details. */
typedef enum nnref_status {
    NNREF_OK = 0,           /**< all is well: the verdict is valid or conditional, and nothing mismatched */
    NNREF_ILLEGAL = 1,      /**< the verdict is error, unpredictable or unsupported; the findings say why */
    NNREF_MISMATCH = 2,     /**< a comparison failed */
    NNREF_BAD_ARGUMENT = 3, /**< the API was misused: a null pointer, a short buffer, an input without values */
    NNREF_NO_MEMORY = 4,    /**< an allocation failed */
    NNREF_LIMIT = 5,        /**< a limit on memory, work, iterations, rank or nesting would be passed */
    NNREF_CANCELLED = 6,    /**< a callback asked to stop */
    NNREF_UNREADABLE = 7,   /**< a file is missing or malformed */
    NNREF_UNWRITABLE = 8,   /**< a file could not be written */
    NNREF_INCONCLUSIVE = 9  /**< a comparison found nothing wrong, but could not have told right from wrong */
} nnref_status;

/** A short lower-case name for a status, such as "no memory". */
NNREF_API const char *nnref_status_name(nnref_status status);

/** Whether an operator or graph is legal. A greater value takes precedence over a lesser one. */
typedef enum nnref_verdict {
    NNREF_VALID = 0,         /**< legal, with a defined result */
    NNREF_CONDITIONAL = 1,   /**< legal if the listed conditions on unknown dimensions hold */
    NNREF_UNSUPPORTED = 2,   /**< outside the chosen profiles and extensions, or beyond nnref */
    NNREF_UNPREDICTABLE = 3, /**< a REQUIRE or a LEVEL_CHECK fails */
    NNREF_ERROR = 4          /**< an ERROR_IF holds, the arguments are not the operator's, or a graph is malformed */
} nnref_verdict;

/** The verdict as files and reports spell it, such as "unpredictable"; NULL for a number that is no verdict. */
NNREF_API const char *nnref_verdict_name(nnref_verdict verdict);

/** What an attribute's `values` points to. */
typedef enum nnref_attr_kind {
    NNREF_ATTR_INT = 1,    /**< int64_t[count]; a boolean is 0 or 1 */
    NNREF_ATTR_FLOAT = 2,  /**< double[count] */
    NNREF_ATTR_STRING = 3, /**< const char *[count]; enum values and type names may have any letter case */
    NNREF_ATTR_TENSOR = 4  /**< nnref_tensor[count], with values: a constant */
} nnref_attr_kind;

/** A named attribute. A single value is a list of one. Frozen. */
typedef struct nnref_attr {
    const char *name;
    nnref_attr_kind kind;
    size_t count;
    const void *values;
} nnref_attr;

#ifndef __cplusplus
/** The number of elements of an array. */
#define NNREF_COUNT(...) (sizeof(__VA_ARGS__) / sizeof((__VA_ARGS__)[0]))
/** Initializes an nnref_attr with one or more integers: NNREF_INTS("stride", 2, 2). */
#define NNREF_INTS(name, ...)                                                                                          \
    {                                                                                                                  \
        name, NNREF_ATTR_INT, NNREF_COUNT((int64_t[]){__VA_ARGS__}), (int64_t[])                                       \
        {                                                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }
/** Initializes an nnref_attr with one or more floats: NNREF_FLOATS("beta", 0.5). */
#define NNREF_FLOATS(name, ...)                                                                                        \
    {                                                                                                                  \
        name, NNREF_ATTR_FLOAT, NNREF_COUNT((double[]){__VA_ARGS__}), (double[])                                       \
        {                                                                                                              \
            __VA_ARGS__                                                                                                \
        }                                                                                                              \
    }
/** Initializes an nnref_attr with a string: NNREF_STRING("acc_type", "fp32"). */
#define NNREF_STRING(name, text)                                                                                       \
    {                                                                                                                  \
        name, NNREF_ATTR_STRING, 1, (const char *[])                                                                   \
        {                                                                                                              \
            text                                                                                                       \
        }                                                                                                              \
    }
#endif

#endif
