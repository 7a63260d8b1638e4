#pragma once

#include <sprawl/remote/server.h>

namespace sprawl::remote::detail {

/// What the gate needs of a request. A header that is missing is empty.
struct RequestHead {
    std::string_view verb, target, host, origin, authorization;
};

struct Response {
    unsigned status;
    std::string body;
    const char* media_type = "text/plain; charset=utf-8";
};

/// Lets in only those who have the token and come from this server's own page, or from none.
class Gate {
public:
    /// With a new token.
    Gate(std::uint16_t port, std::span<const PageFile> page);

    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + port_ + "/?token=" + token_; }
    /// A refusal or a file; or nothing, if it is for /rpc and may pass.
    [[nodiscard]] std::optional<Response> answer(const RequestHead& head) const;

private:
    [[nodiscard]] bool is_here(std::string_view host) const;
    [[nodiscard]] bool is_token(std::string_view given) const;
    [[nodiscard]] Response file(std::string_view name) const;

    std::string port_;
    std::string token_;
    std::span<const PageFile> page_;
};

}  // namespace sprawl::remote::detail
