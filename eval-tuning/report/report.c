#include "eval-tuning/report/report.h"

#include <inttypes.h>
#include <math.h>

#include "base/asset.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/gnuplot.h"

ASSET_DECLARE(scripts_gnuplot_tuning_gp);

/* Left empty if unbounded. */
static void append_elo(Buffer *out, double elo)
{
    buffer_append_char(out, ',');
    if (isfinite(elo))
        buffer_printf(out, "%.1f", elo);
}

static void write_generations(const Generations *generations, Buffer *out)
{
    buffer_append_text(out, "generation,games,positions,pairs,verdict,elo,elo_low,elo_high,"
                            "elo_before,elo_after\n");
    for (size_t i = 0; i < generations->count; i++) {
        const Generation *generation = &generations->items[i];
        EloEstimate estimate = pentanomial_elo(&generation->gate);
        buffer_printf(out, "%zu,%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%s", i + 1, generation->games,
                      generation->positions, pentanomial_pairs(&generation->gate),
                      generation_verdict_name(generation));
        append_elo(out, estimate.elo);
        append_elo(out, estimate.low);
        append_elo(out, estimate.high);
        append_elo(out, generation->elo_before);
        append_elo(out, generation_elo_after(generation));
        buffer_append_char(out, '\n');
    }
}

/* Returns the number of rows. `between` follows each generation. */
static size_t write_loss_rows(const Generations *generations, const char *between, Buffer *out)
{
    size_t rows = 0;
    for (size_t i = 0; i < generations->count; i++) {
        const Generation *generation = &generations->items[i];
        for (size_t epoch = 0; epoch < generation->losses.count; epoch++, rows++) {
            const LossPoint *loss = &generation->losses.items[epoch];
            buffer_printf(out, "%zu,%zu,%.6f,%.6f,%.6f,%.6f\n", i + 1, epoch + 1, loss->value.training,
                          loss->value.validation, loss->policy.training, loss->policy.validation);
        }
        buffer_append_text(out, generation->losses.count ? between : "");
    }
    return rows;
}

static void write_spsa_points(const Spsa *spsa, Buffer *out)
{
    for (size_t i = 0; i <= spsa->path.count; i++) {
        const SpsaPoint *point = i < spsa->path.count ? &spsa->path.items[i] : &spsa->now;
        buffer_printf(out, "%" PRIu64, point->pairs);
        for (int param = 0; param < spsa->count; param++)
            buffer_printf(out, ",%.8g", point->values[param]);
        buffer_append_char(out, '\n');
    }
}

static void write_spsa(const Spsa *spsa, Buffer *out)
{
    buffer_append_text(out, "pairs");
    for (int param = 0; param < spsa->count; param++) {
        buffer_append_char(out, ',');
        escape_csv(out, spsa->params[param].name);
    }
    buffer_append_char(out, '\n');
    write_spsa_points(spsa, out);
}

/* Frees the table. */
static bool save_table(const char *folder, const char *name, Buffer *table, Error *err)
{
    Path path;
    bool ok = path_join(&path, folder, name, err) && file_write_buffer(path.text, table, err);
    buffer_free(table);
    return ok;
}

static bool add_generations(const char *folder, const Generations *generations, Buffer *script, Error *err)
{
    Buffer table = { 0 };
    write_generations(generations, &table);
    buffer_printf(script, "$generations << END\n%sEND\n$loss << END\n", buffer_text(&table));
    size_t epochs = write_loss_rows(generations, "\n", script); /* a blank line breaks a curve */
    buffer_printf(script, "END\nepochs = %zu\n", epochs);
    if (!save_table(folder, "generations.csv", &table, err))
        return false;

    buffer_append_text(&table, "generation,epoch,value_training,value_validation,policy_training,"
                               "policy_validation\n");
    write_loss_rows(generations, "", &table);
    return save_table(folder, "loss.csv", &table, err);
}

static bool add_spsa(const char *folder, const Spsa *spsa, Buffer *script, Error *err)
{
    buffer_printf(script,
                  "pairs = %" PRIu64 "\narray name[params]\narray start[params]\narray step[params]\n",
                  spsa->now.pairs);
    for (int i = 0; i < spsa->count; i++) {
        const SpsaParam *param = &spsa->params[i];
        buffer_printf(script, "start[%d] = %.12e; step[%d] = %.12e; name[%d] = ", i + 1, param->start, i + 1,
                      param->step, i + 1);
        escape_gnuplot(script, param->name);
        buffer_append_char(script, '\n');
    }
    buffer_append_text(script, "$spsa << END\n");
    write_spsa_points(spsa, script);
    buffer_append_text(script, "END\n");

    Buffer table = { 0 };
    write_spsa(spsa, &table);
    return save_table(folder, "spsa.csv", &table, err);
}

static bool draw(const char *folder, const Buffer *script, const Progress *progress, Error *err)
{
    Path path;
    if (!path_join(&path, folder, "report.gp", err) || !file_write_buffer(path.text, script, err))
        return false;
    Buffer image = { 0 };
    Error reason;
    bool ok = true;
    if (gnuplot_run(script, &image, &reason))
        ok = path_join(&path, folder, "report.svg", err) && file_write_buffer(path.text, &image, err);
    else
        progress_note(progress, "%s was not drawn: %s", path.text, reason.message);
    buffer_free(&image);
    return ok;
}

bool tuning_report_write(const char *folder, const Generations *generations, const Spsa *spsa,
                         const Progress *progress, Error *err)
{
    int params = spsa->now.pairs > 0 ? spsa->count : 0;
    if (generations->count == 0 && params == 0)
        return true;
    Buffer script = { 0 };
    buffer_printf(&script, "generations = %zu\nepochs = 0\nparams = %d\n", generations->count, params);
    bool ok = (generations->count == 0 || add_generations(folder, generations, &script, err)) &&
              (params == 0 || add_spsa(folder, spsa, &script, err));
    buffer_append(&script, ASSET_BYTES(scripts_gnuplot_tuning_gp), ASSET_SIZE(scripts_gnuplot_tuning_gp));
    ok = ok && draw(folder, &script, progress, err);
    buffer_free(&script);
    return ok;
}
