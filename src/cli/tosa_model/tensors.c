#include "cli/tosa_model/tensors.h"

#include <ctype.h>
#include <inttypes.h>

static bool is_integer(nnref_dtype dtype)
{
    return dtype != NNREF_NO_TYPE && dtype != NNREF_BOOL && !nnref_dtype_is_float(dtype);
}

/* TOSA has no unsigned types: RESCALE's unsigned data is the same bits under the signed type. */
static int64_t as_signed(nnref_dtype dtype, int64_t value)
{
    if (dtype == NNREF_INT8 && value > INT8_MAX && value <= UINT8_MAX)
        return value - (UINT8_MAX + 1);
    if (dtype == NNREF_INT16 && value > INT16_MAX && value <= UINT16_MAX)
        return value - (UINT16_MAX + 1);
    return value;
}

static bool convert_integers(cli_app *app, const char *path, nnref_dtype dtype, nnref_tensor *tensor)
{
    const nnref_tensor from = *tensor;
    int64_t count = nnref_tensor_count(&from);

    tensor->dtype = dtype;
    tensor->data = cli_need(nnref_arena_alloc(&app->arena, (size_t)count, nnref_dtype_size(dtype)));
    tensor->bytes = (size_t)count * nnref_dtype_size(dtype);
    for (int64_t i = 0; i < count; i++) {
        int64_t value = nnref_tensor_get_int(&from, i);
        if (!nnref_tensor_set_int(tensor, i, as_signed(dtype, value)))
            return cli_fail(app, "%s: element %" PRId64 " is %" PRId64 ", which does not fit %s", path, i, value,
                            nnref_dtype_name(dtype));
    }
    return true;
}

bool model_load_tensor(cli_app *app, const char *path, const nnref_tensor *declared, nnref_tensor *tensor)
{
    const nnref_tensor *file = cli_load_tensor(app, path, declared);
    int64_t count = nnref_tensor_count(declared);

    if (!file)
        return false;
    *tensor = *file;
    if (declared->dtype == NNREF_NO_TYPE) /* the graph is malformed, as validation will say */
        return true;
    bool convertible = is_integer(file->dtype) && is_integer(declared->dtype);
    if ((file->dtype != declared->dtype && !convertible) || (count >= 0 && count != nnref_tensor_count(file)))
        return cli_fail(app, "%s holds %s, but '%s' is %s", path, cli_describe(&app->arena, file), declared->name,
                        cli_describe(&app->arena, declared));
    if (count >= 0) {
        tensor->rank = declared->rank;
        tensor->shape = declared->shape;
    }
    return file->dtype == declared->dtype || convert_integers(app, path, declared->dtype, tensor);
}

void model_print_tensor(const cli_out *out, const model_plan *plan, const nnref_tensor *tensor)
{
    int64_t count = nnref_tensor_count(tensor), row = tensor->rank ? tensor->shape[tensor->rank - 1] : 1;

    cli_put(out, CLI_PLAIN, "Name: %s DType=", tensor->name);
    for (const char *letter = nnref_dtype_name(tensor->dtype); *letter; letter++)
        cli_put(out, CLI_PLAIN, "%c", toupper((unsigned char)*letter));
    cli_put(out, CLI_PLAIN, " isValid=1 Rank=%" PRId32 " Shape=[", tensor->rank);
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        cli_put(out, CLI_PLAIN, "%" PRId64 ", ", tensor->shape[axis]);
    cli_line(out, "]");
    for (int64_t i = 0; i < count; i++) {
        cli_prose(out, i % row == 0 ? "[" : "");
        if (nnref_dtype_is_float(tensor->dtype))
            (void)fprintf(out->stream, " %*.*f ", plan->width, plan->precision, nnref_tensor_get(tensor, i));
        else
            (void)fprintf(out->stream, " %" PRId64 " ", nnref_tensor_get_int(tensor, i));
        cli_prose(out, i % row == row - 1 ? "]\n" : "");
    }
    cli_end_line(out);
}
