// One pedestrian. It keeps a steady velocity from one update to the next, so its place in between is exact.
#pragma once

#include <sprawl/ai/behaviour_tree.h>
#include <sprawl/ai/detail/presence.h>
#include <sprawl/ai/detail/streets.h>
#include <sprawl/cast/actors.h>

namespace sprawl::ai::detail {

// Levels of logic detail. People keep clear of each other up to the first, and of cars up to the second.
constexpr std::uint8_t kMindsPeople = 1, kMindsCars = 2;

/// What a pedestrian needs leave for. A seat is a place to stand: in a group, or at the kerb of a crossing.
enum class Permit : std::uint8_t { none, seat, crossing };

struct Walker {
    WorldPosition position;  ///< At its last update.
    float3 velocity{};
    float heading = 0;
    float turn_rate = 0;
    std::uint32_t id = 0;
    std::uint32_t look = 0;
    Presence presence;
    std::uint32_t activity_began = 0;  ///< The step.
    cast::Activity activity = cast::Activity::upright;

    Permit wants = Permit::none;
    Permit holds = Permit::none;
    std::uint8_t seat = 0;
    WalkLeg leg = 0;
    WalkLeg held_leg = 0;
    WalkLine line;
    Dice dice;
    TreeState tree;
    std::uint32_t cell = 0;
    float pace = 0;                 ///< In metres a second.
    float side = 0;                 ///< That it keeps to, from -1 on the left to 1.
    float2 push{};                  ///< The way of a dodge, or the velocity from a blow.
    std::uint32_t hurry_until = 0;  ///< The step.
    bool was_refused = false;
    bool is_social = false;  ///< It would join the group on this walk.
    bool is_stray = false;   ///< On the road, without leave.
};

/// How many stand together beside a walk when their group is full; 0 if none do.
[[nodiscard]] int group_size(const format::Roads& roads, std::uint32_t walk, float metres);
/// A place in a walk's group, or at the kerb where a leg starts to cross, and the way to face there.
[[nodiscard]] LanePoint seat_on(const StreetMap& map, WalkLeg leg, std::uint8_t seat);
constexpr int kSeatsAtAKerb = 8;

/// The people near the focus, as they are at the start of a step.
class Neighbours {
public:
    struct Person {
        float2 place;  ///< From the focus.
        float2 velocity;
        std::uint32_t id = 0;
        std::uint32_t next = kNone;
    };
    static constexpr float kReach = 2;

    Neighbours(std::uint32_t capacity, memory::Pool& pool) : people_{pool} { people_.reserve(capacity); }

    void clear() {
        people_.clear();
        firsts_.fill(kNone);
    }
    void add(Person person) {
        person.next = std::exchange(firsts_[slot_of(cell_of(person.place))], std::uint32_t(people_.size()));
        people_.push_back(person);
    }
    /// Visits all within kReach, and some more.
    template <class Visit>
    void for_each_near(float2 place, Visit visit) const {
        for (const int2 step : {int2(0, 0), int2(1, 0), int2(0, 1), int2(1, 1)}) {
            std::uint32_t index = firsts_[slot_of(cell_of(place - kReach) + step)];
            for (; index != kNone; index = people_[index].next) visit(people_[index]);
        }
    }

private:
    static constexpr int kCellsAcross = 32;

    static int2 cell_of(float2 place) { return int2(floor(place / (2 * kReach))); }
    static int slot_of(int2 cell) {
        return (cell.y & (kCellsAcross - 1)) * kCellsAcross + (cell.x & (kCellsAcross - 1));
    }

    Vector<Person> people_;
    std::array<std::uint32_t, std::size_t{kCellsAcross} * kCellsAcross> firsts_{};
};

/// Brings a pedestrian up to the present.
void move_on(Walker& walker, float seconds);
/// Ticks its behaviour tree, and sets its velocity for the next `period` seconds.
/// Threads: any jobs at once, for different pedestrians.
void think(Walker& walker, Tick tick, float period, const Streets& streets, const Neighbours& neighbours);

}  // namespace sprawl::ai::detail
