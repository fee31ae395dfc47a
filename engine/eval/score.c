#include "engine/eval/score.h"

#include "base/maths.h"

double score_expectation(int score)
{
    if (score_is_decisive(score))
        return score > 0 ? 1.0 : 0.0;
    return maths_sigmoid((double)score / SCORE_SCALE);
}
