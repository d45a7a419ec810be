#pragma once

#include <string>
#include <vector>

// Lays a register out as the manuals' pages do, without any of the reader's code.
namespace pages {

inline const std::string rw = "rwNormal read/write";

struct field_row {
  std::string name, bits, type = rw, reset = "0x0", description = "Does something";
};

struct page {
  std::string name = "CTRL", module = "tile", offset = "0x0000000100";
  std::string offset_label = "Relative Address";
  std::vector<std::string> addresses = {"0x40100 (tile_0_1)",   "0x80100 (tile_0_2)",
                                        "0x840100 (tile_1_1)",  "0x880100 (tile_1_2)",
                                        "0x1040100 (tile_2_1)", "0x1080100 (tile_2_2)"};
  std::string width = "32", type = rw, reset = "0x00000000", description = "Controls the tile";
  std::vector<field_row> fields = {{"Mode", "31:8"}, {"Level", "7:0"}};

  /// The page with `gap` between its cells. With six addresses, they are on lines 6 to 11, Width is
  /// on line 12, and the first field on line 18.
  [[nodiscard]] std::string text(const std::string& gap = "") const {
    const std::string heading = name + " (" + module + ") Register";
    std::string out = heading + "\n" + heading + " Description\nRegister Name" + gap + name + "\n" +
                      offset_label + gap + offset + "\n";
    if (!addresses.empty())
      out += "Absolute Address" + (addresses.size() == 1 ? gap : "es\n");
    for (const std::string& address : addresses)
      out += address + "\n";
    out += "Width" + gap + width + "\nType" + gap + type + "\nReset Value" + gap + reset +
           "\nDescription" + gap + description + "\n" + heading + " Bit-Field Summary\n";
    for (const char* column : {"Field Name", "Bits", "Type", "Reset Value"})
      out.append(column).append(gap);
    out += "Description\n";
    for (const field_row& row : fields) {
      const bool one_digit = row.bits.size() == 1 || row.bits[1] == ':';
      for (const std::string& cell :
           {row.name, (one_digit ? " " : "") + row.bits, row.type, row.reset})
        out.append(cell).append(gap);
      out.append(row.description).append("\n");
    }
    return out;
  }
};

}
