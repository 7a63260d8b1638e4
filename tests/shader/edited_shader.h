// reload_test.cpp edits a copy of this.
#pragma once

#include <sprawl/shader/language.h>

namespace sprawl::test {

struct AnswerArgs {
    Ptr<uint> answer;
};

SL_COMPUTE(1, 1, 1) inline void give_answer(const AnswerArgs& args) { *args.answer = 41; }

}  // namespace sprawl::test
