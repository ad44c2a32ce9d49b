/* The nnref-tosa-model program: a stand-in for Arm's tosa_reference_model. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/app.h"
#include "harness/arm_model.h"

enum { EXIT_UNPREDICTABLE = 1, EXIT_ERROR = 2, EXIT_TROUBLE = 3 };

enum {
    TEST_DESC,
    FLATBUFFER_DIR,
    OUTPUT_DIR,
    TOSA_FILE,
    IFM_NAME,
    IFM_FILE,
    OFM_NAME,
    OFM_FILE,
    VARIABLE_NAME,
    VARIABLE_FILE,
    READ_VARIABLES,
    VALIDATE_ONLY,
    EVAL,
    OUTPUT_TENSORS,
    TOSA_LEVEL,
    PRECISE_MODE,
    DUMP_INTERMEDIATES,
    FP_FORMAT,
    VERSION,
    HELP,
    N_USED
};

static const cli_option options[] = {
    [TEST_DESC] = {"test_desc", "FILE", "a desc.json; the flags below override its keys"},
    [FLATBUFFER_DIR] = {"flatbuffer_dir", "DIR", "holds the graph, inputs and variables (default: the descriptor's)"},
    [OUTPUT_DIR] = {"output_dir", "DIR", "receives the outputs (default: the descriptor's folder)"},
    [TOSA_FILE] = {"tosa_file", "FILE", "the graph, binary or JSON"},
    [IFM_NAME] = {"ifm_name", "LIST", "input tensors, with commas between"},
    [IFM_FILE] = {"ifm_file", "LIST", "their .npy files"},
    [OFM_NAME] = {"ofm_name", "LIST", "output tensors"},
    [OFM_FILE] = {"ofm_file", "LIST", "their .npy files"},
    [VARIABLE_NAME] = {"variable_name", "LIST", "variable tensors"},
    [VARIABLE_FILE] = {"variable_file", "LIST", "their .npy files, which a run replaces"},
    [READ_VARIABLES] = {"initialize_variable_tensor_from_numpy", "0|1", "start the variables from their files"},
    [VALIDATE_ONLY] = {"validate_only", "0|1", "validate, and read no inputs"},
    [EVAL] = {"eval", "0|1", "with 0, validate and read the inputs, but do not run"},
    [OUTPUT_TENSORS] = {"output_tensors", "0|1", "with 0, write no files"},
    [TOSA_LEVEL] = {"tosa_level", "LEVEL", "EIGHTK (the default) or NONE"},
    [PRECISE_MODE] = {"precise_mode", "0|1", "compute floats in fp64, and write bounds files if required", 0, 'p'},
    [DUMP_INTERMEDIATES] = {"dump_intermediates", "0|1", "print each operator's outputs"},
    [FP_FORMAT] = {"fp_format", "W.P", "the width and precision of printed floats (default 0.5)"},
    [VERSION] = {"version", NULL, "show the version", 0, 'v'},
    [HELP] = {"help", NULL, "show this help", 0, 'h'},
    [N_USED] = {"terminate_early", "[=BOOL]", "no effect: a run always ends at the first REQUIRE that fails"},
    {"operator_fbs", "FILE", "no effect: no schema is needed"},
    {"custom_op_lib_path", "FILE", "no effect: a CUSTOM operator is unsupported"},
    {"input_tensor_file", "FILE", "no effect", 0, 'i'},
    {"loglevel", "LEVEL", "no effect", 0, 'l'},
    {"logfile", "FILE", "no effect", 0, 'o'},
    {"debugmask", "MASK", "no effect", 0, 'd'},
};

static const cli_syntax syntax = {"nnref-tosa-model", options, NNREF_COUNT(options)};

static void print_help(cli_app *app)
{
    report_raw(&app->out, "nnref-tosa-model runs a TOSA graph, with the flags and files of Arm's "
                          "tosa_reference_model.\n\nOptions:\n");
    cli_print_options(app, &syntax);
    report_raw(&app->out, "\nExamples:\n"
                          "  nnref-tosa-model --test_desc test/desc.json --precise_mode=1\n"
                          "  nnref-tosa-model --tosa_file model.tosa --ifm_name x --ifm_file x.npy --ofm_name y "
                          "--ofm_file y.npy\n\n"
                          "Exit status: 0 valid; 1 unpredictable; 2 error or unsupported; 3 wrong usage, unreadable "
                          "input or a limit.\n");
}

static bool read_switch(cli_app *app, size_t option, bool *value)
{
    const char *text = cli_value(app, option);

    if (!text)
        return true;
    *value = strcmp(text, "1") == 0 || nnref_same_word(text, "true");
    return *value || strcmp(text, "0") == 0 || nnref_same_word(text, "false") ||
           cli_fail(app, "--%s is '%s', but must be 0 or 1", options[option].name, text);
}

typedef struct printer {
    cli_app *app;
    int width, precision; /* of floats */
} printer;

static bool print_tensor(void *user, size_t node, const nnref_tensor *tensor)
{
    const printer *p = user;
    report_writer *out = &p->app->out;
    int64_t count = nnref_tensor_count(tensor), row = tensor->rank ? tensor->shape[tensor->rank - 1] : 1;

    report_line(out, "Node type: %s ID: %zu", nnref_block_node(p->app->test.entry, node)->op, node);
    report_put(out, "Name: %s DType=%s isValid=1 Rank=%" PRId32 " Shape=[", tensor->name,
               nnref_recase(p->app->arena, nnref_dtype_name(tensor->dtype), NNREF_UPPER_CASE), tensor->rank);
    for (int32_t axis = 0; axis < tensor->rank; axis++)
        report_put(out, "%" PRId64 ", ", tensor->shape[axis]);
    report_line(out, "]");
    for (int64_t i = 0; i < count; i++) {
        report_raw(out, "%s", i % row == 0 ? "[" : "");
        if (nnref_dtype_is_float(tensor->dtype))
            report_raw(out, " %*.*f ", p->width, p->precision, nnref_tensor_get(tensor, i));
        else
            report_raw(out, " %" PRId64 " ", nnref_tensor_get_int(tensor, i));
        report_raw(out, "%s", i % row == row - 1 ? "]\n" : "");
    }
    report_end_line(out);
    return true;
}

static bool read_switches(cli_app *app, harness_arm_flags *flags)
{
    bool validate_only = false, dump = false;

    if (!read_switch(app, VALIDATE_ONLY, &validate_only) || !read_switch(app, EVAL, &flags->evaluate) ||
        !read_switch(app, OUTPUT_TENSORS, &flags->write) || !read_switch(app, PRECISE_MODE, &flags->precise) ||
        !read_switch(app, READ_VARIABLES, &flags->read_variables) || !read_switch(app, DUMP_INTERMEDIATES, &dump))
        return false;
    flags->read_inputs = !validate_only;
    flags->evaluate = flags->evaluate && !validate_only;
    flags->write = flags->write && flags->evaluate;
    flags->observe = dump ? print_tensor : NULL;
    return true;
}

static bool read_level(cli_app *app)
{
    const char *level = cli_value(app, TOSA_LEVEL);

    return !level || nnref_same_word(level, "EIGHTK") || harness_set_option(app->session, "level", level) ||
           cli_fail(app, "--tosa_level is '%s', but must be EIGHTK or NONE", level);
}

static bool read_float_format(cli_app *app, printer *p)
{
    enum { MOST_DIGITS = 400 };
    const char *text = cli_value(app, FP_FORMAT);
    char *end = NULL;

    if (!text)
        return true;
    long width = strtol(text, &end, 10), precision = *end == '.' ? strtol(end + 1, &end, 10) : 6;
    if (*end || width < -MOST_DIGITS || width > MOST_DIGITS || precision < 0 || precision > MOST_DIGITS)
        return cli_fail(app, "--fp_format is '%s', but must be a width and a precision, such as 0.5", text);
    p->width = (int)width;
    p->precision = (int)precision;
    return true;
}

static harness_list read_list(const cli_app *app, size_t option)
{
    harness_list list = {0};

    for (const char *text = cli_value(app, option); text && *text; text += *text == ',') {
        harness_append(app->arena, &list, harness_up_to(app->arena, text, ","));
        text += strcspn(text, ",");
    }
    return list;
}

/* Arm's model ignores operands, so scripts have them: `--terminate_early 1` leaves one. */
static void run(cli_app *app)
{
    printer p = {.app = app, .precision = 5};
    harness_arm_flags flags = {.descriptor = cli_value(app, TEST_DESC),
                               .graph = cli_value(app, TOSA_FILE),
                               .input_folder = cli_value(app, FLATBUFFER_DIR),
                               .output_folder = cli_value(app, OUTPUT_DIR),
                               .inputs = {read_list(app, IFM_NAME), read_list(app, IFM_FILE)},
                               .outputs = {read_list(app, OFM_NAME), read_list(app, OFM_FILE)},
                               .variables = {read_list(app, VARIABLE_NAME), read_list(app, VARIABLE_FILE)},
                               .evaluate = true,
                               .write = true,
                               .user = &p};

    if (!read_switches(app, &flags) || !read_level(app) || !read_float_format(app, &p))
        return;
    if (harness_run_as_arm(app->session, &flags, &app->test) || harness_failed(app->session))
        return;
    bool unpredictable = nnref_result_verdict(app->test.result) == NNREF_UNPREDICTABLE;
    report_findings(&app->err, &app->test, true);
    report_line(&app->err, "Graph result: %s.", unpredictable ? "UNPREDICTABLE" : "ERROR");
    app->status = unpredictable ? EXIT_UNPREDICTABLE : EXIT_ERROR;
}

int main(int argc, char **argv)
{
    cli_app app;

    cli_start(&app, syntax.name, EXIT_TROUBLE);
    if (!cli_parse(&app, &syntax, argc, argv))
        return cli_finish(&app);
    if (cli_value(&app, HELP))
        print_help(&app);
    else if (cli_value(&app, VERSION))
        report_line(&app.out, "%s %s (TOSA 1.0.2, and the draft of 1.1)", syntax.name, nnref_version());
    else
        run(&app);
    return cli_finish(&app);
}
