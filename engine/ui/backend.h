#pragma once

#include <sprawl/core/result.h>
#include <sprawl/ui/paint.h>

namespace sprawl::ui {

constexpr uint kMaxViewportSide = 16384;

/// Where in a target a movie is drawn. Nothing outside it is touched.
struct Viewport {
    int2 corner{};
    uint2 size{};
    Affine placement{};  ///< From the movie's coordinates to pixels from the corner.
    float4 background{};

    /// The largest one of the movie's shape that fits in the middle of a rectangle.
    [[nodiscard]] static Viewport fitting(float2 movie_size, uint2 room, int2 room_corner = {});

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

/// One snapshot in one viewport, sorted into tiles, for one dispatch. detail/tile_format.h lays it out.
struct Batch {
    /// Where each array starts in `words`. The draws' own data comes first.
    struct Layout {
        uint tiles = 0, items = 0, draws = 0, edges = 0;
    };

    std::uint64_t serial = 0;  ///< The same only while all the rest is.
    Viewport viewport;
    uint tile_count = 0;
    Layout layout;
    Vector<uint> words{memory::pools::ui};
    Vector<Shared<const Bitmap>> bitmaps{memory::pools::ui};
};

/// What a Scene draws through: into one target, which the back end knows.
/// Threads: one job at a time records, on any worker; submit() is for the render side.
class Backend {
public:
    virtual ~Backend() = default;

    /// Forgets the last scene.
    [[nodiscard]] virtual Result<> begin() = 0;
    /// Over those before it. The batch does not change while it is held.
    [[nodiscard]] virtual Result<> draw(const Shared<const Batch>& batch) = 0;
    [[nodiscard]] virtual Result<> end() = 0;
    [[nodiscard]] virtual Result<> submit() = 0;
};

/// Records into memory, and touches no device until submit() replays it into another back end.
/// Threads: as any Backend.
class SoftwareList final : public Backend {
public:
    /// The destination outlives it.
    explicit SoftwareList(Backend& destination) : destination_{destination} {}

    [[nodiscard]] Result<> begin() override;
    [[nodiscard]] Result<> draw(const Shared<const Batch>& batch) override;
    [[nodiscard]] Result<> end() override { return {}; }
    [[nodiscard]] Result<> submit() override;

private:
    Backend& destination_;
    Vector<Shared<const Batch>> batches_{memory::pools::ui};
};

}  // namespace sprawl::ui
