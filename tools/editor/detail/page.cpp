#include <sprawl/editor/detail/page.h>

namespace sprawl::editor {

std::span<const remote::PageFile> page_files() {
    static const remote::PageFile files[] = {
#include "page.inc"
    };
    return files;
}

}  // namespace sprawl::editor
