// expect: the engine cannot convert these formats
#include <tilehal/tensix/format_path.hpp>

using enum tilehal::data_format;

constexpr auto path = tilehal::tensix::path_for(Float16_b, Float16);
