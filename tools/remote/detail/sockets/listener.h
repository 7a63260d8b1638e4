#pragma once

#include <sprawl/remote/detail/hub.h>
#include <sprawl/remote/server.h>

namespace sprawl::remote::detail {

/// HTTP and WebSocket connections, on one thread of its own. Ownership: the hub outlives it.
class Listener {
public:
    [[nodiscard]] static Result<std::unique_ptr<Listener>> start(Hub& hub, const ServerOptions& options);
    virtual ~Listener() = default;

    [[nodiscard]] virtual std::string url() const = 0;
};

}  // namespace sprawl::remote::detail
