#pragma once

#include <sprawl/cook/detail/keys.h>
#include <sprawl/cook/file.h>
#include <sprawl/prefab/saved.h>

#include <atomic>
#include <map>
#include <mutex>
#include <stop_token>

namespace sprawl::cook::detail {

using prefab::Loader;
using prefab::Saved;

/// zstd levels.
constexpr int kScratchEffort = 1;
constexpr int kFinalEffort = 9;

/// Keeps parts on the disk between stages, so that memory does not grow with the world. As a cache it also keeps them
/// for the next cook, with the results that name them. It never writes over what the last finished cook kept, so a kill
/// does no harm. Threads: any, but for forget(), commit() and the destructor.
class Store {
public:
    enum class Use : std::uint8_t { scratch, cache };

    /// Creates the file if need be, and locks it.
    [[nodiscard]] static Result<File> open_cache(const std::filesystem::path& path);

    /// Whatever in a cache is not from this very build counts as absent. After a stop, put() fails.
    Store(File file, Use use, std::stop_token stop);
    /// Without a commit, a cache goes back to what it was.
    ~Store();

    [[nodiscard]] Result<format::Part> put(format::ByteSpan raw, int effort = kFinalEffort);
    [[nodiscard]] Result<memory::SharedBytes> get(const format::Part& part) const;
    /// As it goes into a world file: still compressed.
    [[nodiscard]] Result<> get_stored(const format::Part& part, std::span<std::byte> stored) const;

    template <class T>
    [[nodiscard]] Result<format::Part> put_value(const T& value) {
        return put(prefab::save(value).bytes, kScratchEffort);
    }
    template <class T>
    [[nodiscard]] Result<T> get_value(const format::Part& part) const {
        return get(part).transform([](const memory::SharedBytes& raw) { return Loader{raw.span()}.take<T>(); });
    }

    [[nodiscard]] bool is_cache() const { return use_ == Use::cache; }
    /// What the last cook remembered. The next one knows it only if this one remembers it again.
    template <class T>
    [[nodiscard]] std::optional<T> recall(Key key) const {
        const auto found = recalled_.find(key);
        if (found == recalled_.end()) return std::nullopt;
        return Loader{found->second.bytes}.take<T>();
    }
    template <class T>
    void remember(Key key, const T& result) {
        if (is_cache()) keep(key, prefab::save(result));
    }
    /// Recalls the result, or failing that calls `make`, and remembers it.
    template <class Make, class Made = std::invoke_result_t<Make>>
    [[nodiscard]] Made once(Key key, Make make) {
        auto recalled = recall<typename Made::value_type>(key);
        Made made = recalled ? Made{*std::move(recalled)} : make();
        if (made) remember(key, *made);
        return made;
    }

    /// Whether a part did not read back as it was written.
    [[nodiscard]] bool is_damaged() const { return is_damaged_; }
    void forget();
    [[nodiscard]] Result<> commit();

private:
    using Results = std::map<Key, Saved>;

    [[nodiscard]] Result<> read_results();
    /// The rest of the file becomes free.
    void reserve(std::vector<format::Part> parts);
    [[nodiscard]] std::uint64_t allocate(std::uint64_t bytes);
    void keep(Key key, Saved result);

    File file_;
    Use use_;
    std::stop_token stop_;
    Results recalled_;
    std::uint64_t kept_bytes_ = 0;  ///< Up to the end of the last part that a finished cook needs.
    mutable std::atomic<bool> is_damaged_ = false;

    std::mutex mutex_;  ///< Guards what follows.
    Results remembered_;
    std::multimap<std::uint64_t, std::uint64_t> gaps_;  ///< From size to offset.
    std::uint64_t end_ = 0;
};

}  // namespace sprawl::cook::detail
