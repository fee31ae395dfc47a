/* What the loop leaves for its user: the best weights and the report. */
#include "eval-tuning/loop/loop.h"

#include "eval-tuning/report/report.h"

bool loop_best_path(const Loop *loop, Path *path, Error *err)
{
    return path_join(path, loop->settings.folder, "best.weights", err);
}

static bool was_once_best(const Loop *loop, uint64_t id)
{
    for (size_t i = 0; i < loop->finished.count; i++)
        if (generation_promoted(&loop->finished.items[i]) && loop->finished.items[i].weights_id == id)
            return true;
    return id == weights_id(loop->settings.start);
}

static bool publish_best(const Loop *loop, Error *err)
{
    Path path;
    if (!loop_best_path(loop, &path, err))
        return false;
    Weights *present = weights_load(path.text, NULL);
    if (!present)
        return weights_save(loop->best, path.text, err);
    uint64_t id = weights_id(present);
    weights_destroy(present);
    if (id == weights_id(loop->best))
        return true;
    if (!was_once_best(loop, id))
        return error_set(err, "%s holds weights that this run has not beaten; move the file away to go on",
                         path.text);
    return weights_save(loop->best, path.text, err);
}

bool loop_publish(Loop *loop, Error *err)
{
    if (loop->published > loop->finished.count)
        return true;
    loop->published = loop->finished.count + 1;
    return publish_best(loop, err) && tuning_report_write(loop->settings.folder, &loop->finished, &loop->spsa,
                                                          loop->settings.progress, err);
}
