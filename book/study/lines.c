#include "book/study/lines.h"

#include <string.h>

#include "base/key_set.h"
#include "engine/notation/moves.h"
#include "engine/opening_rules/sequence.h"
#include "engine/rules/symmetry.h"

bool lines_add_openings(LineArray *lines, const OpeningRule *rule, Error *err)
{
    Cell openings[RULE_MAX_OPENINGS][OPENING_PLIES];
    int count = opening_rule_openings(rule, openings);
    for (int i = 0; i < count; i++) {
        MoveList line = { .count = OPENING_PLIES };
        memcpy(line.cells, openings[i], OPENING_PLIES);
        if (!ARRAY_PUSH(lines, line))
            return error_out_of_memory(err);
    }
    return true;
}

bool lines_drop_repeats(LineArray *lines, Error *err)
{
    KeySet seen = { 0 };
    size_t count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < lines->count; i++) {
        SymmetricKey key = symmetric_key_of(lines->items[i].cells, lines->items[i].count);
        ok = key_set_add(&seen, symmetric_key_canonical(&key, NULL), NULL, err);
        if (seen.count > count)
            lines->items[count++] = lines->items[i];
    }
    lines->count = count;
    key_set_free(&seen);
    return ok;
}

bool rule_admits_line(const OpeningRule *rule, const MoveList *line, Error *err)
{
    if (line->count > FIFTH_PLY)
        return true;
    OpeningSequence sequence = opening_sequence_start(rule);
    for (int i = 0; i < line->count; i++)
        if (!opening_sequence_place(&sequence, line->cells[i], err))
            return false;
    return !sequence.incomplete ||
           error_set(err, "under %s the value after the fourth move depends on the number declared",
                     rule->name);
}

const Opening *line_opening(const MoveList *line)
{
    return line->count == OPENING_PLIES ? opening_recognise(line->cells, line->count, NULL) : NULL;
}

void line_name(const MoveList *line, Buffer *out)
{
    const Opening *opening = line_opening(line);
    buffer_append_text(out, opening ? opening->code : moves_text(line->cells, line->count).text);
}
