# The MPIs side by side: a cell holds the first failing value, or how far the series passed.
LinesAPage = 40
array Line[Rows]; array LineRow[Rows]
Lines = 0
do for [r=1:Rows] {
    Line[r] = 0
    # The rows of one series lie together, apart from those about MPI_Finalize.
    do for [l=larger(1, Lines - 16):Lines] {
        if (Id[LineRow[l]] eq Id[r] && Setting[LineRow[l]] eq Setting[r]) { Line[r] = l }
    }
    if (Line[r] == 0) { Lines = Lines + 1; LineRow[Lines] = r; Line[r] = Lines }
}
cell(r) = FirstFail[r] > 0 ? amount(FirstFail[r], Axis[r] eq "tag" ? "" : Axis[r])."\n".Outcome[How[r]].(Status[r] eq "flaky" ? ", flaky" : "") : \
    LastOk[r] > 0 ? "passes\n".amount(LastOk[r], Axis[r]) : Status[r] eq "not-run" ? "not\nrun" : "not\noffered"
tint(colour) = (colour / 65536 / 3 + 170) * 65536 + (colour / 256 % 256 / 3 + 170) * 256 + colour % 256 / 3 + 170
shade(r) = How[r] == 5 ? 0x222222 : FirstFail[r] > 0 ? tint(OutcomeColour[How[r]]) : LastOk[r] > 0 ? 0xE3F2FB : 0xF4F4F4

do for [page=1:smaller(PagesMost * 4, (Lines - 1) / LinesAPage + 1)] {
    first = (page - 1) * LinesAPage + 1; last = smaller(Lines, page * LinesAPage)
    column_width = larger(104, smaller(200, 570 / Mpis))
    width = 430 + column_width * Mpis; height = 80 + 38 * (last - first + 1)
    reset
    eval terminal(width, height)
    set output page_name("overview", page)
    set lmargin at screen 420.0 / width; set rmargin at screen 1 - 10.0 / width
    set tmargin at screen 1 - 70.0 / height; set bmargin at screen 10.0 / height
    set xrange [0.5:Mpis + 0.5]; set yrange [last + 0.5:first - 0.5]
    unset tics; unset border; unset key
    set label "First failing value and outcome (layouts are nodes × ranks a node)" \
        at screen 0.5, screen 1 - 20.0 / height center
    do for [m=1:Mpis] {
        set label clipped(MpiName[m], column_width / 7) at first m, screen 1 - 54.0 / height center
    }
    do for [r=1:Rows] {
        # A series with several failing intervals shows its first.
        if (Line[r] >= first && Line[r] <= last && (r == 1 || Key[r] ne Key[larger(1, r - 1)])) {
            caption = two_lines(name_of(r).setting_of(r), 58)
            if (LineRow[Line[r]] == r) {
                set label caption at graph 0, first Line[r] right offset -1, (strstrt(caption, "\n") ? 0.4 : 0)
            }
            set object rectangle from MpiNumber[r] - 0.48, Line[r] - 0.46 to MpiNumber[r] + 0.48, Line[r] + 0.46 \
                fillcolor rgb sprintf("#%06x", shade(r)) fillstyle solid noborder back
            set label cell(r) at MpiNumber[r], Line[r] center offset 0, 0.45 front \
                textcolor rgb (How[r] == 5 ? "white" : "black")
        }
    }
    plot NaN
}
