#pragma once

#include <sprawl/ui/snapshot.h>

namespace sprawl::ui {

/// Names an element of one movie. Once that is removed, calls with it do nothing.
struct Element {
    uint index = kNoNode;
    uint generation = 0;

    explicit operator bool() const { return index != kNoNode; }
    friend bool operator==(Element, Element) = default;
};

constexpr Element kRoot{0, 0};

/// The elements of a movie. Later children lie over earlier ones. Threads: as its Movie.
class Tree {
public:
    static constexpr uint kMaxDepth = 256;

    Tree();

    /// Gives none if the parent is gone. A name need not be unique: find() gives the element that had it last.
    Element add(Element parent, Shared<const Content> content = {}, std::string_view name = {});
    /// With all its children. The root stays.
    void remove(Element element);

    [[nodiscard]] bool has(Element element) const;
    [[nodiscard]] Element find(std::string_view name) const;
    /// One that is gone is invisible and empty.
    [[nodiscard]] const Node& operator[](Element element) const;
    /// By a node's links.
    [[nodiscard]] Element at(uint index) const;
    [[nodiscard]] Element parent_of(Element element) const;
    /// Round its content and its visible children, in the movie's coordinates.
    [[nodiscard]] Box bounds_of(Element element) const;

    // A value that is there already changes nothing.
    void set_content(Element element, Shared<const Content> content) {
        set(element, &Node::content, std::move(content));
    }
    void set_transform(Element element, const Affine& transform) { set(element, &Node::transform, transform); }
    /// It fades the element and its children as one picture.
    void set_opacity(Element element, float opacity) { set(element, &Node::opacity, saturate(opacity)); }
    void set_visible(Element element, bool is_visible) { set(element, &Node::is_visible, is_visible); }
    void set_blend(Element element, Blend blend);
    void set_paint(Element element, Paint paint);

private:
    friend class Movie;

    struct Links {
        uint generation = 0;
        uint parent = kNoNode;
        uint last_child = kNoNode;
        uint previous_sibling = kNoNode;
        uint depth = 0;
        uint masks = 0;
        std::uint64_t name = 0;
    };

    template <class T>
    void set(Element element, T Node::* field, T value) {
        if (has(element) && node_at(element.index).*field != value) change(element.index).*field = std::move(value);
    }
    [[nodiscard]] const Node& node_at(uint index) const {
        return pages_[index / detail::kPageSlots][index % detail::kPageSlots];
    }
    [[nodiscard]] Node& change(uint index);
    void release(uint index);
    void grow(Box& bounds, uint index, const Affine& outer) const;

    [[nodiscard]] bool has_changed() const { return !changed_pages_.empty(); }
    /// Takes time for what has changed since the last call, and none for the rest.
    [[nodiscard]] const detail::Pages& capture();
    [[nodiscard]] Shared<const void> copy_page(const void* old, uint level, std::span<const uint> changed) const;

    Vector<detail::NodePage> pages_{memory::pools::ui};
    Vector<Links> links_{memory::pools::ui};
    Vector<uint> unused_{memory::pools::ui};
    HashMap<std::uint64_t, Element> names_{memory::pools::ui};
    Vector<uint> changed_pages_{memory::pools::ui};
    Vector<bool> is_page_changed_{memory::pools::ui};
    detail::Pages captured_;
};

}  // namespace sprawl::ui
