# The series MapRow[first] to MapRow[last] of map.gp, in `used` lines.
LineHeight = 26; left = Mpis > 1 ? 470 : 330; right = Width - 50
width = Width; height = 130 + LineHeight * used
file = page_name("map", page); heading = AllMpis.": every size that was tried"
subheading = selective ? "For the tests that ran on several layouts, or passed again after a failure. The overview has all tests." : ""
load "page.gp"
set margins 0, 0, 0, 0; unset tics; unset border
set xrange [0:width]; set yrange [height:0]
place(x) = left + (right - left) * log(1.0 * x / least) / log(1.0 * most / least)

y = 66
do for [at=first:last] {
    r = MapRow[at]
    if (opens(at)) {
        # Blocks with one unit share their scale.
        least = 2.0**60; most = 1
        do for [other=first:last] {
            o = MapRow[other]
            if (Axis[o] eq Axis[r]) { do for [p=First[o]:Last[o]] { least = smaller(least, X[p]); most = larger(most, X[p]) } }
        }
        block = sum [other=at:last] (Group[MapRow[other]] == Group[r])
        most = larger(most, 2 * least)
        set label clipped(Subject[r].": ".Label[r], 140) at 20, y + LineHeight font bold(14)
        y = y + 2 * LineHeight
        stride = tick_stride(least, most, Axis[r], 8)
        do for [power=first_power(least, Axis[r], stride):last_power(most, Axis[r]):stride] {
            set label amount(2.0**power, Axis[r]) at place(2.0**power), y - 2 center font font(12) textcolor rgb Muted
            set arrow from place(2.0**power), y + 9 to place(2.0**power), y + (block + 0.4) * LineHeight nohead linecolor rgb Faint back
        }
    }
    y = y + LineHeight
    set label clipped((Mpis > 1 ? Library[r].", " : "").Layout[r].setting_of(r), (left - 50) / 7) at 34, y font font(13)
    do for [fails=0:1] {
        do for [p=First[r]:Last[r]] {
            if (Result[p] && (Result[p] > 1) == fails) {
                set label "" at place(X[p]), y front point pointtype OutcomeShape[Result[p]] pointsize (fails ? 1.5 : 0.9) \
                    linewidth (1 + fails) linecolor rgb OutcomeColour[Result[p]]
            }
        }
    }
}
do for [o=1:6] {
    set label OutcomeWords[o] at 210 + 130 * o, height - 24 offset 1, -0.2 font font(14) point pointtype OutcomeShape[o] \
        pointsize 1.4 linewidth 2 linecolor rgb OutcomeColour[o]
}
plot NaN
