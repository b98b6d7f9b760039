# Looks and labels that all plots share.
set encoding utf8
set datafile separator comma

# Okabe and Ito's colours, which stay apart for colour-blind readers. Shapes differ as well.
array Colour[7] = [0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x000000]
array Outcome[6] = ["ok", "error", "crash", "hang", "wrong", "oom"]
array OutcomeColour[6] = [0x56B4E9, 0xE69F00, 0xD55E00, 0xCC79A7, 0x000000, 0x009E73]
array OutcomeShape[6] = [7, 9, 5, 13, 3, 11]
outcome_number(name) = sum [outcome_=1:6] (Outcome[outcome_] eq name ? outcome_ : 0)
line_colour(n) = Colour[(n - 1) % 7 + 1]
line_shape(n) = 5 + 2 * (((n - 1) / 7 + n - 1) % 5)

smaller(a, b) = a < b ? a : b
larger(a, b) = a > b ? a : b
grouped(n) = n < 1000 ? sprintf("%.0f", n) : \
    grouped(floor(n / 1000.0)).sprintf(",%03.0f", n - 1000.0 * floor(n / 1000.0))
binary_rank(n) = n < 1023.5 ? 0 : 1 + binary_rank(n / 1024.0)
three_digits(n) = sprintf(n < 99.95 ? "%.3g" : "%.0f", n)
in_bytes(n) = three_digits(n / 1024.0**binary_rank(n))." ".word("B KiB MiB GiB TiB PiB", binary_rank(n) + 1)
amount(n, axis) = axis eq "bytes" ? in_bytes(n) : grouped(n)
clipped(text, most) = strlen(text) > most ? text[1:most - 1]."…" : text
last_space(text, at) = at < 2 ? 0 : text[at:at] eq " " ? at : last_space(text, at - 1)
two_lines(text, most) = strlen(text) <= most || last_space(text, most) == 0 ? clipped(text, most) : \
    text[1:last_space(text, most) - 1]."\n".clipped(text[last_space(text, most) + 1:], most)
page_name(name, page) = folder."/".name.(page > 1 ? sprintf("-%d", page) : "").".".format

Font = "DejaVu Sans"
terminal(width, height) = sprintf('set terminal %s size %d,%d noenhanced background "white" font "%s,%d"', \
    format eq "png" ? "pngcairo" : "svg", width, height, Font, format eq "png" ? 9 : 12)
PagesMost = 12
