#include "book/study/lines.h"

#include <strings.h>

#include "base/key_set.h"
#include "engine/notation/moves.h"
#include "engine/opening_rules/sequence.h"
#include "engine/rules/symmetry.h"

void lines_add_openings(LineArray *lines, const OpeningRule *rule)
{
    Cell openings[RULE_MAX_OPENINGS][OPENING_PLIES];
    int count = opening_rule_openings(rule, openings);
    for (int i = 0; i < count; i++)
        ARRAY_ADD(lines, (MoveList){ .count = OPENING_PLIES,
                                     .cells = { openings[i][0], openings[i][1], openings[i][2] } });
}

bool lines_load(LineArray *lines, const char *argument, GameKind game, const OpeningRule *rule,
                const SourceOptions *options, Error *err)
{
    if (strcasecmp(argument, "all") == 0) {
        lines_add_openings(lines, rule);
        return true;
    }
    Starts starts = { 0 };
    bool ok = starts_load_distinct(argument, game, options, STUDY_MAX_LINES, &starts, err);
    for (size_t i = 0; ok && i < starts.count; i++) {
        const MoveList *line = &starts.items[i];
        ARRAY_ADD(lines, *line);
        ok = rule_admits_line(rule, line, err) ||
             error_context(err, "cannot study %s (--rule none allows any line)",
                           moves_text(line->cells, line->count).text);
    }
    starts_free(&starts);
    return ok;
}

Subject *lines_as_subjects(const LineArray *lines, const OpeningRule *rule)
{
    Subject *subjects = g_new(Subject, lines->count);
    for (size_t i = 0; i < lines->count; i++)
        subjects[i] = (Subject){ lines->items[i], opening_rule_step_after(rule, lines->items[i].count), 0 };
    return subjects;
}

void lines_drop_repeats(LineArray *lines)
{
    KeySet seen = { 0 };
    for (size_t i = 0; i < lines->count; i++) {
        SymmetricKey key = symmetric_key_of(lines->items[i].cells, lines->items[i].count);
        if (key_set_add(&seen, symmetric_key_canonical(&key, NULL)))
            lines->items[seen.count - 1] = lines->items[i];
    }
    lines->count = seen.count;
    key_set_free(&seen);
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
