# Expects `last_round`, and $rounds: round, has a width, mean width, has a change, mean change.
set terminal svg size 450, 290 font face background paper noenhanced rounded
set xrange [0:last_round + 1]
set xtics ceil((last_round + 1) / 50.0) * (last_round < 10 ? 1 : 5)
set yrange [0:5 < *]
set xlabel "round" textcolor rgb faint
set ylabel "percentage points" textcolor rgb faint
set grid ytics linetype 1 linecolor rgb rule
set key above
set style data linespoints
if (last_round > 60) { set style data lines }
set style line 1 pointtype 7 pointsize 0.4 linewidth 2
# The line at zero gives the axis a range while no opening has a value.
plot $rounds using 1:($2 > 0 ? 100 * $3 : NaN) linestyle 1 linecolor rgb for_black title "width of interval", \
     '' using 1:($4 > 0 ? 100 * $5 : NaN) linestyle 1 linecolor rgb for_white title "change of value", \
     0 linecolor rgb faint notitle
