#pragma once

#include "write/c/macros.hpp"

#include <tilehal/description/tables.hpp>

namespace codegen::c {

struct shared_enum {
  std::string prefix; ///< of its macros
  const enumeration* source = nullptr;
};

/// Each shared enum, by its name in the description.
using enum_names = std::unordered_map<std::string_view, shared_enum>;

/// Defines a macro for each of `values`, under the name `outer`.
void define_enumerators(macro_file& out, const std::string& outer,
                        const std::vector<enumerator>& values);

/// Defines the macros of each cluster, register and field of `layout`, under the name `module`.
void define_layout(macro_file& out, const std::string& module, const layout_tables& layout,
                   const enum_names& shared);

}
