#pragma once

#include "command.h"

#include <sprawl/remote/server.h>

#include <cstdio>

namespace sprawl::cli {

/// For the commands that listen.
class RemoteOptions {
public:
    void declare(Options& options) {
        options.whole_number({"--port", "N", "Of 127.0.0.1 (default: a free one)"}, port_, 0, UINT16_MAX);
    }
    [[nodiscard]] bool has_port() const { return port_.has_value(); }
    [[nodiscard]] std::uint16_t port() const { return std::uint16_t(port_.value_or(0)); }

    [[nodiscard]] Result<std::unique_ptr<remote::Server>> start(remote::Methods& methods) const {
        return remote::Server::start(methods, {port()});
    }

    /// At once, as all that the command prints: with --json, that is the object.
    static void announce(const remote::Server& server, Output& output) {
        const std::string line = output.is_json ? Json::object({{"url", server.url()}}).dump() : server.url();
        std::puts(line.c_str());
        std::fflush(stdout);
        output.is_printed = true;
    }

private:
    std::optional<std::uint64_t> port_;
};

}  // namespace sprawl::cli
