// Holds the three generated maps to the tables that were taken from AMD's driver and manuals.
#include <support/files.hpp>
#include <tilehal/core/lookup.hpp>
#include <tilehal/devices/aie1.hpp>
#include <tilehal/devices/aie2p.hpp>
#include <tilehal/devices/aieml.hpp>

#include <doctest/doctest.h>

#include <map>
#include <string>
#include <unistd.h>
#include <vector>

namespace {

using namespace tilehal;
using std::to_string;

/// The project keeps its tables packed; a reference folder may have them plain.
std::vector<support::row> table(const std::string& name) {
  const std::string path = support::reference_path("ai-engine/" + name + ".tsv");
  return support::parse_tsv(
      support::read_file(::access(path.c_str(), F_OK) == 0 ? path : path + ".xz"));
}

struct mapped_field {
  std::string numbers; ///< offset, width, lsb, bits and reset
  std::string access;
};

std::string numbers(std::uint64_t offset, unsigned width, unsigned lsb, unsigned bits,
                    std::uint64_t reset) {
  return to_string(offset) + ' ' + to_string(width) + ' ' + to_string(lsb) + ' ' + to_string(bits) +
         ' ' + to_string(reset);
}

std::string access_word(access_kind access) {
  if (access.on_write == write_effect::one_clears)
    return "wtc";
  return !access.writable ? "ro" : access.readable ? "rw" : "wo";
}

/// Every field, with arrays expanded, by "module.register.field".
std::map<std::string, mapped_field> fields_of(const module_spec& module) {
  std::map<std::string, mapped_field> fields;
  for_each_register(module.layout, [&](const node_path& path) {
    const node_spec& node = *path.node;
    CHECK(node.word_bits == 32);
    for (std::uint32_t f = 0; f < node.fields; ++f) {
      const field_spec& field = module.layout.fields[node.first_field + f];
      for (std::uint32_t i = 0; i < field.array.instances(); ++i) {
        std::string name = std::string{module.name} + '.';
        append_path_name(name, path);
        append_element_name(name += '.', field.name, field.array, i);
        const auto lsb = static_cast<unsigned>(field.lsb + i * field.array.stride);
        const std::uint64_t reset =
            (node.reset.words[lsb / 64] >> (lsb % 64)) & detail::low_bits(field.bits);
        fields[name] = {numbers(path.offset, node.width, lsb, field.bits, reset),
                        access_word(field.access)};
      }
    }
  });
  return fields;
}

void check_fields(const std::string& name, const std::vector<module_spec>& modules) {
  std::map<std::string, mapped_field> fields;
  for (const module_spec& module : modules)
    fields.merge(fields_of(module));
  const std::vector<support::row> rows = table(name);
  CHECK(fields.size() == rows.size());
  for (const support::row& row : rows) {
    const auto number = [&](const char* column) { return std::stoull(row.at(column), nullptr, 0); };
    const auto small = [&](const char* column) { return static_cast<unsigned>(number(column)); };
    const std::string path = row.at("module") + '.' + row.at("register") + '.' + row.at("field");
    INFO(path);
    CHECK(fields[path].numbers ==
          numbers(number("offset"), small("width"), small("lsb"), small("bits"), number("reset")));
    CHECK((row.at("access") == "?" || row.at("access") == fields[path].access));
  }
}

/// Each field that holds an event must know all of its module's events, and no others.
void check_events(const std::string& name, const std::vector<module_spec>& modules) {
  std::map<std::string, std::map<std::string, std::uint64_t>> events;
  for (const support::row& row : table(name + "_events"))
    events[row.at("module")][row.at("event")] = std::stoull(row.at("number"));
  std::map<std::string, int> event_fields;
  for (const module_spec& module : modules)
    for (std::uint32_t n = 0; n < module.layout.node_count; ++n)
      for (std::uint32_t f = 0; f < module.layout.nodes[n].fields; ++f) {
        const field_spec& field = module.layout.fields[module.layout.nodes[n].first_field + f];
        if ((field.bits != 7 && field.bits != 8) ||
            std::string{field.name}.find("vent") == std::string::npos)
          continue;
        std::map<std::string, std::uint64_t> known;
        for (std::uint32_t i = 0; i < field.enumerators; ++i) {
          const enumerator_spec& each = module.layout.enumerators[field.first_enumerator + i];
          known[each.name] = each.value;
        }
        INFO(std::string{module.name}, ".", std::string{field.name});
        CHECK((known == events[module.name]));
        ++event_fields[module.name];
      }
  for (const auto& module : events)
    CHECK(event_fields[module.first] >= 10);
}

void check_map(const std::string& name, const auto& device) {
  std::vector<module_spec> modules;
  for (const module_spec& module : modules_of(device))
    modules.push_back(module);
  check_fields(name, modules);
  check_events(name, modules);
}

}

TEST_CASE("the AIE1 map has its table's fields and events") { check_map("aie1", aie1::Device); }
TEST_CASE("the AIE-ML map has its table's fields and events") { check_map("aieml", aieml::Device); }
TEST_CASE("the AIE2P map has its table's fields and events") { check_map("aie2p", aie2p::Device); }
