#include "engine/solve/proof.h"

#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "engine/notation/moves.h"

static const char FORMAT_NAME[] = "tengen-proof";
static const char *const COLOUR_NAMES[] = { [BLACK] = "black", [WHITE] = "white" };

void proof_free(Proof *proof)
{
    ARRAY_FREE(&proof->steps);
    ARRAY_FREE(&proof->defences);
}

static json_t *step_json(const Proof *proof, const ProofStep *step)
{
    json_t *defences = step->defence_count ? json_object() : NULL;
    for (uint32_t i = 0; i < step->defence_count; i++) {
        ProofDefence defence = proof->defences.items[step->first_defence + i];
        defences = json_object_with(defences, cell_text(defence.move).text, json_count(defence.answer));
    }
    json_t *json = json_pack("{s:s?}", "move", step->move == CELL_NONE ? NULL : cell_text(step->move).text);
    json = step->defence_count ? json_object_with(json, "defences", defences) : json;
    return step->otherwise == PROOF_NO_STEP
               ? json
               : json_object_with(json, "otherwise", json_count(step->otherwise));
}

/* The steps are written one at a time, a line each, since there may be millions. */
bool proof_save(const Proof *proof, const char *path, Error *err)
{
    Buffer out = { 0 };
    buffer_printf(&out, "{\"format\": \"%s\", \"version\": %d, \"game\": \"%s\", \"attacker\": \"%s\",\n",
                  FORMAT_NAME, PROOF_FORMAT_VERSION, game_kind_name(proof->game),
                  COLOUR_NAMES[proof->attacker]);
    buffer_printf(&out, "\"position\": \"%s\", \"steps\": [\n",
                  moves_text(proof->position.cells, proof->position.count).text);
    for (size_t i = 0; i < proof->steps.count; i++) {
        json_write(&out, step_json(proof, &proof->steps.items[i]), JSON_SHORT_REALS);
        buffer_append_text(&out, i + 1 < proof->steps.count ? ",\n" : "\n");
    }
    buffer_append_text(&out, "]}\n");
    bool ok = out.size <= PROOF_MAX_FILE_BYTES ? file_write_buffer(path, &out, err)
                                               : error_set(err, "%s: the proof is over the limit of %d MiB",
                                                           path, PROOF_MAX_FILE_BYTES >> 20);
    buffer_free(&out);
    return ok;
}

static bool read_cell(const char *text, Cell *cell, Error *err)
{
    return cell_parse(text, cell) || error_set(err, "'%.20s' is not a point from a1 to o15, or a pass", text);
}

static bool read_step_number(const json_t *value, size_t step_count, uint32_t *number, Error *err)
{
    json_int_t found = json_is_integer(value) ? json_integer_value(value) : -1;
    if (found < 0 || (size_t)found >= step_count)
        return error_set(err, "an answer must be a step's number, from 0 to %zu", step_count - 1);
    *number = (uint32_t)found;
    return true;
}

static bool read_defences(json_t *defences, size_t step_count, Proof *proof, Error *err)
{
    if (!json_is_object(defences) || json_object_size(defences) > BOARD_POINTS + 1)
        return error_set(err, "\"defences\" must be an object with at most %d keys", BOARD_POINTS + 1);
    for (void *at = json_object_iter(defences); at; at = json_object_iter_next(defences, at)) {
        ProofDefence defence;
        if (!read_cell(json_object_iter_key(at), &defence.move, err) ||
            !read_step_number(json_object_iter_value(at), step_count, &defence.answer, err))
            return false;
        if (!ARRAY_PUSH(&proof->defences, defence))
            return error_out_of_memory(err);
    }
    return true;
}

static bool read_step(const json_t *object, size_t step_count, Proof *proof, Error *err)
{
    const json_t *move = json_object_get(object, "move");
    const json_t *otherwise = json_object_get(object, "otherwise");
    json_t *defences = json_object_get(object, "defences");
    if (!json_is_string(move) && !json_is_null(move))
        return error_set(err, "expected an object whose \"move\" is a point or null");

    ProofStep step = { CELL_NONE, 0, (uint32_t)proof->defences.count, PROOF_NO_STEP };
    if ((json_is_string(move) && !read_cell(json_string_value(move), &step.move, err)) ||
        (otherwise && !read_step_number(otherwise, step_count, &step.otherwise, err)) ||
        (defences && !read_defences(defences, step_count, proof, err)))
        return false;
    step.defence_count = (uint8_t)(proof->defences.count - step.first_defence);
    return ARRAY_PUSH(&proof->steps, step) || error_out_of_memory(err);
}

/* Stores 0 or 1. */
static bool read_either(const json_t *root, const char *key, const char *first, const char *second,
                        int *which, Error *err)
{
    const char *text = json_string_value(json_object_get(root, key));
    if (!text || (strcmp(text, first) != 0 && strcmp(text, second) != 0))
        return error_set(err, "\"%s\" must be \"%s\" or \"%s\"", key, first, second);
    *which = strcmp(text, second) == 0;
    return true;
}

static bool read_header(const json_t *root, Proof *proof, Error *err)
{
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, FORMAT_NAME) != 0)
        return error_set(err, "not a proof: \"format\" must be \"%s\"", FORMAT_NAME);
    json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version < 1)
        return error_set(err, "\"version\" must be a whole number from 1");
    if (version > PROOF_FORMAT_VERSION)
        return error_set(err, "the proof has version %lld, and this Tengen reads versions up to %d",
                         (long long)version, PROOF_FORMAT_VERSION);

    int game = 0;
    int attacker = 0;
    if (!read_either(root, "game", game_kind_name(GAME_RENJU), game_kind_name(GAME_FREESTYLE), &game, err) ||
        !read_either(root, "attacker", COLOUR_NAMES[BLACK], COLOUR_NAMES[WHITE], &attacker, err))
        return false;
    proof->game = (GameKind)game;
    proof->attacker = (Colour)attacker;

    const char *position = json_string_value(json_object_get(root, "position"));
    if (!position)
        return error_set(err, "\"position\" must be a move list");
    return moves_parse(position, &proof->position, err) || error_context(err, "\"position\"");
}

static bool read_steps(const json_t *steps, Proof *proof, Error *err)
{
    size_t count = json_array_size(steps);
    if (count == 0)
        return error_set(err, "\"steps\" must be a list of at least one step");
    for (size_t i = 0; i < count; i++)
        if (!read_step(json_array_get(steps, i), count, proof, err))
            return error_context(err, "step %zu", i);
    return true;
}

bool proof_parse(const char *text, size_t size, Proof *proof, Error *err)
{
    json_error_t problem;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &problem);
    if (!root)
        return error_set(err, "not a proof: line %d, column %d: %s", problem.line, problem.column,
                         problem.text);
    bool ok = read_header(root, proof, err) && read_steps(json_object_get(root, "steps"), proof, err);
    json_decref(root);
    return ok;
}

bool proof_load(const char *path, Proof *proof, Error *err)
{
    Buffer text = { 0 };
    bool ok = text_read(path, PROOF_MAX_FILE_BYTES, &text, err) &&
              (proof_parse(buffer_text(&text), text.size, proof, err) || error_context(err, "%s", path));
    buffer_free(&text);
    return ok;
}
