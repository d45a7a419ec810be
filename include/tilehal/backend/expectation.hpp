#pragma once

#include <tilehal/backend/mock/sequence_check.hpp>

#include <exception>
#include <span>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI {

/// While it lives, checks that a mock gets exactly this sequence of accesses:
///
///     tilehal::expectation expected{bus, R"(
///       write uart.CTRL   Enable=1 Parity=EVEN
///       read  uart.STATUS Ready=1
///       write uart.DATA   0x41
///     )"};
///
/// A write must match what its line names. A read is answered with what its line names. The first
/// access that differs is a failure, which shows both sides by register and field. It is also a
/// failure to destroy the expectation before all of its accesses have happened.
class expectation {
public:
  /// Expects the accesses of a text, one a line. It may be the text that a `trace` printed.
  expectation(mock& watched_bus, std::string_view access_lines)
      : check_{watched_bus, detail::read_expected(access_lines)} {}

  /// Expects the accesses that a `trace` gave to its observer.
  expectation(mock& watched_bus, std::span<const bus_event> recorded_events)
      : check_{watched_bus, detail::expect_events(watched_bus.map(), recorded_events)} {}

  /// Calls `verify`, unless that has been done or an exception is already propagating.
  ~expectation() noexcept(false) {
    if (!verified_ && std::uncaught_exceptions() == failures_at_start_)
      verify();
  }

  /// Fails if an access differed, even one whose failure was caught, or if any is still to come.
  void verify() const {
    verified_ = true;
    check_.require_complete();
  }

private:
  // An expectation is usually declared const, and the mock advances it all the same.
  mutable detail::sequence_check check_;
  mutable bool verified_ = false;
  int failures_at_start_ = std::uncaught_exceptions();
};

}
