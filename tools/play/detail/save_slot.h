#pragma once

#include <sprawl/entity/save_files.h>
#include <sprawl/game/game.h>

#include <string>

namespace sprawl::play {

/// The one file that a game saves to and loads from. No frame waits for it, and the log says how each went.
/// Threads: the main thread.
class SaveSlot {
public:
    SaveSlot(game::Game& game, std::string path) : game_{game}, path_{std::move(path)} {}

    /// Between frames: starts what the input asks for, and ends what is ready. Gives a word on that, for the player.
    std::string_view serve(const app::Input& input);
    [[nodiscard]] Result<> load_now();
    /// Waits for a save that is being written.
    void finish();

private:
    [[nodiscard]] Result<> take_read();
    [[nodiscard]] Result<> take_written();

    game::Game& game_;
    std::string path_;
    entity::OldFile old_file_ = entity::OldFile::kept;  ///< Until this game has loaded or written it.
    entity::SaveFiles files_;
    std::optional<jobs::Future<>> written_;
    std::optional<jobs::Future<Shared<const entity::Save>>> read_;
};

}  // namespace sprawl::play
