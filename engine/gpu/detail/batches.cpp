#include <sprawl/gpu/detail/batches.h>

#include <algorithm>

namespace sprawl::gpu::detail {

Receipt Batches::send(QueueRole role, std::size_t count, Submission submission) {
    Batch& batch = batch_of(role);
    const std::span sent = std::span{batch.lists}.first(count);
    submission.role = role;
    submission.after = batch.after;
    for (std::size_t place = 0; const std::uint32_t index : sent) {
        submission.lists.insert(submission.lists.begin() + place++, entries_[index].commands);
    }
    const Receipt receipt = queue_.submit(submission);
    for (const std::uint32_t index : sent) entries_[index].serial = receipt.serial;
    batch.lists.erase(batch.lists.begin(), batch.lists.begin() + count);
    batch.after = {};
    batch.last_serial = receipt.serial;
    finished_ = receipt.finished;
    return receipt;
}

void Batches::send_waiting(QueueRole role) {
    if (const std::size_t count = batch_of(role).lists.size(); count > 0) std::ignore = send(role, count);
}

void Batches::wait_for(QueueRole role, QueueRole other, std::uint64_t serial) {
    send_waiting(role);
    batch_of(role).after[std::to_underlying(other)] = serial;
}

void Batches::add(std::uint32_t index, PooledList& list, std::optional<std::uint32_t> after) {
    if (after) {
        const Entry& awaited = entries_[*after];
        const auto& waiting = batch_of(awaited.role).lists;
        if (awaited.serial == 0)
            std::ignore = send(awaited.role, std::ranges::find(waiting, *after) - waiting.begin() + 1);
        wait_for(list.role(), awaited.role, awaited.serial);
    }
    entries_[index] = {list.role(), list.commands().handle()};
    batch_of(list.role()).lists.push_back(index);
}

void Batches::send_all() {
    send_waiting(QueueRole::compute);
    send_waiting(QueueRole::main);
}

Receipt Batches::close(PooledList& closing, const Submission& presentation) {
    send_waiting(QueueRole::compute);
    if (const std::uint64_t serial = std::exchange(batch_of(QueueRole::compute).last_serial, 0)) {
        wait_for(QueueRole::main, QueueRole::compute, serial);
    }
    Submission last = presentation;
    last.lists = {closing.commands().handle()};
    return send(QueueRole::main, batch_of(QueueRole::main).lists.size(), last);
}

}  // namespace sprawl::gpu::detail
