# The report of a tuning run. The lines before these give the tables $generations, $loss and $spsa; the
# numbers of generations, epochs, params and pairs; and each parameter's name, start and step.
width = 900.0
chart = 300.0
small_chart = params > 4 ? 150.0 : 260.0
across = params > 4 ? 4 : params > 1 ? 2 : 1
spsa_top = (generations > 0 ? chart : 0) + (epochs > 0 ? chart : 0) + 36
height = params > 0 ? spsa_top + small_chart * ((params + across - 1) / across) : spsa_top - 36
set terminal svg size width, height dynamic font "sans,12" noenhanced background "white"
set datafile separator ","
set border 3 linecolor "#666666"
set tics nomirror out
set grid ytics linecolor "#dddddd" linetype 1
blue = "#0072b2"
orange = "#d55e00"
grey = "#888888"
set multiplot

if (generations > 0) {
    # An unbounded end of an interval is empty in the table, and is drawn at the other end.
    before(row) = column("elo_before")
    low(row) = before(row) + (valid(7) ? column(7) : valid(8) ? column(8) : 0)
    high(row) = before(row) + (valid(8) ? column(8) : valid(7) ? column(7) : 0)
    middle(row) = valid(6) ? before(row) + column(6) : low(row)
    passed(row) = strcol("verdict") eq "promoted"
    set size 1, chart / height
    set origin 0, 1 - chart / height
    set title "Elo by generation: a sum of stopped tests, which overstates the gain"
    set xlabel "generation"
    set ylabel "Elo over the starting weights"
    set xrange [0.5:generations + 0.5]
    set xtics 1 + generations / 25
    set offsets 0, 0, 10, 10
    set key outside right top Left reverse
    plot 0 linecolor rgb grey notitle, \
        $generations using 1:"elo_after" with steps linewidth 1.5 linecolor rgb blue title "best so far", \
        $generations using 1:(passed(0) ? middle(0) : NaN):(low(0)):(high(0)) with yerrorbars \
            pointtype 7 pointsize 0.6 linecolor rgb blue title "promoted, 95% interval", \
        $generations using 1:(passed(0) ? NaN : middle(0)):(low(0)):(high(0)) with yerrorbars \
            pointtype 6 pointsize 0.6 linecolor rgb orange title "not promoted"
    unset offsets
}

if (epochs > 0) {
    set size 0.5, chart / height
    set xrange [0:epochs + 1]
    set xtics autofreq
    set xlabel "epoch, with a curve for each generation"
    set ylabel "loss, in nats"
    set key inside right top
    do for [part = 0:1] {
        set origin 0.5 * part, 1 - 2 * chart / height
        set title word("Value Policy", part + 1) . " loss by epoch"
        plot for [use = 0:1] $loss using ($0 + 1):3 + 2 * part + use with linespoints pointtype 7 \
            pointsize 0.2 linecolor rgb (use ? blue : grey) title (use ? "validation" : "training")
    }
}

if (params > 0) {
    set label 1 "SPSA's paths: value against pairs of games" at screen 0.5, 1 - (spsa_top - 18) / height center
    set size 1.0 / across, small_chart / height
    set xrange [0:pairs]
    set xtics 0, pairs font ",10"
    set ytics font ",10"
    set lmargin 8
    set rmargin 3
    set tmargin 2
    set bmargin 2
    unset xlabel
    unset ylabel
    unset key
    do for [i = 1:params] {
        set origin real((i - 1) % across) / across, 1 - (spsa_top + small_chart * (1 + (i - 1) / across)) / height
        set title name[i] offset 0, -0.7
        # Whole steps to either side, so that noise looks as small as it is.
        set yrange [*:*]
        stats $spsa using 1:(abs(column(i + 1) - start[i])) nooutput
        reach = step[i] * floor(1 + STATS_max_y / step[i])
        set yrange [start[i] - reach:start[i] + reach]
        set ytics (start[i] - reach, start[i], start[i] + reach)
        plot start[i] linecolor rgb grey, $spsa using 1:i + 1 with lines linewidth 1.5 linecolor rgb blue
        unset label 1
    }
}
unset multiplot
