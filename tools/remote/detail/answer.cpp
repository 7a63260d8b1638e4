#include <sprawl/memory/threads.h>
#include <sprawl/remote/detail/exchange.h>
#include <sprawl/trace/profiler.h>

namespace sprawl::remote::detail {

Desk::Desk()
    : thread_{[this](const std::stop_token& stop) {
          trace::name_thread("remote desk");
          const memory::BackgroundScope uncounted;
          std::unique_lock lock{mutex_};
          while (has_work_.wait(lock, stop, [&] { return !work_.empty(); }) && !stop.stop_requested()) {
              std::move_only_function<void()> work = std::move(work_.front());
              work_.pop_front();
              lock.unlock();
              std::exchange(work, nullptr)();
              lock.lock();
          }
      }} {}

void Desk::add(std::move_only_function<void()> work) {
    const std::scoped_lock lock{mutex_};
    if (!thread_.joinable()) return;
    work_.push_back(std::move(work));
    has_work_.notify_one();
}

void Desk::stop() {
    thread_.request_stop();
    thread_.join();
    work_.clear();
}

Exchange::~Exchange() {
    const std::shared_ptr<Peer> to = peer.lock();
    if (!to) return;
    if (!is_batch && !letter.message.is_null()) letter.message = Json(std::move(letter.message[0]));
    to->post(std::move(letter));
}

Answer::~Answer() { give(fail(ErrorCode::cancelled, "the call was dropped before it was done")); }

const std::weak_ptr<Peer>& Answer::peer() const { return exchange_->peer; }

void Answer::say(const char* key, Json value, std::shared_ptr<void> held) {
    if (is_given_.test_and_set() || !id_) return;
    Json response{{"jsonrpc", "2.0"}, {"id", *id_}};
    response[key] = std::move(value);
    const std::scoped_lock lock{exchange_->mutex};
    exchange_->letter.message.push_back(std::move(response));
    exchange_->letter.held.push_back(std::move(held));
}

void Answer::refuse(int code, std::string_view message) { say("error", {{"code", code}, {"message", message}}); }

void Answer::give(Result<Json> result, std::shared_ptr<void> held) {
    constexpr std::array kKinds{"not_found",   "io",   "bad_input", "unsupported",
                                "over_budget", "full", "cancelled", "device"};
    if (result) return say("result", *std::move(result), std::move(held));
    const auto& [kind, message] = result.error();
    say("error", {{"code", kind == ErrorCode::bad_input || kind == ErrorCode::not_found ? kWrongParameters : kFailed},
                  {"message", message.view()},
                  {"data", Json::object({{"code", kKinds[std::to_underlying(kind)]}})}});
}

void Answer::give_later(std::move_only_function<Result<Json>()> make) {
    exchange_->desk->add([self = shared_from_this(), kept = std::make_shared<decltype(make)>(std::move(make))] {
        try {
            if (!self->is_abandoned()) self->give((*kept)(), kept);
        } catch (const std::exception& fault) {
            self->refuse(kInternalError, fault.what());
        }
    });
}

}  // namespace sprawl::remote::detail
