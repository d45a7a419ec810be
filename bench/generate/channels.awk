# Prints the SVD file of a made-up device with `registers` registers, whose names repeat as vendors'
# do. Half are the numbered channels of one DMA controller, each with the same eight registers. The
# rest are timers, which all have the same names, but no two the same reset values.
function tag(name, content) { return "<" name ">" content "</" name ">" }

function print_register(name, offset, reset, stem,    bit) {
  printf "<register>%s%s%s%s<fields>\n", tag("name", name), tag("description", "The " name " register"),
    tag("addressOffset", offset), tag("resetValue", reset)
  for (bit = 0; bit < 4; ++bit)
    print tag("field", tag("name", stem bit) tag("bitOffset", bit) tag("bitWidth", 1))
  print "</fields></register>"
}

function print_block(prefix, offset, reset,    i) {
  for (i = 1; i <= 8; ++i)
    print_register(prefix names[i], offset + 4 * (i - 1), i == 1 ? reset : 0, i == 2 ? "IF" : "EN")
}

function begin_peripheral(name, address) {
  print "<peripheral>" tag("name", name) tag("baseAddress", address) "<registers>"
}

BEGIN {
  split("CTRL STATUS OUT OUTSET OUTCLR DATA COUNTL COUNTH", names)
  print "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<device schemaVersion=\"1.3\">"
  print tag("name", "CHANNELS") tag("size", 32) "<peripherals>"
  begin_peripheral("DMA", 0)
  for (n = 0; n < registers / 16; ++n)
    print_block("CH" n "_", 32 * n, n % 16)
  print "</registers></peripheral>"
  for (n = 0; n < registers / 16; ++n) {
    begin_peripheral("TIM" n, 268435456 + 256 * n)
    print_block("", 0, n)
    print "</registers></peripheral>"
  }
  print "</peripherals></device>"
}
