// Errors and edge cases. It is both C and C++, to show that the header is.

#include <assert.h>
#include <math.h>
#include <string.h>

#include "dlxs.h"

#define OK(call) assert((call) == DLXS_OK)
#define BAD(call, cause) assert((call) == DLXS_BAD_ARGUMENT && strstr(dlxs_message(), cause))

#define SMALL "...22.....4..3.."
#define EMPTY "................"
#define CLASSIC "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define LINE "\"line\": [{\"lines\": [[\"R1C1\", \"R2C2\"]], \"outlineC\": \"#00FF00\"}]"
#define ROW "[{}, {}, {}, {}]"
#define DRAWN "{\"size\": 4, \"grid\": [" ROW "," ROW "," ROW "," ROW "], " LINE "}"

static dlxs_solver *solver;
static dlxs_result result;

static bool is(dlxs_status status, uint64_t count, const char *text) {
    return result.status == status && result.count == count && !strcmp(result.text, text);
}

static void bad_arguments(void) {
    const char *puzzles[] = {SMALL};
    dlxs_solver_free(NULL);
    dlxs_problem_free(NULL);
    BAD(dlxs_solve(NULL, SMALL, &result), "`solver` is NULL");
    BAD(dlxs_check(solver, SMALL, NULL), "`results` is NULL");
    BAD(dlxs_count_batch(solver, NULL, 1, 0, &result), "`puzzles` is NULL");
    BAD(dlxs_solve_batch(solver, puzzles, (size_t)-1, &result), "elements");
    BAD(dlxs_set_threads(NULL, 1), "NULL");
    BAD(dlxs_set_timeout(solver, -1), "timeout");
    BAD(dlxs_set_timeout(solver, NAN), "timeout");
    BAD(dlxs_set_reading(solver, NULL), "NULL");
    BAD(dlxs_set_reading(solver, "\xff"), "UTF-8");
    BAD(dlxs_set_reading(solver, "{\"varients\": []}"), "varients");
    BAD(dlxs_set_reading(solver, "{\"box\": [9, 9]}"), "box");
    BAD(dlxs_generate(solver, 1, 9, 5, &result), "difficulty 5");
    BAD(dlxs_generate(solver, 1, 9, -1, &result), "difficulty -1");
    BAD(dlxs_generate(solver, 1, 9, DLXS_EASY, NULL), "NULL");
    const int sizes[] = {INT32_MIN, -9, 0, 7, 8 * 8, 27, INT32_MAX};
    for (int i = 0; i < 7; i++) BAD(dlxs_generate(solver, 1, sizes[i], 0, &result), "size");
    OK(dlxs_solve_batch(solver, NULL, 0, NULL));
    OK(dlxs_generate_batch(solver, 0, 1, 9, DLXS_ANY_DIFFICULTY, NULL));
}

static void lone_puzzles(void) {
    OK(dlxs_solve(solver, "1 . | . 4\n. 4 | . .\n2 . | . 3\n. 3 | . 1\n", &result));
    assert(result.status == DLXS_UNIQUE && !*result.message);
    OK(dlxs_check(solver, "11..............", &result));
    assert(is(DLXS_NONE, 0, ""));
    assert(dlxs_check(solver, "1..4", &result) == DLXS_BAD_PUZZLE && is(DLXS_INVALID, 0, ""));
    assert(*result.message && !strcmp(result.message, dlxs_message()));
    assert(dlxs_solve(solver, NULL, &result) == DLXS_BAD_PUZZLE && strstr(dlxs_message(), "NULL"));
    // A result is the next search's input.
    OK(dlxs_generate(solver, 7, 6, DLXS_EASY, &result));
    OK(dlxs_solve(solver, result.text, &result));
    assert(result.status == DLXS_UNIQUE && strlen(result.text) == 36);
}

static void bad_records_cost_no_other_its_answer(void) {
    // Neither a bad record nor one with its own rules fixes the size.
    const char *puzzles[] = {NULL, "\xff", "", CLASSIC "; cage 8 A1 A2", EMPTY, CLASSIC};
    const char *causes[] = {"NULL", "UTF-8", "puzzle", "", "", "16"};
    dlxs_result all[6];
    OK(dlxs_check_batch(solver, puzzles, 6, all));
    assert(all[3].status == DLXS_UNIQUE && all[4].status == DLXS_MULTIPLE);
    for (int i = 0; i < 6; i++) {
        assert((all[i].status == DLXS_INVALID) == !!*causes[i] && strstr(all[i].message, causes[i]));
    }
    OK(dlxs_set_reading(solver, "{\"variants\": [\"jigsaw\"]}"));
    const char *jigsaws[] = {CLASSIC, "1...............|1112312233423444"};
    OK(dlxs_check_batch(solver, jigsaws, 2, all));
    assert(all[0].status == DLXS_INVALID && all[1].status != DLXS_INVALID);
}

static void rules_are_never_lost_in_silence(void) {
    assert(dlxs_count(solver, DRAWN, 0, &result) == DLXS_BAD_PUZZLE);
    OK(dlxs_set_reading(solver, "{\"ignore\": [\"drawings\"]}"));
    OK(dlxs_count(solver, DRAWN, 0, &result));
    assert(is(DLXS_MULTIPLE, 288, "288") && strstr(result.message, "not applied"));
}

static void counts_say_whether_they_finished(void) {
    char empty[16 * 16 + 1] = {0};
    OK(dlxs_count(solver, EMPTY, 289, &result));
    assert(is(DLXS_MULTIPLE, 288, "288"));
    OK(dlxs_count(solver, EMPTY, 288, &result));
    assert(is(DLXS_STOPPED, 288, "288+"));
    OK(dlxs_count(solver, CLASSIC, 1, &result));
    assert(is(DLXS_STOPPED, 1, "1+"));
    memset(empty, '.', 16 * 16);
    OK(dlxs_set_timeout(solver, 0.01));
    OK(dlxs_count(solver, empty, 0, &result));
    assert(result.status == DLXS_TIMEOUT && strchr(result.text, '+'));
    OK(dlxs_set_timeout(solver, INFINITY));
}

static void every_puzzle_that_is_not_made_says_why(void) {
    dlxs_result all[3];
    OK(dlxs_set_timeout(solver, 0));
    OK(dlxs_generate_batch(solver, 3, 1, 25, DLXS_ANY_DIFFICULTY, all));
    for (int i = 0; i < 3; i++) assert(all[i].status == DLXS_TIMEOUT && !*all[i].text);
    OK(dlxs_set_timeout(solver, INFINITY));
    OK(dlxs_set_reading(solver, "{\"rules\": \"cage 99 A1 A2\"}"));
    assert(dlxs_generate(solver, 1, 4, DLXS_ANY_DIFFICULTY, &result) == DLXS_BAD_PUZZLE);
}

// Adds a solution to `seen`, as the bit of its set of options.
static bool collect(void *seen, const size_t *options, size_t n) {
    unsigned set = 0;
    while (n--) set |= 1u << options[n];
    *(unsigned *)seen |= 1u << set;
    return true;
}

static bool search_and_stop(void *data, const size_t *options, size_t n) {
    (void)data, (void)options, (void)n;
    OK(dlxs_solve(solver, SMALL, &result));
    return false;
}

static void covers(void) {
    dlxs_problem *problem = dlxs_problem_new();
    const uint32_t items[] = {7, UINT32_MAX, 8}, twice[] = {7, 7};
    const uint32_t red[] = {0, 1}, blue[] = {0, 2};
    unsigned seen = 0;
    OK(dlxs_add_primary(problem, 7, 1, 2));
    OK(dlxs_add_secondary(problem, UINT32_MAX));
    OK(dlxs_cover_solve(solver, problem, collect, &seen, &result));
    assert(is(DLXS_NONE, 0, "") && !seen);

    BAD(dlxs_add_primary(problem, 8, 2, 1), "bound");
    BAD(dlxs_add_secondary(problem, 7), "twice");
    BAD(dlxs_add_secondary(NULL, 9), "NULL");
    BAD(dlxs_add_option(problem, items, NULL, 3), "8 has not been declared");
    BAD(dlxs_add_option(problem, twice, NULL, 2), "twice");
    BAD(dlxs_add_option(problem, items, red + 1, 1), "primary");
    BAD(dlxs_add_option(problem, NULL, NULL, 1), "NULL");
    BAD(dlxs_cover_list(solver, problem, NULL, NULL, &result), "`visit` is NULL");
    BAD(dlxs_cover_list(solver, problem, collect, NULL, NULL), "`result` is NULL");
    BAD(dlxs_cover_solve(NULL, problem, collect, NULL, &result), "`solver` is NULL");
    BAD(dlxs_cover_count(solver, NULL, 0, &result), "`problem` is NULL");

    OK(dlxs_add_option(problem, items, red, 2));
    OK(dlxs_add_option(problem, items, blue, 2));
    OK(dlxs_add_option(problem, items, red, 2));
    OK(dlxs_add_option(problem, NULL, NULL, 0));
    // Any one option, or the two red ones.
    const unsigned all = 1u << 1 | 1u << 2 | 1u << 4 | 1u << 5;
    OK(dlxs_cover_solve(solver, problem, collect, &seen, &result));
    assert(result.status == DLXS_STOPPED && (seen & all));
    OK(dlxs_cover_list(solver, problem, collect, &seen, &result));
    assert(is(DLXS_MULTIPLE, 4, "4") && seen == all);
    OK(dlxs_cover_list(solver, problem, search_and_stop, NULL, &result));
    assert(is(DLXS_STOPPED, 1, "1+"));
    OK(dlxs_cover_count(solver, problem, 3, &result));
    assert(is(DLXS_STOPPED, 3, "3+"));
    dlxs_problem_free(problem);
}

static bool go_on(void *data, const size_t *options, size_t n) {
    (void)data, (void)options, (void)n;
    return true;
}

static void covers_past_64_bits(void) {
    dlxs_problem *problem = dlxs_problem_new();
    for (uint32_t item = 0; item < 70; item++) {
        OK(dlxs_add_primary(problem, item, 0, 1));
        OK(dlxs_add_option(problem, &item, NULL, 1));
    }
    OK(dlxs_cover_count(solver, problem, 0, &result));
    assert(is(DLXS_MULTIPLE, UINT64_MAX, "1180591620717411303424"));
    OK(dlxs_set_timeout(solver, 0.01));
    OK(dlxs_cover_list(solver, problem, go_on, NULL, &result));
    assert(result.status == DLXS_TIMEOUT && strchr(result.text, '+'));
    dlxs_problem_free(problem);
}

int main(void) {
    void (*tests[])(void) = {
        bad_arguments,
        lone_puzzles,
        bad_records_cost_no_other_its_answer,
        rules_are_never_lost_in_silence,
        counts_say_whether_they_finished,
        every_puzzle_that_is_not_made_says_why,
        covers,
        covers_past_64_bits,
    };
    assert(!*dlxs_message() && strchr(dlxs_version(), '.'));
    for (size_t i = 0; i < 2 * sizeof tests / sizeof *tests; i++) {
        solver = dlxs_solver_new();
        OK(dlxs_set_threads(solver, 1 + i % 2));
        tests[i / 2]();
        dlxs_solver_free(solver);
    }
    return 0;
}
