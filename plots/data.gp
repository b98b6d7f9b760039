# Reads each CSV file once, into arrays.
number(name) = strcol(name) eq "" ? 0 : column(name)
row_key(unused) = strcol("series")." ".strcol("mpi")." ".strcol("setting")

set key autotitle columnhead
set table $Ignored
Rows = 0
plot "thresholds.csv" using (Rows = Rows + 1, number("nodes")) with table
array Key[Rows]; array Id[Rows]; array Mpi[Rows]; array Setting[Rows]; array Probe[Rows]
array Title[Rows]; array Label[Rows]; array Axis[Rows]; array Layout[Rows]; array Nodes[Rows]
array Status[Rows]; array LastOk[Rows]; array FirstFail[Rows]; array How[Rows]; array Ends[Rows]
array First[Rows]; array Last[Rows]; array MpiName[Rows]; array Crowded[Rows]; array Sparse[Rows]
r = 0
plot "thresholds.csv" using (r = r + 1, Key[r] = row_key(0), Id[r] = strcol("series"), \
    Mpi[r] = strcol("mpi"), Setting[r] = strcol("setting"), Probe[r] = strcol("probe"), \
    Title[r] = strcol("title"), Label[r] = strcol("label"), Axis[r] = strcol("axis"), \
    Layout[r] = (Axis[r] eq "nodes" ? "N" : strcol("nodes"))."×". \
        (Axis[r] eq "ppn" ? "N" : strcol("ppn")).(strcol("emulated") eq "yes" ? " emulated" : ""), \
    Nodes[r] = number("nodes"), Status[r] = strcol("status"), LastOk[r] = number("last_ok"), \
    FirstFail[r] = number("first_fail"), How[r] = larger(1, outcome_number(strcol("outcome"))), \
    Ends[r] = strcol("phase") eq "finalize", Sparse[r] = strcol("fill") eq "sparse", \
    First[r] = 0, Last[r] = -1, Crowded[r] = 0) with table

# A series' points lie together, and in the order of the thresholds. MPI_Finalize is no point.
Points = 0
plot "points.csv" using (Points = Points + 1, number("x")) with table
array X[Points + 1]; array Time[Points + 1]; array Low[Points + 1]; array High[Points + 1]
array Result[Points + 1]; array Climbs[Points + 1]; array Total[Points + 1]; array Owner[Points + 1]
array Start[Points + 1]
kept = 0; previous = ""
if (Points > 0) {
    plot "points.csv" using (p = kept + 1, kept = kept + (strcol("phase") ne "finalize"), X[p] = number("x"), Time[p] = number("median_s"), \
        Low[p] = number("ci_low_s"), High[p] = number("ci_high_s"), \
        Result[p] = strcol("provisional") eq "yes" ? 0 : \
            strcol("outcome") eq "ok" ? 1 : outcome_number(strcol("outcome")), \
        Climbs[p] = strcol("role") eq "climb", Total[p] = number("total_bytes"), \
        Start[p] = number("first_s"), current = row_key(0), \
        Owner[p] = current eq previous ? "" : current, previous = current, \
        Climbs[p] = Climbs[p] + 2 * (strcol("oversubscribed") eq "yes")) with table
}
unset table
Points = kept
undefine $Ignored

r = 1
do for [p=1:Points] {
    if (Owner[p] ne "") {
        while (r < Rows && Key[r] ne Owner[p]) { r = r + 1 }
        First[r] = p
    }
    Last[r] = p
    Crowded[r] = Crowded[r] || Climbs[p] >= 2
    Climbs[p] = Climbs[p] % 2
}

Mpis = 0
array MpiNumber[Rows]
do for [r=1:Rows] {
    MpiNumber[r] = sum [m=1:Mpis] (MpiName[m] eq Mpi[r] ? m : 0)
    if (MpiNumber[r] == 0) { Mpis = Mpis + 1; MpiName[Mpis] = Mpi[r]; MpiNumber[r] = Mpis }
}

setting_of(r) = Setting[r] eq "default" ? "" : ", ".Setting[r]
variant(r) = Mpis > 1 ? Mpi[r].setting_of(r) : Setting[r]
name_of(r) = Title[r].", ".Layout[r].(Ends[r] ? ", MPI_Finalize" : "")
grows_layout(r) = Axis[r] eq "nodes" || Axis[r] eq "ppn"
