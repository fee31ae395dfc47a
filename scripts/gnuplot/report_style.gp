# What the report's charts share. The colours are those of web/assets/board.css.
paper = "#fbf8f1" # opaque, so that a chart also reads on a dark page
ink = 0x23201b
faint = 0x6f675a
rule = 0xe2dbcc
for_black = 0x24456e
for_white = 0xb4541e
for_neither = 0x857c6c

face = "Helvetica,Arial,sans-serif,12"
set encoding utf8
set border 1 linecolor rgb faint
set tics nomirror scale 0 textcolor rgb ink
set key textcolor rgb ink samplen 1.5 reverse Left
