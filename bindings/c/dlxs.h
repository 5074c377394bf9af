// dlxs: Sudoku and exact cover. cbindgen makes this file from bindings/c/src; don't edit it.
//
// Ownership. You free each solver and each problem, and nothing else. The library keeps no pointer
// that you give it. The strings in results belong to the solver, and last until its next search
// returns, so they may be that search's input.
//
// Arguments. Strings are UTF-8 and end in NUL. NULL is an error, except for an array of length 0
// and where a comment allows it. A call that fails changes nothing, unless its comment says so.
//
// Threads. A solver or a problem is for one thread at a time, but many may search one problem.

#ifndef DLXS_H
#define DLXS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call went. `dlxs_message` has the cause of an error.
typedef enum {
  // No error.
  DLXS_OK = 0,
  // An argument makes no sense.
  DLXS_BAD_ARGUMENT = 1,
  // The one puzzle can't be read, searched or made. Its result is set, to `DLXS_INVALID`.
  DLXS_BAD_PUZZLE = 2,
  // A bug in dlxs. The solver can still be used.
  DLXS_INTERNAL = 3,
} dlxs_error;

// What a search proved. Only NONE, UNIQUE and MULTIPLE mean that it finished.
typedef enum {
  // The puzzle can't be read, searched or made. The message says why.
  DLXS_INVALID = 0,
  // There is no solution.
  DLXS_NONE = 1,
  // There is exactly one.
  DLXS_UNIQUE = 2,
  // There are at least two.
  DLXS_MULTIPLE = 3,
  // It reached its limit, or the callback stopped it. There may be more solutions.
  DLXS_STOPPED = 4,
  // It ran out of time.
  DLXS_TIMEOUT = 5,
} dlxs_status;

// The grades of `dlxs generate --difficulty`.
typedef enum {
  // Whichever comes.
  DLXS_ANY_DIFFICULTY = 0,
  // It needs only naked singles.
  DLXS_SIMPLE = 1,
  // It needs hidden singles.
  DLXS_EASY = 2,
  // It needs pairs or locked candidates.
  DLXS_INTERMEDIATE = 3,
  // None of those finish it.
  DLXS_EXPERT = 4,
} dlxs_difficulty;

// An exact-cover problem: items, under any numbers you like, and options that hold some of them.
typedef struct dlxs_problem dlxs_problem;

// Settings, the engines' memory, and the strings of the latest results. Reuse it.
typedef struct dlxs_solver dlxs_solver;

// The result for one puzzle or problem. Its strings are never NULL.
typedef struct {
  // Look at this first.
  dlxs_status status;
  // From a count or a list, the solutions found, and else 0. UINT64_MAX means "see the text".
  uint64_t count;
  // A solution, a new puzzle, a count of any size, or "". A count that was cut short ends in "+".
  const char *text;
  // Why it is invalid; or warnings, one a line, of what was left out or assumed; or "".
  const char *message;
} dlxs_result;

// Takes a solution: the numbers of its `n` options, ascending, which last until it returns. It
// returns true to go on. It runs on the caller's thread, and must not throw, `longjmp`, free the
// solver, or change or free the problem.
typedef bool (*dlxs_visit)(void *data, const size_t *options, size_t n);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.2.0".
const char *dlxs_version(void);

// A solver with all cores and no timeout. It is never NULL.
dlxs_solver *dlxs_solver_new(void);

// Frees a solver, and the strings of its results. NULL is allowed.
void dlxs_solver_free(dlxs_solver *solver);

// Sets the most threads that search at once; 0 means one per core.
dlxs_error dlxs_set_threads(dlxs_solver *solver, size_t threads);

// Sets the time that each puzzle or problem may take; INFINITY means no timeout.
dlxs_error dlxs_set_timeout(dlxs_solver *solver, double seconds);

// Says what puzzles' texts leave open, and the rules of new puzzles, in place of any earlier
// options. `json` is an object with some of the command's options, as in
//
//     {"box": [3, 2], "variants": ["x"], "rules": "cage 3 A1 A2", "symbols": "ABCDEF"}
//
// The others are "regions", "format", "column" and the list "ignore".
dlxs_error dlxs_set_reading(dlxs_solver *solver, const char *json);

// The cause of this thread's latest error, or "". It lasts until the next one.
const char *dlxs_message(void);

// Solves a puzzle, in any text that the command reads, and tests that it is unique. The result's
// text is the solution, or one of several, in the puzzle's alphabet.
dlxs_error dlxs_solve(dlxs_solver *solver, const char *puzzle, dlxs_result *result);

// Finds only the status: whether a puzzle has no solution, one, or more.
dlxs_error dlxs_check(dlxs_solver *solver, const char *puzzle, dlxs_result *result);

// Counts a puzzle's solutions, and stops on reaching the `limit`, unless that is 0.
dlxs_error dlxs_count(dlxs_solver *solver, const char *puzzle, uint64_t limit, dlxs_result *result);

// Makes the puzzle that the command does from this seed. `size` is the number of digits, such as
// 9, and `difficulty` is a `dlxs_difficulty`.
dlxs_error dlxs_generate(dlxs_solver *solver,
                         uint64_t seed,
                         int size,
                         int difficulty,
                         dlxs_result *result);

// `dlxs_solve` for `n` puzzles, into `n` results. A bad puzzle, even NULL, is no error here: it
// gets an invalid result. Puzzles that have no rules of their own must be of one size.
dlxs_error dlxs_solve_batch(dlxs_solver *solver,
                            const char *const *puzzles,
                            size_t n,
                            dlxs_result *results);

// The same for `dlxs_check`.
dlxs_error dlxs_check_batch(dlxs_solver *solver,
                            const char *const *puzzles,
                            size_t n,
                            dlxs_result *results);

// The same for `dlxs_count`.
dlxs_error dlxs_count_batch(dlxs_solver *solver,
                            const char *const *puzzles,
                            size_t n,
                            uint64_t limit,
                            dlxs_result *results);

// Makes the command's first `n` puzzles from this seed. If it can't go on, the other results say
// why.
dlxs_error dlxs_generate_batch(dlxs_solver *solver,
                               size_t n,
                               uint64_t seed,
                               int size,
                               int difficulty,
                               dlxs_result *results);

// An empty problem. It is never NULL.
dlxs_problem *dlxs_problem_new(void);

// Frees a problem. NULL is allowed.
void dlxs_problem_free(dlxs_problem *problem);

// Adds an item that a solution holds from `least` to `most` times. 1 and 1 are usual.
dlxs_error dlxs_add_primary(dlxs_problem *problem, uint32_t item, uint32_t least, uint32_t most);

// Adds an item that a solution holds at most once, or any number of times in one colour.
dlxs_error dlxs_add_secondary(dlxs_problem *problem, uint32_t item);

// Adds an option that holds `n` items. Options are numbered from 0 as they are added; one with no
// primary item is in no solution. `colours` is NULL, or has one for each item, with 0 for none.
dlxs_error dlxs_add_option(dlxs_problem *problem,
                           const uint32_t *items,
                           const uint32_t *colours,
                           size_t n);

// Shows `visit` each solution, in a fixed order, until it returns false. It gets `data`, which may
// be NULL.
dlxs_error dlxs_cover_list(dlxs_solver *solver,
                           const dlxs_problem *problem,
                           dlxs_visit visit,
                           void *data,
                           dlxs_result *result);

// Shows `visit` any one solution, and is then `DLXS_STOPPED`. It may differ from run to run, but a
// hard problem gives it far sooner than the first of a list.
dlxs_error dlxs_cover_solve(dlxs_solver *solver,
                            const dlxs_problem *problem,
                            dlxs_visit visit,
                            void *data,
                            dlxs_result *result);

// Counts the solutions, and stops on reaching the `limit`, unless that is 0.
dlxs_error dlxs_cover_count(dlxs_solver *solver,
                            const dlxs_problem *problem,
                            uint64_t limit,
                            dlxs_result *result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DLXS_H */
