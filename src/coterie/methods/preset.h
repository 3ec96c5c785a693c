#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "coterie/methods/method.h"

namespace coterie {

/// A named set of defaults, and the method that they describe. Its file documents it. A Recipe is read only by a
/// preset's two functions and by config/.
struct Preset {
  std::string_view name;

  /// Fills the empty fields of a recipe whose values have been checked; `resolve` then fills those that all presets
  /// share. `k` is already set, from `default_k` if need be, and cut to what the rows allow. The table is
  /// preprocessed. A complete recipe must come through unchanged.
  void (*complete)(Recipe& recipe, const Table& table, Remarks& remarks) = nullptr;

  /// The method of a complete recipe, which may come from a file of an earlier release.
  std::shared_ptr<const Method> (*method)(const Recipe& recipe) = nullptr;

  KRange default_k{2, 10};

  /// If given, it takes the place of `default_k`.
  KRange (*default_k_for)(const Recipe& request, const Table& table) = nullptr;

  /// If given, tells whether a recipe's members follow `feature_weights` without any distance.
  bool (*weighs_features)(const Recipe& recipe) = nullptr;

  std::vector<std::string_view> own_options;      ///< Those that apply because this is the preset.
  std::vector<std::string_view> refused_options;  ///< Those that it has no use for, although most presets do.

  bool always_uses_distance = false;    ///< Whatever the base clusterers are.
  bool takes_several_matrices = false;  ///< One for each distance and group of features.
  bool restarts_are_members = false;    ///< If so, `restarts` and `members` are two names for one number.
};

/// The first is the default.
[[nodiscard]] std::span<const Preset> presets();

[[nodiscard]] const Preset& preset_of(const Recipe& recipe);

/// Sets the scale if the recipe leaves it empty or "auto".
void set_default_scale(Recipe& recipe, std::string scale);

[[nodiscard]] Preset auto_preset();
[[nodiscard]] Preset hadjitodorov_preset();
[[nodiscard]] Preset pelka_preset();
[[nodiscard]] Preset monti_preset();
[[nodiscard]] Preset de_carvalho_preset();
[[nodiscard]] Preset single_method_preset();
[[nodiscard]] Preset segments_preset();

/// The method of `combine`, which has no preset: it fits nothing, and applies the consensus function.
[[nodiscard]] std::shared_ptr<const Method> given_members_method();

}  // namespace coterie
