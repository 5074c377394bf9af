// Prints what the command would, for the check to compare.
//
//     answers READING solve|check|count <puzzles, one a line
//     answers READING generate N SEED SIZE DIFFICULTY

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dlxs.h"

enum { MOST = 10000 };

static char input[1 << 20];
static const char *puzzles[MOST];
static dlxs_result results[MOST];

static size_t read_lines(void) {
    size_t n = 0;
    if (!fread(input, 1, sizeof input - 1, stdin)) return 0;
    for (char *line = strtok(input, "\n"); line && n < MOST; line = strtok(NULL, "\n")) {
        puzzles[n++] = line;
    }
    return n;
}

static dlxs_error run(dlxs_solver *solver, const char *job, size_t n) {
    if (!strcmp(job, "solve")) return dlxs_solve_batch(solver, puzzles, n, results);
    if (!strcmp(job, "check")) return dlxs_check_batch(solver, puzzles, n, results);
    return dlxs_count_batch(solver, puzzles, n, 0, results);
}

int main(int argc, char **argv) {
    const char *words[] = {"invalid", "none", "unique", "multiple", "stopped", "timeout"};
    size_t n = argc == 7 ? (size_t)atoi(argv[3]) : read_lines();
    dlxs_solver *solver = dlxs_solver_new();
    dlxs_error error = dlxs_set_reading(solver, argv[1]);
    if (!error && argc == 7) {
        uint64_t seed = strtoull(argv[4], NULL, 10);
        error = dlxs_generate_batch(solver, n, seed, atoi(argv[5]), atoi(argv[6]), results);
    } else if (!error) {
        error = run(solver, argv[2], n);
    }
    if (error) fprintf(stderr, "%s\n", dlxs_message());
    for (size_t i = 0; !error && i < n; i++) {
        puts(*results[i].text ? results[i].text : words[results[i].status]);
    }
    dlxs_solver_free(solver);
    return error;
}
