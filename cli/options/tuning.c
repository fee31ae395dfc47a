#include "cli/options/tuning.h"

#include "cli/options/game.h"

const Option TUNING_OPTIONS[] = {
    { OPTION_GAME(TuningArguments, game) },
    { OPTION_U64("--seed", TuningArguments, seed, 0, 1e15), .preset = "1",
      .help = "decides every random choice" },
    { OPTION_GROUP(TuningArguments, campaign, CAMPAIGN_OPTIONS) },
    { 0 },
};

bool tuning_command(Campaign campaign, CampaignFinish *finish, const char *folder, double budget_seconds,
                    const TuningArguments *arguments, Invocation *call, Error *err)
{
    if (!campaign.settings)
        return error_out_of_memory(err);
    campaign.finish = finish;
    bool ok = campaign_command(&campaign, folder, budget_seconds, &arguments->campaign, call, err);
    json_decref(campaign.settings);
    return ok;
}
