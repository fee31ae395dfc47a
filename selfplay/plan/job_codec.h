/* Jobs and players as bytes. Decoding checks every range, and fails the reader. */
#ifndef TENGEN_SELFPLAY_PLAN_JOB_CODEC_H
#define TENGEN_SELFPLAY_PLAN_JOB_CODEC_H

#include "selfplay/plan/job.h"
#include "selfplay/plan/player.h"
#include "selfplay/plan/wire.h"

void job_encode(const Job *job, Buffer *out);
void job_decode(Reader *in, int player_count, Job *job);

/* Parameters go by name, so a plan stays readable when the search gains or loses one. */
void player_encode(const Player *player, Buffer *out);
void player_decode(Reader *in, Player *player);

#endif
