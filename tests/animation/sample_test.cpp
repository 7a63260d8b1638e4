// Real models, from the file to skinned vertices, beside glTF's own formulas worked in doubles on the file's numbers.
#include "skinning.h"
#include "support/town.h"
#include "support/troupe.h"

#include <sprawl/animation/pose.h>
#include <sprawl/import/cast.h>
#include <sprawl/import/gltf/scene.h>
#include <sprawl/import/gltf/surface.h>

#include <gtest/gtest.h>

namespace sprawl::test {
namespace {

using import::double3;
using import::Json;
using import::Transform;
using import::gltf::Accessor;
using import::gltf::Document;
using Numbers = std::vector<double>;

Numbers interpolate(Document& document, const Json& sampler, bool is_rotation, double time) {
    const Accessor input = read_accessor(document, sampler["input"]),
                   output = read_accessor(document, sampler["output"]);
    const std::string_view kind = sampler["interpolation"].text("LINEAR");
    const std::size_t parts = kind == "CUBICSPLINE" ? 3 : 1, width = output.count * output.width / input.count / parts;
    const auto number = [&](std::size_t key, std::size_t part, std::size_t lane) {
        const std::size_t at = (key * parts + part) * width + lane;
        return output.number(at / output.width, at % output.width);
    };
    std::size_t key = 0;
    while (key + 1 < input.count && input.number(key + 1) <= time) ++key;
    const std::size_t next = std::min(key + 1, input.count - 1);
    const double span = input.number(next) - input.number(key),
                 t = span > 0 ? std::max(time - input.number(key), 0.0) / span : 0;
    double from = 1 - t, to = t, cosine = 0;
    for (std::size_t lane = 0; lane < width; ++lane) cosine += number(key, 0, lane) * number(next, 0, lane);
    if (is_rotation) {
        const double angle = std::acos(std::min(std::abs(cosine), 1 - 1e-12));
        from = std::sin(angle * (1 - t)) / std::sin(angle);
        to = std::copysign(std::sin(angle * t) / std::sin(angle), cosine);
    }
    Numbers value(width);
    for (std::size_t lane = 0; lane < width; ++lane) {
        value[lane] = kind == "STEP"     ? number(key, 0, lane)
                      : kind == "LINEAR" ? from * number(key, 0, lane) + to * number(next, 0, lane)
                                         : (2 * t * t * t - 3 * t * t + 1) * number(key, 1, lane) +
                                               span * (t * t * t - 2 * t * t + t) * number(key, 2, lane) +
                                               (3 * t * t - 2 * t * t * t) * number(next, 1, lane) +
                                               span * (t * t * t - t * t) * number(next, 0, lane);
    }
    return value;
}

class Reference {
public:
    Reference(Document& document, const Json& animation, double time) : document_{document} {
        for (const Json& channel : animation["channels"].items()) {
            const std::string_view path = channel["target"]["path"].text();
            moved_[{channel["target"]["node"].whole(), path}] =
                interpolate(document, animation["samplers"].at(channel["sampler"].whole()), path == "rotation", time);
        }
        for (const Json& root : document.root()["scenes"].at(0)["nodes"].items()) place(root.whole(), {});
    }

    std::vector<float3> vertices() {
        std::vector<float3> all;
        for (const std::size_t node : placed_ | std::views::keys) {
            if (!nodes_.at(node)["mesh"]) continue;
            const Json mesh = document_.element("meshes", nodes_.at(node)["mesh"]);
            for (const Json& element : mesh["primitives"].items()) add_vertices(node, mesh, element, all);
        }
        return all;
    }

private:
    Numbers value(std::size_t node, std::string_view path, Numbers fallback) const {
        if (const auto found = moved_.find({node, path}); found != moved_.end()) return found->second;
        for (std::size_t lane = 0; double& number : fallback) number = nodes_.at(node)[path].at(lane++).number(number);
        return fallback;
    }

    void place(std::size_t node, const Transform& parent) {
        const Numbers t = value(node, "translation", {0, 0, 0}), r = value(node, "rotation", {0, 0, 0, 1}),
                      s = value(node, "scale", {1, 1, 1});
        const Json matrix = nodes_.at(node)["matrix"];
        placed_[node] =
            parent * (matrix ? Transform::from_matrix(matrix.numbers<16>({}))
                             : Transform::from_parts({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}));
        for (const Json& child : nodes_.at(node)["children"].items()) place(child.whole(), placed_[node]);
    }

    void add_vertices(std::size_t node, const Json& mesh, const Json& element, std::vector<float3>& all) {
        const import::gltf::Primitive primitive{document_, element};
        Numbers targets(element["targets"].size());
        for (std::size_t target = 0; double& weight : targets) weight = mesh["weights"].at(target++).number(0);
        targets = value(node, "weights", targets);
        const Json skin = nodes_.at(node)["skin"] ? document_.element("skins", nodes_.at(node)["skin"]) : Json{};
        const Accessor binds = read_accessor(document_, skin["inverseBindMatrices"]);
        std::vector<Transform> bones;
        for (const Json& joint : skin["joints"].items()) {
            std::array<double, 16> matrix{};
            for (std::size_t lane = 0; lane < 16; ++lane)
                matrix[lane] = binds ? binds.number(bones.size(), lane) : lane % 5 == 0;
            bones.push_back(placed_.at(joint.whole()) * Transform::from_matrix(matrix));
        }
        const Accessor joints = primitive.attribute("JOINTS_0"), weights = primitive.attribute("WEIGHTS_0");
        for (std::size_t vertex = 0; vertex < primitive.positions().count; ++vertex) {
            double3 point{float3(primitive.positions().vector(vertex).xyz)}, sum{};
            for (std::size_t target = 0; const double weight : targets)
                point +=
                    double3(float3(
                        read_accessor(document_, element["targets"].at(target++)["POSITION"]).vector(vertex).xyz)) *
                    weight;
            for (std::size_t lane = 0; skin && lane < 4; ++lane) {
                const Transform& bone = bones[std::size_t(joints.number(vertex, lane))];
                sum += (bone.origin + bone.turn(point)) * weights.number(vertex, lane);
            }
            all.emplace_back(skin ? sum : placed_[node].origin + placed_[node].turn(point));
        }
    }

    Document& document_;
    const Json nodes_ = document_.root()["nodes"];
    std::map<std::pair<std::size_t, std::string_view>, Numbers> moved_;
    std::map<std::size_t, Transform> placed_;
};

class Samples : public testing::Test {
protected:
    void SetUp() override {
        const char* data = std::getenv("SPRAWL_SAMPLE_DATA");
        if (data == nullptr) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
        models = std::filesystem::path{data} / "gltf";
    }

    std::string cook_with(const import::CastFiles& files) {
        return cook_into(folder, *import::recast(std::make_unique<Troupe>(), files).value());
    }

    /// `animations` gives the file's own for each clip, where roles have changed their order.
    void expect_like_the_reference(const std::string& name, std::vector<std::size_t> animations = {}) {
        SCOPED_TRACE(name);
        const Theatre theatre{cook_with({.people = {models / name}})};
        const format::Cast& cast = theatre.models.cast();
        ASSERT_FALSE(cast.clips.empty());
        const animation::Skeleton skeleton{cast, cast.rigs[0]};
        animation::ClipCache clips{theatre.world.loader(), cast};
        load_now(clips, 0, std::uint32_t(cast.clips.size()));
        const auto compare = [&](Document& document, std::uint32_t clip, float seconds) {
            std::vector<float4> pose{std::from_range, skeleton.rest};
            animation::sample(*clips.find(clip), seconds, pose);
            std::vector<float4x4> matrices(skeleton.matrix_count());
            animation::to_skinning(skeleton, pose, matrices);
            const std::vector<float3> ours =
                skinned(theatre.models.figure(cast.bodies[0].figures[0]), matrices, skeleton.bindings.size());
            std::vector<float3> theirs =
                Reference{document, document.root()["animations"].at(animations.empty() ? clip : animations[clip]),
                          seconds}
                    .vertices();
            for (float3& point : theirs)
                point = point * skeleton.rest[2 * skeleton.joint_count()].x +
                        float3(skeleton.rest[skeleton.joint_count()].xyz);
            // Every model is about 1.75 m tall by now.
            EXPECT_LT(max(farthest_from(ours, theirs), farthest_from(theirs, ours)), 0.003f)
                << "clip " << clip << " at " << seconds;
        };
        EXPECT_TRUE(import::gltf::with_document(models / name, [&](Document& document) {
            for (std::uint32_t clip = 0; clip < cast.clips.size(); ++clip) {
                for (const float share : {0.137f, 0.42f, 0.83f})
                    compare(document, clip, share * cast.clips[clip].seconds);
            }
        }));
    }

    static float farthest_from(std::span<const float3> points, std::span<const float3> others) {
        float farthest = 0;
        for (const float3 point : points.first(std::min<std::size_t>(points.size(), 600))) {
            float nearest = 1e9f;
            for (const float3 other : others) nearest = min(nearest, distance(point, other));
            farthest = max(farthest, nearest);
        }
        return farthest;
    }

    jobs::Scheduler scheduler{2};
    TemporaryFolder folder;
    CapturedLog log;
    std::filesystem::path models;
};

TEST_F(Samples, SkinsMorphsAndAllInterpolationsMatchTheSpecification) {
    for (const std::string name :
         {"InterpolationTest", "RiggedSimple", "BoxAnimated", "AnimatedMorphCube", "CesiumMilkTruck"})
        expect_like_the_reference("khronos/" + name + "/glTF-Binary/" + name + ".glb");
    expect_like_the_reference("khronos/Fox/glTF-Binary/Fox.glb");
    expect_like_the_reference("khronos/SimpleSkin/glTF-Embedded/SimpleSkin.gltf");
    expect_like_the_reference("khronos/RiggedSimple/glTF-Draco/RiggedSimple.gltf");
    expect_like_the_reference("khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf");
    for (const auto& entry : std::filesystem::recursive_directory_iterator{models / "asset-generator"}) {
        if (!entry.path().stem().native().starts_with("Animation_") || entry.path().extension() != ".gltf") continue;
        if (read_file(entry.path()).contains("\"animations\"")) expect_like_the_reference(entry.path());
    }
}

TEST_F(Samples, NamesGiveClipsTheirRolesAndTexturesComeWithThePerson) {
    Theatre theatre{cook_with({.people = {models / "kits/kaykit-characters/Mage.glb"}})};
    const std::span clips = theatre.models.cast().clips;
    for (const format::Role role :
         {format::Role::idle, format::Role::dodge_left, format::Role::dodge_right, format::Role::get_up})
        EXPECT_EQ(std::ranges::count(clips, role, &format::ClipInfo::role), 1) << int(role);
    const auto moves = std::ranges::equal_range(clips, format::Role::move, {}, &format::ClipInfo::role);
    ASSERT_EQ(moves.size(), 5u);
    EXPECT_GT(moves.back().speed, 2 * moves.front().speed);

    std::uint32_t width = 0;
    do {
        theatre.streamer.grant();
        jobs::Builder chain;
        chain.wait_for(theatre.streamer.loads());
        theatre.streamer.update(chain, std::array{world::Observer{}});
        scheduler.run_until(chain.finish(), jobs::Priority::background);
        theatre.run_frame();
        for (const scene::TextureChange& change : theatre.snapshot.changes.textures)
            std::memcpy(&width, change.image.data(), sizeof width);
    } while (theatre.streamer.progress() != world::Progress::settled);
    EXPECT_EQ(width, theatre.world.manifest().textures[0].header.width);
}

TEST_F(Samples, ACarsWheelsAreFoundAndStandOnTheGround) {
    const Theatre theatre{cook_with({.cars = {models / "khronos/CesiumMilkTruck/glTF-Binary/CesiumMilkTruck.glb",
                                              models / "kits/kaykit-city-builder-bits/car_taxi.gltf",
                                              models / "kits/kenney-racing/vehicle-truck-red.glb"}})};
    ASSERT_EQ(theatre.models.cars().size(), 3u);
    for (const format::CarModel& car : theatre.models.cast().cars) {
        EXPECT_FALSE(std::ranges::contains(car.wheels, format::kNoFigure));
        for (std::size_t wheel = 0; const float3 hub : car.shape.hubs) {
            EXPECT_NEAR(hub.y, car.shape.wheel_radius, 0.02);
            EXPECT_GT(hub.x * (wheel % 2 == 0 ? 1 : -1), 0.5);
            EXPECT_GT(hub.z * (wheel++ < 2 ? 1 : -1), 0.8);
        }
    }
}

}  // namespace
}  // namespace sprawl::test
