#pragma once

#include <string_view>

namespace sprawl {

/// Calls `write` with the pieces of `text` as a quoted JSON string. Control characters become spaces.
template <class Write>
void write_json_string(std::string_view text, Write write) {
    write('"');
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') write('\\');
        write(static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
    }
    write('"');
}

}  // namespace sprawl
