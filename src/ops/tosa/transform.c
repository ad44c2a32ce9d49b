/* The rows of TOSA's Fourier transforms. */
#include "families/transform.h"
#include "ops/rows.h"

/* clang-format off */
#define LOCAL_BOUND(attrs) \
    {NNREF_FIELD(attrs, local_bound, BOOL), "bound each output's error by its own inputs, not the greatest", "false"}
#define FFT_OUTPUTS PORTS({"output_real", 1, RANK(3)}, {"output_imag", 1, RANK(3)})

static const nnref_schema fft_schema = SCHEMA(nnref_fft_attrs,
    {NNREF_FIELD(nnref_fft_attrs, inverse, BOOL), "the inverse transform, not normalized"}, LOCAL_BOUND(nnref_fft_attrs));
static const nnref_schema rfft_schema = SCHEMA(nnref_fft_attrs, LOCAL_BOUND(nnref_fft_attrs));

static const nnref_types fft_types = {{"in_out_t"}, ROWS({{NNREF_FP32}, NNREF_EXT_FFT})};

const nnref_op nnref_tosa_transform_ops[] = {
    {.name = "tosa.fft2d", .summary = "The Fourier transform of each plane of a complex [N, H, W] tensor.",
     .signature = {.inputs = PORTS({"input_real", 1, RANK(3)}, {"input_imag", 1, RANK(3)}), .outputs = FFT_OUTPUTS,
                   .schema = &fft_schema, .types = &fft_types, .check = nnref_check_fft2d},
     .plain = nnref_plain_fft2d, .accuracy = &nnref_fft_accuracy},
    {.name = "tosa.rfft2d",
     .summary = "Columns 0 to W/2 of the Fourier transform of each plane of a real [N, H, W] tensor.",
     .signature = {.inputs = PORTS({"input_real", 1, RANK(3)}), .outputs = FFT_OUTPUTS, .schema = &rfft_schema,
                   .types = &fft_types, .check = nnref_check_rfft2d},
     .plain = nnref_plain_rfft2d, .accuracy = &nnref_fft_accuracy},
    {0},
};
/* clang-format on */
