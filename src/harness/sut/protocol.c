#include "harness/sut/protocol.h"

#include <string.h>
#include <unistd.h>

#include "report/comparison.h"
#include "harness/sut/folder.h"

enum { ARM_UNPREDICTABLE = 1, ARM_ERROR = 2 };

typedef struct exchange {
    sut_seat *seat;
    cli_subject *subject;
    nnref_arena *arena;
    nnref_call call; /* all zeros for a test folder of Arm's, which goes as it is */
    cli_list words;
    cli_list tensors, files; /* the outputs, and where they are awaited */
} exchange;

static bool is_legal(const exchange *x)
{
    return x->subject->a_case->expect <= NNREF_CONDITIONAL;
}

static void await_file(exchange *x, const char *tensor, const char *file)
{
    cli_append(x->arena, &x->tensors, tensor);
    cli_append(x->arena, &x->files, file);
}

static void add_flag(exchange *x, const char *flag, const char *value)
{
    cli_append(x->arena, &x->words, flag);
    cli_append(x->arena, &x->words, value);
}

static void add_arm_flags(exchange *x, const char *descriptor)
{
    const cli_subject *subject = x->subject;
    const char *level = subject->settings->level ? subject->settings->level : subject->a_case->level;

    add_flag(x, "--test_desc", descriptor);
    add_flag(x, "--output_dir", x->seat->folder);
    add_flag(x, "--tosa_level", level && cli_ends_with(level, "none") ? "NONE" : "EIGHTK");
}

/* The flag keeps a descriptor's own file names, which may be paths, from leading out of the folder. */
static void pose_test_folder(exchange *x)
{
    const nnref_case *a_case = x->subject->a_case;
    nnref_result *result = NULL;

    cli_subject_infer(x->subject, &result);
    nnref_result_free(result);
    for (size_t i = 0; i < a_case->n_output_files; i++)
        await_file(x, a_case->output_names[i], cli_format(x->arena, "output%zu.npy", i));
    add_arm_flags(x, cli_path(x->arena, a_case->path[0] == '-' ? "." : NULL, a_case->path));
    if (x->files.count)
        add_flag(x, "--ofm_file", cli_join(x->arena, &x->files, ","));
}

static sut_attempt written(const char *problem)
{
    return (sut_attempt){problem ? CLI_UNTESTED : CLI_PASSED, problem};
}

/* The descriptor gives away neither the verdict nor the result. */
static sut_attempt pose_as_test_folder(exchange *x, const nnref_graph *graph)
{
    nnref_sample sample = {sizeof sample, .call = &x->call, .criterion = &(nnref_criterion){0}, .graph = graph};
    const char *obstacle = nnref_sample_obstacle(&sample, NNREF_CASE_TOSA);

    if (obstacle)
        return (sut_attempt){CLI_SKIPPED, cli_format(x->arena, "it cannot be written as a TOSA test: %s", obstacle)};
    add_arm_flags(x, cli_path(x->arena, x->seat->folder, "desc.json"));
    add_flag(x, "--ofm_file", cli_join(x->arena, &x->files, ","));
    return written(sut_write_sample(x->arena, x->seat->folder, &sample, NNREF_CASE_TOSA));
}

static sut_attempt pose_graph(exchange *x)
{
    cli_subject *subject = x->subject;
    const nnref_node *first = nnref_block_node(subject->entry, 0);
    const nnref_tensor *output = NULL;
    nnref_result *result = NULL;

    cli_subject_infer(subject, &result);
    nnref_result_free(result);
    for (size_t i = 0; (output = nnref_block_output(subject->entry, i)); i++)
        await_file(x, output->name, cli_format(x->arena, "output%zu.npy", i));
    x->call = (nnref_call){sizeof x->call, first ? first->op : "tosa.identity", .inputs = subject->inputs,
                           .n_inputs = subject->a_case->n_inputs};
    return pose_as_test_folder(x, subject->a_case->graph);
}

/* Fills the folder and the command line. The state is CLI_PASSED if that was done. */
static sut_attempt pose(exchange *x)
{
    const sut_command *command = x->seat->command;
    const char *folder = x->seat->folder;

    for (size_t i = 0; i < command->words.count; i++)
        cli_append(x->arena, &x->words, command->words.items[i]);
    if (command->protocol == SUT_ARM && x->subject->a_case->output_names) {
        pose_test_folder(x);
        return (sut_attempt){CLI_PASSED};
    }
    if (command->protocol == SUT_ARM && !sut_only_node(x->subject))
        return pose_graph(x);
    const char *problem = sut_make_call(x->subject, is_legal(x), &x->call);
    if (problem)
        return (sut_attempt){CLI_SKIPPED, problem};
    const nnref_node *node = sut_only_node(x->subject);
    for (size_t i = 0; i < node->n_outputs; i++)
        await_file(x, node->outputs[i].tensor, cli_format(x->arena, "output%zu.npy", i));
    if (command->protocol == SUT_ARM)
        return pose_as_test_folder(x, NULL);
    cli_append(x->arena, &x->words, folder);
    if (command->protocol == SUT_FOLDER)
        return written(sut_write_json(x->arena, folder, &x->call));
    nnref_sample sample = {sizeof sample, .call = &x->call};
    return written(sut_write_sample(x->arena, folder, &sample, NNREF_CASE_YAML));
}

static const char *with_last_line(const exchange *x, const char *text)
{
    const char *line = sut_process_last_line(&x->seat->process, x->arena);

    return cli_format(x->arena, "%s%s%s", text, *line ? ": " : "", line);
}

static const char *first_type(const exchange *x)
{
    const char *name = x->subject->a_case->n_inputs ? nnref_dtype_name(x->subject->inputs[0].dtype) : NULL;

    return name ? name : "";
}

/* NULL, or why the output cannot be read. A raw .bin may stand for the .npy. */
static const char *load_output(const exchange *x, size_t index, nnref_tensor **tensor)
{
    const char *path = cli_path(x->arena, x->seat->folder, x->files.items[index]), *name = x->tensors.items[index];
    const char *raw = cli_format(x->arena, "%.*s.bin", (int)(strlen(path) - strlen(".npy")), path);
    nnref_error error;

    if (access(path, F_OK) != 0)
        path = raw;
    if (access(path, F_OK) != 0)
        return with_last_line(x, cli_format(x->arena, "it did not write %s (%s)", x->files.items[index], name));
    if (nnref_tensor_load(path, cli_subject_made(x->subject, name), tensor, &error) != NNREF_OK)
        return cli_format(x->arena, "%s", error.message);
    return NULL;
}

/* A cause that leaves wrong elements unaccounted for does not name the failure. */
static const char *best_cause(const nnref_result *result)
{
    const nnref_comparison *c = NULL;

    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++)
        if (c->n_causes && c->causes[0].explained == 1)
            return c->causes[0].id;
    return NULL;
}

static sut_attempt judge(const exchange *x, const nnref_tensor *actual)
{
    sut_attempt a = {CLI_PASSED};
    nnref_status status = cli_subject_compare(x->subject, actual, x->tensors.count, NNREF_TRIAL_PARTIAL, &a.result);

    if (status == NNREF_OK)
        return a;
    if (status != NNREF_MISMATCH)
        return (sut_attempt){CLI_UNTESTED, nnref_result_message(a.result), .result = a.result};
    const char *cause = best_cause(a.result);
    return (sut_attempt){CLI_FAILED, cli_summarize_comparisons(x->subject, a.result), cause ? cause : "unexplained",
                         cause ? "" : first_type(x), a.result};
}

static sut_attempt judge_outputs(const exchange *x)
{
    nnref_tensor **loaded = CLI_NEW(x->arena, nnref_tensor *, x->tensors.count);
    nnref_tensor *actual = CLI_NEW(x->arena, nnref_tensor, x->tensors.count);
    const char *problem = NULL;

    for (size_t i = 0; !problem && i < x->tensors.count; i++) {
        problem = load_output(x, i, &loaded[i]);
        if (loaded[i])
            actual[i] = *loaded[i];
        actual[i].name = x->tensors.items[i];
    }
    sut_attempt a = problem ? (sut_attempt){CLI_FAILED, problem, "no-output", ""} : judge(x, actual);
    for (size_t i = 0; i < x->tensors.count; i++)
        nnref_tensor_free(loaded[i]);
    return a;
}

static sut_attempt accepted_illegal(const exchange *x)
{
    nnref_request request = cli_subject_request(x->subject);
    sut_attempt a = {CLI_FAILED, "it is illegal, but was not refused", "accepted-illegal", ""};

    nnref_graph_validate(x->subject->context, x->subject->a_case->graph, &request, &a.result);
    if (nnref_result_finding_count(a.result))
        a.detail = nnref_result_finding(a.result, 0)->rule;
    return a;
}

static sut_attempt hear_answer(const exchange *x, int answer)
{
    if (x->seat->command->protocol == SUT_ARM && (answer == ARM_ERROR || answer == ARM_UNPREDICTABLE))
        answer = NNREF_ANSWER_REFUSED;
    switch (answer) {
    case NNREF_ANSWER_COMPUTED:
        return is_legal(x) ? judge_outputs(x) : accepted_illegal(x);
    case NNREF_ANSWER_UNSUPPORTED:
        return (sut_attempt){CLI_SKIPPED, with_last_line(x, "unsupported by the implementation")};
    case NNREF_ANSWER_REFUSED:
        if (!is_legal(x))
            return (sut_attempt){CLI_PASSED};
        return (sut_attempt){CLI_FAILED, with_last_line(x, "it is legal, but was refused"), "refused-legal",
                             first_type(x)};
    default: {
        const char *status = cli_format(x->arena, "status %d", answer);
        return (sut_attempt){CLI_FAILED, with_last_line(x, cli_format(x->arena, "it ended with %s", status)), "crash",
                             status};
    }
    }
}

static sut_attempt hear(const exchange *x, sut_reply reply)
{
    switch (reply.ending) {
    case SUT_ANSWERED:
        return hear_answer(x, reply.number);
    case SUT_SIGNALLED: {
        const char *name = cli_format(x->arena, "signal %d", reply.number);
        const char *text = cli_format(x->arena, "it crashed with %s (%s)", name, strsignal(reply.number));
        return (sut_attempt){CLI_FAILED, with_last_line(x, text), "crash", name};
    }
    case SUT_TIMED_OUT:
        return (sut_attempt){CLI_FAILED, cli_format(x->arena, "no answer within %g s", x->seat->command->seconds),
                             "timeout", ""};
    case SUT_NOT_STARTED:
        return (sut_attempt){CLI_UNTESTED,
                             cli_format(x->arena, "cannot start %s: %s", x->words.items[0], strerror(reply.number))};
    default:
        return (sut_attempt){CLI_SKIPPED, "interrupted"};
    }
}

sut_attempt sut_try(sut_seat *seat, cli_subject *subject)
{
    exchange x = {seat, subject, &subject->arena};
    nnref_verdict verdict = subject->a_case->expect;

    if (verdict == NNREF_UNSUPPORTED)
        return (sut_attempt){CLI_SKIPPED, "its verdict is unsupported, so it says nothing of an implementation"};
    if (is_legal(&x) && cli_subject_lacks(subject))
        return (sut_attempt){CLI_SKIPPED, cli_format(x.arena, "input '%s' has no values", cli_subject_lacks(subject))};
    sut_clear_folder(seat->folder, false);
    sut_attempt a = pose(&x);
    if (a.state != CLI_PASSED)
        return a;
    a = hear(&x, sut_process_ask(&seat->process, &x.words, seat->command->seconds));
    if (verdict == NNREF_UNPREDICTABLE && a.state == CLI_FAILED)
        a = (sut_attempt){CLI_SKIPPED, "it was not refused, but an unpredictable case need not be", .result = a.result};
    a.size = sut_call_size(&(nnref_call){.inputs = subject->inputs, .n_inputs = subject->a_case->n_inputs});
    return a;
}
