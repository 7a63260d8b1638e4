#pragma once

#include <sprawl/remote/server.h>

namespace sprawl::editor {

/// All that is under page/.
[[nodiscard]] std::span<const remote::PageFile> page_files();

}  // namespace sprawl::editor
