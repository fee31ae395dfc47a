# The report of a tuning run. The lines before these set `generations` and `params`, the tables
# $generations, $loss and $spsa, and for each parameter its name, start and step.
rows = (generations > 0 ? 3 : 0) + (params > 0 ? 1 : 0)
set terminal svg size 900, (rows == 1 ? 560 : 320 * rows) dynamic font "sans,12" noenhanced background "white"
set datafile separator ","
set border 3 linecolor "#666666"
set tics nomirror out
set grid ytics linecolor "#dddddd" linetype 1
set lmargin 11
set rmargin 28
set key at screen 0.99, graph 1 right top Left reverse
blue = "#0072b2"
orange = "#d55e00"
grey = "#888888"
set multiplot layout rows, 1

if (generations > 0) {
    # An unbounded end of an interval is empty in the table, and is drawn at the other end.
    low(row) = column("elo_before") + (valid(7) ? column(7) : valid(8) ? column(8) : 0)
    high(row) = column("elo_before") + (valid(8) ? column(8) : valid(7) ? column(7) : 0)
    middle(row) = valid(6) ? column("elo_before") + column(6) : low(row)
    passed(row) = strcol("verdict") eq "promoted"
    set title "Elo by generation: the sum of stopped tests, which overstates the gain"
    set xlabel "generation"
    set ylabel "Elo over the starting weights"
    set xrange [0:generations + 0.5]
    set xtics 1 + generations / 25
    set offsets 0, 0, 10, 10
    plot 0 linecolor rgb grey notitle, \
        $generations using 1:"elo_after" with steps linewidth 1.5 linecolor rgb blue title "best so far", \
        $generations using 1:(passed(0) ? middle(0) : NaN):(low(0)):(high(0)) with yerrorbars \
            pointtype 7 pointsize 0.6 linecolor rgb blue title "promoted, 95%", \
        $generations using 1:(passed(0) ? NaN : middle(0)):(low(0)):(high(0)) with yerrorbars \
            pointtype 6 pointsize 0.6 linecolor rgb orange title "not promoted, 95%"
    unset offsets
    set xrange [0:*]
    set xtics autofreq
    set xlabel "epoch, through all generations (each has its own games)"
    set ylabel "cross-entropy"
    do for [part = 0:1] {
        set title word("Value Policy", part + 1) . " loss by epoch"
        plot for [g = 1:generations] $loss using ($0 + 1):($1 == g ? column(3 + 2 * part) : NaN) skip 1 \
                with linespoints pointtype 7 pointsize 0.2 linecolor rgb grey title (g == 1 ? "training" : ""), \
            for [g = 1:generations] $loss using ($0 + 1):($1 == g ? column(4 + 2 * part) : NaN) skip 1 \
                with linespoints pointtype 7 pointsize 0.2 linecolor rgb blue title (g == 1 ? "validation" : "")
    }
}

if (params > 0) {
    set title "SPSA's paths"
    set xlabel "pairs of games"
    set ylabel "steps from the starting value"
    set xrange [0:*]
    set offsets 0, 0, 0.02, 0.02
    set key font ",9"
    plot for [i = 1:params] $spsa using 1:((column(i + 1) - start[i]) / step[i]) with lines linewidth 1.5 \
        linetype i dashtype 1 + (i - 1) / 8 title name[i]
}
unset multiplot
