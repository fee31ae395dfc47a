#include "eval-tuning/fit/fit.h"

#include "base/machine.h"

FitOptions fit_options_default(void)
{
    return (FitOptions){ .size = FIT_SIZE_OF_START,
                         .batch = FIT_DEFAULT_BATCH,
                         .epochs = FIT_DEFAULT_EPOCHS,
                         .patience = FIT_DEFAULT_PATIENCE,
                         .learning_rate = FIT_DEFAULT_LEARNING_RATE,
                         .decay = FIT_DEFAULT_DECAY,
                         .result_share = FIT_DEFAULT_RESULT_SHARE,
                         .lookahead = FIT_DEFAULT_LOOKAHEAD,
                         .policy_weight = FIT_DEFAULT_POLICY_WEIGHT,
                         .policy_temperature = FIT_DEFAULT_POLICY_TEMPERATURE,
                         .seed = 1 };
}

int fit_threads(const FitOptions *options)
{
    return options->threads > 0 ? options->threads : machine_cpu_count();
}

json_t *fit_settings(const FitOptions *options)
{
    // clang-format off
    return json_pack("{ss? si si si sf sf sf sf sf sf sb}",
        "size", options->size == FIT_SIZE_OF_START ? NULL : NETWORK_SIZE_NAMES[options->size],
        "batch", options->batch,
        "epochs", options->epochs,
        "patience", options->patience,
        "learning-rate", options->learning_rate,
        "decay", options->decay,
        "result-share", options->result_share,
        "lookahead", options->lookahead,
        "policy-weight", options->policy_weight,
        "policy-temperature", options->policy_temperature,
        "linear", options->linear);
    // clang-format on
}
