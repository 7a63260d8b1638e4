#include <sprawl/import/osm/layers.h>
#include <sprawl/import/osm/names.h>
#include <sprawl/import/osm/tag_values.h>

namespace sprawl::import::osm {
namespace {

using city::FeatureKind;

constexpr Range kTreeHeights{0.5, 120};
constexpr double kTreeRowSpacing = 8;
constexpr double kLongestTreeRow = 20'000;

bool is_shop(const Tags& tags) {
    constexpr std::string_view kAmenities =
        "restaurant cafe bar pub fast_food ice_cream bank pharmacy cinema theatre nightclub";
    return !tags["name"].empty() &&
           (tags.has("shop") || has_word(kAmenities, tags["amenity"]) || tags["tourism"] == "hotel");
}

std::optional<FeatureKind> kind_of(const Tags& tags) {
    if (tags["natural"] == "tree") return FeatureKind::tree;
    if (tags["highway"] == "street_lamp") return FeatureKind::lamp;
    if (tags["highway"] == "traffic_signals") return FeatureKind::traffic_signal;
    if (tags["highway"] == "crossing") {
        const bool unpainted =
            is_one_of(tags["crossing"], {"no", "unmarked", "informal"}) || tags["crossing:markings"] == "no";
        return unpainted ? std::nullopt : std::optional{FeatureKind::crossing};
    }
    if (tags["emergency"] == "fire_hydrant") {
        const bool stands = !is_one_of(tags["fire_hydrant:type"], {"underground", "wall"});
        return stands ? std::optional{FeatureKind::hydrant} : std::nullopt;
    }
    if (tags["amenity"] == "bench") return FeatureKind::bench;
    if (tags["amenity"] == "waste_basket") return FeatureKind::bin;
    return is_shop(tags) ? std::optional{FeatureKind::shop} : std::nullopt;
}

// Evenly spaced, with a tree at each end.
void plant_row(const Line& line, city::Feature tree, std::vector<city::Feature>& features) {
    const double length = length_of(line);
    const int gaps = std::max(1, static_cast<int>(std::round(length / kTreeRowSpacing)));
    const int count = line.front() == line.back() ? gaps : gaps + 1;
    std::size_t end = 1;
    double passed = 0;
    for (int index = 0; index < count; ++index) {
        const double along = length * index / gaps;
        while (end + 1 < line.size() && passed + distance(line[end - 1], line[end]) < along) {
            passed += distance(line[end - 1], line[end]);
            ++end;
        }
        tree.position = between(line[end - 1], line[end], (along - passed) / distance(line[end - 1], line[end]));
        features.push_back(tree);
    }
}

void add_tree_row(const Way& way, const Map& map, city::Description& city, Warnings& warnings) {
    const bool trees_are_mapped = std::ranges::any_of(way.nodes, [&](Id id) {
        const Node* node = map.extract().find_node(id);
        return node != nullptr && node->tags["natural"] == "tree";
    });
    if (trees_are_mapped) return;
    city::Feature tree{.source = source_of(way), .kind = FeatureKind::tree};
    tree.height = ValueReader{way.tags, tree.source, warnings}.length("height", kTreeHeights).value_or(0);
    for (const Line& line : map.lines(way)) {
        if (length_of(line) <= kLongestTreeRow) {
            plant_row(line, tree, city.features);
        } else {
            city.facts.skipped.push_back({tree.source, "the row of trees is more than 20 km long"});
        }
    }
}

}  // namespace

void add_features(const Map& map, Names& names, city::Description& city, Warnings& warnings) {
    for (const Node& node : map.extract().nodes) {
        if (node.tags.size() == 0) continue;
        const std::optional<FeatureKind> kind = kind_of(node.tags);
        const std::optional<Point> position = map.position(node);
        if (!kind || !position || is_hidden(node.tags)) continue;

        city::Feature feature{.source = source_of(node), .kind = *kind, .position = *position};
        if (kind == FeatureKind::shop) feature.name = names.for_sign(node.tags, feature.source);
        if (kind == FeatureKind::tree) {
            feature.height =
                ValueReader{node.tags, feature.source, warnings}.length("height", kTreeHeights).value_or(0);
        }
        city.features.push_back(std::move(feature));
    }
    for (const Way& way : map.extract().ways) {
        if (way.tags["natural"] == "tree_row") add_tree_row(way, map, city, warnings);
    }
}

}  // namespace sprawl::import::osm
