/* Handing a case to the implementation in its folder, and reading the answer, by each of the three protocols. */
#include <ftw.h>
#include <string.h>
#include <unistd.h>

#include "formats/onnx/write.h"
#include "formats/writers.h"
#include "harness/sut/station.h"

enum { ARM_UNPREDICTABLE = 1, ARM_ERROR = 2 };

typedef struct exchange {
    harness_station *station;
    harness_test *test;
    nnref_arena *arena;
    harness_list words;
    harness_list tensors, files; /* the outputs, and where they are awaited */
} exchange;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    if (place->level > 0)
        (void)remove(path);
    return 0;
}

void harness_clear_folder(const char *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void await_output(exchange *x, const char *tensor)
{
    harness_append(x->arena, &x->files, nnref_arena_printf(x->arena, "output%zu.npy", x->tensors.count));
    harness_append(x->arena, &x->tensors, tensor);
}

static void add_flag(exchange *x, const char *flag, const char *value)
{
    harness_append(x->arena, &x->words, flag);
    harness_append(x->arena, &x->words, value);
}

/* --ofm_file keeps a descriptor's own file names, which may be paths, from leading out of the folder. */
static void add_arm_flags(exchange *x, const char *descriptor)
{
    const char *level = x->test->level;

    add_flag(x, "--test_desc", descriptor);
    add_flag(x, "--output_dir", x->station->folder);
    add_flag(x, "--tosa_level", level && nnref_has_suffix(level, "none") ? "NONE" : "EIGHTK");
    if (x->files.count || !x->test->a_case->output_names)
        add_flag(x, "--ofm_file", harness_join(x->arena, &x->files, ","));
}

/* The functions that hand a case over return false after concluding the test, or after recording a failure. */

/* The descriptor gives away neither the verdict nor the result. */
static bool write_arm_test(exchange *x, const nnref_call *call, const nnref_graph *graph)
{
    nnref_sample sample = {sizeof sample, .call = call, .criterion = &(nnref_criterion){0}, .graph = graph,
                           .tosa_version = x->test->tosa_version};
    const char *obstacle = nnref_sample_obstacle(&sample, NNREF_CASE_TOSA);

    x->arena->failed |= obstacle && strcmp(obstacle, NNREF_MEMORY_OBSTACLE) == 0;
    if (obstacle)
        return harness_conclude(x->test, HARNESS_SKIPPED, "it cannot be written as a TOSA test: %s", obstacle);
    add_arm_flags(x, harness_path(x->arena, x->station->folder, "desc.json"));
    return harness_write_sample(x->test->session, x->station->folder, &sample, NNREF_CASE_TOSA);
}

/* A test folder of Arm's goes as it is. */
static bool hand_over_graph(exchange *x)
{
    harness_test *test = x->test;
    const nnref_case *a_case = test->a_case;
    const nnref_node *first = nnref_block_node(test->entry, 0);
    const nnref_tensor *output = NULL;

    test->arena->failed |= harness_infer(test) == NNREF_NO_MEMORY;
    harness_drop_result(test);
    if (a_case->output_names) {
        for (size_t i = 0; i < a_case->n_output_files; i++)
            await_output(x, a_case->output_names[i]);
        add_arm_flags(x, harness_path(x->arena, a_case->path[0] == '-' ? "." : NULL, a_case->path));
        return true;
    }
    for (size_t i = 0; (output = nnref_block_output(test->entry, i)); i++)
        await_output(x, output->name);
    nnref_call call = {sizeof call, first ? first->op : "tosa.identity", .inputs = test->inputs,
                       .n_inputs = a_case->n_inputs};
    return write_arm_test(x, &call, a_case->graph);
}

static void start_exchange(exchange *x)
{
    const harness_list *words = &x->station->command->words;

    harness_clear_folder(x->station->folder);
    for (size_t i = 0; i < words->count; i++)
        harness_append(x->arena, &x->words, words->items[i]);
}

/* Fills the folder and the command line. */
static bool hand_over(exchange *x)
{
    const harness_command *command = x->station->command;
    const nnref_node *node = harness_call_node(x->test);
    const char *folder = x->station->folder;
    harness_session *session = x->test->session;
    nnref_call call;

    start_exchange(x);
    if (command->protocol == HARNESS_ARM && (x->test->a_case->output_names || !node))
        return hand_over_graph(x);
    if (!harness_make_call(x->test, true, &call))
        return harness_conclude(x->test, HARNESS_SKIPPED, "%s", session->message);
    for (size_t i = 0; i < call.n_outputs; i++)
        await_output(x, node->outputs[i].tensor);
    if (command->protocol == HARNESS_ARM)
        return write_arm_test(x, &call, NULL);
    harness_append(x->arena, &x->words, folder);
    if (command->protocol == HARNESS_PLUGIN)
        return harness_write_sample(
            session, folder,
            &(nnref_sample){sizeof(nnref_sample), .call = &call, .tosa_version = x->test->tosa_version},
            NNREF_CASE_YAML);
    if (!harness_open_batch(session, folder))
        return false;
    harness_add_call(session, folder, &call, NULL);
    return harness_commit_batch(session);
}

static const char *model_file(const harness_part *part)
{
    return part->cutter->is_onnx ? NNREF_ONNX_MODEL_FILE : "case.yaml";
}

static bool hand_over_part(exchange *x, harness_part *part)
{
    const harness_command *command = x->station->command;
    const char *folder = x->station->folder;
    nnref_call call = harness_part_call(part);

    start_exchange(x);
    if (command->protocol == HARNESS_PLUGIN)
        return harness_fail(part->session, "--sut: a plug-in takes one operator, not a model; give a command");
    if (command->protocol == HARNESS_ARM)
        return hand_over_graph(x) || harness_fail(part->session, "%s", x->test->reason ? x->test->reason : "");
    for (size_t i = 0; i < call.n_outputs; i++)
        await_output(x, call.outputs[i].name);
    harness_append(x->arena, &x->words, folder);
    if (!harness_open_batch(part->session, folder))
        return false;
    (part->cutter->is_onnx ? harness_add_onnx : harness_add_graph_case)(part, NULL);
    if (!command->function)
        harness_add_call(part->session, folder, &call, model_file(part));
    return harness_commit_batch(part->session);
}

static const char *with_last_line(const exchange *x, const char *text)
{
    const char *line = harness_process_last_line(&x->station->process, x->arena);

    return nnref_arena_printf(x->arena, "%s%s%s", text, *text && *line ? ": " : "", line);
}

/* A raw .bin may stand for a .npy. */
static harness_answer read_outputs(const exchange *x)
{
    harness_session *session = x->test->session;
    nnref_tensor *outputs = NNREF_NEW(x->arena, nnref_tensor, x->tensors.count);

    for (size_t i = 0; outputs && i < x->tensors.count; i++) {
        const char *path = harness_path(x->arena, x->station->folder, x->files.items[i]), *name = x->tensors.items[i];
        if (access(path, F_OK) != 0)
            path = nnref_arena_printf(x->arena, "%s/output%zu.bin", x->station->folder, i);
        if (access(path, F_OK) != 0)
            return (harness_answer){
                HARNESS_NO_OUTPUT,
                with_last_line(x, nnref_arena_printf(x->arena, "it did not write %s (%s)", x->files.items[i], name))};
        const nnref_tensor *tensor = harness_load_computed(x->test, path, nnref_table_find(&x->test->tensors, name));
        x->arena->failed |= session->status == NNREF_NO_MEMORY;
        if (!tensor)
            return (harness_answer){HARNESS_NO_OUTPUT, harness_failed(session) ? session->message : ""};
        outputs[i] = *tensor;
        outputs[i].name = name;
    }
    return (harness_answer){HARNESS_COMPUTED, .outputs = outputs, .n_outputs = x->tensors.count};
}

static harness_answer read_answer(const exchange *x, harness_reply reply)
{
    const harness_command *command = x->station->command;
    int number = reply.number;

    if (reply.ending == HARNESS_PROCESS_LATE)
        return (harness_answer){HARNESS_TIMED_OUT,
                                nnref_arena_printf(x->arena, "no answer within %g s", command->seconds)};
    if (reply.ending == HARNESS_PROCESS_SIGNALLED) {
        const char *signal = nnref_arena_printf(x->arena, "signal %d", number);
        const char *text = nnref_arena_printf(x->arena, "it crashed with %s (%s)", signal, strsignal(number));
        return (harness_answer){HARNESS_CRASHED, with_last_line(x, text), signal};
    }
    if (number == NNREF_ANSWER_COMPUTED)
        return read_outputs(x);
    if (number == NNREF_ANSWER_UNSUPPORTED)
        return (harness_answer){HARNESS_UNSUPPORTED, with_last_line(x, "")};
    if (number == NNREF_ANSWER_REFUSED ||
        (command->protocol == HARNESS_ARM && (number == ARM_ERROR || number == ARM_UNPREDICTABLE)))
        return (harness_answer){HARNESS_REFUSED, with_last_line(x, "")};
    const char *status = nnref_arena_printf(x->arena, "status %d", number);
    return (harness_answer){HARNESS_CRASHED,
                            with_last_line(x, nnref_arena_printf(x->arena, "it ended with %s", status)), status};
}

bool harness_ask(harness_station *station, harness_test *test)
{
    exchange x = {.station = station, .test = test, .arena = test->arena};
    const char *missing = harness_missing_input(test);

    if (test->a_case->expect == NNREF_UNSUPPORTED)
        return harness_conclude(test, HARNESS_SKIPPED,
                                "its verdict is unsupported, so it says nothing of an implementation");
    if (harness_expects_legal(test) && missing)
        return harness_conclude(test, HARNESS_SKIPPED, "input '%s' has no values", missing);
    if (!hand_over(&x) && test->outcome == HARNESS_SKIPPED)
        return false;
    if (harness_failed(test->session))
        return harness_conclude(test, harness_interrupted(test->session) ? HARNESS_SKIPPED : HARNESS_ERROR, "%s",
                                test->session->message);
    harness_reply reply = harness_process_ask(&station->process, test->session, &x.words, station->command->seconds);
    if (reply.ending == HARNESS_PROCESS_INTERRUPTED)
        return harness_conclude(test, HARNESS_SKIPPED, "interrupted");
    if (reply.ending == HARNESS_PROCESS_NOT_STARTED)
        return harness_conclude(test, HARNESS_ERROR, "cannot start %s: %s", station->command->words.items[0],
                                strerror(reply.number));
    harness_answer answer = read_answer(&x, reply);
    return harness_judge_answer(test, &answer);
}

bool harness_ask_part(harness_station *station, harness_part *part, harness_answer *answer)
{
    const harness_command *command = station->command;
    harness_session *session = part->session;
    exchange x = {.station = station, .test = &part->test, .arena = &session->arena};

    if (!hand_over_part(&x, part))
        return false;
    if (command->function)
        return command->function(command->user, part, harness_path(x.arena, station->folder, model_file(part)), answer);
    harness_reply reply = harness_process_ask(&station->process, session, &x.words, command->seconds);
    if (reply.ending == HARNESS_PROCESS_INTERRUPTED)
        return harness_fail(session, "interrupted");
    if (reply.ending == HARNESS_PROCESS_NOT_STARTED)
        return harness_fail(session, "cannot start %s: %s", command->words.items[0], strerror(reply.number));
    *answer = read_answer(&x, reply);
    session->status = NNREF_OK; /* an output that cannot be read is the implementation's failure, and in the answer */
    return !harness_failed(session);
}
