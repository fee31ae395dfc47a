# Expects `rows`, `columns`, `slanted` (for long headings), the y and x2 tics, and $cells: column, row, the
# value in percent or -1, the percentage to colour by, and 1 where White should swap.
set terminal svg size 450, 124 + 19 * rows font face background paper noenhanced
set border 0
unset key
unset xtics
unset colorbox
set xrange [-0.5:columns - 0.5]
set x2range [-0.5:columns - 0.5]
set yrange [rows - 0.5:-0.5]
set tmargin 5
set bmargin 1.7
set label "Black’s expected score, %" at graph 0.5, 0 center offset 0, -0.8 textcolor rgb faint
set lmargin 12
set rmargin 3
if (slanted) { set x2tics rotate by 50 left } else { set x2label "fifth moves offered" textcolor rgb faint }
set cbrange [0:100]
set palette defined (0 "#b4541e", 25 "#e5ac7e", 50 "#f6f1e6", 75 "#8fa9c7", 100 "#24456e")

plot $cells using 1:($3 < 0 ? NaN : $2):(0.47):(0.45):4 with boxxyerror fillstyle solid noborder fillcolor palette, \
     '' using 1:2:($3 < 0 ? "·" : sprintf("%d%s", $3, $5 > 0 ? "s" : "")):($3 >= 0 && ($4 >= 85 || $4 <= 8) ? 0xffffff : ink) \
         with labels font ",11" textcolor rgb variable
