#include <sprawl/import/osm/extract.h>
#include <sprawl/import/osm/tag_values.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <tuple>

namespace sprawl::import::osm {
namespace {

// Overpass repeats objects without their tags, or without their `body` of nodes or members, and gives relations bare
// copies of their ways. Copies that rank alike are told apart by what they hold, so that their order never counts.
template <class Kind, class Body>
Kind best_of(std::ranges::forward_range auto copies, Body Kind::* body) {
    const auto rank = [&](const Kind& copy) {
        return std::tuple<std::int64_t, bool, std::size_t, const Tags&, const Body&>{
            copy.version, copy.deleted, copy.tags.size(), copy.tags, copy.*body};
    };
    Kind& best = *std::ranges::max_element(copies, {}, rank);
    if constexpr (std::ranges::range<Body>) {
        const auto rank_if_whole = [&](const Kind& copy) { return std::pair{!(copy.*body).empty(), rank(copy)}; };
        if ((best.*body).empty()) best.*body = (*std::ranges::max_element(copies, {}, rank_if_whole)).*body;
    }
    return std::move(best);
}

template <class Kind, class Body>
void keep_best_copies(std::vector<Kind>& objects, Body Kind::* body) {
    std::vector<std::pair<Id, std::size_t>> order;
    order.reserve(objects.size());
    for (const Kind& object : objects) order.emplace_back(object.id, order.size());
    std::sort(order.begin(), order.end());

    std::vector<Kind> kept;
    kept.reserve(objects.size());
    const auto have_one_id = [](const auto& first, const auto& second) { return first.first == second.first; };
    const auto object_at = [&](const auto& entry) -> Kind& { return objects[entry.second]; };
    for (const auto copies : order | std::views::chunk_by(have_one_id)) {
        kept.push_back(best_of(copies | std::views::transform(object_at), body));
    }
    std::erase_if(kept, [](const Kind& object) { return object.deleted; });
    objects = std::move(kept);
}

template <class Kind>
const Kind* find_by_id(const std::vector<Kind>& objects, Id id) {
    const auto found = std::ranges::lower_bound(objects, id, {}, &Object::id);
    return found != objects.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> choices) {
    return std::ranges::contains(choices, value);
}

std::string_view Tags::operator[](std::string_view key) const {
    for (const auto& [own_key, value] : pairs_) {
        if (own_key == key) return value;
    }
    return {};
}

std::string_view Tags::first_key(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
        if (!(*this)[key].empty()) return key;
    }
    return {};
}

bool Tags::has(std::string_view key) const { return !is_one_of((*this)[key], {"", "no"}); }

bool Tags::includes(const Tags& others) const {
    return std::ranges::all_of(others.pairs_, [&](const auto& tag) { return (*this)[tag.first] == tag.second; });
}

Tags Tags::backed_by(const Tags& others) const {
    Tags both = *this;
    both.pairs_.append_range(others.pairs_);
    return both;
}

std::string source_of(const Node& node) { return "node/" + std::to_string(node.id); }
std::string source_of(const Way& way) { return "way/" + std::to_string(way.id); }
std::string source_of(const Relation& relation) { return "relation/" + std::to_string(relation.id); }

std::string_view Extract::intern(std::string_view text) {
    text = trim(text);
    const auto found = texts_.find(text);
    return found != texts_.end() ? *found : *texts_.emplace(text).first;
}

Id Extract::add_inline_node(std::optional<Id> id, Location location) {
    // Made-up ids stay below -10^18, far from the small negative ones that editors give to new objects.
    constexpr Id kSouthPole = -900'000'000;
    const Id place = (location.north - kSouthPole) << 32 | static_cast<std::uint32_t>(location.east);
    Node& node = nodes.emplace_back();
    node.id = id.value_or(std::numeric_limits<Id>::min() + place);
    node.location = location;
    return node.id;
}

void Extract::check_size() const {
    if (nodes.size() + ways.size() + relations.size() <= kMaxObjects) return;
    throw std::length_error{"more than " + std::to_string(kMaxObjects) +
                            " objects; cut the city out first, for example with `osmium extract`"};
}

void Extract::settle() {
    keep_best_copies(nodes, &Node::location);
    keep_best_copies(ways, &Way::nodes);
    keep_best_copies(relations, &Relation::members);
}

const Node* Extract::find_node(Id id) const { return find_by_id(nodes, id); }
const Way* Extract::find_way(Id id) const { return find_by_id(ways, id); }

}  // namespace sprawl::import::osm
