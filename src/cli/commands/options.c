#include "cli/commands/commands.h"
#include "harness/dump.h"
#include "harness/files.h"
#include "harness/search.h"

enum {
    ON_ONE_CASE = CMD_VALIDATE | CMD_RUN | CMD_COMPARE | CMD_EXTRACT | CMD_BISECT,
    ON_CASES = ON_ONE_CASE | CMD_TEST,
    RUNNING = ON_CASES & ~CMD_VALIDATE,
    ON_DUMPS = CMD_COMPARE | CMD_DRIFT | CMD_EXTRACT | CMD_IDENTIFY,
    JUDGING = CMD_TEST | CMD_COMPARE,
    WITH_CRITERION = JUDGING | CMD_DRIFT | CMD_BISECT,
    WITH_SUT = CMD_TEST | CMD_BISECT | CMD_IDENTIFY,
};

const cli_option cli_options[N_OPTIONS] = {
    [OPT_CASE] = {"case", "NAME", "take only the case of this name", ON_CASES | CMD_IDENTIFY},
    [OPT_INPUT] = {"input", "NAME=FILE", "an input's values, or an archive or folder of inputs; may be repeated",
                   ON_ONE_CASE | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_TENSOR] = {"tensor", "NAME", "a tensor that the operator makes", CMD_EXTRACT},
    [OPT_FIRST] = {"first", "NAME", "cut out a range, from the operator that makes this tensor", CMD_EXTRACT},
    [OPT_FROM] = {"from", "DUMP", "give the case the device's own inputs; may be repeated", CMD_EXTRACT},
    [OPT_OP] = {"op", "OP...", "operators, or patterns such as 'tosa.*'; may be repeated", CMD_GENERATE},
    [OPT_OUT] = {"out", "DIR", "the folder to write to; it is made if missing",
                 CMD_TEST | CMD_RUN | CMD_EXTRACT | CMD_BISECT | CMD_GENERATE, 'o'},
    [OPT_COUNT] = {"count", "N", "cases for each operator (default: enough for all its types and rules)", CMD_GENERATE},
    [OPT_SEED] = {"seed", "N", "the same seed gives the same cases everywhere (default 0)", CMD_GENERATE},
    [OPT_DTYPE] = {"dtype", "LIST", "only cases whose first input has one of these types", CMD_GENERATE | CMD_IDENTIFY},
    [OPT_FORMAT] = {"format", "F", "yaml (the default), or tosa for Arm's test folders", CMD_GENERATE},
    [OPT_PRECISE] = {"precise", NULL, "compute floats in fp64", CMD_RUN},
    [OPT_DUMP] = {"dump", NULL, "write every intermediate tensor too", CMD_RUN},
    [OPT_STATE] = {"state", "DIR", "start from the variables in this folder", CMD_RUN | CMD_COMPARE},
    [OPT_SAVE_STATE] = {"save-state", NULL, "write the variables too, for the next run's --state", CMD_RUN},
    [OPT_TOLERANCE] = {"tolerance", "T", "auto (the default), spec, exact, or any of ulp=N,atol=X,rtol=X",
                       WITH_CRITERION},
    [OPT_ALLOW] = {"allow", "CAUSE,...", "also accept what these causes compute, such as tf32-operands",
                   WITH_CRITERION},
    [OPT_COMPUTE_TYPE] = {"compute-type", "T", "the device runs floats in T: fp16, bf16 or dlfloat16", WITH_CRITERION},
    [OPT_KERNELS] = {"kernels", "K", "for .tflite: reference, optimized, xnnpack, micro, or any rounding",
                     JUDGING | CMD_RUN | CMD_EXTRACT | CMD_BISECT},
    [OPT_ARITHMETIC] = {"arithmetic", "A",
                        "a device's sums of products: a name such as hopper, key=value,... or a file",
                        JUDGING | CMD_RUN | CMD_BISECT | CMD_IDENTIFY},
    [OPT_LAYOUT] = {"layout", "L", "the dump's 4-D tensors are NHWC or NCHW (default: as the model's)", ON_DUMPS},
    [OPT_PAD_TO] = {"pad-to", "N", "the dump's last axes are padded to a multiple of N", ON_DUMPS},
    [OPT_MATCH] = {"match", "HOW", "pair the dump's files with tensors by names (the default) or values", ON_DUMPS},
    [OPT_MAP] = {"map", "FILE", "pair them as this YAML map of files to tensors says", ON_DUMPS},
    [OPT_SAVE_MAP] = {"save-map", "FILE", "write the pairing that was used, for --map", ON_DUMPS},
    [OPT_STRICT] = {"strict", NULL, "fail on a warning", JUDGING},
    [OPT_SUT] = {"sut", "WHAT", "test another implementation: a plug-in (.so) or a command", WITH_SUT},
    [OPT_SUT_PROTOCOL] = {"sut-protocol", "P", "plugin, folder or arm; by default, chosen by its name", WITH_SUT},
    [OPT_TIMEOUT] = {"timeout", "SECONDS", "how long it may take for a case (default 60)", WITH_SUT},
    [OPT_SHRINK] = {"shrink", NULL, "reduce a failure of each cause to a case in --out (default: shrunk)", CMD_TEST},
    [OPT_TOSA_VERSION] = {"tosa-version", "V", "1.0.2, 1.1 or 0.30 (default: a TOSA file's own, or else 1.0.2)",
                          ON_CASES | CMD_GENERATE | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_LEVEL] = {"level", "LEVEL", "TOSA's level: 8K (the default) or none",
                   ON_CASES | CMD_GENERATE | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_PROFILE] = {"profile", "LIST", "profiles to accept: PRO-INT, PRO-FP or all (the default)",
                     ON_CASES | CMD_GENERATE},
    [OPT_EXTENSION] = {"extension", "LIST", "extensions to accept: EXT-INT16,..., none or all (the default)",
                       ON_CASES | CMD_GENERATE},
    [OPT_TARGET] = {"target", "T", "a device's profile: a name from `nnref targets`, or a file",
                    (ON_CASES & ~(CMD_EXTRACT | CMD_BISECT)) | CMD_GENERATE},
    [OPT_DYNAMIC] = {"dynamic", NULL, "make the inputs' sizes unknown, and discard other declared shapes",
                     CMD_VALIDATE},
    [OPT_DIM_PARAMS] = {"dim-params", "P", "names for unknown sizes, as INPUT:DIM=NAME,DIM=NAME|INPUT:...",
                        ON_ONE_CASE},
    [OPT_THREADS] = {"threads", "N", "the number of threads; 0 (the default) for every core",
                     RUNNING | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_PLAIN] = {"plain", NULL, "use no tuned kernels; the results are the same", RUNNING | CMD_DRIFT},
    [OPT_MAX_MEMORY] = {"max-memory", "BYTES", "limit on tensors held, such as 512M (default: all memory)",
                        ON_CASES | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_MAX_WORK] = {"max-work", "STEPS", "limit on the steps of a run (default 1e13)",
                      ON_CASES | CMD_DRIFT | CMD_IDENTIFY},
    [OPT_MAX_ITERATIONS] = {"max-iterations", "N", "limit on the turns of all loops (default 1e6)",
                            ON_CASES | CMD_DRIFT},
    [OPT_SHARD] = {"shard", "K/N", "take only part K of N disjoint parts, counted from 1", CMD_TEST | CMD_GENERATE},
    [OPT_VERBOSE] = {"verbose", NULL, "list what passed, one by one", JUDGING, 'v'},
    [OPT_QUIET] = {"quiet", NULL, "do not list the files that passed", CMD_TEST, 'q'},
    [OPT_JUNIT] = {"junit", "FILE", "write the results as JUnit XML too", JUDGING},
    [OPT_HTML] = {"html", "FILE", "write a page with a summary and charts of the errors too", JUDGING | CMD_DRIFT},
    [OPT_OVERLAY] = {"overlay", "FILE", "write each layer's local SQNR as node data for Model Explorer too", CMD_DRIFT},
    [OPT_JSON] = {"json", NULL, "print one JSON document in place of the report"},
    [OPT_HELP] = {"help", NULL, "show this help", 0, 'h'},
};

/* The options that go to harness_set_option(). */
static const struct {
    size_t option;
    const char *name;
    const char *advice;  /* after a wrong value. NULL for the option's help */
    const char *between; /* what joins several values; NULL if only the last counts */
} passed_on[] = {
    {OPT_STRICT, "strict"},
    {OPT_DYNAMIC, "dynamic"},
    {OPT_PLAIN, "plain"},
    {OPT_THREADS, "threads", "must be a whole number from 0 to 1024"},
    {OPT_MAX_MEMORY, "max_memory", "must be a number of bytes, such as 512M or 2G"},
    {OPT_MAX_WORK, "max_work", "must be a whole number, such as 1e13 or 50G"},
    {OPT_MAX_ITERATIONS, "max_iterations", "must be a whole number, such as 1e6 or 10k"},
    {OPT_TOSA_VERSION, "tosa_version", "must be 1.0.2, 1.1 or 0.30"},
    {OPT_LEVEL, "level"},
    {OPT_DIM_PARAMS, "dim_params", .between = "|"},
    {OPT_PROFILE, "profiles", .between = ","},
    {OPT_EXTENSION, "extensions", .between = ","},
    {OPT_TOLERANCE, "tolerance", "must be auto, spec, exact, or any of ulp=N,atol=X,rtol=X"},
    {OPT_ALLOW, "allow", .between = ","},
    {OPT_COMPUTE_TYPE, "compute_type", "must be fp16, bf16, dlfloat16 or none"},
    {OPT_KERNELS, "kernels", "must be reference, optimized, xnnpack, micro or any"},
    {OPT_ARITHMETIC, "arithmetic"},
    {OPT_LAYOUT, "layout", "must be NHWC or NCHW"},
    {OPT_PAD_TO, "pad_to", "must be a whole number from 1 to 1000000"},
    {OPT_MATCH, "match", "must be names or values"},
    {OPT_MAP, "map", "must be a file"},
    {OPT_SAVE_MAP, "save_map", "must be the name of a .yaml file to write"},
    {OPT_SHARD, "shard", "must be K/N with 1 <= K <= N <= 1000000, such as 1/4"},
    {OPT_TARGET, "target"},
};

bool cli_read_options(cli_app *app)
{
    app->session->options.case_name = cli_value(app, OPT_CASE);
    for (size_t i = 0; i < NNREF_COUNT(passed_on); i++) {
        size_t option = passed_on[i].option;
        const cli_option *row = &cli_options[option];
        const char *value = row->value ? cli_value(app, option) : "1", *advice = passed_on[i].advice;
        if (!cli_value(app, option))
            continue;
        if ((option == OPT_TARGET || option == OPT_ARITHMETIC) && !cli_require(app, option))
            return false;
        if (passed_on[i].between)
            value = harness_join(app->arena, &app->options[option], passed_on[i].between);
        if (!harness_set_option(app->session, passed_on[i].name, value))
            return cli_fail(app, "--%s is '%s', but %s%s", row->name, value, advice ? advice : "takes ",
                            advice ? "" : row->help);
    }
    return true;
}

bool cli_require(cli_app *app, size_t option)
{
    const cli_option *row = &cli_options[option];
    const char *value = cli_value(app, option);

    return (value && value[0]) || cli_fail(app, "--%s %s is missing: %s", row->name, row->value, row->help);
}

bool cli_open_test(cli_app *app, const nnref_case *a_case)
{
    harness_test_close(&app->test);
    return harness_test_open(&app->test, app->session, a_case) &&
           harness_bind_inputs(&app->test, &app->options[OPT_INPUT]) &&
           (!cli_value(app, OPT_STATE) || harness_load_state(&app->test, cli_value(app, OPT_STATE)));
}

bool cli_open_only_test(cli_app *app)
{
    const nnref_case *a_case = harness_load_one_case(app->session, app->operands.items[0]);

    return a_case && cli_open_test(app, a_case);
}
