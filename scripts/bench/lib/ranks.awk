# Spearman's rank correlation of two arrays numbered from 1. Ties share their mean rank.
function centred_rank(numbers, count, i,    j, rank) {
    for (j = 1; j <= count; j++)
        rank += (numbers[j] < numbers[i]) - (numbers[j] > numbers[i])
    return rank / 2
}

# Empty if either array has nothing to rank.
function rank_correlation(first, second, count,    i, x, y, xy, xx, yy) {
    for (i = 1; i <= count; i++) {
        x = centred_rank(first, count, i)
        y = centred_rank(second, count, i)
        xy += x * y
        xx += x * x
        yy += y * y
    }
    return xx * yy ? xy / sqrt(xx * yy) : ""
}
