// A style or a trim applies to all the figures above it in its group, and in the groups above it there. Read in order,
// those are one run of figures.
#include <sprawl/import/lottie/bodies.h>
#include <sprawl/import/lottie/shapes.h>

namespace sprawl::import::lottie {
namespace {

struct Run {
    std::size_t first, end;

    [[nodiscard]] bool meets(const Run& other) const { return std::max(first, other.first) < std::min(end, other.end); }
};

class Artwork {
public:
    Artwork(Reading& reading, const Json& items) { read_group(reading, items, {}, 0, 0); }

    static void build(const std::shared_ptr<const Artwork>& art, Stage& stage, ui::Clip clip, ui::Element parent,
                      std::size_t group = 0) {
        // The first item lies on top.
        for (const auto& [is_group, index] : art->groups_[group].parts | std::views::reverse) {
            const ui::Element element =
                stage.add(parent, is_group ? art->groups_[index].name : art->styles_[index].name);
            const ui::Track<float>& opacity =
                is_group ? art->groups_[index].motion.opacity : art->styles_[index].style.opacity;
            stage.show(clip, element, opacity.is_still(), [art, element, &opacity](ui::Tree& tree, float frame) {
                tree.set_opacity(element, opacity.at(frame));
            });
            if (is_group) {
                const Motion& motion = art->groups_[index].motion;
                stage.show(clip, element, motion.is_still(), [art, element, &motion](ui::Tree& tree, float frame) {
                    tree.set_transform(element, motion.at(frame));
                });
                build(art, stage, clip, element, index);
            } else {
                const Painted& painted = art->styles_[index];
                stage.show(clip, element, art->measure(stage, painted),
                           [art, element, &painted](ui::Tree& tree, float frame) {
                               tree.set_content(element, painted.style.paint(art->path_of(painted, frame), frame));
                           });
            }
        }
    }

private:
    struct Group {
        std::string name;
        std::size_t parent;
        Motion motion;
        std::vector<std::pair<bool, std::size_t>> parts{};  ///< Groups and styles.
    };
    struct Placed {
        Figure figure;
        std::size_t group;
    };
    struct Painted {
        std::string name;
        Style style;
        std::size_t group;
        Run run;
    };

    void read_group(Reading& reading, const Json& list, std::string_view name, std::size_t parent, std::size_t depth) {
        if (depth > kMaxGroupDepth)
            Json{nullptr, "layer '" + reading.layer + "'"}.refuse("its groups nest more than ", kMaxGroupDepth,
                                                                  " deep");
        const std::vector<Json> items = list.items();
        const auto transform = std::ranges::find(items, "tr", [](const Json& item) { return item["ty"].text(); });
        const std::size_t group = groups_.size(), first = figures_.size();
        groups_.push_back({std::string{name}, parent, {reading, transform == items.end() ? Json{} : *transform}});
        for (const Json& item : items) {
            const std::string_view type = item["ty"].text();
            if (is_set(item["hd"]) || type == "tr") continue;
            if (code_of(item["bm"]) != 0) reading.leave_out("a blend mode");
            if (type == "gr") {
                groups_[group].parts.emplace_back(true, groups_.size());
                read_group(reading, item["it"], item["nm"].text(), group, depth + 1);
            } else if (type == "tm") {
                trims_.emplace_back(Trim{reading, item}, Run{first, figures_.size()});
            } else if (std::optional<Figure> figure = read_figure(reading, item)) {
                figures_.push_back({*std::move(figure), group});
            } else if (std::optional<Style> style = read_style(reading, item)) {
                groups_[group].parts.emplace_back(false, styles_.size());
                styles_.push_back({std::string{item["nm"].text()}, *std::move(style), group, {first, figures_.size()}});
            } else if (type != "no" && (type != "mm" || code_of(item["mm"], 1) != 1)) {
                reading.leave_out(name_of(type));
            }
        }
    }

    static std::string name_of(std::string_view type) {
        static const std::map<std::string_view, const char*> kNames{
            {"rp", "a repeater"},       {"rd", "the rounding of corners"},
            {"mm", "a merge of paths"}, {"pb", "pucker and bloat"},
            {"tw", "a twist"},          {"op", "an offset path"},
            {"zz", "a zigzag"}};
        const auto known = kNames.find(type);
        return known != kNames.end() ? known->second : "a shape of type '" + std::string{type} + "'";
    }

    /// A trim may need the lengths of figures that the style does not paint.
    Run needed_by(const Painted& painted) const {
        Run needed = painted.run;
        for (const auto& [trim, run] : trims_) {
            if (trim.is_in_turn && run.meets(painted.run))
                needed = {std::min(needed.first, run.first), std::max(needed.end, run.end)};
        }
        return needed;
    }

    /// Counts the work of one frame, and gives whether the style's content is still.
    bool measure(Stage& stage, const Painted& painted) const {
        const Run needed = needed_by(painted);
        bool is_still = painted.style.is_still;
        std::size_t rounds = 1;
        for (const auto& [trim, run] : trims_) {
            rounds += run.meets(needed);
            is_still &= !run.meets(needed) || trim.is_still();
        }
        stage.count_points(trims_.size() / 64);
        for (std::size_t index = needed.first; index < needed.end; ++index) {
            const auto& [figure, group] = figures_[index];
            stage.count_points(rounds * (figure.most_points + 1));
            is_still &= figure.is_still;
            for (std::size_t above = group; above > painted.group; above = groups_[above].parent)
                is_still &= groups_[above].motion.is_still();
        }
        return is_still;
    }

    ui::Path path_of(const Painted& painted, float frame) const {
        const Run needed = needed_by(painted);
        std::vector<ui::Path> paths;
        for (std::size_t index = needed.first; index < needed.end; ++index)
            paths.push_back(figures_[index].figure.at(frame));
        for (const auto& [trim, run] : trims_) {
            const std::size_t first = std::max(run.first, needed.first), end = std::min(run.end, needed.end);
            if (first < end) trim.apply(std::span{paths}.subspan(first - needed.first, end - first), frame);
        }
        ui::Path whole;
        for (std::size_t index = painted.run.first; index < painted.run.end; ++index) {
            ui::Affine map;
            for (std::size_t group = figures_[index].group; group != painted.group; group = groups_[group].parent)
                map = groups_[group].motion.at(frame) * map;
            whole.add(paths[index - needed.first], map);
        }
        return whole;
    }

    std::vector<Group> groups_;  ///< Each after its parent. The first is the layer.
    std::vector<Placed> figures_;
    std::vector<Painted> styles_;
    std::vector<std::pair<Trim, Run>> trims_;
};

}  // namespace

Body read_shapes(Reading& reading, const Json& layer) {
    return [art = std::make_shared<const Artwork>(reading, layer["shapes"])](
               Stage& stage, ui::Clip clip, ui::Element element) { Artwork::build(art, stage, clip, element); };
}

}  // namespace sprawl::import::lottie
