# Panel number n of time.gp.
first = PanelFirst[n]; last = PanelLast[n]
least = 2.0**60; most = 1; fastest = 1e9; slowest = 1e-9; lines = 0; marks = 0
array Shown[last - first + 1]; array Mark[last - first + 1]
do for [r=first:last] {
    do for [p=First[r]:Last[r]] {
        if (Result[p] == 1 || X[p] == FirstFail[r]) { least = smaller(least, X[p]); most = larger(most, X[p]) }
        if (timed(p)) { fastest = smaller(fastest, Time[p]); slowest = larger(slowest, larger(Time[p], grows_layout(r) * Start[p])) }
    }
    if (First[r] > 0) { lines = lines + 1; Shown[lines] = r }
    if (FirstFail[r] > 0 && !Ends[r]) {
        most = larger(most, FirstFail[r]); least = smaller(least, FirstFail[r])
        if (0 == sum [m=1:marks] (FirstFail[Mark[m]] == FirstFail[r] > 0 && How[Mark[m]] == How[r])) {
            marks = marks + 1; Mark[marks] = r
        }
    }
}
least = smaller(least, most); most = larger(most, 2 * least)
if (slowest < fastest) { fastest = 1e-6; slowest = 1e-3 }

unset arrow; unset label
unit = Axis[first]
load "axis.gp"
set title two_lines(name_of(first), across == 1 ? 130 : 64)
set xlabel Label[first].caveats(Shown[1]) offset 0, 0.5
set ylabel "time of one call"
set logscale y 10
# Room above the curves for the labels, which each get a line of their own.
bottom = floor(log10(fastest)); decades = larger(1, log10(slowest) - bottom)
set yrange [10.0**bottom:10.0**(bottom + decades / (0.95 - 0.1 * smaller(marks, 5)))]
set ytics nomirror ()
unset mytics
do for [power=-9:4] {
    set ytics add (sprintf("%d %s", 10**(power < 0 ? (power + 9) % 3 : power), \
        word("ns µs ms s", smaller(4, (power + 9) / 3 + 1))) 10.0**power)
}
do for [m=1:marks] {
    r = Mark[m]
    on_left = log(FirstFail[r] / least) > log(most / least) / 2
    set arrow from FirstFail[r], graph 0 to FirstFail[r], graph 1 nohead dashtype 2 linewidth 2 \
        linecolor rgb (OutcomeColour[How[r]])
    if (m <= 5) {
        caption = Outcome[How[r]]." at ".grouped(FirstFail[r]).(Axis[r] eq "bytes" && FirstFail[r] > 1023 ? " (".in_bytes(FirstFail[r]).")" : "")
        if (on_left) { set label caption at FirstFail[r], graph 1.03 - 0.09 * m right offset -0.7, 0 front }
        else { set label caption at FirstFail[r], graph 1.03 - 0.09 * m left offset 0.7, 0 front }
    }
}
set key below horizontal Left reverse samplen 2 height 0.5
if (across == 1 && lines > 2) { set key outside right top vertical }
legend(l) = lines > 1 ? clipped(variant(Shown[l]), 30) : grows_layout(first) ? "later calls" : ""
on_curve(p) = timed(p) && Climbs[p]

plot sample [p=1:1:1] '+' using (least):(NaN) notitle, \
    for [l=1:lines] [p=First[Shown[l]]:Last[Shown[l]]:1] '+' \
        using (X[p]):(on_curve(p) ? Time[p] : NaN) with linespoints pointtype line_shape(l) \
        pointsize 0.6 linewidth 1.5 linecolor rgb (line_colour(l)) title legend(l), \
    for [l=1:lines] [p=First[Shown[l]]:Last[Shown[l]]:1] '+' \
        using (X[p]):(on_curve(p) && Low[p] > 0 ? Low[p] : NaN):(0):(smaller(High[p], slowest) - Low[p]) \
        with vectors nohead linecolor rgb (line_colour(l)) notitle, \
    for [l=1:lines * grows_layout(first)] [p=First[Shown[l]]:Last[Shown[l]]:1] '+' \
        using (X[p]):(on_curve(p) ? Start[p] : NaN) with linespoints dashtype 3 pointtype line_shape(l) - 1 \
        linecolor rgb (line_colour(l)) title (l == 1 ? "first contact" : "")
