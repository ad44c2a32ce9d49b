/* oneDNN 2.x as a plug-in for nnref test --sut:
 *
 *     cc -shared -fPIC -Iinclude examples/onednn/plugin.c -ldnnl -o onednn.so
 *     nnref test suite --sut ./onednn.so
 *
 * It takes fp32, and 8-bit convolutions and matrix products with an int32 result. */
#include <dnnl.h>
#include <nnref/plugin.h>
#include <stdio.h>

enum { MOST_AXES = 3, MOST_OPERANDS = 4, MOST_RANK = 6 };

typedef struct operand {
    int argument;
    dnnl_memory_desc_t layout;
    void *data;
} operand;

/* The operands in nnref's layouts, the result last. */
typedef struct problem {
    const nnref_call *call;
    operand operands[MOST_OPERANDS];
    int count;
    int32_t input_zp;
} problem;

typedef struct window {
    int axes;
    dnnl_dims_t kernel, stride, gap, before, after; /* oneDNN counts a dilation from 0 */
} window;

static dnnl_engine_t engine;
static dnnl_stream_t stream;

static nnref_answer lacks(const char *what)
{
    (void)puts(what);
    return NNREF_ANSWER_UNSUPPORTED;
}

static nnref_answer answer_of(dnnl_status_t status)
{
    if (status == dnnl_success)
        return NNREF_ANSWER_COMPUTED;
    if (status == dnnl_unimplemented)
        return lacks("oneDNN has no kernel for it");
    (void)printf("oneDNN's status %d\n", (int)status);
    return NNREF_ANSWER_REFUSED;
}

/* Reading the call. An illegal one may hold anything. */

static bool is_tosa(const nnref_call *call)
{
    return strncmp(call->op, "tosa.", 5) == 0;
}

/* True also if the operator has no such attribute. */
static bool says(const nnref_call *call, const char *name, const char *word)
{
    const nnref_attr *attr = nnref_plugin_attr(call, name);

    return !attr || (attr->kind == NNREF_ATTR_STRING && attr->count == 1 &&
                     strcmp(*(const char *const *)attr->values, word) == 0);
}

static int64_t integer(const nnref_call *call, const char *name, int index, int64_t otherwise)
{
    const nnref_attr *attr = nnref_plugin_attr(call, name);
    bool given = attr && attr->kind == NNREF_ATTR_INT && (size_t)index < attr->count;

    return given ? ((const int64_t *)attr->values)[index] : otherwise;
}

static float real(const nnref_call *call, const char *name, float otherwise)
{
    const nnref_attr *attr = nnref_plugin_attr(call, name);

    return attr && attr->kind == NNREF_ATTR_FLOAT && attr->count ? (float)*(const double *)attr->values : otherwise;
}

static bool is_zero(const nnref_tensor *tensor)
{
    for (size_t i = 0; tensor && i < tensor->bytes; i++)
        if (((const char *)tensor->data)[i])
            return false;
    return true;
}

static dnnl_data_type_t type_of(nnref_dtype dtype)
{
    switch (dtype) {
    case NNREF_FP32:
        return dnnl_f32;
    case NNREF_INT32:
        return dnnl_s32;
    case NNREF_INT8:
        return dnnl_s8;
    case NNREF_UINT8:
        return dnnl_u8;
    default:
        return dnnl_data_type_undef;
    }
}

static bool is_plain(const nnref_tensor *tensor)
{
    return tensor->data && tensor->bytes && tensor->rank <= MOST_RANK && type_of(tensor->dtype);
}

/* Adds an operand whose axis i, as oneDNN counts them, is the tensor's axis order[i]; NULL for the same order. Axes of
 * size 1 are put in front up to `rank`. */
static dnnl_memory_desc_t *add(problem *p, int argument, const nnref_tensor *tensor, int rank, const int *order)
{
    operand *o = &p->operands[p->count++];
    dnnl_dims_t own = {0}, sizes = {0}, strides = {0};
    int64_t stride = 1;

    rank = rank ? rank : 1;
    for (int i = tensor->rank - 1; i >= 0; stride *= tensor->shape[i--])
        own[i] = stride;
    for (int i = 0; i < rank; i++) {
        int axis = order ? order[i] : i - (rank - tensor->rank);
        sizes[i] = axis < 0 ? 1 : tensor->shape[axis];
        strides[i] = axis < 0 ? stride : own[axis];
    }
    *o = (operand){argument, .data = tensor->data};
    dnnl_memory_desc_init_by_strides(&o->layout, rank, sizes, type_of(tensor->dtype), strides);
    return &o->layout;
}

/* Adds an operand whose first two axes for oneDNN are the tensor's `first` and `second`; the others keep their order.
 */
static dnnl_memory_desc_t *add_led_by(problem *p, int argument, const nnref_tensor *tensor, int first, int second)
{
    int order[MOST_RANK] = {first, second};

    for (int axis = 0, i = 2; axis < tensor->rank; axis++)
        if (axis != first && axis != second)
            order[i++] = axis;
    return add(p, argument, tensor, tensor->rank, order);
}

static dnnl_memory_desc_t *add_image(problem *p, int argument, const nnref_tensor *tensor)
{
    bool channels_last = is_tosa(p->call) || !says(p->call, "layout", "NCHW");

    return add_led_by(p, argument, tensor, 0, channels_last ? tensor->rank - 1 : 1);
}

/* Running. */

static dnnl_status_t launch(dnnl_primitive_desc_t description, int count, const dnnl_exec_arg_t *arguments)
{
    dnnl_primitive_t primitive = NULL;
    dnnl_status_t status = dnnl_primitive_create(&primitive, description);

    status = status ? status : dnnl_primitive_execute(primitive, stream, count, arguments);
    status = status ? status : dnnl_stream_wait(stream);
    dnnl_primitive_destroy(primitive);
    return status;
}

static dnnl_status_t reorder(dnnl_memory_t from, dnnl_memory_t to)
{
    const dnnl_memory_desc_t *source = NULL, *target = NULL;
    dnnl_primitive_desc_t description = NULL;

    dnnl_memory_get_memory_desc(from, &source);
    dnnl_memory_get_memory_desc(to, &target);
    dnnl_status_t status = dnnl_reorder_primitive_desc_create(&description, source, engine, target, engine, NULL);
    status = status ? status : launch(description, 2, (dnnl_exec_arg_t[]){{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
    dnnl_primitive_desc_destroy(description);
    return status;
}

/* Copies the operands to the layouts that the kernel chose, and the result back. */
static dnnl_status_t execute(const problem *p, dnnl_primitive_desc_t description)
{
    dnnl_memory_t ours[MOST_OPERANDS] = {0};
    dnnl_exec_arg_t theirs[MOST_OPERANDS] = {{0}};
    dnnl_status_t status = dnnl_success;

    for (int i = 0; !status && i < p->count; i++) {
        const operand *o = &p->operands[i];
        const dnnl_memory_desc_t *chosen =
            dnnl_primitive_desc_query_md(description, dnnl_query_exec_arg_md, o->argument);
        theirs[i].arg = o->argument;
        status = dnnl_memory_create(&ours[i], &o->layout, engine, o->data);
        status = status ? status : dnnl_memory_create(&theirs[i].memory, chosen, engine, DNNL_MEMORY_ALLOCATE);
        status = status ? status : reorder(ours[i], theirs[i].memory);
    }
    status = status ? status : launch(description, p->count, theirs);
    status = status ? status : reorder(theirs[p->count - 1].memory, ours[p->count - 1]);
    for (int i = 0; i < p->count; i++) {
        dnnl_memory_destroy(ours[i]);
        dnnl_memory_destroy(theirs[i].memory);
    }
    return status;
}

/* `status` is that of describing the operation. */
static nnref_answer run(const problem *p, dnnl_status_t status, const_dnnl_op_desc_t operation)
{
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_primitive_desc_t description = NULL;

    status = status ? status : dnnl_primitive_attr_create(&attributes);
    if (!status && p->input_zp)
        status = dnnl_primitive_attr_set_zero_points(attributes, DNNL_ARG_SRC, 1, 0, &p->input_zp);
    status = status ? status : dnnl_primitive_desc_create(&description, operation, attributes, engine, NULL);
    status = status ? status : execute(p, description);
    dnnl_primitive_desc_destroy(description);
    dnnl_primitive_attr_destroy(attributes);
    return answer_of(status);
}

/* Operators. */

/* The caller has set `axes` and `kernel`. */
static void read_window(const nnref_call *call, const dnnl_memory_desc_t *in, const dnnl_memory_desc_t *out, window *w)
{
    bool same = !says(call, "pad_mode", "EXPLICIT") && !says(call, "pad_mode", "VALID");

    for (int i = 0; i < w->axes; i++) {
        w->stride[i] = integer(call, "stride", i, 1);
        w->gap[i] = integer(call, "dilation", i, 1) - 1;
        w->before[i] = integer(call, "pad", 2 * i, 0);
        w->after[i] = integer(call, "pad", 2 * i + 1, 0);
        int64_t reach = (out->dims[i + 2] - 1) * w->stride[i] + (w->kernel[i] - 1) * (w->gap[i] + 1) + 1;
        int64_t total = reach > in->dims[i + 2] ? reach - in->dims[i + 2] : 0;
        if (same)
            w->before[i] = (total + says(call, "pad_mode", "SAME_LOWER")) / 2;
        if (same || (integer(call, "ceil_mode", 0, 0) && total > w->before[i] + w->after[i]))
            w->after[i] = total - w->before[i];
    }
}

static bool is_image(const nnref_call *call)
{
    int rank = call->inputs[0].rank;

    return rank > 2 && rank <= MOST_AXES + 2 && call->outputs[0].rank == rank;
}

/* oneDNN has one zero point for the whole input, and none for the weights. */
static bool read_zero_points(problem *p, const char *input, const char *weight)
{
    const nnref_tensor *zp = nnref_plugin_input(p->call, input);

    if (zp && zp->bytes == 1)
        p->input_zp = zp->dtype == NNREF_UINT8 ? *(const uint8_t *)zp->data : *(const int8_t *)zp->data;
    return (p->input_zp || is_zero(zp)) && is_zero(nnref_plugin_input(p->call, weight));
}

/* Lets oneDNN choose the layout, as its users do: the fast kernels need that. */
static dnnl_memory_desc_t in_any_layout(const dnnl_memory_desc_t *layout)
{
    dnnl_memory_desc_t any = {0};

    dnnl_memory_desc_init_by_tag(&any, layout->ndims, layout->dims, layout->data_type, dnnl_format_tag_any);
    return any;
}

static dnnl_memory_desc_t *add_weight(problem *p, const nnref_tensor *weight)
{
    int last = weight->rank - 1;

    if (is_tosa(p->call) || says(p->call, "weight_layout", "OHWI"))
        return add_led_by(p, DNNL_ARG_WEIGHTS, weight, 0, last);
    if (says(p->call, "weight_layout", "OIHW"))
        return add_led_by(p, DNNL_ARG_WEIGHTS, weight, 0, 1);
    if (says(p->call, "weight_layout", "HWIO"))
        return add_led_by(p, DNNL_ARG_WEIGHTS, weight, last, last - 1);
    return says(p->call, "weight_layout", "IHWO") ? add_led_by(p, DNNL_ARG_WEIGHTS, weight, last, 0) : NULL;
}

static dnnl_status_t split_groups(dnnl_memory_desc_t *weight, int64_t groups)
{
    dnnl_memory_desc_t whole = *weight;
    dnnl_dims_t sizes = {groups, groups > 0 ? whole.dims[0] / groups : 0};

    for (int i = 1; i < whole.ndims; i++)
        sizes[i + 1] = whole.dims[i];
    return groups == 1 ? dnnl_success : dnnl_memory_desc_reshape(weight, &whole, whole.ndims + 1, sizes);
}

static nnref_answer convolution(problem *p, dnnl_alg_kind_t algorithm)
{
    const nnref_call *call = p->call;
    const nnref_tensor *weight = nnref_plugin_input(call, "weight"), *bias = nnref_plugin_input(call, "bias");
    dnnl_convolution_desc_t operation;

    if (!is_image(call) || !weight || weight->rank != call->inputs[0].rank)
        return answer_of(dnnl_invalid_arguments);
    dnnl_memory_desc_t *in = add_image(p, DNNL_ARG_SRC, &call->inputs[0]), *filter = add_weight(p, weight);
    const dnnl_memory_desc_t *offsets = bias && bias->rank == 1 ? add(p, DNNL_ARG_BIAS, bias, 1, NULL) : NULL;
    const dnnl_memory_desc_t *out = add_image(p, DNNL_ARG_DST, &call->outputs[0]);
    if (!filter || !read_zero_points(p, "input_zp", "weight_zp"))
        return lacks("this weight layout or zero point");
    if (bias && (!offsets || offsets->dims[0] != out->dims[1]))
        return lacks("a bias that is not one value for each channel");
    window w = {in->ndims - 2};
    for (int i = 0; i < w.axes; i++)
        w.kernel[i] = filter->dims[i + 2];
    read_window(call, in, out, &w);
    dnnl_status_t status = split_groups(filter, integer(call, "groups", 0, 1));
    dnnl_memory_desc_t any[] = {in_any_layout(in), in_any_layout(filter), in_any_layout(out)};
    if (!status)
        status =
            dnnl_dilated_convolution_forward_desc_init(&operation, dnnl_forward_inference, algorithm, &any[0], &any[1],
                                                       offsets, &any[2], w.stride, w.gap, w.before, w.after);
    return run(p, status, &operation);
}

static dnnl_alg_kind_t kind_of_pool(const nnref_call *call)
{
    if (says(call, "kind", "MAX"))
        return says(call, "empty_window", "LOWEST") ? dnnl_pooling_max : dnnl_alg_kind_undef;
    if (!says(call, "kind", "AVERAGE"))
        return dnnl_alg_kind_undef;
    if (says(call, "divisor", "EXCLUDE_PAD"))
        return dnnl_pooling_avg_exclude_padding;
    return says(call, "divisor", "KERNEL") || !integer(call, "ceil_mode", 0, 0) ? dnnl_pooling_avg_include_padding
                                                                                : dnnl_alg_kind_undef;
}

static nnref_answer pool(problem *p, dnnl_alg_kind_t algorithm)
{
    const nnref_call *call = p->call;
    dnnl_pooling_v2_desc_t operation;

    algorithm = algorithm ? algorithm : kind_of_pool(call);
    if (!algorithm || !says(call, "last_window", "DROP_IN_CEIL_MODE"))
        return lacks("this kind of pool");
    if (!is_image(call))
        return answer_of(dnnl_invalid_arguments);
    const dnnl_memory_desc_t *in = add_image(p, DNNL_ARG_SRC, &call->inputs[0]);
    const dnnl_memory_desc_t *out = add_image(p, DNNL_ARG_DST, &call->outputs[0]);
    window w = {in->ndims - 2};
    for (int i = 0; i < w.axes; i++)
        w.kernel[i] = integer(call, "kernel", i, in->dims[i + 2]);
    read_window(call, in, out, &w);
    return run(p,
               dnnl_pooling_v2_forward_desc_init(&operation, dnnl_forward_inference, algorithm, in, out, w.stride,
                                                 w.kernel, w.gap, w.before, w.after),
               &operation);
}

static nnref_answer matmul(problem *p, dnnl_alg_kind_t algorithm)
{
    const nnref_tensor *in = p->call->inputs, *out = p->call->outputs;
    dnnl_matmul_desc_t operation;

    (void)algorithm;
    if (p->call->n_inputs < 2 || in[0].rank < 2 || in[1].rank < 2 || !read_zero_points(p, "A_zp", "B_zp"))
        return lacks("a vector operand, or this zero point");
    const dnnl_memory_desc_t *a = add(p, DNNL_ARG_SRC, &in[0], out->rank, NULL);
    const dnnl_memory_desc_t *b = add(p, DNNL_ARG_WEIGHTS, &in[1], out->rank, NULL);
    return run(p, dnnl_matmul_desc_init(&operation, a, b, NULL, add(p, DNNL_ARG_DST, out, out->rank, NULL)),
               &operation);
}

static nnref_answer binary(problem *p, dnnl_alg_kind_t algorithm)
{
    const nnref_tensor *in = p->call->inputs, *out = p->call->outputs;
    dnnl_binary_desc_t operation;

    if (p->call->n_inputs != 2 || nnref_plugin_attr(p->call, "axis"))
        return lacks("other than two operands, or an axis");
    const dnnl_memory_desc_t *a = add(p, DNNL_ARG_SRC_0, &in[0], out->rank, NULL);
    const dnnl_memory_desc_t *b = add(p, DNNL_ARG_SRC_1, &in[1], out->rank, NULL);
    return run(p, dnnl_binary_desc_init(&operation, algorithm, a, b, add(p, DNNL_ARG_DST, out, out->rank, NULL)),
               &operation);
}

/* Returns the layout of the input and the output, or NULL if they differ. */
static const dnnl_memory_desc_t *add_pair(problem *p)
{
    const nnref_tensor *in = p->call->inputs, *out = p->call->outputs;
    const dnnl_memory_desc_t *layout = add(p, DNNL_ARG_SRC, in, in->rank, NULL);

    return dnnl_memory_desc_equal(layout, add(p, DNNL_ARG_DST, out, out->rank, NULL)) ? layout : NULL;
}

static nnref_answer function(problem *p, dnnl_alg_kind_t algorithm)
{
    const nnref_call *call = p->call;
    float alpha = real(call, "alpha", 0), beta = real(call, "beta", 0);
    dnnl_eltwise_desc_t operation;

    if (algorithm == dnnl_eltwise_tanh && !is_tosa(call) && (alpha != 1 || beta != 1))
        return lacks("a scaled tanh");
    if (!says(call, "approximate", "NONE"))
        algorithm = dnnl_eltwise_gelu_tanh;
    return run(p,
               dnnl_eltwise_forward_desc_init(&operation, dnnl_forward_inference, algorithm, add_pair(p), alpha, beta),
               &operation);
}

static nnref_answer softmax(problem *p, dnnl_alg_kind_t algorithm)
{
    int64_t axis = integer(p->call, "axis", 0, -1);
    dnnl_softmax_desc_t operation;

    if (real(p->call, "beta", 1) != 1 || integer(p->call, "flatten", 0, 0))
        return lacks("beta or flatten");
    axis += axis < 0 ? p->call->inputs[0].rank : 0;
    return run(p,
               (algorithm == dnnl_softmax_log ? dnnl_logsoftmax_forward_desc_init : dnnl_softmax_forward_desc_init)(
                   &operation, dnnl_forward_inference, add_pair(p), (int)axis),
               &operation);
}

typedef struct row {
    const char *op;
    nnref_answer (*compute)(problem *p, dnnl_alg_kind_t algorithm);
    dnnl_alg_kind_t algorithm;
} row;

static const row rows[] = {
    {"tosa.conv2d", convolution, dnnl_convolution_direct},
    {"tosa.conv3d", convolution, dnnl_convolution_direct},
    {"nn.conv", convolution, dnnl_convolution_direct},
    {"tosa.avg_pool2d", pool, dnnl_pooling_avg_exclude_padding},
    {"tosa.max_pool2d", pool, dnnl_pooling_max},
    {"nn.pool", pool},
    {"tosa.matmul", matmul},
    {"nn.matmul", matmul},
    {"nn.add", binary, dnnl_binary_add},
    {"nn.sub", binary, dnnl_binary_sub},
    {"nn.mul", binary, dnnl_binary_mul},
    {"nn.div", binary, dnnl_binary_div},
    {"nn.max", binary, dnnl_binary_max},
    {"nn.min", binary, dnnl_binary_min},
    {"nn.abs", function, dnnl_eltwise_abs},
    {"nn.sqrt", function, dnnl_eltwise_sqrt},
    {"nn.square", function, dnnl_eltwise_square},
    {"nn.exp", function, dnnl_eltwise_exp},
    {"nn.log", function, dnnl_eltwise_log},
    {"nn.relu", function, dnnl_eltwise_relu},
    {"nn.leaky_relu", function, dnnl_eltwise_relu},
    {"nn.linear", function, dnnl_eltwise_linear},
    {"nn.sigmoid", function, dnnl_eltwise_logistic},
    {"nn.tanh", function, dnnl_eltwise_tanh},
    {"nn.elu", function, dnnl_eltwise_elu},
    {"nn.gelu", function, dnnl_eltwise_gelu_erf},
    {"nn.softmax", softmax, dnnl_softmax_accurate},
    {"nn.log_softmax", softmax, dnnl_softmax_log},
};

static nnref_answer dispatch(const nnref_call *call, const row *r)
{
    bool sums = r->compute == convolution || r->compute == matmul;

    if (!call->n_inputs || call->n_outputs != 1 || !is_plain(&call->outputs[0]))
        return lacks("this output");
    for (size_t i = 0; i < call->n_inputs; i++)
        if (!is_plain(&call->inputs[i]) || strstr(call->inputs[i].name, "_scale"))
            return lacks("this input");
    bool floats = call->inputs[0].dtype == NNREF_FP32 && call->outputs[0].dtype == NNREF_FP32;
    if (floats ? !says(call, "acc_type", "fp32") : !sums || call->outputs[0].dtype != NNREF_INT32)
        return lacks("these types");
    if (!stream &&
        (dnnl_engine_create(&engine, dnnl_cpu, 0) || dnnl_stream_create(&stream, engine, dnnl_stream_in_order)))
        return lacks("oneDNN does not start");
    return r->compute(&(problem){call}, r->algorithm);
}

nnref_answer nnref_plugin_run(const nnref_call *call, nnref_plugin_host *host)
{
    (void)host;
    for (size_t i = 0; i < NNREF_COUNT(rows); i++)
        if (strcmp(call->op, rows[i].op) == 0)
            return dispatch(call, &rows[i]);
    return lacks("this operator");
}
