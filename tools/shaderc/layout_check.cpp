#include "layout_check.h"

#include <algorithm>
#include <glslang/SPIRV/spirv.hpp11>
#include <set>
#include <utility>

namespace sprawl::shaderc {
namespace {

/// What a module says about its types, by result id.
struct SpirvTypes {
    using Id = std::uint32_t;
    std::map<Id, std::string> names;
    std::map<Id, std::map<std::uint32_t, std::uint32_t>> member_offsets;
    std::map<Id, std::vector<Id>> member_types;
    std::map<Id, Id> element_types;
    std::map<Id, std::uint32_t> array_strides;

    explicit SpirvTypes(std::span<const std::uint32_t> spirv) {
        constexpr std::size_t kHeaderWords = 5;
        for (auto rest = spirv.subspan(kHeaderWords); !rest.empty();) {
            const std::size_t word_count = rest[0] >> spv::WordCountShift;
            read(static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.subspan(1, word_count - 1));
            rest = (rest[0] & spv::OpCodeMask) == std::to_underlying(spv::Op::OpFunction) ? rest.last(0)
                                                                                          : rest.subspan(word_count);
        }
    }

    void read(spv::Op op, std::span<const std::uint32_t> operands) {
        if (op == spv::Op::OpName) {
            names[operands[0]] = reinterpret_cast<const char*>(&operands[1]);
        } else if (op == spv::Op::OpMemberDecorate && spv::Decoration(operands[2]) == spv::Decoration::Offset) {
            member_offsets[operands[0]][operands[1]] = operands[3];
        } else if (op == spv::Op::OpDecorate && spv::Decoration(operands[1]) == spv::Decoration::ArrayStride) {
            array_strides[operands[0]] = operands[2];
        } else if (op == spv::Op::OpTypeStruct) {
            member_types[operands[0]].assign(operands.begin() + 1, operands.end());
        } else if (op == spv::Op::OpTypeArray || op == spv::Op::OpTypeRuntimeArray) {
            element_types[operands[0]] = operands[1];
        }
    }

    [[nodiscard]] std::vector<std::uint64_t> strides_of(Id type) const {
        std::vector<std::uint64_t> strides;
        for (; element_types.contains(type); type = element_types.at(type)) strides.push_back(array_strides.at(type));
        return strides;
    }

    /// Also adds each struct that it meets to `listed`.
    void list_places(Id type, std::vector<std::uint64_t>& places, std::set<Id>& listed) const {
        if (element_types.contains(type)) {
            places.push_back(array_strides.at(type));
            list_places(element_types.at(type), places, listed);
        } else if (member_offsets.contains(type)) {
            listed.insert(type);
            for (const auto [index, offset] : member_offsets.at(type)) {
                places.push_back(offset);
                list_places(member_types.at(type)[index], places, listed);
            }
        }
    }
};

}  // namespace

std::optional<std::string> find_layout_difference(std::span<const std::uint32_t> spirv, const Layouts& expected,
                                                  std::span<ConstantBlock> constant_blocks) {
    SpirvTypes types{spirv};
    std::set<SpirvTypes::Id> listed;
    for (const auto& [id, name] : types.names) {
        const auto block = std::ranges::find(constant_blocks, name, &ConstantBlock::name);
        if (block != constant_blocks.end()) types.list_places(id, block->places, listed);
    }
    for (const auto& [id, offsets] : types.member_offsets) {
        if (listed.contains(id)) continue;
        const std::string& name = types.names[id];
        const auto layout = expected.find(name);
        if (layout == expected.end() || layout->second.size() != offsets.size())
            return name + " has other members than in C++";
        for (const auto [index, offset] : offsets) {
            const MemberLayout& member = layout->second[index];
            const std::string subject = "member " + std::to_string(index) + " of " + name;
            if (offset != member.offset) {
                return subject + " is at byte " + std::to_string(offset) + ", but at " + std::to_string(member.offset) +
                       " in C++";
            }
            if (types.strides_of(types.member_types[id][index]) != member.array_strides)
                return subject + " has another stride than in C++";
        }
    }
    return std::nullopt;
}

}  // namespace sprawl::shaderc
