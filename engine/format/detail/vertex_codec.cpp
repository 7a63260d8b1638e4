// A city's vertices are mostly repeats: a corner has one place on the map for two walls, a roof and every floor. So
// each field is stored as unchanged, as a copy from some vertices back, or as a difference, in streams that suit zstd.
#include <sprawl/core/hash.h>
#include <sprawl/format/detail/vertex_codec.h>

namespace sprawl::format::detail {
namespace {

// How far back a copy may reach: what one byte can say, or two for a field that is costly to spell out.
constexpr uint kNear = 1 << 7;
constexpr uint kFar = 1 << 14;

constexpr double kSnormSteps = 32767;

/// Stores floats as whole numbers of a power of two or, with a step of 0, as their bits.
struct Grid {
    float step = 0;

    /// The coarsest that holds every value exactly.
    template <class Vectors>
    static Grid of(const Vectors& vectors) {
        constexpr float kMostSteps = 0x1p24f;
        float steps_per_unit = 1, largest = 0;
        for (const auto& vector : vectors) {
            for (const float value : vector.lanes) {
                while (value * steps_per_unit != trunc(value * steps_per_unit)) {
                    if ((steps_per_unit *= 2) > kMostSteps) return {};
                }
                largest = max(largest, abs(value));
            }
        }
        return {largest * steps_per_unit <= kMostSteps ? 1 / steps_per_unit : 0};
    }

    [[nodiscard]] int store(float value) const { return step == 0 ? std::bit_cast<int>(value) : int(value / step); }
    [[nodiscard]] float load(int stored) const {
        return step == 0 ? std::bit_cast<float>(stored) : float(stored) * step;
    }
};

struct Grids {
    Grid position, uv;
    uint has_coarse_normals = 0;

    [[nodiscard]] int2 store_normal(uint normal) const {
        const auto store = [this](std::int16_t lane) {
            return has_coarse_normals ? int(std::rint(lane / (kSnormSteps * kCoarseNormalStep))) : lane;
        };
        return {store(std::int16_t(normal)), store(std::int16_t(normal >> 16))};
    }
    [[nodiscard]] uint load_normal(int2 stored) const {
        if (has_coarse_normals) return pack_snorm2x16(float2(stored) * kCoarseNormalStep);
        return (uint(stored.x) & 0xffff) | uint(stored.y) << 16;
    }

    static Grids of(const MeshView& mesh) {
        Grids grids{Grid::of(mesh.positions), Grid::of(mesh.attributes | std::views::transform(&VertexAttributes::uv)),
                    1};
        grids.has_coarse_normals = std::ranges::all_of(mesh.attributes, [&](const VertexAttributes& vertex) {
            return grids.load_normal(grids.store_normal(vertex.normal)) == vertex.normal;
        });
        return grids;
    }
};

struct Plan {
    static constexpr uint kLanes = 2, kReach = kFar;
    static int2 get(const Grids& grids, float3 position, const VertexAttributes&) {
        return {grids.position.store(position.x), grids.position.store(position.z)};
    }
    static void set(const Grids& grids, int2 value, float3& position, VertexAttributes&) {
        position.x = grids.position.load(value.x);
        position.z = grids.position.load(value.y);
    }
};

struct Height {
    static constexpr uint kLanes = 1, kReach = kNear;
    static int2 get(const Grids& grids, float3 position, const VertexAttributes&) {
        return {grids.position.store(position.y), 0};
    }
    static void set(const Grids& grids, int2 value, float3& position, VertexAttributes&) {
        position.y = grids.position.load(value.x);
    }
};

struct Normal {
    static constexpr uint kLanes = 2, kReach = kNear;
    static int2 get(const Grids& grids, float3, const VertexAttributes& vertex) {
        return grids.store_normal(vertex.normal);
    }
    static void set(const Grids& grids, int2 value, float3&, VertexAttributes& vertex) {
        vertex.normal = grids.load_normal(value);
    }
};

struct Colour {
    static constexpr uint kLanes = 1, kReach = kFar;
    static int2 get(const Grids&, float3, const VertexAttributes& vertex) { return {int(vertex.colour), 0}; }
    static void set(const Grids&, int2 value, float3&, VertexAttributes& vertex) { vertex.colour = uint(value.x); }
};

template <int Lane>
struct Uv {
    static constexpr uint kLanes = 1, kReach = kNear;
    static int2 get(const Grids& grids, float3, const VertexAttributes& vertex) {
        return {grids.uv.store(vertex.uv[Lane]), 0};
    }
    static void set(const Grids& grids, int2 value, float3&, VertexAttributes& vertex) {
        vertex.uv[Lane] = grids.uv.load(value.x);
    }
};

/// Calls `visit` with each field and its bit in a vertex's byte of changes, for as long as it gives true.
template <class Visit>
bool for_each_field(Visit visit) {
    return visit(Plan{}, std::byte{1}) && visit(Height{}, std::byte{2}) && visit(Normal{}, std::byte{4}) &&
           visit(Colour{}, std::byte{8}) && visit(Uv<0>{}, std::byte{16}) && visit(Uv<1>{}, std::byte{32});
}

// Numbers take seven bits to a byte, whose top bit says that more follow. First bytes are kept apart from the rest.
constexpr uint kDigitBits = 7;
constexpr uint kMoreDigits = 1 << kDigitBits;

class NumberWriter {
public:
    explicit NumberWriter(memory::Pool& pool) : first_(pool), rest_(pool) {}

    void put(uint number) {
        Writer* stream = &first_;
        for (; number >= kMoreDigits; number >>= kDigitBits, stream = &rest_)
            stream->byte(std::byte(number | kMoreDigits));
        stream->byte(std::byte(number));
    }
    void write_to(Writer& writer) const {
        for (const ByteSpan stream : {first_.written(), rest_.written()}) {
            writer.record(uint(stream.size()));
            writer.bytes(stream);
        }
    }

private:
    Writer first_, rest_;
};

class NumberReader {
public:
    explicit NumberReader(Reader& reader)
        : first_(reader.bytes(reader.record<uint>())), rest_(reader.bytes(reader.record<uint>())) {}

    uint take() {
        uint digit = std::to_integer<uint>(first_.byte()), number = digit % kMoreDigits;
        for (uint shift = kDigitBits; digit >= kMoreDigits && shift < 32; shift += kDigitBits) {
            digit = std::to_integer<uint>(rest_.byte());
            number |= digit % kMoreDigits << shift;
        }
        return number;
    }
    [[nodiscard]] bool is_used_up() const { return first_.finish() && rest_.finish(); }

private:
    Reader first_, rest_;
};

/// What the fields of one block of meshes share.
struct Block {
    std::span<const Grids> grids;
    std::span<int2> history;  ///< A ring of the field's last kFar values.
};

template <class Field>
void write_field(ByteSpan meshes, const Block& block, std::span<uint> last_seen, std::span<std::byte> changes,
                 std::byte bit, NumberWriter& distances, NumberWriter& differences) {
    const auto slot_of = [&](int2 value) -> uint& { return last_seen[hash_mix(std::bit_cast<uint64>(value)) % kFar]; };
    std::ranges::fill(last_seen, 0);
    int2 previous{};
    uint vertex = 0;
    for_each_mesh(meshes, [&, grids = block.grids.begin()](const MeshView& mesh) mutable {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index, ++vertex) {
            const int2 value = Field::get(*grids, mesh.positions[index], mesh.attributes[index]);
            if (value != previous) {
                changes[vertex] |= bit;
                const uint distance = vertex - slot_of(value);
                const bool is_copy =
                    distance > 0 && distance < Field::kReach && block.history[(vertex - distance) % kFar] == value;
                distances.put(is_copy ? distance : 0);
                for (int lane = 0; !is_copy && lane < int(Field::kLanes); ++lane) {
                    differences.put(fold_sign(uint(value[lane]) - uint(previous[lane])));
                }
                if (vertex > 0) slot_of(previous) = vertex - 1;
            }
            previous = block.history[vertex % kFar] = value;
        }
        ++grids;
    });
}

template <class Field>
bool read_field(std::span<std::byte> meshes, const Block& block, ByteSpan changes, std::byte bit, Reader& reader) {
    NumberReader distances{reader}, differences{reader};
    int2 value{};
    uint vertex = 0;
    for_each_mesh(meshes, [&, grids = block.grids.begin()](const MutableMeshView& mesh) mutable {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index, ++vertex) {
            if ((changes[vertex] & bit) != std::byte{}) {
                const uint distance = distances.take();
                if (distance > 0) value = block.history[(vertex - distance) % kFar];
                for (int lane = 0; distance == 0 && lane < int(Field::kLanes); ++lane) {
                    value[lane] = int(uint(value[lane]) + unfold_sign(differences.take()));
                }
            }
            block.history[vertex % kFar] = value;
            Field::set(*grids, value, mesh.positions[index], mesh.attributes[index]);
        }
        ++grids;
    });
    return distances.is_used_up() && differences.is_used_up();
}

struct Totals {
    uint meshes = 0, vertices = 0;

    explicit Totals(ByteSpan geometry) {
        for_each_mesh(geometry, [this](const MeshView& mesh) {
            ++meshes;
            vertices += mesh.header.vertex_count;
        });
    }
    [[nodiscard]] std::size_t block_bytes() const {
        return Arrays::bytes_for<Grids>(meshes) + Arrays::bytes_for<int2>(kFar);
    }
};

bool are_in_range(ByteSpan meshes) {
    bool in_range = true;
    for_each_mesh(meshes, [&](const MeshView& mesh) {
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            in_range &=
                within(mesh.positions[index], kMaxCoordinate) && within(mesh.attributes[index].uv, kMaxCoordinate);
        }
    });
    return in_range;
}

}  // namespace

void write_vertices(ByteSpan meshes, Writer& writer, memory::Pool& pool) {
    const Totals totals{meshes};
    Arrays scratch{
        pool, totals.block_bytes() + Arrays::bytes_for<uint>(kFar) + Arrays::bytes_for<std::byte>(totals.vertices)};
    const std::span<Grids> grids = scratch.take<Grids>(totals.meshes);
    for_each_mesh(meshes, [next = grids.begin()](const MeshView& mesh) mutable { *next++ = Grids::of(mesh); });
    writer.columns(grids);

    const Block block{grids, scratch.take<int2>(kFar)};
    const std::span<uint> last_seen = scratch.take<uint>(kFar);
    const std::span<std::byte> changes = scratch.take<std::byte>(totals.vertices);
    for_each_field([&]<class Field>(Field, std::byte bit) {
        NumberWriter distances{pool}, differences{pool};
        write_field<Field>(meshes, block, last_seen, changes, bit, distances, differences);
        distances.write_to(writer);
        differences.write_to(writer);
        return true;
    });
    writer.bytes(changes);
}

Result<> read_vertices(ByteSpan stored, std::span<std::byte> meshes, memory::Pool& pool) {
    const Totals totals{meshes};
    if (stored.size() < totals.vertices) return damaged("it ends too soon");
    const ByteSpan changes = stored.last(totals.vertices);
    Reader reader{stored.first(stored.size() - changes.size())};
    const auto grids = reader.columns<Grids>(totals.meshes);
    if (grids.size() != totals.meshes) return reader.finish();

    Arrays scratch = SPRAWL_TRY(Arrays::try_create(pool, totals.block_bytes()));
    const Block block{grids.load(scratch), scratch.take<int2>(kFar)};
    const bool is_whole = for_each_field(
        [&]<class Field>(Field, std::byte bit) { return read_field<Field>(meshes, block, changes, bit, reader); });
    if (!is_whole || !are_in_range(meshes)) return damaged("its vertices do not decode");
    return reader.finish();
}

}  // namespace sprawl::format::detail
