#pragma once

#include <tilehal/backend/device_model.hpp>
#include <tilehal/backend/mock/register_file.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// A backend that behaves as the description says: reset values, read-only and write-only bits,
/// and every effect of a write or a read. It stores only what is touched. An access to no
/// register, of the wrong width or misaligned is a failure that names the place.
class mock {
public:
  /// Takes the value that the mock would answer, and gives the one to answer.
  using read_hook = std::function<std::uint64_t(std::uint64_t)>;
  /// Takes the word that was on the bus, after the mock has applied it.
  using write_hook = std::function<void(std::uint64_t)>;

  /// A mock of any mix of devices, modules and tables, which must outlive it.
  template <module_source... Sources>
    requires(sizeof...(Sources) > 0)
  explicit mock(const Sources&... module_sources) : file_{address_map{module_sources...}} {}

  /// A read on the bus.
  template <std::unsigned_integral T> T read(std::uint64_t address) {
    const detail::port port = file_.at(address, 8 * sizeof(T), "read");
    ++reads_;
    return static_cast<T>(observed_ ? observed_read(port, address, 8 * sizeof(T)) : port.read());
  }

  /// A write on the bus.
  template <std::unsigned_integral T> void write(std::uint64_t address, T value) {
    file_.at(address, 8 * sizeof(T), "write").write(value);
    ++writes_;
    if (observed_)
      observe_write(address, value, 8 * sizeof(T));
  }

  /// The word held at `address`, write-only bits too. It has no effect, and nothing sees it.
  template <std::unsigned_integral T = std::uint64_t>
  [[nodiscard]] T peek(std::uint64_t address) const {
    const std::uint64_t held = file_.at(address, "peek").get();
    require(held == static_cast<T>(held), "mock: peek", "the word does not fit the type asked for");
    return static_cast<T>(held);
  }

  /// Sets the word at `address` as the hardware would, read-only bits too. Nothing sees it.
  template <std::unsigned_integral T = std::uint64_t>
  void poke(std::uint64_t address, std::type_identity_t<T> value) {
    const detail::port port = file_.at(address, "poke");
    require(value <= port.shape->all, "mock: poke",
            "the value is wider than the word at that address");
    port.set(value);
  }

  /// Calls `hook` for each read of `address`, in place of any earlier one. An empty one removes it.
  void on_read(std::uint64_t address, read_hook hook) {
    hooks_at(address).read = hook ? std::make_shared<read_hook>(std::move(hook)) : nullptr;
  }

  /// The same for each write.
  void on_write(std::uint64_t address, write_hook hook) {
    hooks_at(address).write = hook ? std::make_shared<write_hook>(std::move(hook)) : nullptr;
  }

  /// Shows every access to `model`, after earlier models and before the hooks. It is borrowed.
  /// A model must not attach or detach one while it is being called.
  void attach(device_model& model) {
    models_.push_back(&model);
    observed_ = true;
  }

  /// Stops showing accesses to `model`.
  void detach(device_model& model) { std::erase(models_, &model); }

  /// Gives every register its reset value, and write-once fields their one write again.
  void reset() { file_.reset(); }

  /// How many reads the bus has accepted.
  [[nodiscard]] std::uint64_t reads() const { return reads_; }

  /// How many writes the bus has accepted.
  [[nodiscard]] std::uint64_t writes() const { return writes_; }

  /// The registers that it has.
  [[nodiscard]] const address_map& map() const { return file_.map(); }

private:
  /// Shared with a running call, so that a hook may replace itself.
  struct hooks {
    std::shared_ptr<read_hook> read;
    std::shared_ptr<write_hook> write;
  };

  hooks& hooks_at(std::uint64_t address) {
    file_.at(address, "hook");
    observed_ = true;
    return hooks_[address];
  }

  std::uint64_t observed_read(detail::port port, std::uint64_t address, unsigned bits) {
    std::optional<std::uint64_t> answer;
    for (device_model* model : models_)
      if (const auto given = model->on_read(address, bits))
        answer = given;
    const std::uint64_t value = answer.value_or(port.read());
    const auto hooked = hooks_.find(address);
    return hooked != hooks_.end() && hooked->second.read
               ? (*std::shared_ptr{hooked->second.read})(value)
               : value;
  }

  void observe_write(std::uint64_t address, std::uint64_t value, unsigned bits) {
    for (device_model* model : models_)
      model->on_write(address, value, bits);
    if (const auto hooked = hooks_.find(address); hooked != hooks_.end() && hooked->second.write)
      (*std::shared_ptr{hooked->second.write})(value);
  }

  mutable detail::register_file file_; // peeking fills its cache
  std::vector<device_model*> models_;
  std::unordered_map<std::uint64_t, hooks> hooks_;
  bool observed_ = false;
  std::uint64_t reads_ = 0;
  std::uint64_t writes_ = 0;
};

}
