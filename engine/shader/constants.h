#pragma once

#include <sprawl/core/assert.h>
#include <sprawl/shader/detail/constant_layout.h>

#include <span>

namespace sprawl::shader {

/// A part of some Constants: all of them, a member or an element. Ownership: they outlive it.
template <class T, Layout kLayout>
class ConstantsPart {
public:
    ConstantsPart(std::byte* bytes, bool& is_dirty) : bytes_{bytes}, is_dirty_{is_dirty} {}

    void set(const T& value) const {
        Placed::write(bytes_, value);
        is_dirty_ = true;
    }

    template <auto Member>
    [[nodiscard]] auto at() const {
        using Type = std::remove_reference_t<decltype(std::declval<T&>().*Member)>;
        constexpr uint kOffset = Placed::kOffsets[detail::index_of(Member)];
        return ConstantsPart<Type, kLayout>{bytes_ + kOffset, is_dirty_};
    }

    template <auto Member, class Owner = T>
    void set(const std::remove_reference_t<decltype(std::declval<Owner&>().*Member)>& value) const {
        at<Member>().set(value);
    }

    [[nodiscard]] auto operator[](std::size_t index) const
        requires std::is_array_v<T>
    {
        SPRAWL_CHECK(index < std::extent_v<T>, "an array of constants has no such element");
        return ConstantsPart<std::remove_extent_t<T>, kLayout>{bytes_ + index * Placed::kStride, is_dirty_};
    }

private:
    using Placed = detail::Placed<T, kLayout>;

    std::byte* bytes_;
    bool& is_dirty_;
};

/// The bytes of a ConstantBuffer<T, kLayout>, as the GPU reads them. Each setter compiles to a store at a fixed offset.
/// gpu::Constants adds the GPU's copy. Threads: one job at a time.
///
///     constants.set<&Scene::exposure>(1.5f);
///     constants.at<&Scene::lights>()[2].set<&Light::colour>({1, 0, 0});
template <class T, Layout kLayout = Layout::std140>
class Constants {
public:
    explicit Constants(const T& value = {}) { set(value); }

    void set(const T& value) { whole().set(value); }
    template <auto Member>
    void set(const std::remove_reference_t<decltype(std::declval<T&>().*Member)>& value) {
        at<Member>().set(value);
    }
    template <auto Member>
    [[nodiscard]] auto at() {
        return whole().template at<Member>();
    }

    /// As a shader on the CPU takes it.
    [[nodiscard]] T get() const {
        T value{};
        Placed::read(bytes_, value);
        return value;
    }

    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }
    /// Whether anything has been set since mark_clean().
    [[nodiscard]] bool is_dirty() const { return is_dirty_; }
    void mark_clean() { is_dirty_ = false; }

private:
    using Placed = detail::Placed<T, kLayout>;
    static_assert(Placed::kBytes <= 16384, "Vulkan promises only 16 KiB for a constant buffer; use a Buffer");

    ConstantsPart<T, kLayout> whole() { return {bytes_, is_dirty_}; }

    alignas(16) std::byte bytes_[detail::rounded_up(Placed::kBytes, 16)]{};
    bool is_dirty_ = true;
};

}  // namespace sprawl::shader
