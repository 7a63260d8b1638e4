#pragma once

#include <sprawl/cast/models.h>
#include <sprawl/world/streamer.h>

namespace sprawl::cast::detail {

/// Keeps every mesh of the cast in a scene, with its textures.
class Figures {
public:
    Figures(const Models& models, world::Streamer& streamer, scene::Scene& scene);
    Figures(const Figures&) = delete;
    ~Figures();

    /// Nothing for kNoFigure, or if the scene had no room.
    [[nodiscard]] std::optional<scene::GeometryId> operator[](std::uint32_t figure) const {
        return figure < ids_.size() ? ids_[figure] : std::nullopt;
    }

private:
    scene::Scene& scene_;
    Vector<std::optional<scene::GeometryId>> ids_{memory::pools::animation};
};

}  // namespace sprawl::cast::detail
