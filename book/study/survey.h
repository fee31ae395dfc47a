/* Lists the work and the games that one subject could use. For the planner. */
#ifndef TENGEN_BOOK_STUDY_SURVEY_H
#define TENGEN_BOOK_STUDY_SURVEY_H

#include "book/study/frontier.h"

/* A place to play from. */
typedef struct {
    MoveList line;
    double share; /* if `required`, the games that a minimum lacks here; otherwise its claim on the rest */
    bool required;
} GameSite;

typedef struct {
    int draws;      /* worlds for each subject */
    WorkArray work; /* a position may be listed many times, and its doubts add up */
    ARRAY(GameSite) sites;
    int imprecise; /* subjects short of the precision asked for, or without a value */
} Survey;

/* Adds to `survey`, which starts as zero but for `draws`. `world` is the subject's. */
void survey_subject(Survey *survey, const Frontier *frontier, const StudyGoals *goals, const Subject *subject,
                    World world, uint64_t seed);

#endif
