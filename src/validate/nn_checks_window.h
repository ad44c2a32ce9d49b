/* The rules of the framework layers that are sums over windows, and of conversions by a scale. */
#ifndef NNREF_VALIDATE_NN_CHECKS_WINDOW_H
#define NNREF_VALIDATE_NN_CHECKS_WINDOW_H

#include "core/attrs_window.h"
#include "validate/checks.h"

/* The slots of a convolution's or a fully connected layer's inputs. */
enum { NNREF_SLOT_INPUT, NNREF_SLOT_WEIGHT, NNREF_SLOT_BIAS, NNREF_SLOT_INPUT_SCALE };

/* The rules on the bias, scales and zero points of a layer with weights. */
void nnref_check_channel_parameters(nnref_validator *v, nnref_dim channels);

nnref_check_fn nnref_check_nn_pool, nnref_check_nn_conv, nnref_check_nn_conv_transpose;
nnref_check_fn nnref_check_nn_fully_connected, nnref_check_nn_matmul, nnref_check_nn_gemm;
nnref_check_fn nnref_check_nn_quantize, nnref_check_nn_dequantize;

#endif
