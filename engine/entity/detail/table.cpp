#include <sprawl/entity/self.h>
#include <sprawl/format/nodes.h>

namespace sprawl::entity::detail {
namespace {

using memory::pools::gameplay;

bool is_valid(const Part& part) {
    return format::is_valid(format::Placement{translated({}, part.position), part.rotation, part.scale}) &&
           format::is_valid(format::Light{.intensity = part.light, .range = part.range}) && std::isfinite(part.spin);
}

}  // namespace

Table::Table(std::string_view name, std::uint32_t most_rows) : name_{copy_of(name)} {
    chunks_.resize(most_rows / kChunkRows + 1);
}

Result<Shared<Table>> Table::create(const Template& source, std::span<const ComponentType> known,
                                    std::uint32_t most_rows) {
    StaticVector<const ComponentType*, kMostComponents + 3> components{&known[0], &known[1]};
    if (!source.appearances.empty()) components.push_back(&known[2]);
    for (const std::string_view name : source.components) {
        const auto found = std::ranges::find(known, name, [](const ComponentType& one) { return one.type->name(); });
        if (found == known.end()) return fail(ErrorCode::not_found, "there is no component named '", name, "'");
        if (!std::ranges::contains(components, &*found)) components.push_back(&*found);
    }

    Shared<Table> table = make_shared_in<Table>(gameplay, source.name, most_rows);
    table->lay_out({components.data(), components.size()});
    for (const Setting& setting : source.settings) SPRAWL_TRY(table->set(table->initial_image_.data(), setting));
    for (const auto& [name, parts] : source.appearances) {
        if (!std::ranges::all_of(parts, [](const Part& part) { return is_valid(part); }))
            return fail(ErrorCode::bad_input, "a part of '", name, "' has an impossible place, scale or light");
        table->appearances_.push_back({copy_of(name), Parts{parts.begin(), parts.end(), gameplay}});
    }
    return table;
}

void Table::lay_out(std::span<const ComponentType* const> components) {
    std::uint32_t end = sizeof(EntityId);
    for (const ComponentType* component : components) {
        const std::uint32_t offset = (end + component->alignment - 1) / component->alignment * component->alignment;
        columns_.push_back({component->key, component->type, offset, component->size});
        end = offset + component->size;
        for (const reflection::Handler& handler : component->type->handlers()) {
            SPRAWL_CHECK(!handler.context || handler.context == reflection::key_of<Self>(),
                         "a component's handler takes an event, or a Self and an event");
            routes_.push_back({handler, columns_.back()});
        }
    }
    initial_image_ = memory::SharedBytes::allocate(gameplay, end);
    for (std::size_t index = 0; index < columns_.size(); ++index)
        std::memcpy(initial_image_.data() + columns_[index].offset, components[index]->initial, columns_[index].size);
}

Result<const Parts*> Table::appearance(std::string_view name) const {
    if (name.empty() && appearances_.empty()) return nullptr;
    for (const NamedParts& one : appearances_) {
        if (name.empty() || view_of(one.name) == name) return &one.parts;
    }
    return fail(ErrorCode::not_found, "there is no appearance named '", name, "'");
}

memory::SharedBytes Table::make_image(EntityId id, const Transform& place, Detail detail) const {
    auto image = memory::SharedBytes::allocate(gameplay, initial_image_.size());
    std::ranges::copy(initial_image_.span(), image.data());
    *reinterpret_cast<EntityId*>(image.data()) = id;
    *reinterpret_cast<Transform*>(image.data() + columns_[0].offset) = place;
    reinterpret_cast<Lod*>(image.data() + columns_[1].offset)->level = detail;
    return image;
}

Result<> Table::set(std::byte* image, const Setting& setting) const {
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
    if (!owner) return fail(ErrorCode::not_found, "none of its components has '", setting.name, "'");
    return owner->type->set(image + owner->offset, setting.name, setting.value);
}

void Table::claim() {
    const std::scoped_lock lock{claims_mutex_};
    const std::size_t chunk = claims_++ / kChunkRows;
    if (chunk < chunks_.size() && chunks_[chunk].empty())
        chunks_[chunk] = memory::SharedBytes::allocate(gameplay, initial_image_.size() * kChunkRows);
}

void Table::release() {
    const std::scoped_lock lock{claims_mutex_};
    --claims_;
}

std::uint32_t Table::push(const std::byte* image) {
    std::memcpy(address({}, rows_), image, sizeof(EntityId));
    for (const Column& column : columns_) std::memcpy(address(column, rows_), image + column.offset, column.size);
    return rows_++;
}

void Table::swap_rows(std::uint32_t first, std::uint32_t second) {
    const auto swap = [&](const Column& column) {
        std::swap_ranges(address(column, first), address(column, first) + column.size, address(column, second));
    };
    swap({});
    std::ranges::for_each(columns_, swap);
}

}  // namespace sprawl::entity::detail
