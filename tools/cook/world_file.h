#pragma once

#include <sprawl/cook/file.h>
#include <sprawl/format/sector.h>
#include <sprawl/format/sources.h>

namespace sprawl::cook {

/// A cooked world, opened by a tool. Reads block, unlike the engine's. Threads: every call may come from any job.
class WorldFile {
public:
    /// Reads the header and the table. Its errors name the file.
    [[nodiscard]] static Result<WorldFile> open(const std::filesystem::path& path);

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    [[nodiscard]] const format::FileHeader& header() const { return header_; }
    [[nodiscard]] const format::PartTable& table() const { return table_; }

    /// Unpacks a part and gives it to `decode`. Errors name the file and the part.
    template <class Decode>
    [[nodiscard]] auto read(format::PartName part, Decode decode) const {
        return in(unpack(part).and_then([&](const memory::SharedBytes& raw) { return decode(raw.span()); }), name(),
                  ": ", to_text(part));
    }
    [[nodiscard]] Result<format::Manifest> manifest() const;
    [[nodiscard]] Result<format::Sector> sector(std::uint32_t index, const format::Manifest& manifest) const;
    [[nodiscard]] Result<format::Sources> sources(std::uint32_t sector, const format::Manifest& manifest) const;
    [[nodiscard]] Result<memory::SharedBytes> mesh(std::uint32_t index, const format::Manifest& manifest) const;

    /// The raw bytes of a part that the table lists, checked. Errors give only the cause.
    [[nodiscard]] Result<memory::SharedBytes> unpack(format::PartName part) const;

private:
    explicit WorldFile(File file) : file_(std::move(file)) {}

    File file_;
    format::FileHeader header_;
    format::PartTable table_;
};

}  // namespace sprawl::cook
