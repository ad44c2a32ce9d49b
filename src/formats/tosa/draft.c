/* The type rows that the 1.1 draft (tosa.xml of August 2026) adds to 1.0.2's operators from 1.0.2's types. In a file
 * marked 1.1 they are beyond nnref rather than wrong; types that neither version allows stay an error. */

#include "formats/tosa/builder.h"

#define ONLY(type) (1U << NNREF_##type)
#define FP8 (ONLY(FP8E4M3) | ONLY(FP8E5M2))
#define NARROW (FP8 | ONLY(FP16) | ONLY(BF16))
#define ANY (~0U)
/* clang-format off */
#define CONVOLUTIONS {"tosa.conv2d", "tosa.conv3d", "tosa.transpose_conv2d"}
/* clang-format on */

enum { FIRST_INPUT, SECOND_INPUT, OUTPUT, ACCUMULATOR, N_COLUMNS };

static const struct row {
    const char *ops[4];
    unsigned types[N_COLUMNS];
} rows[] = {
    {CONVOLUTIONS, {NARROW, NARROW, ONLY(FP16), ONLY(BF16)}},
    {CONVOLUTIONS, {FP8 | ONLY(BF16), NARROW, ONLY(FP16), ONLY(FP32)}},
    {CONVOLUTIONS, {ONLY(FP16), FP8 | ONLY(BF16), ONLY(FP16), ONLY(FP32)}},
    {CONVOLUTIONS, {NARROW, NARROW | ONLY(FP32), ONLY(FP32), ONLY(FP32)}},
    {CONVOLUTIONS, {ONLY(FP32), NARROW, ONLY(FP32), ONLY(FP32)}},
    {{"tosa.depthwise_conv2d"}, {ONLY(FP8E4M3), ONLY(FP8E4M3), ONLY(FP32), ONLY(FP32)}},
    {{"tosa.depthwise_conv2d"}, {ONLY(FP8E5M2), ONLY(FP8E5M2), ONLY(FP32), ONLY(FP32)}},
    {{"tosa.matmul"}, {FP8, FP8, ONLY(FP32), ANY}},
    {{"tosa.matmul"}, {ONLY(FP8E4M3), ONLY(FP8E5M2), ONLY(FP16), ANY}},
    {{"tosa.matmul"}, {ONLY(FP8E5M2), ONLY(FP8E4M3), ONLY(FP16), ANY}},
    {{"tosa.gather", "tosa.scatter"}, {ONLY(BOOL), ONLY(INT32), ONLY(BOOL), ANY}},
    {{"tosa.resize"}, {ONLY(FP8E4M3), ANY, ONLY(FP8E4M3), ANY}},
    {{"tosa.resize"}, {ONLY(FP8E5M2), ANY, ONLY(FP8E5M2), ANY}},
    {{"tosa.cast"}, {ONLY(BOOL), ANY, ONLY(FP32), ANY}},
    {{"tosa.cast"}, {ONLY(FP32), ANY, ONLY(BOOL), ANY}},
};

static nnref_dtype type_at(const nnref_tosa_builder *b, const nnref_edge *edges, size_t count, size_t index)
{
    const nnref_tosa_symbol *symbol = index < count ? nnref_tosa_find_symbol(b, edges[index].tensor) : NULL;

    return symbol ? symbol->tensor.dtype : NNREF_NO_TYPE;
}

static bool matches(const struct row *row, const char *op, const nnref_dtype *types)
{
    for (size_t i = 0; i < N_COLUMNS; i++)
        if (!(row->types[i] >> types[i] & 1))
            return false;
    return nnref_is_among(op, row->ops);
}

static const char *describe(nnref_flat_document *d, const struct row *row, const nnref_dtype *types)
{
    static const char *const joints[N_COLUMNS] = {"", " and ", " to ", " with acc_type "};
    const char *text = "";

    for (size_t i = 0; i < N_COLUMNS; i++)
        if (row->types[i] != ANY)
            text = nnref_arena_printf(&d->scratch, "%s%s%s", text, joints[i], nnref_dtype_name(types[i]));
    return nnref_flat_note(d, "%s (TOSA 1.1 draft)", text);
}

const char *nnref_tosa_draft_use(const nnref_tosa_builder *b, const nnref_node *node)
{
    const nnref_dtype types[N_COLUMNS] = {
        type_at(b, node->inputs, node->n_inputs, 0),
        type_at(b, node->inputs, node->n_inputs, 1),
        type_at(b, node->outputs, node->n_outputs, 0),
        nnref_dtype_from_name(nnref_find_text(node->attrs, node->n_attrs, "acc_type")),
    };

    for (size_t i = 0; i < NNREF_COUNT(rows); i++)
        if (matches(&rows[i], node->op, types))
            return describe(b->document, &rows[i], types);
    return NULL;
}
