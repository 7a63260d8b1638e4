// What to change in a map whose layers cannot all be given room.
#pragma once

#include <sprawl/import/osm/overpasses.h>

namespace sprawl::import::osm {

/// Looks at a levelled graph of `roads`. It hides what cannot be drawn without standing in a lane and, if it
/// `may_swap`, turns round the layers of two roads that are the wrong way up. Returns whether they need levelling
/// again.
bool repair_levels(const RoadGraph& graph, std::span<const Overpass> overpasses, bool may_swap,
                   std::span<city::Road> roads, RoadNotes& notes, std::vector<prefab::Skipped>& skipped);

}  // namespace sprawl::import::osm
