#include "harness/test.h"

#include <string.h>

#include "formats/case_run.h"
#include "formats/readers.h"

static nnref_status apply_settings(harness_test *test)
{
    const harness_options *options = test->options;
    nnref_case settings = *test->a_case;

    test->level = settings.level = options->level ? options->level : settings.level;
    test->target = settings.target = options->target ? options->target : settings.target;
    if (options->tosa_version && (!settings.tosa_version || settings.is_tosa_file))
        settings.tosa_version = options->tosa_version;
    test->tosa_version = settings.tosa_version;
    settings.profiles = options->profiles ? options->profiles : settings.profiles;
    settings.extensions = options->extensions ? options->extensions : settings.extensions;
    settings.dim_params = options->dim_params ? options->dim_params : settings.dim_params;
    nnref_status status = nnref_case_apply_settings(test->context, &settings);
    test->arithmetic = test->target ? test->target->arithmetic : NULL;
    test->arithmetic = options->arithmetic ? options->arithmetic : test->arithmetic;
    if (status == NNREF_OK && options->arithmetic)
        status = nnref_context_set_string(test->context, "arithmetic", options->arithmetic);
    const char *compute_type = test->target ? test->target->compute_type : NULL;
    compute_type = options->compute_type ? options->compute_type : compute_type;
    if (status != NNREF_OK || !compute_type)
        return status;
    test->compute_type = nnref_dtype_from_name(compute_type);
    return nnref_context_set_string(test->context, "compute_type", compute_type);
}

bool harness_test_open(harness_test *test, harness_session *session, const nnref_case *a_case)
{
    const nnref_tensor *output = NULL;

    *test = (harness_test){.session = session,
                           .arena = &session->arena,
                           .options = &session->options,
                           .a_case = a_case,
                           .entry = nnref_graph_block(a_case->graph, 0),
                           .context = harness_need(session, nnref_context_new(session->options.context)),
                           .inputs = NNREF_NEW(&session->arena, nnref_tensor, a_case->n_inputs),
                           .n_inputs = a_case->n_inputs};
    if (harness_failed(session))
        return false;
    for (size_t i = 0; i < a_case->n_inputs; i++) {
        const nnref_tensor *declared = nnref_block_input(test->entry, i);
        test->inputs[i] = !a_case->inputs[i].data && declared && declared->data ? *declared : a_case->inputs[i];
    }
    for (size_t i = 0; (output = nnref_block_output(test->entry, i)); i++)
        nnref_names_put(&test->outputs, test->arena, output->name, i);
    session->arena.failed |= apply_settings(test) != NNREF_OK; /* the values were checked when they were read */
    return !harness_failed(session);
}

void harness_test_close(harness_test *test)
{
    nnref_result_free(test->result);
    nnref_instance_free(test->instance);
    nnref_context_free(test->context);
    *test = (harness_test){0};
}

/* The criteria of Arm's and ONNX's tests hold only for their own data. */
static bool has_own_tolerance(const nnref_case *a_case)
{
    return a_case->single && a_case->n_criteria && (!a_case->path || harness_is_yaml(a_case->path));
}

const nnref_criterion *harness_tolerance(const harness_test *test)
{
    if (test->options->tolerance)
        return test->options->tolerance;
    return has_own_tolerance(test->a_case) ? test->a_case->criteria : NULL;
}

static bool build_graph(harness_session *session, const nnref_call *call)
{
    nnref_status status = nnref_graph_from_call(session->options.context, call, &session->graph);
    nnref_result *result = NULL;

    if (status != NNREF_OK && status != NNREF_NO_MEMORY)
        status = nnref_validate(NULL, call, &result); /* for the message */
    harness_require_ok(session, status, nnref_result_message(result));
    nnref_result_free(result);
    return session->graph != NULL;
}

nnref_case *harness_case_of_call(harness_session *session, const char *name, const nnref_call *call,
                                 nnref_verdict expect, const nnref_case *parent)
{
    nnref_case *a_case = NNREF_NEW(&session->arena, nnref_case, 1);
    nnref_tensor *inputs = nnref_arena_copy(&session->arena, call->inputs, call->n_inputs, sizeof *inputs);

    if (!a_case || !inputs || !build_graph(session, call))
        return NULL;
    for (size_t i = 0; i < call->n_inputs; i++)
        inputs[i].name = nnref_block_input(nnref_graph_block(session->graph, 0), i)->name;
    *a_case = (nnref_case){
        .name = name, .graph = session->graph, .single = true, .inputs = inputs, .n_inputs = call->n_inputs};
    a_case->expect = expect;
    if (!parent)
        return a_case;
    a_case->level = parent->level;
    a_case->profiles = parent->profiles;
    a_case->extensions = parent->extensions;
    a_case->tosa_version = parent->tosa_version;
    a_case->is_tosa_file = parent->is_tosa_file;
    a_case->dim_params = parent->dim_params;
    a_case->target = parent->target;
    a_case->criteria = parent->criteria;
    a_case->n_criteria = has_own_tolerance(parent) ? parent->n_criteria : 0;
    return a_case;
}

const char *harness_split_binding(nnref_arena *arena, const nnref_names *names, const char *text, size_t *number)
{
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        *number = nnref_names_find(names, nnref_arena_printf(arena, "%.*s", (int)(sign - text), text));
        if (*number != NNREF_NOT_FOUND)
            return sign + 1;
    }
    return NULL;
}

bool harness_is_computed_in(nnref_dtype compute_type, nnref_dtype declared)
{
    return compute_type && declared != compute_type &&
           (declared == NNREF_FP32 || declared == NNREF_FP16 || declared == NNREF_BF16);
}

const nnref_tensor *harness_load_computed(const harness_test *test, const char *path, const nnref_tensor *declared)
{
    nnref_tensor like = *declared, tensor;

    if (!harness_is_computed_in(test->compute_type, declared->dtype))
        return harness_load_tensor(test->session, path, declared);
    nnref_loader *loader = nnref_loader_new(test->context);
    if (!loader || !nnref_loader_read_tensor(loader, path, declared, &tensor) || tensor.dtype != declared->dtype)
        like.dtype = test->compute_type;
    nnref_loader_free(loader);
    return harness_load_tensor(test->session, path, &like);
}

nnref_tensor harness_converted(nnref_arena *arena, const nnref_tensor *tensor, nnref_dtype dtype)
{
    nnref_tensor copy = *tensor;
    int64_t count = nnref_tensor_count(tensor);

    copy.dtype = dtype;
    copy.bytes = (size_t)count * nnref_dtype_size(dtype);
    copy.data = nnref_arena_alloc(arena, (size_t)count, nnref_dtype_size(dtype));
    for (int64_t i = 0; copy.data && i < count; i++)
        nnref_tensor_set(&copy, i, nnref_tensor_get(tensor, i));
    return copy;
}

nnref_tensor harness_as_declared(const harness_test *test, const nnref_tensor *tensor, nnref_dtype dtype)
{
    if (tensor->dtype != test->compute_type || !harness_is_computed_in(test->compute_type, dtype))
        return *tensor;
    return harness_converted(test->arena, tensor, dtype);
}

void harness_note(harness_test *test, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    harness_append(test->arena, &test->remarks.notes, nnref_arena_vprintf(test->arena, format, values));
    va_end(values);
}

bool harness_start_instance(harness_test *test)
{
    nnref_instance_free(test->instance);
    test->instance = harness_need(test->session, nnref_instance_new(test->context, test->a_case->graph));
    for (size_t i = 0; test->instance && i < test->state.count; i++) {
        const nnref_tensor *value = test->state.items[i];
        nnref_status status = nnref_instance_set_variable(test->instance, value);
        if (status != NNREF_OK)
            return harness_require_ok(test->session, status,
                                      nnref_arena_printf(test->arena, "the state's '%s', %s, suits no variable",
                                                         value->name, harness_describe(test->arena, value)));
    }
    return test->instance != NULL;
}

bool harness_set_state(harness_test *test, const nnref_tensor *value)
{
    nnref_table_add(test->arena, &test->state, value->name, value, sizeof *value);
    return !harness_failed(test->session);
}

const char *harness_proper_name(const harness_test *test, const char *name)
{
    const nnref_tensor *tensor = nnref_block_tensor(test->entry, name);

    return tensor ? tensor->name : name;
}

const char *harness_missing_input(const harness_test *test)
{
    for (size_t i = 0; i < test->n_inputs; i++)
        if (!test->inputs[i].data && nnref_tensor_count(&test->inputs[i]) != 0)
            return test->inputs[i].name;
    return NULL;
}

bool harness_require_inputs(const harness_test *test)
{
    const char *name = harness_missing_input(test);

    return !name || harness_fail(test->session, "%s: input '%s' has no values; give them with --input %s=FILE",
                                 test->a_case->path, name, name);
}

void harness_drop_result(harness_test *test)
{
    nnref_result_free(test->result);
    test->result = NULL;
}

/* After a lack of memory the test may be only part of what was asked for, so it must get no verdict. */
static bool prepare_call(harness_test *test, nnref_request *request)
{
    harness_drop_result(test);
    request->size = sizeof *request;
    request->inputs = test->inputs;
    request->n_inputs = test->n_inputs;
    return (!test->state.count || harness_start_instance(test)) && !test->arena->failed;
}

static nnref_status validate(harness_test *test, nnref_request request)
{
    if (!prepare_call(test, &request))
        return NNREF_NO_MEMORY;
    return nnref_graph_validate(test->context, test->a_case->graph, &request, &test->result);
}

nnref_status harness_validate(harness_test *test)
{
    return validate(test, (nnref_request){0});
}

static bool note_tensor(void *user, size_t node, const nnref_tensor *tensor)
{
    harness_test *test = user;

    (void)node;
    harness_add_tensor(test->arena, &test->tensors, tensor);
    return true;
}

nnref_status harness_infer(harness_test *test)
{
    nnref_context_set_int(test->context, "dynamic", 0);
    nnref_status status =
        validate(test, (nnref_request){.observe = note_tensor, .user = test, .flags = NNREF_REQUEST_AS_RUN});
    for (size_t i = 0; i < nnref_result_output_count(test->result); i++)
        note_tensor(test, 0, nnref_result_output(test->result, i)); /* an output may be an input or a constant */
    return status;
}

nnref_status harness_run(harness_test *test, nnref_request request, nnref_instance *instance)
{
    if (!prepare_call(test, &request))
        return NNREF_NO_MEMORY;
    if (instance || test->instance)
        return nnref_instance_run(instance ? instance : test->instance, &request, &test->result);
    return nnref_graph_run(test->context, test->a_case->graph, &request, &test->result);
}

/* The trial has the tensors, the case's criteria, and any flags. */
static nnref_status compare(harness_test *test, nnref_trial trial)
{
    const harness_options *options = test->options;

    if (!prepare_call(test, &(nnref_request){0}))
        return NNREF_NO_MEMORY;
    trial.size = sizeof trial;
    trial.inputs = test->inputs;
    trial.n_inputs = test->n_inputs;
    trial.flags |= (options->strict ? NNREF_TRIAL_STRICT : 0) | (options->charts ? NNREF_TRIAL_SUMMARY : 0);
    if (options->identify && trial.actual != test->a_case->expected) {
        static const nnref_criterion cheapest = {.mode = "exact"};
        if (!options->arithmetic) /* a target's is no place to start from */
            test->arena->failed |= nnref_context_set_string(test->context, "arithmetic", "none") != NNREF_OK;
        trial.flags |= NNREF_TRIAL_IDENTIFY | NNREF_TRIAL_PARTIAL;
        trial.criteria = &cheapest;
        trial.n_criteria = 1;
    } else if (options->tolerance) {
        trial.criteria = options->tolerance;
        trial.n_criteria = 1;
    }
    test->compared_expected = trial.actual == test->a_case->expected;
    nnref_status status = test->instance
                              ? nnref_instance_compare(test->instance, &trial, &test->result)
                              : nnref_graph_compare(test->context, test->a_case->graph, &trial, &test->result);
    test->arena->failed |= !test->result;
    return status;
}

nnref_status harness_compare(harness_test *test, const nnref_tensor *actual, size_t n_actual, uint64_t flags)
{
    const harness_options *options = test->options;
    /* A device's outputs are judged by the format that the user names for it. */
    bool names_format = test->compute_type && (options->compute_type || options->target);
    bool uses_criteria = !names_format && !test->a_case->has_default_criteria;

    return compare(test, (nnref_trial){.actual = actual,
                                       .n_actual = n_actual,
                                       .criteria = test->a_case->criteria,
                                       .n_criteria = uses_criteria ? test->a_case->n_criteria : 0,
                                       .flags = flags,
                                       .unused_files = test->unused_files.items,
                                       .n_unused_files = test->unused_files.count});
}

/* Leaves out of a trial the criteria that tensors failed in the last comparison. */
static void drop_failed_criteria(harness_test *test, nnref_trial *trial)
{
    nnref_criterion *kept = NNREF_NEW(test->arena, nnref_criterion, trial->n_criteria);
    const nnref_comparison *c = NULL;
    nnref_names failed = {0};
    size_t count = 0;

    for (size_t i = 0; (c = nnref_result_comparison(test->result, i)); i++)
        if (!c->pass)
            nnref_names_put(&failed, test->arena, c->tensor.name, i);
    for (size_t i = 0; kept && i < trial->n_criteria; i++)
        if (!harness_has_name(&failed, trial->criteria[i].tensor))
            kept[count++] = trial->criteria[i];
    trial->criteria = kept;
    trial->n_criteria = count;
}

nnref_status harness_compare_expected(harness_test *test)
{
    const nnref_case *a_case = test->a_case;
    nnref_trial trial = {.actual = a_case->expected,
                         .n_actual = a_case->n_expected,
                         .criteria = a_case->criteria,
                         .n_criteria = a_case->n_criteria,
                         .flags = NNREF_TRIAL_PARTIAL},
                by_auto = trial;
    nnref_status status = compare(test, trial);

    if (status != NNREF_MISMATCH || !a_case->is_data_set || test->options->tolerance)
        return status;
    drop_failed_criteria(test, &by_auto);
    status = compare(test, by_auto);
    return status == NNREF_INCONCLUSIVE ? compare(test, trial) : status;
}

bool harness_require_verdict(const harness_test *test)
{
    nnref_status status = nnref_result_status(test->result);

    if (harness_has_verdict(status))
        return !harness_failed(test->session);
    if (status == NNREF_CANCELLED)
        return harness_fail(test->session, "interrupted");
    return harness_fail(test->session, "%s: %s", test->a_case->path, nnref_result_message(test->result));
}

void harness_ignore_target_rules(const harness_test *test)
{
    nnref_context_set_reviewer(test->context, NULL, NULL, NULL);
}

bool harness_fail_no_tensor(const harness_test *test, const char *name)
{
    nnref_guess guess = {.word = name};

    for (size_t i = 0; i < test->tensors.count; i++) {
        const nnref_tensor *tensor = test->tensors.items[i];
        if (strcmp(name, tensor->name) != 0)
            nnref_guess_offer(&guess, tensor->name);
    }
    const char *hint = guess.best ? nnref_arena_printf(test->arena, "; the nearest is '%s'", guess.best) : "";
    return harness_fail(test->session, "%s: no operator makes a tensor '%s'%s", test->a_case->path, name, hint);
}

void harness_add_tensor(nnref_arena *arena, nnref_table *tensors, const nnref_tensor *tensor)
{
    nnref_tensor bare = *tensor;

    if (!tensor->name || nnref_table_find(tensors, tensor->name))
        return;
    bare.data = NULL;
    bare.bytes = 0;
    bare = harness_copy_tensor(arena, &bare);
    nnref_table_add(arena, tensors, bare.name, &bare, sizeof bare);
}

nnref_tensor harness_copy_tensor(nnref_arena *arena, const nnref_tensor *tensor)
{
    nnref_tensor copy = *tensor;
    size_t rank = tensor->rank > 0 ? (size_t)tensor->rank : 0;
    const char **dim_names = tensor->dim_names ? NNREF_NEW(arena, const char *, rank) : NULL;

    for (size_t i = 0; dim_names && i < rank; i++)
        dim_names[i] = nnref_arena_text(arena, tensor->dim_names[i]);
    copy.dim_names = dim_names;
    copy.name = nnref_arena_text(arena, tensor->name);
    copy.shape = rank ? nnref_arena_copy(arena, tensor->shape, rank, sizeof *tensor->shape) : NULL;
    copy.data = tensor->data ? nnref_arena_copy(arena, tensor->data, tensor->bytes, 1) : NULL;
    return arena->failed ? (nnref_tensor){.name = "", .rank = NNREF_UNKNOWN} : copy;
}

bool harness_is_constant(const nnref_node *node)
{
    return nnref_same_word(node->op, "tosa.const") || nnref_same_word(node->op, "tosa.const_shape") ||
           nnref_same_word(node->op, "nn.constant");
}

const nnref_node *harness_only_node(const harness_test *test)
{
    const nnref_node *node = NULL, *only = NULL;

    for (size_t i = 0; (node = nnref_block_node(test->entry, i)); i++) {
        if (harness_is_constant(node) && !test->a_case->single)
            continue;
        if (only)
            return NULL;
        only = node;
    }
    return only;
}
