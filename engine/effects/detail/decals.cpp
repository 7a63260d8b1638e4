#include <sprawl/effects/detail/decals.h>

namespace sprawl::effects::detail {

std::optional<DecalId> Decals::add(const Decal& decal, std::optional<std::uint32_t> node) {
    if (table_.is_full()) {
        const auto oldest =
            std::ranges::find_if(table_.rows, [](const Row& row) { return row.decal.lifetime.has_value(); });
        if (oldest == table_.rows.end()) return std::nullopt;
        table_.rows.erase(oldest);
    }
    return table_.add({.decal = decal, .node = node});
}

Decal* Decals::find(DecalId id) {
    Row* const row = table_.find(id);
    return row != nullptr ? &row->decal : nullptr;
}

void Decals::write(const Moment& moment, Vector<scene::DecalBox>& boxes) {
    const auto life_left = [&](const Row& row) {
        if (!row.decal.lifetime || !row.born) return 1.0f;
        return 1 - float(moment.seconds - *row.born) / *row.decal.lifetime;
    };
    table_.remove_if([&](const Row& row) { return life_left(row) <= 0; });

    shown_.clear();
    for (std::size_t index = 0; index < table_.rows.size(); ++index) {
        Row& row = table_.rows[index];
        if (!row.born) row.born = moment.seconds;
        if (min_lane(row.decal.half_size) > 0 &&
            moment.shows(offset_between(moment.origin, row.decal.position), length(row.decal.half_size))) {
            shown_.push_back(std::uint64_t{row.node.value_or(~0u)} << 32 | index);
        }
    }
    std::ranges::sort(shown_);

    boxes.clear();
    for (const std::uint64_t shown : shown_) {
        const Row& row = table_.rows[std::uint32_t(shown)];
        const Decal& decal = row.decal;
        boxes.push_back({.centre = offset_between(moment.origin, decal.position),
                         .axes = to_matrix(decal.rotation),
                         .half_size = decal.half_size,
                         .colour = decal.colour,
                         .opacity = decal.opacity * saturate(2 * life_left(row)),
                         .least_facing = cos(decal.fade_angle),
                         .material = decal.material,
                         .seed = decal.seed});
    }
}

}  // namespace sprawl::effects::detail
