// Whole cars, to be parked.
#include <sprawl/city/detail/props/cars/cars.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {

void add_cars(PropShelf& shelf) {
    for (int index = 0; index < kCarKinds; ++index) {
        const auto kind = CarKind(index);
        std::vector<PropShelf::Level> cars, lamps;
        for (const auto& [detail, error] : kCarLevels) {
            CarBody car = make_car_body(kind, detail);
            const Shape wheel = make_car_wheel(kind, detail);
            for (const std::size_t axle : {0, 1}) {
                const float3 hub = size_of(kind).hub(axle);
                car.body.append(wheel, hub);
                car.body.append(wheel, hub * float3(-1, 1, 1), Quat::from_axis_angle({0, 1, 0}, radians(180.0f)));
            }
            cars.push_back({std::move(car.body), error});
            if (!car.lamps.empty()) lamps.push_back({std::move(car.lamps), error});
        }
        shelf.set(Prop::first_car + index, std::move(cars));
        shelf.set(Prop::first_car_lamps + index, std::move(lamps));
    }
}

}  // namespace sprawl::city
