#include <sprawl/format/detail/vertex_codec.h>

#include <meshoptimizer.h>

namespace sprawl::format::detail {
namespace {

/// Stores floats as whole numbers of a power of two or, with a step of 0, as their bits.
struct Grid {
    float step = 0;

    /// The coarsest that holds every value exactly.
    template <class Vectors>
    static Grid of(const Vectors& vectors) {
        constexpr float kFinest = 0x1p-24f, kMostSteps = 0x1p24f;
        float step = 1, largest = 0;
        for (const auto& vector : vectors) {
            for (const float value : vector.lanes) {
                while (step >= kFinest && value / step != trunc(value / step)) step /= 2;
                largest = max(largest, abs(value));
            }
        }
        return {step >= kFinest && largest / step <= kMostSteps ? step : 0};
    }

    template <int N>
    [[nodiscard]] Vec<int, N> store(Vec<float, N> value) const {
        return step == 0 ? std::bit_cast<Vec<int, N>>(value) : Vec<int, N>(value / step);
    }
    template <int N>
    [[nodiscard]] Vec<float, N> load(Vec<int, N> stored) const {
        return step == 0 ? std::bit_cast<Vec<float, N>>(stored) : Vec<float, N>(stored) * step;
    }
};

struct MeshGrids {
    Grid position, uv;
};

struct StoredVertex {
    int3 position;
    uint normal;
    uint colour;
    int2 uv;
};

struct Totals {
    uint meshes = 0, vertices = 0;

    explicit Totals(ByteSpan geometry) {
        for_each_mesh(geometry, [this](const MeshView& mesh) {
            ++meshes;
            vertices += mesh.header.vertex_count;
        });
    }
    [[nodiscard]] std::size_t scratch_bytes() const {
        return Arrays::bytes_for<MeshGrids>(meshes) + Arrays::bytes_for<StoredVertex>(vertices);
    }
};

}  // namespace

void write_vertices(ByteSpan meshes, Writer& writer, memory::Pool& pool) {
    const Totals totals{meshes};
    Arrays scratch{pool, totals.scratch_bytes()};
    const std::span<MeshGrids> grids = scratch.take<MeshGrids>(totals.meshes);
    const std::span<StoredVertex> vertices = scratch.take<StoredVertex>(totals.vertices);
    for_each_mesh(meshes, [grid = grids.begin(), vertex = vertices.begin()](const MeshView& mesh) mutable {
        *grid = {Grid::of(mesh.positions), Grid::of(mesh.attributes | std::views::transform(&VertexAttributes::uv))};
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            const VertexAttributes& attributes = mesh.attributes[index];
            *vertex++ = {grid->position.store(mesh.positions[index]), attributes.normal, attributes.colour,
                         grid->uv.store(attributes.uv)};
        }
        ++grid;
    });

    constexpr int kEffort = 2, kCodecVersion = 1;
    writer.columns(grids);
    const std::span<std::byte> room =
        writer.extend(meshopt_encodeVertexBufferBound(vertices.size(), sizeof(StoredVertex)));
    const std::size_t used =
        meshopt_encodeVertexBufferLevel(reinterpret_cast<unsigned char*>(room.data()), room.size(), vertices.data(),
                                        vertices.size(), sizeof(StoredVertex), kEffort, kCodecVersion);
    writer.take_back(room.size() - used);
}

Result<> read_vertices(ByteSpan stored, std::span<std::byte> meshes, memory::Pool& pool) {
    const Totals totals{meshes};
    Reader reader{stored};
    const auto grid_columns = reader.columns<MeshGrids>(totals.meshes);
    const ByteSpan coded = reader.rest();
    SPRAWL_TRY(reader.finish());
    Arrays scratch = SPRAWL_TRY(Arrays::try_create(pool, totals.scratch_bytes()));
    const std::span<MeshGrids> grids = grid_columns.load(scratch);
    const std::span<StoredVertex> vertices = scratch.take<StoredVertex>(totals.vertices);
    if (meshopt_decodeVertexBuffer(vertices.data(), vertices.size(), sizeof(StoredVertex),
                                   reinterpret_cast<const unsigned char*>(coded.data()), coded.size()) != 0) {
        return damaged("its vertices do not decode");
    }

    bool is_finite = true;
    for_each_mesh(meshes, [&, grid = grids.begin(), vertex = vertices.begin()](const MutableMeshView& mesh) mutable {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index, ++vertex) {
            mesh.positions[index] = grid->position.load(vertex->position);
            mesh.attributes[index] = {vertex->normal, vertex->colour, grid->uv.load(vertex->uv)};
            is_finite &=
                within(mesh.positions[index], kMaxCoordinate) && within(mesh.attributes[index].uv, kMaxCoordinate);
        }
        ++grid;
    });
    if (!is_finite) return damaged("a vertex is out of range");
    return {};
}

}  // namespace sprawl::format::detail
