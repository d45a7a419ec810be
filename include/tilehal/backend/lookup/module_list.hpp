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
/// header, a `module_spec` or a range of them, or a `base_address` for those whose base is given at
/// run time.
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

/// Gives `moved` its absolute address.
inline void make_absolute(module_spec& moved, const base_address* base) {
  if (!moved.where.relative)
    return;
  require(base != nullptr, moved.name,
          "its base is given at run time: pass tilehal::base_address{...} beside it");
  const std::uint64_t last =
      moved.where.highest() + moved.layout.end - 1 + moved.layout.aliases.furthest();
  require(moved.layout.end == 0 || base->value <= UINT64_MAX - last, moved.name,
          "this base puts its registers beyond 64 bits");
  moved.where.address += base->value;
  moved.where.relative = false;
}

/// The modules that `sources` name, each at an absolute address.
template <module_source... Sources>
std::vector<module_spec> absolute_modules(const Sources&... sources) {
  std::vector<module_spec> modules;
  const base_address* base = nullptr;
  (collect(sources, modules, base), ...);
  for (module_spec& each : modules)
    make_absolute(each, base);
  return modules;
}

}
}
