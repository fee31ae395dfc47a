#include "selfplay/sources/starts.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/key_set.h"
#include "engine/notation/moves.h"
#include "engine/notation/openings.h"
#include "engine/notation/replay.h"
#include "engine/notation/typed.h"

typedef struct {
    ARRAY(MoveList) list;
    GameKind game;
    Board *board;
    const SourceOptions *options;
    size_t most_distinct; /* if set, repeats are dropped */
    KeySet seen;
} Loader;

typedef struct {
    GameKind game;
    Board *board;
    PositionVisitor *visit;
    void *context;
} PositionReader;

static bool add_start(Loader *loader, const Cell *cells, int count, Error *err)
{
    if (loader->most_distinct) {
        SymmetricKey key = symmetric_key_of(cells, count);
        if (!key_set_add(&loader->seen, symmetric_key_canonical(&key, NULL)))
            return true;
    }
    size_t most = loader->most_distinct ? loader->most_distinct : MAX_STARTS;
    if (loader->list.count == most)
        return error_set(err, "there are more than %zu openings, the most that this command takes", most);
    MoveList moves = { .count = count };
    memcpy(moves.cells, cells, (size_t)count);
    return ARRAY_PUSH(&loader->list, moves) || error_out_of_memory(err);
}

/* A file of one game may be read for the other. */
static bool replay_line(Board *board, GameKind game, const SourceLine *line, Error *err)
{
    return replay_moves(board, game, line->moves->cells, line->moves->count, err) ||
           error_context(err, "%s", line->place);
}

static bool take_start(void *context, const SourceLine *line, Error *err)
{
    Loader *loader = context;
    if (replay_line(loader->board, loader->game, line, err) &&
        (replay_check_unfinished(loader->board, err) || error_context(err, "%s", line->place)))
        return add_start(loader, line->moves->cells, line->moves->count, err) ||
               error_context(err, "%s", line->place);

    const SourceOptions *options = loader->options;
    if (source_is_strict(options, line->format))
        return false;
    error_write(err, "skipped %s", err->message);
    options->warn(options->warn_context, err->message);
    return true;
}

static bool load_file(Loader *loader, const char *path, Error *err)
{
    SourceVisitor visitor = { .context = loader, .line = take_start };
    return source_read(path, loader->options, &visitor, NULL, err) &&
           (loader->list.count > 0 || error_set(err, "%s holds no unfinished position", path));
}

/* Cuts the next word off a list that has commas or semicolons, or failing those, spaces. */
static bool next_name(const char **list, bool by_space, Excerpt *name)
{
    while (typed_is_among(typed_peek(*list), " ,;"))
        typed_next(list);
    return typed_take_word(list, by_space ? " ,;" : ",;", name);
}

/* Returns how many words there are, and in `unknown` the first that is no opening. */
static int count_names(const char *list, bool by_space, int *known, Excerpt *unknown)
{
    int count = 0;
    *known = 0;
    for (Excerpt name; next_name(&list, by_space, &name); count++) {
        if (opening_find(name.text))
            ++*known;
        else if (*known == count)
            *unknown = name;
    }
    return count;
}

static bool load_names(Loader *loader, const char *list, bool by_space, Error *err)
{
    for (Excerpt name; next_name(&list, by_space, &name);)
        if (!add_start(loader, opening_find(name.text)->cells, OPENING_PLIES, err))
            return false;
    return true;
}

/* "D4,D14" is a slip in a list of openings, though it would do for two moves. */
static bool explain_unknown(const char *argument, const char *name, int known, Error *err)
{
    MoveList moves;
    if (strpbrk(argument, "/.") && known == 0)
        return error_set(err, "cannot open %s: there is no such file", argument);
    if (opening_suggest(name))
        return position_spell(name, &moves, err);
    return error_set(err,
                     "'%s' is no %sopening; give all, codes from D1 to D13 and I1 to I13, names, or a file",
                     name, known ? "" : "file or ");
}

static bool load_text(Loader *loader, const char *argument, Error *err)
{
    int known = 0;
    Excerpt unknown = { { 0 } };
    for (int by_space = 0; by_space <= 1; by_space++)
        if (count_names(argument, by_space, &known, &unknown) == known && known > 0)
            return load_names(loader, argument, by_space, err);

    /* Moves start elsewhere than on the columns of the codes, or are written without separators. */
    MoveList moves;
    bool spelt = moves_parse(argument, &moves, err);
    const char *rest = argument;
    Excerpt first;
    bool like_codes =
        next_name(&rest, true, &first) && (opening_find(first.text) || moves.count == 1 ||
                                           (strlen(first.text) <= 3 && strchr("dDiI", first.text[0])));
    if (like_codes || (!spelt && moves.count == 0))
        return explain_unknown(argument, unknown.text, known, err);
    return spelt && position_parse_unfinished(argument, loader->game, loader->board, err) &&
           add_start(loader, moves.cells, moves.count, err);
}

static bool load(Loader *loader, const char *argument, Error *err)
{
    if (strcasecmp(argument, "all") == 0) {
        for (int i = 0; i < OPENING_COUNT; i++)
            if (!add_start(loader, OPENINGS[i].cells, OPENING_PLIES, err))
                return false;
        return true;
    }
    /* A run's folder may well be named after its opening. */
    if (!opening_find(argument) && (strcmp(argument, "-") == 0 || path_exists(argument)))
        return load_file(loader, argument, err);
    return load_text(loader, argument, err);
}

static SourceOptions options_for(const SourceOptions *options, GameKind game)
{
    SourceOptions copy = options ? *options : (SourceOptions){ 0 };
    copy.game = game;
    return copy;
}

bool starts_load(const char *argument, GameKind game, const SourceOptions *options, Starts *starts,
                 Error *err)
{
    return starts_load_distinct(argument, game, options, 0, starts, err);
}

bool starts_load_distinct(const char *argument, GameKind game, const SourceOptions *options, size_t most,
                          Starts *starts, Error *err)
{
    SourceOptions reading = options_for(options, game);
    reading.strict |= !reading.warn;
    reading.strict_lists = true;
    Loader loader = {
        .game = game, .board = malloc(sizeof(Board)), .options = &reading, .most_distinct = most
    };
    bool ok = loader.board ? load(&loader, argument, err) : error_out_of_memory(err);
    free(loader.board);
    key_set_free(&loader.seen);
    if (!ok)
        ARRAY_FREE(&loader.list);
    *starts = (Starts){ loader.list.items, loader.list.count };
    return ok;
}

void starts_free(Starts *starts)
{
    free(starts->items);
    *starts = (Starts){ 0 };
}

static bool pass_problem(void *context, const char *problem, Error *err)
{
    const PositionReader *reader = context;
    return reader->visit(reader->context, NULL, problem, err);
}

static bool pass_position(void *context, const SourceLine *line, Error *err)
{
    const PositionReader *reader = context;
    Error problem;
    if (line->game != reader->game && !replay_line(reader->board, reader->game, line, &problem))
        return pass_problem(context, problem.message, err);
    return reader->visit(reader->context, line->moves, NULL, err);
}

bool positions_read(const char *path, GameKind game, const SourceOptions *options, PositionVisitor *visit,
                    void *context, Error *err)
{
    SourceOptions reading = options_for(options, game);
    reading.puzzles = true;
    PositionReader reader = { game, malloc(sizeof(Board)), visit, context };
    SourceVisitor visitor = { .context = &reader, .line = pass_position, .bad = pass_problem };
    bool ok = reader.board ? source_read(path, &reading, &visitor, NULL, err) : error_out_of_memory(err);
    free(reader.board);
    return ok;
}
