/* The inner loops that are compiled once for each CPU level, and the drivers that share them. */
#ifndef NNREF_TUNED_LEVEL_H
#define NNREF_TUNED_LEVEL_H

#include "core/tuned.h"

#if defined(__x86_64__) && defined(__GNUC__) && defined(__ELF__)
#define NNREF_X86_LEVELS 1
#elif defined(__AARCH64EL__) && defined(__GNUC__) && defined(__linux__)
#define NNREF_ARM_LEVELS 1
#endif

/* Elements in a caller's buffer, which need not be aligned. */
typedef int16_t nnref_i16 __attribute__((aligned(1), may_alias));
typedef uint16_t nnref_u16 __attribute__((aligned(1), may_alias));
typedef int32_t nnref_i32 __attribute__((aligned(1), may_alias));
typedef uint32_t nnref_u32 __attribute__((aligned(1), may_alias));
typedef int64_t nnref_i64 __attribute__((aligned(1), may_alias));
typedef float nnref_f32 __attribute__((aligned(1), may_alias));
typedef double nnref_f64 __attribute__((aligned(1), may_alias));

enum {
    NNREF_TILE_ROWS = 6,   /* at most; each has a pointer, and x86-64 has no registers for more */
    NNREF_MAX_PANEL = 128, /* bytes in two vectors, at the widest level */
    NNREF_MAX_LANES = 16,  /* elements in one vector, at most */
    NNREF_LAYER_BAND = 48, /* pixels of a prepared layer whose sums are scaled together */
    NNREF_CHUNK = 512      /* elements that pass through a buffer on the stack at a time */
};

/* How a tile multiplies and adds. */
typedef enum nnref_sum {
    NNREF_SUM_FP32,
    NNREF_SUM_FP32_EXACT, /* every product is exact, so a fused multiply-add gives the same bits */
    NNREF_SUM_FP16,       /* in fp32, with each product and sum rounded to fp16 */
    NNREF_SUM_BF16,       /* likewise */
    NNREF_SUM_FP64,
    NNREF_SUM_FP64_EXACT,
    NNREF_SUM_BYTES, /* an int8 times an int32, into int32 */
    NNREF_SUM_PAIRS, /* two int16 products at a step, into int32 */
    NNREF_SUM_QUADS, /* four products of bytes at a step, into int32 */
    NNREF_SUM_END
} nnref_sum;

/* Outputs for a few pixels (rows) that meet the same taps, and for whole panels of channels (lanes). A panel holds
 * two vectors of weights for each step of the sum. All distances are in bytes. */
typedef struct nnref_tile {
    int rows; /* the pointers past this number repeat the last row */
    const char *input[NNREF_TILE_ROWS];
    const char *start[NNREF_TILE_ROWS]; /* the sums so far */
    char *output[NNREF_TILE_ROWS];
    const char *weight, *bias;
    int64_t panels, panel_bytes, step_bytes; /* the last two are distances in the weights */
    bool ends_in_half;                       /* nothing needs the second vector of the last panel */
    int64_t count[NNREF_AXES], input_step[NNREF_AXES], weight_step[NNREF_AXES]; /* of the taps */
    int64_t length, step; /* the steps within a tap, and their distance in the input */
} nnref_tile;

typedef void nnref_tile_fn(const nnref_tile *tile);

/* `rows` by `columns` elements, with each row dense in the source and each column dense in the destination. */
typedef struct nnref_plane {
    int64_t size, rows, columns, from_stride, to_stride; /* in bytes */
} nnref_plane;

/* A function over rows of fp32, fp64 or int32. Truth values are int32. A float NaN comes out canonical. */
typedef struct nnref_row_op {
    nnref_function function;
    nnref_dtype dtype;
    int nan_mode;
    nnref_value low, high; /* of a clamp, which the type holds exactly */
} nnref_row_op;

/* The taps of one pixel of a pool, and the function that joins them. */
typedef struct nnref_fold {
    nnref_function function;
    nnref_dtype acc_t; /* fp64, fp32, int32, or fp16 in rows of fp32 */
    int nan_mode;
    nnref_value start;
    int64_t count[NNREF_AXES], step[NNREF_AXES]; /* the steps are in bytes */
    int64_t divisor;                             /* of a sum in fp32 or fp64; 0 for none */
} nnref_fold;

/* One vector of the outputs of one plane's Fourier transform. */
typedef struct nnref_fourier {
    nnref_dtype dtype; /* fp32 or fp64 */
    uint32_t height, width;
    bool magnitudes;   /* of the coefficients are used */
    const void *table; /* the cosine and negated sine of each angle; in fp32, the low and high halves of 64 bits */
    const char *real, *imaginary; /* `imaginary` may be NULL */
    uint32_t oy[NNREF_MAX_LANES], ox[NNREF_MAX_LANES];
} nnref_fourier;

typedef enum nnref_scale_method {
    NNREF_SCALE_NONE,
    NNREF_SCALE_ONCE,     /* RESCALE's apply_scale_32 */
    NNREF_SCALE_TWICE,    /* the same with DOUBLE_ROUND */
    NNREF_SCALE_TWICE_UP, /* where the second rounding too has ties up */
    NNREF_SCALE_IN_FP32,  /* with ties to even, to 16 bits at most. A multiplier has the bits of a finite fp32 */
    NNREF_SCALE_IN_FP64   /* with ties away from zero. A multiplier and its shift are the halves of a finite fp64 */
} nnref_scale_method;

/* From int32 to int32. Element i has the multiplier and shift at i % period. */
typedef struct nnref_scaling {
    int32_t *multiplier, *shift;
    int64_t period; /* whole vectors */
    nnref_scale_method method;
    int32_t output_zp, low, high;
    int32_t least_shift; /* or any lower number */
} nnref_scaling;

/* The output channels of a prepared layer (tuned/layer.h) that one tile takes. Its lanes are those channels in whole
 * vectors, and their number is the scaling's period. */
typedef struct nnref_column {
    const char *weights; /* step after step */
    const int32_t *bias;
    const int32_t *step_at; /* each step's offset in the input, from that of the pixel, in bytes */
    int64_t steps, channels;
    nnref_scaling scaling;
} nnref_column;

typedef struct nnref_layer_band {
    const char *input;
    const int32_t *pixel_at;
    int64_t pixels; /* up to NNREF_LAYER_BAND */
    char *output;
    int64_t output_step; /* from pixel to pixel */
} nnref_layer_band;

/* False if a sum does not fit its scaling. */
typedef bool nnref_column_fn(const nnref_column *column, const nnref_layer_band *band);

typedef struct nnref_loops {
    nnref_tuned drivers;
    int64_t panel_width;                    /* in bytes */
    nnref_tile_fn *shared[NNREF_SUM_END];   /* the lanes of a row share each input; integers go in pairs or quads */
    nnref_tile_fn *lanewise[NNREF_SUM_END]; /* each lane has its own input; integers go singly */
    nnref_column_fn *column[NNREF_SUM_END]; /* for the sums of integers */
    int64_t column_lanes;                   /* at most */
    nnref_dtype quad_t;                     /* the input of quads, if the level has them; their weights are int8 */
    bool has_fma;                           /* the tiles for exact products do fuse them */
    /* Whether whole vectors of fp32 or fp64 need only half of the type's digits and half of its exponents. The product
     * of two such short values is exact. */
    bool (*are_short)(nnref_dtype dtype, const char *values, int64_t count);
    /* Exact, to fp32 or fp64 from a float that is no wider; to an integer or fp64 from an integer less `zp`. */
    void (*widen)(nnref_dtype from_t, const void *from, nnref_dtype to_t, void *to, int64_t count, int32_t zp);
    /* As nnref_store(): from fp32 to a float that is no wider, from int32 to an integer that is no wider, and from
     * fp64 to fp64, fp32 or an integer that holds the value. */
    void (*narrow)(nnref_dtype from_t, const void *from, nnref_dtype to_t, void *to, int64_t count);
    void (*transpose)(const nnref_plane *plane, const char *from, char *to);
    void (*fourier)(const nnref_fourier *fourier, char *real, char *imaginary);
    /* Reads and writes whole panels; a NaN comes out canonical. False after an overflow, or if there is no loop for the
     * type. */
    bool (*fold)(const nnref_fold *fold, const char *from, char *to, int64_t count);
    /* The rest work on whole vectors: every buffer has room for `count` rounded up to NNREF_MAX_LANES, and zeros in
     * the spare inputs. `to` may be one of the inputs. False if a REQUIRE fails. */
    bool (*apply)(const nnref_row_op *op, const char *const *from, char *to, int64_t count);
    bool (*scale)(const nnref_scaling *scaling, const char *from, char *to, int64_t count);
    /* The same for rows of one period, in whole panels, each to its own place. False unless the method suits, and the
     * bounds are those of int8 or uint8. */
    bool (*scale_to_bytes)(const nnref_scaling *scaling, const char *from, char *const *to, int64_t rows);
    /* From fp32 to int32, between the bounds. */
    bool (*round)(const char *from, char *to, int64_t count, int32_t low, int32_t high);
    /* A transcendental function of fp32: what libm's result rounds to, or NaN where only libm can tell. False if there
     * is such a NaN. */
    bool (*estimate)(nnref_function function, const char *from, char *to, int64_t count);
    /* The same for the softmax of a line, whose spare inputs are -infinity. `beta` is positive; `terms` is room to
     * work. */
    bool (*softmax)(const char *from, char *to, int64_t count, double beta, double *terms);
} nnref_loops;

extern const nnref_loops nnref_portable_loops, nnref_avx2_loops, nnref_avx512_loops, nnref_avx512_vnni_loops,
    nnref_neon_loops, nnref_neon_dot_loops;

static inline const nnref_loops *nnref_loops_of(const nnref_args *x)
{
    return (const nnref_loops *)x->tuned;
}

static inline int64_t nnref_size_of(nnref_dtype dtype)
{
    return nnref_dtypes[dtype].size;
}

static inline char *nnref_address(const nnref_view *view, int64_t index)
{
    return (char *)view->data + index * nnref_size_of(view->dtype);
}

/* A temporary, or NULL: a tuned kernel declines rather than fail a run that the plain kernel has the memory for. */
static inline void *nnref_try_temporary(const nnref_args *x, double count, size_t size)
{
    if ((double)x->job->memory + count * (double)size > (double)x->job->max_memory)
        return NULL;
    return nnref_temporary(x->job, (int64_t)count, size);
}

#endif
