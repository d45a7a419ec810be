#pragma once

#include "write/svd/extension.hpp"

namespace codegen::svd_out {

class member_writer {
public:
  member_writer(const device& chip, device_defaults stated, extension& beyond)
      : chip_{chip}, stated_{stated}, beyond_{beyond} {}

  /// Appends a `<register>` or a `<cluster>` for each of `members` that is not defective. `path` is
  /// the overlay path of what holds them.
  void add_members(pugi::xml_node parent, const std::vector<member>& members,
                   const std::string& path);

private:
  [[nodiscard]] bool needs_rule(const member& placed) const;
  [[nodiscard]] std::vector<std::string>
  alternate_groups(const std::vector<const member*>& all) const;
  void add_register(pugi::xml_node node, member reg, const std::string& path);

  const device& chip_;
  device_defaults stated_;
  extension& beyond_;
};

/// Appends an `<addressBlock>` for each unbroken run of registers, and for each window. Some
/// viewers read a whole block at once, so the gaps between the runs are left out.
void add_address_blocks(pugi::xml_node peripheral, const std::vector<member>& members);

}
