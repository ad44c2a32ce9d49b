/* Comparisons as JSON. */
#include <math.h>

#include "report/comparison.h"

static void json_value(json_object *object, const char *key, nnref_dtype dtype, double value)
{
    if (!nnref_dtype_is_float(dtype) && value == floor(value) && fabs(value) < 0x1p63)
        cli_json_int(object, key, (int64_t)value);
    else
        cli_json_real(object, key, value);
}

static void json_element(json_object *object, const nnref_tensor *tensor, const nnref_element *element)
{
    json_object *axes = cli_json_array(object, "index");
    int64_t index[NNREF_MAX_RANK] = {0};

    cli_unravel(tensor, element->index, index);
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        cli_json_int(axes, NULL, index[axis]);
    json_value(object, "actual", tensor->dtype, element->actual);
    json_value(object, "expected", tensor->dtype, element->expected);
    cli_json_real(object, "error_over_bound", element->ratio);
}

static void json_suspect(json_object *object, const nnref_block *entry, int64_t index)
{
    const nnref_node *node = nnref_block_node(entry, (size_t)index);

    cli_json_int(object, "node", index);
    cli_json_text(object, "op", node->op);
    cli_json_text(object, "tensor", cli_first_output(node));
    cli_json_text(object, "location", node->location);
}

static void json_causes(json_object *array, const nnref_comparison *c)
{
    for (size_t i = 0; i < c->n_causes; i++) {
        const nnref_cause *cause = &c->causes[i];
        json_object *item = cli_json_object(array, NULL);
        cli_json_text(item, "id", cause->id);
        cli_json_text(item, "message", cause->message);
        cli_json_real(item, "explained", cause->explained);
        cli_json_text(item, "convention", cause->convention);
        cli_json_text(item, "attribute", cause->attribute);
        cli_json_text(item, "tensor", c->tensor.name);
        cli_json_text(item, "op", cause->op);
        cli_json_index(item, "node", cause->node);
    }
}

static void json_patterns(json_object *array, const nnref_comparison *c)
{
    for (size_t i = 0; i < c->n_patterns; i++) {
        json_object *item = cli_json_object(array, NULL);
        cli_json_text(item, "id", c->patterns[i].id);
        cli_json_text(item, "message", c->patterns[i].message);
        cli_json_text(item, "tensor", c->tensor.name);
    }
}

/* Those of the wrong tensors in execution order, and then those of the suspicious ones. */
static void json_diagnosis(json_object *object, const nnref_result *result)
{
    json_object *causes = cli_json_array(object, "causes"), *patterns = cli_json_array(object, "patterns");
    const nnref_comparison *c = NULL;

    for (int passed = 0; passed <= 1; passed++) {
        for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++) {
            if (c->pass != passed)
                continue;
            json_causes(causes, c);
            json_patterns(patterns, c);
        }
    }
}

static void json_tensor(json_object *object, const nnref_block *entry, const nnref_comparison *c)
{
    cli_report_attach(object, c);
    cli_json_text(object, "tensor", c->tensor.name);
    cli_json_text(object, "verdict", c->pass ? "pass" : "fail");
    cli_json_describe(object, &c->tensor);
    cli_json_text(object, "op", c->op);
    cli_json_index(object, "node", c->node);
    cli_json_text(object, "location", c->location);
    cli_json_text(object, "criterion", c->criterion);
    cli_json_bool(object, "heuristic", c->heuristic);
    cli_json_bool(object, "follows", c->follows);
    cli_json_text(object, "problem", c->problem);
    cli_json_int(object, "elements", c->count);
    cli_json_int(object, "wrong_elements", c->wrong);
    cli_json_real(object, "error_over_bound", c->max_ratio);
    cli_json_real(object, "error", c->error);
    cli_json_real(object, "reference_error", c->reference_error);
    json_object *worst = cli_json_array(object, "worst"), *span = cli_json_array(object, "span");
    for (size_t i = 0; i < c->n_worst; i++)
        json_element(cli_json_object(worst, NULL), &c->tensor, &c->worst[i]);
    for (size_t i = 0; i < c->n_span; i++)
        json_suspect(cli_json_object(span, NULL), entry, c->span[i]);
    json_causes(cli_json_array(object, "causes"), c);
    json_patterns(cli_json_array(object, "patterns"), c);
}

void cli_json_comparisons(json_object *object, const cli_subject *subject, const nnref_result *result)
{
    const nnref_warning *warning = NULL;
    const nnref_comparison *c = NULL;

    json_object *warnings = cli_json_array(object, "warnings");
    for (size_t i = 0; (warning = nnref_result_warning(result, i)); i++) {
        json_object *item = cli_json_object(warnings, NULL);
        cli_json_text(item, "id", warning->id);
        cli_json_text(item, "tensor", warning->tensor);
        cli_json_text(item, "message", warning->message);
    }
    json_diagnosis(object, result);
    json_object *wrong = cli_json_array(object, "wrong");
    json_object *tensors = cli_json_array(object, "tensors");
    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++) {
        json_object *item = cli_json_object(tensors, NULL);
        json_tensor(item, subject->entry, c);
        if (!c->pass && !c->follows)
            cli_json_add(wrong, NULL, json_object_get(item));
    }
}
