#pragma once

#include "write/svd/value_sets.hpp"

namespace codegen::svd_out {

/// One `<register>` or `<cluster>`: a member, or one element of an array that is written out.
struct written_part {
  const member* source;
  bool is_element = false;
  std::uint32_t position = 0;

  [[nodiscard]] std::uint64_t offset() const {
    return source->offset + position * source->array.stride;
  }
};

class member_writer {
public:
  member_writer(const device& chip, device_defaults stated, extension& beyond)
      : stated_{stated}, beyond_{beyond}, values_{chip, beyond} {}

  /// Appends a `<register>` or a `<cluster>` for each of `members` that is not defective. `path` is
  /// the path of what holds them, which is a cluster if `in_cluster`.
  void add_members(pugi::xml_node parent, const std::vector<member>& members,
                   const std::string& path, bool in_cluster = false);

private:
  std::vector<written_part> parts_for(const std::vector<member>& members, bool in_cluster);
  [[nodiscard]] bool needs_rule(const member& placed) const;
  [[nodiscard]] std::vector<std::string>
  alternate_groups(const std::vector<written_part>& all) const;
  void add_register(pugi::xml_node node, member reg, const std::string& path);

  device_defaults stated_;
  extension& beyond_;
  value_set_writer values_;
};

/// Appends an `<addressBlock>` for each unbroken run of registers, and for each window. Some
/// viewers read a whole block at once, so the gaps between the runs are left out.
void add_address_blocks(pugi::xml_node peripheral, const std::vector<member>& members);

}
