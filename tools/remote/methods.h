// The registry of RPC methods. Each describes itself once, for the checks of its calls and for `rpc.discover`.
#pragma once

#include <sprawl/core/result.h>

#include <nlohmann/json.hpp>

#include <functional>
#include <map>

namespace sprawl::remote {

using Json = nlohmann::ordered_json;

namespace detail {
class Answer;
}

/// A JSON Schema. Calls are checked for what the functions here put into one.
struct Schema {
    [[nodiscard]] static Schema flag();
    [[nodiscard]] static Schema number(double least, double most);
    [[nodiscard]] static Schema integer(std::int64_t least, std::int64_t most);
    [[nodiscard]] static Schema text(std::size_t most_bytes = 1024);
    [[nodiscard]] static Schema one_of(std::span<const char* const> names);
    [[nodiscard]] static Schema list(const Schema& item, std::size_t least, std::size_t most);
    /// With any keys.
    [[nodiscard]] static Schema object();
    /// [x, y, z] in metres, inside the world's limit.
    [[nodiscard]] static Schema position();

    Json json;
};

struct Parameter {
    const char* name;
    const char* description;
    Schema schema;
    /// With none it is required. With null it may be left out, and is then absent.
    std::optional<Json> fallback{};
};
inline const std::optional<Json> kOptional{std::in_place};

struct Signature {
    const char* name;
    const char* summary;
    std::vector<Parameter> parameters{};
    const char* result = "Nothing: null";
};

/// The way back to a caller. The first answer counts; if all copies are dropped with none, the call fails as
/// `cancelled`. Threads: any, and no call waits for the client.
class Reply {
public:
    explicit Reply(std::shared_ptr<detail::Answer> answer) : answer_{std::move(answer)} {}

    /// `bad_input` and `not_found` reach the client as invalid parameters.
    void give(Result<Json> result) const;
    /// `make` runs on a thread of the server's, one at a time, and may be slow or read files.
    void give_later(std::move_only_function<Result<Json>()> make) const;
    [[nodiscard]] bool is_abandoned() const;

private:
    std::shared_ptr<detail::Answer> answer_;
};

/// A handler gets an object that holds checked values for the parameters, and nothing else.
/// Threads: add them all before the server starts.
class Methods {
public:
    using Handler = std::function<Result<Json>(const Json& parameters)>;
    /// An error that it returns is the answer.
    using DeferredHandler = std::function<Result<>(const Json& parameters, const Reply& reply)>;

    struct Method {
        Signature signature;
        DeferredHandler handler;
    };

    void add(Signature signature, Handler handler);
    void add_deferred(Signature signature, DeferredHandler handler);
    /// What clients can subscribe to. Each message is a notification whose method is the topic's name.
    void add_topic(const char* name, const char* description) { topics_[name] = description; }

    [[nodiscard]] const Method* find(std::string_view name) const;
    [[nodiscard]] const std::map<std::string, const char*, std::less<>>& topics() const { return topics_; }
    /// An OpenRPC document.
    [[nodiscard]] Json discover() const;

private:
    std::map<std::string, Method, std::less<>> methods_;
    std::map<std::string, const char*, std::less<>> topics_;
};

/// By name or by position. Fails with `bad_input`, naming the parameter.
[[nodiscard]] Result<Json> check_parameters(const Signature& signature, const Json& given);

}  // namespace sprawl::remote
