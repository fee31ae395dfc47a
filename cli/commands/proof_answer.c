#include <stdio.h>

#include "book/prove/guide.h"
#include "cli/args/command.h"
#include "engine/notation/moves.h"
#include "engine/notation/replay.h"

typedef struct {
    const char *file, *moves;
} Arguments;

static const Option OPTIONS[] = {
    { OPTION_PATH("PROOF", Arguments, file), .required = true, .help = "a proof of any version" },
    { OPTION_TEXT("MOVES", Arguments, moves), .required = true,
      .help = "a game with the winner to move, in any orientation" },
    { 0 },
};

static bool print_answer(ProofGuide *guide, const Arguments *arguments, Error *err)
{
    Board board;
    if (!puzzle_parse(arguments->moves, proof_guide_game(guide), &board, NULL, err) ||
        !replay_check_unfinished(&board, err))
        return false;
    if (board_turn(&board) != proof_guide_winner(guide))
        return error_set(err, "%s is to move, and %s is a win for %s", colour_name(board_turn(&board)),
                         arguments->file, colour_name(proof_guide_winner(guide)));
    ProofAnswer answer = proof_guide_answer(guide, &board.moves);
    if (answer.count == 0)
        return error_set(err, "this position is no part of %s", arguments->file);
    puts(moves_text_spaced(answer.moves, answer.count).text);
    return true;
}

static bool run(const void *untyped, Invocation *call, Error *err)
{
    (void)call;
    const Arguments *arguments = untyped;
    ProofGuide *guide = proof_guide_open(arguments->file, err);
    bool ok = guide && print_answer(guide, arguments, err);
    proof_guide_close(guide);
    return ok;
}

const Command proof_answer_command = {
    .name = "proof answer",
    .summary = "give a proof's winning reply to any defence",
    .description = "Prints the move, or all the offers where the proof's rule asks for some. It goes on down "
                   "to the five.",
    .example = "tengen proof answer kagetsu/result.proof h8h9i9g7",
    .options = OPTIONS,
    .arguments_size = sizeof(Arguments),
    .run = run,
};
