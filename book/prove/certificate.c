#include "book/prove/certificate.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/sealed.h"
#include "selfplay/jobs/wire.h"

static const SealedKind PROOF_FILE = { "TengenPf", "proof", CERTIFICATE_VERSION, CERTIFICATE_MAX_BYTES, 19 };

/* Where a reply leads. An earlier lemma is LEADS_BACK plus its distance from the newest. */
enum { LEADS_TO_NEW, LEADS_TO_FIVE, LEADS_BACK };

void certificate_free(Certificate *certificate)
{
    ARRAY_FREE(&certificate->claims);
    ARRAY_FREE(&certificate->lemmas);
    ARRAY_FREE(&certificate->replies);
}

MoveList position_after_reply(MoveList position, Reply reply)
{
    if (reply.defence != CELL_NONE)
        position.cells[position.count++] = reply.defence;
    position.cells[position.count++] = reply.attack;
    return position;
}

MoveList certificate_position(const Certificate *certificate, uint32_t lemma)
{
    Cell backwards[MAX_PLIES];
    int count = 0;
    for (; lemma >= certificate->claims.count; lemma = certificate->lemmas.items[lemma].parent) {
        Reply reply = certificate->replies.items[certificate->lemmas.items[lemma].parent_reply];
        backwards[count++] = reply.attack;
        backwards[count] = reply.defence;
        count += reply.defence != CELL_NONE;
    }
    MoveList position = certificate->claims.items[lemma];
    while (count > 0)
        position.cells[position.count++] = backwards[--count];
    return position;
}

/* Like things go together, for zstd: the counts, the defences, the attacks, and where they lead. */
static void put_lemmas(const Certificate *certificate, Buffer *out)
{
    const Reply *replies = certificate->replies.items;
    buffer_append_varint(out, certificate->lemmas.count);
    for (size_t i = 0; i < certificate->lemmas.count; i++)
        buffer_append_varint(out, certificate->lemmas.items[i].reply_count);
    for (size_t i = 0; i < certificate->replies.count; i++)
        buffer_append_u8(out, replies[i].defence);
    for (size_t i = 0; i < certificate->replies.count; i++)
        buffer_append_u8(out, replies[i].attack);
    uint64_t known = certificate->claims.count;
    for (size_t i = 0; i < certificate->replies.count; i++) {
        uint32_t lemma = replies[i].lemma;
        buffer_append_varint(out, lemma == NO_LEMMA ? LEADS_TO_FIVE
                                  : lemma == known  ? LEADS_TO_NEW
                                                    : LEADS_BACK + (known - 1 - lemma));
        known += lemma == known;
    }
}

bool certificate_encode(const Certificate *certificate, Buffer *out, Error *err)
{
    Buffer payload = { 0 };
    wire_put_int(&payload, (int)certificate->game);
    buffer_append_string(&payload, certificate->rule.name);
    wire_put_int(&payload, (int)certificate->winner);
    buffer_append_varint(&payload, certificate->leaf_nodes);
    buffer_append_varint(&payload, certificate->claims.count);
    for (size_t i = 0; i < certificate->claims.count; i++)
        wire_put_cells(&payload, certificate->claims.items[i].cells, certificate->claims.items[i].count);
    put_lemmas(certificate, &payload);
    bool ok = sealed_encode(&PROOF_FILE, &payload, out, err);
    buffer_free(&payload);
    return ok;
}

bool certificate_save(const Certificate *certificate, const char *path, Error *err)
{
    Buffer file = { 0 };
    bool ok = certificate_encode(certificate, &file, err) && file_write_buffer(path, &file, err);
    buffer_free(&file);
    return ok;
}

static bool get_heading(Reader *in, Certificate *certificate, Error *err)
{
    enum { CLAIMS_MAX = 1 << 20 };
    char rule[RULE_NAME_SIZE];
    certificate->game = (GameKind)wire_get_int(in, GAME_KINDS - 1);
    wire_get_text(in, rule, sizeof rule);
    certificate->winner = (Colour)wire_get_int(in, WHITE);
    certificate->leaf_nodes = reader_varint_max(in, LEAF_NODES_MAX);
    size_t claims = reader_count(in, 2);
    in->failed |= claims == 0 || claims > CLAIMS_MAX;
    for (; claims > 0 && !in->failed; claims--) {
        MoveList claim;
        claim.count = wire_get_cells(in, claim.cells, MAX_PLIES - 2);
        if (!ARRAY_PUSH(&certificate->claims, claim))
            return error_out_of_memory(err);
    }
    return in->failed || opening_rule_parse(rule, certificate->game, &certificate->rule, err);
}

static bool get_counts(Reader *in, Certificate *certificate, Error *err)
{
    size_t lemmas = reader_count(in, 1);
    size_t replies = 0;
    in->failed |= lemmas < certificate->claims.count;
    for (size_t i = 0; i < lemmas && !in->failed; i++) {
        uint32_t count = (uint32_t)reader_varint_max(in, (uint64_t)(BOARD_POINTS + 1) * RULE_MAX_N);
        if (!ARRAY_PUSH(&certificate->lemmas, (Lemma){ (uint32_t)replies, count, NO_LEMMA, 0 }))
            return error_out_of_memory(err);
        replies += count;
        in->failed |= replies > reader_left(in) / 3;
    }
    if (!in->failed && !ARRAY_RESERVE(&certificate->replies, replies))
        return error_out_of_memory(err);
    certificate->replies.count = in->failed ? 0 : replies;
    return true;
}

static void get_replies(Reader *in, Certificate *certificate)
{
    const uint8_t *defences = reader_bytes(in, certificate->replies.count);
    const uint8_t *attacks = reader_bytes(in, certificate->replies.count);
    g_autofree uint16_t *plies = g_new(uint16_t, certificate->lemmas.count);
    uint32_t known = (uint32_t)certificate->claims.count;
    for (uint32_t number = 0; number < certificate->lemmas.count && !in->failed; number++) {
        Lemma lemma = certificate->lemmas.items[number];
        if (number < certificate->claims.count)
            plies[number] = (uint16_t)certificate->claims.items[number].count;
        in->failed |= number >= known || plies[number] > MAX_PLIES - 4;
        for (uint32_t i = lemma.first_reply; i < lemma.first_reply + lemma.reply_count && !in->failed; i++) {
            uint32_t leads = (uint32_t)reader_varint_max(in, LEADS_BACK + (uint64_t)known - 1);
            uint32_t next = leads == LEADS_TO_NEW    ? known
                            : leads == LEADS_TO_FIVE ? NO_LEMMA
                                                     : known - 1 - (leads - LEADS_BACK);
            certificate->replies.items[i] = (Reply){ defences[i], attacks[i], next };
            in->failed |=
                !cell_on_board(attacks[i]) || next == certificate->lemmas.count ||
                !(cell_on_board(defences[i]) || defences[i] == CELL_PASS || defences[i] == CELL_NONE);
            if (leads != LEADS_TO_NEW || in->failed)
                continue;
            certificate->lemmas.items[known].parent = number;
            certificate->lemmas.items[known].parent_reply = i;
            plies[known++] = (uint16_t)(plies[number] + 2);
        }
    }
}

bool certificate_decode(const char *name, const void *data, size_t size, Certificate *certificate, Error *err)
{
    *certificate = (Certificate){ 0 };
    Buffer payload = { 0 };
    bool ok = sealed_decode(&PROOF_FILE, name, data, size, &payload, NULL, err);
    Reader in = reader_of(payload.data, payload.size);
    ok = ok && ((get_heading(&in, certificate, err) && get_counts(&in, certificate, err)) ||
                error_context(err, "%s", name));
    if (ok)
        get_replies(&in, certificate);
    ok = ok && (reader_finished(&in) ||
                error_set(err, "%s: the proof is malformed near byte %zu of its contents", name, in.offset));
    buffer_free(&payload);
    return ok;
}

bool certificate_load(const char *path, Certificate *certificate, Error *err)
{
    *certificate = (Certificate){ 0 };
    Buffer file = { 0 };
    bool ok = file_read(path, CERTIFICATE_MAX_BYTES, &file, err) &&
              certificate_decode(path, file.data, file.size, certificate, err);
    buffer_free(&file);
    return ok;
}

bool certificate_is_file(const char *path)
{
    char magic[SEALED_MAGIC_SIZE];
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool is_one = sealed_has_magic(&PROOF_FILE, magic, fread(magic, 1, sizeof magic, file));
    (void)fclose(file);
    return is_one;
}
