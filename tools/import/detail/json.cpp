#include <sprawl/import/detail/json.h>

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace sprawl::import {

Json Json::operator[](std::string_view key) const {
    std::string path = path_.empty() ? std::string{key} : path_ + "." + std::string{key};
    if (value_ == nullptr) return {nullptr, std::move(path)};
    if (!value_->is_object()) refuse("must be an object");
    const auto found = value_->find(key);
    return {found == value_->end() || found->is_null() ? nullptr : &*found, std::move(path)};
}

bool Json::is_object() const { return value_ != nullptr && value_->is_object(); }
bool Json::is_array() const { return value_ != nullptr && value_->is_array(); }
bool Json::is_number() const { return value_ != nullptr && value_->is_number(); }
bool Json::is_text() const { return value_ != nullptr && value_->is_string(); }

std::vector<std::string> Json::keys() const {
    std::vector<std::string> found;
    if (value_ == nullptr) return found;
    if (!value_->is_object()) refuse("must be an object");
    for (const auto& item : value_->items()) found.push_back(item.key());
    return found;
}

std::size_t Json::size() const {
    if (value_ != nullptr && !value_->is_array()) refuse("must be an array");
    return value_ != nullptr ? value_->size() : 0;
}

Json Json::at(std::size_t index) const {
    return {index < size() ? &(*value_)[index] : nullptr, path_ + "[" + std::to_string(index) + "]"};
}

std::vector<Json> Json::items() const {
    std::vector<Json> found;
    for (std::size_t index = 0; index < size(); ++index) found.push_back(at(index));
    return found;
}

bool Json::flag() const {
    if (value_ != nullptr && !value_->is_boolean()) refuse("must be true or false");
    return value_ != nullptr && value_->get<bool>();
}

std::string_view Json::text(std::string_view fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_string()) refuse("must be a string");
    return value_->get_ref<const std::string&>();
}

std::uint64_t Json::whole() const {
    if (value_ == nullptr) refuse("is missing");
    constexpr std::uint32_t kLargest = std::numeric_limits<std::uint32_t>::max();
    const double value = value_->is_number() ? value_->get<double>() : -1;
    if (value < 0 || value > kLargest || value != std::floor(value))
        refuse("must be a whole number from 0 to ", kLargest);
    return static_cast<std::uint64_t>(value);
}

double Json::number(double fallback) const {
    if (value_ == nullptr) return fallback;
    if (!value_->is_number()) refuse("must be a number");
    const double value = value_->get<double>();
    if (std::abs(value) > std::numeric_limits<float>::max()) refuse("is too large");
    return value;
}

void Json::read_numbers(std::span<double> values) const {
    if (value_ == nullptr) return;
    if (size() != values.size()) refuse("must have ", values.size(), " numbers, not ", size());
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = at(index).number(0);
}

std::string letters_of(std::string_view name) {
    std::string letters;
    for (const unsigned char letter : name) {
        if (std::isalpha(letter) != 0) letters += static_cast<char>(std::tolower(letter));
    }
    return letters;
}

std::shared_ptr<const nlohmann::json> parse_json(std::span<const std::uint8_t> text, std::string_view format) try {
    return std::make_shared<const nlohmann::json>(nlohmann::json::parse(text.data(), text.data() + text.size()));
} catch (const nlohmann::json::exception& error) {
    // Drop the library's error number from the front, and from the back its quote, which can be binary.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw Refusal{fail(ErrorCode::bad_input, "not ", format,
                       ", cut short or damaged: its JSON, which must be UTF-8, has a ",
                       cause.substr(0, cause.find("; last read")))
                      .error()};
}

}  // namespace sprawl::import
