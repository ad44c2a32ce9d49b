/* Writing a case as one of Arm's test folders. */
#include <json-c/json.h>
#include <string.h>

#include "base/words.h"
#include "formats/batch.h"
#include "formats/tensors/blocks.h"
#include "formats/tosa/encode.h"
#include "formats/writers.h"

typedef struct writer {
    nnref_batch *batch;
    const nnref_sample *sample;
    nnref_arena arena;
    nnref_tosa_lowered lowered;
    bool failed; /* json-c ran out of memory */
} writer;

static const char *lower(writer *w)
{
    static const nnref_tosa_mark released = {1, 0, 2, false}, draft = {1, 1, 0, true};
    const nnref_sample *sample = w->sample;
    const char *version = nnref_sample_version(sample);

    if (version && nnref_after_word(version, "0."))
        return "a TOSA file cannot be of version 0.30";
    if (sample->expect != NNREF_VALID && sample->expect != NNREF_ERROR)
        return "Arm's tests can expect an error, but not an unpredictable result";
    if (sample->expect == NNREF_VALID && !sample->criterion)
        return "a legal TOSA test needs one of Arm's compliance modes, with a bound that is a number";
    const char *obstacle = nnref_sample_graph(sample)
                               ? nnref_tosa_lower_graph(&w->arena, sample->graph, sample->call, &w->lowered)
                               : nnref_tosa_lower(&w->arena, sample->call, &w->lowered);
    w->lowered.graph.version = (nnref_flat_list){version && nnref_after_word(version, "1.1") ? &draft : &released, 1};
    return obstacle;
}

const char *nnref_tosa_obstacle(const nnref_sample *sample)
{
    writer w = {.sample = sample};
    const char *obstacle = lower(&w);

    nnref_arena_free(&w.arena);
    return w.arena.failed ? NNREF_MEMORY_OBSTACLE : obstacle;
}

/* Adds a member or, without a key, an item. Returns it, or NULL. */
static json_object *add(writer *w, json_object *parent, const char *key, json_object *value)
{
    if (parent && value &&
        (key ? json_object_object_add(parent, key, value) : json_object_array_add(parent, value)) == 0)
        return value;
    json_object_put(value);
    w->failed = true;
    return NULL;
}

static void add_text(writer *w, json_object *parent, const char *key, const char *text)
{
    add(w, parent, key, json_object_new_string(text));
}

static const char *file_of(writer *w, const char *prefix, const char *tensor)
{
    return nnref_arena_printf(&w->arena, "%s%s.npy", prefix, tensor);
}

static void add_files(writer *w, json_object *desc, const char *names_key, const char *files_key,
                      nnref_flat_list tensors)
{
    json_object *names = add(w, desc, names_key, json_object_new_array());
    json_object *files = add(w, desc, files_key, json_object_new_array());

    for (size_t i = 0; i < tensors.count; i++) {
        const char *name = ((const char *const *)tensors.items)[i];
        add_text(w, names, NULL, name);
        add_text(w, files, NULL, file_of(w, "", name));
    }
}

static void add_description(writer *w, json_object *types, const char *type_key, json_object *shapes,
                            const char *shape_key, const nnref_tensor *tensor)
{
    add_text(w, types, type_key, nnref_tosa_enum_name(NNREF_TOSA_ENUM_DTYPE, nnref_tosa_type_number(tensor->dtype)));
    json_object *shape = add(w, shapes, shape_key, json_object_new_array());
    for (int32_t i = 0; i < tensor->rank; i++)
        add(w, shape, NULL, json_object_new_int64(tensor->shape[i]));
}

static json_object *parameter_of(const nnref_attr *param)
{
    double value =
        param->kind == NNREF_ATTR_INT ? (double)*(const int64_t *)param->values : *(const double *)param->values;

    if (strcmp(param->name, "bound_as_magnitude") == 0 || strcmp(param->name, "unsigned_data") == 0)
        return json_object_new_boolean(value != 0);
    return value > -0x1p31 && value < 0x1p31 && value == (int)value ? json_object_new_int((int)value)
                                                                    : json_object_new_double(value);
}

static json_object *add_criterion(writer *w, json_object *tensors, const char *mode, const nnref_tensor *output,
                                  const nnref_attr *params, size_t n_params)
{
    json_object *tensor = add(w, tensors, output->name, json_object_new_object()), *info = NULL;

    add_text(w, tensor, "mode", nnref_recase(&w->arena, mode, NNREF_UPPER_CASE));
    add_description(w, tensor, "data_type", tensor, "shape", output);
    if (n_params)
        info = add(w, tensor, nnref_arena_printf(&w->arena, "%s_info", mode), json_object_new_object());
    for (size_t k = 0; k < n_params; k++)
        add(w, info, params[k].name, parameter_of(&params[k]));
    return tensor;
}

/* The scales are exact where the values are, and else may be 1 ulp off. */
static void add_scale_criterion(writer *w, json_object *tensors, json_object *values, const char *mode,
                                const nnref_tensor *output)
{
    nnref_tensor scales = nnref_block_parts_like(&w->arena, output).scales;
    int32_t size = nnref_dtype_blocks(output->dtype).size;

    scales.name = nnref_arena_printf(&w->arena, "%s_scale", output->name);
    add_text(w, values, "scale_tensor_name", scales.name);
    add(w, values, "block_size", json_object_new_int(size));
    add(w, add_criterion(w, tensors, mode, &scales, &(nnref_attr)NNREF_INTS("ulp", 1), strcmp(mode, "ulp") == 0),
        "block_size", json_object_new_int(size));
}

static void add_compliance(writer *w, json_object *meta, const char *mode)
{
    const nnref_criterion *criterion = w->sample->criterion;
    const nnref_call *call = w->sample->call;
    json_object *compliance = add(w, meta, "compliance", json_object_new_object());

    add_text(w, compliance, "version", "1.2");
    json_object *tensors = add(w, compliance, "tensors", json_object_new_object());
    for (const nnref_tensor *output = call->outputs; output < call->outputs + call->n_outputs; output++) {
        json_object *values = add_criterion(w, tensors, mode, output, criterion->params, criterion->n_params);
        if (nnref_has_blocks(output))
            add_scale_criterion(w, tensors, values, mode, output);
    }
}

static bool needs_bounds(const char *mode)
{
    return nnref_is_among(mode, (const char *[]){"dot_product", "abs_error", "precomputed", "rescale_inexact",
                                                 "fp_special", "from_block", NULL});
}

static const char *feature_of(writer *w, const char *name)
{
    return nnref_arena_printf(&w->arena, "tosa-%s", nnref_recase(&w->arena, name, NNREF_LOWER_CASE));
}

static void add_requirements(writer *w, json_object *desc, const char *mode)
{
    json_object *requirements = add(w, desc, "test_requirements", json_object_new_object());
    json_object *profiles = add(w, requirements, "profiles_supported", json_object_new_array());
    json_object *extensions = add(w, requirements, "extensions_required", json_object_new_array());
    nnref_result *result = NULL;
    nnref_context *context = nnref_context_new(NULL);
    const char *name;

    w->failed |= !context;
    nnref_context_set_string(context, "tosa_version", nnref_sample_version(w->sample));
    w->failed |= (nnref_sample_graph(w->sample) ? nnref_graph_validate(context, w->sample->graph, NULL, &result)
                                                : nnref_validate(context, w->sample->call, &result)) == NNREF_NO_MEMORY;
    for (size_t i = 0; (name = nnref_result_profile(result, i)); i++)
        add_text(w, profiles, NULL, feature_of(w, name));
    for (size_t i = 0; !nnref_result_profile(result, 0) && i < 2; i++)
        add_text(w, profiles, NULL, i ? "tosa-pro-fp" : "tosa-pro-int");
    for (size_t i = 0; (name = nnref_result_extension(result, i)); i++)
        add_text(w, extensions, NULL, feature_of(w, name));
    add(w, requirements, "bounds_file_required", json_object_new_boolean(mode && needs_bounds(mode)));
    nnref_result_free(result);
    nnref_context_free(context);
}

static void add_details(writer *w, json_object *desc)
{
    const nnref_sample *sample = w->sample;
    json_object *details = add(w, desc, "test_details", json_object_new_object());

    add_text(w, details, "operator", nnref_tosa_enum_name(NNREF_TOSA_ENUM_OP, w->lowered.op));
    json_object *types = add(w, details, "output_types", json_object_new_array());
    json_object *shapes = add(w, details, "output_shapes", json_object_new_array());
    for (size_t i = 0; i < sample->call->n_outputs; i++)
        add_description(w, types, NULL, shapes, NULL, &sample->call->outputs[i]);
    if (sample->expect == NNREF_ERROR && sample->n_rules)
        add_text(w, details, "ERRORIF", sample->rules[0]);
}

static void describe(writer *w, json_object *desc)
{
    const nnref_sample *sample = w->sample;
    bool negative = sample->expect == NNREF_ERROR;
    const char *mode = negative || !sample->criterion->mode ? NULL : nnref_after_word(sample->criterion->mode, "tosa.");

    add_text(w, desc, "version", "1.2");
    add_text(w, desc, "tosa_file", "test.tosa");
    add_files(w, desc, "ifm_name", "ifm_file", w->lowered.block.inputs);
    add_files(w, desc, "ofm_name", "ofm_file", w->lowered.block.outputs);
    add(w, desc, "expected_failure", json_object_new_boolean(negative));
    if (negative && sample->description)
        add_text(w, desc, "expected_failure_desc", sample->description);
    json_object *meta = add(w, desc, "meta", json_object_new_object());
    if (mode)
        add_compliance(w, meta, mode);
    add_requirements(w, desc, mode);
    add_details(w, desc);
}

static void add_file(writer *w, const char *name, const void *bytes, size_t size)
{
    if (!bytes || w->failed || w->arena.failed) {
        nnref_batch_fail(w->batch, NNREF_NO_MEMORY, NULL, "out of memory");
        return;
    }
    nnref_batch_write(w->batch, name, nnref_write_bytes, &(nnref_bytes){bytes, size});
}

static void add_tensors(writer *w)
{
    const nnref_tosa_block *block = &w->lowered.block;
    const nnref_sample *sample = w->sample;

    for (size_t i = 0; i < block->inputs.count; i++)
        nnref_batch_add_tensor(w->batch, file_of(w, "", ((const char *const *)block->inputs.items)[i]),
                               w->lowered.inputs[i], NULL);
    for (size_t i = 0; sample->expected && i < sample->call->n_outputs; i++)
        nnref_batch_add_tensor(w->batch, file_of(w, NNREF_EXPECTED_PREFIX, sample->call->outputs[i].name),
                               &sample->expected[i], NULL);
}

void nnref_write_tosa_test(nnref_batch *batch, const nnref_sample *sample)
{
    writer w = {batch, sample};
    nnref_flat_list graph = lower(&w) || w.arena.failed ? (nnref_flat_list){0}
                                                        : nnref_flat_encode(&w.arena, &nnref_tosa_schema,
                                                                            &nnref_tosa_graph_table, &w.lowered.graph);
    json_object *desc = json_object_new_object();
    size_t length = 0;

    add_file(&w, "test.tosa", graph.items, graph.count);
    if (graph.items) {
        add_tensors(&w);
        describe(&w, desc);
        const char *text = json_object_to_json_string_length(desc, JSON_C_TO_STRING_PRETTY, &length);
        add_file(&w, "desc.json", text, length);
    }
    json_object_put(desc);
    nnref_arena_free(&w.arena);
}
