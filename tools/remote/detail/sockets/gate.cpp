#include <sprawl/core/assert.h>
#include <sprawl/remote/detail/sockets/gate.h>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <unistd.h>

#include <format>

namespace sprawl::remote::detail {

Gate::Gate(std::uint16_t port, std::span<const PageFile> page) : port_{std::to_string(port)}, page_{page} {
    std::array<std::uint64_t, 2> bits{};
    const bool is_random = getentropy(bits.data(), sizeof bits) == 0;
    SPRAWL_CHECK(is_random, "the system gives no random numbers");
    token_ = std::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool Gate::is_here(std::string_view host) const {
    return host == "127.0.0.1:" + port_ || boost::iequals(host, "localhost:" + port_);
}

/// Its time does not tell how much of a guess was right.
bool Gate::is_token(std::string_view given) const {
    int difference = int(given.size() != token_.size());
    for (const auto [ours, theirs] : std::views::zip(token_, given)) difference |= ours ^ theirs;
    return difference == 0;
}

Response Gate::file(std::string_view name) const {
    constexpr std::array<std::pair<std::string_view, const char*>, 4> kTypes{{{".html", "text/html; charset=utf-8"},
                                                                              {".js", "text/javascript"},
                                                                              {".css", "text/css"},
                                                                              {".svg", "image/svg+xml"}}};
    if (name.empty() && page_.empty()) return {200, "Sprawl takes JSON-RPC 2.0 at /rpc. Start with rpc.discover.\n"};
    const auto found = std::ranges::find(page_, name.empty() ? "index.html" : name, &PageFile::name);
    if (found == page_.end()) return {404, "There is no such file.\n"};
    Response response{200, std::string{found->bytes}};
    if (found->name == "index.html") boost::replace_all(response.body, "{{base}}", '/' + token_ + '/');
    for (const auto& [ending, type] : kTypes) {
        if (found->name.ends_with(ending)) response.media_type = type;
    }
    return response;
}

std::optional<Response> Gate::answer(const RequestHead& head) const {
    constexpr std::string_view kScheme = "http://", kBearer = "Bearer ", kQuery = "token=";
    if (!is_here(head.host)) return Response{403, "The Host is not this server.\n"};
    if (!head.origin.empty() && !(head.origin.starts_with(kScheme) && is_here(head.origin.substr(kScheme.size()))))
        return Response{403, "The Origin is not this server.\n"};

    std::string_view path = head.target.substr(0, head.target.find('?'));
    bool has_token =
        boost::istarts_with(head.authorization, kBearer) && is_token(head.authorization.substr(kBearer.size()));
    for (const auto part : std::views::split(head.target.substr(std::min(path.size() + 1, head.target.size())), '&')) {
        const std::string_view pair{part};
        has_token |= pair.starts_with(kQuery) && is_token(pair.substr(kQuery.size()));
    }
    // A page's modules can carry it only in their path. A cookie would also go to every other port of this host.
    if (path.starts_with('/')) path.remove_prefix(1);
    if (const std::size_t slash = path.find('/'); slash != path.npos && is_token(path.substr(0, slash))) {
        has_token = true;
        path.remove_prefix(slash + 1);
    }
    if (!has_token) return Response{401, "Use the URL that sprawl printed, with its token.\n"};
    if (path == "rpc") return std::nullopt;
    return head.verb == "GET" ? file(path) : Response{405, "Calls go to /rpc.\n"};
}

}  // namespace sprawl::remote::detail
