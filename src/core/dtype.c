#include "core/dtype.h"

#include "base/words.h"
#include "core/spacing.h"

/* clang-format off */
#define SIGNED(width) .kind = NNREF_INTEGER, .is_signed = true, .bits = (width), \
    .min = -(INT64_MAX >> (64 - (width))) - 1, .max = INT64_MAX >> (64 - (width))
#define UNSIGNED(width) .kind = NNREF_INTEGER, .bits = (width), .max = INT64_MAX >> (63 - (width))
#define FLOAT(width, fraction) .kind = NNREF_FLOATING, .is_signed = true, .size = ((width) + 7) / 8, .bits = (width), .frac = (fraction)
#define IEEE(bias) .min_exp = 1 - (bias), .max_exp = (bias), .has_infinity = true, .nan = NNREF_NAN_TOP_EXPONENT
#define BLOCK_SCALED(value_t, width, fraction, least, greatest) .kind = NNREF_FLOATING, .is_signed = true, .size = 2, \
    .bits = (width), .frac = (fraction), .min_exp = (least) - 127, .max_exp = (greatest) + 127, .nan = NNREF_NAN_ALL_ONES, \
    .blocks = {32, NNREF_##value_t, NNREF_FP8E8M0}

const nnref_format nnref_dtypes[NNREF_DTYPE_END] = {
    [NNREF_BOOL] = {"bool", "bool_", .kind = NNREF_BOOLEAN, .size = 1, .bits = 1, .max = 1},
    [NNREF_INT4] = {"int4", "int4", SIGNED(4), .size = 1},
    [NNREF_INT8] = {"int8", "int8", SIGNED(8), .size = 1},
    [NNREF_INT16] = {"int16", "int16", SIGNED(16), .size = 2},
    [NNREF_INT32] = {"int32", "int32", SIGNED(32), .size = 4},
    [NNREF_INT48] = {"int48", "int48", SIGNED(48), .size = 8},
    [NNREF_INT64] = {"int64", "int64", SIGNED(64), .size = 8},
    [NNREF_UINT8] = {"uint8", "uint8", UNSIGNED(8), .size = 1},
    [NNREF_UINT16] = {"uint16", "uint16", UNSIGNED(16), .size = 2},
    [NNREF_FP8E4M3] = {"fp8e4m3", "float8_e4m3fn", FLOAT(8, 3), .min_exp = -6, .max_exp = 8, .nan = NNREF_NAN_ALL_ONES},
    [NNREF_FP8E5M2] = {"fp8e5m2", "float8_e5m2", FLOAT(8, 2), IEEE(15)},
    [NNREF_FP16] = {"fp16", "float16", FLOAT(16, 10), IEEE(15)},
    [NNREF_BF16] = {"bf16", "bfloat16", FLOAT(16, 7), IEEE(127)},
    [NNREF_FP32] = {"fp32", "float32", FLOAT(32, 23), IEEE(127)},
    [NNREF_FP64] = {"fp64", "float64", FLOAT(64, 52), IEEE(1023)},
    [NNREF_SHAPE] = {"shape", "shape", SIGNED(64), .size = 8},
    [NNREF_DLFLOAT16] = {"dlfloat16", "dlf16", FLOAT(16, 9), .min_exp = -31, .max_exp = 32, .nan = NNREF_NAN_ALL_ONES},
    [NNREF_UINT32] = {"uint32", "uint32", UNSIGNED(32), .size = 4},
    [NNREF_UINT64] = {"uint64", "uint64", .kind = NNREF_INTEGER, .size = 8, .bits = 64, .max = INT64_MAX},
    [NNREF_UINT4] = {"uint4", "uint4", UNSIGNED(4), .size = 1},
    [NNREF_INT2] = {"int2", "int2", SIGNED(2), .size = 1},
    [NNREF_UINT2] = {"uint2", "uint2", UNSIGNED(2), .size = 1},
    [NNREF_FP8E4M3FNUZ] = {"fp8e4m3fnuz", "float8_e4m3fnuz", FLOAT(8, 3), .min_exp = -7, .max_exp = 7, .nan = NNREF_NAN_MINUS_ZERO},
    [NNREF_FP8E5M2FNUZ] = {"fp8e5m2fnuz", "float8_e5m2fnuz", FLOAT(8, 2), .min_exp = -15, .max_exp = 15, .nan = NNREF_NAN_MINUS_ZERO},
    [NNREF_FP4E2M1] = {"fp4e2m1", "float4_e2m1fn", FLOAT(4, 1), .min_exp = 0, .max_exp = 2},
    [NNREF_FP6E2M3] = {"fp6e2m3", "float6_e2m3fn", FLOAT(6, 3), .min_exp = 0, .max_exp = 2},
    [NNREF_FP6E3M2] = {"fp6e3m2", "float6_e3m2fn", FLOAT(6, 2), .min_exp = -2, .max_exp = 4},
    [NNREF_FP8E8M0] = {"fp8e8m0", "float8_e8m0fnu", .kind = NNREF_FLOATING, .size = 1, .bits = 8, .min_exp = -127, .max_exp = 127,
                       .nan = NNREF_NAN_ALL_ONES},
    [NNREF_MXINT8] = {"mxint8", "mxint8", FLOAT(8, 6), .min_exp = 0, .max_exp = 0},
    [NNREF_BS32_FP8E4M3] = {"bs32_fp8ue8m0_fp8e4m3", "mxfp8_e4m3", BLOCK_SCALED(FP8E4M3, 8, 3, -6, 8)},
    [NNREF_BS32_FP8E5M2] = {"bs32_fp8ue8m0_fp8e5m2", "mxfp8_e5m2", BLOCK_SCALED(FP8E5M2, 8, 2, -14, 15)},
    [NNREF_BS32_FP6E3M2] = {"bs32_fp8ue8m0_fp6e3m2", "mxfp6_e3m2", BLOCK_SCALED(FP6E3M2, 6, 2, -2, 4)},
    [NNREF_BS32_FP6E2M3] = {"bs32_fp8ue8m0_fp6e2m3", "mxfp6_e2m3", BLOCK_SCALED(FP6E2M3, 6, 3, 0, 2)},
    [NNREF_BS32_FP4E2M1] = {"bs32_fp8ue8m0_fp4e2m1", "mxfp4", BLOCK_SCALED(FP4E2M1, 4, 1, 0, 2)},
    [NNREF_BS32_MXINT8] = {"bs32_fp8ue8m0_mxint8", "bs32_fp8ue8m0_mxint8", BLOCK_SCALED(MXINT8, 8, 6, 0, 0)},
};
/* clang-format on */

static const nnref_format *format_of(nnref_dtype dtype)
{
    return &nnref_dtypes[(unsigned)dtype < NNREF_DTYPE_END ? dtype : NNREF_NO_TYPE];
}

const char *nnref_dtype_name(nnref_dtype dtype)
{
    return format_of(dtype)->name;
}

size_t nnref_dtype_size(nnref_dtype dtype)
{
    return format_of(dtype)->size;
}

int nnref_dtype_bits(nnref_dtype dtype)
{
    return format_of(dtype)->bits;
}

bool nnref_dtype_is_float(nnref_dtype dtype)
{
    return format_of(dtype)->kind == NNREF_FLOATING;
}

nnref_blocks nnref_dtype_blocks(nnref_dtype dtype)
{
    return format_of(dtype)->blocks;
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
    return nnref_two_to(nnref_dtypes[dtype].min_exp);
}

double nnref_normal_max(nnref_dtype dtype)
{
    const nnref_format *t = &nnref_dtypes[dtype];
    int steps_below_two = nnref_dtypes[nnref_value_type(dtype)].nan == NNREF_NAN_ALL_ONES && t->frac ? 2 : 1;

    return (2 - steps_below_two * nnref_two_to(-t->frac)) * nnref_two_to(t->max_exp);
}
