#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

namespace sprawl::ui::detail {

template <class Out, class... In>
struct Call {
    virtual ~Call() = default;
    virtual Out operator()(In... arguments) const = 0;
};

/// As std::move_only_function, but in the UI's pool.
template <class Out, class... In, class Function>
[[nodiscard]] Unique<const Call<Out, In...>> hold(Function function) {
    struct Held final : Call<Out, In...> {
        explicit Held(Function&& given) : held{std::move(given)} {}
        Out operator()(In... arguments) const override { return held(arguments...); }
        Function held;
    };
    return make_unique_in<Held>(memory::pools::ui, std::move(function));
}

}  // namespace sprawl::ui::detail
