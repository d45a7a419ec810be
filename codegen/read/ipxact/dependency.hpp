#pragma once

#include <string>
#include <string_view>
#include <vector>

// The 2009 edition gives a value that depends on parameters twice: as an XPath expression in a
// `dependency` attribute, and as the result for the present configuration in the element's text.
namespace codegen::ipxact {

struct dependency {
  /// The XPath's calculation in SystemVerilog. It does not parse if there is no such counterpart.
  std::string expression;
  /// The IDs that the XPath names. In `expression`, each is called "id" and its position here.
  std::vector<std::string_view> ids;
};

dependency translate_dependency(std::string_view xpath);

/// Returns the text of a scaled integer of 2009 in SystemVerilog, where a leading 0 does not make a
/// number octal.
std::string from_scaled_integer(std::string spelling);

}
