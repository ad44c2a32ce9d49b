/* From a draft to a sample, which owns all that it points to. */
#include "compare/comparator.h"
#include "core/context.h"
#include "core/result.h"
#include "core/tensor.h"
#include "generate/draft.h"

typedef struct owner {
    nnref_sample sample;
    nnref_call call;
    nnref_arena arena;
} owner;

nnref_arena *nnref_sample_arena(nnref_sample *sample)
{
    return &((owner *)sample)->arena;
}

void nnref_sample_free(nnref_sample *sample)
{
    if (!sample)
        return;
    nnref_graph_free((nnref_graph *)sample->graph);
    nnref_arena_free(nnref_sample_arena(sample));
}

static nnref_tensor *copy_tensors(nnref_arena *arena, const nnref_tensor *tensors, size_t count)
{
    nnref_tensor *copies = NNREF_NEW(arena, nnref_tensor, count);

    for (size_t i = 0; copies && i < count; i++) {
        const nnref_tensor *tensor = &tensors[i];
        copies[i] = nnref_tensor_clone(arena, tensor);
        copies[i].bytes = tensor->data ? (size_t)nnref_tensor_count(tensor) * nnref_dtype_size(tensor->dtype) : 0;
        copies[i].data = tensor->data ? nnref_arena_copy(arena, tensor->data, copies[i].bytes, 1) : NULL;
    }
    return copies;
}

static nnref_call copy_call(nnref_arena *arena, const nnref_draft *d)
{
    nnref_call call = nnref_draft_call(d);
    nnref_attr *attrs = (nnref_attr *)nnref_attrs_clone(arena, d->attrs, d->n_attrs);

    for (size_t i = 0; attrs && i < d->n_attrs; i++)
        if (attrs[i].kind == NNREF_ATTR_TENSOR) /* a clone only borrows the data */
            attrs[i].values = copy_tensors(arena, d->attrs[i].values, attrs[i].count);
    call.attrs = attrs;
    call.inputs = copy_tensors(arena, d->in.at, d->in.count);
    call.outputs = copy_tensors(arena, d->out.at, d->out.count);
    return call;
}

/* A result calls the items of a list NAME_0, NAME_1 and so on. */
static const char *argument_of(const nnref_op *op, const char *tensor)
{
    const nnref_port *port = op->signature.outputs;

    while (port[1].name && strcmp(port->name, tensor) != 0)
        port++;
    return port->name;
}

static void take_outputs(owner *o, const nnref_op *op, const nnref_result *result)
{
    size_t count = nnref_result_output_count(result);
    nnref_tensor *expected = copy_tensors(&o->arena, nnref_result_output(result, 0), count);
    nnref_tensor *declared = NNREF_NEW(&o->arena, nnref_tensor, count);

    for (size_t i = 0; expected && declared && i < count; i++) {
        if (!o->sample.graph)
            expected[i].name = argument_of(op, expected[i].name);
        declared[i] = (nnref_tensor){expected[i].name, expected[i].dtype, expected[i].rank, expected[i].shape};
    }
    o->sample.expected = expected;
    o->call.outputs = declared;
    o->call.n_outputs = count;
}

nnref_sample *nnref_sample_new(const nnref_context *context)
{
    const nnref_context *usual = nnref_context_or_default(NULL);
    nnref_arena arena = {.allocator = context->allocator};
    owner *o = NNREF_NEW(&arena, owner, 1);

    if (!o)
        return NULL;
    o->arena = arena;
    o->sample = (nnref_sample){.size = sizeof o->sample,
                               .call = &o->call,
                               .level = context->level == usual->level ? NULL : context->level->name};
    if (context->tosa_version != usual->tosa_version)
        o->sample.tosa_version = nnref_tosa_version_name(context->tosa_version);
    return &o->sample;
}

nnref_status nnref_sample_fill(nnref_sample *sample, const nnref_draft *d, const nnref_result *result)
{
    nnref_rule_set rules = nnref_broken_rules(result);
    owner *o = (owner *)sample;

    o->call = copy_call(&o->arena, d);
    sample->expect = nnref_result_verdict(result);
    if (rules.count) {
        sample->rules = nnref_arena_copy(&o->arena, (const void *)rules.ids, rules.count, sizeof *rules.ids);
        sample->n_rules = rules.count;
    } else {
        take_outputs(o, d->op, result);
    }
    return o->arena.failed ? NNREF_NO_MEMORY : NNREF_OK;
}

static nnref_status make_sample(const nnref_draft *d, const nnref_result *result, nnref_sample **sample)
{
    *sample = nnref_sample_new(d->context);
    return *sample ? nnref_sample_fill(*sample, d, result) : NNREF_NO_MEMORY;
}

/* A call whose inputs lack values can still be refused. */
static nnref_status run_or_refuse(nnref_draft *d)
{
    nnref_status status = nnref_draft_check(d, true);

    if (status != NNREF_BAD_ARGUMENT)
        return status;
    status = nnref_draft_check(d, false);
    return status == NNREF_OK ? NNREF_BAD_ARGUMENT : status;
}

/* An implementation needs a shape for each output, even to refuse the case. What cannot be inferred is guessed. */
static void guess_shapes(nnref_draft *d, const nnref_result *result)
{
    for (size_t i = 0; i < d->out.count; i++) {
        const nnref_tensor *inferred = nnref_result_output(result, i);
        const nnref_port *port = nnref_port_find(d->op->signature.outputs, d->out.at[i].name, NULL);
        nnref_tensor *output = &d->out.at[i];
        if (!inferred || !port || output->rank >= 0)
            continue;
        output->rank = inferred->rank >= 0 ? inferred->rank : port->min_rank;
        for (int32_t axis = 0; axis < output->rank; axis++)
            nnref_sizes(output)[axis] = inferred->rank >= 0 && inferred->shape[axis] >= 0 ? inferred->shape[axis] : 1;
    }
}

static nnref_status finish_illegal(nnref_draft *d, const nnref_rule_set *rules, nnref_sample **sample)
{
    nnref_call call = nnref_draft_call(d);
    nnref_draft shaped = {d->context, d->arena};

    if (!nnref_draft_start(&shaped, &call, 0))
        return NNREF_NO_MEMORY;
    guess_shapes(&shaped, d->result);
    nnref_status status = run_or_refuse(&shaped);
    if (!nnref_is_fatal(status))
        status = make_sample(nnref_breaks_exactly(shaped.result, rules) ? &shaped : d, d->result, sample);
    nnref_result_free(shaped.result);
    return status;
}

/* Arm's tools read no infinity in a desc.json. And where POW underflows fp64, their bound can be NaN, which no result
 * meets; at a base of 0 it is 0. */
static nnref_status check_bound_is_a_number(const nnref_context *context, const nnref_bound *bound,
                                            nnref_sample *sample)
{
    nnref_call call = *sample->call;
    nnref_result *results[2] = {0};
    nnref_status status = NNREF_OK;

    for (int k = 0; bound->measure == NNREF_MEASURE_PRECOMPUTED && k < 2 && !status; k++) {
        call.mode = k ? NNREF_MODE_BOUNDS : NNREF_MODE_PRECISE;
        status = nnref_run(context, &call, &results[k]);
    }
    const nnref_tensor *precise = nnref_result_output(results[0], 0), *bounds = nnref_result_output(results[1], 0);
    for (int64_t i = 0; !status && bounds && i < nnref_tensor_count(bounds); i++)
        if (nnref_tensor_get(precise, i) == 0 && nnref_tensor_get(bounds, i) != 0)
            sample->criterion = NULL;
    if (!isfinite(bound->max))
        sample->criterion = NULL;
    nnref_result_free(results[0]);
    nnref_result_free(results[1]);
    return status;
}

/* TOSA's data sets are for its own bound alone. A simulation would take longer than all the rest. */
static bool is_worth_judging(const nnref_draft *d)
{
    return d->data_set == NNREF_NO_DATA_SET && !(d->op->accuracy && d->op->accuracy->simulate);
}

/* On some data, such as an fp16 average whose sum overflows, the specification's own order misses its bound. On other
 * data no verdict can be given. */
static nnref_status check_bound(const nnref_draft *d, nnref_sample *sample)
{
    nnref_call call = *sample->call;
    nnref_result *result = NULL;

    call.outputs = sample->expected;
    nnref_status status = is_worth_judging(d) ? nnref_compare_call(d->context, &call, NULL, 0, NULL, NULL) : NNREF_OK;
    if (!status && nnref_op_is_tosa(d->op))
        status = nnref_compare_call(d->context, &call, &(nnref_criterion){.mode = "spec"}, 0, NULL, &result);
    if (status == NNREF_INCONCLUSIVE)
        status = NNREF_MISMATCH;
    if (!status && result && result->bound && result->bound->measure != NNREF_MEASURE_EXPECTED) {
        sample->criterion = nnref_compliance_of(nnref_sample_arena(sample), result->bound, d->data_set);
        status = check_bound_is_a_number(d->context, result->bound, sample);
    }
    nnref_result_free(result);
    return nnref_sample_arena(sample)->failed ? NNREF_NO_MEMORY : status;
}

nnref_status nnref_sample_keep(nnref_status status, nnref_sample **sample)
{
    if (status) {
        nnref_sample_free(*sample);
        *sample = NULL;
    }
    return status;
}

nnref_status nnref_draft_finish(nnref_draft *d, const nnref_rule_set *rules, nnref_sample **sample)
{
    nnref_status status = run_or_refuse(d);

    *sample = NULL;
    if (status > NNREF_ILLEGAL)
        return status;
    if (rules && !nnref_breaks_exactly(d->result, rules))
        return NNREF_ILLEGAL;
    if (rules && rules->count)
        return nnref_sample_keep(finish_illegal(d, rules, sample), sample);
    status = make_sample(d, d->result, sample);
    if (!status && rules)
        status = check_bound(d, *sample);
    return nnref_sample_keep(status, sample);
}
