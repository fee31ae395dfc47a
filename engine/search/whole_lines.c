#include "engine/search/whole_lines.h"

#include <string.h>

typedef struct {
    SearchLimits asked;
    SearchResult last_depth;
} Watch;

static void remember_depth(void *context, const SearchResult *so_far)
{
    Watch *watch = context;
    watch->last_depth = *so_far;
    if (watch->asked.on_depth)
        watch->asked.on_depth(watch->asked.context, so_far);
}

static void complete_line(SearchLine *line, const SearchResult *last_depth)
{
    for (int i = 0; i < last_depth->line_count && !score_is_decisive(line->score); i++) {
        const SearchLine *whole = &last_depth->lines[i];
        if (whole->length > line->length && memcmp(whole->moves, line->moves, (size_t)line->length) == 0) {
            memcpy(line->moves, whole->moves, (size_t)whole->length);
            line->length = whole->length;
        }
    }
}

SearchResult searcher_run_whole_lines(Searcher *searcher, Board *board, SearchLimits limits)
{
    Watch watch = { .asked = limits };
    limits.on_depth = remember_depth;
    limits.context = &watch;
    SearchResult result = searcher_run(searcher, board, limits);
    for (int i = 0; i < result.line_count; i++)
        complete_line(&result.lines[i], &watch.last_depth);
    return result;
}
