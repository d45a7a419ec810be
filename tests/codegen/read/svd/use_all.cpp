#include "use_all.hpp"

#include <tilehal/description/names.hpp>

namespace sample {
namespace {

using namespace tilehal::description;

class program_writer {
public:
  explicit program_writer(use depth) : depth_{depth} {}

  std::string write(const device& chip, const std::string& name) {
    out_ << "#include \"" << name << ".hpp\"\n#include <tilehal/tilehal.hpp>\n";
    for (const scope_name& each : name_scope(chip.modules)) {
      const module& instance = chip.modules[each.index];
      module_ = text{"::", name, "::", each.spelling};
      out_ << "void use_" << name << '_' << each.index
           << "(tilehal::direct& bus, [[maybe_unused]] unsigned x) {\n"
           << "  [[maybe_unused]] auto h = tilehal::open(bus, " << module_ << ");\n";
      if (instance.like.empty() && depth_ == use::members)
        use_members(instance.members, module_, text{"h"}, instance.place.address, true);
      out_ << "}\n";
    }
    return std::string{out_.view()};
  }

private:
  void use_members(const std::vector<member>& all, const text& outer, const text& handle,
                   std::uint64_t base, bool fixed) {
    for (const scope_name& name : name_scope(all)) {
      const member& each = all[name.index];
      const text path{outer, '.', name.spelling};
      const bool whole = name.position == scope_name::whole,
                 indexed = whole && each.array.count != 0;
      const std::uint64_t address =
          base + each.offset + (whole ? 0 : name.position * each.array.stride);
      out_ << "  static_assert(sizeof(" << path << "));\n";
      if (fixed && !indexed && !each.is_cluster)
        out_ << "  static_assert(tilehal::address(" << module_ << ", " << path
             << ") == " << hex{address} << ");\n";
      if (!whole)
        continue;
      const text inner = indexed ? text{handle, ".at(", path, ", ", each.array.first, ')'} : handle;
      if (each.is_cluster)
        use_members(each.members, path, inner, address, fixed && !indexed);
      else
        use_register(each, path, inner);
    }
  }

  void use_register(const member& reg, const text& path, const text& handle) {
    if (reg.fields.empty() && reg.access.readable)
      access(text{handle, ".read(", path, ')'});
    if (reg.fields.empty() && reg.access.writable && !reg.locked)
      access(text{handle, ".write(", path, " = tilehal::checked(x))"});

    const char* const store = reg.reset_unknown == 0 ? ".write(" : ".write_from_zero(";
    for (const scope_name& name : name_scope(reg.fields)) {
      const field& each = reg.fields[name.index];
      const text named{path, '.', name.spelling};
      out_ << "  static_assert(tilehal::spec_of(" << named << ").lsb == " << each.lsb
           << " && tilehal::spec_of(" << named << ").bits == " << each.bits << ");\n";
      if (name.position != scope_name::whole)
        continue;
      for (const scope_name& value : name_scope(each.enumerators))
        out_ << "  static_assert(static_cast<std::uint64_t>(" << named << '.' << value.spelling
             << ") == " << hex{each.enumerators[value.index].value} << ");\n";
      const text one = each.array.count == 0 ? named : text{named, '[', each.array.first, ']'};
      if (each.access.readable)
        access(text{handle, ".read(", path, ")[", one, ']'});
      if (each.access.writable && !each.locked && !reg.locked &&
          each.limit != tilehal::write_limit::as_read)
        access(text{handle, store, one, " = tilehal::checked(x))"});
    }
  }

  void access(const text& call) { out_ << "  static_cast<void>(" << call << ");\n"; }

  use depth_;
  text module_;
  text out_;
};

}

std::string program_using_all(const device& chip, const std::string& name, use depth) {
  return program_writer{depth}.write(chip, name);
}

}
