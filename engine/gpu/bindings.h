#pragma once

// Gives an entry point its parameters by position and type, with no names to look up.
//
//     SL_COMPUTE(8, 8, 1) inline void blur(ConstantBuffer<Blur>, Texture2D<float4>, Sampler, RWTexture2D<float4>);
//     commands.dispatch(pipeline, gpu::bind<blur>(commands, {constants, source, kLinearClamp, target}), groups);

#include <sprawl/core/assert.h>
#include <sprawl/gpu/command_list.h>
#include <sprawl/shader/program.h>

namespace sprawl::gpu {

/// The push constants and descriptors of one stage. It owns none of what they name.
struct Bindings {
    struct Descriptor {
        shader::ResourceKind kind;
        VkDescriptorBufferInfo buffer{};
        VkImageView image = VK_NULL_HANDLE;
        uint sampler = 0;
    };

    StaticVector<std::byte, shader::kMaxArgsBytes> args;
    StaticVector<Descriptor, shader::kMaxResources> descriptors;
};

namespace detail {

/// What the host gives for a parameter. constants.h adds the ConstantBuffer.
template <class Parameter>
struct Bindable {
    using Type = Parameter;
};

template <shader::Resource Parameter>
    requires(Parameter::kKind == shader::ResourceKind::buffer)
struct Bindable<Parameter> {
    using Type = BufferRange;
};

template <shader::Resource Parameter>
    requires requires { Parameter::kShape; }
struct Bindable<Parameter> {
    using Type = const Image&;
};

template <class Parameter>
void add_binding(Bindings& bindings, CommandList& commands, const typename Bindable<Parameter>::Type& given) {
    using enum shader::ResourceKind;
    if constexpr (!shader::Resource<Parameter>) {
        const std::span bytes = std::as_bytes(std::span{&given, 1});
        bindings.args.assign(bytes.begin(), bytes.end());
    } else if constexpr (Parameter::kKind == constants) {
        const BufferRange& range = given.upload(commands);
        bindings.descriptors.push_back({constants, {range.buffer, range.offset, range.bytes}});
    } else if constexpr (Parameter::kKind == buffer) {
        bindings.descriptors.push_back({buffer, {given.buffer, given.offset, given.bytes}});
    } else if constexpr (Parameter::kKind == sampler) {
        bindings.descriptors.push_back({.kind = sampler, .sampler = given.index});
    } else {
        SPRAWL_CHECK(given.desc().shape == Parameter::kShape, "an image is bound to a texture of another shape");
        SPRAWL_CHECK(Parameter::kKind == texture || given.desc().is_writable, "a bound image is not writable");
        bindings.descriptors.push_back({.kind = Parameter::kKind, .image = given.view()});
    }
}

template <class Parameters>
struct Binder;

template <class... Parameters>
struct Binder<std::tuple<Parameters...>> {
    using Given = std::tuple<typename Bindable<Parameters>::Type...>;

    static Bindings bind(CommandList& commands, const Given& given) {
        Bindings bindings;
        std::apply([&](auto&... each) { (add_binding<Parameters>(bindings, commands, each), ...); }, given);
        return bindings;
    }
};

}  // namespace detail

/// In the order of the entry point's parameters: Constants for a ConstantBuffer, a BufferRange for a Buffer, an Image
/// for a texture, and a Sampler or the push constants as they are.
template <auto Entry>
using BoundTo = typename detail::Binder<shader::ParametersOf<Entry>>::Given;

/// Records an upload for each of the constants that is dirty, so call it before a Drawing begins.
/// Threads: as `commands`.
template <auto Entry>
[[nodiscard]] Bindings bind(CommandList& commands, const BoundTo<Entry>& given) {
    return detail::Binder<shader::ParametersOf<Entry>>::bind(commands, given);
}

}  // namespace sprawl::gpu
