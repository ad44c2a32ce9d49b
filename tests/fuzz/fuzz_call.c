/* The public call. An input is a line "OP NAME" that chooses a vector, a byte of flags, and then edits. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "edits.h"

enum { KEEP_SHAPES = 1, PRECISE = 2, BOUNDS = 4, JUDGE = 8, SPOIL = 16, CRITERION = 32, SHRINK = 64, BUFFERS = 128 };
enum { MOST_VECTORS = 1 << 14, LONGEST_TITLE = 200, UNTOUCHED = 0x5a, TRIALS = 6 };

static const nnref_case *bases[MOST_VECTORS];
static size_t n_bases;
static nnref_names titles;

static void load_bases(void)
{
    static nnref_arena arena;
    const nnref_case *c;

    DEMAND(vectors_load(NULL) == 0);
    for (size_t i = 0; (c = vectors_at(i)) && n_bases < MOST_VECTORS; i++) {
        const nnref_node *node = c->single ? nnref_block_node(nnref_graph_block(c->graph, 0), 0) : NULL;
        if (!node)
            continue;
        DEMAND(nnref_names_put(&titles, &arena, nnref_arena_printf(&arena, "%s %s", node->op, c->name), n_bases));
        bases[n_bases++] = c;
    }
}

static const nnref_case *take_base(editor *e)
{
    char title[LONGEST_TITLE] = "";

    for (size_t i = 0, byte; i + 1 < sizeof title && (byte = take(e, 256)) != '\n'; i++)
        title[i] = (char)byte;
    size_t at = nnref_names_find(&titles, title);
    return at == NNREF_NOT_FOUND ? NULL : bases[at];
}

/* For --replay: the call as a case file. */
static void show(const nnref_call *call)
{
    const char *folder = getenv("NNREF_SHOW");
    nnref_batch *batch = NULL;

    if (folder && nnref_batch_open(folder, &batch, NULL) == NNREF_OK) {
        nnref_sample sample = {sizeof sample, "replayed", .call = call};
        nnref_batch_add_sample(batch, NULL, &sample, NNREF_CASE_YAML_INLINE, NULL);
        if (nnref_batch_commit(batch, NULL) == NNREF_OK)
            fprintf(stderr, "The call is in %s/case.yaml\n", folder);
    }
    nnref_batch_free(batch);
}

typedef nnref_status call_fn(const nnref_context *, const nnref_call *, nnref_result **);

static nnref_result *make_call(call_fn *function, editor *e, bool plain)
{
    nnref_result *result;

    nnref_context_set_int(e->context, "plain", plain);
    nnref_status status = function(e->context, &e->call, &result);
    fuzz_read_result(status, result);
    return result;
}

/* Gives the call copies of a result's outputs. False if one is too large. */
static bool copy_outputs(editor *e, const nnref_result *result)
{
    e->call.n_outputs = nnref_result_output_count(result);
    for (size_t i = 0; i < e->call.n_outputs && i < DRAFT_TENSORS; i++) {
        nnref_tensor *output = &e->draft.outputs[i];
        const char *name = e->call.n_outputs == e->draft.n_outputs ? output->name : NULL;
        *output = *nnref_result_output(result, i);
        output->name = strchr(output->name, '_') && name ? name : output->name;
        refill(e, output, *output);
        if (!output->data)
            return false;
    }
    return e->call.n_outputs <= DRAFT_TENSORS;
}

static void run_into_buffers(editor *e)
{
    for (size_t i = 0; i < e->call.n_outputs; i++)
        memset(e->draft.outputs[i].data, UNTOUCHED, e->draft.outputs[i].bytes);
    nnref_result *result = make_call(nnref_run, e, false);
    for (size_t i = 0; nnref_result_status(result) != NNREF_OK && i < e->call.n_outputs; i++)
        for (size_t k = 0; k < e->draft.outputs[i].bytes; k++)
            DEMAND(((const uint8_t *)e->draft.outputs[i].data)[k] == UNTOUCHED);
    nnref_result_free(result);
}

static nnref_criterion take_criterion(editor *e)
{
    enum { MOST_PARAMS = 5 };
    static const char *const modes[][1 + MOST_PARAMS] = {
        {"exact"},
        {"tolerance", "ulp", "atol", "rtol"},
        {"tosa.exact"},
        {"tosa.ulp", "ulp", "ulp_lower"},
        {"tosa.dot_product", "s", "ksb", "abs_bound", "variance_error_bound"},
        {"tosa.fp_special"},
        {"tosa.abs_error", "lower_bound", "base_bound", "normal_divisor", "bound_as_magnitude", "max_compare"},
        {"tosa.precomputed"},
        {"tosa.reduce_product", "n"},
        {"tosa.max_relative", "max", "scale", "ulp_bound"},
        {"tosa.rescale_inexact", "unsigned_data"}};
    const char *const *mode = TAKE_ONE(e, modes);
    nnref_criterion criterion = {NULL, mode[0]};

    for (size_t wanted = take(e, MOST_PARAMS + 1); criterion.n_params < wanted && mode[1 + criterion.n_params];)
        criterion.n_params++;
    nnref_attr *params = NNREF_NEW(&e->arena, nnref_attr, criterion.n_params);
    for (size_t i = 0; i < criterion.n_params; i++) {
        double *value = NNREF_NEW(&e->arena, double, 1);
        params[i] = (nnref_attr){mode[1 + i], NNREF_ATTR_FLOAT, 1, value};
        *value = take_real(e);
    }
    criterion.params = params;
    return criterion;
}

static nnref_status compare(editor *e, const nnref_criterion *criterion, uint64_t flags)
{
    nnref_result *result;
    nnref_status status = nnref_compare(e->context, &e->call, criterion, flags, &result);

    fuzz_read_result(status, result);
    nnref_result_free(result);
    return status;
}

static void judge(editor *e, size_t flags)
{
    if (flags & JUDGE) /* not strictly: a right result may have a warning, as a random one has */
        DEMAND(compare(e, &(nnref_criterion){NULL, "exact"}, take(e, 8) & ~NNREF_TRIAL_STRICT) != NNREF_MISMATCH);
    if (flags & SPOIL && e->call.n_outputs)
        edit_values(e, &e->draft.outputs[take(e, e->call.n_outputs)]);
    nnref_criterion criterion = flags & CRITERION ? take_criterion(e) : (nnref_criterion){NULL, "spec"};
    compare(e, &criterion, take(e, 8));
}

static bool still_fails(void *user, const nnref_sample *candidate)
{
    for (size_t i = 0; i < candidate->call->n_inputs; i++)
        fuzz_read_tensor(&candidate->call->inputs[i]);
    return take(user, 2) == 0;
}

static void shrink(editor *e)
{
    nnref_sample *sample = NULL;

    DEMAND(nnref_shrink(e->context, &e->call, &(nnref_shrinking){sizeof(nnref_shrinking), still_fails, e, TRIALS},
                        &sample) != NNREF_NO_MEMORY);
    nnref_sample_free(sample);
}

static void use_call(editor *e, size_t flags)
{
    if (flags & (PRECISE | BOUNDS) && !e->call.mode) {
        e->call.mode = flags & BOUNDS ? NNREF_MODE_BOUNDS : NNREF_MODE_PRECISE;
        nnref_result *plain = make_call(nnref_run, e, true), *tuned = make_call(nnref_run, e, false);
        fuzz_check_runs(NULL, tuned, plain);
        nnref_result_free(plain);
        nnref_result_free(tuned);
        e->call.mode = NNREF_MODE_REFERENCE;
    }
    nnref_result *validated = make_call(nnref_validate, e, false);
    nnref_result *plain = make_call(nnref_run, e, true), *tuned = make_call(nnref_run, e, false);
    fuzz_check_runs(e->call.mode ? NULL : validated, tuned, plain); /* the other modes give fp64 */
    if ((flags & ~(size_t)KEEP_SHAPES) == SHRINK)                   /* seldom, since it is slow */
        shrink(e);
    bool ran = nnref_result_status(plain) == NNREF_OK && !e->call.mode;
    if (ran && flags & (JUDGE | SPOIL | CRITERION) && copy_outputs(e, plain))
        judge(e, flags);
    else if (flags & BUFFERS && nnref_result_status(validated) == NNREF_OK && copy_outputs(e, validated))
        run_into_buffers(e);
    nnref_result_free(validated);
    nnref_result_free(plain);
    nnref_result_free(tuned);
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
    editor e = {bytes, bytes + size};

    if (!n_bases)
        load_bases();
    const nnref_case *base = take_base(&e);
    if (!base)
        return;
    size_t flags = take(&e, 256);
    draft_case(&e.draft, base);
    for (size_t i = 0; !(flags & KEEP_SHAPES) && i < e.draft.n_outputs; i++)
        e.draft.outputs[i] = (nnref_tensor){e.draft.outputs[i].name, e.draft.outputs[i].dtype, NNREF_UNKNOWN};
    e.context = fuzz_context();
    nnref_context_set_target(e.context, base->target);
    edit_call(&e);
    show(&e.call);
    use_call(&e, flags);
    nnref_context_free(e.context);
    nnref_arena_free(&e.arena);
}

/* The first line stays. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    enum { LONGEST_ADDITION = 8, LONGEST_EDITS = 128 };
    const uint8_t *stop = memchr(bytes, '\n', size);
    size_t start = stop ? (size_t)(stop + 1 - bytes) : size;

    if (room - size < LONGEST_ADDITION)
        return size;
    if (size - start >= LONGEST_EDITS - LONGEST_ADDITION || (size > start && fuzz_below(&seed, 3) == 0))
        return start + LLVMFuzzerMutate(bytes + start, size - start, size - start + LONGEST_ADDITION);
    uint8_t added[LONGEST_ADDITION];
    for (size_t i = 0; i < sizeof added; i++)
        added[i] = (uint8_t)fuzz_below(&seed, 256);
    size_t at = size > start && fuzz_below(&seed, 2) ? start + 1 : size;
    return fuzz_splice(bytes, size, at, at, added, 1 + fuzz_below(&seed, sizeof added));
}
