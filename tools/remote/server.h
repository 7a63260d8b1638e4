#pragma once

#include <sprawl/remote/methods.h>

#include <chrono>

namespace sprawl::remote {

namespace detail {
class Hub;
class Listener;
}  // namespace detail

/// A file of a page. Its bytes outlive the server.
struct PageFile {
    std::string_view name;  ///< Such as "panels/tree.js". Its ending gives its media type.
    std::string_view bytes;
};

struct ServerOptions {
    std::uint16_t port = 0;  ///< 0 takes a free one.
    /// "index.html" is served at the URL, with each `{{base}}` in it replaced by the path under which all the files
    /// are. A page may load nothing else but `data:` and `blob:` images, and may have no inline script.
    std::span<const PageFile> page{};
};

/// JSON-RPC 2.0 on 127.0.0.1, over HTTP and WebSocket. Threads of its own do all the reading and writing.
/// Threads: serve() and wait() from one thread; the rest from any. Ownership: the methods outlive it.
class Server {
public:
    /// Adds `rpc.discover`, `subscribe` and `unsubscribe` to the methods. Fails with `io`.
    [[nodiscard]] static Result<std::unique_ptr<Server>> start(Methods& methods, const ServerOptions& options = {});
    ~Server();

    /// With its token.
    [[nodiscard]] std::string url() const;

    /// Runs the handlers of the calls that have arrived, in order, until `time` is used up or one calls hold().
    void serve(std::chrono::microseconds time = std::chrono::microseconds{1000});
    /// From a handler: the calls after it wait for the next serve().
    void hold();
    /// Blocks until there is a call to serve, for at most `time`.
    void wait(std::chrono::milliseconds time);

    /// Whether a subscriber has taken the topic's last message, and is due for another.
    [[nodiscard]] bool wants(std::string_view topic) const;
    /// For those subscribers. `make` runs on a thread of the server's.
    void publish(std::string_view topic, std::move_only_function<Json()> make);

private:
    Server() = default;

    std::shared_ptr<detail::Hub> hub_;
    std::unique_ptr<detail::Listener> listener_;
};

}  // namespace sprawl::remote
