/* Matrix products. */
#ifndef NNREF_FAMILIES_MATRIX_H
#define NNREF_FAMILIES_MATRIX_H

#include "families/family.h"

typedef enum nnref_matrix_layout { NNREF_OI, NNREF_IO } nnref_matrix_layout;

/* nn.fully_connected, nn.matmul and nn.gemm. */
typedef struct nnref_matrix_attrs {
    int64_t axis;
    int weight_layout;
    double alpha, beta;
    bool transpose_a, transpose_b;
    nnref_dtype acc_type, output_type;
} nnref_matrix_attrs;

/* The slots of a convolution's or a fully connected layer's inputs. */
enum { NNREF_SLOT_INPUT, NNREF_SLOT_WEIGHT, NNREF_SLOT_BIAS, NNREF_SLOT_INPUT_SCALE };

nnref_check_fn nnref_check_matmul, nnref_check_nn_fully_connected, nnref_check_nn_matmul, nnref_check_nn_gemm;

nnref_kernel nnref_plain_matmul, nnref_plain_nn_fully_connected, nnref_plain_nn_matmul, nnref_plain_nn_gemm;

extern const nnref_accuracy nnref_matmul_accuracy, nnref_nn_fully_connected_accuracy, nnref_nn_matmul_accuracy,
    nnref_nn_gemm_accuracy;

#endif
