/* Comparisons in words. */
#include "report/comparison.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "report/findings.h"

enum { MOST_SUSPECTS_PRINTED = 12 };

void cli_unravel(const nnref_tensor *tensor, int64_t flat, int64_t index[NNREF_MAX_RANK])
{
    for (int32_t axis = tensor->rank - 1; axis >= 0; axis--) {
        index[axis] = flat % tensor->shape[axis];
        flat /= tensor->shape[axis];
    }
}

static const char *index_text(nnref_arena *arena, const nnref_tensor *tensor, int64_t flat)
{
    int64_t index[NNREF_MAX_RANK] = {0};
    cli_list parts = {0};

    cli_unravel(tensor, flat, index);
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        cli_append(arena, &parts, cli_format(arena, "%" PRId64, index[axis]));
    return cli_format(arena, "[%s]", cli_join(arena, &parts, ", "));
}

/* Enough digits to tell any two values of the type apart. */
static int digits_of(nnref_dtype dtype)
{
    return nnref_dtype_is_float(dtype) && dtype != NNREF_FP64 ? 9 : 17;
}

const char *cli_first_output(const nnref_node *node)
{
    return node->n_outputs ? node->outputs[0].tensor : NULL;
}

static void print_worst(const cli_out *out, cli_subject *subject, const nnref_comparison *c)
{
    nnref_arena *arena = &subject->arena;
    const char **indices = CLI_NEW(arena, const char *, c->n_worst);
    int width = (int)strlen("index"), digits = digits_of(c->tensor.dtype);

    for (size_t i = 0; i < c->n_worst; i++) {
        indices[i] = index_text(arena, &c->tensor, c->worst[i].index);
        width = (int)strlen(indices[i]) > width ? (int)strlen(indices[i]) : width;
    }
    cli_line(out, "  %-*s %16s %16s %12s", width, "index", subject->judged_itself ? "in the case" : "actual",
             subject->judged_itself ? "nnref" : "expected", "error/bound");
    for (size_t i = 0; i < c->n_worst; i++)
        cli_line(out, "  %-*s %16.*g %16.*g %12.3g", width, indices[i], digits, c->worst[i].actual, digits,
                 c->worst[i].expected, c->worst[i].ratio);
}

static void print_operator(const cli_out *out, const nnref_block *entry, int64_t index)
{
    const nnref_node *node = nnref_block_node(entry, (size_t)index);

    cli_put(out, CLI_PLAIN, "operator %" PRId64 ", %s", index, node->op);
    if (cli_first_output(node))
        cli_put(out, CLI_PLAIN, ", which makes %s", cli_first_output(node));
    if (node->location && node->location[0])
        cli_put(out, CLI_PLAIN, ", from %s", node->location);
    cli_end_line(out);
}

static void print_suspects(const cli_out *out, const nnref_block *entry, const nnref_comparison *c)
{
    if (c->n_span == 1) {
        cli_put(out, CLI_PLAIN, "  The fault is in ");
        print_operator(out, entry, c->span[0]);
        return;
    }
    cli_line(out, "  The fault is in one of %zu operators; supply the tensors between them to tell which:", c->n_span);
    for (size_t i = 0; i < c->n_span; i++) {
        if (i == MOST_SUSPECTS_PRINTED / 2 && c->n_span > MOST_SUSPECTS_PRINTED) {
            cli_line(out, "    ... %zu more ...", c->n_span - MOST_SUSPECTS_PRINTED);
            i = c->n_span - MOST_SUSPECTS_PRINTED / 2;
        }
        cli_put(out, CLI_PLAIN, "    ");
        print_operator(out, entry, c->span[i]);
    }
}

static void print_cause(const cli_out *out, const cli_subject *subject, const nnref_comparison *c,
                        const nnref_cause *cause)
{
    cli_put(out, CLI_BOLD, "  cause: ");
    cli_line(out, "%s [%s]", cause->message, cause->id);
    if (cause->explained < 1)
        cli_line(out, "    That explains %.0f%% of the wrong elements.", floor(100 * cause->explained));
    else
        cli_line(out, "    That explains %s.", c->pass ? "the warning" : "every element");
    if (c->n_span > 1) {
        cli_put(out, CLI_PLAIN, "    It is in ");
        print_operator(out, subject->entry, cause->node);
    }
    if (cause->convention)
        cli_line(out, "    It is the convention of %s.", cause->convention);
    if (cause->attribute)
        cli_line(out, "    To select it: %s", cause->attribute);
}

static void print_tensor(const cli_out *out, cli_subject *subject, const nnref_comparison *c)
{
    cli_put(out, CLI_BOLD, "%s", c->tensor.name);
    cli_put(out, CLI_PLAIN, ": %s: ", cli_describe(&subject->arena, &c->tensor));
    if (c->wrong)
        cli_put(out, CLI_BAD, "%" PRId64 " of %" PRId64 " elements %s wrong", c->wrong, c->count,
                c->wrong == 1 ? "is" : "are");
    else
        cli_put(out, c->pass ? CLI_GOOD : CLI_BAD, "%s", c->pass ? "right" : "wrong");
    if (c->pass && !c->heuristic && c->max_ratio > 0)
        cli_put(out, CLI_PLAIN, ", with error/bound at most %.3g", c->max_ratio);
    cli_end_line(out);
    if (c->problem)
        cli_line(out, "  problem: %s", c->problem);
    if (c->criterion && c->criterion[0])
        cli_line(out, "  criterion: %s", c->criterion);
    if (c->heuristic)
        cli_line(out,
                 "  no bound exists, so this is a heuristic: the RMS error against fp64 is %.3g, and the "
                 "reference's own is %.3g",
                 c->error, c->reference_error);
    if (c->n_worst)
        print_worst(out, subject, c);
    if (c->follows)
        cli_line(out, "  It depends on the suspects above, so it may only echo their fault.");
    else if (!c->pass && c->n_span && !subject->a_case->single)
        print_suspects(out, subject->entry, c);
    for (size_t i = 0; i < c->n_causes; i++)
        print_cause(out, subject, c, &c->causes[i]);
    for (size_t i = 0; i < c->n_patterns; i++)
        cli_line(out, "  pattern: %s [%s]", c->patterns[i].message, c->patterns[i].id);
}

static void print_warnings(const cli_out *out, const nnref_result *result)
{
    const nnref_warning *warning = NULL;
    size_t count = 0;

    for (; (warning = nnref_result_warning(result, count)); count++) {
        if (count >= CLI_MOST_PRINTED)
            continue;
        cli_put(out, CLI_DOUBTFUL, "warning: ");
        if (warning->tensor)
            cli_put(out, CLI_PLAIN, "%s: ", warning->tensor);
        cli_line(out, "%s [%s]", warning->message, warning->id);
    }
    if (count > CLI_MOST_PRINTED)
        cli_line(out, "... and %zu more warning%s", count - CLI_MOST_PRINTED, cli_plural(count - CLI_MOST_PRINTED));
}

void cli_print_comparisons(const cli_out *out, cli_subject *subject, const nnref_result *result, bool all)
{
    const nnref_tensor *output = NULL;
    const nnref_comparison *c = NULL;
    nnref_names outputs = {0};
    size_t wrong = 0;

    for (size_t i = 0; (output = nnref_block_output(subject->entry, i)); i++)
        cli_put_name(&subject->arena, &outputs, output->name, i);
    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++) {
        wrong += !c->pass;
        if (all || (c->pass ? c->n_causes || cli_has_name(&outputs, c->tensor.name) : wrong <= CLI_MOST_PRINTED))
            print_tensor(out, subject, c);
    }
    if (!all && wrong > CLI_MOST_PRINTED)
        cli_line(out, "... and %zu more wrong tensor%s", wrong - CLI_MOST_PRINTED,
                 cli_plural(wrong - CLI_MOST_PRINTED));
    print_warnings(out, result);
}

const char *cli_summarize_comparisons(cli_subject *subject, const nnref_result *result)
{
    const nnref_comparison *c = NULL, *first = NULL;
    size_t count = 0, wrong = 0;

    for (; (c = nnref_result_comparison(result, count)); count++) {
        wrong += !c->pass;
        first = first || c->pass ? first : c;
    }
    if (wrong > 1)
        return cli_format(&subject->arena, "%zu of %zu tensors are wrong, and the first is %s", wrong, count,
                          first->tensor.name);
    if (first)
        return cli_format(&subject->arena, "%s is wrong", first->tensor.name);
    if (nnref_result_status(result) != NNREF_OK)
        return nnref_result_warning(result, 0) ? "--strict allows no warning" : nnref_result_message(result);
    return cli_format(&subject->arena, "%zu tensor%s compared", count, cli_plural(count));
}
