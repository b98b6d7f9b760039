# Outcomes over nodes and size: a panel for each probe and parameters, a line for each layout.
# Those that ran on several layouts come first.
MapsMost = 8
array Group[Rows]; array Members[Rows]; array Picked[Rows]
group_key(r) = Title[r]." ".Mpi[r]." ".Setting[r]
do for [r=1:Rows] {
    Group[r] = r; Members[r] = 0
    do for [other=larger(1, r - 400):r - 1] {
        if (Members[other] && Title[other] eq Title[r] && group_key(other) eq group_key(r)) { Group[r] = other }
    }
    if (First[r] > 0) { Members[Group[r]] = Members[Group[r]] + 1 + grows_layout(r) }
}
maps = 0
do for [pass=1:2] {
    do for [r=1:Rows] {
        wanted = pass == 1 ? Members[r] > 1 && maps < MapsMost : Members[r] == 1 && maps < 2
        if (wanted) { maps = maps + 1; Picked[maps] = r }
    }
}

if (maps > 0) {
    across = maps > 1 ? 2 : 1; down = (maps + across - 1) / across
    reset
    eval terminal(1000, 300 * down + 40)
    set output page_name("map", 1)
    strip = 40.0 / (300 * down + 40)
    set multiplot layout down, across margins 0.14, 0.98, 2.4 * strip, 1 - 1.4 * strip spacing 0.14, 2.9 * strip
    do for [slot=1:maps] {
        lead = Picked[slot]
        load "map_panel.gp"
    }
    unset multiplot
}
unset output
