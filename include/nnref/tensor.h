/* Element types and tensors. */
#ifndef NNREF_TENSOR_H
#define NNREF_TENSOR_H

#include <nnref/types.h>

/** An element type. Elements are stored in the host's byte order, and need no alignment. */
typedef enum nnref_dtype {
    NNREF_NO_TYPE = 0, /**< not given; on an output: to be inferred */
    NNREF_BOOL = 1,    /**< one byte; any value but 0 is true */
    NNREF_INT4 = 2,    /**< one byte, sign-extended; TOSA allows -7 to 7 */
    NNREF_INT8 = 3,
    NNREF_INT16 = 4,
    NNREF_INT32 = 5,
    NNREF_INT48 = 6, /**< eight bytes, sign-extended */
    NNREF_INT64 = 7,
    NNREF_UINT8 = 8,
    NNREF_UINT16 = 9,
    NNREF_FP8E4M3 = 10,
    NNREF_FP8E5M2 = 11,
    NNREF_FP16 = 12,
    NNREF_BF16 = 13,
    NNREF_FP32 = 14,
    NNREF_FP64 = 15,
    NNREF_SHAPE = 16,     /**< TOSA's shape_t: a rank-1 tensor of int64_t */
    NNREF_DLFLOAT16 = 17, /**< IBM's: 6 exponent and 9 fraction bits; no subnormals; one code for NaN and infinity */
    NNREF_UINT32 = 18,
    NNREF_UINT64 = 19,
    NNREF_UINT4 = 20,       /**< one byte */
    NNREF_INT2 = 21,        /**< one byte, sign-extended */
    NNREF_UINT2 = 22,       /**< one byte */
    NNREF_FP8E4M3FNUZ = 23, /**< no infinity; the code of a negative zero is its NaN */
    NNREF_FP8E5M2FNUZ = 24, /**< likewise */
    NNREF_FP4E2M1 = 25,     /**< the low bits of one byte; no infinity and no NaN */
    NNREF_FP6E2M3 = 26,     /**< likewise */
    NNREF_FP6E3M2 = 27,     /**< likewise */
    NNREF_FP8E8M0 = 28,     /**< a power of two from 2^-127 to 2^127, or NaN: the scale of a microscaling block */
    NNREF_MXINT8 = 29,      /**< an int8 that counts steps of 1/64. It counts as a float */
    /** The block-scaled floats of TOSA 1.1 and OCP's microscaling: each 32 values along the last axis share an fp8e8m0
     *  scale. An element is a uint16_t, with its value's code in the low byte and its block's scale in the high one. */
    NNREF_BS32_FP8E4M3 = 30,
    NNREF_BS32_FP8E5M2 = 31,
    NNREF_BS32_FP6E3M2 = 32,
    NNREF_BS32_FP6E2M3 = 33,
    NNREF_BS32_FP4E2M1 = 34,
    NNREF_BS32_MXINT8 = 35
} nnref_dtype;

/** The type's name, such as "fp32"; NULL for NNREF_NO_TYPE and for a number past the last type. */
NNREF_API const char *nnref_dtype_name(nnref_dtype dtype);
/** The type with this name or NumPy name ("float32"), in any letter case; else NNREF_NO_TYPE. */
NNREF_API nnref_dtype nnref_dtype_from_name(const char *name);
/** The bytes that one element takes; 0 if `dtype` is no type. */
NNREF_API size_t nnref_dtype_size(nnref_dtype dtype);
/** The bits of one number, which are fewer than its bytes have in bool, int4 and the like; 0 if `dtype` is no type. */
NNREF_API int nnref_dtype_bits(nnref_dtype dtype);
/** Whether the type is a floating-point one. */
NNREF_API bool nnref_dtype_is_float(nnref_dtype dtype);

/** What a block-scaled type is made of: each `size` values along the last axis share a scale. Frozen. */
typedef struct nnref_blocks {
    int32_t size;
    nnref_dtype value_type, scale_type;
} nnref_blocks;

/** All zeros unless the type is block-scaled. */
NNREF_API nnref_blocks nnref_dtype_blocks(nnref_dtype dtype);

/** The highest rank. */
#define NNREF_MAX_RANK 32
/** As a size: unknown. As a rank: unknown, or on an output, to be inferred. */
#define NNREF_UNKNOWN (-1)

/** A dense, row-major tensor. It owns nothing. Frozen. */
typedef struct nnref_tensor {
    const char *name;
    nnref_dtype dtype;
    int32_t rank;
    const int64_t *shape;         /**< `rank` sizes */
    const char *const *dim_names; /**< NULL, or `rank` names, each NULL or the name of an unknown size */
    void *data;                   /**< the elements, or NULL; the library never writes to an input's */
    size_t bytes;                 /**< the size of `data` */
} nnref_tensor;

#ifndef __cplusplus
/** Initializes an nnref_tensor over an array (not a pointer): NNREF_TENSOR("input", NNREF_FP32, x, 1, 4, 4, 3). */
#define NNREF_TENSOR(name, dtype, array, ...)                                                                          \
    {                                                                                                                  \
        name, dtype, (int32_t)NNREF_COUNT((int64_t[]){__VA_ARGS__}), (int64_t[]){__VA_ARGS__}, NULL, (void *)(array),  \
            sizeof(array)                                                                                              \
    }
#endif

/** The number of elements; -1 if the rank or a size is unknown or negative, or if the bytes would overflow. */
NNREF_API int64_t nnref_tensor_count(const nnref_tensor *tensor);
/** Element `index` of a tensor of any type, as a double. The index must be in range. */
NNREF_API double nnref_tensor_get(const nnref_tensor *tensor, int64_t index);
/** Element `index` of a tensor whose type is not a float. The index must be in range. Cast the result to uint64_t
 *  if that is the type. */
NNREF_API int64_t nnref_tensor_get_int(const nnref_tensor *tensor, int64_t index);
/** Stores a value; a float type rounds it to nearest, with ties to even (in dlfloat16 and fp8e8m0, away from zero).
 *  False, with nothing stored, if the value lies outside the type: a fraction in an integer, a finite value that would
 *  overflow, an infinity or a NaN where the type has none, anything but a positive number or NaN in fp8e8m0.
 *  An element of a block-scaled type keeps its scale, so fill such a tensor with the functions further down. */
NNREF_API bool nnref_tensor_set(const nnref_tensor *tensor, int64_t index, double value);
/** As nnref_tensor_set(), for an integer that a double may not hold. */
NNREF_API bool nnref_tensor_set_int(const nnref_tensor *tensor, int64_t index, int64_t value);
/** The same, for one that int64_t may not hold. */
NNREF_API bool nnref_tensor_set_uint(const nnref_tensor *tensor, int64_t index, uint64_t value);
/** Fills a tensor with uniform values from `low` to `high`, by SplitMix64 started at `seed`. The values for a seed
 *  never change. False, with nothing stored, if the range is empty, not finite or outside the type. */
NNREF_API bool nnref_tensor_fill_random(const nnref_tensor *tensor, uint64_t seed, double low, double high);

/** Fills a block-scaled tensor from its values and its scales, which are tensors of the types that nnref_dtype_blocks()
 *  gives, as nn.dequantize takes them. False, with nothing stored, if a type or a number of elements is wrong. */
NNREF_API bool nnref_tensor_join(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales);
/** The reverse: fills `values` and `scales`. */
NNREF_API bool nnref_tensor_split(const nnref_tensor *tensor, const nnref_tensor *values, const nnref_tensor *scales);
/** Fills a block-scaled tensor from as many numbers of any type, with the scales and the rounding of tosa.cast. */
NNREF_API bool nnref_tensor_quantize(const nnref_tensor *tensor, const nnref_tensor *numbers);

#endif
