/* Reading options by name. The command line and Python's keywords both come this way. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "files/yaml/number.h"
#include "harness/session.h"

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

/* Reads one term, "ulp=2" or "ulp: 2". Returns the rest of the text, or NULL. */
static const char *parse_term(const char *text, nnref_attr *term, double *value)
{
    static const char *const names[] = {"ulp", "atol", "rtol"};

    for (size_t i = 0; i < NNREF_COUNT(names); i++) {
        const char *rest = nnref_after_word(text, names[i]);
        if (!rest || !strspn(rest, " =:"))
            continue;
        rest += strspn(rest, " =:");
        char *end = NULL;
        *value = strtod(rest, &end);
        *term = (nnref_attr){names[i], NNREF_ATTR_FLOAT, 1, value};
        return end > rest && isfinite(*value) && *value >= 0 ? end : NULL;
    }
    return NULL;
}

/* Takes the form of a case file too: {ulp: 2, atol: 1e-6}. */
static bool set_tolerance(harness_session *session, const char *text)
{
    enum { MOST_TERMS = 3 };
    static const char between[] = "{}, ";
    nnref_criterion *criterion = NNREF_NEW(&session->arena, nnref_criterion, 1);
    nnref_attr *terms = NNREF_NEW(&session->arena, nnref_attr, MOST_TERMS);
    double *values = NNREF_NEW(&session->arena, double, MOST_TERMS);
    size_t count = 0;

    if (!criterion || !terms || !values)
        return false;
    session->options.tolerance = criterion;
    criterion->mode = text;
    if (nnref_same_word(text, "auto") || nnref_same_word(text, "spec") || nnref_same_word(text, "exact"))
        return true;
    for (text += strspn(text, between); *text; text += strspn(text, between), count++) {
        text = count < MOST_TERMS ? parse_term(text, &terms[count], &values[count]) : NULL;
        if (!text)
            return false;
        for (size_t i = 0; i < count; i++)
            if (terms[i].name == terms[count].name)
                return false;
    }
    *criterion = (nnref_criterion){.mode = "tolerance", .params = terms, .n_params = count};
    return count > 0;
}

static bool set_shard(harness_session *session, const char *text)
{
    enum { MOST_SHARDS = 1000000 };
    const char *slash = strchr(text, '/');
    int64_t part = parse_amount(harness_up_to(&session->arena, text, "/"), 1000);
    int64_t parts = slash ? parse_amount(slash + 1, 1000) : -1;

    session->options.shard = (size_t)part;
    session->options.n_shards = (size_t)parts;
    return 1 <= part && part <= parts && parts <= MOST_SHARDS;
}

static bool set_strict(harness_session *session, const char *text)
{
    session->options.strict = strcmp(text, "0") != 0;
    return true;
}

static bool set_layout(harness_session *session, const char *text)
{
    session->options.layout = nnref_same_word(text, "NHWC") ? HARNESS_NHWC : HARNESS_NCHW;
    return nnref_same_word(text, "NHWC") || nnref_same_word(text, "NCHW");
}

static bool set_pad_to(harness_session *session, const char *text)
{
    enum { MOST_PADDING = 1000000 };

    session->options.pad_to = parse_amount(text, 1000);
    return 1 <= session->options.pad_to && session->options.pad_to <= MOST_PADDING;
}

static bool set_match(harness_session *session, const char *text)
{
    session->options.matches_values = nnref_same_word(text, "values");
    return session->options.matches_values || nnref_same_word(text, "names");
}

static bool set_map(harness_session *session, const char *path)
{
    session->options.map = path;
    return path[0] != '\0';
}

static bool set_save_map(harness_session *session, const char *path)
{
    session->options.save_map = path;
    return harness_is_yaml(path);
}

static bool set_arithmetic(harness_session *session, const char *text)
{
    enum { LONGEST_DESCRIPTION = 8192 };
    char *description = NNREF_NEW(&session->arena, char, LONGEST_DESCRIPTION);

    if (!description ||
        !harness_check(session, nnref_arithmetic_load(text, description, LONGEST_DESCRIPTION, &session->error)))
        return false;
    if (strcmp(text, description) != 0)
        harness_append(&session->arena, &session->sources, text);
    session->options.arithmetic = description;
    return true;
}

static bool set_option(harness_session *session, const char *name, const char *value)
{
    harness_options *options = &session->options;
    const struct {
        const char *name;
        bool (*set)(harness_session *session, const char *text); /* NULL for an option of libnnref's */
        const char **kept;
    } known[] = {
        {"tolerance", .set = set_tolerance},
        {"strict", .set = set_strict},
        {"target", .set = harness_load_target},
        {"arithmetic", .set = set_arithmetic},
        {"shard", .set = set_shard},
        {"layout", .set = set_layout},
        {"pad_to", .set = set_pad_to},
        {"match", .set = set_match},
        {"map", .set = set_map},
        {"save_map", .set = set_save_map},
        {"level", .kept = &options->level},
        {"tosa_version", .kept = &options->tosa_version},
        {"profiles", .kept = &options->profiles},
        {"extensions", .kept = &options->extensions},
        {"dim_params", .kept = &options->dim_params},
        {"compute_type", .kept = &options->compute_type},
        {"kernels", .kept = &options->kernels},
    };

    for (size_t i = 0; i < NNREF_COUNT(known); i++) {
        if (strcmp(name, known[i].name) != 0)
            continue;
        if (known[i].set)
            return known[i].set(session, value);
        *known[i].kept = value;
    }
    if (nnref_context_get_int(NULL, name) >= 0) {
        int64_t amount = parse_amount(value, strcmp(name, "max_memory") == 0 ? 1024 : 1000);
        return nnref_context_set_int(options->context, name, amount) == NNREF_OK;
    }
    nnref_status status = nnref_context_set_string(options->context, name, value);
    session->arena.failed |= status == NNREF_NO_MEMORY;
    return status == NNREF_OK;
}

bool harness_set_option(harness_session *session, const char *name, const char *value)
{
    nnref_yaml_environment callers; /* a Python program may have chosen a decimal comma */

    if (!nnref_yaml_enter(&callers))
        return harness_require_ok(session, NNREF_NO_MEMORY, "out of memory");
    bool taken = set_option(session, name, value);
    nnref_yaml_leave(&callers);
    return taken;
}
