#include "command.h"
#include "graph_file.h"
#include "noted_options.h"
#include "pose_folder.h"
#include "view_options.h"

#include <sprawl/app/views.h>
#include <sprawl/picture/camera_json.h>
#include <sprawl/trace/log.h>

namespace sprawl::cli {
namespace {

using render::Layer;

struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;
};

Result<Shard> parse_shard(std::string_view text) {
    constexpr std::uint64_t kMostShards = 1'000'000'000;
    const std::size_t slash = text.find('/');
    const auto count = parse_whole_number(slash == text.npos ? "" : text.substr(slash + 1), 1, kMostShards);
    const auto index = parse_whole_number(text.substr(0, slash), 0, count.value_or(1) - 1);
    if (count && index) return Shard{*index, *count};
    return fail(ErrorCode::bad_input, "expected I/N with I from 0 to N - 1, not '", text, "'");
}

class RenderCommand final : public Command {
public:
    void declare(Options& options) override {
        picture_options_.declare(options, [this](Options& noted) {
            view_.declare(noted);
            noted.number({"--fov", "DEG", "The vertical field of view (default: 60)"}, fov_degrees_, 0.1, 170);
            noted.whole_number({"--frames", "N", "Frames that settle before the capture (default: 16)"}, frames_, 0,
                               10'000);
        });
        options.text({"-o,--output", "FILE", "A .png or .npy file; with --poses, a folder", Occurs::once}, output_);
        options.numbers({"--eye", "X,Y,Z", "Where the camera is (default: it frames the world)"}, eye_, 3);
        options.numbers({"--look", "X,Y,Z", "The point that it looks at"}, look_, 3);
        options.custom({"--layer", "NAME",
                        "color (default), hdr, depth, normal, albedo, roughness, motion, reflections, kind or instance",
                        Occurs::any_number},
                       [this](std::string_view text) { return add_layer(text); });
        options.text({"--poses", "FILE", R"(A JSON list of {"name":, "eye": [x,y,z], "look": [x,y,z]})"}, poses_);
        options.text(GraphFile::kOption, graph_);
        options.parsed({"--shard", "I/N", "Render every Nth pose, from the Ith; I counts from 0"}, shard_, parse_shard);
        options.parsed({"--format", "png|npy", "Of the files of --poses (default: png)"}, format_,
                       parse_picture_format);
    }

    Result<> check_usage() const override {
        const auto wrong = [](const auto&... cause) { return fail(ErrorCode::bad_input, cause...); };
        if (eye_.empty() != look_.empty()) return wrong("--eye and --look go together");
        if (poses_) return eye_.empty() ? Result<>{} : wrong("give either --poses or --eye and --look");
        if (shard_) return wrong("--shard needs --poses");
        if (layers_.size() > 1) return wrong("a file holds one layer; for several, use --poses");
        if (!eye_.empty()) SPRAWL_TRY(cook::in(make_pose(eye_, look_), "--eye"));
        const PictureFormat format = SPRAWL_TRY(picture_format_of(output_));
        if (format_ && *format_ != format) return wrong("--format disagrees with '", output_, "'");
        return {};
    }

    Result<> run(Output& output) override {
        if (layers_.empty()) layers_.push_back(Layer::color);
        return view_.with_engine([&](app::Engine& engine) -> Result<> {
            const GraphFile graph = SPRAWL_TRY(GraphFile::create(graph_));
            SPRAWL_TRY(poses_ ? render_poses(engine, output) : render_one(engine, output));
            output.json["failed_parts"] = engine.streamer().counts().failed_parts;
            return graph.write(engine);
        });
    }

private:
    Result<> add_layer(std::string_view name) {
        const auto layer = Layer(SPRAWL_TRY(parse_choice(name, render::kLayerNames)));
        if (!std::ranges::contains(layers_, layer)) layers_.push_back(layer);
        return {};
    }

    Result<> start(app::Engine& engine, Json& json) {
        const render::Settings settings = view_.settings();
        SPRAWL_TRY(engine.start_device(view_.device_options()));
        SPRAWL_TRY(engine.start_renderer(settings));
        if (view_.has_hud(false)) hud_ = SPRAWL_TRY(view_.ui().add_hud(engine));
        json["device"] = engine.device()->name();
        json["size"] = {settings.size.x, settings.size.y};
        for (uint kind = 0; kind < format::kSurfaceKindCount; ++kind)
            json["legend"][format::kSurfaceKindNames[kind]] = kind;
        return {};
    }

    /// With no pose, it frames the world.
    scene::Camera camera_for(const app::Engine& engine, const std::optional<Pose>& pose) const {
        const Aabb& bounds = engine.world().manifest().summary.bounds;
        const float fov = radians(float(fov_degrees_));
        return pose ? scene::Camera{pose->eye, scene::looking_along(pose->direction), fov, app::near_plane_for(bounds)}
                    : app::framing_camera(bounds, fov, scene::aspect_ratio(view_.settings().size));
    }

    Result<> draw(app::Engine& engine, const std::optional<Pose>& pose) const {
        const render::Settings settings = view_.settings();
        const scene::Camera camera = camera_for(engine, pose);
        scene::Environment environment = view_.environment();
        if (pose) {
            environment.hour = pose->hour.value_or(environment.hour);
            environment.weather = pose->weather.value_or(environment.weather);
        }
        if (hud_ != nullptr) hud_->read(camera);
        return engine.run_still(view_.with_view({.camera = camera,
                                                 .distance_scale = engine.distance_scale(camera, settings, !pose),
                                                 .environment = environment,
                                                 .layers = layers_}),
                                std::uint32_t(frames_));
    }

    Result<> render_one(app::Engine& engine, Output& output) {
        const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(output_));
        SPRAWL_TRY(start(engine, output.json));
        const std::optional<Pose> pose = eye_.empty() ? std::nullopt : std::optional{*make_pose(eye_, look_)};
        picture::add_matrices(output.json, camera_for(engine, pose), view_.settings().size);
        SPRAWL_TRY(draw(engine, pose));
        SPRAWL_TRY(write_picture(file, *picture_format_of(output_), layers_[0], engine.read(layers_[0])));
        output.json["files"] = {output_};
        output.text = output_ + '\n';
        return {};
    }

    Result<> render_poses(app::Engine& engine, Output& output) {
        const std::vector<Pose> poses = SPRAWL_TRY(read_poses_file(*poses_));
        SPRAWL_TRY(prepare_folder(output_));
        const PoseFolder folder{output_, format_.value_or(PictureFormat::png), layers_, engine.world(),
                                SPRAWL_TRY(picture_options_.to_json())};
        SPRAWL_TRY(start(engine, output.json));
        const Json common = output.json;
        output.json["poses"] = Json::array();
        const Shard shard = shard_.value_or(Shard{});
        for (std::size_t index = shard.index; index < poses.size(); index += shard.count) {
            const Pose& pose = poses[index];
            const bool is_kept = folder.has(pose);
            trace::info("Pose ", index + 1, " of ", poses.size(), ": ", pose.name, is_kept ? " is there already" : "");
            Json json{{"name", pose.name}};
            picture::add_matrices(json, camera_for(engine, pose), view_.settings().size);
            if (!is_kept) {
                Json about = json;
                about.update(common);
                SPRAWL_TRY(draw(engine, pose));
                SPRAWL_TRY(folder.write(pose, about, engine));
            }
            json["kept"] = is_kept;
            json["record"] = folder.record_of(pose).native();
            for (const Layer layer : layers_) {
                const std::string path = folder.path_of(pose, layer);
                json["files"].push_back(path);
                output.text += path + '\n';
            }
            output.json["poses"].push_back(std::move(json));
        }
        return {};
    }

    NotedOptions picture_options_;
    ViewOptions view_;
    game::Hud* hud_ = nullptr;
    std::string output_;
    std::vector<double> eye_, look_;
    double fov_degrees_ = 60;
    std::uint64_t frames_ = 16;
    std::vector<Layer> layers_;
    std::optional<std::string> poses_;
    std::optional<std::string> graph_;
    std::optional<Shard> shard_;
    std::optional<PictureFormat> format_;
};

}  // namespace

std::unique_ptr<Command> make_render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace sprawl::cli
