#pragma once

constexpr int kPower = 2;
