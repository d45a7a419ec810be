#include "read/svd/reader.hpp"

#include "read/svd/derivation.hpp"
#include "read/svd/document.hpp"
#include "read/svd/enumerators.hpp"
#include "read/svd/extension.hpp"
#include "read/svd/members.hpp"
#include "read/word_alignment.hpp"
#include "read/xml/document.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <unordered_map>

namespace codegen::svd {
namespace {

/// The peripheral from which `peripheral` inherits its registers unchanged; else itself.
const element& origin_of_registers(const element& peripheral) {
  const auto is_own_member = [](const element* child, const element& holder) {
    return child->parent == &holder && (child->kind == part::reg || child->kind == part::cluster);
  };
  const element* origin = &peripheral;
  while (origin->base != nullptr &&
         std::ranges::none_of(origin->children,
                              [&](const element* child) { return is_own_member(child, *origin); }))
    origin = origin->base;
  return *origin;
}

class device_reader {
public:
  device_reader(device& chip, copy_budget& budget, defect_log& log)
      : chip_{chip}, budget_{budget}, log_{log} {}

  void read(const element_tree& tree) {
    const defaults inherited = read_device(tree.front());
    for (const element* peripheral : tree.front().children)
      add_instances(*peripheral, inherited);

    // Bases go first, so that a layout belongs to the peripheral that spells it out.
    for (const bool derived : {false, true})
      for (std::size_t i = 0; i < instances_.size(); ++i)
        if ((instances_[i].source->base != nullptr) == derived)
          give_layout(i);

    check_address_unit(tree.front());
    for (const element& each : tree)
      if (each.kind == part::index_names)
        chip_.enumerations.push_back(read_index_names(each, chip_.texts, log_));
  }

private:
  struct instance {
    const element* source;
    defaults inherited;
  };

  defaults read_device(const element& root) {
    part_reader reader{root, chip_.texts, log_};
    reader.name(chip_);
    defaults inherited = reader.refine({});
    inherited.bus_width = reader.number(tag::bus_width).value_or(0);
    inherited.big_endian = is_big_endian(reader);
    return inherited;
  }

  /// Vendors state a wider unit by mistake, over addresses that count bytes. If the addresses do
  /// count that unit, many registers are misaligned as bytes, and the rest would be misplaced.
  void check_address_unit(const element& root) const {
    if (part_reader{root, chip_.texts, log_}.number(tag::address_unit_bits).value_or(8) == 8)
      return;
    std::size_t registers = 0, misaligned = 0;
    const auto count = [&](const auto& self, const std::vector<member>& members) -> void {
      for (const member& each : members) {
        self(self, each.members);
        registers += each.is_cluster ? 0 : 1;
        misaligned += !each.is_cluster && each.offset % word_step(each) != 0 ? 1U : 0U;
      }
    };
    for (const auto& each : chip_.modules)
      count(count, each.members);
    const property& given = *root.find(tag::address_unit_bits);
    if (4 * misaligned > registers)
      refuse("address-unit", {root.where.file, given.line},
             text{describe(given), "is not supported: give the offsets in bytes, and state 8"});
    log_.warn("address-unit", root, given,
              text{"is not 8, but the offsets fit addresses that count bytes, and are read so"});
  }

  static bool is_big_endian(part_reader& reader) {
    enum class order : std::uint8_t { little, big, unstated };
    constexpr keyword<order> orders[] = {{"little", order::little},
                                         {"big", order::big},
                                         {"selectable", order::unstated},
                                         {"other", order::unstated}};
    const std::optional<order> stated = reader.choice(tag::endian, orders);
    if (stated == order::unstated) {
      const property& given = *reader.source.find(tag::endian);
      reader.log.add(severity::note, "endian", reader.source, given.line,
                     text{describe(given), "is taken as little; if the registers are big-endian, "
                                           "an overlay says: set ** big-endian"});
    }
    return stated == order::big;
  }

  /// Adds a module for the peripheral, or one for each element of an array of them.
  void add_instances(const element& source, const defaults& outer) {
    part_reader reader{source, chip_.texts, log_};
    const auto address = reader.required_number(tag::base_address, "baseAddress");
    if (!address)
      return;
    tilehal::description::module pattern;
    array_shape array;
    reader.name(pattern, &array);
    pattern.alternate = source.find(tag::alternate) != nullptr;
    const defaults inherited = reader.refine(outer);
    if (array.stride != 0 && (UINT64_MAX - *address) / array.stride < array.instances() - 1)
      reader.omit("address-overflow", text{"reaches past the last 64-bit address"});
    pattern.omitted = reader.omitted;
    if (chip_.modules.size() + array.instances() > limits::peripherals)
      refuse_past_limit(source, limits::peripherals, "peripherals");

    for (std::uint32_t i = 0; i < array.instances(); ++i) {
      auto& added = chip_.modules.emplace_back(pattern);
      if (array.count != 0)
        added.name = chip_.texts.keep(element_name(pattern.name, array, i));
      added.place.address = *address + i * array.stride;
      if (i == 0)
        added.interrupts = read_interrupts(source);
      first_named_.emplace(added.name, instances_.size());
      instances_.push_back({&source, inherited});
    }
  }

  std::vector<interrupt> read_interrupts(const element& peripheral) {
    std::vector<interrupt> interrupts;
    for (const element* child : peripheral.children) {
      if (child->kind != part::interrupt)
        continue;
      part_reader reader{*child, chip_.texts, log_};
      if (child->find(tag::value) == nullptr)
        reader.omit("element-missing", text{"has no <value>"});
      const auto number = reader.number(tag::value, UINT32_MAX);
      if (reader.omitted)
        continue;
      reader.name(interrupts.emplace_back());
      interrupts.back().number = static_cast<std::uint32_t>(*number);
    }
    return interrupts;
  }

  /// Shares the layout of a module with the same registers and defaults, or reads a new one.
  void give_layout(std::size_t index) {
    auto& target = chip_.modules[index];
    const auto& [source, inherited] = instances_[index];
    std::vector<std::size_t>& owners = owners_[&origin_of_registers(*source)];
    for (const std::size_t owner : owners) {
      budget_.spend_step(*source);
      if (instances_[owner].inherited == inherited) {
        target.like = chip_.modules[owner].name;
        return;
      }
    }
    budget_.spend_on_tree(*source);
    part_reader reader{*source, chip_.texts, log_};
    reader.model_name = target.name;
    target.members = read_members(reader, inherited);
    // `like` finds a module by its name.
    if (!target.omitted && !target.members.empty() && first_named_[target.name] == index)
      owners.push_back(index);
  }

  device& chip_;
  copy_budget& budget_;
  defect_log& log_;
  std::vector<instance> instances_; ///< in step with the modules
  std::unordered_map<std::string_view, std::size_t> first_named_;
  std::unordered_map<const element*, std::vector<std::size_t>> owners_;
};

}
}

namespace codegen {

tilehal::description::reading read_svd(std::string_view bytes, std::string_view file) {
  using namespace svd;
  reading out{.needs_guesses = true};
  defect_log log{out.found};
  copy_budget budget{bytes.size()};
  file = out.result.texts.keep(file);
  extension ours;
  try {
    element_tree tree;
    if (const xml::document source{bytes, file, out.found}; source.root()) {
      tree = read_elements(source, file, out.result.texts, log);
      ours = extension{source};
    } else {
      return out;
    }
    ours.remove_copies(tree);
    resolve_derivations(tree, budget, log);
    device_reader{out.result, budget, log}.read(tree);
  } catch (refusal& refused) {
    out.found = {std::move(refused.cause)};
  }
  std::ranges::sort(out.found, {}, [](const diagnostic& each) {
    return std::pair{each.where.line, each.message.view()};
  });
  out.needs_guesses = !ours.is_guessed();
  if (out.ok())
    ours.restore(out.result, file, out.found);
  split_misaligned_words(out);
  if (out.ok() && out.result.modules.empty()) {
    // Whatever made the reader leave the peripherals out has a warning, which names its line.
    out.found.push_back({severity::error, "no-peripherals", out.result.where,
                         text{"the device has no peripheral with an address",
                              out.found.empty() ? "" : " that can be read; see above"}});
  }
  return out;
}

}
