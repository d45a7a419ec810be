#pragma once

#include <cstdint>

/// What SystemRDL and IP-XACT input may ask of the parser and the evaluator.
namespace codegen::expression::limits {

/// Levels of brackets, operators and definitions in the text.
inline constexpr std::uint32_t nesting = 200;
/// Levels of operators and parameters that are being evaluated at once.
inline constexpr std::uint32_t evaluation_depth = 400;
/// Nodes of the syntax tree: about one for each word, number and statement.
inline constexpr std::uint64_t nodes = 12'000'000;
/// Steps of evaluation, beyond those that the reader allows for each part.
inline constexpr std::uint64_t steps = 4'000'000;
inline constexpr std::uint64_t steps_per_part = 64;

}
