# PROBE, where its layout grows: what the ranks use, a panel for each resource.
array Resource[5] = ["set-up time", "memory", "descriptors", "pinned memory", "queue pairs"]
array ResourceTitle[5] = ["Set-up time", "Memory a rank", "Open files a rank", "Pinned memory a rank", "Queue pairs a node"]
array ResourceUnit[5] = ["seconds", "bytes", "count", "bytes", "count"]
used(k, p) = Result[p] != 1 ? 0 : k == 1 ? Used1[p] : k == 2 ? Used2[p] : k == 3 ? Used3[p] : k == 4 ? Used4[p] : Used5[p]
wanted(r) = Last[r] >= First[r]
page_lines = 4
call "pages.gp" "resources_page.gp"
