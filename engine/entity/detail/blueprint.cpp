#include <sprawl/entity/detail/blueprint.h>
#include <sprawl/entity/self.h>
#include <sprawl/format/nodes.h>
#include <sprawl/trace/log.h>

namespace sprawl::entity::detail {
namespace {

using memory::pools::gameplay;

bool is_valid(const Part& part) {
    return format::is_valid(format::Placement{translated({}, part.position), part.rotation, part.scale}) &&
           format::is_valid(format::Light{.intensity = part.light, .range = part.range}) && std::isfinite(part.spin);
}

}  // namespace

Result<Shared<Blueprint>> Blueprint::create(const Template& source, std::span<const ComponentType> known,
                                            std::uint32_t most_rows, Unknown unknown) {
    Shared<Blueprint> made = make_shared_in<Blueprint>(gameplay, source.name);
    StaticVector<const ComponentType*, kMostComponents + 3> components{&known[0], &known[1]};
    if (!source.appearances.empty()) components.push_back(&known[2]);
    for (const std::string_view name : source.components) {
        const auto found = std::ranges::find(known, name, [](const ComponentType& one) { return one.type->name(); });
        if (found == known.end() && unknown == Unknown::left_out) {
            trace::warn("the template '", source.name, "' goes without '", name,
                        "': this program has no such component");
            made->lacks_component_ = true;
            continue;
        }
        if (found == known.end()) return fail(ErrorCode::not_found, "there is no component named '", name, "'");
        if (!std::ranges::contains(components, &*found)) components.push_back(&*found);
    }

    made->lay_out({components.data(), components.size()});
    for (const Setting& setting : source.settings) SPRAWL_TRY(made->set(made->initial_image_.data(), setting));
    for (const auto& [name, parts] : source.appearances) {
        if (!std::ranges::all_of(parts, [](const Part& part) { return is_valid(part); }))
            return fail(ErrorCode::bad_input, "a part of '", name, "' has an impossible place, scale or light");
        made->appearances_.push_back({copy_of(name), Parts{parts.begin(), parts.end(), gameplay}});
    }
    while (made->tables_.size() < kLanes)
        made->tables_.emplace_back(std::span{made->columns_}, std::span{made->routes_}, most_rows);
    return made;
}

void Blueprint::lay_out(std::span<const ComponentType* const> components) {
    std::uint32_t end = sizeof(EntityId);
    for (const ComponentType* component : components) {
        const std::uint32_t offset = (end + component->alignment - 1) / component->alignment * component->alignment;
        columns_.push_back({component->key, component->type, offset, component->size});
        end = offset + component->size;
        for (const reflection::Handler& handler : component->type->handlers()) {
            SPRAWL_CHECK(!handler.context || handler.context == reflection::key_of<Self>(),
                         "a component's handler takes an event, or a Self and an event");
            routes_.insert(std::ranges::upper_bound(routes_, handler.event, {}, &Route::event),
                           {handler, columns_.back()});
        }
    }
    initial_image_ = memory::SharedBytes::allocate(gameplay, end);
    for (std::size_t index = 0; index < columns_.size(); ++index)
        std::memcpy(initial_image_.data() + columns_[index].offset, components[index]->initial, columns_[index].size);
}

Result<const Parts*> Blueprint::appearance(std::string_view name) const {
    if (name.empty() && appearances_.empty()) return nullptr;
    for (const NamedParts& one : appearances_) {
        if (name.empty() || view_of(one.name) == name) return &one.parts;
    }
    return fail(ErrorCode::not_found, "there is no appearance named '", name, "'");
}

memory::SharedBytes Blueprint::make_image(EntityId id, const Transform& place, Detail detail) const {
    auto image = memory::SharedBytes::allocate(gameplay, initial_image_.size());
    std::ranges::copy(initial_image_.span(), image.data());
    *reinterpret_cast<EntityId*>(image.data()) = id;
    *reinterpret_cast<Transform*>(image.data() + columns_[0].offset) = place;
    reinterpret_cast<Lod*>(image.data() + columns_[1].offset)->level = detail;
    return image;
}

Result<> Blueprint::set(std::byte* image, const Setting& setting) const {
    const std::size_t dot = setting.name.find('.');
    const Column* owner = nullptr;
    for (const Column& column : columns_) {
        if (dot != std::string_view::npos && column.type->name() == setting.name.substr(0, dot))
            return column.type->set(image + column.offset, setting.name.substr(dot + 1), setting.value);
        if (!column.type->find(setting.name)) continue;
        if (owner) {
            return fail(ErrorCode::bad_input, "both ", owner->type->name(), " and ", column.type->name(), " have '",
                        setting.name, "': put the component's name in front");
        }
        owner = &column;
    }
    if (!owner && lacks_component_) return {};
    if (!owner) return fail(ErrorCode::not_found, "none of its components has '", setting.name, "'");
    return owner->type->set(image + owner->offset, setting.name, setting.value);
}

}  // namespace sprawl::entity::detail
