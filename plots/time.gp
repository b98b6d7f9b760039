# PROBE: the time of one call against the axis, for the series of `family` where that means
# something: all data moves, on real nodes, with a core for each rank. A group stays on one page.
timed(p) = Result[p] == 1 && Time[p] > 0 && Telling[p]
has_times(r) = !Sparse[r] && Axis[r] ne "tag" && 3 <= sum [p_=First[r]:Last[r]] timed(p_)
Flush = 'OwnPages[eldest] = OwnPages[eldest] + 1; load "time_page.gp"; lines = 0'
lines = 0
do for [g=1:Groups] {
    member = GroupFamily[g] == family ? GroupFirst[g] : 0; members = 0
    while (member) { members = members + has_times(member); member = NextInGroup[member] }
    if (members > 0 && lines > 0 && lines + members > LinesMost) { eval Flush }
    member = members ? GroupFirst[g] : 0
    while (member) {
        if (has_times(member)) {
            if (lines == LinesMost) { eval Flush }
            lines = lines + 1; Shown[lines] = member
        }
        member = NextInGroup[member]
    }
}
if (lines > 0) { eval Flush }
