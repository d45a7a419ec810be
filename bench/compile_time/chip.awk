# Prints a made-up chip as large as an STM32G474: 91 modules, of which 61 have layouts of their own,
# with 976 registers, 7,808 fields and 305 enums.
BEGIN {
  print "tilehal 1"
  for (m = 0; m < 91; m++) {
    printf "module P%d at %d%s\n", m, 1073741824 + m * 1024, m < 61 ? "" : " like P" m - 61
    for (r = 0; r < 16 && m < 61; r++) {
      n = m * 16 + r
      printf "  register CR%d at %d reset %d \"Control register %d of a made-up chip\"\n", r, 4 * r, n % 5, n
      for (f = 0; f < 8; f++) {
        bits = f < 4 ? 1 : 2 + (n + f) % 3
        access = f == 3 ? "ro" : f == 2 && r % 4 == 0 ? "w1c" : "rw"
        printf "    %d:%d %s%d %s \"What field %d of register %d does\"\n", 4 * f + bits - 1, 4 * f,
               f < 4 ? "EN" : "SEL", f, access, f, n
        if (f == 7 && r < 5)
          print "      0 OFF \"Turned off\"\n      1 SLOW \"At half speed\"\n      2 FAST \"At full speed\""
      }
    }
  }
}
