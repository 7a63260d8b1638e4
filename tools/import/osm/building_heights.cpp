#include <sprawl/import/osm/building_heights.h>
#include <sprawl/import/osm/building_tags.h>
#include <sprawl/import/osm/grid.h>

#include <algorithm>

namespace sprawl::import::osm {
namespace {

using city::Building;
using city::BuildingPart;
using city::BuildingUse;

constexpr double kNeighbourhood = 80;
constexpr std::size_t kLeastNeighbours = 3;
constexpr float kTallestGuess = 30;

struct Habit {
    float height;
    bool follows_neighbours;
};

Habit habit_of(BuildingUse use) {
    switch (use) {
        case BuildingUse::house:
            return {7, false};
        case BuildingUse::apartments:
            return {15, true};
        case BuildingUse::office:
        case BuildingUse::hotel:
            return {18, true};
        case BuildingUse::retail:
            return {6, false};
        case BuildingUse::industrial:
            return {8, false};
        case BuildingUse::civic:
            return {12, true};
        case BuildingUse::worship:
            return {16, false};
        case BuildingUse::parking:
            return {12, false};
        case BuildingUse::shed:
            return {3, false};
        case BuildingUse::canopy:
            return {5.5f, false};
        case BuildingUse::unknown:
            break;
    }
    return {9, true};
}

float guess_height(const Building& building, std::span<const Building> buildings, const Grid& measured) {
    const Habit habit = habit_of(building.use);
    if (!habit.follows_neighbours || building.outline.empty()) return habit.height;

    std::vector<float> heights;
    for (const std::size_t index : measured.at(building.outline.front().outer.front())) {
        heights.push_back(buildings[index].massing.height);
    }
    std::ranges::sort(heights);
    const float usual = heights.size() < kLeastNeighbours ? habit.height : heights[heights.size() / 2];

    // A kiosk among towers is still a kiosk.
    constexpr double kHutArea = 30;
    const double area = area_of(building.outline);
    return area < kHutArea ? kLevelHeight : std::min({usual, kTallestGuess, static_cast<float>(2 * std::sqrt(area))});
}

// The share of the outline that lies under parts, from a grid of samples.
double covered_share(const Building& building) {
    constexpr int kSamples = 12;
    const Bounds bounds = bounds_of(building.outline);
    double inside = 0;
    double covered = 0;
    for (int row = 0; row < kSamples; ++row) {
        for (int column = 0; column < kSamples; ++column) {
            const Point point{std::lerp(bounds.min.x, bounds.max.x, (column + 0.5) / kSamples),
                              std::lerp(bounds.min.z, bounds.max.z, (row + 0.5) / kSamples)};
            if (!contains(building.outline, point)) continue;
            ++inside;
            covered += std::ranges::any_of(building.parts,
                                           [&](const BuildingPart& part) { return contains(part.polygon, point); });
        }
    }
    return inside > 0 ? covered / inside : 0;
}

// Where parts model most of a building, the outline's height is that of its tallest spire. What they leave uncovered
// is then a strip of the base, and must not rise as a blade to the top.
void lower_remainder(Building& building) {
    constexpr double kMostlyCovered = 0.6;
    constexpr float kAsTall = 0.9f;
    if (building.parts.empty()) return;
    const auto [lowest, tallest] = std::ranges::minmax(
        building.parts | std::views::transform([](const auto& part) { return part.massing.height; }));
    city::Massing& massing = building.massing;
    if (lowest >= massing.height || tallest < kAsTall * massing.height) return;
    if (covered_share(building) > kMostlyCovered) massing = {.height = lowest, .min_height = massing.min_height};
}

}  // namespace

void settle_heights(std::span<Building> buildings) {
    Grid measured;
    for (std::size_t index = 0; index < buildings.size(); ++index) {
        const Building& building = buildings[index];
        if (building.massing.height == 0 || building.outline.empty()) continue;
        const Point corner = building.outline.front().outer.front();
        measured.add(grown({corner, corner}, kNeighbourhood), index);
    }
    const auto fill_in = [](city::Massing& massing, float height) {
        if (massing.height > 0) return;
        massing.height = std::max(height, massing.min_height + std::max(kLevelHeight, massing.roof.height));
    };
    for (Building& building : buildings) {
        if (building.massing.height == 0) fill_in(building.massing, guess_height(building, buildings, measured));
    }
    for (Building& building : buildings) {
        for (BuildingPart& part : building.parts) {
            fill_in(part.massing, building.massing.height);
            settle_massing(part.massing);
        }
        lower_remainder(building);
        settle_massing(building.massing);
    }
}

}  // namespace sprawl::import::osm
