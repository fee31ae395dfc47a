#include "book/prove/shelf.h"

#include <glib.h>

#include "base/shipped.h"

static bool list_folder(const char *path, StringArray *paths, Error *err)
{
    StringArray names = { 0 };
    bool ok = folder_list(path, &names, err);
    for (size_t i = 0; ok && i < names.count; i++)
        if (g_str_has_suffix(names.items[i], ".proof"))
            ARRAY_ADD(paths, g_build_filename(path, names.items[i], NULL));
    string_array_free(&names);
    return ok && (paths->count > 0 || error_set(err, "%s holds no file that ends in .proof", path));
}

bool proof_paths_in(const char *path, StringArray *paths, Error *err)
{
    Path shipped;
    if (name_means_default(path))
        return shipped_file_path("proofs", &shipped) ? list_folder(shipped.text, paths, err)
                                                     : error_set(err, "this copy of Tengen has no proofs");
    if (path_is_folder(path))
        return list_folder(path, paths, err);
    ARRAY_ADD(paths, g_strdup(path));
    return true;
}

bool proof_shelf_add(ProofShelf *shelf, const char *path, Error *err)
{
    StringArray paths = { 0 };
    bool ok = proof_paths_in(path, &paths, err);
    for (size_t i = 0; ok && i < paths.count; i++) {
        ProofGuide *guide = proof_guide_open(paths.items[i], err);
        ok = guide != NULL;
        if (ok)
            ARRAY_ADD(shelf, guide);
    }
    string_array_free(&paths);
    return ok;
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
