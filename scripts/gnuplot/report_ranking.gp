# Expects `rows`, `rule_name`, the y tics, and $openings: row, has a value, value, low, high, whom it favours
# (0 Black, 1 White, 2 neither), has games, raw score.
set terminal svg size 450, 84 + 19 * rows font face background paper noenhanced rounded
set xrange [-2:102]
set yrange [rows - 0.4:-0.6]
set xtics ("0" 0, "25" 25, "50" 50, "75" 75, "100" 100)
set xlabel "Black’s expected score under the " . rule_name . " rule, %" textcolor rgb faint
set grid xtics ytics linetype 1 linecolor rgb rule
set arrow from 50, graph 0 to 50, graph 1 nohead linecolor rgb faint back
set key at screen 0.6, screen 0.995 top center vertical maxrows 1 width -6
set tmargin 1.8
set lmargin 12
set rmargin 2

colour(side) = side == 0 ? for_black : side == 1 ? for_white : for_neither
plot $openings using ($2 > 0 ? 100 * $4 : NaN):1:(100 * ($5 - $4)):(0):(colour($6) + 0x90000000) \
         with vectors nohead linewidth 6 linecolor rgb variable notitle, \
     '' using ($2 > 0 ? 100 * $3 : NaN):1:(colour($6)) with points pointtype 7 pointsize 0.9 linecolor rgb variable notitle, \
     keyentry with linespoints pointtype 7 pointsize 0.9 linewidth 2 linecolor rgb for_black title "value, 95% interval", \
     $openings using ($7 > 0 ? 100 * $8 : NaN):1 with points pointtype 2 pointsize 0.7 linecolor rgb ink title "raw score"
