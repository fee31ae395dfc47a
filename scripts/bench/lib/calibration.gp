# The argument is the output of `calibrate check`. Bars are 95% intervals of the measured shares.
set terminal svg size 880, 400 dynamic font "sans,12" noenhanced background "white"
set border 3 linecolor "#666666"
set tics nomirror out
set grid ytics linecolor "#dddddd" linetype 1
margin(share, count) = 196 * sqrt(share * (1 - share) / count)
set multiplot layout 1, 2

set title "How often a 95% interval holds the deeper value"
set xlabel "nodes of the search"
set ylabel "%"
stats ARG1 index 0 using 1 nooutput
set logscale x
set xrange [STATS_min / 2:STATS_max * 2]
set yrange [85:100]
set key bottom left Left reverse
plot 95 linecolor "#888888" dashtype 2 notitle, \
    ARG1 index 0 using ($1 / 1.07):(100 * $3):(margin($3, $2)):xticlabels(1) with yerrorbars \
        pointtype 7 pointsize 0.6 linecolor "#0072b2" title "all positions", \
    ARG1 index 0 using ($1 * 1.07):(100 * $5):(margin($5, $4)) with yerrorbars \
        pointtype 5 pointsize 0.6 linecolor "#d55e00" title "valued between 0.1 and 0.9"

set title "How often the position is decided"
set xlabel "stated chance, %"
unset logscale x
set xrange [0:100]
set yrange [0:100]
set xtics 20
plot x linecolor "#888888" dashtype 2 notitle, \
    ARG1 index 1 using (100 * $1):(100 * $2):(margin($2, $3)) with yerrorbars \
        pointtype 7 pointsize 0.6 linecolor "#0072b2" notitle
unset multiplot
