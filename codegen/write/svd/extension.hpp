#pragma once

#include "write/svd/names.hpp"

#include <pugixml.hpp>

#include <map>
#include <string>
#include <vector>

// What SVD cannot express. It goes into `<vendorExtensions>` as overlay rules, which tilehal reads
// back and other tools pass over, and each kind of it gets a note.
namespace codegen::svd_out {

/// What the file states once for the whole device, so that each register need not.
struct device_defaults {
  std::uint32_t bus_width = 32;
  bool big_endian = false;
};

/// Options of an overlay's `set`, such as "minus-one" or "window 0x8000".
using options = std::vector<std::string>;

/// Whether `<dataType>` can say that `reg`, or its only field, is signed.
bool has_signed_type(const member& reg);

options options_beyond_svd(const member& reg, const device_defaults& stated);
options options_beyond_svd(const field& part, const member& reg);
options options_beyond_svd(const module& owner);

class extension {
public:
  /// Records that the part at `path`, made of SVD's names, has `words`.
  void add(const std::string& path, const options& words);

  /// Counts `part` in the note that says `what`.
  void note(std::string_view what, const item& part);

  void note_if_renamed(const chosen_name& name, const item& part);
  void note_defective(const item& part);

  /// Appends `<vendorExtensions>` to `device`, if there are rules, and the notes to `found`.
  void finish(pugi::xml_node device, diagnostics& found) const;

private:
  struct tally {
    location first;
    std::size_t count = 0;
  };

  std::vector<std::string> rules_;
  std::map<std::string, std::size_t> option_counts_;
  std::map<std::string, tally, std::less<>> notes_;
};

}
