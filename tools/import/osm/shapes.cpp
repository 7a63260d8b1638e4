#include <sprawl/import/osm/map.h>

#include <algorithm>
#include <unordered_set>

namespace sprawl::import::osm {
namespace {

// The key that says what a shape is.
std::string_view main_key(const Tags& tags) {
    return tags.first_key({"building", "building:part", "landuse", "leisure", "natural", "amenity", "waterway",
                           "man_made", "place", "highway"});
}

bool is_building(const Tags& tags) { return main_key(tags).starts_with("building"); }

bool is_same_thing(const Tags& first, const Tags& second) {
    const std::string_view key = main_key(first);
    if (key.empty() || key != main_key(second)) return false;
    return is_building(first) ? first.has(key) == second.has(key) : first[key] == second[key];
}

std::vector<const Way*> outer_ways(std::span<const Border> borders) {
    std::vector<const Way*> ways;
    for (const auto& [way, is_inner] : borders) {
        if (way != nullptr && !is_inner) ways.push_back(way);
    }
    return ways;
}

// Multipolygons once had their tags on the outer ways, and old files still do.
const Tags* tags_of(const Relation& relation, std::span<const Way* const> outers) {
    if (!main_key(relation.tags).empty()) return &relation.tags;
    if (relation.tags["type"] != "multipolygon" || outers.empty()) return nullptr;
    const Tags& first = outers.front()->tags;
    if (first["natural"] == "coastline" || main_key(first) == "highway") return nullptr;
    return std::ranges::all_of(outers, [&](const Way* way) { return is_same_thing(first, way->tags); }) ? &first
                                                                                                        : nullptr;
}

class ShapeFinder {
public:
    ShapeFinder(const Map& map, std::deque<Tags>& joint_tags) : map_{map}, joint_tags_{joint_tags} {}

    std::vector<Shape> find() {
        for (const Relation& relation : map_.extract().relations) {
            if (is_one_of(relation.tags["type"], {"multipolygon", "boundary"})) add_relation(relation);
        }
        for (const Way& way : map_.extract().ways) {
            if (main_key(way.tags).empty() || taken_.contains(way.id)) continue;
            shapes_.push_back({.source = source_of(way), .tags = &way.tags, .way = &way});
        }
        return std::move(shapes_);
    }

private:
    void add_relation(const Relation& relation) {
        std::vector<Border> borders = borders_of(relation, map_.extract());
        std::vector<const Way*> outers = outer_ways(borders);
        const Tags* tags = tags_of(relation, outers);
        if (tags == nullptr) return;
        if (tags != &relation.tags) take_holes(borders, *tags);

        if (is_building(*tags) && !are_whole_and_alike(borders, outers)) {
            for (const Way* way : outers) {
                if (is_same_thing(*tags, way->tags)) set_apart(*way, relation, borders);
            }
            if (std::ranges::all_of(borders, &Border::is_inner)) return;
            outers = outer_ways(borders);
        }
        const Way* repeat = nullptr;
        for (const Way* way : outers | std::views::reverse) {
            if (!is_same_thing(*tags, way->tags)) continue;
            taken_.insert(way->id);
            repeat = way;
        }
        if (repeat != nullptr && is_building(*tags)) {
            tags = tags == &relation.tags ? join(relation.tags, repeat->tags) : join(repeat->tags, relation.tags);
        }
        shapes_.push_back({.source = source_of(relation), .tags = tags, .borders = std::move(borders)});
    }

    // Old files repeat the outer way's tags on the holes. A building that says more stands in the courtyard.
    void take_holes(std::span<const Border> borders, const Tags& tags) {
        for (const auto& [way, is_inner] : borders) {
            if (way == nullptr || !is_inner || !is_same_thing(tags, way->tags)) continue;
            if (!is_building(tags) || tags.includes(way->tags)) taken_.insert(way->id);
        }
    }

    bool are_whole_and_alike(std::span<const Border> borders, std::span<const Way* const> outers) const {
        return std::ranges::all_of(borders,
                                   [&](Border border) { return border.is_inner || map_.is_whole(border.way); }) &&
               std::ranges::all_of(outers, [&](const Way* way) {
                   return way->tags.includes(outers.front()->tags) && outers.front()->tags.includes(way->tags);
               });
    }

    // Makes a way that is closed a building of its own, and moves the courtyards inside it out of `borders`.
    void set_apart(const Way& way, const Relation& relation, std::vector<Border>& borders) {
        const std::vector<Line> lines = map_.lines(way);
        if (lines.empty() || !map_.is_whole(&way) || lines[0].front() != lines[0].back()) return;
        const Polygon plan{.outer = lines[0]};
        Shape shape{.source = source_of(way), .tags = join(way.tags, relation.tags), .way = &way};
        std::erase_if(borders, [&](Border border) {
            if (border.way == nullptr || !border.is_inner) return border.way == &way;
            const std::vector<Line> inner = map_.lines(*border.way);
            if (inner.empty() || !contains(plan, between(inner[0][0], inner[0][1], 0.5))) return false;
            shape.borders.push_back(border);
            return true;
        });
        if (taken_.insert(way.id).second) shapes_.push_back(std::move(shape));
    }

    const Tags* join(const Tags& first, const Tags& second) {
        return &joint_tags_.emplace_back(first.backed_by(second));
    }

    const Map& map_;
    std::deque<Tags>& joint_tags_;
    std::vector<Shape> shapes_;
    std::unordered_set<Id> taken_;  ///< Ways that a relation has dealt with.
};

}  // namespace

std::vector<Border> borders_of(const Relation& relation, const Extract& extract) {
    std::vector<Border> borders;
    for (const Member& member : relation.members) {
        if (member.type == Member::Type::way) borders.push_back({extract.find_way(member.id), member.role == "inner"});
    }
    return borders;
}

std::vector<Shape> find_shapes(const Map& map, std::deque<Tags>& joint_tags) {
    return ShapeFinder{map, joint_tags}.find();
}

}  // namespace sprawl::import::osm
