#include "harness/generate.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#include "formats/writers.h"

bool harness_choose_ops(harness_session *session, const harness_list *patterns, harness_suite *suite)
{
    const nnref_op *op = NULL;
    nnref_names chosen = {0};
    bool has_draft = session->options.tosa_version && nnref_after_word(session->options.tosa_version, "1.1");

    for (const char **pattern = patterns->items; pattern < patterns->items + patterns->count; pattern++) {
        bool found = false;
        for (size_t i = 0; (op = nnref_op_at(i)); i++) {
            if (fnmatch(*pattern, nnref_op_name(op), 0) != 0)
                continue;
            found = true;
            /* A pattern passes over a later version's operators; one that is named is reported. */
            if (has_draft || nnref_op_versions(op).first < NNREF_TOSA_1_1 || nnref_op_find(*pattern))
                nnref_names_put(&chosen, &session->arena, nnref_op_name(op), i);
        }
        if (!found)
            return harness_fail(session, "no operator is called '%s'; the nearest is '%s'. See `nnref ops`", *pattern,
                                nnref_op_name(nnref_op_nearest(*pattern)));
    }
    for (size_t i = 0; (op = nnref_op_at(i)); i++)
        if (harness_has_name(&chosen, nnref_op_name(op)))
            NNREF_APPEND(&session->arena, suite->ops, suite->n_ops, &(harness_op_cases){nnref_op_name(op)});
    return !harness_failed(session);
}

/* Kinds of case recur every ten numbers, so each ten starts at another shard. */
static bool is_in_shard(const harness_options *options, const char *op, uint64_t index)
{
    return !options->n_shards || (index + index / 10 + strlen(op)) % options->n_shards == options->shard - 1;
}

/* What the draft of TOSA 1.1 got after Arm's model 2026.11.0. */
static bool is_later_than_model(const nnref_call *call)
{
    if (strcmp(call->op, "tosa.gather") == 0)
        return call->n_inputs > 2;
    return strcmp(call->op, "tosa.matmul_t") == 0 && call->n_inputs && call->n_outputs &&
           nnref_dtype_size(call->inputs[0].dtype) == 1 && call->outputs[0].dtype == NNREF_FP16;
}

/* Arm's model 2026.11.0 accepts some of these errors and crashes on others. A suite for Arm's runner does without them,
 * so that it passes on the model. */
static const char *format_obstacle(const nnref_sample *sample, nnref_case_format format)
{
    static const char *const unchecked[][2] = {{"operand.single", "*"},
                                               {"type.combination", "*"},
                                               {"rescale.multiplier_type", "*"},
                                               {"operand.rank", "tosa.rescale"},
                                               {"output.shape", "tosa.reduce_*"},
                                               {"output.shape", "tosa.table"},
                                               {"output.shape", "tosa.row_gather"},
                                               {"graph.*", "*"},
                                               {"control.nesting", "*"}};

    for (size_t i = 0; format == NNREF_CASE_TOSA && sample->n_rules && i < NNREF_COUNT(unchecked); i++)
        if (fnmatch(unchecked[i][0], sample->rules[0], 0) == 0 && fnmatch(unchecked[i][1], sample->call->op, 0) == 0)
            return "Arm's model does not always check the rule";
    if (format == NNREF_CASE_TOSA && is_later_than_model(sample->call))
        return "Arm's model lacks this part of the draft";
    return nnref_sample_obstacle(sample, format);
}

static bool write_case(harness_session *session, nnref_case_format format, harness_op_cases *cases,
                       const nnref_generator *generator, uint64_t index)
{
    nnref_arena *arena = &session->arena;
    nnref_sample *sample = NULL;
    nnref_status status = nnref_generate(generator, index, &sample);

    if (status > NNREF_ILLEGAL)
        return harness_fail(session, "case %" PRIu64 " of %s: %s", index, cases->op, nnref_status_name(status));
    const char *obstacle = status ? "no attempt was accepted" : format_obstacle(sample, format);
    if (obstacle) {
        session->arena.failed |= strcmp(obstacle, NNREF_MEMORY_OBSTACLE) == 0;
        harness_append(arena, &cases->skipped, nnref_arena_printf(arena, "%s-%05" PRIu64, cases->op, index));
        harness_append(arena, &cases->reasons, obstacle);
    } else {
        harness_check(session, nnref_batch_add_sample(session->batch, sample->name, sample, format, &session->error));
        *(sample->n_rules ? &cases->illegal : &cases->legal) += 1;
        for (size_t i = 0; i < sample->n_rules; i++)
            harness_append_once(arena, &cases->rules, sample->rules[i]);
    }
    nnref_sample_free(sample);
    if (harness_interrupted(session))
        return harness_fail(session, "interrupted");
    return !harness_failed(session);
}

static bool write_operator(harness_session *session, harness_suite *suite, size_t number)
{
    harness_op_cases *cases = &suite->ops[number];
    nnref_generator *generator = NULL;
    bool well = true;

    if (suite->format == NNREF_CASE_TOSA && !nnref_after_word(cases->op, "tosa.")) {
        cases->obstacle = "it is not one of TOSA's";
        return true;
    }
    suite->series.op = cases->op;
    nnref_status status = nnref_generator_new(session->options.context, &suite->series, &generator);
    if (status == NNREF_UNREADABLE)
        return harness_fail(session, "a rule of the target cannot be worked out for %s; `nnref validate` names it",
                            cases->op);
    if (status)
        return harness_fail(session, "%s: %s", cases->op, nnref_status_name(status));
    cases->obstacle = nnref_generator_obstacle(generator);
    uint64_t count = suite->count ? suite->count : nnref_generator_count(generator);
    for (uint64_t i = 0; well && !cases->obstacle && i < count; i++) {
        well = !is_in_shard(&session->options, cases->op, i) || write_case(session, suite->format, cases, generator, i);
        harness_show_progress(session, (double)number + (double)i / (double)count, (double)suite->n_ops);
    }
    nnref_generator_free(generator);
    return well;
}

bool harness_generate(harness_session *session, const char *folder, harness_suite *suite)
{
    const harness_op_cases *first = &suite->ops[0];
    bool enough = false;

    nnref_context_set_target(session->options.context, session->options.target);
    if (!harness_open_batch(session, folder))
        return false;
    for (size_t i = 0; i < suite->n_ops; i++) {
        const harness_op_cases *cases = &suite->ops[i];
        if (!write_operator(session, suite, i))
            return false;
        /* A shard may well be empty. */
        enough |= cases->legal + cases->illegal > 0 || (session->options.n_shards && !cases->obstacle);
    }
    if (!enough)
        return harness_fail(session, "there are no cases to write. %s is skipped: %s", first->op,
                            first->obstacle ? first->obstacle : first->reasons.items[0]);
    return harness_commit_batch(session);
}
