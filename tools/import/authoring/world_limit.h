#pragma once

#include <sprawl/import/authoring/linked_world.h>

namespace sprawl::import::authoring {

/// Refuses the first node whose origin or box is beyond ±16,384 m. Only what could reach that far is expanded.
void check_world_limit(const LinkedWorld& world);

}  // namespace sprawl::import::authoring
