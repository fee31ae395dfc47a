/* A plan is one round of a run: players and numbered jobs. Job numbers count from 0 through all rounds. */
#ifndef TENGEN_SELFPLAY_JOBS_PLAN_H
#define TENGEN_SELFPLAY_JOBS_PLAN_H

#include "base/buffer.h"
#include "selfplay/jobs/job.h"
#include "selfplay/jobs/player.h"

enum { PLAN_MAX_PLAYERS = 8192, PLAN_MAX_LISTED = 2000000, PLAN_MAX_JOBS = 1000000000 };

typedef struct Plan Plan;

Plan *plan_create(GameKind game, uint32_t round, uint64_t first_job);
Plan *plan_hold(Plan *plan);   /* it then takes one more plan_destroy() */
void plan_destroy(Plan *plan); /* accepts NULL */

/* These three copy what they are given. A failure (memory, a limit above, a job that makes no sense) is
 * remembered and reported by plan_check(), which the campaign driver calls. */
int plan_add_player(Plan *plan, const Player *player); /* returns its index */
void plan_add_job(Plan *plan, const Job *job);

/* Makes the plan `job_count` jobs long by going round and round those added, at no cost in memory.
 * Call it last. */
void plan_cycle(Plan *plan, uint64_t job_count);

bool plan_check(const Plan *plan, Error *err);

GameKind plan_game(const Plan *plan);
uint32_t plan_round(const Plan *plan);
uint64_t plan_first_job(const Plan *plan);
uint64_t plan_job_count(const Plan *plan);
bool plan_records_alternatives(const Plan *plan); /* in any of its games */
int plan_player_count(const Plan *plan);
const Player *plan_player(const Plan *plan, int index);

/* `number` is at least the first job's, and within the plan. */
void plan_job(const Plan *plan, uint64_t number, Job *job);

/* A hash of all but the count given to plan_cycle(). Results are stored under it. */
uint64_t plan_id(const Plan *plan);

/* For a plan that an earlier engine stored or began, whose players this one would encode differently. */
void plan_set_id(Plan *plan, uint64_t id);

/* An encoded plan takes at most this. */
#define PLAN_MAX_BYTES ((size_t)256 << 20)

void plan_encode(const Plan *plan, Buffer *out);

/* Returns NULL on failure; the error names no file. Starts are checked against the rules when played. */
Plan *plan_decode(const void *bytes, size_t size, Error *err);

#endif
