// The components that the engine itself acts on, and their events. A component is a described struct of plain data.
#pragma once

#include <sprawl/physics/proxy.h>
#include <sprawl/reflect/describe.h>

namespace sprawl::entity {

using reflection::entity_id;
using reflection::EntityId;

/// The scene::Instance::stable_id of its meshes. It lies above those of people, cars and doors, and one pair of
/// entities in a million shares it.
[[nodiscard]] constexpr std::uint32_t instance_id_of(EntityId id) {
    return 0xf00000 + std::uint32_t(std::to_underlying(id) % 0xfff00);
}

/// Puts an entity somewhere, through whatever is in the way.
struct MoveTo {
    WorldPosition position{};
    Quat rotation{};
};

/// Every entity has one.
struct Transform {
    void move(const MoveTo& to) { *this = {to.position, to.rotation}; }
    [[nodiscard]] bool operator==(const Transform& other) const {
        const auto lanes = [](Quat turn) { return float4{turn.x, turn.y, turn.z, turn.w}; };
        return position == other.position && lanes(rotation) == lanes(other.rotation);
    }

    WorldPosition position{};
    Quat rotation{};
};

inline void describe(reflection::Description<Transform>& type) {
    type.name("Transform").category("Place").handler<&Transform::move>();
    type.property("position", &Transform::position).property("rotation", &Transform::rotation);
}

/// A far entity has no body, and none of the parts that are details. Systems may do less for it too.
enum class Detail : std::uint8_t { near, far };

/// Every entity has one. It turns near within `near_distance` of the focus, and far beyond a quarter more.
struct Lod {
    float near_distance = 100;
    Detail level = Detail::near;
};

inline void describe(reflection::Description<Lod>& type) {
    type.name("Lod").category("Detail").property("near_distance", &Lod::near_distance);
}

/// All that logic knows of an appearance. Every template with appearances has one.
struct Visual {
    bool is_shown = true;
    float scale = 1;
};

inline void describe(reflection::Description<Visual>& type) {
    type.name("Visual").category("Look").property("is_shown", &Visual::is_shown).property("scale", &Visual::scale);
}

/// All but the box stand upright, and are as wide as `size.x`.
enum class Form : std::uint8_t { box, sphere, cylinder, capsule };

inline void describe(reflection::Description<Form>& type) {
    type.name("Form").enumerator("box", Form::box).enumerator("sphere", Form::sphere);
    type.enumerator("cylinder", Form::cylinder).enumerator("capsule", Form::capsule);
}

/// Physics moves the Transform of a dynamic body. A kinematic one follows its Transform, and pushes others aside.
enum class Motion : std::uint8_t { fixed, kinematic, dynamic };

inline void describe(reflection::Description<Motion>& type) {
    type.name("Motion").enumerator("fixed", Motion::fixed).enumerator("kinematic", Motion::kinematic);
    type.enumerator("dynamic", Motion::dynamic);
}

struct Push {
    float3 impulse{};  ///< In N·s.
};

/// An entity gets this when its body begins to touch another, or strikes it anew.
struct Touch {
    EntityId other = EntityId::none;  ///< If the other body is an entity's.
    physics::Touched body;
    WorldPosition position{};
    float3 normal{};  ///< Towards the other.
    float speed = 0;
    float impulse = 0;
};

/// A rigid body, for as long as the entity is attached, near and solid. It is made anew when its shape or its
/// motion is changed.
struct Body {
    void push(const Push& event) { impulse += event.impulse; }

    Form form = Form::box;
    float3 size{1.0f, 1.0f, 1.0f};
    float3 centre{};
    Motion motion = Motion::dynamic;
    float mass = 10;
    float friction = 0.6f;
    float restitution = 0;
    bool is_solid = true;
    float3 velocity{};  ///< As the last step left it, and as a new body starts.
    float3 spin{};

    // The engine's own.
    physics::ProxyId proxy = physics::ProxyId::none;
    bool was_refused = false;
    std::uint32_t build = 0;  ///< A hash of what the proxy was made from.
    Transform known{};        ///< To physics. A Transform that differs was set by logic.
    float3 impulse{};
};

inline void describe(reflection::Description<Body>& type) {
    using reflection::Editable;
    type.name("Body").handler<&Body::push>();
    type.category("Shape").property("form", &Body::form).property("size", &Body::size);
    type.property("centre", &Body::centre).property("is_solid", &Body::is_solid);
    type.category("Motion").property("motion", &Body::motion).property("mass", &Body::mass);
    type.property("friction", &Body::friction).property("restitution", &Body::restitution);
    type.property("velocity", &Body::velocity, Editable::no).property("spin", &Body::spin, Editable::no);
}

}  // namespace sprawl::entity
