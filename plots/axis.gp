# call "axis.gp" "x": a logarithmic axis from `least` to `most`, with about `ticks` marks in `unit`.
stride = tick_stride(least, most, unit, ticks)
eval sprintf("set logscale %s; set %srange [least:most]; set %stics nomirror out (); unset m%stics", ARG1, ARG1, ARG1, ARG1)
do for [power=first_power(least, unit, stride):last_power(most, unit):stride] {
    eval sprintf("set %stics add (amount(tick_base(unit)**power, unit) tick_base(unit)**power)", ARG1)
}
set border 3 linecolor rgb Muted
set grid xtics ytics linetype 1 linewidth 0.7 linecolor rgb Faint
