/* The block-scaled types through the C API, in every type row that has one. The vectors have the borders. */
#include <math.h>
#include <string.h>

#include "api_support.h"
#include "ops/op.h"

enum { BLOCK = 32, ROWS = 3, LENGTH = 2 * BLOCK, COUNT = ROWS * LENGTH, BLOCKS = COUNT / BLOCK };

typedef struct storage {
    uint64_t words[COUNT];
    int64_t shape[5];
} storage;

static nnref_tensor tensor_in(storage *s, nnref_dtype dtype, int32_t rank, const int64_t *shape)
{
    *s = (storage){{0}};
    for (int32_t i = 0; i < rank; i++)
        s->shape[i] = shape[i];
    return (nnref_tensor){.dtype = dtype, .rank = rank, .shape = s->shape, .data = s->words, .bytes = sizeof s->words};
}

static nnref_context *draft(bool plain)
{
    nnref_context *context = nnref_context_new(NULL);

    assert_int_equal(nnref_context_set_string(context, "tosa_version", "1.1"), NNREF_OK);
    assert_int_equal(nnref_context_set_int(context, "plain", plain), NNREF_OK);
    return context;
}

static nnref_result *run(const nnref_context *context, const char *op, const nnref_tensor *inputs, size_t n_inputs,
                         nnref_dtype out_t, const nnref_attr *attrs, size_t n_attrs)
{
    nnref_tensor output = {.dtype = out_t, .rank = NNREF_UNKNOWN};
    nnref_call call = {sizeof call,          .op = op,           .attrs = attrs, .n_attrs = n_attrs, .inputs = inputs,
                       .n_inputs = n_inputs, .outputs = &output, .n_outputs = 1};
    nnref_result *result = NULL;

    if (nnref_run(context, &call, &result) != NNREF_OK)
        fail_msg("%s of %s: %s", op, nnref_dtype_name(inputs->dtype), nnref_result_message(result));
    return result;
}

/* Every type holds these, and bf16 holds every partial sum of their products. Each block has its own scale. */
static double number_at(int64_t i, int operand)
{
    int64_t block = i / BLOCK;

    return i % (7 + operand) != 3 ? 0 : (i % 3 == operand ? -1.0 : 1.0) * (1 << (block + operand) % 3);
}

static void fill(const nnref_tensor *tensor, int operand)
{
    storage s;
    nnref_tensor numbers = tensor_in(&s, NNREF_FP64, SHAPE(COUNT));

    for (int64_t i = 0; i < COUNT; i++)
        assert_true(
            nnref_tensor_set(nnref_dtype_blocks(tensor->dtype).size ? &numbers : tensor, i, number_at(i, operand)));
    assert_int_equal(nnref_tensor_quantize(tensor, &numbers), nnref_dtype_blocks(tensor->dtype).size > 0);
}

static double dot_product(int64_t row, int64_t column)
{
    double sum = 0;

    for (int64_t k = 0; k < LENGTH; k++)
        sum += number_at(row * LENGTH + k, 0) * number_at(column * LENGTH + k, 1);
    return sum;
}

static nnref_dtype type_in(const nnref_types *types, const nnref_type_row *row, const char *column)
{
    for (size_t i = 0; i < NNREF_COLUMNS && types->columns[i]; i++)
        if (strcmp(types->columns[i], column) == 0)
            return row->types[i];
    return NNREF_NO_TYPE;
}

/* With kernels of one tap, each of these operators is a product of two matrices. */
static void check_product(const nnref_context *context, const nnref_op *op, const nnref_type_row *row)
{
    static const int64_t zeros[6], ones[] = {1, 1, 1};
    bool is_matrix = strstr(op->name, "matmul"), is_transposed = strstr(op->name, "transpose");
    size_t axes = is_matrix ? 1 : strstr(op->name, "3d") ? 3 : 2;
    nnref_dtype out_t = type_in(op->signature.types, row, "out_t");
    int64_t shape[] = {ROWS, 1, 1, 1, 1};
    storage s[3];

    shape[axes + 1] = LENGTH;
    const int64_t *sizes = is_matrix ? (int64_t[]){1, ROWS, LENGTH} : shape;
    nnref_tensor inputs[] = {tensor_in(&s[0], row->types[0], (int32_t)axes + 2, sizes),
                             tensor_in(&s[1], row->types[1], (int32_t)axes + 2, sizes),
                             tensor_in(&s[2], out_t, SHAPE(1))};
    nnref_attr attrs[] = {NNREF_STRING("acc_type", nnref_dtype_name(type_in(op->signature.types, row, "acc_t"))),
                          {"stride", NNREF_ATTR_INT, axes, ones},
                          {is_transposed ? "out_pad" : "pad", NNREF_ATTR_INT, 2 * axes, zeros},
                          {"dilation", NNREF_ATTR_INT, axes, ones}};
    fill(&inputs[0], 0);
    fill(&inputs[1], 1);
    assert_true(nnref_tensor_set(&inputs[2], 0, 1));
    nnref_result *result =
        run(context, op->name, inputs, 3 - is_matrix, out_t, attrs, is_matrix ? 0 : 4 - is_transposed);
    for (int64_t i = 0; i < (int64_t)ROWS * ROWS; i++)
        assert_true(nnref_tensor_get(nnref_result_output(result, 0), i) ==
                    dot_product(i / ROWS, i % ROWS) + !is_matrix);
    nnref_result_free(result);
}

static void every_float_row_of_the_products_gives_an_exact_sum(void **state)
{
    static const char *const names[] = {"tosa.conv2d", "tosa.conv3d", "tosa.transpose_conv2d", "tosa.matmul_t"};
    nnref_context *tuned = draft(false), *plain = draft(true);

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(names); i++) {
        const nnref_op *op = nnref_op_find(names[i]);
        for (const nnref_type_row *row = op->signature.types->rows; row->types[0]; row++) {
            if (!nnref_dtype_is_float(row->types[0]))
                continue;
            check_product(tuned, op, row);
            check_product(plain, op, row);
        }
    }
    nnref_context_free(tuned);
    nnref_context_free(plain);
}

static void expect_same_numbers(const nnref_tensor *a, const nnref_tensor *b)
{
    for (int64_t i = 0; i < COUNT; i++) {
        double x = nnref_tensor_get(a, i), y = nnref_tensor_get(b, i);
        assert_true(isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y));
    }
}

/* Every code of the values, under the least and the greatest scales, NaN and some between. */
static void check_parts(const nnref_context *context, nnref_dtype dtype, int first_code)
{
    static const uint8_t scale_codes[BLOCKS] = {0, 110, 127, 140, 254, 255};
    nnref_blocks blocks = nnref_dtype_blocks(dtype);
    storage s[5];
    nnref_tensor whole = tensor_in(&s[0], dtype, SHAPE(ROWS, LENGTH)), parts[2], again[2];

    for (int copy = 0; copy < 2; copy++) {
        (copy ? again : parts)[0] = tensor_in(&s[1 + copy], blocks.value_type, SHAPE(ROWS, LENGTH));
        (copy ? again : parts)[1] = tensor_in(&s[3 + copy], blocks.scale_type, SHAPE(ROWS, LENGTH / BLOCK));
    }
    for (int i = 0; i < COUNT; i++)
        ((uint8_t *)parts[0].data)[i] = (uint8_t)((first_code + i) % (1 << nnref_dtype_bits(blocks.value_type)));
    memcpy(parts[1].data, scale_codes, sizeof scale_codes);
    assert_false(nnref_tensor_join(&whole, &parts[1], &parts[0]));
    assert_true(nnref_tensor_join(&whole, &parts[0], &parts[1]));
    assert_true(nnref_tensor_split(&whole, &again[0], &again[1]));
    assert_memory_equal(parts[0].data, again[0].data, COUNT);
    assert_memory_equal(parts[1].data, again[1].data, BLOCKS);

    nnref_result *cast = run(context, "tosa.cast", &whole, 1, NNREF_FP32, NO_ATTRS);
    for (int64_t i = 0; i < COUNT; i++) {
        double product = nnref_tensor_get(&parts[0], i) * nnref_tensor_get(&parts[1], i / BLOCK);
        double got = nnref_tensor_get(nnref_result_output(cast, 0), i);
        assert_true(isnan(product) ? isnan(got) : got == (fabs(product) >= 0x1p128 ? product * INFINITY : product));
    }
    if (blocks.value_type != NNREF_MXINT8) {
        nnref_result *onnx = run(context, "nn.dequantize", parts, 2, NNREF_FP32,
                                 ATTRS(NNREF_INTS("axis", 1), NNREF_INTS("block_size", BLOCK)));
        expect_same_numbers(nnref_result_output(cast, 0), nnref_result_output(onnx, 0));
        nnref_result_free(onnx);
    }
    nnref_result_free(cast);
}

static void a_tensor_stands_for_what_its_parts_dequantize_to(void **state)
{
    nnref_context *tuned = draft(false), *plain = draft(true);

    (void)state;
    for (nnref_dtype dtype = NNREF_BS32_FP8E4M3; dtype <= NNREF_BS32_MXINT8; dtype++) {
        for (int first_code = 0; first_code < 256; first_code += BLOCK) {
            check_parts(tuned, dtype, first_code);
            check_parts(plain, dtype, first_code);
        }
    }
    nnref_context_free(tuned);
    nnref_context_free(plain);
}

static void quantizing_is_a_cast(void **state)
{
    nnref_context *context = draft(false);
    storage s[2];
    nnref_tensor numbers = tensor_in(&s[0], NNREF_FP32, SHAPE(ROWS, LENGTH));

    (void)state;
    assert_true(nnref_tensor_fill_random(&numbers, 1, -1000, 1000));
    for (nnref_dtype dtype = NNREF_BS32_FP8E4M3; dtype <= NNREF_BS32_MXINT8; dtype++) {
        nnref_tensor quantized = tensor_in(&s[1], dtype, SHAPE(ROWS, LENGTH));
        nnref_result *cast = run(context, "tosa.cast", &numbers, 1, dtype, NO_ATTRS);
        assert_true(nnref_tensor_quantize(&quantized, &numbers));
        assert_memory_equal(quantized.data, nnref_result_output(cast, 0)->data, COUNT * sizeof(uint16_t));
        nnref_result_free(cast);
    }
    nnref_context_free(context);
}

static void a_block_with_two_scales_or_a_foreign_code_is_refused(void **state)
{
    static const uint16_t strays[] = {0x0100, 0x0010};
    nnref_context *context = draft(false);
    storage s;

    (void)state;
    for (size_t i = 0; i < NNREF_COUNT(strays); i++) {
        nnref_tensor input = tensor_in(&s, NNREF_BS32_FP4E2M1, SHAPE(ROWS, LENGTH));
        nnref_call call = {sizeof call, .op = "tosa.identity", .inputs = &input, .n_inputs = 1};
        nnref_result *result = NULL;
        memcpy((uint16_t *)input.data + COUNT - 1, &strays[i], sizeof strays[i]);
        api_expect(nnref_run(context, &call, &result), &result, NNREF_ILLEGAL, "tensor.value_range");
    }
    nnref_context_free(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_float_row_of_the_products_gives_an_exact_sum),
        cmocka_unit_test(a_tensor_stands_for_what_its_parts_dequantize_to),
        cmocka_unit_test(quantizing_is_a_cast),
        cmocka_unit_test(a_block_with_two_scales_or_a_foreign_code_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
