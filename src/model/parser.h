// A user's formula, from text to an expression.
//
//     t = cos(phi); exp(a*t + b)
//
// Terms are named with `=` and ended by `;`. Powers are written ^ or **, and bind tighter than a minus sign.
#pragma once

#include <functional>

#include "expression/traced.h"
#include "model/error.h"

namespace kerato {

inline constexpr std::size_t maxFormulaLength = 4000;

/// Bad input that lies at a place in a formula.
class FormulaError : public InputError {
  public:
    FormulaError(std::string_view formula, std::size_t position, std::size_t length, const std::string& fault);

    /// Two lines: the text around the fault, and marks under it.
    const std::string& pointer() const { return *pointer_; }

  private:
    std::shared_ptr<const std::string> pointer_;  // An exception is copied without throwing.
};

struct Vocabulary {
    /// What a name in lower case stands for, if anything.
    std::function<std::optional<Traced>(const std::string&)> find;
    std::vector<std::string> suggestions{};  ///< for a name that stands for nothing
    std::string advice{};                    ///< for one that is near none of those
};

/// Throws a FormulaError, or an InputError if the text is too long.
Traced parseFormula(std::string_view text, const Vocabulary& vocabulary);

}  // namespace kerato
