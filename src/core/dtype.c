#include "core/dtype.h"

#include <math.h>

#include "base/words.h"

const nnref_traits nnref_dtypes[NNREF_DTYPE_END] = {
    [NNREF_BOOL] = {"bool", "bool_", 1, 1, .min = 0, .max = 1},
    [NNREF_INT4] = {"int4", "int4", 1, 4, .min = -8, .max = 7},
    [NNREF_INT8] = {"int8", "int8", 1, 8, .min = INT8_MIN, .max = INT8_MAX},
    [NNREF_INT16] = {"int16", "int16", 2, 16, .min = INT16_MIN, .max = INT16_MAX},
    [NNREF_INT32] = {"int32", "int32", 4, 32, .min = INT32_MIN, .max = INT32_MAX},
    [NNREF_INT48] = {"int48", "int48", 8, 48, .min = -(INT64_C(1) << 47), .max = (INT64_C(1) << 47) - 1},
    [NNREF_INT64] = {"int64", "int64", 8, 64, .min = INT64_MIN, .max = INT64_MAX},
    [NNREF_UINT8] = {"uint8", "uint8", 1, 8, .min = 0, .max = UINT8_MAX},
    [NNREF_UINT16] = {"uint16", "uint16", 2, 16, .min = 0, .max = UINT16_MAX},
    [NNREF_FP8E4M3] = {"fp8e4m3", "float8_e4m3fn", 1, 8, .frac = 3, .min_exp = -6, .no_infinity = true},
    [NNREF_FP8E5M2] = {"fp8e5m2", "float8_e5m2", 1, 8, .frac = 2, .min_exp = -14},
    [NNREF_FP16] = {"fp16", "float16", 2, 16, .frac = 10, .min_exp = -14},
    [NNREF_BF16] = {"bf16", "bfloat16", 2, 16, .frac = 7, .min_exp = -126},
    [NNREF_FP32] = {"fp32", "float32", 4, 32, .frac = 23, .min_exp = -126},
    [NNREF_FP64] = {"fp64", "float64", 8, 64, .frac = 52, .min_exp = -1022},
    [NNREF_SHAPE] = {"shape", "shape", 8, 64, .min = INT64_MIN, .max = INT64_MAX},
    [NNREF_DLFLOAT16] = {"dlfloat16", "dlf16", 2, 16, .frac = 9, .min_exp = -31, .no_infinity = true},
};

static const nnref_traits *traits_of(nnref_dtype dtype)
{
    return &nnref_dtypes[(unsigned)dtype < NNREF_DTYPE_END ? dtype : NNREF_NO_TYPE];
}

const char *nnref_dtype_name(nnref_dtype dtype)
{
    return traits_of(dtype)->name;
}

size_t nnref_dtype_size(nnref_dtype dtype)
{
    return traits_of(dtype)->size;
}

bool nnref_dtype_is_float(nnref_dtype dtype)
{
    return traits_of(dtype)->frac != 0;
}

nnref_dtype nnref_dtype_from_name(const char *name)
{
    for (int i = 1; name && i < NNREF_DTYPE_END; i++)
        if (nnref_same_word(name, nnref_dtypes[i].name) || nnref_same_word(name, nnref_dtypes[i].numpy_name))
            return (nnref_dtype)i;
    return NNREF_NO_TYPE;
}

double nnref_normal_min(nnref_dtype dtype)
{
    return ldexp(1, nnref_dtypes[dtype].min_exp);
}

double nnref_normal_max(nnref_dtype dtype)
{
    const nnref_traits *t = &nnref_dtypes[dtype];

    if (t->no_infinity) /* without subnormals, the lowest exponent field is taken for min_exp itself */
        return ldexp(2 - ldexp(2, -t->frac), (dtype == NNREF_DLFLOAT16 ? 1 : 2) - t->min_exp);
    return ldexp(2 - ldexp(1, -t->frac), 1 - t->min_exp);
}
