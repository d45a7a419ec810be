#include "codegen/read/reference_table.hpp"

TEST_CASE("each component matches its table, and its header compiles") {
  reference::headers headers;
  const auto index = reference::table_at(support::reference_path("ipxact/index"));
  CHECK_FALSE(index.empty());
  for (const support::row& entry : index) {
    const std::string& name = entry.at("name");
    INFO(name);
    const std::string path = support::reference_path("ipxact/files/" + name);
    const auto table = reference::table_at(path);
    CHECK(table.size() == std::stoul(entry.at("rows")));
    reference::check_list({path + ".xml"}, table);
    headers.add(name, {path + ".xml"});
  }
  headers.compile();
}
