// JSON-RPC apart from any socket: from a message to calls, and from their answers back to a message.
#pragma once

#include <sprawl/remote/methods.h>

#include <condition_variable>
#include <deque>
#include <thread>

namespace sprawl::remote::detail {

using Clock = std::chrono::steady_clock;

struct Letter {
    Json message;  ///< Null if there is nothing to say, as after a client's notification.
    bool is_answer = true;
    std::vector<std::shared_ptr<void>> held{};  ///< Until the message has been written.
};

/// A connection.
class Peer {
public:
    virtual ~Peer() = default;
    /// From any thread. Each message that the hub takes gets one answer.
    virtual void post(Letter letter) = 0;
    [[nodiscard]] virtual bool takes_notifications() const = 0;
};

/// A thread for work that is too slow for a frame.
class Desk {
public:
    Desk();
    /// Once it has stopped, work is dropped.
    void add(std::move_only_function<void()> work);
    void stop();

private:
    std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::deque<std::move_only_function<void()>> work_;
    std::jthread thread_;
};

class Exchange;

/// Of one call.
class Answer : public std::enable_shared_from_this<Answer> {
public:
    /// With no id, the call is a notification.
    Answer(std::shared_ptr<Exchange> exchange, std::optional<Json> id)
        : exchange_{std::move(exchange)}, id_{std::move(id)} {}
    ~Answer();

    void give(Result<Json> result, std::shared_ptr<void> held = {});
    void give_later(std::move_only_function<Result<Json>()> make);
    void refuse(int code, std::string_view message);
    [[nodiscard]] const std::weak_ptr<Peer>& peer() const;
    [[nodiscard]] bool is_abandoned() const { return id_ && peer().expired(); }

private:
    void say(const char* key, Json value, std::shared_ptr<void> held = {});

    std::shared_ptr<Exchange> exchange_;
    std::optional<Json> id_;
    std::atomic_flag is_given_;
};

/// Threads: take() from the listener's, and the rest as Server says.
class Hub {
public:
    explicit Hub(Methods& methods);

    void take(std::string_view text, const std::shared_ptr<Peer>& peer);
    void serve(Clock::duration time);
    void hold() { is_held_ = true; }
    void wait(Clock::duration time);
    [[nodiscard]] bool wants(std::string_view topic) const;
    void publish(std::string_view topic, std::move_only_function<Json()> make);
    /// After this, only the calling thread posts to a peer.
    void stop() { desk_->stop(); }

private:
    struct Call {
        const Methods::Method* method;
        Json parameters;
        std::shared_ptr<Answer> answer;
    };
    struct Subscription {
        [[nodiscard]] bool wants(std::string_view name) const {
            return topic == name && under_way.expired() && !peer.expired() && Clock::now() >= due;
        }

        std::weak_ptr<Peer> peer;
        std::string topic;
        Clock::duration interval;
        Clock::time_point due{};
        std::weak_ptr<void> under_way{};
    };

    void take_call(const Json& request, const std::shared_ptr<Exchange>& exchange);
    [[nodiscard]] bool is_within_rate();
    [[nodiscard]] Result<Json> subscribe(const std::string& topic, std::optional<double> seconds);

    const Methods& methods_;
    std::shared_ptr<Desk> desk_ = std::make_shared<Desk>();
    Clock::time_point paid_until_;
    std::weak_ptr<Peer> caller_;
    bool is_held_ = false;

    mutable std::mutex mutex_;
    std::condition_variable has_calls_;
    std::deque<Call> calls_;
    std::vector<Subscription> subscriptions_;
};

}  // namespace sprawl::remote::detail
