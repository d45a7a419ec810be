#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// Holds a lambda, a function or a `std::function` that takes an `Argument` and gives a `Result`.
/// Copies share the one that it holds, and a call keeps that alive, so a hook may replace itself.
/// <functional> and <memory> would take longer to compile than all the rest of the mock.
template <class Result, class Argument> class callback {
public:
  callback() = default;
  callback(std::nullptr_t) {}

  /// A null pointer or an empty `std::function` gives an empty callback.
  template <class Function>
    requires(!std::is_same_v<Function, callback> &&
             std::is_invocable_r_v<Result, Function&, Argument>)
  callback(Function function) {
    if constexpr (requires { function = nullptr; })
      if (!function)
        return;
    held_ = new holder_of<Function>{static_cast<Function&&>(function)};
  }

  callback(const callback& other) noexcept : held_{other.held_} {
    if (held_ != nullptr)
      ++held_->owners;
  }
  callback& operator=(callback other) noexcept {
    holder* const before = held_;
    held_ = other.held_;
    other.held_ = before;
    return *this;
  }
  ~callback() {
    if (held_ != nullptr)
      held_->release();
  }

  /// Whether it holds anything.
  explicit operator bool() const { return held_ != nullptr; }

  /// Calls what it holds. It must not be empty.
  Result operator()(Argument argument) const { return callback{*this}.held_->call(argument); }

private:
  struct holder {
    std::size_t owners = 1;

    virtual ~holder() = default;
    virtual Result call(Argument argument) = 0;
    virtual void release() = 0;
  };

  template <class Function> struct holder_of final : holder {
    Function function;

    explicit holder_of(Function given) : function(static_cast<Function&&>(given)) {}
    Result call(Argument argument) override { return static_cast<Result>(function(argument)); }
    [[gnu::noinline]] void release() override {
      if (--this->owners == 0)
        delete this;
    }
  };

  holder* held_ = nullptr;
};

}
