/* Tries the vectors on each mutant whose number is on standard input, and prints a line for it:
 *
 *   NUMBER survived TRIALS        or        NUMBER CHECK failed|crashed|hung FILE CASE
 *
 * The vectors are loaded once. A run without any mutant, which must pass, notes the trials in which each would change a
 * comparison; only those are run again, in a child process. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../unit/disguises.h"
#include "../unit/fixes.h"
#include "../unit/vector_checks.h"
#include "mutants.h"

enum { MOST_SECONDS = 1 }; /* of processor time, for one trial */

static bool fixes_cure(const nnref_case *c)
{
    check_vector_fixes(c); /* outside a test, cmocka exits on a failure */
    return true;
}

static bool disguises_agree(const nnref_case *c)
{
    disguise_tally tally = {0};

    try_disguises(c, &tally);
    return tally.faults == 0;
}

static const struct {
    const char *name;
    bool (*passes)(const nnref_case *c);
    int most_trials; /* for one mutant */
} checks[] = {
    {"stated", vector_holds, UINT16_MAX},
    {"reports", vector_reports_as_it_says, UINT16_MAX},
    {"inferred", vector_shapes_are_inferred, UINT16_MAX},
    {"fixes", fixes_cure, UINT16_MAX},
    {"unknown-sizes", disguises_agree, 100}, /* each takes 42 validations */
};

/* One check of one vector. */
typedef struct trial {
    uint16_t check, vector;
} trial;

typedef struct trials {
    trial *at;
    size_t count;
    int by_check[NNREF_COUNT(checks)];
} trials;

static const nnref_case *vectors[UINT16_MAX + 1];

static uint32_t hash_of(const char *name)
{
    uint32_t hash = 0;

    for (; *name; name++)
        hash = (hash + (unsigned char)*name) * 2654435761U;
    return hash;
}

/* This order mixes the operators, and is the same in any file system. */
static int by_hash(const void *a, const void *b)
{
    const nnref_case *x = *(const nnref_case *const *)a, *y = *(const nnref_case *const *)b;
    uint32_t left = hash_of(x->name), right = hash_of(y->name);

    return left != right ? (left > right) - (left < right) : strcmp(x->path, y->path);
}

static void give_up(const char *why)
{
    fprintf(stderr, "trials: %s\n", why);
    exit(2);
}

static bool passes(trial t)
{
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {MOST_SECONDS}}, NULL);
    bool passed = checks[t.check].passes(vectors[t.vector]);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    return passed;
}

static void add(trials *list, trial t)
{
    if (list->by_check[t.check]++ >= checks[t.check].most_trials)
        return;
    if (!(list->count & (list->count - 1))) {
        trial *grown = realloc(list->at, (2 * list->count + 1) * sizeof *grown);
        if (!grown)
            give_up("no memory");
        list->at = grown;
    }
    list->at[list->count++] = t;
}

static void survey(const int *mutants, size_t count, trials *lists)
{
    for (trial t = {0}; t.check < NNREF_COUNT(checks); t.check++) {
        for (t.vector = 0; vectors[t.vector]; t.vector++) {
            for (size_t i = 0; i < count; i++)
                mutant_matters[mutants[i]] = false;
            if (!passes(t))
                give_up("a vector fails without any mutant");
            for (size_t i = 0; i < count; i++)
                if (mutant_matters[mutants[i]])
                    add(&lists[i], t);
        }
    }
}

/* Before each trial it notes in a file which one that is, for the parent to read after a crash. */
static void run_child(int mutant, const trials *list, int progress)
{
    if (!freopen("/dev/null", "w", stderr))
        abort();
    active_mutant = mutant;
    for (size_t i = 0; i < list->count; i++)
        if (pwrite(progress, &list->at[i], sizeof(trial), 0) < 0 || !passes(list->at[i]))
            _exit(UINT8_MAX); /* as cmocka does */
    _exit(0);
}

static void try_mutant(int mutant, const trials *list, int progress)
{
    int status = 0;
    trial last = {0};

    if (ftruncate(progress, 0) != 0 || fflush(stdout) != 0)
        give_up("cannot write");
    pid_t child = fork();
    if (child == 0)
        run_child(mutant, list, progress);
    if (child < 0 || waitpid(child, &status, 0) != child)
        give_up("cannot start a process");
    if (status == 0) {
        printf("%d survived %zu\n", mutant, list->count);
        return;
    }
    if (pread(progress, &last, sizeof last, 0) != sizeof last)
        give_up("a process ended before its first trial");
    const char *how = WIFEXITED(status) && WEXITSTATUS(status) == UINT8_MAX  ? "failed"
                      : WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM ? "hung"
                                                                             : "crashed";
    const nnref_case *c = vectors[last.vector];
    printf("%d %s %s %s %s\n", mutant, checks[last.check].name, how, c->path, c->name);
}

int main(void)
{
    static int mutants[MOST_MUTANTS];
    static trials lists[MOST_MUTANTS];
    FILE *progress = tmpfile();
    size_t count = 0, n_vectors = 0;

    for (char line[32]; count < MOST_MUTANTS && fgets(line, sizeof line, stdin); count++)
        mutants[count] = (int)(strtoul(line, NULL, 10) % MOST_MUTANTS);
    if (!progress || vectors_load(NULL) != 0 || vectors_at(UINT16_MAX))
        give_up("cannot load the vectors");
    while ((vectors[n_vectors] = vectors_at(n_vectors)))
        n_vectors++;
    qsort((void *)vectors, n_vectors, sizeof(void *), by_hash);
    survey(mutants, count, lists);
    for (size_t i = 0; i < count; i++)
        try_mutant(mutants[i], &lists[i], fileno(progress));
    return fclose(progress);
}
