#include <sprawl/format/cast.h>
#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>

namespace sprawl::format {
namespace {

using detail::damaged;
using detail::within;

constexpr float kLargestCar = 100;

/// Calls `visit` with each array, in the stored order.
void for_each_array(auto& cast, auto visit) {
    std::apply([&](auto&... arrays) { (visit(arrays), ...); },
               std::tie(cast.parents, cast.bindings, cast.rest, cast.rigs, cast.clips, cast.figures, cast.tints,
                        cast.bodies, cast.cars));
}

bool fits(Run run, std::size_t size) { return std::uint64_t{run.first} + run.count <= size; }
bool is_between(float value, float least, float most) { return value >= least && value <= most; }

bool is_valid(const Rig& rig, const Cast& cast) {
    if (rig.joints.count == 0 || rig.joints.count > kMaxJoints || rig.bindings.count == 0 ||
        rig.bindings.count > kMaxSkinJoints || rig.target_count > kMaxMorphTargets ||
        !fits(rig.joints, cast.parents.size()) || !fits(rig.bindings, cast.bindings.size()) ||
        !fits(rig.rest(), cast.rest.size()) || !fits(rig.clips, cast.clips.size())) {
        return false;
    }
    for (std::uint32_t joint = 0; const std::uint32_t parent : rig.joints.of(cast.parents)) {
        if (parent != kNoParent && parent >= joint) return false;
        ++joint;
    }
    const auto is_finite = [](float4 lanes) { return within(lanes, kMaxCoordinate); };
    const auto is_bound = [&](const Binding& binding) {
        return binding.joint < rig.joints.count && std::ranges::all_of(binding.from_mesh.columns, is_finite);
    };
    const std::span clips = rig.clips.of(cast.clips);
    return std::ranges::all_of(rig.bindings.of(cast.bindings), is_bound) &&
           std::ranges::all_of(rig.rest().of(cast.rest), is_finite) &&
           std::ranges::all_of(clips, [&](const ClipInfo& clip) { return clip.rig == &rig - cast.rigs.data(); }) &&
           std::ranges::is_sorted(clips, {}, [](const ClipInfo& clip) { return std::pair{clip.role, clip.speed}; });
}

bool is_valid(const ClipInfo& clip, const Cast& cast) {
    return clip.rig < cast.rigs.size() && std::to_underlying(clip.role) < kRoleCount &&
           is_between(clip.seconds, 1e-3f, kMaxClipSeconds) &&
           is_between(clip.speed, clip.role == Role::move ? 0.01f : 0, 1000);
}

bool is_valid(const FigureInfo& figure, const Cast&) {
    return figure.binding_count <= kMaxSkinJoints &&
           figure.target_count <= (figure.binding_count > 0 ? kMaxMorphTargets : 0);
}

bool is_valid(const Body& body, const Cast& cast) {
    const auto suits_rig = [&](std::uint32_t figure) {
        return figure < cast.figures.size() &&
               cast.figures[figure].binding_count == cast.rigs[body.rig].bindings.count &&
               cast.figures[figure].target_count == cast.rigs[body.rig].target_count;
    };
    return body.rig < cast.rigs.size() && std::ranges::all_of(body.figures, suits_rig) && body.tints.count > 0 &&
           fits(body.tints, cast.tints.size()) && is_between(body.least_scale, 0.1f, body.most_scale) &&
           body.most_scale <= 10;
}

bool is_rigid(std::uint32_t figure, const Cast& cast) {
    return figure < cast.figures.size() && cast.figures[figure].binding_count == 0;
}

bool is_valid(const CarModel& car, const Cast& cast) {
    const auto is_optional = [&](std::uint32_t figure) { return figure == kNoFigure || is_rigid(figure, cast); };
    const auto is_near = [](float3 point) { return within(point, kLargestCar); };
    const CarShape& shape = car.shape;
    return is_rigid(car.body, cast) && is_rigid(car.whole, cast) && std::ranges::all_of(car.wheels, is_optional) &&
           std::ranges::all_of(car.lamps, is_optional) && car.tints.count > 0 && fits(car.tints, cast.tints.size()) &&
           is_between(car.share, 1e-3f, 1e3f) && std::ranges::all_of(shape.hubs, is_near) &&
           std::ranges::all_of(std::array{shape.body.low, shape.body.high, car.head_lamp, car.seat}, is_near) &&
           min_lane(shape.body.size()) > 0 && is_between(shape.wheel_radius, 0.01f, kLargestCar) &&
           is_between(shape.wheel_width, 0.01f, kLargestCar) && is_between(shape.kilograms, 1, 1e6f);
}

template <class T>
Result<> check_each(std::span<const T> records, std::string_view name, const Cast& cast) {
    for (const T& record : records) {
        if (!is_valid(record, cast)) return damaged(name, " ", &record - records.data(), " is impossible");
    }
    return {};
}

}  // namespace

Result<> check_cast(const Cast& cast) {
    SPRAWL_TRY(check_each(cast.clips, "clip", cast));
    SPRAWL_TRY(check_each(cast.rigs, "rig", cast));
    SPRAWL_TRY(check_each(cast.figures, "figure", cast));
    SPRAWL_TRY(check_each(cast.bodies, "body", cast));
    SPRAWL_TRY(check_each(cast.cars, "car", cast));
    if (cast.door != kNoFigure && !is_rigid(cast.door, cast)) return damaged("the door is impossible");
    return {};
}

Result<Cast> decode_cast(ByteSpan raw, const PartTable& table, memory::Pool& pool) {
    Cast cast;
    std::size_t bytes = 0;
    detail::Reader measurer{raw};
    for_each_array(cast, [&]<class T>(std::span<const T>&) {
        bytes += measurer.columns<T>(measurer.record<std::uint32_t>()).loaded_bytes();
    });
    cast.door = measurer.record<std::uint32_t>();
    SPRAWL_TRY(measurer.finish());

    detail::Arrays arrays = SPRAWL_TRY(detail::Arrays::try_create(pool, bytes));
    detail::Reader reader{raw};
    for_each_array(cast, [&]<class T>(std::span<const T>& array) {
        array = reader.columns<T>(reader.record<std::uint32_t>()).load(arrays);
    });
    cast.storage = arrays.storage();
    SPRAWL_TRY(check_cast(cast));
    if (cast.figures.size() != table.of_kind(PartKind::figure).size() ||
        cast.clips.size() != table.of_kind(PartKind::clip).size()) {
        return damaged("it does not list the figures and clips that the file has");
    }
    return cast;
}

memory::SharedBytes encode_cast(const Cast& cast, memory::Pool& pool) {
    detail::Writer writer{pool};
    for_each_array(cast, [&](auto array) {
        writer.record(std::uint32_t(array.size()));
        writer.columns(array);
    });
    writer.record(cast.door);
    return writer.finish();
}

}  // namespace sprawl::format
