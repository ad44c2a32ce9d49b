#include "harness/sut/command.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/words.h"
#include "harness/search.h"
#include "harness/sut/sut.h"

static const char *const protocols[SUT_N_PROTOCOLS] = {"plugin", "folder", "arm"};
static const char blanks[] = " \t\r\n";

/* Reads up to a blank outside quotes. Returns the rest of the text, or NULL if a quote is left open. */
static const char *read_word(const char *text, char *word)
{
    char quote = 0;

    for (; *text && (quote || !strchr(blanks, *text)); text++) {
        if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else if (*text == '\\' && quote != '\'' && text[1])
            *word++ = *++text;
        else
            *word++ = *text;
    }
    return quote ? NULL : text;
}

/* Quotes group words; nothing is expanded. The name of an existing file needs no quotes. */
static bool split(cli_app *app, const char *text, cli_list *words)
{
    if (access(text, F_OK) == 0) {
        cli_append(&app->arena, words, text);
        return true;
    }
    char *word = CLI_NEW(&app->arena, char, strlen(text) + 1);
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        text = read_word(text, word);
        if (!text)
            return cli_fail(app, "--sut has a quote that is not closed");
        cli_append(&app->arena, words, word);
        word += strlen(word) + 1;
    }
    return true;
}

static sut_protocol protocol_by_name(const cli_list *words)
{
    const char *slash = strrchr(words->items[0], '/'), *name = slash ? slash + 1 : words->items[0];

    if (cli_ends_with(name, ".so") || strstr(name, ".so."))
        return SUT_PLUGIN;
    return strcmp(name, "tosa_reference_model") == 0 || strcmp(name, "nnref-tosa-model") == 0 ? SUT_ARM : SUT_FOLDER;
}

static bool read_protocol(cli_app *app, sut_command *command)
{
    const char *text = cli_value(app, OPT_SUT_PROTOCOL);

    command->protocol = protocol_by_name(&command->words);
    for (int i = 0; text && i < SUT_N_PROTOCOLS; i++) {
        if (nnref_same_word(text, protocols[i])) {
            command->protocol = (sut_protocol)i;
            return true;
        }
    }
    return !text || cli_fail(app, "--sut-protocol is '%s', but must be plugin, folder or arm", text);
}

static bool read_timeout(cli_app *app, sut_command *command)
{
    const char *text = cli_value(app, OPT_TIMEOUT);
    char *end = NULL;

    command->seconds = text ? strtod(text, &end) : 60;
    if (!text || (command->seconds > 0 && isfinite(command->seconds) && (!*end || strcmp(end, "s") == 0)))
        return true;
    return cli_fail(app, "--timeout is '%s', but must be a number of seconds above 0", text);
}

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !cli_is_folder(path);
}

static bool is_on_path(nnref_arena *arena, const char *name)
{
    for (const char *path = getenv("PATH"); path && *path; path += strcspn(path, ":"), path += *path == ':')
        if (is_program(cli_format(arena, "%.*s/%s", (int)strcspn(path, ":"), path, name)))
            return true;
    return false;
}

/* A bare name is looked for on the PATH, and then here. */
static bool find_program(cli_app *app, const char **name)
{
    if (!strchr(*name, '/') && is_on_path(&app->arena, *name))
        return true;
    if (!is_program(*name))
        return cli_fail(app, "--sut: '%s' is not a program that can be run", *name);
    *name = strchr(*name, '/') ? *name : cli_path(&app->arena, ".", *name);
    return true;
}

/* Even loading runs the library's code, so that too is left to a worker. */
static bool find_plugin(cli_app *app, sut_command *command)
{
    const char *library = command->words.items[0];
    sut_process process = {0};

    if (command->words.count > 1)
        return cli_fail(app, "--sut: a plug-in takes no arguments, but '%s' follows it", command->words.items[1]);
    const char *self = realpath("/proc/self/exe", CLI_NEW(&app->arena, char, PATH_MAX));
    command->words = (cli_list){0};
    cli_append(&app->arena, &command->words, self ? self : app->program);
    cli_append(&app->arena, &command->words, CLI_SUT_WORKER);
    cli_append(&app->arena, &command->words, cli_path(&app->arena, strchr(library, '/') ? NULL : ".", library));
    sut_reply reply = sut_process_ask(&process, &command->words, command->seconds);
    const char *line = sut_process_last_line(&process, &app->arena);
    sut_process_stop(&process);
    return (reply.ending == SUT_ANSWERED && reply.number == 0) ||
           cli_fail(app, "--sut: cannot load the plug-in: %s", *line ? line : "it crashed or hung");
}

bool sut_read_command(cli_app *app, sut_command *command)
{
    if (!split(app, cli_value(app, OPT_SUT), &command->words))
        return false;
    if (!command->words.count)
        return cli_fail(app, "--sut is empty, but must be a plug-in or a command");
    if (!read_protocol(app, command) || !read_timeout(app, command))
        return false;
    return command->protocol == SUT_PLUGIN ? find_plugin(app, command) : find_program(app, &command->words.items[0]);
}
