#include <sprawl/remote/detail/exchange.h>

namespace sprawl::remote::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kDeepestNesting = 32, kMostKeys = 256, kMostCallsInABatch = 256, kMostWaitingCalls = 16384;
constexpr int kCallsASecond = 5000;

/// Before it is parsed, since that takes the square of an object's keys.
bool has_modest_shape(std::string_view text) {
    std::vector<std::size_t> keys{0};
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char letter = text[index];
        if (letter == '"') {
            for (++index; index < text.size() && text[index] != '"';) index += text[index] == '\\' ? 2 : 1;
        }
        if (letter == '[' || letter == '{') keys.push_back(0);
        if ((letter == ']' || letter == '}') && keys.size() > 1) keys.pop_back();
        if (keys.size() > 1 + kDeepestNesting || (letter == ':' && ++keys.back() > kMostKeys)) return false;
    }
    return true;
}

}  // namespace

Hub::Hub(Methods& methods) : methods_{methods} {
    const Parameter topic{"topic", "One of the document's x-topics", Schema::text()};
    methods.add({"rpc.discover", "Describes every method", {}, "This OpenRPC document"},
                [this](const Json&) { return methods_.discover(); });
    methods.add({"subscribe",
                 "Starts a topic's notifications, on a WebSocket",
                 {topic, {"interval", "The least seconds between two", Schema::number(0, 3600), 0.5}}},
                [this](const Json& given) { return subscribe(given["topic"], given["interval"].get<double>()); });
    methods.add({"unsubscribe", "Ends them", {topic}},
                [this](const Json& given) { return subscribe(given["topic"], {}); });
}

Result<Json> Hub::subscribe(const std::string& topic, std::optional<double> seconds) {
    const std::shared_ptr<Peer> caller = caller_.lock();
    if (!methods_.topics().contains(topic)) return fail(ErrorCode::not_found, "there is no topic '", topic, "'");
    if (!caller || !caller->takes_notifications()) return fail(ErrorCode::unsupported, "topics need a WebSocket");
    const std::scoped_lock lock{mutex_};
    std::erase_if(subscriptions_, [&](const Subscription& one) {
        return one.peer.expired() || (one.peer.lock() == caller && one.topic == topic);
    });
    if (seconds)
        subscriptions_.push_back(
            {caller, topic, duration_cast<Clock::duration>(std::chrono::duration<double>{*seconds})});
    return Json{};
}

bool Hub::is_within_rate() {
    const Clock::time_point now = Clock::now();
    paid_until_ = std::max(paid_until_, now);
    if (paid_until_ >= now + 1s) return false;
    paid_until_ += Clock::duration{1s} / kCallsASecond;
    return true;
}

void Hub::take(std::string_view text, const std::shared_ptr<Peer>& peer) {
    const auto exchange = std::make_shared<Exchange>(peer, desk_);
    const auto refuse = [&](int code, const auto&... cause) {
        Answer{exchange, Json{}}.refuse(code, Text<200>{cause...});
    };
    if (!has_modest_shape(text))
        return refuse(kWrongRequest, "it nests over ", kDeepestNesting, " deep, or an object has over ", kMostKeys,
                      " keys");
    Json message;
    try {
        message = Json::parse(text);
    } catch (const Json::exception& fault) {
        return refuse(kBrokenJson, fault.what());
    }
    if (!message.is_array()) return take_call(message, exchange);
    if (message.empty() || message.size() > kMostCallsInABatch)
        return refuse(kWrongRequest, "a batch has from 1 to ", kMostCallsInABatch, " calls");
    exchange->is_batch = true;
    for (const Json& request : message) take_call(request, exchange);
}

void Hub::take_call(const Json& request, const std::shared_ptr<Exchange>& exchange) {
    const auto member = [&](const char* key) { return request.contains(key) ? request[key] : Json{}; };
    const Json id = member("id"), name = member("method"), given = member("params");
    const bool has_fit_id = id.is_null() || id.is_string() || id.is_number();
    if (member("jsonrpc") != "2.0" || !name.is_string() || !has_fit_id || !(given.is_null() || given.is_structured())) {
        return Answer{exchange, has_fit_id ? id : Json{}}.refuse(
            kWrongRequest,
            R"(expected {"jsonrpc": "2.0", "id": NUMBER or TEXT, "method": TEXT, "params": {...} or [...]})");
    }
    auto answer = std::make_shared<Answer>(exchange, request.contains("id") ? std::optional<Json>{id} : std::nullopt);
    if (!is_within_rate()) return answer->refuse(kTooManyCalls, Text<80>{"over ", kCallsASecond, " calls a second"});
    const Methods::Method* method = methods_.find(name.get_ref<const std::string&>());
    if (method == nullptr) return answer->refuse(kUnknownMethod, Text<200>{"there is no method ", name.dump()});
    Result<Json> parameters = check_parameters(method->signature, given);
    if (!parameters) return answer->give(std::move(parameters));

    const std::scoped_lock lock{mutex_};
    if (calls_.size() == kMostWaitingCalls) return answer->refuse(kTooManyCalls, "too many calls are waiting");
    calls_.push_back({method, *std::move(parameters), std::move(answer)});
    has_calls_.notify_one();
}

void Hub::serve(Clock::duration time) {
    const Clock::time_point end = Clock::now() + time;
    for (is_held_ = false; !is_held_; is_held_ |= Clock::now() >= end) {
        std::unique_lock lock{mutex_};
        if (calls_.empty()) return;
        const Call call = std::move(calls_.front());
        calls_.pop_front();
        lock.unlock();
        caller_ = call.answer->peer();
        try {
            const Result<> begun = call.method->handler(call.parameters, Reply{call.answer});
            if (!begun) call.answer->give(std::unexpected{begun.error()});
        } catch (const std::exception& fault) {
            call.answer->refuse(kInternalError, fault.what());
        }
    }
}

void Hub::wait(Clock::duration time) {
    std::unique_lock lock{mutex_};
    has_calls_.wait_for(lock, time, [&] { return !calls_.empty(); });
}

bool Hub::wants(std::string_view topic) const {
    const std::scoped_lock lock{mutex_};
    return std::ranges::any_of(subscriptions_, [&](const Subscription& one) { return one.wants(topic); });
}

void Hub::publish(std::string_view topic, std::move_only_function<Json()> make) {
    std::vector<std::pair<std::weak_ptr<Peer>, std::shared_ptr<void>>> readers;
    const std::scoped_lock lock{mutex_};
    for (Subscription& one : subscriptions_) {
        if (!one.wants(topic)) continue;
        one.under_way = readers.emplace_back(one.peer, std::make_shared<char>()).second;
        one.due = Clock::now() + one.interval;
    }
    if (readers.empty()) return;
    desk_->add([readers = std::move(readers), name = std::string{topic}, make = std::move(make)] mutable {
        const Json message{{"jsonrpc", "2.0"}, {"method", name}, {"params", make()}};
        for (const auto& [reader, under_way] : readers) {
            if (const std::shared_ptr<Peer> peer = reader.lock()) peer->post({message, false, {under_way}});
        }
    });
}

}  // namespace sprawl::remote::detail
