#include <sprawl/ui/detail/tile_bins.h>

namespace sprawl::ui::detail {
namespace {

// What every batch starts with.
constexpr uint kPushDraw = 0, kClearDraw = 1;
constexpr uint kEmptyRows = 0, kFullRows = kTileSide;

constexpr float kSide = kTileSide;
constexpr float kFarthest = 1e9f;

template <class T>
std::size_t bytes_of(const Vector<T>& values) {
    return values.size() * sizeof(T);
}

/// Makes room for `count` more values among the words.
template <class T>
T* extend(Vector<uint>& words, uint& start, std::size_t count) {
    start = uint(words.size());
    words.resize(words.size() + count * sizeof(T) / sizeof(uint), boost::container::default_init);
    return reinterpret_cast<T*>(words.data() + start);
}

}  // namespace

TileBins::TileBins(uint2 size, std::size_t most_bytes, memory::Source& source)
    : source_{source},
      size_{size},
      tiles_{(size + kTileSide - 1u) / kTileSide},
      most_bytes_{most_bytes},
      bins_(std::size_t{tiles_.x} * tiles_.y, Bin{}, source),
      items_{source},
      draws_({Draw{Op::push}, Draw{Op::clear}}, source),
      edges_{source},
      words_(kTileSide, 0u, source),
      spare_layers_{source},
      pieces_{source},
      last_piece_(tiles_.y, kNone, source),
      strips_{source},
      columns_(tiles_.x + 1, Column{}, source) {
    words_.resize(2 * kTileSide, asuint(1.0f));
}

bool TileBins::is_full() const {
    return bytes_of(items_) + bytes_of(draws_) + bytes_of(edges_) + bytes_of(words_) + bytes_of(pieces_) > most_bytes_;
}

uint TileBins::add_draw(const Draw& draw) {
    draws_.push_back(draw);
    return uint(draws_.size() - 1);
}

uint TileBins::add_words(std::span<const uint> words) {
    words_.insert(words_.end(), words.begin(), words.end());
    return uint(words_.size() - words.size());
}

void TileBins::append(uint tile, const Item& item) {
    items_.emplace_back(tile, item);
    ++bins_[tile].items;
}

void TileBins::add_item(uint tile, const Item& item) {
    while (bins_[tile].layers < layers_.size()) {
        layers_[bins_[tile].layers++].push_back(tile);
        append(tile, {.draw = kPushDraw});
    }
    append(tile, item);
}

void TileBins::push_layer() {
    if (spare_layers_.empty()) spare_layers_.emplace_back(source_);
    layers_.push_back(std::move(spare_layers_.back()));
    spare_layers_.pop_back();
}

void TileBins::pop_layer(Op op, float opacity) {
    if (op == Op::pop_keep_inside) {
        for (const uint tile : layers_[layers_.size() - 2]) {
            if (bins_[tile].layers < layers_.size()) append(tile, {.draw = kClearDraw});
        }
    }
    const uint draw = add_draw({.op = op, .colour = float4(opacity)});
    for (const uint tile : layers_.back()) {
        append(tile, {.draw = draw});
        --bins_[tile].layers;
    }
    spare_layers_.emplace_back(std::move(layers_.back())).clear();
    layers_.pop_back();
}

void TileBins::add_glyph(uint record, int2 corner, uint draw) {
    const int2 sides{uint2(words_[record] & 0xffff, words_[record] >> 16)};
    const int2 low = max(corner, 0), high = min(corner + sides, int2(size_)) - 1;
    if (min_lane(high - low) < 0) return;
    for (uint row = uint(low.y) / kTileSide; row <= uint(high.y) / kTileSide; ++row) {
        for (uint column = uint(low.x) / kTileSide; column <= uint(high.x) / kTileSide; ++column)
            add_item(row * tiles_.x + column, {draw, record, uint(corner.x), uint(corner.y)});
    }
}

void TileBins::cut(Edge edge) {
    const float top = max(min(edge.from.y, edge.to.y), 0.0f), bottom = min(max(edge.from.y, edge.to.y), float(size_.y));
    if (!(top < bottom && sum_lanes(abs(edge.from) + abs(edge.to)) < kFarthest)) return;
    const double slope = (double(edge.to.x) - edge.from.x) / (double(edge.to.y) - edge.from.y);
    for (auto strip = uint(top / kSide); float(strip) * kSide < bottom; ++strip) {
        const auto clipped = [&](float2 end) {
            const float y = clamp(end.y, max(top, float(strip) * kSide), min(bottom, float(strip + 1) * kSide));
            return y == end.y ? end : float2(float(edge.from.x + (double(y) - edge.from.y) * slope), y);
        };
        const Edge piece{clipped(edge.from), clipped(edge.to)};
        const float first = clamp(floor(min(piece.from.x, piece.to.x) / kSide), 0.0f, float(tiles_.x));
        const float last = clamp(floor(max(piece.from.x, piece.to.x) / kSide), -1.0f, float(tiles_.x - 1));
        if (last_piece_[strip] == kNone) strips_.push_back(strip);
        pieces_.push_back({piece, int(first), int(last), std::exchange(last_piece_[strip], uint(pieces_.size()))});
    }
}

void TileBins::add_part(uint tile, uint draw, const Column& column, const Rows& winding) {
    constexpr float kRounding = 1e-3f;
    const float whole = round(winding[0]);
    float spread = 0;
    for (const float row : winding) spread = max(spread, abs(row - whole));
    const bool is_even = spread < kRounding;
    if (is_even && column.edge_count == 0) {
        const bool is_inside = draws_[draw].op == Op::fill_even_odd ? int(whole) % 2 != 0 : whole != 0;
        if (is_inside) add_item(tile, {draw, 0, 0, kFullRows});
        return;
    }
    const uint rows = is_even && whole == 0   ? kEmptyRows
                      : is_even && whole == 1 ? kFullRows
                                              : add_words(std::bit_cast<std::array<uint, kTileSide>>(winding));
    add_item(tile, {draw, column.first_edge, column.edge_count, rows});
}

void TileBins::add_strip(uint strip, uint draw) {
    const auto for_each_piece = [&](auto visit) {
        for (uint index = last_piece_[strip]; index != kNone; index = pieces_[index].next) visit(pieces_[index]);
    };
    int first = int(tiles_.x), last = -1;
    for_each_piece([&](const Piece& piece) {
        first = min(first, piece.first_column);
        last = max(last, piece.last_column);
    });
    std::fill(columns_.begin() + first, columns_.begin() + max(last + 2, first), Column{});
    for_each_piece([&](const Piece& piece) {
        for (int column = piece.first_column; column <= piece.last_column; ++column) ++columns_[column].edge_count;
        const float from = piece.edge.from.y - float(strip) * kSide, to = piece.edge.to.y - float(strip) * kSide;
        Rows& change = columns_[piece.last_column + 1].change;
        for (uint row = 0; row < kTileSide; ++row)
            change[row] += saturate(to - float(row)) - saturate(from - float(row));
    });

    std::size_t end = edges_.size();
    for (int column = first; column <= last; ++column)
        columns_[column].first_edge = uint(end += columns_[column].edge_count);
    // One strip of long, flat edges can be far larger than the limit.
    if (end * sizeof(Edge) > most_bytes_) return void(most_bytes_ = 0);
    edges_.resize(end, boost::container::default_init);
    for_each_piece([&](const Piece& piece) {
        for (int column = piece.first_column; column <= piece.last_column; ++column)
            edges_[--columns_[column].first_edge] = piece.edge;
    });

    Rows winding{};
    for (int column = first; column <= last; ++column) {
        for (uint row = 0; row < kTileSide; ++row) winding[row] += columns_[column].change[row];
        add_part(strip * tiles_.x + uint(column), draw, columns_[column], winding);
    }
}

void TileBins::add_mesh(std::span<const Edge> mesh, const Affine& map, uint draw) {
    for (const Edge& edge : mesh) {
        if (bytes_of(pieces_) > most_bytes_) return;
        cut({map.apply(edge.from), map.apply(edge.to)});
    }
    for (const uint strip : strips_) {
        if (is_full()) return;
        add_strip(strip, draw);
        last_piece_[strip] = kNone;
    }
    strips_.clear();
    pieces_.clear();
}

void TileBins::write_to(Batch& batch) {
    batch.tile_count = uint(std::ranges::count_if(bins_, [](const Bin& bin) { return bin.items > 0; }));
    batch.words.clear();
    batch.words.reserve(words_.size() + (batch.tile_count * sizeof(Tile) + items_.size() * sizeof(Item) +
                                         bytes_of(draws_) + bytes_of(edges_)) /
                                            sizeof(uint));
    batch.words.assign(words_.begin(), words_.end());

    Tile* tiles = extend<Tile>(batch.words, batch.layout.tiles, batch.tile_count);
    for (uint tile = 0, first = 0; tile < bins_.size(); ++tile) {
        const uint count = std::exchange(bins_[tile].items, first);
        if (count > 0) *tiles++ = {tile % tiles_.x | tile / tiles_.x << 16, first, count};
        first += count;
    }
    Item* items = extend<Item>(batch.words, batch.layout.items, items_.size());
    for (const auto& [tile, item] : items_) items[bins_[tile].items++] = item;
    std::ranges::copy(draws_, extend<Draw>(batch.words, batch.layout.draws, draws_.size()));
    std::ranges::copy(edges_, extend<Edge>(batch.words, batch.layout.edges, edges_.size()));
}

}  // namespace sprawl::ui::detail
