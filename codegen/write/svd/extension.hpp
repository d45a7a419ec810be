#pragma once

#include "write/svd/names.hpp"

#include <pugixml.hpp>

#include <map>
#include <string>
#include <vector>

// What SVD cannot express. It goes into `<vendorExtensions>`, which tilehal reads back and other
// tools pass over, and each kind of it gets a note. read/svd/extension.hpp describes the elements.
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

/// A part's path, of SVD's names with dots between them. It is empty within a copy, such as a
/// later element of an array that is written element by element, since the first speaks for all.
inline std::string path_to(const std::string& outer, const chosen_name& name) {
  return outer.empty() ? "" : outer + '.' + name.name;
}

class extension {
public:
  /// Records that the part at `path` has `words`.
  void add(const std::string& path, const options& words);

  /// Records one of the device's enums. It must come before the fields that use it.
  void add_enum(const enumeration& shared);

  /// Records the enumerators of the field at `path`, if the file cannot give their names.
  void add_values(const std::string& path, const std::vector<enumerator>& values);

  /// Records that the `<enumeratedValues>` derived from `path` repeat one of the device's enums.
  void add_shared_values(const std::string& path);

  /// Records that the derived peripheral called `name` repeats the registers of its base.
  void add_shared_registers(const std::string& name);

  /// Records that the peripheral called `name` lies at `offset` from a base given at run time.
  void add_relative_base(const std::string& name, std::uint64_t offset);

  /// Records what `part` is called and how it repeats, if the `written` parts that stand for it
  /// would not read back as that. The first of them is at `path`, and is called `name`.
  void add_original(const std::string& path, const chosen_name& name, const item& part,
                    const array_shape& array = {}, std::uint32_t written = 1);

  /// Counts `part` in the note that says `what`.
  void note(std::string_view what, const item& part);

  void note_if_renamed(const chosen_name& name, const item& part);
  void note_defective(const item& part);

  /// Appends `<vendorExtensions>` to `device`, and the notes to `found`.
  void finish(pugi::xml_node device, diagnostics& found) const;

private:
  struct tally {
    location first;
    std::size_t count = 0;
  };

  void append_rule(const std::string& rule, const std::vector<enumerator>& values = {});
  pugi::xml_node append(const char* tag, const std::string& content);

  pugi::xml_document records_;
  std::map<std::string, std::size_t> option_counts_;
  std::map<std::string, tally, std::less<>> notes_;
};

}
