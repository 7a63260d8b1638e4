#include <sprawl/graph/layout.h>

#include <algorithm>
#include <cmath>

namespace sprawl::graph {

namespace {

/// A name that must stay text inside an HTML label.
struct Escaped {
    std::string_view text;
};

double rounded(double value) { return std::round(value * 1000) / 1000; }
double megabytes(std::uint64_t bytes) { return rounded(static_cast<double>(bytes) / 1e6); }

class GraphvizWriter {
public:
    String run(const Layout& layout) {
        put("digraph frame {\n  node [shape=plain fontname=Helvetica fontsize=10];\n");
        for (const auto& [index, node] : std::views::enumerate(layout.nodes)) {
            put("  n", index, ' ');
            open_table(node.kind == "compute queue" ? "moccasin"
                       : node.kind == "main queue"  ? "lightblue"
                                                    : "gainsboro");
            put("    <tr><td><b>", Escaped{node.name}, "</b></td><td>", node.kind, ' ', Escaped{node.view},
                "</td></tr>\n");
            for (const Layout::Pass& pass : layout.passes_of(node)) {
                if (pass.is_dropped) put_row(Escaped{pass.name}, "dropped");
                if (pass.milliseconds) put_row(Escaped{pass.name}, Text<32>{rounded(*pass.milliseconds), " ms"});
            }
            put("</table>>];\n");
            for (const std::uint32_t before : node.after) put("  n", before, " -> n", index, ";\n");
            if (node.waits_for) put("  n", *node.waits_for, " -> n", index, " [color=red label=semaphore];\n");
        }
        if (!layout.nodes.empty()) put_memory_map(layout);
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

    void put_memory_map(const Layout& layout) {
        put("  memory ");
        open_table("white");
        put_row("<b>transient</b>", "<b>view</b>", "<b>from MB</b>", "<b>to MB</b>", "<b>first pass</b>",
                "<b>last pass</b>");
        for (const auto& [name, view, offset, bytes, first, last] : layout.transients) {
            put_row(Escaped{name}, Escaped{view}, megabytes(offset), megabytes(offset + bytes),
                    Escaped{layout.passes[first].name}, Escaped{layout.passes[last].name});
        }
        put("</table>>];\n");
    }

    String text_{memory::pools::rendering};
};

}  // namespace

String to_graphviz(const Layout& layout) { return GraphvizWriter{}.run(layout); }

}  // namespace sprawl::graph
