#pragma once

#include <sprawl/remote/server.h>

namespace sprawl::editor {

/// All that is under page/. The build writes its definition.
[[nodiscard]] std::span<const remote::PageFile> page_files();

}  // namespace sprawl::editor
