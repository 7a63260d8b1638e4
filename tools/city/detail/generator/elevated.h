// The generator's roads and walkways that leave the ground.
#pragma once

#include <sprawl/city/detail/generator/blocks.h>
#include <sprawl/city/detail/generator/master_plan.h>

namespace sprawl::city {

/// Stretches of motorway that leave the south bank, follow the river above its bridges, and come back.
void add_viaducts(Developer& developer, const MasterPlan& plan);
/// Walkways over downtown's boulevards, each with a ramp along either pavement.
void add_footbridges(Developer& developer, const MasterPlan& plan, double boulevard_width);

}  // namespace sprawl::city
