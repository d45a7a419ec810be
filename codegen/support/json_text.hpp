#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace codegen {

using json = nlohmann::ordered_json;

/// `value` on one line. All beyond ASCII is escaped, so that no name can steer a terminal.
inline std::string json_text(const json& value) {
  return value.dump(-1, ' ', true, json::error_handler_t::replace);
}

}
