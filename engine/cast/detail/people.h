#pragma once

#include <sprawl/cast/detail/poses.h>
#include <sprawl/cast/detail/roster.h>
#include <sprawl/cast/detail/shown.h>
#include <sprawl/cast/detail/sight.h>

namespace sprawl::cast::detail {

/// The people who are shown. In each frame: begin(), choose() for each share, gather(), assign_poses() and then
/// place(), which may run beside the poses' jobs.
class People {
public:
    static constexpr float kReach = 380;

    People(Poses& poses, scene::Scene& scene);
    People(const People&) = delete;
    ~People() { clear(); }

    void begin(float distance_scale) { distance_scale_ = distance_scale; }
    /// The request's share, beside the others. It does not touch the scene. A source may be null.
    void choose(std::span<Source* const> sources, const Request& request, const Sight& sight);
    void gather();
    void assign_poses(Counts& counts);
    void place();

    void clear();
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct Member {
        Person person;
        Look look;
        float metres = 0;
        std::uint8_t level = 0;
        bool is_known = false;
        bool is_visible = false;
        bool has_changed = false;  ///< Since its instance was last written.
        bool has_jumped = false;
        bool is_playing = false;  ///< Whether `own` was brought up to the last frame.
        std::uint8_t hidden_frames = 0;
        std::optional<scene::GeometryId> geometry;
        ShownInstance instance;
        Performer own;
        const Performer* shared = nullptr;  ///< What it was seen to show in the last frame.
    };

    struct Crowd : Share<Person, Member> {
        explicit Crowd(std::size_t capacity) : Share{capacity} { clips.reserve(capacity); }
        Vector<std::uint32_t> clips{memory::pools::animation};  ///< That it wants.
    };

    void note(Member& member, const Candidate<Person>& candidate) const;
    void assign_pose(Roster<Member>::Entry& member, Counts& counts);
    [[nodiscard]] bool perform(Member& member, std::uint64_t key);
    void dismiss(Member& member);

    Poses& poses_;
    scene::Scene& scene_;
    StaticVector<Crowd, kShares> shares_;
    Vector<float> claims_{memory::pools::animation};
    float own_reach_ = 0;
    float distance_scale_ = 1;
};

}  // namespace sprawl::cast::detail
