/* A proof of any size, in a small file (docs/reference/files.md).
 *
 * A lemma says that a position, with the loser to move, is lost. It lists only the defences that no short VCT
 * refutes, each with the winner's answer and the lemma that this leads to. The checker finds the VCTs again.
 */
#ifndef TENGEN_BOOK_PROVE_CERTIFICATE_H
#define TENGEN_BOOK_PROVE_CERTIFICATE_H

#include "base/array.h"
#include "base/buffer.h"
#include "engine/opening_rules/rule.h"

enum { CERTIFICATE_VERSION = 2, CERTIFICATE_MAX_BYTES = 1 << 30, LEAF_NODES_MAX = 500000 };

#define NO_LEMMA UINT32_MAX

/* A defence that needs several offers has a reply for each, one after the other. */
typedef struct {
    Cell defence; /* CELL_NONE in a claim where the winner is to move */
    Cell attack;
    uint32_t lemma; /* whose position this reaches, in some orientation; NO_LEMMA after a five */
} Reply;

/* Its position is that of the claim with its number, or else the one that its parent's reply reaches. */
typedef struct {
    uint32_t first_reply, reply_count;
    uint32_t parent, parent_reply;
} Lemma;

/* The first lemmas are the claims. Each other one comes after its parent. Start from `{ 0 }`. */
typedef struct {
    GameKind game;
    OpeningRule rule;
    Colour winner;
    uint64_t leaf_nodes; /* what the solver was given for each defence */
    ARRAY(MoveList) claims;
    ARRAY(Lemma) lemmas;
    ARRAY(Reply) replies;
} Certificate;

void certificate_free(Certificate *certificate);

MoveList certificate_position(const Certificate *certificate, uint32_t lemma);

/* Appends the reply's moves. */
MoveList position_after_reply(MoveList position, Reply reply);

static inline const Reply *lemma_replies(const Certificate *certificate, uint32_t lemma)
{
    return certificate->replies.items + certificate->lemmas.items[lemma].first_reply;
}

bool certificate_encode(const Certificate *certificate, Buffer *out, Error *err);
bool certificate_save(const Certificate *certificate, const char *path, Error *err);

/* Whether the file starts like one. A proof of version 1 does not. */
bool certificate_is_file(const char *path);

/* Both check the form alone: see verify.h for the claims. Free the certificate after a failure too. */
bool certificate_load(const char *path, Certificate *certificate, Error *err);
bool certificate_decode(const char *name, const void *data, size_t size, Certificate *certificate,
                        Error *err);

#endif
