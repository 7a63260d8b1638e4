#pragma once

#include <sprawl/entity/template.h>
#include <sprawl/jobs/future.h>
#include <sprawl/resource/options.h>

namespace sprawl::entity {

/// It is copied, with all that it refers to.
struct SpawnRequest {
    std::string_view template_name;
    Transform place{};
    EntityId id = EntityId::none;
    std::string_view appearance{};    ///< The template's first, if this is empty.
    std::span<const Setting> data{};  ///< Over the template's settings.
    Detail detail = Detail::near;     ///< At first. A far spawn does not wait for the meshes of details.
    resource::Priority priority = resource::Priority::normal;
    bool attaches = true;
    /// What changes in it is kept when it is despawned, is saved, and comes back with the next spawn of this id.
    bool keeps_changes = false;
};

namespace detail {

/// A spawn either happens or is cancelled: whoever sets the flag first decides.
struct Ticket {
    [[nodiscard]] bool claim() { return !is_claimed.test_and_set(); }
    bool refuse(const std::unexpected<Error>& why) { return claim() && outcome.set(why); }

    std::atomic_flag is_claimed;
    jobs::CompletionSource<EntityId> outcome;
};

}  // namespace detail

/// Ready once the entity exists, and is attached if that was asked; or with the reason why it never will. Scripts await
/// it. Dropping it leaves the spawn to go on. Threads: safe from any thread.
class SpawnToken : public jobs::Future<EntityId> {
public:
    explicit SpawnToken(Shared<detail::Ticket> ticket) : Future{ticket->outcome.future()}, ticket_{std::move(ticket)} {}

    /// Returns whether it was in time. Then the token is ready with `cancelled`, and the entity never appears.
    bool cancel() const { return ticket_->refuse(fail(ErrorCode::cancelled, "the spawn was cancelled")); }

private:
    Shared<detail::Ticket> ticket_;
};

}  // namespace sprawl::entity
