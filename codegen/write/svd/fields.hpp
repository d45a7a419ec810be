#pragma once

#include "write/svd/value_sets.hpp"

namespace codegen::svd_out {

/// The word of `<access>`.
std::string access_word(tilehal::access_kind access);

/// Appends `<modifiedWriteValues>`, if SVD has a word for the effect.
void add_write_effect(pugi::xml_node node, tilehal::write_effect effect);

/// Appends `<readAction>`, if there is an effect.
void add_read_effect(pugi::xml_node node, tilehal::read_effect effect);

/// The fields of `reg` as they are written. A defective one is dropped, unless a write must spare
/// or fill its bits: then it becomes a Reserved field.
std::vector<field> written_fields(const member& reg);

/// Appends the `<fields>` of `reg`, whose path is `path`. They came from `written_fields`.
void add_fields(pugi::xml_node node, const member& reg, const std::string& path,
                value_set_writer& values, extension& beyond);

}
