#pragma once

#include <sprawl/cast/detail/roster.h>
#include <sprawl/cast/detail/shown.h>
#include <sprawl/cast/system.h>

namespace sprawl::cast::detail {

/// The doors within the people's reach. One that has come to rest sleeps.
class Doors {
public:
    Doors(std::optional<scene::GeometryId> leaf, scene::Scene& scene);
    Doors(const Doors&) = delete;
    ~Doors() { clear(); }

    /// A source may be null.
    void update(std::span<Source* const> sources, const Request& request, float seconds, Counts& counts);
    void clear();

private:
    struct Member {
        Door door;
        float opened = 0;  ///< From 0 to 1.
        ShownInstance instance;
    };

    std::optional<scene::GeometryId> leaf_;
    scene::Scene& scene_;
    Roster<Member> roster_;
};

}  // namespace sprawl::cast::detail
