/* ONNX's pooling, convolutions, matrix products and quantization. */
#include "formats/onnx/mapping.h"

/* clang-format off */
const nnref_onnx_row nnref_onnx_window_rows[] = {
    {0},
};
/* clang-format on */
