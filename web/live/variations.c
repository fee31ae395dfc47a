#include "web/live/variations.h"

#include <glib.h>

#include "base/key_set.h"
#include "engine/eval/score.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"
#include "engine/rules/symmetry.h"
#include "formats/formats.h"
#include "formats/renlib/renlib.h"
#include "formats/sgf/sgf.h"
#include "formats/yixin/db.h"

typedef struct {
    const json_t *nodes;
    SourceFormat format;
    const TreeWriter *writer; /* NULL for a format of games */
    Board board;
    const char *comments[MAX_PLIES + 1], *labels[MAX_PLIES + 1];
    KeySet positions;
    size_t written;
    Buffer body;
    Error *err;
} Saver;

static const char *text_of(const Saver *saver, size_t index, const char *key)
{
    const char *text = json_string_value(json_object_get(json_array_get(saver->nodes, index), key));
    return text && *text ? text : NULL;
}

/* -1 past the end. */
static json_int_t number_of(const Saver *saver, size_t index, const char *key)
{
    const json_t *node = json_array_get(saver->nodes, index);
    return node ? json_integer_value(json_object_get(node, key)) : -1;
}

static ShortText label_of(const Saver *saver, size_t index)
{
    ShortText label = { "" };
    const char *text = text_of(saver, index, "label");
    if (text && strlen(text) < sizeof label.text)
        g_strlcpy(label.text, text, sizeof label.text);
    return label;
}

/* Returns their number, or -1 if they are no moves. */
static int list_children(const Saver *saver, size_t parent, NodeMove *moves, size_t *indexes)
{
    int ply = saver->board.moves.count;
    int count = 0;
    for (size_t i = parent + 1; number_of(saver, i, "ply") > ply; i++) {
        if (number_of(saver, i, "ply") > ply + 1 && count > 0)
            continue;
        const char *move = text_of(saver, i, "move");
        if (count > BOARD_POINTS || number_of(saver, i, "ply") != ply + 1 || !move ||
            !cell_parse(move, &moves[count].cell))
            return -1;
        moves[count].label = label_of(saver, i);
        indexes[count++] = i;
    }
    return count;
}

static bool write_game(Saver *saver, size_t leaf)
{
    json_int_t result = number_of(saver, leaf, "result");
    SourceLine line = { .game = saver->board.game,
                        .moves = &saver->board.moves,
                        .comments = saver->comments,
                        .labels = saver->labels,
                        .outcome = result > 0 && result <= OUTCOME_DRAW ? (Outcome)result
                                                                        : board_outcome(&saver->board),
                        .black = text_of(saver, leaf, "black"),
                        .white = text_of(saver, leaf, "white") };
    return line_write(&saver->body, saver->format, &line, saver->err) ||
           error_context(saver->err, "%s", moves_text(line.moves->cells, line.moves->count).text);
}

static bool write_position(Saver *saver, const TreeNode *node)
{
    const MoveList *moves = node->moves;
    SymmetricKey key = symmetric_key_of(moves->cells, moves->count);
    if (!saver->writer->has_passes && memchr(moves->cells, CELL_PASS, (size_t)moves->count))
        return error_set(saver->err, "a line has a pass, which %s cannot hold",
                         source_format_name(saver->format));
    if (!saver->writer->is_tree && !key_set_add(&saver->positions, symmetric_key_canonical(&key, NULL)))
        return true;
    saver->written++;
    return saver->writer->enter(&saver->body, node, saver->err);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a game is long
static bool write_from(Saver *saver, size_t index, bool has_siblings, bool sibling_follows)
{
    g_autofree NodeMove *next = g_new(NodeMove, BOARD_POINTS + 1);
    g_autofree size_t *indexes = g_new(size_t, BOARD_POINTS + 1);
    int count = list_children(saver, index, next, indexes);
    if (count < 0)
        return error_set(saver->err, "the nodes after number %zu are no tree of moves", index);
    const char *comment = saver->comments[saver->board.moves.count] = text_of(saver, index, "comment");
    saver->labels[saver->board.moves.count] = text_of(saver, index, "label");
    TreeNode node = { saver->board.game,
                      &saver->board.moves,
                      has_siblings,
                      sibling_follows,
                      next,
                      count,
                      label_of(saver, index),
                      .title = "",
                      .notes = comment ? comment : "",
                      .score = SCORE_NONE };
    if (saver->writer ? !write_position(saver, &node) : count == 0 && !write_game(saver, index))
        return false;
    for (int i = 0; i < count; i++) {
        if (!replay_move(&saver->board, next[i].cell, saver->err) ||
            !write_from(saver, indexes[i], count > 1, i + 1 < count))
            return false;
        board_undo(&saver->board);
    }
    if (saver->writer && saver->writer->leave)
        saver->writer->leave(&saver->body, &node);
    return true;
}

/* A single game keeps its result and its players in SGF. */
static const TreeWriter *tree_writer(const Saver *saver)
{
    size_t last = json_array_size(saver->nodes) - 1;
    if (saver->format == SOURCE_SGF)
        return number_of(saver, last, "ply") == (json_int_t)last ? NULL : &SGF_WRITER;
    return saver->format == SOURCE_RENLIB     ? &RENLIB_WRITER
           : saver->format == SOURCE_YIXIN_DB ? &YIXIN_DB_WRITER
                                              : NULL;
}

bool variations_write(Buffer *out, const json_t *nodes, SourceFormat format, GameKind game, Error *err)
{
    if (json_array_size(nodes) == 0 || json_array_size(nodes) > VARIATIONS_MAX_MOVES + 1)
        return error_set(err, "a tree has from 1 to %d nodes", VARIATIONS_MAX_MOVES + 1);
    g_autofree Saver *saver = g_new0(Saver, 1);
    saver->nodes = nodes;
    saver->format = format;
    saver->writer = tree_writer(saver);
    saver->err = err;
    board_init(&saver->board, game);
    bool ok = write_from(saver, 0, false, false) && buffer_check(&saver->body, err);
    if (ok && saver->writer && saver->writer->begin)
        saver->writer->begin(out, saver->written);
    buffer_append(out, saver->body.data, ok ? saver->body.size : 0);
    buffer_free(&saver->body);
    key_set_free(&saver->positions);
    return ok;
}
