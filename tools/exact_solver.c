/* Solves Ultimate by trying every move: a check on the review that reaches further than
 * tools/brute_force.py can. It shares no code with the game. See exact_solver.py.
 *
 * A set of squares, or of boards, is nine bits. Side 0 is the one whose win is in question. */

#include <stdint.h>
#include <string.h>

enum { NO, YES, UNKNOWN };
enum { ALL = 511, ANYWHERE = 9, NEVER = 99, NO_LIMIT = 41, SLOTS = 1 << 22 };

typedef struct {
    uint16_t squares[2][9], won[2], closed;
    int target;
} Grid;

typedef struct {
    uint64_t key;
    int too_few, enough; /* Turns. */
} Known;

static const int ROWS[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                               {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
static uint8_t marks_to_take[512][512]; /* By a side's squares, and then the other's. */
static Known known[SLOTS];
static long long positions_left;

static int has_row(int set) { return marks_to_take[set][0] == 0; }

void start(void) {
    memset(marks_to_take, NEVER, sizeof marks_to_take);
    for (int row = 0; row < 8; row++) {
        int bits = 1 << ROWS[row][0] | 1 << ROWS[row][1] | 1 << ROWS[row][2];
        for (int ours = 0; ours <= ALL; ours++)
            for (int theirs = 0; theirs <= ALL; theirs++) {
                int marks = __builtin_popcount(bits & ~ours);
                if (!(bits & theirs) && marks < marks_to_take[ours][theirs])
                    marks_to_take[ours][theirs] = marks;
            }
    }
}

static Grid after(Grid grid, int side, int move) {
    int board = move / 9, square = move % 9;
    grid.squares[side][board] |= 1 << square;
    if (has_row(grid.squares[side][board])) grid.won[side] |= 1 << board;
    if (grid.won[side] >> board & 1 || (grid.squares[0][board] | grid.squares[1][board]) == ALL) {
        grid.closed |= 1 << board;
        grid.squares[0][board] = grid.squares[1][board] = 0;
    }
    grid.target = grid.closed >> square & 1 ? ANYWHERE : square;
    return grid;
}

static int need(const Grid *grid, int side, int board) {
    return marks_to_take[grid->squares[side][board]][grid->squares[!side][board]];
}

/* The fewest marks that would give this side three boards in a row. */
static int marks_to_win(const Grid *grid, int side) {
    int each[9], fewest = NEVER;
    for (int b = 0; b < 9; b++)
        each[b] = grid->won[side] >> b & 1 ? 0 : grid->closed >> b & 1 ? NEVER : need(grid, side, b);
    for (int row = 0; row < 8; row++) {
        int marks = each[ROWS[row][0]] + each[ROWS[row][1]] + each[ROWS[row][2]];
        if (marks < fewest) fewest = marks;
    }
    return fewest;
}

static uint64_t key_of(const Grid *grid, int side) {
    uint64_t key = (uint64_t)grid->won[0] << 23 | grid->won[1] << 14 | grid->closed << 5;
    key |= grid->target << 1 | side;
    for (int b = 0; b < 9; b++) {
        key *= 0x9E3779B97F4A7C15u;
        key ^= key >> 32 ^ (grid->squares[0][b] << 9 | grid->squares[1][b]);
    }
    return key * 0x9E3779B97F4A7C15u;
}

/* Whether side 0 wins within `turns` of its own moves, with `side` to move. */
static int wins(const Grid *grid, int side, int turns) {
    if (has_row(grid->won[0])) return YES;
    if (has_row(grid->won[1]) || marks_to_win(grid, 0) > turns) return NO;
    uint64_t key = key_of(grid, side);
    Known *slot = &known[key >> 42], entry = slot->key == key ? *slot : (Known){key, 0, NEVER};
    if (turns <= entry.too_few) return NO;
    if (turns >= entry.enough) return YES;
    if (--positions_left < 0) return UNKNOWN;

    /* The order only saves time: moves that get nearer, and leave the other side least, first. */
    Grid next[81];
    int rank[81], count = 0;
    for (int b = 0; b < 9; b++) {
        if (grid->closed >> b & 1 || (grid->target != ANYWHERE && grid->target != b)) continue;
        for (int square = 0; square < 9; square++) {
            if ((grid->squares[0][b] | grid->squares[1][b]) >> square & 1) continue;
            Grid *it = &next[count];
            *it = after(*grid, side, 9 * b + square);
            int ours = marks_to_win(it, side), theirs = marks_to_win(it, !side), to = it->target;
            int danger = to == ANYWHERE ? 8 : 4 * (need(it, !side, to) == 1);
            int behind = (ours < 9 ? ours : 9) - (theirs < 9 ? theirs : 9);
            rank[count++] = ours ? 2 * behind + danger : -NEVER;
        }
    }
    int hope = side == 0 ? YES : NO, result = !hope;
    for (int tried = 0; tried < count && result != hope; tried++) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (rank[i] < rank[best]) best = i;
        rank[best] = NEVER;
        result = wins(&next[best], !side, turns - (side == 0 && turns < NO_LIMIT));
        if (result == UNKNOWN) return UNKNOWN;
    }
    if (result == YES) entry.enough = turns;
    else entry.too_few = turns;
    *slot = entry;
    return result;
}

/* Whether X (0) or O (1) can force a win after these moves. */
int can_win(const uint8_t *moves, int count, int mark, int turns, long long positions) {
    Grid grid = {.target = ANYWHERE};
    for (int i = 0; i < count; i++) grid = after(grid, i % 2 != mark, moves[i]);
    positions_left = positions;
    return wins(&grid, count % 2 != mark, turns);
}
