#include "formats/common/tree.h"

#include <glib.h>
#include <string.h>

#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

typedef struct {
    char text[TREE_LABEL_SIZE];
} Label;

/* What the file says of one position on the way. Comments and labels go out with the next line. */
typedef struct {
    Buffer comment;
    Label label;
    Label *marks; /* NULL, or by cell the label that a move there will have */
} Step;

struct Tree {
    Sink *sink;
    Board *board;
    SourceLine line;
    bool lone_game;
    bool unreported;  /* the board holds moves that no line has shown */
    size_t bad_depth; /* steps taken into a bad branch */
    Step steps[MAX_PLIES + 1];
};

Tree *tree_create(Sink *sink)
{
    Tree *tree = g_new0(Tree, 1);
    tree->sink = sink;
    tree->board = &sink->board;
    return tree;
}

void tree_destroy(Tree *tree)
{
    for (int ply = 0; ply <= MAX_PLIES; ply++) {
        buffer_free(&tree->steps[ply].comment);
        g_free(tree->steps[ply].marks);
    }
    g_free(tree);
}

static Step *current_step(Tree *tree)
{
    return &tree->steps[tree->board->moves.count];
}

static void clear_step(Step *step)
{
    buffer_clear(&step->comment);
    step->label.text[0] = '\0';
    g_free(step->marks);
    step->marks = NULL;
}

void tree_begin(Tree *tree, const SourceLine *first, bool lone_game)
{
    board_init(tree->board, first->game);
    tree->line = *first;
    tree->lone_game = lone_game;
    tree->unreported = false;
    tree->bad_depth = 0;
    clear_step(current_step(tree));
}

size_t tree_depth(const Tree *tree)
{
    return (size_t)tree->board->moves.count + tree->bad_depth;
}

bool tree_in_bad_branch(const Tree *tree)
{
    return tree->bad_depth > 0;
}

static bool report_line(Tree *tree, Error *err)
{
    const char *comments[MAX_PLIES + 1];
    const char *labels[MAX_PLIES + 1];
    int count = tree->board->moves.count;
    for (int ply = 0; ply <= count; ply++) {
        const Step *step = &tree->steps[ply];
        if (!buffer_check(&step->comment, err))
            return false;
        comments[ply] = step->comment.size ? buffer_text(&step->comment) : NULL;
        labels[ply] = step->label.text[0] ? step->label.text : NULL;
    }

    SourceLine line = tree->line;
    line.comments = comments;
    line.labels = labels;
    size_t reported = tree->sink->counts.lines;
    if (!sink_board(tree->sink, &line, err))
        return false;
    tree->unreported = false;
    tree->line = (SourceLine){ .game = line.game };
    if (tree->sink->counts.lines == reported)
        return true;

    tree->line.shared_plies = count;
    for (int ply = 0; ply <= count; ply++) {
        buffer_clear(&tree->steps[ply].comment);
        tree->steps[ply].label.text[0] = '\0';
    }
    return true;
}

bool tree_back_to(Tree *tree, size_t depth, Error *err)
{
    size_t count = (size_t)tree->board->moves.count;
    tree->bad_depth = depth > count ? depth - count : 0;
    if (depth >= count)
        return true;
    if (tree->unreported && !report_line(tree, err))
        return false;
    while ((size_t)tree->board->moves.count > depth)
        board_undo(tree->board);
    if ((size_t)tree->line.shared_plies > depth)
        tree->line.shared_plies = (int)depth;
    return true;
}

bool tree_end(Tree *tree, bool judge, Error *err)
{
    if (judge)
        tree->line.outcome = board_outcome(tree->board);
    return !tree->unreported || report_line(tree, err);
}

bool tree_refuse(Tree *tree, const char *cause, Error *err)
{
    if (tree->bad_depth++ > 0)
        return true;
    tree->line.outcome = OUTCOME_UNFINISHED;
    tree->unreported &= !tree->lone_game;
    const MoveList *moves = &tree->board->moves;
    if (tree->lone_game || moves->count == 0)
        return sink_bad(tree->sink, cause, err);

    Error located;
    error_write(&located, "%s (after %s)", cause, moves_text(moves->cells, moves->count).text);
    return sink_bad(tree->sink, located.message, err);
}

bool tree_play(Tree *tree, Cell cell, Error *err)
{
    if (tree->bad_depth > 0)
        return tree_refuse(tree, "", err);
    const Step *parent = current_step(tree);
    Error cause;
    if (!replay_move(tree->board, cell, &cause))
        return tree_refuse(tree, cause.message, err);

    Step *step = current_step(tree);
    clear_step(step);
    if (parent->marks)
        step->label = parent->marks[cell];
    tree->unreported = true;
    return true;
}

void tree_comment(Tree *tree, const char *text)
{
    text += strspn(text, " \t\r\n\b");
    if (tree->bad_depth > 0 || !*text)
        return;
    Buffer *comment = &current_step(tree)->comment;
    if (comment->size > 0)
        buffer_append_char(comment, '\n');
    /* RenLib and Yixin break lines with a backspace; other control characters could drive a terminal. */
    for (; *text; text++) {
        if (*text == '\n' || *text == '\b' || (*text == '\r' && text[1] != '\n'))
            buffer_append_char(comment, '\n');
        else if ((uint8_t)*text >= ' ' || *text == '\t')
            buffer_append_char(comment, *text);
    }
    while (comment->size > 0 && strchr(" \t\n", comment->data[comment->size - 1]))
        buffer_truncate(comment, comment->size - 1);
    tree->unreported = true;
}

static Label label_of(const char *text)
{
    Label label = { { 0 } };
    size_t length = 0;
    for (; *text && length + 1 < sizeof label.text; text++)
        if ((uint8_t)*text >= ' ')
            label.text[length++] = *text;
    const char *whole = NULL;
    g_utf8_validate(label.text, -1, &whole);
    label.text[whole - label.text] = '\0';
    return label;
}

void tree_label(Tree *tree, const char *text)
{
    if (tree->bad_depth == 0 && !current_step(tree)->label.text[0])
        current_step(tree)->label = label_of(text);
}

void tree_mark(Tree *tree, Cell cell, const char *text)
{
    Step *step = current_step(tree);
    if (tree->bad_depth > 0)
        return;
    step->marks = step->marks ? step->marks : g_new0(Label, UINT8_MAX + 1);
    step->marks[cell] = label_of(text);
}

/* The stone nearest the centre that lets the game go on, or any if it is the last. */
static Cell next_stone(const Board *board, CellSet stones, bool last)
{
    Cell best = CELL_NONE;
    int best_distance = 0;
    CELL_SET_FOR_EACH (cell, stones) {
        int dx = cell_x(cell) - cell_x(CELL_CENTRE);
        int dy = cell_y(cell) - cell_y(CELL_CENTRE);
        bool ends_game = board_legality(board, cell) != MOVE_LEGAL ||
                         board_threat(board, board_turn(board), cell) == THREAT_FIVE;
        if ((last || !ends_game) && (best == CELL_NONE || dx * dx + dy * dy <= best_distance)) {
            best = cell;
            best_distance = dx * dx + dy * dy;
        }
    }
    return best;
}

bool tree_set_up(Tree *tree, const CellSet stones[2], Error *err)
{
    CellSet left[2] = { stones[BLACK], stones[WHITE] };
    int black = cell_set_count(left[BLACK]);
    int white = cell_set_count(left[WHITE]);
    Error cause = { "no legal order of moves was found for its stones" };
    if (black != white && black != white + 1) {
        error_write(&cause, "%d black and %d white stones cannot have been played in turn", black, white);
        return tree_refuse(tree, cause.message, err);
    }
    for (int ply = 0; ply < black + white; ply++) {
        Cell cell = next_stone(tree->board, left[ply % 2], ply + 1 == black + white);
        if (cell == CELL_NONE || board_stone(tree->board, cell) != EMPTY) {
            tree->unreported = false;
            return tree_back_to(tree, 0, err) && tree_refuse(tree, cause.message, err);
        }
        cell_set_remove(&left[ply % 2], cell);
        if (!tree_play(tree, cell, err))
            return false;
    }
    return true;
}
