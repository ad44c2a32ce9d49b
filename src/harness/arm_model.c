#include "harness/arm_model.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/integers.h"
#include "formats/tensors/blocks.h"
#include "formats/tosa/descriptor.h"

typedef struct model {
    harness_session *session;
    nnref_arena *arena;
    harness_test *test;
    harness_arm_flags plan;  /* with the descriptor's part, and the folders put before the files */
    harness_list bounds;     /* a path for each output, or none */
    nnref_tensor *variables; /* one for each in the plan, under the variable's own name */
    nnref_instance *instance;
} model;

static bool leaves_folder(const char *file)
{
    return file[0] == '/' || strncmp(file, "../", 3) == 0 || strstr(file, "/../");
}

/* Only the user's own flag may send a file that is `written` out of its folder. */
static bool plan_files(model *m, const nnref_tosa_files *own, const char *folder, bool written,
                       harness_file_list *files)
{
    harness_list names = files->names.count ? files->names : (harness_list){own->names, own->n_names};
    harness_list paths = files->paths.count ? files->paths : (harness_list){own->files, own->n_files};
    bool confined = written && !files->paths.count;

    *files = (harness_file_list){.names = names, .paths = paths};
    if (names.count != paths.count)
        return harness_fail(m->session, "%s has %zu name%s, but %s has %zu file%s", own->names_key, names.count,
                            harness_plural(names.count), own->files_key, paths.count, harness_plural(paths.count));
    for (size_t i = 0; i < paths.count; i++) {
        if (confined && leaves_folder(paths.items[i]))
            return harness_fail(m->session, "%s: %s '%s' may lie outside %s; to write there, give it with --%s",
                                m->plan.descriptor, own->files_key, paths.items[i], folder ? folder : ".",
                                own->files_key);
        paths.items[i] = harness_path(m->arena, folder, paths.items[i]);
    }
    return true;
}

static const char *folder_or_default(const model *m, const char *folder)
{
    if (folder && folder[0])
        return folder;
    return m->plan.descriptor ? harness_folder_of(m->arena, m->plan.descriptor) : NULL;
}

static bool make_plan(model *m, const nnref_tosa_descriptor *desc)
{
    harness_arm_flags *plan = &m->plan;
    const char *home = folder_or_default(m, plan->input_folder), *graph = plan->graph ? plan->graph : desc->tosa_file;

    if (!graph)
        return harness_fail(m->session, "no graph was given: use --tosa_file, or a --test_desc that has tosa_file. See "
                                        "`nnref-tosa-model --help`");
    plan->graph = harness_path(m->arena, home, graph);
    if (plan->read_inputs && !plan_files(m, &desc->inputs, home, false, &plan->inputs))
        return false;
    if (plan->write && !plan_files(m, &desc->outputs, folder_or_default(m, plan->output_folder), true, &plan->outputs))
        return false;
    bool bounded = plan->write && plan->precise && desc->bounds_file_required;
    for (size_t i = 0; bounded && i < plan->outputs.paths.count; i++) {
        const char *path = plan->outputs.paths.items[i], *file = harness_name_of(path);
        harness_append(m->arena, &m->bounds,
                       nnref_arena_printf(m->arena, "%.*sbounds_%s", (int)(file - path), path, file));
    }
    if (!plan->evaluate) {
        plan->variables = (harness_file_list){0};
        return true;
    }
    return plan_files(m, &desc->variables, home, true, &plan->variables);
}

static bool read_descriptor(const model *m, nnref_loader *loader, nnref_tosa_descriptor *desc)
{
    const char *path = m->plan.descriptor;
    nnref_json root = {.loader = loader};
    nnref_file file;

    if (!path || (nnref_loader_read(loader, path, &file) && nnref_json_parse(loader, &file, &root))) {
        nnref_tosa_read_descriptor(root, false, desc);
        json_object_put(root.value);
    }
    if (path)
        harness_append(m->arena, &m->session->sources, path);
    m->arena->failed |= loader->arena.failed;
    return harness_require_ok(m->session, loader->status, loader->error.message) && !harness_failed(m->session);
}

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

static bool convert_integers(harness_session *session, const char *path, nnref_dtype dtype, nnref_tensor *tensor)
{
    const nnref_tensor from = *tensor;
    int64_t count = nnref_tensor_count(&from);

    tensor->dtype = dtype;
    tensor->data = nnref_arena_alloc(&session->arena, (size_t)count, nnref_dtype_size(dtype));
    tensor->bytes = (size_t)count * nnref_dtype_size(dtype);
    for (int64_t i = 0; tensor->data && i < count; i++) {
        int64_t value = nnref_tensor_get_int(&from, i);
        if (!nnref_tensor_set_int(tensor, i, as_signed(dtype, value)))
            return harness_fail(session, "%s: element %" PRId64 " is %" PRId64 ", which does not fit %s", path, i,
                                value, nnref_dtype_name(dtype));
    }
    return true;
}

/* Takes any shape with the right number of elements, and integers of any width. */
static bool load_tensor(harness_session *session, const char *path, const nnref_tensor *declared, nnref_tensor *tensor)
{
    const nnref_tensor *file = harness_load_tensor(session, path, declared);
    int64_t count = nnref_tensor_count(declared);

    if (!file)
        return false;
    *tensor = *file;
    if (declared->dtype == NNREF_NO_TYPE) /* the graph is malformed, as validation will say */
        return true;
    bool convertible = is_integer(file->dtype) && is_integer(declared->dtype);
    if ((file->dtype != declared->dtype && !convertible) || (count >= 0 && count != nnref_tensor_count(file)))
        return harness_fail(session, "%s holds %s, but '%s' is %s", path, harness_describe(&session->arena, file),
                            declared->name, harness_describe(&session->arena, declared));
    if (count >= 0) {
        tensor->rank = declared->rank;
        tensor->shape = declared->shape;
    }
    return file->dtype == declared->dtype || convert_integers(session, path, declared->dtype, tensor);
}

static bool check_names(const model *m, const harness_list *wanted, const nnref_names *known, const char *role)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (!harness_has_name(known, wanted->items[i]))
            return harness_fail(m->session, "%s has no %s '%s'", m->plan.graph, role, wanted->items[i]);
    return true;
}

static bool load_inputs(const model *m)
{
    const harness_file_list *files = &m->plan.inputs;
    harness_test *test = m->test;
    nnref_names known = {0};

    for (size_t i = 0; i < test->a_case->n_inputs; i++)
        nnref_names_put(&known, m->arena, test->a_case->inputs[i].name, i);
    test->n_inputs = files->names.count;
    test->inputs = NNREF_NEW(m->arena, nnref_tensor, test->n_inputs);
    if (!test->inputs || !check_names(m, &files->names, &known, "input"))
        return false;
    for (size_t i = 0; i < test->n_inputs; i++)
        if (!load_tensor(m->session, files->paths.items[i], nnref_block_tensor(test->entry, files->names.items[i]),
                         &test->inputs[i]))
            return false;
    return true;
}

/* Arm's model names a variable by the tensor that stands for it; its own name does as well. */
static const nnref_tensor *find_variable(const model *m, const char *name)
{
    const char *bound = nnref_block_variable_of(m->test->entry, name);
    const nnref_tensor *variable = NULL;

    for (size_t i = 0; (variable = nnref_graph_variable(m->test->a_case->graph, i)); i++)
        if (strcmp(variable->name, bound ? bound : name) == 0)
            return variable;
    return NULL;
}

static bool load_variables(model *m)
{
    const harness_file_list *files = &m->plan.variables;
    size_t n_sources = m->session->sources.count;

    m->variables = NNREF_NEW(m->arena, nnref_tensor, files->names.count);
    for (size_t i = 0; m->variables && i < files->names.count; i++) {
        const nnref_tensor *variable = find_variable(m, files->names.items[i]);
        if (!variable)
            return harness_fail(m->session, "%s has no variable '%s'", m->plan.graph, files->names.items[i]);
        m->variables[i] = *variable;
        if (m->plan.read_variables && !load_tensor(m->session, files->paths.items[i], variable, &m->variables[i]))
            return false;
    }
    m->session->sources.count = n_sources; /* these are meant to be replaced */
    return !harness_failed(m->session);
}

/* Each run starts from the same variables. */
static bool evaluate(model *m, nnref_mode mode)
{
    bool is_main = mode == (m->plan.precise ? NNREF_MODE_PRECISE : NNREF_MODE_REFERENCE);
    nnref_request request = {.mode = mode, .observe = is_main ? m->plan.observe : NULL, .user = m->plan.user};

    nnref_instance_free(m->instance);
    m->instance = nnref_instance_new(m->test->context, m->test->a_case->graph);
    if (!harness_need(m->session, m->instance))
        return false;
    for (size_t i = 0; m->plan.read_variables && i < m->plan.variables.names.count; i++) {
        nnref_status status = nnref_instance_set_variable(m->instance, &m->variables[i]);
        if (status != NNREF_OK)
            return harness_fail(m->session, "%s: %s", m->plan.variables.paths.items[i], nnref_status_name(status));
    }
    return harness_require_legal(m->test, harness_run(m->test, request, m->instance));
}

static bool add_file(const model *m, const char *path, const nnref_tensor *tensor)
{
    harness_session *session = m->session;

    if (!session->batch && !harness_open_batch(session, harness_folder_of(&session->arena, path)))
        return false;
    return harness_check(session, nnref_batch_add_tensor_at(session->batch, path, tensor, &session->error));
}

static nnref_tensor new_fp64(const model *m, const nnref_tensor *like)
{
    size_t count = (size_t)nnref_max(nnref_tensor_count(like), 0);
    double *data = NNREF_NEW(m->arena, double, count);

    return (nnref_tensor){like->name, NNREF_FP64, like->rank, like->shape, NULL, data, count * sizeof *data};
}

/* A precise block-scaled output has the ordinary one's scales, and its values under them, both in fp64. */
static bool add_precise_blocks(const model *m, const char *path, const nnref_tensor *precise,
                               const nnref_tensor *ordinary)
{
    nnref_block_parts parts = nnref_block_parts_of(m->arena, ordinary);
    nnref_tensor values = new_fp64(m, &parts.values), scales = new_fp64(m, &parts.scales);
    int64_t size = nnref_dtype_blocks(ordinary->dtype).size, count = nnref_tensor_count(ordinary);

    for (int64_t i = 0; !m->arena->failed && i < count; i++) {
        double scale = nnref_tensor_get(&parts.scales, i / size);
        ((double *)scales.data)[i / size] = scale;
        ((double *)values.data)[i] =
            isnan(scale) ? nnref_tensor_get(&parts.values, i) : nnref_tensor_get(precise, i) / scale;
    }
    return !m->arena->failed && add_file(m, path, &values) &&
           add_file(m, nnref_scales_path(m->arena, path, false), &scales);
}

/* `ordinary` is NULL, or the result that goes with a precise one. */
static bool add_outputs(const model *m, const harness_list *paths, const nnref_result *result,
                        const nnref_result *ordinary)
{
    for (size_t i = 0; i < paths->count; i++) {
        size_t at = nnref_names_find(&m->test->outputs, m->plan.outputs.names.items[i]);
        const nnref_tensor *output = nnref_result_output(result, at), *typed = nnref_result_output(ordinary, at);
        if (typed && nnref_has_blocks(typed) ? !add_precise_blocks(m, paths->items[i], output, typed)
                                             : !add_file(m, paths->items[i], output))
            return false;
    }
    return true;
}

static bool write_files(const model *m, const nnref_result *bounds, const nnref_result *ordinary)
{
    if (!check_names(m, &m->plan.outputs.names, &m->test->outputs, "output") ||
        !add_outputs(m, &m->plan.outputs.paths, m->test->result, ordinary) || !add_outputs(m, &m->bounds, bounds, NULL))
        return false;
    for (size_t i = 0; i < m->plan.variables.paths.count; i++) {
        const nnref_tensor *value = nnref_instance_variable(m->instance, m->variables[i].name);
        if (value && !add_file(m, m->plan.variables.paths.items[i], value))
            return false;
    }
    return !m->session->batch || harness_commit_batch(m->session);
}

static bool has_block_scaled_output(const model *m)
{
    const nnref_tensor *output = NULL;

    for (size_t i = 0; (output = nnref_block_output(m->test->entry, i)); i++)
        if (nnref_has_blocks(output))
            return true;
    return false;
}

static bool evaluate_aside(model *m, nnref_mode mode, nnref_result **result)
{
    if (!evaluate(m, mode))
        return false;
    *result = m->test->result;
    m->test->result = NULL;
    return true;
}

static bool run(model *m)
{
    nnref_result *bounds = NULL, *ordinary = NULL;
    bool needs_scales = m->plan.precise && m->plan.write && has_block_scaled_output(m);
    bool well = (!m->bounds.count || evaluate_aside(m, NNREF_MODE_BOUNDS, &bounds)) &&
                (!needs_scales || evaluate_aside(m, NNREF_MODE_REFERENCE, &ordinary)) &&
                evaluate(m, m->plan.precise ? NNREF_MODE_PRECISE : NNREF_MODE_REFERENCE) &&
                (!m->plan.write || write_files(m, bounds, ordinary));

    nnref_result_free(bounds);
    nnref_result_free(ordinary);
    return well;
}

static bool carry_out(model *m)
{
    harness_test *test = m->test;

    if (!harness_load_cases(m->session, m->plan.graph) ||
        !harness_test_open(test, m->session, nnref_cases_at(m->session->cases, 0)))
        return false;
    test->n_inputs = 0; /* an illegal graph gets its verdict whatever is wrong with its files */
    if (!harness_require_legal(test, harness_validate(test)))
        return false;
    if (!m->plan.read_inputs)
        return true;
    if (!load_inputs(m) || !load_variables(m))
        return false;
    return m->plan.evaluate ? run(m) : harness_require_legal(test, harness_validate(test));
}

bool harness_run_as_arm(harness_session *session, const harness_arm_flags *flags, harness_test *test)
{
    model m = {.session = session, .arena = &session->arena, .test = test, .plan = *flags};
    nnref_loader *loader = harness_need(session, nnref_loader_new(NULL));
    nnref_tosa_descriptor desc = {0};
    bool well = loader && read_descriptor(&m, loader, &desc) && make_plan(&m, &desc) && carry_out(&m);

    nnref_instance_free(m.instance);
    nnref_loader_free(loader);
    return well;
}
