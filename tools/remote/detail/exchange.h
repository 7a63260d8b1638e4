#pragma once

#include <sprawl/remote/detail/hub.h>

namespace sprawl::remote::detail {

constexpr int kBrokenJson = -32700, kWrongRequest = -32600, kUnknownMethod = -32601, kWrongParameters = -32602,
              kInternalError = -32603, kFailed = -32000, kTooManyCalls = -32005;

/// Gathers the answers to one message, and posts them when the last of its calls lets go of it.
class Exchange {
public:
    Exchange(std::weak_ptr<Peer> from, std::shared_ptr<Desk> slow_work)
        : peer{std::move(from)}, desk{std::move(slow_work)} {}
    ~Exchange();

    std::weak_ptr<Peer> peer;
    std::shared_ptr<Desk> desk;
    bool is_batch = false;
    std::mutex mutex;
    Letter letter;
};

}  // namespace sprawl::remote::detail
