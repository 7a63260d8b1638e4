#pragma once

#include <sprawl/physics/detail/proxies.h>

namespace sprawl::physics::detail {

/// Hears of Jolt's contacts, lets bodies yield, and lists what a game should know.
class ContactList final : public JPH::ContactListener {
public:
    ContactList(const Limits& limits, const JPH::PhysicsSystem& jolt, const WorldPosition& origin);

    /// After an update.
    void put_in_order();
    [[nodiscard]] std::span<const Contact> listed() const { return listed_; }

    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;

private:
    struct Heard {
        std::uint64_t pair;
        Contact contact;
    };

    void hear(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
              JPH::ContactSettings& settings, bool is_added);

    const JPH::PhysicsSystem& jolt_;
    const WorldPosition& origin_;
    Vector<Heard> heard_;
    std::atomic<std::size_t> heard_count_{0};
    Vector<Contact> listed_;
};

}  // namespace sprawl::physics::detail
