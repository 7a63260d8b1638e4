#include <sprawl/core/assert.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/detail/chain.h>
#include <sprawl/jobs/detail/workers.h>

namespace sprawl::jobs {

using namespace detail;

Builder Builder::children() {
    RunningJob* running = running_job();
    SPRAWL_CHECK(running, "only a job can have children");
    running->has_children = true;
    return Builder{running->chain->priority, running->chain};
}

void Builder::adopt(Job* job) {
    if (!chain_) {
        chain_ = new (memory::pools::jobs.allocate(sizeof(Chain), alignof(Chain))) Chain{priority_};
        chain_->parent = parent_;
    }
    job->chain = chain_;
    job->priority = priority_;
}

void Builder::add_step(Job* job) {
    adopt(job);
    job->step_size = 1;
    (last_step_ ? last_step_->next : chain_->next_step) = job;
    last_step_ = job;
    fence();
}

void Builder::add_beside(Job* job) {
    if (!leader_) {
        add_step(job);
        leader_ = job;
        return;
    }
    adopt(job);
    ++last_step_->step_size;
    if (!leader_->crew) leader_->crew = new (memory::pools::jobs.allocate(sizeof(Crew), alignof(Crew))) Crew;
    Crew& crew = *leader_->crew;
    crew.jobs[crew.size++] = job;
    if (crew.size == Crew::kCapacity) leader_ = job;
}

void Builder::add_loop(Loop* loop, std::size_t count, std::size_t batch) {
    fence();
    if (count == 0) return destroy_job(loop);
    loop->kind = JobKind::loop;
    loop->count = count;
    loop->batch = batch;
    add_step(loop);
}

void Builder::wait_for(Counter counter) { add_step(make_wait(std::move(counter))); }

Deferral Builder::defer() {
    Deferral deferral{priority_};
    wait_for(deferral.counter());
    return deferral;
}

Counter Builder::finish() {
    if (!chain_) return {};
    SPRAWL_CHECK(!parent_ || (running_job() && running_job()->chain == parent_),
                 "children outlived their job's function");
    last_step_ = leader_ = nullptr;
    packer_ = {};
    chain_->references.store(2, std::memory_order_relaxed);
    Counter counter{chain_};
    std::exchange(chain_, nullptr)->start();
    return counter;
}

}  // namespace sprawl::jobs
