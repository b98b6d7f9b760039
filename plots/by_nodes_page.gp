# One page of by_nodes.gp: `lines` lines, which start at the rows Shown[].
level(r) = FirstFail[r] > 0 ? FirstFail[r] : LastOk[r]
fails(r) = r && How[r] > 1
lead = Shown[1]; unit = Axis[lead]
lowest = 2.0**60; highest = 1; fewest = Nodes[lead]; most_nodes = 1; most_run = 1
array Seen[6] = [0, 0, 0, 0, 0, 0]; one_ppn = 1; emulated = 0; sparse = 0; dashed = 0; unsure = 0
do for [l=1:lines] {
    r = Shown[l]; one_ppn = one_ppn && Ppn[r] == Ppn[lead]; sparse = sparse || Sparse[r]; fewest = smaller(fewest, Nodes[r])
    do for [c=CurveFirst[r]:CurveLast[r]] {
        if (CurveX[c] >= Nodes[r]) {
            dashed = 1; lowest = smaller(lowest, Value[c]); highest = larger(highest, Value[c]); most_nodes = larger(most_nodes, CurveX[c])
        }
    }
    while (r) {
        lowest = smaller(lowest, level(r)); highest = larger(highest, level(r)); most_run = larger(most_run, Nodes[r])
        Seen[How[r]] = 1; emulated = emulated || Emulated[r]; unsure = unsure || (How[r] > 1 && !Confirmed[r])
        r = NextInTrack[r]
    }
}
most_nodes = larger(most_nodes, most_run)

width = Width; height = Height; file = page_name(Probe[lead]."-by-nodes", NodePages[eldest])
heading = page_mpis(0).": where ".Topic[lead]." fails, by node count"
subheading = (one_ppn ? counted(Ppn[lead], "rank")." a node. " : "")."Measured on up to ".counted(most_run, emulated ? "emulated node" : "node").".". \
    (sparse ? " Sparse data: full-size addresses, little moved." : ""). \
    (left_out ? sprintf(" %d series on one node count: see the overview.", left_out) : "")
load "page.gp"
do for [l=1:lines] {
    r = Shown[l]
    Caption[l] = mpi_prefix(r).Subject[r].(one_ppn ? "" : ", ".counted(Ppn[r], "rank")." a node").setting_of(r)
}
legend_bottom = height - 44; legend_shapes = 0
load "legend.gp"
set lmargin at screen across(125); set rmargin at screen across(width - 30)
set tmargin at screen down(84); set bmargin at screen down(legend_top - 84)
least = lowest / 2.5; most = highest * 3.5; ticks = 10
call "axis.gp" "y"
ceiling = most; span = log(most / least)
margin = larger(2, 1.0 * most_nodes / fewest)**0.082
least = fewest / margin**1.1; most = most_nodes * margin; unit = "count"; ticks = 15
call "axis.gp" "x"
unit = Axis[lead]; nudge = (1.0 * most / least)**0.007
set label "nodes" at graph 0.5, screen down(legend_top - 34) center
set ylabel Label[lead]

# Where some line has no limit, a shade must say whose it is.
Shade = 'set object polygon from x0, y0 to x1, y1 to x1, ceiling to x0, ceiling to x0, y0 \
    fillcolor rgb hex(Seen[1] ? Colour[l] : Alarm) fillstyle transparent solid 0.04 + 0.12 / lines noborder back'
# Lines that start at one level lie on each other, the earlier wider. The last one has the labels.
covering(l) = sum [l_=l + 1:lines] (abs(log(1.0 * level(Shown[l_]) / level(Shown[l]))) < span / 40)
do for [l=1:lines] {
    r = Shown[l]; twins = covering(l); previous = 0
    while (r) {
        x1 = Nodes[r]; y1 = level(r)
        if (previous) {
            x0 = Nodes[previous]; y0 = level(previous)
            if (fails(previous) && fails(r)) {
                eval Shade
                set arrow from x0, y0 to x1, y1 nohead linewidth 3 + 4 * twins linecolor rgb Colour[l]
            }
        }
        if (How[r] > 1) {
            set label (Confirmed[r] ? "" : "?") at x1, y1 offset 0.8, 0.6 front point pointtype OutcomeShape[How[r]] \
                pointsize Marker * (1.6 + 0.8 * twins) linewidth 2 linecolor rgb Colour[l]
        } else {
            set arrow from x1 / nudge**(2 * twins), y1 to x1 / nudge**(2 * twins), y1 * exp(span * 0.07) head empty size screen 0.011, 28 fixed \
                linewidth 2 linecolor rgb Colour[l] front
        }
        if (!twins && !previous) { set label amount(y1, unit) at x1, y1 right offset -1.1 - 0.15 * lines, 0 font bold(14) textcolor rgb Colour[l] front }
        if (!twins && previous && !NextInTrack[r]) {
            if (!dashed) { set label amount(y1, unit) at x1, y1 offset 1.2 + 0.15 * lines, 0 font bold(14) textcolor rgb Colour[l] front }
            # Only below the lowest line is there room.
            if (dashed && 0 == sum [l_=1:lines] (level(Shown[l_]) < level(Shown[l]))) {
                set label amount(y1, unit) at x1, y1 right offset -0.3, -1 font bold(14) textcolor rgb Colour[l] front
            }
        }
        # A failure with no failing neighbour shades only its own node count.
        if (fails(r) && !fails(previous) && !fails(NextInTrack[r]) && !dashed) {
            x0 = x1 / nudge**4; y0 = y1; x1 = x1 * nudge**4; eval Shade
        }
        previous = r; r = NextInTrack[r]
    }
    r = previous; x1 = 0
    do for [c=CurveFirst[r]:CurveLast[r]] {
        if (CurveX[c] >= Nodes[r]) {
            x0 = x1; y0 = y1; x1 = CurveX[c]; y1 = Value[c]
            if (x0 > 0) {
                eval Shade
                set arrow from x0, y0 to x1, y1 nohead dashtype (16, 10) linewidth 2 linecolor rgb Colour[l]
            }
        }
    }
    if (x1 > 0 && !twins) { set label amount(y1, unit) at x1, y1 offset 0.6, 0 font bold(14) textcolor rgb Colour[l] front }
}
if (dashed || 0 < sum [o=2:6] Seen[o]) {
    set label "above its line, a test fails" at graph 0.88, graph 0.95 right font bold(17) textcolor rgb (Seen[1] ? Muted : Alarm) front
}

x = 45; y = height - 20
do for [o=2:6] {
    if (Seen[o]) {
        set label OutcomeWords[o] at screen across(x + 23), screen down(y) font font(14)
        set label "" at screen across(x), screen down(y) point pointtype OutcomeShape[o] pointsize Marker * 1.5 linewidth 2 linecolor rgb Muted
        x = x + 55 + 8 * strlen(OutcomeWords[o])
    }
}
if (Seen[1]) {
    set arrow from screen across(x), screen down(y + 10) to screen across(x), screen down(y - 12) head empty size screen 0.009, 28 fixed linewidth 2 linecolor rgb Muted
    set label "no limit found up to here" at screen across(x + 20), screen down(y) font font(14)
    x = x + 240
}
if (unsure) { set label "?  not yet confirmed" at screen across(x), screen down(y) font font(14); x = x + 180 }
if (dashed) {
    set arrow from screen across(x - 10), screen down(y) to screen across(x + 24), screen down(y) nohead dashtype (16, 10) linewidth 2 linecolor rgb Muted
    set label "by arithmetic: an int argument overflows" at screen across(x + 32), screen down(y) font font(14)
}
plot NaN
