# The lines Order[first] to Order[last] of overview.gp.
CellsLeft = 630; LineHeight = 34; top = Mpis > 1 ? 112 : 84
cell_width = larger(150, (Width - CellsLeft - 14) / Mpis)
width = larger(Width, CellsLeft + Mpis * cell_width + 14); height = top + LineHeight * (last - first + 1) + 12
file = page_name("overview", page)
heading = AllMpis.": where each test fails".(Pages > 1 ? sprintf(" (%d of %d)", page, Pages) : "")
subheading = "A bar is how far the test got, to scale against the best ".(Mpis > 1 ? "library in its line" : "line of the same test"). \
    ". Blue: no limit was found. Framed: wrong data with no error."
load "page.gp"
set margins 0, 0, 0, 0; unset tics; unset border
set xrange [0:width]; set yrange [height:0]

with_unit(n, r) = amount(n, Axis[r]).(Axis[r] eq "bytes" || Axis[r] eq "tag" || n > 9999 ? "" : " ".Axis[r][1:strlen(Axis[r]) - (n == 1)])
manner(r) = Kind[r] eq "count" ? "wrong count" : OutcomeWords[How[r]]
doubt(r) = !Confirmed[r] ? ", unconfirmed" : Status[r] eq "flaky" ? ", at times" : ""
in_brief(r) = Kind[r] eq "finalize" ? manner(r)." in\nMPI_Finalize" : \
    Kind[r] eq "transient" ? manner(r).",\nnot repeatable" : \
    How[r] > 1 ? manner(r).doubt(r)."\nat ".with_unit(FirstFail[r], r) : \
    LastOk[r] > 0 ? (Finished[r] ? "passes up to\n" : "cut short at\n").with_unit(LastOk[r], r) : \
    Status[r] eq "not-run" ? "not run" : "not supported"

if (Mpis > 1) {
    do for [m=1:Mpis] {
        phrase = wrapped(MpiName[m], cell_width / 9, 2)
        size = 13; x = CellsLeft + (m - 1) * cell_width + 6; y = top - 6 - 8 * line_count(phrase)
        call "lines.gp" "font bold(size)"
    }
}
do for [at=first:last] {
    line = Order[at]; r = LineRow[line]; y = top + (at - first + 0.5) * LineHeight
    if (at == first || Group[r] != Group[LineRow[Order[larger(1, at - 1)]]]) {
        set arrow from 20, y - LineHeight / 2.0 to width - 14, y - LineHeight / 2.0 nohead linecolor rgb 0xBBBBBB
        size = strlen(Subject[r]) > 120 ? 9 : strlen(Subject[r]) > 98 ? 11 : 13
        phrase = wrapped(Subject[r], 730 / size, size == 9 ? 3 : 2)
        x = 20; call "lines.gp" "font font(size)"
    }
    phrase = wrapped(Layout[r].setting_of(r), 31, 2)
    x = 425; size = 12; call "lines.gp" "font font(size) textcolor rgb Muted"
    do for [m=1:Mpis] {
        r = cell(line, m); left = CellsLeft + (m - 1) * cell_width; right = left + cell_width - 6
        if (r) {
            if (Kind[r] eq "threshold" && How[r] + LastOk[r] > 1) {
                set object rectangle from left, y - 15.5 to left + larger(3, (right - left) * reached(r) / larger(1, Best[line])), y + 15.5 \
                    fillcolor rgb hex(tint(OutcomeColour[corrupts(r) ? 3 : How[r]])) fillstyle solid noborder back
            }
            if (corrupts(r)) { set object rectangle from left, y - 15.5 to right, y + 15.5 fillstyle empty border rgb "black" linewidth 2 front }
            falls = fall(line, r) >= 1.495
            size = cell_width >= 500 ? 14 : 12
            phrase = cell_width >= 300 ? wrapped(Words[r], (cell_width - 16 - 80 * falls) * 11 / (6 * size), 2) : in_brief(r)
            x = left + 7; call "lines.gp" "font font(size)"
            if (falls) {
                phrase = sprintf(fall(line, r) < 9.95 ? "%.2g" : "%.0f", fall(line, r))."×".(cell_width >= 300 ? " lower" : "\nlower")
                x = right - 4; call "lines.gp" "right font bold(size) textcolor rgb Alarm"
            }
        }
    }
}
plot NaN
