#pragma once

#include <sprawl/world/detail/payload.h>
#include <sprawl/world/world.h>

#include <limits>
#include <optional>

namespace sprawl::world::detail {

/// Parts on their way from the file to the scene: the most urgent first, and only as many at once as there is room for.
class Transfers {
public:
    static constexpr double kOverdue = std::numeric_limits<double>::lowest();

    struct Load {
        format::PartName name;
        resource::Token<Payload> token;
        std::size_t bytes;
    };

    explicit Transfers(World& world);

    /// The lower the deadline, the sooner. The part must not be on its way already.
    void want(format::PartName name, double deadline);
    /// Does nothing unless the part is on its way.
    void cancel(format::PartName name);

    /// Starts loads for as long as all those under way fit in `room` bytes. If `at_least_one`, a load that does not fit
    /// may go alone. Returns whether it started any.
    bool start(std::size_t room, bool at_least_one);
    /// The oldest load that has finished. Its bytes stay counted until forget_taken().
    [[nodiscard]] std::optional<Load> take_finished();
    void forget_taken() { taken_bytes_ = 0; }

    [[nodiscard]] std::span<const Load> under_way() const { return loads_; }
    [[nodiscard]] bool is_idle() const { return waiting_.empty() && loads_.empty(); }

private:
    static constexpr std::size_t kMaxLoads = 64;

    enum class Stage : std::uint8_t { idle, waiting, cancelled, loading };  // A cancelled part is still in the heap.

    struct Waiting {
        double deadline;
        std::uint32_t part;  ///< Index into the table.

        friend auto operator<=>(const Waiting&, const Waiting&) = default;
    };

    [[nodiscard]] std::uint32_t index_of(format::PartName name) const;

    World& world_;
    std::span<const format::Part> parts_;
    Vector<Stage> stages_;
    Vector<Waiting> waiting_{memory::pools::streaming};  ///< A heap.
    StaticVector<Load, kMaxLoads> loads_;
    std::size_t taken_bytes_ = 0;
};

}  // namespace sprawl::world::detail
