# PROBE, where its layout grows: what the ranks use, a panel for each resource.
array Resource[5] = ["set-up time", "memory", "descriptors", "pinned memory", "queue pairs"]
array ResourceTitle[5] = ["Set-up time", "Memory a rank", "Open files a rank", "Pinned memory a rank", "Queue pairs a node"]
array ResourceUnit[5] = ["seconds", "bytes", "count", "bytes", "count"]
used(k, p) = Result[p] != 1 ? 0 : k == 1 ? Used1[p] : k == 2 ? Used2[p] : k == 3 ? Used3[p] : k == 4 ? Used4[p] : Used5[p]
Flush = 'OwnPages[eldest] = OwnPages[eldest] + 1; load "resources_page.gp"; lines = 0'
lines = 0
do for [g=1:Groups] {
    member = GroupFamily[g] == family ? GroupFirst[g] : 0
    while (member) {
        if (Last[member] >= First[member]) {
            if (lines == 4) { eval Flush }
            lines = lines + 1; Shown[lines] = member
        }
        member = NextInGroup[member]
    }
}
if (lines > 0) { eval Flush }
