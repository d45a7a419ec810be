#pragma once

#include <tilehal/aie/array/layout.hpp>
#include <tilehal/aie/descriptor/lock_value.hpp>

#include <cstdint>

// The host asks for a lock by reading a special address, and the word read says whether the request
// was granted. Each call here repeats its request until it is granted or the bound runs out.
namespace tilehal::inline TILEHAL_ABI::aie {

/// An AIE1 lock: a held flag and a value of one bit, both 0 after a reset.
template <backend Bus, class Layout> class binary_lock {
  static constexpr Layout map{};

public:
  /// The number of one of the tile's locks.
  using id = number<0, detail::count_of(map.lock_acquire_nv) - 1, "lock">;

  constexpr binary_lock(handle<Bus, Layout> own_registers, id own_id)
      : registers_{own_registers}, id_{own_id} {}

  /// Waits until the lock is free and has `value`, and takes it.
  constexpr wait_result acquire(wait_bound auto bound, lock_value value = any_value) const {
    return request(bound, value, map.lock_acquire_nv.acquire_done, map.lock_acquire_v0.acquire_done,
                   map.lock_acquire_v1.acquire_done);
  }

  /// Frees the lock, and gives it `value`.
  constexpr wait_result release(wait_bound auto bound, lock_value value = any_value) const {
    return request(bound, value, map.lock_release_nv.release_done, map.lock_release_v0.release_done,
                   map.lock_release_v1.release_done);
  }

  /// Whether someone holds the lock. Reading this does not change it.
  [[nodiscard]] constexpr bool held() const {
    return registers_.read(map.all_lock_state_value.lock_state[id_]);
  }

  /// The lock's value. Reading this does not change it.
  [[nodiscard]] constexpr unsigned value() const {
    return registers_.read(map.all_lock_state_value.lock_value[id_]);
  }

private:
  constexpr wait_result request(auto bound, lock_value value, auto any, auto zero, auto one) const {
    const auto ask = [&](auto done) { return registers_.at(done, id_).poll(bound, done = true); };
    if (!value.has_value())
      return ask(any);
    return *value == 0 ? ask(zero) : ask(one);
  }

  handle<Bus, Layout> registers_;
  id id_;
};

/// An AIE-ML or AIE2P lock: a count from 0 to 63.
template <backend Bus, class Layout> class semaphore {
  static constexpr Layout map{};

public:
  /// The number of one of the tile's locks.
  using id = number<0, detail::count_of(map.lock_value) - 1, "lock">;

  constexpr semaphore(handle<Bus, Layout> own_registers, id own_id)
      : registers_{own_registers}, id_{own_id} {}

  /// With -n, waits for a count of at least n, and takes n. Otherwise waits for a count of `value`.
  constexpr wait_result acquire(wait_bound auto bound, semaphore_value value) const {
    return request(bound, true, value);
  }

  /// Adds `value` to the count.
  constexpr wait_result release(wait_bound auto bound, semaphore_value value) const {
    return request(bound, false, value);
  }

  /// Overwrites the count, even if a channel is waiting for the lock.
  constexpr void set(number<0, 63, "lock value"> count) const {
    registers_.at(map.lock_value, id_).write(map.lock_value.lock_value = count);
  }

  /// The count. Reading this does not change it.
  [[nodiscard]] constexpr unsigned value() const {
    return registers_.at(map.lock_value, id_).read(map.lock_value.lock_value);
  }

private:
  /// The request is the address that is read, and bit 0 of the answer says that it was granted.
  constexpr wait_result request(auto bound, bool acquiring, semaphore_value value) const {
    const std::uint32_t seven_bits = static_cast<std::uint32_t>(value.value()) & 0x7F;
    const std::uint32_t offset = id_ << 10 | std::uint32_t{acquiring} << 9 | seven_bits << 2;
    return registers_.window(map.lock_request).poll(bound, masked(offset), 1, 1);
  }

  handle<Bus, Layout> registers_;
  id id_;
};

namespace detail {

template <class Bus, class Layout> struct lock_choice {
  using type = binary_lock<Bus, Layout>;
};
template <class Bus, class Layout>
  requires requires { map<Layout>.lock_request; }
struct lock_choice<Bus, Layout> {
  using type = semaphore<Bus, Layout>;
};

}

/// The kind of lock that a layout has.
template <backend Bus, class Layout>
using lock_of = typename detail::lock_choice<Bus, Layout>::type;

}
