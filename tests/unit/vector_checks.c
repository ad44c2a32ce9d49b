#include "vector_checks.h"

#include "formats/case_run.h"
#include "ops/op.h"

#include <string.h>

bool has_id(const char *const *ids, size_t count, const char *id)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(ids[i], id) == 0)
            return true;
    return false;
}

bool has_finding(const nnref_result *result, const char *id)
{
    for (size_t i = 0; i < nnref_result_finding_count(result); i++)
        if (strcmp(nnref_result_finding(result, i)->rule, id) == 0)
            return true;
    return false;
}

/* Compares, runs or only validates, as far as the case's values allow. */
static nnref_result *exercise(const nnref_case *c)
{
    nnref_context *context = vectors_context(c);
    nnref_request request = {sizeof request, c->inputs, c->n_inputs};
    nnref_trial trial = {sizeof trial,  c->inputs,   c->n_inputs,   c->expected,
                         c->n_expected, c->criteria, c->n_criteria, NNREF_TRIAL_PARTIAL};
    nnref_result *result = NULL;
    bool has_values = true;

    for (size_t i = 0; i < c->n_inputs; i++)
        has_values &= c->inputs[i].data || nnref_tensor_count(&c->inputs[i]) == 0;
    if (c->n_expected)
        nnref_graph_compare(context, c->graph, &trial, &result);
    else if (has_values && !c->dynamic)
        nnref_graph_run(context, c->graph, &request, &result);
    else
        nnref_graph_validate(context, c->graph, &request, &result);
    nnref_context_free(context);
    return result;
}

/* NULL if the case is as it says. */
static const char *flaw_of(const nnref_case *c, const nnref_result *result)
{
    bool illegal = c->expect > NNREF_CONDITIONAL;

    if (nnref_result_status(result) != (illegal ? NNREF_ILLEGAL : NNREF_OK) ||
        nnref_result_verdict(result) != c->expect)
        return "it has another verdict or other values";
    if (illegal && !c->n_rules)
        return "it is illegal, but names no rule";
    for (size_t i = 0; i < c->n_rules; i++)
        if (!has_finding(result, c->rules[i]))
            return "it keeps a rule that it lists";
    for (size_t i = 0; c->rules && i < nnref_result_finding_count(result); i++)
        if (nnref_result_finding(result, i)->verdict != NNREF_VALID &&
            !has_id(c->rules, c->n_rules, nnref_result_finding(result, i)->rule))
            return "it breaks a rule that it does not list";
    for (size_t i = 0; i < c->n_inside; i++)
        if (has_finding(result, c->inside[i]))
            return "it breaks a rule that it claims to be inside";
    return NULL;
}

bool vector_holds(const nnref_case *c)
{
    nnref_result *result = exercise(c);
    const char *flaw = flaw_of(c, result);

    if (flaw)
        print_error("%s: %s: %s. %s\n", c->path, c->name, flaw, nnref_result_message(result));
    nnref_result_free(result);
    return !flaw;
}

bool vector_reports_as_it_says(const nnref_case *c)
{
    if (!c->n_says && !c->n_omits)
        return true;
    nnref_arena arena = {0};
    nnref_result *result = exercise(c);
    const char *flaw = nnref_case_report_flaw(&arena, c, result);
    if (flaw)
        print_error("%s: %s: %s\n", c->path, c->name, flaw);
    nnref_result_free(result);
    nnref_arena_free(&arena);
    return !flaw;
}

static bool is_inferred(const nnref_case *c, const nnref_tensor *declared, const nnref_tensor *inferred)
{
    bool same = declared->rank < 0 || declared->rank == inferred->rank;

    for (int32_t i = 0; same && i < declared->rank; i++)
        same = declared->shape[i] < 0 || declared->shape[i] == inferred->shape[i];
    if (!same)
        print_error("%s: %s: the shape of %s is not inferred\n", c->path, c->name, declared->name);
    return same;
}

bool vector_is_sized_by_data(const nnref_case *c)
{
    const nnref_op *op = nnref_op_find(nnref_block_node(nnref_graph_block(c->graph, 0), 0)->op);

    return op && op->sizes_from_data;
}

bool vector_shapes_are_inferred(const nnref_case *c)
{
    draft declared, bare;
    bool inferred = true;

    /* A constant takes its shape from the declaration. */
    if (!c->single || c->expect != NNREF_VALID || !c->n_inputs || c->dynamic || vector_is_sized_by_data(c))
        return true;
    draft_case(&declared, c);
    bare = declared;
    for (size_t k = 0; k < bare.n_outputs; k++)
        bare.outputs[k] = (nnref_tensor){bare.outputs[k].name, bare.outputs[k].dtype, NNREF_UNKNOWN};
    nnref_context *context = vectors_context(c);
    nnref_result *result = draft_validate(context, &bare);
    for (size_t k = 0; k < bare.n_outputs; k++)
        inferred &= is_inferred(c, &declared.outputs[k], nnref_result_output(result, k));
    nnref_result_free(result);
    nnref_context_free(context);
    return inferred;
}
