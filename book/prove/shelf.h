/* Several proofs, asked as one. Start from `{ 0 }`, and use it from one thread at a time. */
#ifndef TENGEN_BOOK_PROVE_SHELF_H
#define TENGEN_BOOK_PROVE_SHELF_H

#include "base/file.h"
#include "book/prove/guide.h"
#include "engine/rules/board.h"

typedef ARRAY(ProofGuide *) ProofShelf;

/* `path` is a file, a folder of files that end in .proof, or "default" for the shipped ones. */
bool proof_paths_in(const char *path, StringArray *paths, Error *err);
bool proof_shelf_add(ProofShelf *shelf, const char *path, Error *err);
void proof_shelf_free(ProofShelf *shelf);

/* From the first proof that has the side to move winning here. */
ProofAnswer proof_shelf_answer(const ProofShelf *shelf, const Board *board);

#endif
