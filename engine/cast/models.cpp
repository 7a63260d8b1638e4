#include <sprawl/cast/models.h>
#include <sprawl/core/hash.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::cast {
namespace {

using format::PartKind;
using format::PartName;
using memory::SharedBytes;
namespace pools = memory::pools;

constexpr CarShape kSaloon{
    .body = {{-0.92f, 0.18f, -2.36f}, {0.92f, 1.45f, 2.36f}},
    .hubs = {{{0.8f, 0.34f, 1.46f}, {-0.8f, 0.34f, 1.46f}, {0.8f, 0.34f, -1.36f}, {-0.8f, 0.34f, -1.36f}}},
    .wheel_radius = 0.34f,
    .wheel_width = 0.23f,
    .kilograms = 1500};

template <class T>
Result<Shared<T>> wait_for(const resource::Token<T>& token) {
    jobs::Scheduler::current().run_until(token.ready(), jobs::Priority::background);
    return token.result();
}

}  // namespace

Result<Models> Models::open(const world::World& world) {
    const Shared<Data> data = make_shared_in<Data>(pools::animation);
    resource::Loader& loader = world.loader();
    if (loader.table().find({PartKind::cast}) != nullptr) {
        const Shared<format::Cast> cast = SPRAWL_TRY(
            wait_for(loader.request({PartKind::cast}, [table = loader.table()](PartName, const SharedBytes& raw) {
                return format::decode_cast(raw.span(), table, pools::animation);
            })));
        const auto decode = [cast, materials = world.manifest().materials.size()](PartName name,
                                                                                  const SharedBytes& raw) {
            return format::decode_figure(raw.span(), name.index, *cast, materials, pools::animation);
        };
        for (std::uint32_t index = 0; index < cast->figures.size(); ++index)
            data->figures.push_back(loader.request({PartKind::figure, index}, decode));
        for (const auto& figure : data->figures) SPRAWL_TRY(wait_for(figure));
        data->cast = *cast;
    }
    for (const format::CarModel& car : data->cast.cars) data->car_shapes.push_back(car.shape);
    if (data->car_shapes.empty()) data->car_shapes.push_back(kSaloon);
    return Models{world, data};
}

std::span<const CarShape> Models::cars() const { return data_->car_shapes; }

std::uint32_t Models::pick_car(std::uint32_t seed) const {
    const std::span cars = data_->cast.cars;
    float left = 0;
    for (const format::CarModel& car : cars) left += car.share;
    left *= float(hash_mix(seed) >> 40) * 0x1p-24f;
    std::uint32_t index = 0;
    while (index + 1 < cars.size() && left >= cars[index].share) left -= cars[index++].share;
    return index;
}

}  // namespace sprawl::cast
