#include <stdio.h>

#include "dlxs.h"

int main(void) {
    const char *puzzles[] = {
        "...22.....4..3..",
        "................; cage 3 A1 A2",
        "................; cage 3 A1 E5",
    };
    dlxs_result results[3];
    dlxs_solver *solver = dlxs_solver_new();
    dlxs_error error = dlxs_solve_batch(solver, puzzles, 3, results);
    if (error) fprintf(stderr, "%s\n", dlxs_message());
    for (int i = 0; !error && i < 3; i++) {
        if (results[i].status == DLXS_UNIQUE) puts(results[i].text);
        if (results[i].status == DLXS_MULTIPLE) puts("several solutions");
        if (*results[i].message) puts(results[i].message);
    }
    dlxs_solver_free(solver);
    return error;
}
