# Expects `bar_width`, `longest`, and $lengths: the first length of a bar, and its games.
set terminal svg size 450, 240 font face background paper noenhanced
unset key
set xrange [0:longest + bar_width]
set yrange [0:*]
set xlabel "moves" textcolor rgb faint
set ylabel "games" textcolor rgb faint
set grid ytics linetype 1 linecolor rgb rule
plot $lengths using ($1 + bar_width / 2.0):2:(0.85 * bar_width) with boxes fillstyle solid noborder linecolor rgb for_black
