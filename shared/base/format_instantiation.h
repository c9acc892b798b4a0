// Included in every source file by the build, so that std::format's engine is compiled only once.
// libstdc++ 16 does this itself only for C++20; in C++23 the engine costs 3 s for each file.
// The library exports this symbol, so its signature is the same in every release of version 16.
#pragma once

#include <format>

#if _GLIBCXX_RELEASE == 16
extern template std::format_context::iterator std::__format::__do_vformat_to<char, 1>(
    std::format_context::iterator, std::string_view, std::format_context&);
#endif
