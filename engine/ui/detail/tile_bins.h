#pragma once

#include <sprawl/ui/backend.h>
#include <sprawl/ui/detail/tile_format.h>

namespace sprawl::ui::detail {

/// Sorts draws into the tiles that they touch, in order. A layer costs only the tiles in which something is drawn.
class TileBins {
public:
    /// Past `most_bytes` it takes nothing more.
    TileBins(uint2 size, std::size_t most_bytes, memory::Source& source);

    /// Each gives its index.
    [[nodiscard]] uint add_draw(const Draw& draw);
    [[nodiscard]] uint add_words(std::span<const uint> words);

    void add_mesh(std::span<const Edge> mesh, const Affine& map, uint draw);
    /// `record` is as Item::first says.
    void add_glyph(uint record, int2 corner, uint draw);
    void push_layer();
    void pop_layer(Op op, float opacity);

    [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
    [[nodiscard]] bool is_full() const;
    void write_to(Batch& batch);

private:
    using Rows = std::array<float, kTileSide>;
    static constexpr uint kNone = ~0u;

    /// An edge's part in one row of tiles.
    struct Piece {
        Edge edge;
        int first_column, last_column;  ///< None if it lies beside the viewport.
        uint next;
    };
    struct Column {
        Rows change;  ///< In winding, by the pieces that end in the column before.
        uint first_edge, edge_count;
    };
    struct Bin {
        uint items = 0;
        uint layers = 0;  ///< That have been pushed in it.
    };

    void cut(Edge edge);
    void add_strip(uint strip, uint draw);
    void add_part(uint tile, uint draw, const Column& column, const Rows& winding);
    void add_item(uint tile, const Item& item);
    void append(uint tile, const Item& item);

    memory::Source& source_;
    uint2 size_;
    uint2 tiles_;
    std::size_t most_bytes_;
    Vector<Bin> bins_;
    Vector<std::pair<uint, Item>> items_;
    Vector<Draw> draws_;
    Vector<Edge> edges_;
    Vector<uint> words_;
    Vector<Vector<uint>> spare_layers_;
    StaticVector<Vector<uint>, kMaxLayers> layers_;  ///< The tiles of each.

    Vector<Piece> pieces_;
    Vector<uint> last_piece_;  ///< Of each strip,
    Vector<uint> strips_;      ///< and those that have any.
    Vector<Column> columns_;
};

}  // namespace sprawl::ui::detail
