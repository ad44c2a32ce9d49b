/* Reading the command line by a table of options. */
#include <getopt.h>
#include <string.h>

#include "cli/app.h"

enum { OPERAND = 1, FIRST_OPTION = 256 }; /* what getopt_long() returns */

static bool takes(const cli_syntax *syntax, const cli_option *option)
{
    return !option->commands || (option->commands & syntax->command);
}

static bool value_is_optional(const cli_option *option)
{
    return option->value && option->value[0] == '[';
}

static const struct option *long_options(nnref_arena *arena, const cli_syntax *syntax)
{
    struct option *table = NNREF_NEW(arena, struct option, syntax->n_options + 1);

    for (size_t i = 0; table && i < syntax->n_options; i++) {
        const cli_option *option = &syntax->options[i];
        table[i] = (struct option){option->name, no_argument, NULL, FIRST_OPTION + (int)i};
        if (option->value)
            table[i].has_arg = value_is_optional(option) ? optional_argument : required_argument;
    }
    return table;
}

static const char *short_options(nnref_arena *arena, const cli_syntax *syntax)
{
    const char *letters = "-:"; /* keep operands in order, and leave the messages to us */

    for (size_t i = 0; i < syntax->n_options; i++)
        if (syntax->options[i].letter)
            letters = nnref_arena_printf(arena, "%s%c%s", letters, syntax->options[i].letter,
                                         syntax->options[i].value ? ":" : "");
    return letters;
}

static size_t option_of(const cli_syntax *syntax, int code)
{
    for (size_t i = 0; i < syntax->n_options; i++)
        if (code == FIRST_OPTION + (int)i || (code && code == syntax->options[i].letter))
            return i;
    return NNREF_NOT_FOUND;
}

static bool refuse(cli_app *app, const cli_syntax *syntax, const char *argument)
{
    size_t known = option_of(syntax, optopt);

    if (known != NNREF_NOT_FOUND) {
        const cli_option *option = &syntax->options[known];
        if (option->value)
            return cli_fail(app, "--%s needs a value: %s", option->name, option->value);
        return cli_fail(app, "--%s takes no value", option->name);
    }
    argument = harness_up_to(app->arena, argument, "=");
    nnref_guess guess = {.word = argument + strspn(argument, "-")};
    for (size_t i = 0; i < syntax->n_options; i++)
        if (takes(syntax, &syntax->options[i]))
            nnref_guess_offer(&guess, syntax->options[i].name);
    return cli_fail(app, "unknown option %s; the nearest is --%s. See `%s --help`", argument, guess.best, syntax->name);
}

bool cli_parse(cli_app *app, const cli_syntax *syntax, int argc, char **argv)
{
    const struct option *longs = long_options(app->arena, syntax);
    const char *shorts = short_options(app->arena, syntax);

    app->options = NNREF_NEW(app->arena, harness_list, syntax->n_options);
    if (harness_failed(app->session))
        return false;
    for (int code, at = optind; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1; at = optind) {
        size_t index = option_of(syntax, code);
        if (code == OPERAND)
            harness_append(app->arena, &app->operands, optarg);
        else if (index == NNREF_NOT_FOUND)
            return refuse(app, syntax, argv[at]);
        else if (!takes(syntax, &syntax->options[index]))
            return cli_fail(app, "`%s` does not take --%s", syntax->name, syntax->options[index].name);
        else
            harness_append(app->arena, &app->options[index], optarg ? optarg : "");
    }
    for (int i = optind; i < argc; i++)
        harness_append(app->arena, &app->operands, argv[i]);
    return !harness_failed(app->session);
}

const char *cli_value(const cli_app *app, size_t option)
{
    const harness_list *values = &app->options[option];

    return values->count ? values->items[values->count - 1] : NULL;
}

void cli_print_options(cli_app *app, const cli_syntax *syntax)
{
    enum { COLUMN = 24 };

    for (size_t i = 0; i < syntax->n_options; i++) {
        const cli_option *option = &syntax->options[i];
        if (!takes(syntax, option))
            continue;
        const char *letter = option->letter ? nnref_arena_printf(app->arena, "-%c, ", option->letter) : "";
        const char *gap = option->value && !value_is_optional(option) ? " " : "";
        const char *form =
            nnref_arena_printf(app->arena, "%s--%s%s%s", letter, option->name, gap, option->value ? option->value : "");
        if (strlen(form) > COLUMN) {
            report_line(&app->out, "  %s", form);
            form = "";
        }
        report_line(&app->out, "  %-*s %s", COLUMN, form, option->help);
    }
}
