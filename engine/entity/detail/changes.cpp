#include <sprawl/entity/detail/changes.h>

namespace sprawl::entity::detail {
namespace {

constexpr std::string_view kPrefix = "entity/";
/// Every property's name has a dot.
constexpr std::string_view kDestroyed = "destroyed";

Text<32> section_of(EntityId id) { return Text<32>{kPrefix, std::to_underlying(id)}; }

void put_differences(Save& save, EntityId id, const Location& location, const std::byte* image) {
    reflection::Settings differences{memory::pools::gameplay};
    for (const Column& column : location.table->columns()) {
        differences.add_differences(*column.type, location.table->address(column, location.row), image + column.offset,
                                    Text<128>{column.type->name(), '.'});
    }
    if (!differences.empty()) save.put_settings(section_of(id), std::move(differences));
}

}  // namespace

void Changes::enter(EntityId id, const Location& location, memory::SharedBytes image) {
    images_.emplace(id, std::move(image));
    const reflection::Settings* const kept = absent_.find(section_of(id));
    if (!kept) return;
    for (const Setting& setting : kept->all()) {
        for (const Column& column : location.table->columns()) {
            const Text<128> prefix{column.type->name(), '.'};
            if (!setting.name.starts_with(prefix.view())) continue;
            Save::restore(*column.type, location.table->address(column, location.row),
                          {setting.name.substr(prefix.view().size()), setting.value});
        }
    }
    absent_.erase(section_of(id));
}

bool Changes::leave(EntityId id, const Location& location) {
    const auto found = images_.find(id);
    if (found == images_.end()) return false;
    put_differences(absent_, id, location, found->second.data());
    images_.erase(found);
    return true;
}

void Changes::note_destroyed(EntityId id) {
    reflection::Settings mark{memory::pools::gameplay};
    mark.add({kDestroyed, true});
    absent_.put_settings(section_of(id), std::move(mark));
}

bool Changes::is_destroyed(EntityId id) const {
    const reflection::Settings* const kept = absent_.find(section_of(id));
    return kept && std::ranges::contains(kept->all(), kDestroyed, &Setting::name);
}

void Changes::save(Save& save, const Store& store) const {
    for (const auto& [name, settings] : absent_.sections()) save.put_settings(view_of(name), settings);
    for (const auto& [id, image] : images_) put_differences(save, id, *store.find(id), image.data());
}

void Changes::load(const Save& save) {
    images_.clear();
    absent_ = Save{};
    for (const auto& [name, settings] : save.sections()) {
        if (view_of(name).starts_with(kPrefix)) absent_.put_settings(view_of(name), settings);
    }
}

}  // namespace sprawl::entity::detail
