#pragma once

#include <tilehal/backend/callback.hpp>
#include <tilehal/backend/device_model.hpp>
#include <tilehal/backend/mock/host_buffers.hpp>
#include <tilehal/backend/mock/register_file.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI {

/// A backend that behaves as the description says: reset values, read-only and write-only bits,
/// aliases, set and clear registers, and every effect of a write or a read. It stores only what is
/// touched. An access that reaches no register, has the wrong width or is misaligned is a failure
/// that names the register.
class mock {
public:
  /// Receives the value that the mock would return for a read, and returns the value to use
  /// instead.
  using read_hook = callback<std::uint64_t, std::uint64_t>;
  /// Takes the word that was on the bus, after the mock has applied it.
  using write_hook = callback<void, std::uint64_t>;

  /// A mock of any mix of devices, modules and tables, which must outlive it.
  template <module_source... Sources>
    requires(sizeof...(Sources) > 0)
  explicit mock(const Sources&... module_sources) : file_{address_map{module_sources...}} {}

  /// Reads a word as a driver would, with the read's effects, hooks and models.
  template <std::unsigned_integral T> T read(std::uint64_t address) {
    const detail::mock_word word = file_.at(address, 8 * sizeof(T), mode_, "read");
    if (observed_ || word.shape->special)
      return static_cast<T>(observed_read(*word.shape, address, 8 * sizeof(T)));
    ++reads_;
    return static_cast<T>(word.read());
  }

  /// Writes a word as a driver would, with the write's effects, hooks and models.
  template <std::unsigned_integral T> void write(std::uint64_t address, T value) {
    const detail::mock_word word = file_.at(address, 8 * sizeof(T), mode_, "write");
    if (observed_ || word.shape->special)
      return observed_write(word, address, value, 8 * sizeof(T));
    word.write(value);
    ++writes_;
  }

  /// Says that the coming accesses are to the register with this mode, among those at their
  /// address. A handle calls it before an access by name, and with 0 afterwards.
  void use_mode(std::uint32_t mode) { mode_ = mode; }

  /// The mode of the access that is being made, or 0 if it names no register that shares an
  /// address.
  [[nodiscard]] std::uint32_t mode() const { return mode_; }

  /// Says which of the registers that share an address a raw `read` or `write` means. `name` is a
  /// part of their full names, such as "sercom0.USART". Fails if no such register has it.
  void assume_mode(std::string_view name) {
    if (!file_.assume_mode(name))
      fail("mock: assume_mode",
           ("no register that shares an address has \"" + std::string{name} + "\" in its name")
               .c_str());
  }

  /// The value held at `address`, with its write-only bits. No hook or model sees this, and it has
  /// none of a read's effects. A big-endian register gives its value, not the bytes on the bus.
  template <std::unsigned_integral T = std::uint64_t>
  [[nodiscard]] T peek(std::uint64_t address) const {
    const detail::mock_word word = file_.own_word(address, "peek", asked_width<T>);
    const std::uint64_t held = word.swap_if_needed(word.get());
    require(held == static_cast<T>(held), "mock: peek", "the word does not fit the type asked for");
    return static_cast<T>(held);
  }

  /// Sets the value at `address` as the hardware would, with its read-only bits. No hook or model
  /// sees this.
  template <std::unsigned_integral T = std::uint64_t>
  void poke(std::uint64_t address, std::type_identity_t<T> value) {
    const detail::mock_word word = file_.own_word(address, "poke", asked_width<T>, value);
    require(value <= word.shape->all, "mock: poke",
            "the value is wider than the word at that address");
    word.set(word.swap_if_needed(value));
  }

  /// What the mock itself would answer to a read of `bits` bits now. It has no effect.
  [[nodiscard]] std::uint64_t answer_to_read(std::uint64_t address, unsigned bits) const {
    require(bits == 8 || bits == 16 || bits == 32 || bits == 64, "mock: answer_to_read",
            "an access has 8, 16, 32 or 64 bits");
    return file_.at(address, bits, mode_, "read").answer();
  }

  /// Calls `hook` for each read of `address`, in place of any earlier one. An empty one removes it.
  void on_read(std::uint64_t address, const read_hook& hook) { hooks_at(address).read = hook; }

  /// Calls `hook` after each write to `address`, in place of any earlier one. A store to one of the
  /// register's aliases, or to its set, clear or toggle register, calls it too, with the word that
  /// the register then holds.
  void on_write(std::uint64_t address, const write_hook& hook) { hooks_at(address).write = hook; }

  /// Shows every access to `model`, after earlier models and before the hooks. It is borrowed.
  void attach(device_model& model) {
    models_.push_back(&model);
    observed_ = true;
  }

  /// Stops showing accesses to `model`.
  void detach(device_model& model) {
    // Others keep their positions, since a model may call this during an access.
    for (device_model*& each : models_)
      each = each == &model ? nullptr : each;
    while (!models_.empty() && models_.back() == nullptr)
      models_.pop_back();
  }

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
  struct hooks {
    read_hook read;
    write_hook write;
  };

  /// The width that a `peek` or `poke` asks for. Its default type asks for none.
  template <class T> static constexpr unsigned asked_width = sizeof(T) == 8 ? 0 : 8 * sizeof(T);

  hooks& hooks_at(std::uint64_t address) {
    file_.own_word(address, "hook");
    observed_ = true;
    return hooks_[address];
  }

  [[noreturn]] void refuse(bool writing, std::uint64_t address, unsigned bits,
                           const char* cause) const {
    const std::optional<register_site> site = map().find(address, bits, writing, 0, mode_);
    const std::string name = site ? site->name() : "";
    fail("mock",
         ((writing ? "write at " : "read at ") + to_hex(address) + " (" + name + "): " + cause)
             .c_str());
  }

  void count_towards_failure(bool writing, std::uint64_t address, unsigned bits) {
    if (take_planned_failure())
      refuse(writing, address, bits, "the bus error that fail_access asked for");
    accesses_until_failure_ -= accesses_until_failure_ != 0 ? 1 : 0;
  }

  // A hook or a model may make accesses of its own. Those end a `mock_word`, and change the mode.

  template <class Visit> void for_each_model(Visit visit) {
    const std::uint32_t mode = mode_;
    // NOLINTNEXTLINE(modernize-loop-convert): a model may attach or detach one
    for (std::size_t i = 0; i < models_.size(); ++i)
      if (models_[i] != nullptr) {
        visit(*models_[i]);
        mode_ = mode;
      }
  }

  std::uint64_t observed_read(const detail::word_shape& shape, std::uint64_t address,
                              unsigned bits) {
    if (shape.alias)
      refuse(false, address, bits,
             "this is an alias, and the description says only what stores do");
    count_towards_failure(false, address, bits);
    ++reads_;
    if (shape.shadowed)
      file_.cancel_pair(address);
    const std::uint32_t mode = mode_;
    std::optional<std::uint64_t> answer;
    for_each_model([&](device_model& model) {
      if (const auto given = model.on_read(address, bits))
        answer = given;
    });
    std::uint64_t value = answer.value_or(file_.at(address, bits, mode, "read").read());
    if (const hooks* hooked = hooks_.find(address); hooked != nullptr && hooked->read)
      value = hooked->read(value);
    mode_ = mode;
    return value;
  }

  void observed_write(detail::mock_word word, std::uint64_t address, std::uint64_t value,
                      unsigned bits) {
    count_towards_failure(true, address, bits);
    if (word.shape->write_mode != 0)
      word = file_.at(address, bits, word.shape->write_mode, "write");
    if (!word.shape->shadowed || file_.completes_pair(address, value))
      word.write(value);
    ++writes_;
    const std::uint64_t served = address + word.shape->served_distance, held = word.get();
    const std::uint32_t mode = mode_;
    for_each_model([&](device_model& model) { model.on_write(address, value, bits); });
    call_write_hook(address, value);
    if (served != address)
      call_write_hook(served, held);
    mode_ = mode;
  }

  void call_write_hook(std::uint64_t address, std::uint64_t value) {
    if (const hooks* hooked = hooks_.find(address); hooked != nullptr && hooked->write)
      hooked->write(value);
  }

  mutable detail::register_file file_; // peeking fills its cache
  detail::host_buffers buffers_;
  detail::light_vector<device_model*> models_;
  detail::address_table<hooks> hooks_;
  bool observed_ = false; ///< there may be a hook, a model or a planned failure
  std::uint32_t mode_ = 0;
  std::uint64_t accesses_until_failure_ = 0;
  std::uint64_t reads_ = 0;
  std::uint64_t writes_ = 0;
};

}
