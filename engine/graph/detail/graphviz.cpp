#include <sprawl/graph/detail/graphviz.h>
#include <sprawl/memory/pools.h>

#include <algorithm>
#include <cmath>

namespace sprawl::graph::detail {

namespace {

/// A name that must stay text inside an HTML label.
struct Escaped {
    std::string_view text;
};

double rounded(double value) { return std::round(value * 1000) / 1000; }
double megabytes(std::uint64_t bytes) { return rounded(static_cast<double>(bytes) / 1e6); }

class Writer {
public:
    explicit Writer(const FinishedFrame& frame) : frame_{frame}, blueprint_{frame.blueprint} {}

    String run() {
        put("digraph frame {\n  node [shape=plain fontname=Helvetica fontsize=10];\n");
        for (std::uint32_t list = 1; const std::size_t index : frame_.order) {
            const Node& node = frame_.nodes[index];
            open_node(index, node);
            if (node.kind == NodeKind::list) put_passes(list);
            put("</table>>];\n");
            for (std::size_t before = 0; before < kMaxNodes; ++before) {
                if (node.after.contains(before)) put("  n", before, " -> n", index, ";\n");
            }
            if (node.kind != NodeKind::list) continue;
            if (const std::uint32_t awaited = frame_.plan.lists[list++].waits_for.value_or(0); awaited != 0) {
                put("  n", blueprint_.lists[awaited].node, " -> n", index, " [color=red label=semaphore];\n");
            }
        }
        if (!frame_.order.empty()) put_memory_map();
        put("}\n");
        return std::move(text_);
    }

private:
    void put(const auto&... pieces) { (put_one(pieces), ...); }
    void put_one(const auto& piece) { text_.append(Text<160>{piece}.c_str()); }
    void put_one(Escaped name) {
        for (const char letter : name.text) {
            std::string_view{"<>&\"\\"}.contains(letter) ? put("&#", int{letter}, ';') : put(letter);
        }
    }

    void put_row(const auto&... cells) {
        put("    <tr>");
        (put("<td align=\"left\">", cells, "</td>"), ...);
        put("</tr>\n");
    }
    void open_table(const char* colour) { put("[label=<<table cellborder=\"0\" bgcolor=\"", colour, "\">\n"); }

    void open_node(std::size_t index, const Node& node) {
        const auto list =
            std::ranges::find(blueprint_.lists.begin() + 1, blueprint_.lists.end(), index, &ListRecord::node);
        const bool is_list = node.kind == NodeKind::list;
        const bool is_async = is_list && blueprint_.queues[list - blueprint_.lists.begin()] == gpu::QueueRole::compute;
        const char* const kind = is_async                     ? "compute queue"
                                 : is_list                    ? "main queue"
                                 : node.kind == NodeKind::cpu ? "CPU"
                                                              : "submit";
        put("  n", index, ' ');
        open_table(is_async ? "moccasin" : is_list ? "lightblue" : "gainsboro");
        put("    <tr><td><b>", Escaped{node.name}, "</b></td><td>", kind, ' ',
            Escaped{node.is_unique ? "(unique)" : node.view}, "</td></tr>\n");
    }

    void put_passes(std::uint32_t list) {
        const ListRecord& record = blueprint_.lists[list];
        std::uint32_t mark = record.start_mark;
        for (uint index = record.start.passes; index < record.end.passes; ++index) {
            const PassRecord& pass = blueprint_.passes[index];
            if (!frame_.plan.passes[index].runs) put_row(Escaped{pass.name}, "dropped");
            if (!pass.end_mark || frame_.marks.empty()) continue;
            const float milliseconds = frame_.marks[*pass.end_mark] - frame_.marks[std::exchange(mark, *pass.end_mark)];
            put_row(Escaped{pass.name}, Text<32>{rounded(milliseconds), " ms"});
        }
    }

    void put_memory_map() {
        StaticVector<std::size_t, kMaxResources> placed;
        for (std::size_t id = 0; id < blueprint_.resources.size(); ++id) {
            if (frame_.plan.placed[id]) placed.push_back(id);
        }
        std::ranges::sort(placed, {}, [&](std::size_t id) { return std::pair{frame_.plan.offsets[id], id}; });
        put("  memory ");
        open_table("white");
        put_row("<b>transient</b>", "<b>view</b>", "<b>from MB</b>", "<b>to MB</b>", "<b>first pass</b>",
                "<b>last pass</b>");
        for (const std::size_t id : placed) {
            StaticVector<Escaped, 2> users;
            for (std::size_t pass = 0; pass < blueprint_.passes.size(); ++pass) {
                if (!frame_.plan.passes[pass].runs ||
                    !(blueprint_.uses[pass].reads[id] || blueprint_.uses[pass].writes[id]))
                    continue;
                users.resize(2, {blueprint_.passes[pass].name});
                users.back() = {blueprint_.passes[pass].name};
            }
            const Resource& resource = blueprint_.resources[id];
            const std::uint64_t offset = frame_.plan.offsets[id];
            put_row(Escaped{resource.name}, Escaped{resource.view}, megabytes(offset),
                    megabytes(offset + frame_.needs[id].bytes), users.front(), users.back());
        }
        put("</table>>];\n");
    }

    const FinishedFrame& frame_;
    const Blueprint& blueprint_;
    String text_{memory::pools::rendering};
};

}  // namespace

String to_graphviz(const FinishedFrame& frame) { return Writer{frame}.run(); }

}  // namespace sprawl::graph::detail
