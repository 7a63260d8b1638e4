#include <sprawl/core/assert.h>
#include <sprawl/core/hash.h>
#include <sprawl/ui/tree.h>

namespace sprawl::ui {

using detail::kPageBits;
using detail::kPageSlots;

Tree::Tree() {
    links_.emplace_back();
    std::ignore = change(kRoot.index);
}

Node& Tree::change(uint index) {
    const uint page = index / kPageSlots;
    if (page == is_page_changed_.size()) {
        is_page_changed_.push_back(false);
        pages_.emplace_back();
    }
    if (!std::exchange(is_page_changed_[page], true)) changed_pages_.push_back(page);
    return pages_[page][index % kPageSlots];
}

bool Tree::has(Element element) const {
    return element.index < links_.size() && links_[element.index].generation == element.generation;
}

Element Tree::at(uint index) const {
    return index < links_.size() ? Element{index, links_[index].generation} : Element{};
}

Element Tree::parent_of(Element element) const { return has(element) ? at(links_[element.index].parent) : Element{}; }

const Node& Tree::operator[](Element element) const {
    [[clang::no_destroy]] static const Node kGone{.is_visible = false};
    return has(element) ? node_at(element.index) : kGone;
}

Element Tree::find(std::string_view name) const {
    const auto found = names_.find(hash_name(name));
    return found == names_.end() ? Element{} : found->second;
}

Element Tree::add(Element parent, Shared<const Content> content, std::string_view name) {
    if (!has(parent)) return {};
    SPRAWL_CHECK(links_[parent.index].depth < kMaxDepth, "a movie's elements are nested too deeply");
    if (unused_.empty()) {
        unused_.push_back(uint(links_.size()));
        links_.emplace_back();
    }
    const uint index = unused_.back();
    unused_.pop_back();
    change(index).content = std::move(content);

    Links& links = links_[index];
    links.parent = parent.index;
    links.depth = links_[parent.index].depth + 1;
    const uint before = links.previous_sibling = std::exchange(links_[parent.index].last_child, index);
    (before == kNoNode ? change(parent.index).first_child : change(before).next_sibling) = index;
    if (!name.empty()) names_[links.name = hash_name(name)] = at(index);
    return at(index);
}

void Tree::remove(Element element) {
    if (!has(element) || element == kRoot) return;
    set_blend(element, Blend::over);
    const uint parent = links_[element.index].parent, before = links_[element.index].previous_sibling;
    const uint after = node_at(element.index).next_sibling;
    (before == kNoNode ? change(parent).first_child : change(before).next_sibling) = after;
    (after == kNoNode ? links_[parent].last_child : links_[after].previous_sibling) = before;
    release(element.index);
}

void Tree::release(uint index) {
    for (uint child = node_at(index).first_child; child != kNoNode;)
        release(std::exchange(child, node_at(child).next_sibling));
    if (const auto named = names_.find(links_[index].name); named != names_.end() && named->second.index == index)
        names_.erase(named);
    change(index) = {};
    links_[index] = {.generation = links_[index].generation + 1};
    unused_.push_back(index);
}

void Tree::set_blend(Element element, Blend blend) {
    if (!has(element) || element == kRoot) return;
    const uint parent = links_[element.index].parent;
    links_[parent].masks += uint(blend != Blend::over) - uint(node_at(element.index).blend != Blend::over);
    set(element, &Node::blend, blend);
    set(at(parent), &Node::has_masks, links_[parent].masks > 0);
}

void Tree::set_paint(Element element, Paint paint) {
    const Content* content = (*this)[element].content.get();
    if (content == nullptr) return;
    const float4 *old_colour = std::get_if<float4>(&content->paint), *colour = std::get_if<float4>(&paint);
    if (old_colour == nullptr || colour == nullptr || *old_colour != *colour)
        set_content(element, repainted(*content, std::move(paint)));
}

void Tree::grow(Box& bounds, uint index, const Affine& outer) const {
    const Node& node = node_at(index);
    const Affine map = outer * node.transform;
    if (node.content) bounds.grow(node.content->bounds, map);
    for (uint child = node.first_child; child != kNoNode; child = node_at(child).next_sibling) {
        if (node_at(child).is_visible && node_at(child).blend == Blend::over) grow(bounds, child, map);
    }
}

Box Tree::bounds_of(Element element) const {
    Affine outer;
    for (Element above = parent_of(element); above; above = parent_of(above)) outer = (*this)[above].transform * outer;
    Box bounds;
    if (has(element)) grow(bounds, element.index, outer);
    return bounds;
}

/// `changed` are the numbers of node pages, in rising order, all under `old`.
Shared<const void> Tree::copy_page(const void* old, uint level, std::span<const uint> changed) const {
    if (level == 0) return make_shared_in<detail::NodePage>(memory::pools::ui, pages_[changed[0]]);
    const auto* old_branch = static_cast<const detail::BranchPage*>(old);
    const auto branch = make_shared_in<detail::BranchPage>(memory::pools::ui);
    for (uint slot = 0; slot < kPageSlots; ++slot) {
        const auto is_in_slot = [&](uint page) { return (page >> (level - 1) * kPageBits) % kPageSlots == slot; };
        const auto count = std::size_t(std::ranges::find_if_not(changed, is_in_slot) - changed.begin());
        if (count > 0) {
            (*branch)[slot] =
                copy_page(old_branch ? (*old_branch)[slot].get() : nullptr, level - 1, changed.first(count));
            changed = changed.subspan(count);
        } else if (old_branch != nullptr) {
            (*branch)[slot] = (*old_branch)[slot];
        }
    }
    return branch;
}

const detail::Pages& Tree::capture() {
    if (!has_changed()) return captured_;
    for (; (is_page_changed_.size() - 1) >> captured_.branch_levels * kPageBits != 0; ++captured_.branch_levels)
        captured_.root = make_shared_in<detail::BranchPage>(memory::pools::ui, detail::BranchPage{captured_.root});
    std::ranges::sort(changed_pages_);
    captured_.root =
        copy_page(captured_.root.get(), captured_.branch_levels, {changed_pages_.data(), changed_pages_.size()});
    for (const uint page : changed_pages_) is_page_changed_[page] = false;
    changed_pages_.clear();
    return captured_;
}

}  // namespace sprawl::ui
