#include <sprawl/resource/detail/reader.h>
#include <sprawl/resource/detail/registry.h>
#include <sprawl/resource/loader.h>

namespace sprawl::resource {
namespace {

using detail::Entry;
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
    auto reader = make_unique_in<detail::Reader>(archives, path, std::move(file), table.parts.size());
    return make_unique_in<Loader>(archives, std::move(own_path), std::move(table), method, std::move(reader));
}

}  // namespace

Result<Unique<Loader>> Loader::open(std::string_view path, ReadMethod method) {
    return open_unnamed(path, method).transform_error([&](const Error& error) {
        return fail(error.code, path, ": ", error.message).error();
    });
}

Loader::Loader(String path, format::PartTable table, ReadMethod method, Unique<detail::Reader> reader)
    : path_{std::move(path)},
      table_{std::move(table)},
      method_{method},
      registry_{make_shared_in<detail::Registry>(archives, table_.parts.size())},
      reader_{std::move(reader)} {}

Loader::~Loader() = default;

void Loader::simulate(const DiskSimulation& disk) { reader_->simulate(disk); }

Shared<Entry> Loader::find(format::PartName name, const void* type, Priority priority) {
    const format::Part* part = table_.find(name);
    if (part == nullptr) return nullptr;
    Shared<Entry> entry = registry_->find(static_cast<std::uint32_t>(part - table_.parts.data()), type);
    if (entry) hurry(*entry, priority);
    return entry;
}

Shared<Entry> Loader::start(format::PartName name, const void* type, Priority priority, const Shared<Entry>& entry) {
    const format::Part* part = table_.find(name);
    if (part == nullptr) {
        entry->set_error(fail(ErrorCode::not_found, path(), ": ", to_text(name), ": there is no such part").error());
        return entry;
    }
    const auto index = static_cast<std::uint32_t>(part - table_.parts.data());
    const auto read = make_shared_in<detail::Read>(memory::pools::resources, entry, *part, index, priority);
    Shared<Entry> listed = registry_->add(entry, type, read);
    if (listed == entry) {
        reader_->push(read, priority);
    } else {
        hurry(*listed, priority);
    }
    return listed;
}

void Loader::hurry(const Entry& entry, Priority priority) {
    if (entry.has_finished()) return;
    const Shared<detail::Read>& read = detail::Registry::read_of(entry);
    for (Priority before = read->priority.load(); priority < before;) {
        if (read->priority.compare_exchange_weak(before, priority)) return reader_->push(read, priority);
    }
}

}  // namespace sprawl::resource
