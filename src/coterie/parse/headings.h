#pragma once

// What the heading of a column says about its role.

#include <initializer_list>
#include <string_view>

namespace coterie {

/// Whether one of these lower-case words or phrases is among those of a heading such as "ZipCode" or "talk_time (s)".
[[nodiscard]] bool heading_has(std::string_view heading, std::initializer_list<std::string_view> phrases);

/// Whether it is "class" or "label". Such known classes are not clustered unless the user says so.
[[nodiscard]] bool is_class_heading(std::string_view heading);

/// Whether the heading means an identifier and nothing else: "id", "name".
[[nodiscard]] bool is_id_heading(std::string_view heading);

/// Whether it often means an identifier: "patient_id", "Sample", "gene".
[[nodiscard]] bool may_be_id_heading(std::string_view heading);

/// Whether it numbers the objects, even if the numbers repeat: "Sample Number", "CLIENTNUM", "patient_id".
[[nodiscard]] bool is_object_number_heading(std::string_view heading);

/// Whether it usually stands above the names of variables: "gene", "probe_id".
[[nodiscard]] bool is_variable_heading(std::string_view heading);

}  // namespace coterie
