#include "read/ipxact/part_reader.hpp"

#include "read/access_tables.hpp"
#include "support/lower_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace codegen::ipxact {

bool part_reader::read_part(pugi::xml_node node, const std::function<void(element&)>& read) const {
  element source{node, file};
  try {
    if (!is_present(source))
      return true;
    source.refuse_definition_reference();
    read(source);
    source.finish();
    return true;
  } catch (const defect& found) {
    file.warn(found.kind, found.culprit,
              fmt::format("{}; {} is left out", found.message, source.name()));
    return false;
  }
}

bool part_reader::is_present(element& source) const {
  const pugi::xml_node stated = source.take("isPresent");
  return !stated || numbers.bits(stated, 1) != 0;
}

void part_reader::describe(description::item& part, element& source) const {
  const std::string name = xml::text_of(source.require("name"));
  part.name = texts.keep(name);
  part.where = file.locate(source.node());
  for (const std::string_view each : {"description", "shortDescription", "displayName"})
    if (const std::string summary = xml::text_of(source.take(each));
        part.summary.empty() && !summary.empty() && summary != name)
      part.summary = texts.keep(summary);
}

std::size_t part_reader::choice(pugi::xml_node holder,
                                std::initializer_list<std::string_view> words) {
  const std::string stated = xml::text_of(holder);
  const auto found = std::ranges::find_if(
      words, [&](std::string_view word) { return same_keyword(word, stated); });
  if (found == words.end())
    throw defect{"bad-word", holder,
                 fmt::format("<{}> is '{:.80}', and not one of {}", local_name(holder.name()),
                             stated, fmt::join(words.begin(), words.end(), ", "))};
  return static_cast<std::size_t>(found - words.begin());
}

tilehal::access_kind part_reader::access(element& source, tilehal::access_kind inherited) const {
  for (const pugi::xml_node list : source.take_all({"accessPolicies", "fieldAccessPolicies"})) {
    element policies{list, file};
    const auto all = policies.take_all({"accessPolicy", "fieldAccessPolicy"});
    policies.finish();
    const auto has_mode = [](pugi::xml_node each) { return !child_of(each, "modeRef").empty(); };
    if (all.empty())
      continue;
    const auto general = std::ranges::find_if_not(all, has_mode);
    source.adopt(general != all.end() ? *general : all.front());
    if (all.size() > 1 || general == all.end())
      file.warn("unsupported", list,
                fmt::format("{} has access policies for modes; {} is used, and no call relies on a "
                            "side effect that depends on the mode",
                            source.name(),
                            general != all.end() ? "the one for no mode" : "the first"));
    source.refuse_definition_reference();
  }
  const pugi::xml_node stated = source.take("access");
  if (!stated)
    return inherited;
  return access_tables::rights[choice(stated, {"read-write", "read-only", "write-only",
                                               "read-writeOnce", "writeOnce", "no-access"})];
}

bool part_reader::varies_by_mode(pugi::xml_node field, std::string_view name) {
  const pugi::xml_node policies = child_of(field, "fieldAccessPolicies");
  const auto stated = [&](pugi::xml_node policy) { return xml::text_of(child_of(policy, name)); };
  const std::string first = stated(child_of(policies, "fieldAccessPolicy"));
  return !policies
              .find_child([&](pugi::xml_node each) {
                return each.type() == pugi::node_element && stated(each) != first;
              })
              .empty();
}

part_reader::array part_reader::read_array(element& source) const {
  source.adopt(source.take("array"));
  array result;
  for (const pugi::xml_node each : source.take_all({"dim"}))
    // Kactus2 writes a `dim` of 0 for a part that is not an array.
    if (const std::uint64_t count = numbers.number(each); count != 0)
      result.dimensions.push_back(
          static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX)));
  for (const pugi::xml_node each : source.take_all({"stride", "bitStride"}))
    result.stride = numbers.number(each);
  return result;
}

bool part_reader::is_disabled(element& source) const {
  const pugi::xml_node stated = source.take("vendorExtensions").find_node([](pugi::xml_node each) {
    return local_name(each.name()) == "isEnabled";
  });
  if (!numbers.is_false(stated))
    return false;
  file.report(
      description::severity::note, "disabled", stated,
      fmt::format("{} is not enabled in this configuration; it is kept as an alternate view",
                  source.name()));
  return true;
}

}
