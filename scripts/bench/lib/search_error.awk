# Reads lines of: nodes, that search's value, the mean of the games, the deep search's value.
function stretched(p, power) {
    return p <= 0 || p >= 1 ? p : 1 / (1 + ((1 - p) / p) ^ power)
}

# Of a blend that gives the games this share.
function difference(n, power, share,    i, sum) {
    for (i = 1; i <= count[n]; i++)
        sum += ((1 - share) * stretched(seen[n, i], power) + share * played[n, i] - truth[n, i]) ^ 2
    return sqrt(sum / count[n])
}

!count[$1]++ { order[++kinds] = $1 }

{
    seen[$1, count[$1]] = $2
    played[$1, count[$1]] = $3
    truth[$1, count[$1]] = $4
}

END {
    printf "%d positions; the games alone: %.3f\n", count[order[1]], difference(order[1], 1, 1)
    printf "%10s %10s %8s %10s %13s %11s\n", "nodes", "as scored", "stretch", "stretched", "games' share", "with games"
    for (kind = 1; kind <= kinds; kind++) {
        n = order[kind]
        best = 1
        for (power = 0.5; power < 4; power += 0.01)
            if (difference(n, power, 0) < difference(n, best, 0))
                best = power
        best_share = 0
        for (share = 0; share < 1; share += 0.05)
            if (difference(n, best, share) < difference(n, best, best_share))
                best_share = share
        printf "%10d %10.3f %8.2f %10.3f %13.2f %11.3f\n", n, difference(n, 1, 0), best, difference(n, best, 0),
            best_share, difference(n, best, best_share)
    }
}
