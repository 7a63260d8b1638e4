#include <sprawl/entity/detail/catalogue.h>
#include <sprawl/entity/stored_value.h>

#include <charconv>

namespace sprawl::entity::detail {
namespace {

using memory::pools::gameplay;

/// Takes off what comes before the first slash.
std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

template <class Items>
Result<> add_to(Items& items, const typename Items::value_type& item, std::string_view what) {
    if (items.size() == items.capacity()) return fail(ErrorCode::bad_input, "it has over ", items.size(), " ", what);
    items.push_back(item);
    return {};
}

/// `path` is "APPEARANCE/PART/PROPERTY".
Result<> read_part(Template& into, std::string_view path, const reflection::Value& value) {
    const std::string_view name = take_step(path), number = take_step(path);
    if (into.appearances.empty() || into.appearances.back().name != name)
        SPRAWL_TRY(add_to(into.appearances, {name, {}}, "appearances"));
    auto& parts = into.appearances.back().parts;
    std::size_t index = 0;
    std::from_chars(number.data(), number.data() + number.size(), index);
    while (parts.size() <= index) SPRAWL_TRY(add_to(parts, {}, "parts in an appearance"));
    return reflection::set(parts[index], path, value);
}

Result<> read_key(Template& into, std::string_view path, const reflection::Value& value) {
    if (path.empty()) return {};
    if (path.contains('/')) return read_part(into, path, value);
    if (path.contains('.')) return add_to(into.settings, {path, value}, "settings");
    return add_to(into.components, path, "components");
}

Result<> read_stored(Template& into, const format::Properties& stored) {
    Result<> outcome;
    stored.for_each([&](format::Property key) {
        if (outcome && take_step(key.name) == into.name) outcome = read_key(into, key.name, value_of(key.value));
    });
    if (!outcome) return fail(outcome.error().code, "the template '", into.name, "': ", outcome.error().message);
    return {};
}

}  // namespace

Catalogue::Catalogue(Store& store, format::Properties stored) : store_{store}, stored_{stored} {
    components_ = {ComponentType::of<Transform>(), ComponentType::of<Lod>(), ComponentType::of<Visual>(),
                   ComponentType::of<Body>()};
    stored.for_each([&](format::Property key) { faults_.try_emplace(take_step(key.name)); });
    define_stored();
}

void Catalogue::add_component(const ComponentType& component) {
    for (const ComponentType& known : components_) {
        if (known.key == component.key) return;
        SPRAWL_CHECK(known.type->name() != component.type->name(), "two components have one name");
    }
    components_.push_back(component);
    define_stored();
}

void Catalogue::define_stored(Unknown unknown) {
    for (auto next = faults_.begin(); next != faults_.end();) {
        Template source{next->first};
        const Result<> defined = read_stored(source, stored_).and_then([&] { return define(source, unknown); });
        if (!defined) next->second = make_unique_in<Error>(gameplay, defined.error());
        next = defined ? faults_.erase(next) : std::next(next);
    }
}

Result<> Catalogue::define(const Template& source, Unknown unknown) {
    if (blueprints_.find(source.name) != blueprints_.end())
        return fail(ErrorCode::bad_input, "the template '", source.name, "' is already defined");
    const Result<Shared<Blueprint>> made =
        Blueprint::create(source, {components_.data(), components_.size()}, store_.limit(), unknown);
    if (!made) return fail(made.error().code, "the template '", source.name, "': ", made.error().message);
    blueprints_.emplace(copy_of(source.name), *made);
    store_.add_blueprint(*made);
    return {};
}

Result<Shared<Blueprint>> Catalogue::find(std::string_view name) const {
    if (const auto found = blueprints_.find(name); found != blueprints_.end()) return found->second;
    if (const auto found = faults_.find(name); found != faults_.end()) return std::unexpected{*found->second};
    return fail(ErrorCode::not_found, "there is no template named '", name, "'");
}

}  // namespace sprawl::entity::detail
