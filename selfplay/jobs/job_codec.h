/* Jobs and players as bytes. Decoding checks every range, and fails the reader. */
#ifndef TENGEN_SELFPLAY_JOBS_JOB_CODEC_H
#define TENGEN_SELFPLAY_JOBS_JOB_CODEC_H

#include "selfplay/jobs/job.h"
#include "selfplay/jobs/player.h"
#include "selfplay/jobs/wire.h"

void job_encode(const Job *job, Buffer *out);
void job_decode(Reader *in, int player_count, Job *job);

/* Parameters go by name, so a plan stays readable when the search gains or loses one. */
void player_encode(const Player *player, Buffer *out);
void player_decode(Reader *in, Player *player);

#endif
