#pragma once

#include <tilehal/aie/descriptor/descriptor.hpp>
#include <tilehal/aie/driver/channel.hpp>
#include <tilehal/aie/driver/lock.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The descriptors, channels and locks of one tile. Every tile that has them derives from this.
template <backend Bus, buffer_descriptor Descriptor> class dma_unit {
  using layout = std::remove_const_t<decltype(Descriptor::map)>;
  using word_arrays = typename Descriptor::registers;
  using lock_id = typename lock_of<Bus, layout>::id;

public:
  /// The type of the tile's buffer descriptors.
  using descriptor = Descriptor;

  /// How many descriptors the tile has.
  static constexpr std::uint32_t descriptors = descriptor_id<layout>::maximum + 1;
  /// How many channels the tile has in each direction.
  static constexpr std::uint32_t channels = channel_id<layout>::maximum + 1;
  /// How many locks the tile has.
  static constexpr std::uint32_t locks = lock_id::maximum + 1;

  TILEHAL_AIE_FOLD constexpr explicit dma_unit(handle<Bus, layout> own_module,
                                               detail::firmware_link<Bus> own_firmware = {})
      : module_{own_module}, firmware_{own_firmware} {}

  /// Stores every word of a descriptor, or fails with none stored; see `encode`.
  TILEHAL_AIE_FOLD constexpr void write_descriptor(descriptor_id<layout> id,
                                                   const descriptor& value,
                                                   memory_check check = memory_check::on) const {
    const descriptor_words<descriptor> words = encode(value, check);
    word_arrays::for_each(words, word_writer{module_, id});
  }

  /// The descriptor as the tile holds it now.
  [[nodiscard]] constexpr descriptor read_descriptor(descriptor_id<layout> id) const {
    descriptor_words<descriptor> words{};
    word_arrays::for_each(words, [&](auto array, std::uint32_t& word) {
      word = module_.at(array, id).read(array).raw();
    });
    return decode<descriptor>(words);
  }

  /// A channel from stream to memory.
  [[nodiscard]] constexpr channel<Bus, layout, direction::s2mm> s2mm(channel_id<layout> id) const {
    return {module_, id, firmware_};
  }

  /// A channel from memory to stream.
  [[nodiscard]] constexpr channel<Bus, layout, direction::mm2s> mm2s(channel_id<layout> id) const {
    return {module_, id, firmware_};
  }

  /// One of the tile's own locks, numbered from 0: a `binary_lock` or a `semaphore`.
  [[nodiscard]] constexpr lock_of<Bus, layout> lock(lock_id id) const { return {module_, id}; }

protected:
  [[nodiscard]] TILEHAL_AIE_FOLD constexpr handle<Bus, layout> dma_module() const {
    return module_;
  }
  [[nodiscard]] constexpr detail::firmware_link<Bus> firmware() const { return firmware_; }

private:
  struct word_writer {
    handle<Bus, layout> module;
    descriptor_id<layout> id;

    TILEHAL_AIE_FOLD constexpr void operator()(auto array, std::uint32_t word) const {
      module.at(array, id).write(unpack(array, word));
    }
  };

  handle<Bus, layout> module_;
  [[no_unique_address]] detail::firmware_link<Bus> firmware_;
};

}
