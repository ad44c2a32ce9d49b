/* The catalogue of variants. docs/diagnosis.md describes each. */
#ifndef NNREF_DIAGNOSE_VARIANTS_H
#define NNREF_DIAGNOSE_VARIANTS_H

#include "diagnose/lab.h"

#define NNREF_FORWARD_CONV_OPS " tosa.conv2d tosa.conv3d tosa.depthwise_conv2d nn.conv "
#define NNREF_TRANSPOSED_OPS " tosa.transpose_conv2d nn.conv_transpose "
#define NNREF_CONV_OPS NNREF_FORWARD_CONV_OPS NNREF_TRANSPOSED_OPS
#define NNREF_POOL_OPS " tosa.avg_pool2d tosa.max_pool2d nn.pool "
#define NNREF_PRODUCT_OPS NNREF_CONV_OPS " tosa.matmul nn.matmul nn.gemm nn.fully_connected "

extern const nnref_variant nnref_pool_variants[], nnref_product_variants[], nnref_window_variants[],
    nnref_rounding_variants[], nnref_parameter_variants[], nnref_layer_variants[], nnref_storage_variants[];

#endif
