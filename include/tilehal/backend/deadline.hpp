#pragma once

#include <tilehal/core/config.hpp>

#include <chrono>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

/// A bound for `poll` in time instead of attempts: `h.poll(tilehal::deadline{10ms}, ...)`.
class deadline {
public:
  using clock = std::chrono::steady_clock;

  /// Ends `time_allowed` from now. One too long for the clock never ends.
  template <class Rep, class Period>
  explicit deadline(std::chrono::duration<Rep, Period> time_allowed) : end_{clock::now()} {
    const std::chrono::duration<double> wanted = time_allowed,
                                        most = clock::time_point::max() - end_;
    if (wanted >= most / 2)
      end_ = clock::time_point::max();
    else if (wanted.count() > 0)
      end_ += std::chrono::ceil<clock::duration>(wanted);
  }

  /// Ends at `end`, so that several waits can share it.
  explicit deadline(clock::time_point end) : end_{end} {}

  /// True once an earlier call has seen the end pass. The wait thus looks once more after the end,
  /// and a thread that was merely not scheduled does not take that for a timeout.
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
