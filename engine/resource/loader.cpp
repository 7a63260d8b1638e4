#include <sprawl/resource/detail/reader.h>
#include <sprawl/resource/loader.h>

namespace sprawl::resource {
namespace {

using memory::pools::archives;

Result<format::PartTable> read_table(const detail::File& file) {
    std::array<std::byte, format::kHeaderBytes> buffer{};
    const std::span<std::byte> start = std::span{buffer}.first(std::min<std::uint64_t>(file.size(), buffer.size()));
    SPRAWL_TRY(file.read({0, start}));
    const format::FileHeader header = SPRAWL_TRY(format::decode_header(start, file.size()));

    const memory::SharedBytes stored =
        SPRAWL_TRY(memory::SharedBytes::try_allocate(archives, header.table.stored_bytes));
    SPRAWL_TRY(file.read({header.table.offset, stored.span()}));
    return format::unpack_part(header.table, stored.span(), archives)
        .and_then(
            [&](const memory::SharedBytes& raw) { return format::decode_part_table(raw.span(), header, archives); })
        .transform_error([](const Error& error) { return fail(error.code, "table: ", error.message).error(); });
}

Result<Unique<Loader>> open_unnamed(std::string_view path, ReadMethod wanted_method) {
    String own_path{path.data(), path.size(), archives};
    Unique<detail::File> file = SPRAWL_TRY(detail::File::open(own_path.c_str(), wanted_method));
    format::PartTable table = SPRAWL_TRY(read_table(*file));
    const ReadMethod method = file->method();
    auto archive = make_shared_in<detail::Archive>(archives, std::move(own_path), std::move(table));
    auto reader = make_unique_in<detail::Reader>(archives, archive, std::move(file));
    return make_unique_in<Loader>(archives, std::move(archive), std::move(reader), method);
}

}  // namespace

Result<Unique<Loader>> Loader::open(std::string_view path, ReadMethod method) {
    return open_unnamed(path, method).transform_error([&](const Error& error) {
        return fail(error.code, path, ": ", error.message).error();
    });
}

Loader::Loader(Shared<detail::Archive> archive, Unique<detail::Reader> reader, ReadMethod method)
    : archive_{std::move(archive)}, table_{archive_->table()}, reader_{std::move(reader)}, method_{method} {}

Loader::~Loader() = default;

void Loader::simulate(const DiskSimulation& disk) { reader_->disk().simulate(disk); }
DiskTraffic Loader::traffic() const { return reader_->disk().traffic(); }
std::string_view Loader::path() const { return archive_->path(); }

Shared<detail::Entry> Loader::find_or_start(const detail::Request& request, Priority priority) {
    return archive_->find_or_start(request, priority);
}

}  // namespace sprawl::resource
