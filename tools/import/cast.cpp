#include <sprawl/import/cast.h>
#include <sprawl/import/gltf/car.h>
#include <sprawl/import/gltf/person.h>
#include <sprawl/import/gltf/scene.h>

namespace sprawl::import {
namespace {

class Recast final : public prefab::WorldSource {
public:
    explicit Recast(std::unique_ptr<prefab::WorldSource> source)
        : source_{std::move(source)}, facts_{source_->facts()}, library_{source_->library()} {}

    Result<> add_person(const std::filesystem::path& path) {
        return read(path, [this](gltf::Document& document) {
            auto [rig, body] = gltf::read_person(document, library_);
            body.rig = std::uint32_t(own_.rigs.size());
            own_.rigs.push_back(std::move(rig));
            own_.bodies.push_back(std::move(body));
        });
    }

    Result<> add_car(const std::filesystem::path& path) {
        return read(path,
                    [this](gltf::Document& document) { own_.cars.push_back(gltf::read_car(document, library_)); });
    }

    const prefab::WorldFacts& facts() const override { return facts_; }
    const prefab::Library& library() const override { return library_; }
    const prefab::RoadNetwork& roads() const override { return source_->roads(); }
    std::size_t prefab_count() const override { return source_->prefab_count(); }
    prefab::Prefab build_prefab(std::size_t index) const override { return source_->build_prefab(index); }
    std::optional<std::uint64_t> prefab_key(std::size_t index) const override { return source_->prefab_key(index); }

    prefab::Cast build_cast() const override {
        prefab::Cast cast = source_->build_cast();
        if (!own_.cars.empty()) cast.cars = own_.cars;
        if (!own_.bodies.empty()) std::tie(cast.rigs, cast.bodies) = std::tie(own_.rigs, own_.bodies);
        return cast;
    }

private:
    Result<> read(const std::filesystem::path& path, const std::function<void(gltf::Document&)>& take) {
        return gltf::with_document(path, [&](gltf::Document& document) {
            take(document);
            facts_.credit(document.root()["asset"]["copyright"].text());
        });
    }

    std::unique_ptr<prefab::WorldSource> source_;
    prefab::WorldFacts facts_;
    prefab::Library library_;
    prefab::Cast own_;
};

}  // namespace

Result<std::unique_ptr<prefab::WorldSource>> recast(std::unique_ptr<prefab::WorldSource> source,
                                                    const CastFiles& files) {
    if (files.people.empty() && files.cars.empty()) return source;
    auto world = std::make_unique<Recast>(std::move(source));
    for (const std::filesystem::path& path : files.people) SPRAWL_TRY(world->add_person(path));
    for (const std::filesystem::path& path : files.cars) SPRAWL_TRY(world->add_car(path));
    return world;
}

}  // namespace sprawl::import
