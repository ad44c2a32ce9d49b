#include "cli/commands/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"

enum {
    ON_ONE_CASE = CMD_VALIDATE | CMD_RUN | CMD_COMPARE | CMD_EXTRACT,
    ON_CASES = ON_ONE_CASE | CMD_TEST,
    RUNNING = ON_CASES & ~CMD_VALIDATE,
    JUDGING = CMD_TEST | CMD_COMPARE,
};

const cli_option cli_options[N_OPTIONS] = {
    [OPT_CASE] = {"case", "NAME", "take only the case of this name", ON_CASES},
    [OPT_INPUT] = {"input", "NAME=FILE", "an input's values, from .npy, .pb or raw .bin; may be repeated", ON_ONE_CASE},
    [OPT_TENSOR] = {"tensor", "NAME", "a tensor that the operator makes", CMD_EXTRACT},
    [OPT_OP] = {"op", "OP...", "operators, or patterns such as 'tosa.*'; may be repeated", CMD_GENERATE},
    [OPT_OUT] = {"out", "DIR", "the folder to write to; it is made if missing",
                 CMD_TEST | CMD_RUN | CMD_EXTRACT | CMD_GENERATE, 'o'},
    [OPT_COUNT] = {"count", "N", "cases for each operator (default: enough for all its types and rules)", CMD_GENERATE},
    [OPT_SEED] = {"seed", "N", "the same seed gives the same cases everywhere (default 0)", CMD_GENERATE},
    [OPT_DTYPE] = {"dtype", "LIST", "only cases whose first input has one of these types", CMD_GENERATE},
    [OPT_FORMAT] = {"format", "F", "yaml (the default), or tosa for Arm's test folders", CMD_GENERATE},
    [OPT_PRECISE] = {"precise", NULL, "compute floats in fp64", CMD_RUN},
    [OPT_DUMP] = {"dump", NULL, "write every intermediate tensor too", CMD_RUN},
    [OPT_TOLERANCE] = {"tolerance", "T", "spec, exact, or any of ulp=N,atol=X,rtol=X", JUDGING},
    [OPT_STRICT] = {"strict", NULL, "fail on a warning", JUDGING},
    [OPT_SUT] = {"sut", "WHAT", "test another implementation: a plug-in (.so) or a command", CMD_TEST},
    [OPT_SUT_PROTOCOL] = {"sut-protocol", "P", "plugin, folder or arm; by default, chosen by its name", CMD_TEST},
    [OPT_TIMEOUT] = {"timeout", "SECONDS", "how long it may take for a case (default 60)", CMD_TEST},
    [OPT_SHRINK] = {"shrink", NULL, "reduce a failure of each cause to a case in --out (default: shrunk)", CMD_TEST},
    [OPT_LEVEL] = {"level", "LEVEL", "TOSA's level: 8K (the default) or none", ON_CASES | CMD_GENERATE},
    [OPT_PROFILE] = {"profile", "LIST", "profiles to accept: PRO-INT, PRO-FP or all (the default)",
                     ON_CASES | CMD_GENERATE},
    [OPT_EXTENSION] = {"extension", "LIST", "extensions to accept: EXT-INT16,..., none or all (the default)",
                       ON_CASES | CMD_GENERATE},
    [OPT_TARGET] = {"target", "T", "a device's profile: a name from `nnref targets`, or a file",
                    (ON_CASES & ~CMD_EXTRACT) | CMD_GENERATE},
    [OPT_DYNAMIC] = {"dynamic", NULL, "make the inputs' sizes unknown, and discard other declared shapes",
                     CMD_VALIDATE},
    [OPT_DIM_PARAMS] = {"dim-params", "P", "names for unknown sizes, as INPUT:DIM=NAME,DIM=NAME|INPUT:...",
                        ON_ONE_CASE},
    [OPT_THREADS] = {"threads", "N", "the number of threads; 0 (the default) for every core", RUNNING},
    [OPT_PLAIN] = {"plain", NULL, "use no tuned kernels; the results are the same", RUNNING},
    [OPT_MAX_MEMORY] = {"max-memory", "BYTES", "limit on tensors held, such as 512M (default: all memory)", ON_CASES},
    [OPT_MAX_WORK] = {"max-work", "STEPS", "limit on the steps of a run (default 1e13)", ON_CASES},
    [OPT_MAX_ITERATIONS] = {"max-iterations", "N", "limit on the turns of all loops (default 1e6)", ON_CASES},
    [OPT_SHARD] = {"shard", "K/N", "take only part K of N disjoint parts, counted from 1", CMD_TEST | CMD_GENERATE},
    [OPT_VERBOSE] = {"verbose", NULL, "list what passed, one by one", JUDGING, 'v'},
    [OPT_QUIET] = {"quiet", NULL, "do not list the files that passed", CMD_TEST, 'q'},
    [OPT_JUNIT] = {"junit", "FILE", "write the results as JUnit XML too", JUDGING},
    [OPT_HTML] = {"html", "FILE", "write a page with a summary and charts of the errors too", JUDGING},
    [OPT_JSON] = {"json", NULL, "print one JSON document in place of the report"},
    [OPT_HELP] = {"help", NULL, "show this help", 0, 'h'},
};

/* A whole number such as 4096, 1e13 or 1.5G, where K stands for `kilo`; -1 for anything else. */
static int64_t parse_amount(const char *text, double kilo)
{
    static const char prefixes[] = "kmgt";
    char *end = NULL;

    if (!isdigit((unsigned char)text[0]))
        return -1;
    double value = strtod(text, &end);
    const char *prefix = *end ? strchr(prefixes, nnref_lower(*end)) : NULL;
    if (prefix) {
        value = round(value * pow(kilo, (double)(prefix - prefixes + 1)));
        end++;
    }
    bool unit = kilo == 1024 && (nnref_same_word(end, "B") || (prefix && nnref_same_word(end, "iB")));
    if ((*end && !unit) || value != floor(value) || value > 0x1p63)
        return -1;
    return value == 0x1p63 ? INT64_MAX : (int64_t)value;
}

static bool read_amount(cli_app *app, size_t option, const char *name, const char *wanted)
{
    const char *text = cli_value(app, option);

    if (!text)
        return true;
    int64_t value = parse_amount(text, option == OPT_MAX_MEMORY ? 1024 : 1000);
    if (value < 0 || nnref_context_set_int(app->context, name, value) != NNREF_OK)
        return cli_fail(app, "--%s is '%s', but must be %s", cli_options[option].name, text, wanted);
    return true;
}

static bool read_words(cli_app *app, size_t option, const char *name, const char **setting)
{
    if (!app->options[option].count)
        return true;
    const char *between = option == OPT_DIM_PARAMS ? "|" : ",";
    *setting = option == OPT_LEVEL ? cli_value(app, option) : cli_join(&app->arena, &app->options[option], between);
    nnref_context *trial = cli_need(nnref_context_new(NULL));
    nnref_status status = nnref_context_set_string(trial, name, *setting);
    nnref_context_free(trial);
    return status == NNREF_OK ||
           cli_fail(app, "--%s is '%s', but takes %s", cli_options[option].name, *setting, cli_options[option].help);
}

/* Reads one term, "ulp=2" or "ulp: 2". Returns the rest of the text, or NULL. */
static const char *parse_term(nnref_arena *arena, const char *text, nnref_attr *term)
{
    static const char *const names[] = {"ulp", "atol", "rtol"};

    for (size_t i = 0; i < NNREF_COUNT(names); i++) {
        const char *rest = nnref_after_word(text, names[i]);
        if (!rest || !strspn(rest, " =:"))
            continue;
        rest += strspn(rest, " =:");
        char *end = NULL;
        double *value = CLI_NEW(arena, double, 1);
        *value = strtod(rest, &end);
        *term = (nnref_attr){names[i], NNREF_ATTR_FLOAT, 1, value};
        return end > rest && isfinite(*value) && *value >= 0 ? end : NULL;
    }
    return NULL;
}

/* Takes the form of a case file too: {ulp: 2, atol: 1e-6}. */
static bool parse_terms(nnref_arena *arena, const char *text, nnref_criterion *criterion)
{
    enum { MOST_TERMS = 3 };
    static const char between[] = "{}, ";
    nnref_attr *terms = CLI_NEW(arena, nnref_attr, MOST_TERMS);
    size_t count = 0;

    for (text += strspn(text, between); *text; text += strspn(text, between), count++) {
        text = count < MOST_TERMS ? parse_term(arena, text, &terms[count]) : NULL;
        if (!text)
            return false;
        for (size_t i = 0; i < count; i++)
            if (terms[i].name == terms[count].name)
                return false;
    }
    *criterion = (nnref_criterion){NULL, "tolerance", terms, count};
    return count > 0;
}

static bool read_tolerance(cli_app *app, cli_settings *settings)
{
    const char *text = cli_value(app, OPT_TOLERANCE);

    if (!text)
        return true;
    nnref_criterion *criterion = CLI_NEW(&app->arena, nnref_criterion, 1);
    settings->tolerance = criterion;
    criterion->mode = text;
    return nnref_same_word(text, "spec") || nnref_same_word(text, "exact") ||
           parse_terms(&app->arena, text, criterion) ||
           cli_fail(app, "--tolerance is '%s', but must be %s", text, cli_options[OPT_TOLERANCE].help);
}

static bool read_target(cli_app *app, cli_settings *settings)
{
    const char *name = cli_value(app, OPT_TARGET);

    if (name && !(cli_require(app, OPT_TARGET) && cli_load_target(app, name)))
        return false;
    settings->target = app->target;
    return true;
}

static bool read_shard(cli_app *app, cli_settings *settings)
{
    enum { MOST_SHARDS = 1000000 };
    const char *text = cli_value(app, OPT_SHARD);

    if (!text)
        return true;
    const char *slash = strchr(text, '/');
    int64_t part = parse_amount(cli_format(&app->arena, "%.*s", (int)strcspn(text, "/"), text), 1000);
    int64_t parts = slash ? parse_amount(slash + 1, 1000) : -1;
    if (part < 1 || part > parts || parts > MOST_SHARDS)
        return cli_fail(app, "--shard is '%s', but must be K/N with 1 <= K <= N <= %d, such as 1/4", text, MOST_SHARDS);
    settings->shard = (size_t)part;
    settings->n_shards = (size_t)parts;
    return true;
}

static bool read_reports(cli_app *app, cli_settings *settings)
{
    const char *junit = cli_value(app, OPT_JUNIT), *html = cli_value(app, OPT_HTML);
    cli_list named = {0};

    if (!junit && !html)
        return true;
    for (size_t i = 0; i < N_OPTIONS; i++) {
        if (i == OPT_JUNIT || i == OPT_HTML || i == OPT_JSON)
            continue;
        for (size_t k = 0; k < app->options[i].count; k++)
            cli_append(&app->arena, &named,
                       cli_format(&app->arena, "--%s%s%s", cli_options[i].name, cli_options[i].value ? " " : "",
                                  app->options[i].items[k]));
    }
    settings->charts = html != NULL;
    settings->report = cli_report_open(app, junit, html, &named);
    return settings->report != NULL;
}

bool cli_read_settings(cli_app *app, cli_settings *settings)
{
    *settings =
        (cli_settings){.strict = cli_value(app, OPT_STRICT) != NULL, .dynamic = cli_value(app, OPT_DYNAMIC) != NULL};
    nnref_context_set_int(app->context, "plain", cli_value(app, OPT_PLAIN) != NULL);
    return read_amount(app, OPT_THREADS, "threads", "a whole number from 0 to 1024") &&
           read_amount(app, OPT_MAX_MEMORY, "max_memory", "a number of bytes, such as 512M or 2G") &&
           read_amount(app, OPT_MAX_WORK, "max_work", "a whole number, such as 1e13 or 50G") &&
           read_amount(app, OPT_MAX_ITERATIONS, "max_iterations", "a whole number, such as 1e6 or 10k") &&
           read_words(app, OPT_LEVEL, "level", &settings->level) &&
           read_words(app, OPT_DIM_PARAMS, "dim_params", &settings->dim_params) &&
           read_words(app, OPT_PROFILE, "profiles", &settings->profiles) &&
           read_words(app, OPT_EXTENSION, "extensions", &settings->extensions) && read_tolerance(app, settings) &&
           read_shard(app, settings) && read_target(app, settings) && read_reports(app, settings);
}

bool cli_require(cli_app *app, size_t option)
{
    const cli_option *row = &cli_options[option];
    const char *value = cli_value(app, option);

    return (value && value[0]) || cli_fail(app, "--%s %s is missing: %s", row->name, row->value, row->help);
}
