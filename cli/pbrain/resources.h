/* The files that pbrain-tengen may be given: weights, a book and proofs. */
#ifndef TENGEN_CLI_PBRAIN_RESOURCES_H
#define TENGEN_CLI_PBRAIN_RESOURCES_H

#include "base/file.h"
#include "book/file/file.h"
#include "book/file/reader.h"
#include "book/prove/shelf.h"
#include "engine/protocol/session.h"

/* Start from all zeros. */
typedef struct {
    Weights *weights[GAME_KINDS];
    BookReader *book;
    bool always_book; /* even where there is time for a deeper search than the book's */
    ProofShelf proofs;
    Path book_path;
    Book *whole_book; /* loaded when an opening step first asks for advice */
} Resources;

/* The weights serve the game that they were made for. On failure the old ones, or the old book, stay. */
bool resources_open_weights(Resources *resources, const char *path, Error *err);
bool resources_open_book(Resources *resources, const char *path, Error *err);
void resources_close(Resources *resources);

ProtocolHost resources_host(Resources *resources, GameKind game);

#endif
