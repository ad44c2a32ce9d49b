#include "cli/tosa_model/plan.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "cli/arguments.h"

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
    cli_prose(&app->out, "nnref-tosa-model runs a TOSA 1.0.2 graph, with the flags and files of Arm's "
                         "tosa_reference_model.\n\nOptions:\n");
    cli_print_options(app, &syntax);
    cli_prose(&app->out, "\nExamples:\n"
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

static bool read_switches(cli_app *app, model_plan *plan)
{
    bool validate_only = false;

    if (!read_switch(app, VALIDATE_ONLY, &validate_only) || !read_switch(app, EVAL, &plan->evaluate) ||
        !read_switch(app, OUTPUT_TENSORS, &plan->write) || !read_switch(app, PRECISE_MODE, &plan->precise) ||
        !read_switch(app, READ_VARIABLES, &plan->read_variables) || !read_switch(app, DUMP_INTERMEDIATES, &plan->dump))
        return false;
    plan->read_inputs = !validate_only;
    plan->evaluate = plan->evaluate && !validate_only;
    plan->write = plan->write && plan->evaluate;
    return true;
}

static bool read_level(cli_app *app)
{
    const char *level = cli_value(app, TOSA_LEVEL);

    return !level || nnref_same_word(level, "EIGHTK") ||
           nnref_context_set_string(app->context, "level", level) == NNREF_OK ||
           cli_fail(app, "--tosa_level is '%s', but must be EIGHTK or NONE", level);
}

static bool read_float_format(cli_app *app, model_plan *plan)
{
    enum { MOST_DIGITS = 400 };
    const char *text = cli_value(app, FP_FORMAT);
    char *end = NULL;

    if (!text)
        return true;
    long width = strtol(text, &end, 10), precision = *end == '.' ? strtol(end + 1, &end, 10) : 6;
    if (*end || width < -MOST_DIGITS || width > MOST_DIGITS || precision < 0 || precision > MOST_DIGITS)
        return cli_fail(app, "--fp_format is '%s', but must be a width and a precision, such as 0.5", text);
    plan->width = (int)width;
    plan->precision = (int)precision;
    return true;
}

static bool read_descriptor(cli_app *app, const char *path, json_object **desc)
{
    char start[3] = {0};
    int file = open(path, O_RDONLY);

    if (file < 0)
        return cli_fail(app, "%s: %s", path, strerror(errno));
    if (pread(file, start, sizeof start, 0) == sizeof start && memcmp(start, "\xEF\xBB\xBF", sizeof start) == 0)
        lseek(file, sizeof start, SEEK_SET); /* json-c refuses a BOM */
    *desc = json_object_from_fd(file);
    close(file);
    cli_append(&app->arena, &app->sources, path);
    return json_object_is_type(*desc, json_type_object) || cli_fail(app, "%s: this is not a JSON object", path);
}

static void split_at_commas(nnref_arena *arena, const char *text, cli_list *list)
{
    while (*text) {
        size_t length = strcspn(text, ",");
        cli_append(arena, list, cli_format(arena, "%.*s", (int)length, text));
        text += length + (text[length] == ',');
    }
}

/* A flag's list or, without the flag, the descriptor's key of the same name. */
static bool read_list(cli_app *app, json_object *desc, size_t option, cli_list *list)
{
    json_object *array = json_object_object_get(desc, options[option].name);

    if (cli_value(app, option))
        split_at_commas(&app->arena, cli_value(app, option), list);
    if (list->count || !array)
        return true;
    bool strings = json_object_is_type(array, json_type_array);
    for (size_t i = 0; strings && i < json_object_array_length(array); i++) {
        json_object *item = json_object_array_get_idx(array, i);
        strings = json_object_is_type(item, json_type_string);
        cli_append(&app->arena, list, nnref_arena_text(&app->arena, json_object_get_string(item)));
    }
    return strings ||
           cli_fail(app, "%s: %s must be a list of strings", cli_value(app, TEST_DESC), options[option].name);
}

static bool leaves_folder(const char *file)
{
    return file[0] == '/' || strncmp(file, "../", 3) == 0 || strstr(file, "/../");
}

/* The option after `names` gives the files. Only the user's own flag may send a written one out of its folder. */
static bool read_files(cli_app *app, json_object *desc, size_t names, const char *folder, model_files *files)
{
    const char *flag = cli_value(app, names + 1), *key = options[names + 1].name;

    if (!read_list(app, desc, names, &files->names) || !read_list(app, desc, names + 1, &files->paths))
        return false;
    if (files->names.count != files->paths.count)
        return cli_fail(app, "%s has %zu name%s, but %s has %zu file%s", options[names].name, files->names.count,
                        cli_plural(files->names.count), key, files->paths.count, cli_plural(files->paths.count));
    for (size_t i = 0; i < files->paths.count; i++) {
        const char *file = files->paths.items[i];
        if (names != IFM_NAME && !(flag && flag[0]) && leaves_folder(file))
            return cli_fail(app, "%s: %s '%s' may lie outside %s; to write there, give it with --%s",
                            cli_value(app, TEST_DESC), key, file, folder ? folder : ".", key);
        files->paths.items[i] = cli_path(&app->arena, folder, file);
    }
    return true;
}

static void plan_bounds(nnref_arena *arena, json_object *desc, model_plan *plan)
{
    json_object *requirements = json_object_object_get(desc, "test_requirements");

    if (!plan->precise || !json_object_get_boolean(json_object_object_get(requirements, "bounds_file_required")))
        return;
    for (size_t i = 0; i < plan->outputs.paths.count; i++) {
        const char *path = plan->outputs.paths.items[i], *slash = strrchr(path, '/');
        const char *file = slash ? slash + 1 : path;
        cli_append(arena, &plan->bounds, cli_format(arena, "%.*sbounds_%s", (int)(file - path), path, file));
    }
}

static const char *folder_option(cli_app *app, size_t option)
{
    const char *given = cli_value(app, option), *desc = cli_value(app, TEST_DESC);

    if (given && given[0])
        return given;
    return desc ? cli_folder_of(&app->arena, desc) : NULL;
}

static bool read_paths(cli_app *app, json_object *desc, model_plan *plan)
{
    const char *home = folder_option(app, FLATBUFFER_DIR), *graph = cli_value(app, TOSA_FILE);

    if (!graph)
        graph = nnref_arena_text(&app->arena, json_object_get_string(json_object_object_get(desc, "tosa_file")));
    if (!graph)
        return cli_fail(app,
                        "no graph was given: use --tosa_file, or a --test_desc that has tosa_file. See `%s --help`",
                        syntax.name);
    plan->graph = cli_path(&app->arena, home, graph);
    if ((plan->read_inputs && !read_files(app, desc, IFM_NAME, home, &plan->inputs)) ||
        (plan->write && !read_files(app, desc, OFM_NAME, folder_option(app, OUTPUT_DIR), &plan->outputs)) ||
        (plan->evaluate && !read_files(app, desc, VARIABLE_NAME, home, &plan->variables)))
        return false;
    plan_bounds(&app->arena, desc, plan);
    return true;
}

bool model_read_plan(cli_app *app, int argc, char **argv, model_plan *plan)
{
    json_object *desc = NULL;

    *plan = (model_plan){.evaluate = true, .write = true, .precision = 5};
    if (!cli_parse(app, &syntax, argc, argv))
        return false;
    plan->answered = cli_value(app, HELP) || cli_value(app, VERSION);
    if (cli_value(app, HELP))
        print_help(app);
    else if (cli_value(app, VERSION))
        cli_line(&app->out, "%s %s (TOSA 1.0.2)", syntax.name, nnref_version());
    if (plan->answered)
        return true;
    /* Arm's model ignores operands, so scripts have them: `--terminate_early 1` leaves one. */
    const char *path = cli_value(app, TEST_DESC);
    bool well = read_switches(app, plan) && read_level(app) && read_float_format(app, plan) &&
                (!path || read_descriptor(app, path, &desc)) && read_paths(app, desc, plan);
    json_object_put(desc);
    return well;
}
