#pragma once

#include <tilehal/core/config.hpp>

#include <chrono>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

/// A bound for `poll` in time instead of attempts: `h.poll(tilehal::deadline{10ms}, ...)`.
class deadline {
public:
  /// The clock that a deadline is measured on.
  using clock = std::chrono::steady_clock;

  /// Ends `time_allowed` from now. If that is too long for the clock to represent, it never ends.
  template <class Rep, class Period>
  explicit deadline(std::chrono::duration<Rep, Period> time_allowed) : end_{clock::now()} {
    const std::chrono::duration<double> wanted = time_allowed,
                                        most = (clock::time_point::max)() - end_;
    if (wanted >= most / 2)
      end_ = (clock::time_point::max)();
    else if (wanted.count() > 0)
      end_ += std::chrono::ceil<clock::duration>(wanted);
  }

  /// Ends at `end`, so that several waits can share it.
  explicit deadline(clock::time_point end) : end_{end} {}

  /// Returns true only on the call after the one that saw the end pass. A wait therefore tests its
  /// condition once more after the end, so a thread that was merely descheduled does not report a
  /// false timeout.
  [[nodiscard]] bool expired() { return std::exchange(passed_, clock::now() >= end_); }

  /// The time that is left, which is never negative.
  [[nodiscard]] clock::duration remaining() const {
    const clock::time_point now = clock::now();
    return end_ > now ? end_ - now : clock::duration::zero();
  }

private:
  clock::time_point end_;
  bool passed_ = false;
};

}
