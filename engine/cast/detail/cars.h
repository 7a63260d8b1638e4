#pragma once

#include <sprawl/cast/detail/poses.h>
#include <sprawl/cast/detail/roster.h>
#include <sprawl/cast/detail/shown.h>
#include <sprawl/cast/detail/sight.h>

namespace sprawl::cast::detail {

/// The cars that are shown. In each frame: begin(), choose() for each share, seat_drivers() and then place(), which
/// may run beside the poses' jobs.
class Cars {
public:
    static constexpr float kReach = 900;

    Cars(const format::Cast& cast, const Figures& figures, Poses& poses, scene::Scene& scene);
    Cars(const Cars&) = delete;
    ~Cars() { clear(); }

    void begin(float distance_scale, float seconds);
    /// The request's share, beside the others. It touches neither the scene nor the poses. A source may be null.
    void choose(std::span<Source* const> sources, const Request& request, const Sight& sight);
    void seat_drivers();
    void place(Counts& counts);

    void clear();
    [[nodiscard]] std::uint64_t hash() const;

private:
    /// All that decides how a car is shown. While it stays the same, the car sleeps.
    struct Showing {
        Car car;  ///< Its indicators are on only while they are lit.
        bool has_parts = false;
        float beam = 0;  ///< The strength of its lights.
        float fade_distance = 0;
        std::optional<scene::GeometryId> driver{};
    };

    struct Member {
        Showing now;
        std::optional<Showing> shown;
        float metres = 0;
        bool is_visible = false;
        ShownInstance body;
        ShownInstance driver;
        std::array<ShownInstance, 4> wheels;
        std::array<ShownInstance, 4> lamps;
        std::array<ShownLight, 3> lights;
    };

    struct Fleet : Share<Car, Member> {
        explicit Fleet(std::size_t capacity) : Share{capacity} { driven.reserve(capacity); }
        Vector<Member*> driven{memory::pools::animation};  ///< Near enough for their drivers to be seen.
    };

    [[nodiscard]] const format::CarModel& model_of(const Car& car) const {
        return cast_.cars[car.model % cast_.cars.size()];
    }
    [[nodiscard]] static bool are_alike(const Showing& one, const Showing& other);
    void seat_driver(Member& member);
    void show_parts(Member& member, std::uint64_t key);
    void show_lights(Member& member);
    void dismiss(Member& member);

    const format::Cast& cast_;
    const Figures& figures_;
    Poses& poses_;
    scene::Scene& scene_;
    StaticVector<Fleet, kShares> shares_;
    Vector<float> claims_{memory::pools::animation};
    double clock_ = 0;
    float seconds_ = 0;
    float distance_scale_ = 1;
    float light_reach_ = 0;
};

}  // namespace sprawl::cast::detail
