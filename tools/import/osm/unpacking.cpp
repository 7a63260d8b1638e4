// Straight from zlib and bzip2: libosmium's reader drops the last stream of a file that pbzip2 or lbzip2 wrote.
#include <sprawl/import/osm/file_formats.h>

#include <bzlib.h>
#include <zlib.h>

#include <cerrno>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace sprawl::import::osm {
namespace {

constexpr unsigned kPieceBytes = 1 << 16;

[[noreturn]] void refuse(const std::string& method, std::uint64_t offset) {
    throw std::runtime_error{"byte " + std::to_string(offset) + ": the " + method +
                             " data is cut short, damaged or of another kind"};
}

}  // namespace

void read_plain_or_gzip(const std::filesystem::path& path, const PieceTaker& take) {
    const std::unique_ptr<gzFile_s, decltype(&gzclose)> file{gzopen(path.c_str(), "rb"), gzclose};
    if (!file) throw std::system_error{errno, std::generic_category()};
    std::string piece(kPieceBytes, '\0');
    for (int size = 1; size > 0;) {
        size = gzread(file.get(), piece.data(), kPieceBytes);
        int status = Z_OK;
        gzerror(file.get(), &status);
        if (status == Z_ERRNO) throw std::system_error{errno, std::generic_category()};
        if (status != Z_OK) refuse("gzip", gzoffset(file.get()));
        take({piece.data(), static_cast<std::size_t>(size)});
    }
}

void read_bzip2(const std::filesystem::path& path, const PieceTaker& take) {
    std::ifstream file{path, std::ios::binary};
    std::string packed(kPieceBytes, '\0');
    std::string piece(kPieceBytes, '\0');
    std::uint64_t offset = 0;
    bz_stream stream{};
    const auto refill = [&] {
        if (stream.avail_in > 0) return true;
        stream.next_in = packed.data();
        stream.avail_in = static_cast<unsigned>(file.read(packed.data(), kPieceBytes).gcount());
        offset += stream.avail_in;
        return stream.avail_in > 0;
    };

    while (refill()) {
        if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc{};
        const std::unique_ptr<bz_stream, decltype(&BZ2_bzDecompressEnd)> ender{&stream, BZ2_bzDecompressEnd};
        for (int status = BZ_OK; status != BZ_STREAM_END;) {
            const bool has_input = refill();
            stream.next_out = piece.data();
            stream.avail_out = kPieceBytes;
            status = BZ2_bzDecompress(&stream);
            const std::size_t size = kPieceBytes - stream.avail_out;
            if (status < 0 || (status == BZ_OK && !has_input && size == 0)) refuse("bzip2", offset - stream.avail_in);
            take({piece.data(), size});
        }
    }
}

}  // namespace sprawl::import::osm
