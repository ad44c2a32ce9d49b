/* TOSA's FFT2D and RFFT2D. */
#include "families/transform.h"
#include "validate/checks.h"

const nnref_rule nnref_tosa_transform_rules[] = {
    {"fft.power_of_two", NNREF_ERROR, "TOSA 1.0.2 FFT2D, RFFT2D", "The height and width are powers of two."},
    {"fft.shape", NNREF_ERROR, "TOSA 1.0.2 FFT2D", "The real and imaginary inputs have one shape."},
    {0},
};

static void check_fft_plane(nnref_validator *v)
{
    const nnref_operand *input = &v->in[0];

    for (int32_t axis = 1; axis < 3; axis++) {
        const char *name = axis == 1 ? "height" : "width";
        nnref_dim size = input->dim[axis];
        nnref_fail_unless(v, nnref_power_of_two(v, size), "fft.power_of_two", input->name,
                          "%s %s is not a power of two", name, nnref_dim_text(v, size));
        nnref_fail_unless(v, nnref_at_most(v, size, v->level->max_kernel), "level.kernel", input->name,
                          "%s is %s; level %s allows %" PRId64, name, nnref_dim_text(v, size), v->level->name,
                          v->level->max_kernel);
        v->steps *= nnref_dim_or_one(size);
    }
    nnref_infer(v, 0, 3, input->dim);
    nnref_infer(v, 1, 3, input->dim);
}

void nnref_check_fft2d(nnref_validator *v)
{
    const nnref_operand *real = &v->in[0], *imag = &v->in[1];

    check_fft_plane(v);
    if (nnref_fail_unless(v, nnref_same_dims(v, real, imag), "fft.shape", imag->name, "%s is %s, but %s is %s",
                          real->name, nnref_shape_text(v, real), imag->name, nnref_shape_text(v, imag)))
        nnref_suggest_shape(v, imag, 3, real->dim, NULL);
}

void nnref_check_rfft2d(nnref_validator *v)
{
    nnref_dim width = nnref_dim_affine(v, nnref_dim_div(v, v->in[0].dim[2], nnref_dim_of(2)), 1, 1);

    check_fft_plane(v);
    for (size_t slot = 0; slot < 2; slot++)
        nnref_infer(v, slot, 3, v->in[0].dim)[2] = width;
}
