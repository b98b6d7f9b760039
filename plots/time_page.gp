# One page of time.gp: a line for each of the `lines` rows in Shown[].
lead = Shown[1]; smallest = 2.0**60; largest = 1; fastest = 1e9; slowest = 0; marks = 0; beside = 0; one_layout = 1
array Mark[LinesMost]
do for [l=1:lines] {
    r = Shown[l]; one_layout = one_layout && Layout[r] eq Layout[lead]
    do for [p=First[r]:Last[r]] {
        if (timed(p)) {
            smallest = smaller(smallest, X[p]); largest = larger(largest, X[p]); beside = beside || Beside[p]
            fastest = smaller(fastest, Time[p]); slowest = larger(slowest, Time[p])
        }
    }
    if (FirstFail[r] > 0 && 0 == sum [m=1:marks] (FirstFail[Shown[Mark[m]]] == FirstFail[r] && How[Shown[Mark[m]]] == How[r])) {
        marks = marks + 1; Mark[marks] = l; largest = larger(largest, FirstFail[r])
    }
}

width = Width; height = Height; file = page_name(Probe[lead], OwnPages[eldest])
heading = page_mpis(0).": time of ".Topic[lead]
subheading = (one_layout ? "On ".Layout[lead].". " : "")."Medians, with 95% intervals where there are enough samples.". \
    (beside ? " Other launches ran meanwhile." : "")
load "page.gp"
do for [l=1:lines] {
    r = Shown[l]
    Caption[l] = mpi_prefix(r).Subject[r].(one_layout ? "" : " on ".Layout[r]).setting_of(r)
}
legend_bottom = height - 22; legend_shapes = 1
load "legend.gp"
set lmargin at screen across(125); set rmargin at screen across(width - 40)
set tmargin at screen down(84); set bmargin at screen down(legend_top - 84)
least = smallest / 1.3; most = largest * 1.3; unit = Axis[lead]; ticks = 12
call "axis.gp" "x"
# Room above the curves for the failures, which each get a line of text.
least = 10.0**floor(log10(fastest / 1.3)); most = least * larger(10, slowest / least)**(1 / (0.95 - 0.05 * marks)); unit = "seconds"; ticks = 10
call "axis.gp" "y"
set label Label[lead] at graph 0.5, screen down(legend_top - 34) center
set ylabel "time of one call"
do for [m=1:marks] {
    r = Shown[Mark[m]]
    set arrow from FirstFail[r], graph 0 to FirstFail[r], graph 1 nohead dashtype (16, 10) linewidth 2 linecolor rgb Colour[Mark[m]]
    on_left = log(1.0 * FirstFail[r] / smallest) > log(1.0 * largest / smallest) / 2
    if (on_left) { set label Words[r] at FirstFail[r], graph 1.02 - 0.05 * m right offset -0.7, 0 font bold(14) textcolor rgb Colour[Mark[m]] front }
    else { set label Words[r] at FirstFail[r], graph 1.02 - 0.05 * m offset 0.7, 0 font bold(14) textcolor rgb Colour[Mark[m]] front }
}

plot sample [p=1:1:1] '+' using (smallest):(NaN), \
    for [l=1:lines] [p=First[Shown[l]]:Last[Shown[l]]:1] '+' using (X[p]):(timed(p) ? Time[p] : NaN) \
        with linespoints pointtype line_shape(l) linewidth 2.5 linecolor rgb (Colour[l]), \
    for [l=1:lines] [p=First[Shown[l]]:Last[Shown[l]]:1] '+' \
        using (X[p]):(timed(p) && Low[p] > 0 ? Low[p] : NaN):(0):(smaller(High[p], slowest) - Low[p]) \
        with vectors nohead linecolor rgb (Colour[l])
