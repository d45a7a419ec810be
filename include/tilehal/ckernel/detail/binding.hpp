#pragma once

#include <tilehal/ckernel/detail/any_engine.hpp>
#include <tilehal/ckernel/detail/kernel_state.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>
#include <type_traits>

// The calls have one signature and a different body for each binding. So each binding has its own
// inline namespace, and the one for an engine fixed at compile time has no name: the linker can
// never give one file another's engine.
#if defined(TILEHAL_CKERNEL_ENGINE)
#define TILEHAL_CKERNEL_BINDING
#elif __STDC_HOSTED__
#define TILEHAL_CKERNEL_BINDING per_thread
#else
#error "define TILEHAL_CKERNEL_ENGINE as the name of an engine before including the ckernel calls"
#endif

namespace ckernel::inline TILEHAL_ABI::detail {

/// One state for each engine object, shared by all the files that bind it.
template <auto& Engine> inline constinit kernel_state state_of{};

/// The Dst part of `engine`, or null.
template <class Engine> TILEHAL_INLINE auto* dst_of(Engine& engine) {
  if constexpr (std::is_same_v<Engine, any_engine>)
    return engine.dst();
  else if constexpr (dst_engine<Engine>)
    return &engine;
  else
    return static_cast<any_dst*>(nullptr);
}

inline namespace TILEHAL_CKERNEL_BINDING {

#if defined(TILEHAL_CKERNEL_ENGINE)
static_assert(tilize_engine<decltype(::TILEHAL_CKERNEL_ENGINE)>,
              "TILEHAL_CKERNEL_ENGINE must name an object that satisfies ckernel::tilize_engine");

TILEHAL_INLINE auto& engine() { return ::TILEHAL_CKERNEL_ENGINE; }
TILEHAL_INLINE kernel_state& state() { return state_of<::TILEHAL_CKERNEL_ENGINE>; }
#else
inline any_engine& engine() {
  tilehal::require(this_threads_engine != nullptr, "ckernel",
                   scope_state::living == 0
                       ? "this thread has no engine; make a ckernel::scoped_engine first"
                       : "this kernel and the file that made the ckernel::scoped_engine differ in "
                         "-fno-exceptions or TILEHAL_NO_FAILURE_TEXT; build both alike");
  return *this_threads_engine;
}
inline kernel_state& state() { return engine().state; }
#endif

/// The engine's Dst part. Fails, naming `call`, if it has none.
TILEHAL_INLINE auto& dst(const char* call) {
  auto* part = dst_of(engine());
  tilehal::require(part != nullptr, call, "this engine only tilizes: it has no Dst and no reduce");
  return *part;
}

}
}
