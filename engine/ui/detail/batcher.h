#pragma once

#include <sprawl/ui/backend.h>
#include <sprawl/ui/caches.h>
#include <sprawl/ui/snapshot.h>

namespace sprawl::ui::detail {

/// Makes a snapshot's geometry for `batch.viewport`, and replaces all else in the batch. Fails as Scene::draw() does.
[[nodiscard]] Result<> make_batch(Batch& batch, const Snapshot& snapshot, const Caches& caches);

}  // namespace sprawl::ui::detail
