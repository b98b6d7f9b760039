# The panel of needs.gp for one need.
lowest = 2.0**60; highest = 1; fewest = 2.0**60; widest = 1; previous = 0
do for [n=1:NeedRows] {
    if (NeedOf[n] == need && NeedValue[n] > 0) {
        lowest = smaller(lowest, NeedValue[n]); highest = larger(highest, NeedValue[n])
        if (NeedX[n] > 0) { fewest = smaller(fewest, NeedX[n]); widest = larger(widest, NeedX[n]) }
    }
}
do for [n=1:NeedRows] {
    kind = NeedOf[n] == need && NeedValue[n] > 0 ? NeedKind[n] : ""
    if (kind eq "plan") {
        own = n
        set label wrapped(NeedText[n], 58, 3) at screen across(left - 110), screen down(105) font bold(15)
        set arrow from NeedX[n], graph 0 to NeedX[n], graph 1 nohead dashtype (16, 10) linewidth 2 linecolor rgb Muted
        set label "the plan needs ".amount(NeedValue[n], NeedUnit[n]) at NeedX[n], graph 0.04 right offset -0.5, 0 font bold(13) textcolor rgb Muted front
    }
    if (kind eq "limit") {
        set arrow from graph 0, first NeedValue[n] to graph 1, first NeedValue[n] nohead dashtype (16, 10) linewidth 2 linecolor rgb Alarm
        set label "limit: ".amount(NeedValue[n], NeedUnit[n]).(NeedX[n] > 0 ? ", at ".(NeedAgainst[n] eq "size" ? "size " : "step ").NeedText[n] : "") \
            at graph 0.02, first NeedValue[n] offset 0, 0.7 font bold(13) textcolor rgb Alarm front
    }
    if (kind eq "run") { set label "" at NeedX[n], NeedValue[n] front point pointtype 7 pointsize 1.2 linecolor rgb Colour[1] }
    if (kind eq "curve") {
        if (previous) {
            floor_of(m) = larger(NeedLow[m], lowest / 2); top_of(m) = smaller(NeedHigh[m], highest * 4)
            set object polygon from NeedX[previous], floor_of(previous) to NeedX[n], floor_of(n) to NeedX[n], top_of(n) \
                to NeedX[previous], top_of(previous) to NeedX[previous], floor_of(previous) \
                fillcolor rgb hex(Colour[1]) fillstyle transparent solid 0.2 noborder back
            set arrow from NeedX[previous], NeedValue[previous] to NeedX[n], NeedValue[n] nohead linewidth 2 linecolor rgb Colour[1]
        }
        previous = n
    }
}
# Users count their sizes and steps in tens.
set logscale x; set xrange [fewest / 1.5:widest]; set format x "%.0e"
if (widest < 1e6) { set format x "%.0f" }
set xtics nomirror out autofreq font ",13"; unset mxtics
set xlabel NeedAgainst[own] font font(14)
least = lowest / 2; most = highest * 4; unit = NeedUnit[own]; ticks = 6
call "axis.gp" "y"
set ytics font ",13"
plot NaN
