# Elo against nodes. The arguments are the table of scaling.sh and the opponent's name.
set terminal svg size 720, 440 dynamic font "sans,12" noenhanced background "white"
set title "Tengen against " . ARG2 . ", with 95% intervals"
set xlabel "nodes a move"
set ylabel "Elo"
set border 3 linecolor "#666666"
set tics nomirror out
set grid ytics linecolor "#dddddd" linetype 1
set xzeroaxis linetype 1 linecolor "#888888"
stats ARG1 using 1 nooutput
set logscale x
set xrange [STATS_min / 1.3:STATS_max * 1.3]
plot ARG1 using 1:4:5:6:xticlabels(1) with yerrorlines pointtype 7 pointsize 0.6 linecolor "#0072b2" notitle
