#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// The base of every module whose description leaves it to run time.
struct base_address {
  std::uint64_t value;
};

namespace detail {

template <class T>
concept spec_range = requires(const T& range, const module_spec* each) {
  each = &*range.begin();
  range.end();
} || std::is_same_v<std::remove_cv_t<std::remove_extent_t<T>>, module_spec>;

template <class T>
concept has_modules = requires(const T& source) { modules_of(source); };

}

/// An argument that tells a backend which modules exist: a module or `Device` of a generated
/// header, a `module_spec` or a range of them, or a `base_address` for those that are placed at run
/// time.
template <class T>
concept module_source =
    detail::has_modules<T> || detail::spec_range<T> || std::is_same_v<T, base_address>;

namespace detail {

template <module_source Source>
void collect(const Source& source, std::vector<module_spec>& modules, const base_address*& base) {
  if constexpr (std::is_same_v<Source, base_address>) {
    require(base == nullptr, "base_address", "it is given twice");
    base = &source;
  } else if constexpr (std::is_same_v<Source, module_spec>) {
    modules.push_back(source);
  } else if constexpr (spec_range<Source>) {
    for (const module_spec& each : source)
      modules.push_back(each);
  } else {
    collect(modules_of(source), modules, base);
  }
}

/// Gives `module` its absolute address.
inline void make_absolute(module_spec& module, const base_address* base) {
  if (!module.where.relative)
    return;
  require(base != nullptr, module.name,
          "its base is given at run time: pass tilehal::base_address{...} beside it");
  const std::uint64_t last =
      module.where.highest() + module.layout.end - 1 + module.layout.aliases.furthest();
  require(module.layout.end == 0 || base->value <= UINT64_MAX - last, module.name,
          "this base puts its registers beyond 64 bits");
  module.where.address += base->value;
  module.where.relative = false;
}

/// The modules that `sources` name, each at an absolute address.
template <module_source... Sources>
std::vector<module_spec> placed_modules(const Sources&... sources) {
  std::vector<module_spec> modules;
  const base_address* base = nullptr;
  (collect(sources, modules, base), ...);
  for (module_spec& each : modules)
    make_absolute(each, base);
  return modules;
}

}
}
