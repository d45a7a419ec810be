#pragma once

#include <tilehal/backend/device_model.hpp>
#include <tilehal/backend/mock/host_buffers.hpp>
#include <tilehal/backend/mock/register_file.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// A backend that behaves as the description says: reset values, read-only and write-only bits,
/// aliases, and every effect of a write or a read. It stores only what is touched. An access that
/// reaches no register, has the wrong width or is misaligned is a failure that names the place.
class mock {
public:
  /// Receives the value that the mock would return for a read, and returns the value to use
  /// instead.
  using read_hook = std::function<std::uint64_t(std::uint64_t)>;
  /// Takes the word that was on the bus, after the mock has applied it.
  using write_hook = std::function<void(std::uint64_t)>;

  /// A mock of any mix of devices, modules and tables, which must outlive it.
  template <module_source... Sources>
    requires(sizeof...(Sources) > 0)
  explicit mock(const Sources&... module_sources) : file_{address_map{module_sources...}} {}

  /// A read on the bus.
  template <std::unsigned_integral T> T read(std::uint64_t address) {
    const detail::mock_word word = file_.at(address, 8 * sizeof(T), "read");
    if (observed_ || word.shape->alias)
      return static_cast<T>(observed_read(word, address, 8 * sizeof(T)));
    ++reads_;
    return static_cast<T>(word.read());
  }

  /// A write on the bus.
  template <std::unsigned_integral T> void write(std::uint64_t address, T value) {
    const detail::mock_word word = file_.at(address, 8 * sizeof(T), "write");
    if (observed_)
      return observed_write(word, address, value, 8 * sizeof(T));
    word.write(value);
    ++writes_;
  }

  /// The value held at `address`, with its write-only bits. No hook or model sees this, and it has
  /// none of a read's effects. A big-endian register gives its value, not the bytes on the bus.
  template <std::unsigned_integral T = std::uint64_t>
  [[nodiscard]] T peek(std::uint64_t address) const {
    const detail::mock_word word = file_.at(address, "peek");
    const std::uint64_t held = word.swap_if_needed(word.get());
    require(held == static_cast<T>(held), "mock: peek", "the word does not fit the type asked for");
    return static_cast<T>(held);
  }

  /// Sets the value at `address` as the hardware would, with its read-only bits. No hook or model
  /// sees this.
  template <std::unsigned_integral T = std::uint64_t>
  void poke(std::uint64_t address, std::type_identity_t<T> value) {
    const detail::mock_word word = file_.at(address, "poke");
    require(value <= word.shape->all, "mock: poke",
            "the value is wider than the word at that address");
    word.set(word.swap_if_needed(value));
  }

  /// What the mock itself would answer to a read of `bits` bits now. It has no effect.
  [[nodiscard]] std::uint64_t answer_to_read(std::uint64_t address, unsigned bits) const {
    require(bits == 8 || bits == 16 || bits == 32 || bits == 64, "mock: answer_to_read",
            "an access has 8, 16, 32 or 64 bits");
    return file_.at(address, bits, "read").answer();
  }

  /// Calls `hook` for each read of `address`, in place of any earlier one. An empty one removes it.
  void on_read(std::uint64_t address, read_hook hook) {
    hooks_at(address).read = hook ? std::make_shared<read_hook>(std::move(hook)) : nullptr;
  }

  /// The same for each write. A store to one of a register's aliases calls the register's hook too,
  /// with the word that the register then holds.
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

  /// Makes one later access fail as a bus error would: it has no effect, and is not counted. The
  /// next access is number 1, and 0 cancels the failure.
  void fail_access(std::uint64_t nth) {
    accesses_until_failure_ = nth;
    observed_ = true;
  }

  /// The address that `address_of` gives for `bytes` at `pointer`; 0 bytes means an unknown size.
  /// It is from 0x2000'0000 up, so that it fits where a chip's own addresses do.
  std::uint64_t bus_address(const volatile void* pointer, std::size_t bytes) {
    return buffers_.address_of(reinterpret_cast<std::uintptr_t>(pointer), bytes);
  }

  /// Gives later buffers their addresses from `address` up instead.
  void place_buffers_at(std::uint64_t address) { buffers_.continue_at(address); }

  /// The program's own bytes at an address from `address_of`, for a model of a DMA engine. Fails
  /// unless they all lie in one buffer.
  [[nodiscard]] std::span<std::byte> buffer_at(std::uint64_t address, std::size_t bytes) const {
    return buffers_.at(address, bytes);
  }

  /// Gives every register its reset value, and lets write-once fields be written again.
  void reset() { file_.reset(); }

  /// How many reads the bus has accepted.
  [[nodiscard]] std::uint64_t reads() const { return reads_; }

  /// How many writes the bus has accepted.
  [[nodiscard]] std::uint64_t writes() const { return writes_; }

  /// The address map of the mock's registers.
  [[nodiscard]] const address_map& map() const { return file_.map(); }

protected:
  /// Whether the coming access is the one that `fail_access` chose. If so, the failure is used up.
  bool take_planned_failure() {
    if (accesses_until_failure_ != 1)
      return false;
    accesses_until_failure_ = 0;
    return true;
  }

private:
  /// A running call keeps its own `shared_ptr` to the hook, so that a hook may replace itself.
  struct hooks {
    std::shared_ptr<read_hook> read;
    std::shared_ptr<write_hook> write;
  };

  hooks& hooks_at(std::uint64_t address) {
    file_.at(address, "hook");
    observed_ = true;
    return hooks_[address];
  }

  [[noreturn]] void refuse(const char* action, std::uint64_t address, const char* cause) const {
    const std::string name = map().views_at(address).front().name();
    fail("mock", (action + (" at " + to_hex(address)) + " (" + name + "): " + cause).c_str());
  }

  void count_towards_failure(const char* action, std::uint64_t address) {
    if (take_planned_failure())
      refuse(action, address, "the bus error that fail_access asked for");
    accesses_until_failure_ -= accesses_until_failure_ != 0 ? 1 : 0;
  }

  std::uint64_t observed_read(detail::mock_word word, std::uint64_t address, unsigned bits) {
    if (word.shape->alias)
      refuse("read", address, "this is an alias, and the description says only what stores do");
    count_towards_failure("read", address);
    ++reads_;
    std::optional<std::uint64_t> answer;
    for (device_model* model : models_)
      if (const auto given = model->on_read(address, bits))
        answer = given;
    const std::uint64_t value = answer.value_or(word.read());
    const auto hooked = hooks_.find(address);
    return hooked != hooks_.end() && hooked->second.read
               ? (*std::shared_ptr{hooked->second.read})(value)
               : value;
  }

  void observed_write(detail::mock_word word, std::uint64_t address, std::uint64_t value,
                      unsigned bits) {
    count_towards_failure("write", address);
    word.write(value);
    ++writes_;
    for (device_model* model : models_)
      model->on_write(address, value, bits);
    call_write_hook(address, value);
    if (word.shape->alias && !hooks_.empty()) {
      const register_site site = map().views_at(address).front();
      call_write_hook(address - alias_offset(site.module->layout, site.alias), word.get());
    }
  }

  void call_write_hook(std::uint64_t address, std::uint64_t value) {
    if (const auto hooked = hooks_.find(address); hooked != hooks_.end() && hooked->second.write)
      (*std::shared_ptr{hooked->second.write})(value);
  }

  mutable detail::register_file file_; // peeking fills its cache
  detail::host_buffers buffers_;
  std::vector<device_model*> models_;
  std::unordered_map<std::uint64_t, hooks> hooks_;
  bool observed_ = false; ///< there may be a hook, a model or a planned failure
  std::uint64_t accesses_until_failure_ = 0;
  std::uint64_t reads_ = 0;
  std::uint64_t writes_ = 0;
};

}
