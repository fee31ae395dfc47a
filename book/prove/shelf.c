#include "book/prove/shelf.h"

#include <glib.h>

#include "base/shipped.h"

static bool add_file(ProofShelf *shelf, const char *path, Error *err)
{
    ProofGuide *guide = proof_guide_open(path, err);
    if (guide)
        ARRAY_ADD(shelf, guide);
    return guide != NULL;
}

static bool add_folder(ProofShelf *shelf, const char *path, Error *err)
{
    StringArray names = { 0 };
    size_t before = shelf->count;
    bool ok = folder_list(path, &names, err);
    for (size_t i = 0; ok && i < names.count; i++) {
        Path file;
        ok = !g_str_has_suffix(names.items[i], ".proof") ||
             (path_join(&file, path, names.items[i], err) && add_file(shelf, file.text, err));
    }
    string_array_free(&names);
    return ok && (shelf->count > before || error_set(err, "%s holds no file that ends in .proof", path));
}

bool proof_shelf_add(ProofShelf *shelf, const char *path, Error *err)
{
    Path shipped;
    if (name_means_default(path))
        return shipped_file_path("proofs", &shipped) ? add_folder(shelf, shipped.text, err)
                                                     : error_set(err, "this copy of Tengen has no proofs");
    return (path_is_folder(path) ? add_folder : add_file)(shelf, path, err);
}

void proof_shelf_free(ProofShelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++)
        proof_guide_close(shelf->items[i]);
    ARRAY_FREE(shelf);
}

ProofAnswer proof_shelf_answer(const ProofShelf *shelf, const Board *board)
{
    ProofAnswer answer = { 0 };
    for (size_t i = 0; i < shelf->count && answer.count == 0; i++)
        if (proof_guide_game(shelf->items[i]) == board->game &&
            proof_guide_winner(shelf->items[i]) == board_turn(board))
            answer = proof_guide_answer(shelf->items[i], &board->moves);
    return answer;
}
