#include <sprawl/entity/save.h>
#include <sprawl/format/detail/bytes.h>
#include <sprawl/trace/log.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sprawl::entity {
namespace {

using format::ByteSpan;
using format::detail::damaged;
using format::detail::Reader;
using format::detail::Writer;
using memory::pools::gameplay;
using reflection::Numbers;
using reflection::Value;

constexpr std::array<char, 8> kMagic{'S', 'P', 'R', 'A', 'W', 'L', 'S', 'V'};

/// The sections follow it, and last comes the XXH3 of all before.
struct Header {
    std::array<char, 8> magic = kMagic;
    std::uint32_t version = kSaveVersion;
    std::uint32_t file_bytes = 0;
};
using Checksum = std::uint64_t;

void write_text(Writer& writer, std::string_view text) {
    writer.record(std::uint32_t(text.size()));
    writer.bytes(std::as_bytes(std::span{text}));
}

std::string_view read_text(Reader& reader) {
    const ByteSpan letters = reader.bytes(reader.record<std::uint32_t>());
    return {reinterpret_cast<const char*>(letters.data()), letters.size()};
}

void write_value(Writer& writer, const Value& value) {
    writer.byte(std::byte(value.index()));
    const auto write = [&]<class T>(const T& held) {
        if constexpr (std::same_as<T, bool>) {
            writer.byte(std::byte{held});
        } else if constexpr (std::same_as<T, std::string_view>) {
            write_text(writer, held);
        } else if constexpr (std::same_as<T, Numbers>) {
            writer.byte(std::byte(held.count));
            for (const double lane : held.lanes | std::views::take(held.count)) writer.record(lane);
        } else {
            writer.record(held);
        }
    };
    std::visit(write, value);
}

std::optional<Value> read_numbers(Reader& reader) {
    Numbers numbers{.count = std::uint32_t(reader.byte())};
    if (numbers.count > numbers.lanes.size()) return std::nullopt;
    for (double& lane : numbers.lanes | std::views::take(numbers.count)) lane = reader.record<double>();
    return numbers;
}

std::optional<Value> read_value(Reader& reader) {
    switch (std::size_t(reader.byte())) {
        case Value{false}.index():
            return reader.byte() != std::byte{};
        case Value{std::int64_t {}}.index():
            return reader.record<std::int64_t>();
        case Value{std::uint64_t {}}.index():
            return reader.record<std::uint64_t>();
        case Value{0.0}.index():
            return reader.record<double>();
        case Value{Numbers {}}.index():
            return read_numbers(reader);
        case Value{std::string_view {}}.index():
            return read_text(reader);
        case Value{reflection::EntityId {}}.index():
            return reader.record<reflection::EntityId>();
        default:
            return std::nullopt;
    }
}

/// Gives the bytes of the sections.
Result<ByteSpan> unwrap(ByteSpan bytes) {
    if (bytes.empty()) return damaged("it is empty");
    if (std::memcmp(bytes.data(), kMagic.data(), std::min(bytes.size(), kMagic.size())) != 0)
        return damaged("it is not a Sprawl save");
    if (bytes.size() < sizeof(Header) + sizeof(Checksum)) return damaged("it is cut short");
    const auto header = Reader{bytes}.record<Header>();
    if (header.version != kSaveVersion) {
        return fail(ErrorCode::unsupported, "it is a save of version ", header.version, ", and this program reads ",
                    kSaveVersion);
    }
    if (bytes.size() < header.file_bytes)
        return damaged("it is cut short: it has ", bytes.size(), " of ", header.file_bytes, " bytes");
    const ByteSpan checked = bytes.first(bytes.size() - sizeof(Checksum));
    if (Reader{bytes.last(sizeof(Checksum))}.record<Checksum>() != XXH3_64bits(checked.data(), checked.size()))
        return damaged("it is damaged: its checksum is wrong");
    return checked.subspan(sizeof header);
}

/// Names are never empty, and past the end a reader gives empty ones: so a false count ends with the bytes.
Result<> read_sections(ByteSpan bytes, Save& save) {
    Reader reader{bytes};
    for (auto sections = reader.record<std::uint32_t>(); sections > 0; --sections) {
        const std::string_view section = read_text(reader);
        if (section.empty()) return damaged("it is damaged: a section has no name");
        reflection::Settings settings{gameplay};
        for (auto count = reader.record<std::uint32_t>(); count > 0; --count) {
            const std::string_view name = read_text(reader);
            const std::optional<Value> value = read_value(reader);
            if (name.empty() || !value) return damaged("it is damaged: a value is impossible");
            settings.add({name, *value});
        }
        save.put_settings(section, std::move(settings));
    }
    return reader.finish();
}

}  // namespace

void Save::restore(const reflection::Type& type, void* object, const reflection::Setting& setting) {
    const Result<> set = type.set(object, setting.name, setting.value);
    if (!set && set.error().code != ErrorCode::not_found)
        trace::warn("a saved value is left out: ", set.error().message);
}

void Save::put_settings(std::string_view section, reflection::Settings settings) {
    SPRAWL_CHECK(!section.empty(), "a section of a save needs a name");
    sections_.insert_or_assign(detail::copy_of(section), std::move(settings));
}

const reflection::Settings* Save::find(std::string_view section) const {
    const auto found = sections_.find(section);
    return found == sections_.end() ? nullptr : &found->second;
}

void Save::erase(std::string_view section) {
    if (const auto found = sections_.find(section); found != sections_.end()) sections_.erase(found);
}

memory::SharedBytes Save::encode() const {
    Writer writer{gameplay};
    writer.record(Header{});
    writer.record(std::uint32_t(sections_.size()));
    for (const auto& [name, settings] : sections_) {
        write_text(writer, detail::view_of(name));
        writer.record(std::uint32_t(settings.size()));
        for (const reflection::Setting& setting : settings.all()) {
            write_text(writer, setting.name);
            write_value(writer, setting.value);
        }
    }
    writer.record(Checksum{});

    const memory::SharedBytes bytes = writer.finish();
    const Header header{.file_bytes = std::uint32_t(bytes.size())};
    std::memcpy(bytes.data(), &header, sizeof header);
    const Checksum checksum = XXH3_64bits(bytes.data(), bytes.size() - sizeof checksum);
    std::memcpy(bytes.data() + bytes.size() - sizeof checksum, &checksum, sizeof checksum);
    return bytes;
}

Result<Save> Save::decode(std::span<const std::byte> bytes, std::string_view path) {
    Save save;
    save.path_ = detail::copy_of(path);
    const Result<> read = unwrap(bytes).and_then([&](ByteSpan sections) { return read_sections(sections, save); });
    if (!read) return fail(read.error().code, path, ": ", read.error().message);
    return save;
}

}  // namespace sprawl::entity
