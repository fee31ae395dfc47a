#include "selfplay/jobs/plan.h"

#include <glib.h>

#include "base/array.h"
#include "base/hash.h"
#include "selfplay/jobs/job_codec.h"

/* Jobs stay encoded, at a twentieth of their size. */
struct Plan {
    GameKind game;
    uint32_t round;
    uint64_t first_job, job_count;
    uint64_t given_id; /* or 0 */
    ARRAY(Player) players;
    Buffer player_bytes, job_bytes;
    ARRAY(size_t) job_offsets;
    bool records_alternatives;
    const char *problem; /* the first, or NULL */
};

static const char OUT_OF_MEMORY[] = "out of memory";

Plan *plan_create(GameKind game, uint32_t round, uint64_t first_job)
{
    Plan plan = { .game = game, .round = round, .first_job = first_job };
    return g_rc_box_dup(sizeof plan, &plan);
}

Plan *plan_hold(Plan *plan)
{
    return g_rc_box_acquire(plan);
}

static void free_parts(void *untyped)
{
    Plan *plan = untyped;
    ARRAY_FREE(&plan->players);
    ARRAY_FREE(&plan->job_offsets);
    buffer_free(&plan->player_bytes);
    buffer_free(&plan->job_bytes);
}

void plan_destroy(Plan *plan)
{
    if (plan)
        g_rc_box_release_full(plan, free_parts);
}

static bool require(Plan *plan, bool condition, const char *problem)
{
    if (!condition && !plan->problem)
        plan->problem = problem;
    return !plan->problem;
}

static Reader reader_from(const Buffer *buffer, size_t offset)
{
    return reader_of(buffer->data + offset, buffer->size - offset);
}

/* Players and jobs are checked by decoding them, so that no plan is played that could not be read back. */
int plan_add_player(Plan *plan, const Player *player)
{
    if (!require(plan, plan->players.count < PLAN_MAX_PLAYERS, "too many players in one round"))
        return 0;
    size_t offset = plan->player_bytes.size;
    player_encode(player, &plan->player_bytes);
    if (!require(plan, !plan->player_bytes.failed && ARRAY_PUSH(&plan->players, *player), OUT_OF_MEMORY))
        return 0;
    Player decoded;
    Reader in = reader_from(&plan->player_bytes, offset);
    player_decode(&in, &decoded);
    require(plan, !in.failed, "a player has no limit, or one out of range");
    return (int)plan->players.count - 1;
}

void plan_add_job(Plan *plan, const Job *job)
{
    if (!require(plan, plan->job_offsets.count < PLAN_MAX_LISTED, "too many jobs in one round"))
        return;
    size_t offset = plan->job_bytes.size;
    job_encode(job, &plan->job_bytes);
    if (!require(plan, !plan->job_bytes.failed && ARRAY_PUSH(&plan->job_offsets, offset), OUT_OF_MEMORY))
        return;
    Job decoded;
    Reader in = reader_from(&plan->job_bytes, offset);
    job_decode(&in, plan_player_count(plan), &decoded);
    require(plan, !in.failed, "a job has no such player, or a setting out of range");
    require(plan, plan->job_bytes.size + plan->player_bytes.size < PLAN_MAX_BYTES - 64,
            "the round's jobs take over 256 MiB");
    plan->job_count = plan->job_offsets.count;
    plan->records_alternatives |= job_records_alternatives(job);
}

void plan_cycle(Plan *plan, uint64_t job_count)
{
    if (require(plan, job_count <= PLAN_MAX_JOBS, "over 1,000,000,000 jobs in one round") &&
        require(plan, job_count == 0 || plan->job_offsets.count > 0, "no jobs to repeat"))
        plan->job_count = job_count;
}

bool plan_check(const Plan *plan, Error *err)
{
    return !plan->problem || error_set(err, "cannot plan round %u: %s", plan->round, plan->problem);
}

GameKind plan_game(const Plan *plan)
{
    return plan->game;
}

uint32_t plan_round(const Plan *plan)
{
    return plan->round;
}

uint64_t plan_first_job(const Plan *plan)
{
    return plan->first_job;
}

uint64_t plan_job_count(const Plan *plan)
{
    return plan->job_count;
}

bool plan_records_alternatives(const Plan *plan)
{
    return plan->records_alternatives;
}

int plan_player_count(const Plan *plan)
{
    return (int)plan->players.count;
}

const Player *plan_player(const Plan *plan, int index)
{
    return &plan->players.items[index];
}

void plan_job(const Plan *plan, uint64_t number, Job *job)
{
    size_t listed = (size_t)((number - plan->first_job) % plan->job_offsets.count);
    Reader in = reader_from(&plan->job_bytes, plan->job_offsets.items[listed]);
    job_decode(&in, plan_player_count(plan), job);
}

void plan_set_id(Plan *plan, uint64_t id)
{
    plan->given_id = id;
}

uint64_t plan_id(const Plan *plan)
{
    if (plan->given_id)
        return plan->given_id;
    uint64_t id = hash_bytes(buffer_text(&plan->player_bytes), plan->player_bytes.size, plan->first_job);
    return hash_bytes(buffer_text(&plan->job_bytes), plan->job_bytes.size, id);
}

void plan_encode(const Plan *plan, Buffer *out)
{
    wire_put_int(out, (int)plan->game);
    buffer_append_varint(out, plan->round);
    buffer_append_varint(out, plan->first_job);
    buffer_append_varint(out, plan->job_count);
    buffer_append_varint(out, plan->players.count);
    buffer_append(out, buffer_text(&plan->player_bytes), plan->player_bytes.size);
    buffer_append_varint(out, plan->job_offsets.count);
    buffer_append(out, buffer_text(&plan->job_bytes), plan->job_bytes.size);
}

static void decode_lists(Reader *in, Plan *plan)
{
    for (size_t left = reader_count(in, 8); left > 0 && !plan->problem; left--) {
        Player player;
        player_decode(in, &player);
        if (require(plan, !in->failed, "a bad player"))
            plan_add_player(plan, &player);
    }
    for (size_t left = reader_count(in, 4); left > 0 && !plan->problem; left--) {
        Job job;
        job_decode(in, plan_player_count(plan), &job);
        if (require(plan, !in->failed, "a bad job"))
            plan_add_job(plan, &job);
    }
}

Plan *plan_decode(const void *bytes, size_t size, Error *err)
{
    Reader in = reader_of(bytes, size);
    GameKind game = (GameKind)wire_get_int(&in, GAME_KINDS - 1);
    uint32_t round = (uint32_t)reader_varint_max(&in, INT32_MAX);
    Plan *plan = plan_create(game, round, reader_varint_max(&in, JOB_NUMBER_MAX));
    uint64_t job_count = reader_varint(&in);
    decode_lists(&in, plan);
    plan_cycle(plan, job_count);
    if (require(plan, reader_finished(&in), "it ends in the wrong place"))
        return plan;
    error_write(err, "cannot read the plan: %s", plan->problem);
    plan_destroy(plan);
    return NULL;
}
