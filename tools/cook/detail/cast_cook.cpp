#include <sprawl/cook/detail/cast_cook.h>
#include <sprawl/cook/detail/clip_cook.h>
#include <sprawl/cook/detail/figure_cook.h>
#include <sprawl/cook/detail/parallel.h>

namespace sprawl::cook::detail {
namespace {

/// For a clip that moves, but whose feet do not show how fast.
constexpr float kWalkingSpeed = 1.4f;

template <class T>
format::Run append(std::vector<T>& all, auto&& more) {
    const auto first = std::uint32_t(all.size());
    all.append_range(more);
    return {first, std::uint32_t(all.size()) - first};
}

class CastCook {
public:
    CastCook(const prefab::Cast& source, std::span<const format::Material> materials, Store& store)
        : source_{source}, materials_{materials}, store_{store} {}

    Result<StoredCast> run() {
        for (const prefab::Rig& rig : source_.rigs) add_skeleton(rig);
        SPRAWL_TRY(in(format::check_cast(view()), "the cast"));
        SPRAWL_TRY(add_clips());
        SPRAWL_TRY(add_bodies());
        SPRAWL_TRY(add_cars());
        if (figures_.empty() && clips_.empty()) return StoredCast{};
        SPRAWL_TRY(in(format::check_cast(view()), "the cast"));
        return StoredCast{
            {SPRAWL_TRY(store_.put(format::encode_cast(view(), pool()).span()))}, figure_parts_, clip_parts_};
    }

private:
    struct StoredClip {
        format::ClipInfo info;
        format::Part part;
    };

    [[nodiscard]] format::Cast view() const {
        return {parents_, bindings_, rest_, rigs_, clips_, figures_, tints_, bodies_, cars_, door_};
    }

    void add_skeleton(const prefab::Rig& rig) {
        rigs_.push_back({.joints = append(parents_, rig.joints | std::views::transform(&prefab::Joint::parent)),
                         .bindings = append(bindings_, rig.bindings),
                         .target_count = std::uint32_t(rig.target_weights.size()),
                         .first_rest = std::uint32_t(rest_.size())});
        for (const prefab::Joint& joint : rig.joints) rest_.push_back(std::bit_cast<float4>(joint.rotation));
        for (const prefab::Joint& joint : rig.joints) rest_.emplace_back(joint.translation, 0.0f);
        for (const prefab::Joint& joint : rig.joints) rest_.emplace_back(joint.scale, 0.0f);
        for (const auto four : rig.target_weights | std::views::chunk(4))
            std::ranges::copy(four, rest_.emplace_back(0.0f).lanes);
    }

    Result<StoredClip> store_clip(const prefab::Clip& clip, std::uint32_t rig) const {
        const animation::Skeleton skeleton{view(), rigs_[rig]};
        const CookedClip cooked = SPRAWL_TRY(in(cook_clip(clip, skeleton), "the clip '", clip.name, "'"));
        float speed = clip.speed;
        if (clip.role == format::Role::move && speed == 0) {
            speed = measure_speed(cooked.view(), skeleton);
            if (!(speed > 0.1f && speed < 100)) speed = kWalkingSpeed;
        }
        return StoredClip{{rig, clip.role, cooked.seconds, speed, std::uint32_t(format::loaded_bytes(cooked.view()))},
                          SPRAWL_TRY(store_.put(format::encode_clip(cooked.view(), pool()).span()))};
    }

    Result<> add_clips() {
        for (std::uint32_t rig = 0; rig < rigs_.size(); ++rig) {
            const std::vector<prefab::Clip>& clips = source_.rigs[rig].clips;
            std::vector<StoredClip> stored = SPRAWL_TRY(
                make_all(clips.size(), {}, {}, [&](std::size_t index) { return store_clip(clips[index], rig); }));
            std::ranges::stable_sort(stored, {},
                                     [](const StoredClip& clip) { return std::pair{clip.info.role, clip.info.speed}; });
            rigs_[rig].clips = append(clips_, stored | std::views::transform(&StoredClip::info));
            clip_parts_.append_range(stored | std::views::transform(&StoredClip::part));
        }
        return {};
    }

    /// Like figures are stored once.
    std::uint32_t add_figure(const StoredFigure& figure) {
        if (figure.info.mesh_bytes == 0) return format::kNoFigure;
        const auto [found, is_new] =
            figure_indices_.try_emplace(key_of(figure.info, figure.part.checksum), std::uint32_t(figures_.size()));
        if (is_new) {
            figures_.push_back(figure.info);
            figure_parts_.push_back(figure.part);
        }
        return found->second;
    }

    Result<> add_bodies() {
        const auto make = [&](std::size_t index) -> Result<std::vector<StoredFigure>> {
            const prefab::Body& body = source_.bodies[index];
            if (body.rig >= rigs_.size()) return fail(ErrorCode::bad_input, "person ", index, " has no rig");
            return in(cook_body_figures(body, rigs_[body.rig], materials_, store_), "person ", index);
        };
        const auto stored = SPRAWL_TRY(make_all(source_.bodies.size(), {}, {}, make));
        for (const auto& [body, levels] : std::views::zip(source_.bodies, stored)) {
            bodies_.push_back(
                {body.rig, {}, append(tints_, body.tints), body.least_scale, body.most_scale, body.has_umbrella});
            std::ranges::transform(levels, bodies_.back().figures.begin(),
                                   [this](const StoredFigure& level) { return add_figure(level); });
        }
        return {};
    }

    /// And the door.
    Result<> add_cars() {
        std::vector<std::pair<const prefab::Mesh*, std::uint32_t*>> meshes{{&source_.door, &door_}};
        cars_.reserve(source_.cars.size());
        for (const prefab::Car& car : source_.cars) {
            format::CarModel& model = cars_.emplace_back(format::CarModel{.shape = car.shape,
                                                                          .share = car.share,
                                                                          .tints = append(tints_, car.tints),
                                                                          .head_lamp = car.head_lamp,
                                                                          .seat = car.seat.value_or(float3{}),
                                                                          .has_seat = car.seat.has_value()});
            meshes.insert(meshes.end(), {{&car.body, &model.body}, {&car.whole, &model.whole}});
            for (std::size_t index = 0; index < 4; ++index)
                meshes.insert(meshes.end(),
                              {{&car.wheels[index], &model.wheels[index]}, {&car.lamps[index], &model.lamps[index]}});
        }
        std::erase_if(meshes, [](const auto& mesh) {
            *mesh.second = format::kNoFigure;
            return mesh.first->levels.empty();
        });
        const auto make = [&](std::size_t index) {
            return in(cook_rigid_figure(*meshes[index].first, materials_, store_), "a car or the door");
        };
        const auto stored = SPRAWL_TRY(make_all(meshes.size(), {}, {}, make));
        for (const auto& [mesh, figure] : std::views::zip(meshes, stored)) *mesh.second = add_figure(figure);
        return {};
    }

    const prefab::Cast& source_;
    std::span<const format::Material> materials_;
    Store& store_;

    std::vector<std::uint32_t> parents_;
    std::vector<format::Binding> bindings_;
    std::vector<float4> rest_;
    std::vector<format::Rig> rigs_;
    std::vector<format::ClipInfo> clips_;
    std::vector<format::FigureInfo> figures_;
    std::vector<std::uint32_t> tints_;
    std::vector<format::Body> bodies_;
    std::vector<format::CarModel> cars_;
    std::uint32_t door_ = format::kNoFigure;

    std::vector<format::Part> figure_parts_;
    std::vector<format::Part> clip_parts_;
    std::map<Key, std::uint32_t> figure_indices_;
};

}  // namespace

Result<StoredCast> cook_cast(const prefab::Cast& cast, std::span<const format::Material> materials, Store& store) {
    return CastCook{cast, materials, store}.run();
}

}  // namespace sprawl::cook::detail
