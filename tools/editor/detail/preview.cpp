#include <sprawl/editor/detail/preview.h>

namespace sprawl::editor {

Result<> Preview::open(const std::string& path, bool plays, std::span<const std::string> quests) {
    if (std::exchange(is_attached_, false)) environment_ = session_.environment();
    session_.detach();
    if (engine_) {
        SPRAWL_TRY(app::Engine::reopen(engine_, path));
    } else {
        engine_ = SPRAWL_TRY(app::Engine::open(path));
        settings_ = SPRAWL_TRY(host_.start_device(*engine_));
        most_pixels_ = std::uint64_t{settings_.size.x} * settings_.size.y;
    }
    engine_->systems().set_preview(!plays);
    SPRAWL_TRY(host_.start_systems(*engine_));
    game::Game* game = plays ? SPRAWL_TRY(host_.start_game(*engine_, environment_)) : nullptr;
    if (plays) game->set_aspect_ratio(scene::aspect_ratio(settings_.size));
    for (const std::string& quest : quests) SPRAWL_TRY(engine_->streamer().set_quest(quest, !plays));
    SPRAWL_TRY(engine_->start_renderer(settings_));
    SPRAWL_TRY(session_.attach(server_, {engine_.get(), path, game, environment_, &settings_, false, lens_}));
    is_attached_ = true;
    is_playing_ = plays;
    ++stage_;
    return session_.settle();
}

remote::Json Preview::describe() const {
    return {{"device", engine_->device()->name()},
            {"software", engine_->device()->is_software()},
            {"pixels", most_pixels_},
            {"quality", render::kQualityNames[std::to_underlying(settings_.quality)]},
            {"hour", session_.environment().hour},
            {"weather", scene::kWeatherNames[std::to_underlying(session_.environment().weather)]}};
}

}  // namespace sprawl::editor
