// Lamps, signals and signs on poles, and what hangs or stands between the walls of a street.
#pragma once

#include <sprawl/city/detail/ground/ground_plan.h>

namespace sprawl::city {

/// The height at which a pole stands beside a street, on the ground or on its deck, if there is room.
[[nodiscard]] std::optional<double> kerb_footing(const Tile& tile, const GroundPlan& plan, const Street& street,
                                                 double station, Point place);
/// All of a road's lamps are of one kind and colour.
void add_street_lamp(Tile& tile, const Street& street, Point place, double y, Point facing);
void add_park_lamp(Tile& tile, Point place, double y);
/// Where the traffic lights stand for those who drive towards one end, if it has any.
std::optional<Placement> signal_pole(const Site& site, const Street& street, std::size_t end);
void add_signals_and_signs(Tile& tile, const GroundPlan& plan, const Street& street);
/// By chance, hangs cables, lanterns or bulbs from wall to wall.
void hang_across(Tile& tile, const Street& street, const Section& cut, Random& random);
/// One bay against the wall behind a kerb, if a tall one is there. `facing` is towards the road.
void raise_scaffold(Tile& tile, const GroundPlan& plan, Point kerb, Point facing, double width);

}  // namespace sprawl::city
