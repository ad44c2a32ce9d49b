/* Matrix products. */
#ifndef NNREF_FAMILIES_MATRIX_H
#define NNREF_FAMILIES_MATRIX_H

#include "families/family.h"

typedef enum nnref_matrix_layout { NNREF_OI, NNREF_IO } nnref_matrix_layout;

/* nn.fully_connected, nn.matmul, nn.gemm and nn.grouped_matmul. */
typedef struct nnref_matrix_attrs {
    int64_t axis;
    int weight_layout;
    double alpha, beta;
    bool transpose_a, transpose_b;
    nnref_dtype acc_type, output_type;
} nnref_matrix_attrs;

/* The coarsest type that a device may hold A in. */
typedef enum nnref_nbits_precision { NNREF_A_AS_GIVEN, NNREF_A_FP16, NNREF_A_BF16, NNREF_A_INT8 } nnref_nbits_precision;

typedef struct nnref_nbits_attrs {
    int64_t bits, block_size, inner_size, columns;
    int precision;
} nnref_nbits_attrs;

enum {
    NNREF_NBITS_A,
    NNREF_NBITS_B,
    NNREF_NBITS_SCALES,
    NNREF_NBITS_ZERO_POINTS,
    NNREF_NBITS_BLOCKS,
    NNREF_NBITS_BIAS
};
enum { NNREF_GROUPED_INPUT, NNREF_GROUPED_WEIGHT, NNREF_GROUPED_GROUPS, NNREF_GROUPED_BIAS };

typedef struct nnref_linear_attention_attrs {
    int64_t q_heads, kv_heads, v_heads; /* the rules replace a v_heads of 0 */
    nnref_floats scale;
} nnref_linear_attention_attrs;

enum { NNREF_LINEAR_Q, NNREF_LINEAR_K, NNREF_LINEAR_V, NNREF_LINEAR_PAST, NNREF_LINEAR_DECAY, NNREF_LINEAR_BETA };

/* The slots of a convolution's or a fully connected layer's inputs. */
enum { NNREF_SLOT_INPUT, NNREF_SLOT_WEIGHT, NNREF_SLOT_BIAS, NNREF_SLOT_INPUT_SCALE };

nnref_check_fn nnref_check_matmul, nnref_check_matmul_t, nnref_check_nn_fully_connected, nnref_check_nn_matmul,
    nnref_check_nn_gemm, nnref_check_matmul_nbits, nnref_check_grouped_matmul, nnref_check_determinant,
    nnref_check_linear_attention;

nnref_kernel nnref_plain_matmul, nnref_plain_matmul_t, nnref_plain_nn_fully_connected, nnref_plain_nn_matmul,
    nnref_plain_nn_gemm, nnref_plain_matmul_nbits, nnref_plain_grouped_matmul, nnref_plain_determinant,
    nnref_plain_linear_attention;

/* What an implementation makes of a value, after roundings as great as one of `magnitude`. */
typedef double nnref_perturbation(const nnref_args *x, double value, double magnitude);

/* The kernels, with a perturbation that may be NULL. */
nnref_status nnref_run_determinant(const nnref_args *x, nnref_perturbation *perturb);
nnref_status nnref_run_linear_attention(const nnref_args *x, nnref_perturbation *perturb);

extern const nnref_accuracy nnref_matmul_accuracy, nnref_nn_fully_connected_accuracy, nnref_nn_matmul_accuracy,
    nnref_nn_gemm_accuracy, nnref_matmul_nbits_accuracy, nnref_grouped_matmul_accuracy, nnref_determinant_accuracy,
    nnref_linear_attention_accuracy;

#endif
