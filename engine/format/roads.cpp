#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/roads.h>

#include <functional>

namespace sprawl::format {
namespace {

using detail::Arrays;
using detail::within;

// Positions are stored as steps from the one before. A link's or a walk's start counts from the last one's end, and its
// end from its own start, so a run along one road is all zeros and ones.

template <class T>
constexpr bool kHasEnds = requires(T record) { record.from; };

template <class T>
WorldPosition* position_in(T& record) {
    if constexpr (std::same_as<T, WorldPosition>) return &record;
    if constexpr (std::same_as<T, LaneKnot>) return &record.position;
    return nullptr;
}

template <class T>
std::span<const T> load(const detail::Columns<T>& stored, Arrays& arrays) {
    const std::span<T> records = stored.load(arrays);
    int3 last_position{};
    std::uint32_t last_end = 0;
    for (T& record : records) {
        if (WorldPosition* position = position_in(record)) {
            last_position = position->fixed = detail::add_folded(last_position, uint3(position->fixed));
        }
        if constexpr (kHasEnds<T>) {
            record.from = last_end + detail::unfold_sign(record.from);
            last_end = record.to = record.from + detail::unfold_sign(record.to);
        }
    }
    return records;
}

template <class T>
void store(std::span<const T> records, detail::Writer& writer, memory::Pool& pool) {
    Arrays scratch{pool, Arrays::bytes_for<T>(records.size())};
    const std::span<T> steps = scratch.take<T>(records.size());
    std::ranges::copy(records, steps.begin());
    int3 last_position{};
    std::uint32_t last_end = 0;
    for (T& step : steps) {
        if (WorldPosition* position = position_in(step)) {
            const int3 before = std::exchange(last_position, position->fixed);
            position->fixed = int3(detail::folded_difference(before, last_position));
        }
        if constexpr (kHasEnds<T>) {
            const std::uint32_t before = std::exchange(last_end, step.to);
            step.to = detail::fold_sign(step.to - step.from);
            step.from = detail::fold_sign(step.from - before);
        }
    }
    writer.record(std::uint32_t(steps.size()));
    writer.columns(steps);
}

template <class T>
detail::Columns<T> next_columns(detail::Reader& reader) {
    return reader.columns<T>(reader.record<std::uint32_t>());
}

bool fits(std::size_t first, std::size_t count, std::size_t size) { return first + count <= size; }
bool is_turn(const Lane& lane) { return (lane.flags & kLaneIsTurn) != 0; }
bool is_unit(float x, float z) { return within(x * x + z * z - 1, 0.01f); }

bool is_valid(const RoadLink& link, const Roads& roads) {
    return max(link.from, link.to) < roads.points.size() && link.width >= 0 && link.width <= kWorldLimitMetres &&
           within(link.lane_offsets[0], link.width) && within(link.lane_offsets[1], link.width);
}

bool is_valid(const LaneKnot& knot, const Roads&) {
    return is_unit(knot.heading[0] / LaneKnot::kUnit, knot.heading[1] / LaneKnot::kUnit);
}

bool is_valid(const Lane& lane, const Roads& roads) {
    // Lanes share no knots, which bounds the work of checking them and of indexing them.
    const Lane* before = &lane == roads.lanes.data() ? nullptr : &lane - 1;
    if (lane.first_knot != (before ? before->first_knot + before->knot_count : 0) || lane.knot_count < 2 ||
        lane.kmh == 0 || lane.stage > 1 || !fits(lane.first_knot, lane.knot_count, roads.knots.size()) ||
        !fits(lane.first_next, lane.next_count, roads.lanes.size())) {
        return false;
    }
    if ((lane.flags & kLaneHasOneBeside) != 0 &&
        (is_turn(lane) || &lane == &roads.lanes.back() || is_turn((&lane)[1]))) {
        return false;
    }
    const std::span knots = roads.knots.subspan(lane.first_knot, lane.knot_count);
    if (knots[0].station != 0 ||
        std::ranges::adjacent_find(knots, std::greater_equal{}, &LaneKnot::station) != knots.end()) {
        return false;
    }
    if (lane.next_count == 0) return !is_turn(lane) && lane.junction == kNoRoadIndex;
    if (lane.junction >= roads.junctions.size()) return false;
    const Junction& junction = roads.junctions[lane.junction];
    const auto is_at_junction = [&](const Lane& turn) {
        return is_turn(turn) && turn.junction == lane.junction &&
               std::size_t(&turn - roads.lanes.data()) - junction.first_turn < junction.turn_count;
    };
    const std::span next = roads.lanes.subspan(lane.first_next, lane.next_count);
    return is_turn(lane) ? is_at_junction(lane) && next.size() == 1 && !is_turn(next[0])
                         : std::ranges::all_of(next, is_at_junction);
}

bool is_valid(const Junction& junction, const Roads& roads) {
    return fits(junction.first_turn, junction.turn_count, roads.lanes.size());
}

bool is_valid(const Walk& walk, const Roads& roads) {
    constexpr float kShortest = 0.05f, kLongest = 256;
    if (max(walk.from, walk.to) >= roads.walk_points.size() || walk.bustle > 255) return false;
    const float3 span = offset_between(roads.walk_points[walk.from], roads.walk_points[walk.to]);
    const float metres = length(float2(span.x, span.z));
    return metres >= kShortest && metres <= kLongest &&
           (walk.crossing == kNoRoadIndex || walk.crossing < roads.crossings.size());
}

bool is_valid(const Crossing& crossing, const Roads& roads) {
    constexpr float kWidestPavement = 64;
    return crossing.junction < roads.junctions.size() && crossing.seat < kMostCrossingsAtAJunction &&
           within(crossing.kerbs[0], kWidestPavement) && within(crossing.kerbs[1], kWidestPavement);
}

bool is_valid(const Signal& signal, const Roads& roads) {
    return signal.junction < roads.junctions.size() && signal.stage <= kEitherStage &&
           is_unit(signal.facing[0], signal.facing[1]);
}

bool is_valid(const StreetName& name, const Roads& roads) {
    return fits(name.first_letter, name.letter_count, roads.name_letters.size());
}

template <class T>
Result<> validate_each(std::span<const T> records, const char* name, const Roads& roads) {
    for (const T& record : records) {
        if (!is_valid(record, roads)) return detail::damaged(name, " ", &record - records.data(), " is impossible");
    }
    return {};
}

}  // namespace

Result<Roads> decode_roads(ByteSpan raw, memory::Pool& pool) {
    detail::Reader reader{raw};
    const std::tuple stored{next_columns<WorldPosition>(reader), next_columns<RoadLink>(reader),
                            next_columns<LaneKnot>(reader),      next_columns<Lane>(reader),
                            next_columns<Junction>(reader),      next_columns<WorldPosition>(reader),
                            next_columns<Walk>(reader),          next_columns<Crossing>(reader),
                            next_columns<Signal>(reader),        next_columns<StreetName>(reader)};
    const ByteSpan letters = reader.bytes(reader.record<std::uint32_t>());
    SPRAWL_TRY(reader.finish());
    const std::size_t bytes = std::apply([](const auto&... each) { return (each.loaded_bytes() + ...); }, stored);
    Arrays arrays = SPRAWL_TRY(Arrays::try_create(pool, bytes + Arrays::bytes_for<char>(letters.size())));
    Roads roads = std::apply(
        [&](const auto&... each) { return Roads{load(each, arrays)..., arrays.copy_text(letters), arrays.storage()}; },
        stored);
    SPRAWL_TRY(validate(roads));
    return roads;
}

memory::SharedBytes encode_roads(const Roads& roads, memory::Pool& pool) {
    detail::Writer writer{pool};
    const auto store_all = [&](const auto&... each) { (store(each, writer, pool), ...); };
    store_all(roads.points, roads.links, roads.knots, roads.lanes, roads.junctions, roads.walk_points, roads.walks,
              roads.crossings, roads.signals, roads.lane_names);
    writer.record(std::uint32_t(roads.name_letters.size()));
    writer.bytes(std::as_bytes(std::span{roads.name_letters}));
    return writer.finish();
}

Result<> validate(const Roads& roads) {
    SPRAWL_TRY(validate_each(roads.links, "road link", roads));
    SPRAWL_TRY(validate_each(roads.knots, "lane knot", roads));
    SPRAWL_TRY(validate_each(roads.junctions, "junction", roads));
    SPRAWL_TRY(validate_each(roads.lanes, "lane", roads));
    SPRAWL_TRY(validate_each(roads.crossings, "crossing", roads));
    SPRAWL_TRY(validate_each(roads.walks, "walk", roads));
    SPRAWL_TRY(validate_each(roads.lane_names, "street name", roads));
    return validate_each(roads.signals, "signal", roads);
}

}  // namespace sprawl::format
