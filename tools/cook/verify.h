#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/cook/world_file.h>

namespace sprawl::cook {

struct Damage {
    std::string part;
    std::string reason;
};

/// Reads and decodes every byte of a world, and lists each part that is damaged, in order of name.
/// Threads: blocks until its jobs are done, so call it from the thread that started the job system.
[[nodiscard]] Result<std::vector<Damage>> verify(const WorldFile& world, const ProgressCallback& progress = {});

}  // namespace sprawl::cook
