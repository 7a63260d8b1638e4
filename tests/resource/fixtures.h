#pragma once

#include "support/archive.h"
#include "support/temporary_folder.h"

#include <sprawl/jobs/scheduler.h>
#include <sprawl/resource/loader.h>

namespace sprawl::resource::fixtures {

using format::PartName;
using memory::SharedBytes;

inline PartName mesh(std::uint32_t index) { return {format::PartKind::mesh, index}; }

/// Parts that do not compress.
inline std::vector<std::string> noise(std::size_t count, std::size_t bytes) {
    std::minstd_rand random;
    std::vector<std::string> parts(count, std::string(bytes, '\0'));
    for (std::string& part : parts) std::ranges::generate(part, [&] { return char(random() >> 8); });
    return parts;
}

/// Gives the path of a file in which mesh(N) holds `contents[N]`.
inline std::string write_world(const test::TemporaryFolder& folder, const std::vector<std::string>& contents) {
    test::ArchiveWriter writer;
    writer.add({format::PartKind::manifest}, {});
    writer.add({format::PartKind::roads}, {});
    for (std::uint32_t index = 0; index < contents.size(); ++index) {
        writer.add(mesh(index), std::as_bytes(std::span{contents[index]}));
    }
    return folder.write("test.world", writer.finish());
}

inline void damage(const std::string& path, const format::Part& part) {
    std::fstream{path, std::ios::in | std::ios::out | std::ios::binary}.seekp(std::streamoff(part.offset)) << "oops";
}

/// A resource type of the user's own: the part's bytes, and a count of how often it was decoded.
struct Bytes {
    Result<SharedBytes> operator()(PartName, SharedBytes raw) const {
        if (decoded != nullptr) ++*decoded;
        return raw;
    }
    std::atomic<int>* decoded = nullptr;
};

template <class T>
Token<T> finished(const Token<T>& token) {
    jobs::Scheduler::current().run_until(token.ready());
    return token;
}

inline bool holds(const Token<SharedBytes>& token, std::string_view contents) {
    return finished(token).state() == LoadState::loaded && test::as_text(token->span()) == contents;
}

std::vector<Token<SharedBytes>> request_all(Loader& loader, const auto& meshes) {
    std::vector<Token<SharedBytes>> tokens;
    for (const std::uint32_t index : meshes) tokens.push_back(loader.request(mesh(index), Bytes{}));
    return tokens;
}

}  // namespace sprawl::resource::fixtures
