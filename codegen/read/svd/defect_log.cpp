#include "read/svd/defect_log.hpp"

namespace codegen::svd {

void refuse(std::string_view kind, location where, text message) {
  throw refusal{{severity::error, kind, where, std::move(message)}};
}

void refuse_past_limit(const element& culprit, std::uint64_t limit, std::string_view what) {
  refuse("limit", culprit.where,
         text{path_of(culprit), " is past the limit of ", limit, ' ', what});
}

text path_of(const element& named) {
  text path;
  if (named.parent != nullptr && named.parent->kind != part::device)
    path = path_of(*named.parent);
  if (named.kind == part::value_set || named.kind == part::index_names)
    return path;
  if (!path.view().empty())
    path << '.';
  return path << (named.name().empty() ? "(unnamed)" : named.name().substr(0, 200));
}

text describe(const property& given) {
  text words{'<', given.spelling, "> "};
  if (!given.content.empty())
    words << '\'' << given.content.substr(0, 60) << "' ";
  return words;
}

void defect_log::add(severity level, std::string_view kind, const element& culprit,
                     std::uint32_t line, const text& message) {
  if (said_.emplace(&culprit, message.view()).second)
    found_.push_back(
        {level, kind, {culprit.where.file, line}, text{path_of(culprit), ": ", message}});
}

void defect_log::warn(std::string_view kind, const element& culprit, const text& message) {
  add(severity::warning, kind, culprit, culprit.where.line, message);
}

void defect_log::note(std::string_view kind, const element& culprit, const text& message) {
  add(severity::note, kind, culprit, culprit.where.line, message);
}

void defect_log::warn(std::string_view kind, const element& culprit, const property& given,
                      const text& message) {
  add(severity::warning, kind, culprit, given.line, text{describe(given), message});
}

void defect_log::doubt(std::string_view kind, const element& culprit, const property& given,
                       const text& fault, std::string_view otherwise) {
  const bool inherited_downwards = culprit.kind < part::reg;
  const std::string_view cost = given.which == tag::size && inherited_downwards
                                    ? "registers that inherit it are left out"
                                : doubt_omits(given.which) ? "the part is left out"
                                : doubt_locks(given.which) ? "what it applies to is locked"
                                                           : otherwise;
  warn(kind, culprit, given, text{fault, "; ", cost});
}

}
