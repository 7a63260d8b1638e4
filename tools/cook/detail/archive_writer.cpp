#include <sprawl/cook/detail/archive_writer.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/core/units.h>

namespace sprawl::cook::detail {

void ArchiveWriter::append(format::PartKind kind, const format::Part& in_store) {
    format::Part part = in_store;
    part.name = {kind, counts_[std::to_underlying(kind)]++};
    part.offset = std::exchange(end_, end_ + part.stored_bytes);
    copies_.push_back({in_store, part});
}

Result<> ArchiveWriter::write(const Store& store, const File& file, const ProgressCallback& progress) const {
    constexpr std::uint64_t kBatchBytes = 1_MiB;
    const auto in_one_batch = [](const Copy& a, const Copy& b) {
        return a.to.offset / kBatchBytes == b.to.offset / kBatchBytes;
    };
    std::vector<std::span<const Copy>> batches;
    for (const auto batch : copies_ | std::views::chunk_by(in_one_batch)) batches.emplace_back(batch);
    const auto copy_batch = [&](std::size_t index) -> Result<> {
        const std::span<const Copy> batch = batches[index];
        const std::uint64_t start = batch.front().to.offset;
        std::vector<std::byte> bytes(batch.back().to.offset + batch.back().to.stored_bytes - start);
        for (const auto& [from, to] : batch) {
            SPRAWL_TRY(store.get_stored(from, std::span{bytes}.subspan(to.offset - start, to.stored_bytes)));
        }
        return file.write(start, bytes);
    };
    SPRAWL_TRY(for_each_index(batches.size(), copy_batch, "Writing", progress));

    auto listed = copies_ | std::views::transform(&Copy::to) | std::ranges::to<std::vector>();
    std::ranges::sort(listed, {}, &format::Part::name);
    auto [table, stored] =
        SPRAWL_TRY(format::pack_part(format::encode_part_table(listed, pool()).span(), kFinalEffort, pool()));
    table.offset = end_;
    SPRAWL_TRY(file.write(end_, stored.span()));
    return file.write(0, format::encode_header({.file_bytes = end_ + table.stored_bytes, .table = table}));
}

}  // namespace sprawl::cook::detail
