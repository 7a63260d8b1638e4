#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/figure.h>
#include <sprawl/format/geometry.h>

namespace sprawl::format {
namespace {

using detail::damaged;

Result<> check_morphs(std::uint32_t vertex_count, const Morphs& morphs) {
    if (morphs.target_count > kMaxMorphTargets)
        return damaged("a skin has at most ", kMaxMorphTargets, " morph targets, not ", morphs.target_count);
    if (morphs.target_count == 0 && morphs.starts.empty() && morphs.shifts.empty()) return {};
    const auto is_valid = [&](const MorphShift& shift) {
        return shift.target < morphs.target_count && detail::within(shift.position, kMaxCoordinate) &&
               detail::within(shift.normal, kMaxCoordinate);
    };
    if (morphs.starts.size() != std::size_t{vertex_count} + 1 || !std::ranges::is_sorted(morphs.starts) ||
        morphs.starts.back() != morphs.shifts.size() || !std::ranges::all_of(morphs.shifts, is_valid)) {
        return damaged("a skin's morph targets do not fit its mesh");
    }
    return {};
}

}  // namespace

Result<> check_skin(std::uint32_t vertex_count, std::span<const VertexWeights> weights, std::uint32_t joint_count,
                    const Morphs& morphs) {
    if (joint_count == 0 || joint_count > kMaxSkinJoints)
        return damaged("a skin has from 1 to ", kMaxSkinJoints, " joints, not ", joint_count);
    if (weights.empty() || weights.size() != vertex_count)
        return damaged("a skin has weights for ", weights.size(), " vertices, but its mesh has ", vertex_count);
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        const VertexWeights& own = weights[vertex];
        if (own.weights == 0) return damaged("vertex ", vertex, " of a skin has no weight");
        const uint highest = std::max({own.joint(0), own.joint(1), own.joint(2), own.joint(3)});
        if (highest >= joint_count)
            return damaged("vertex ", vertex, " of a skin names joint ", highest, " of ", joint_count);
    }
    return check_morphs(vertex_count, morphs);
}

Result<Figure> decode_figure(ByteSpan raw, std::uint32_t index, const Cast& cast, std::size_t material_count,
                             memory::Pool& pool) {
    if (index >= cast.figures.size()) return damaged("the cast does not list it");
    const FigureInfo& info = cast.figures[index];
    detail::Reader reader{raw};
    const auto weights = reader.columns<VertexWeights>(reader.record<std::uint32_t>());
    const auto starts = reader.columns<std::uint32_t>(reader.record<std::uint32_t>());
    const auto shifts = reader.columns<MorphShift>(reader.record<std::uint32_t>());
    const ByteSpan geometry = reader.rest();
    SPRAWL_TRY(reader.finish());

    memory::SharedBytes mesh = SPRAWL_TRY(decode_geometry(geometry, info.mesh_bytes, material_count, pool));
    if (mesh.empty() || mesh_bytes(MeshView{mesh.span()}.header) != mesh.size()) return damaged("it is not one mesh");
    detail::Arrays arrays = SPRAWL_TRY(
        detail::Arrays::try_create(pool, weights.loaded_bytes() + starts.loaded_bytes() + shifts.loaded_bytes()));
    Figure figure{
        mesh, weights.load(arrays), {info.target_count, starts.load(arrays), shifts.load(arrays)}, arrays.storage()};
    if (info.binding_count > 0) {
        SPRAWL_TRY(
            check_skin(MeshView{mesh.span()}.header.vertex_count, figure.weights, info.binding_count, figure.morphs));
    } else if (weights.size() + starts.size() + shifts.size() > 0) {
        return damaged("it is listed as rigid, but has weights");
    }
    return figure;
}

memory::SharedBytes encode_figure(ByteSpan mesh, std::span<const VertexWeights> weights, const Morphs& morphs,
                                  memory::Pool& pool) {
    detail::Writer writer{pool};
    const auto write = [&](auto records) {
        writer.record(std::uint32_t(records.size()));
        writer.columns(records);
    };
    write(weights);
    write(morphs.starts);
    write(morphs.shifts);
    writer.bytes(encode_geometry(mesh, pool).span());
    return writer.finish();
}

}  // namespace sprawl::format
