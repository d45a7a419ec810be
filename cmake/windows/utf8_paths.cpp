// On Windows, GCC 12's std::filesystem::path widens a `char` string byte by byte, although it gives
// UTF-8 back. Later releases read UTF-8. The linker's --wrap sends that conversion, which is
// std::codecvt<wchar_t, char>::do_in, to the function below.

#include <codecvt>

extern "C" std::codecvt_base::result WRAPPER(const void* /*facet*/, std::mbstate_t& state,
                                             const char* from, const char* from_end,
                                             const char*& from_next, wchar_t* to, wchar_t* to_end,
                                             wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>{}.in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}
