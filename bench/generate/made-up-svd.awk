# Prints the SVD file of a made-up device with `registers` registers, no two alike. Like a vendor's,
# it has 100 registers to a peripheral, four described fields to a register, and a set of values on
# every fourth field.
function line(depth, content) { printf "%" (2 * depth) "s%s\n", "", content }
function tag(depth, name, content) { line(depth, "<" name ">" content "</" name ">") }

function print_values(    value) {
  line(7, "<enumeratedValues>")
  for (value = 0; value < 2; ++value) {
    line(8, "<enumeratedValue>")
    tag(9, "name", value ? "ENABLED" : "DISABLED")
    tag(9, "description", value ? "The function is on" : "The function is off")
    tag(9, "value", value)
    line(8, "</enumeratedValue>")
  }
  line(7, "</enumeratedValues>")
}

function print_register(number,    field) {
  line(4, "<register>")
  tag(5, "name", "REG" number)
  tag(5, "description", "Control and status of function " number)
  tag(5, "addressOffset", sprintf("0x%X", number % 100 * 4))
  tag(5, "resetValue", sprintf("0x%08X", number))
  line(5, "<fields>")
  for (field = 0; field < 4; ++field) {
    line(6, "<field>")
    tag(7, "name", "FIELD" number "_" field)
    tag(7, "description", "Selects how part " field " of function " number " behaves")
    tag(7, "bitOffset", 8 * field)
    tag(7, "bitWidth", 1 + int(number / 8 ^ field) % 8)
    tag(7, "access", field == 3 ? "read-only" : "read-write")
    if (field == 0)
      print_values()
    line(6, "</field>")
  }
  line(5, "</fields>")
  line(4, "</register>")
}

BEGIN {
  print "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<device schemaVersion=\"1.3\">"
  tag(1, "name", "MADE_UP")
  tag(1, "size", 32)
  line(1, "<peripherals>")
  for (first = 0; first < registers; first += 100) {
    line(2, "<peripheral>")
    tag(3, "name", "BLOCK" first / 100)
    tag(3, "baseAddress", sprintf("0x4%04X000", first / 100))
    line(3, "<registers>")
    for (number = first; number < first + 100 && number < registers; ++number)
      print_register(number)
    line(3, "</registers>")
    line(2, "</peripheral>")
  }
  line(1, "</peripherals>")
  print "</device>"
}
