#pragma once

#include <sprawl/editor/editor.h>
#include <sprawl/remote/session.h>

namespace sprawl::editor {

/// The engine that the remote session controls. Threads: the main thread, between frames.
/// Ownership: the host, the session and the server outlive it.
class Preview {
public:
    Preview(const Host& host, remote::Session& session, remote::Server& server, const Options& options)
        : host_{host}, session_{session}, server_{server}, environment_{options.environment}, lens_{options.lens} {}
    ~Preview() { session_.detach(); }

    /// Opens the file afresh, and loads what the view shows. With no game, `quests` are active, so that their nodes can
    /// be seen. After a failure, no frame may run until a call succeeds.
    [[nodiscard]] Result<> open(const std::string& path, bool plays, std::span<const std::string> quests);

    [[nodiscard]] bool is_playing() const { return is_playing_; }
    /// How many times it has been opened.
    [[nodiscard]] std::uint64_t stage() const { return stage_; }
    /// `device`, `software`, `pixels`, `quality`, `hour` and `weather`.
    [[nodiscard]] remote::Json describe() const;

private:
    const Host& host_;
    remote::Session& session_;
    remote::Server& server_;
    scene::Environment environment_;
    scene::Lens lens_;
    render::Settings settings_;
    std::uint64_t most_pixels_ = 0;
    Unique<app::Engine> engine_;
    bool is_attached_ = false;
    bool is_playing_ = false;
    std::uint64_t stage_ = 0;
};

}  // namespace sprawl::editor
