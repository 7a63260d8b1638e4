#include "pose_folder.h"

#include "text_file.h"
#include "view_options.h"

#include <sprawl/core/hash.h>

#include <format>

namespace sprawl::cli {
namespace {

constexpr int kPoseRecordVersion = 1;

std::string hash_of_parts(const world::World& world) {
    std::uint64_t hash = 0;
    for (const format::Part& part : world.loader().table().parts) hash = hash_combine(hash, part.checksum);
    return std::format("{:016x}", hash);
}

/// Null if there is none.
const Json& member_of(const Json& json, const std::string& key) {
    static const Json nothing;
    return json.contains(key) ? json[key] : nothing;
}

}  // namespace

PoseFolder::PoseFolder(std::filesystem::path folder, PictureFormat format, std::vector<render::Layer> layers,
                       const world::World& world, Json options)
    : folder_{std::move(folder)},
      format_{format},
      layers_{std::move(layers)},
      world_hash_{hash_of_parts(world)},
      options_(std::move(options)) {}

std::filesystem::path PoseFolder::path_of(const Pose& pose, render::Layer layer) const {
    return folder_ / (pose.name + '.' + render::kLayerNames[std::to_underlying(layer)] + '.' +
                      kPictureFormatNames[std::to_underlying(format_)]);
}

std::filesystem::path PoseFolder::record_of(const Pose& pose) const { return folder_ / (pose.name + ".camera.json"); }

Json PoseFolder::source_of(const Pose& pose) const {
    const Metres3 eye = to_metres(pose.eye);
    Json source{{"world", world_hash_},
                {"options", options_},
                {"eye", {eye.x, eye.y, eye.z}},
                {"direction", {pose.direction.x, pose.direction.y, pose.direction.z}}};
    if (pose.hour) source["hour"] = *pose.hour;
    if (pose.weather) source["weather"] = kWeatherNames[std::to_underlying(*pose.weather)];
    return source;
}

bool PoseFolder::has(const Pose& pose) const {
    const Json record = Json::parse(read_text_file(record_of(pose), 1_MB).value_or(""), nullptr, false);
    const auto is_whole = [&](render::Layer layer) {
        const std::filesystem::path path = path_of(pose, layer);
        std::error_code error;
        const std::uintmax_t bytes = std::filesystem::file_size(path, error);
        return !error && member_of(member_of(record, "files"), path.filename()) == bytes;
    };
    return member_of(record, "version") == kPoseRecordVersion && member_of(record, "made_from") == source_of(pose) &&
           member_of(record, "failed_parts") == 0 && std::ranges::all_of(layers_, is_whole);
}

Result<> PoseFolder::write(const Pose& pose, const Json& about, app::Engine& engine) const {
    const cook::OutputFile record_file = SPRAWL_TRY(cook::OutputFile::create(record_of(pose)));
    std::error_code error;
    std::filesystem::remove(record_file.path(), error);
    if (error) return fail(ErrorCode::io, record_of(pose).native(), ": cannot replace: ", error.message());

    Json record{{"version", kPoseRecordVersion}};
    record.update(about);
    for (const render::Layer layer : layers_) {
        const std::filesystem::path path = path_of(pose, layer);
        const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));
        SPRAWL_TRY(write_picture(file, format_, layer, engine.read(layer)));
        record["files"][path.filename().native()] = file.file().size();
    }
    record["failed_parts"] = engine.streamer().counts().failed_parts;
    record["made_from"] = source_of(pose);
    const std::string text = record.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    SPRAWL_TRY(record_file.file().write(0, std::as_bytes(std::span{text})));
    return record_file.commit();
}

}  // namespace sprawl::cli
