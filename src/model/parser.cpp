#include "model/parser.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>

#include "model/named.h"
#include "model/parser_functions.h"
#include "model/text.h"

namespace kerato {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Recursive descent, with a function for each level of precedence.
class Parser {
  public:
    Parser(std::string_view text, const Vocabulary& vocabulary) : text_(text), vocabulary_(vocabulary) { skipSpace(); }

    Traced formula() {
        while (definition()) {
        }
        Traced value = sum();
        take(";");
        if (!atEnd()) throw expected("an operator such as *");
        return value;
    }

  private:
    bool atEnd() const { return at_ == text_.size(); }
    char peek() const { return atEnd() ? '\0' : text_[at_]; }
    void skipSpace() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

    bool take(std::string_view symbol) {
        if (!text_.substr(at_).starts_with(symbol)) return false;
        at_ += symbol.size();
        skipSpace();
        return true;
    }

    std::string_view takeName() {
        const std::size_t start = at_;
        while (isLetter(peek()) || (at_ > start && (isDigit(peek()) || peek() == '_'))) ++at_;
        const std::string_view name = text_.substr(start, at_ - start);
        skipSpace();
        return name;
    }

    FormulaError faultAt(std::string_view part, const std::string& fault) const {
        return {text_, static_cast<std::size_t>(part.data() - text_.data()), part.size(), fault};
    }

    FormulaError expected(std::string_view what) const {
        if (peek() == ')' && depth_ == 0) return faultAt(text_.substr(at_, 1), "this ) closes nothing");
        if (static_cast<unsigned char>(peek()) > '~')
            return faultAt(text_.substr(at_, 1), "this is not plain ASCII; spell names out, as in phi");
        return faultAt(text_.substr(at_, 1), fmt::format("{}expected {}", atEnd() ? "it ends too soon; " : "", what));
    }

    /// Names are not case-sensitive, so two spellings of one would be two names to the user and one to kerato.
    std::string keyOf(std::string_view name) {
        std::string key = lowerCase(name);
        if (const std::string_view first = spellings_.emplace(key, name).first->second; first != name)
            throw faultAt(name, fmt::format("{} and {} differ only in case; rename one", name, first));
        return key;
    }

    bool definition() {
        const std::size_t start = at_;
        const std::string_view name = takeName();
        if (name.empty() || !take("=")) {
            at_ = start;
            return false;
        }
        const Traced value = sum();
        const bool isInput =
            std::count(vocabulary_.suggestions.begin(), vocabulary_.suggestions.end(), lowerCase(name)) > 0;
        if (isInput || spellings_.contains(lowerCase(name)) || lowerCase(name) == "pi")
            throw faultAt(name, fmt::format("{} already has a meaning; give this term another name", name));
        if (atEnd()) throw faultAt(name, fmt::format("the last term is the result, so leave out '{} ='", name));
        if (!take(";")) throw expected("an operator, or ; after the term");

        // The prefix keeps a user's name clear of the keywords of every shading language.
        const std::string key = keyOf(name);
        terms_.emplace(key, named(("term_" + key).c_str(), value));
        return true;
    }

    Traced sum() {
        const std::size_t start = at_;
        Traced value = product();
        while (true) {
            if (take("+"))
                value = value + product();
            else if (take("-"))
                value = value - product();
            else
                return checked(value, start);
        }
    }

    Traced product() {
        Traced value = signedPower();
        while (true) {
            const std::size_t start = at_;
            if (take("*")) {
                value = value * signedPower();
            } else if (take("/")) {
                const Traced divisor = signedPower();
                if (divisor.is(0)) throw faultAt(trimmed(text_.substr(start, at_ - start)), "this divides by zero");
                value = value / divisor;
            } else {
                return value;
            }
        }
    }

    Traced signedPower() {
        constexpr int deepest = 100;
        if (nesting_++ > deepest)
            throw faultAt(text_.substr(at_, 1), fmt::format("it nests more than {} deep", deepest));
        Traced value;
        if (take("-"))
            value = -signedPower();
        else
            value = take("+") ? signedPower() : power();
        --nesting_;
        return value;
    }

    Traced power() {
        const std::size_t start = at_;
        Traced base = atom();
        const std::string_view written = trimmed(text_.substr(start, at_ - start));
        if (!take("^") && !take("**")) return checked(base, start);
        if (written == "e" && !terms_.contains("e"))
            throw faultAt(written, "e would be a constant to fit; for the exponential, write exp(...)");
        return checked(raised(base, signedPower()), start);
    }

    Traced atom() {
        if (isDigit(peek()) || peek() == '.') return number();
        if (peek() == '(') {
            const std::size_t start = at_;
            const std::vector<Traced> items = list();
            if (items.size() > 1)
                throw faultAt(text_.substr(start, 1),
                              "a comma only parts a function's arguments; a decimal point is a dot");
            return items.front();
        }
        const std::string_view name = takeName();
        if (name.empty()) throw expected("a number, a name or (");
        return peek() == '(' ? call(name) : valueOf(name);
    }

    Traced number() {
        double value = 0;
        const auto [end, status] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
        const std::string_view written(text_.data() + at_, std::max(end, text_.data() + at_ + 1));
        if (status != std::errc()) throw faultAt(written, "this is not a number that a float holds");
        take(written);
        return value;
    }

    std::vector<Traced> list() {
        const std::string_view opening = text_.substr(at_, 1);
        take("(");
        ++depth_;
        std::vector<Traced> items{sum()};
        while (take(",")) items.push_back(sum());
        if (atEnd()) throw faultAt(opening, "this ( is never closed");
        if (!take(")")) throw expected("an operator such as *, or )");
        --depth_;
        return items;
    }

    Traced call(std::string_view name) {
        const FormulaFunction* function = findNamed(formulaFunctions(), lowerCase(name));
        if (function == nullptr && (terms_.contains(lowerCase(name)) || vocabulary_.find(lowerCase(name))))
            throw faultAt(name, fmt::format("{0} is not a function; to multiply, write {0}*(...)", name));
        if (function == nullptr)
            throw faultAt(
                name, fmt::format("unknown function '{}'; {}", name, suggestion(name, namesOf(formulaFunctions()))));
        const std::vector<Traced> arguments = list();
        if (arguments.size() != function->arity)
            throw faultAt(name, fmt::format("{} takes {} argument{}, but has {}", name, function->arity,
                                            function->arity == 1 ? "" : "s", arguments.size()));
        return function->apply(arguments);
    }

    Traced valueOf(std::string_view name) {
        const std::string key = keyOf(name);
        if (key == "pi") return pi;
        if (const auto term = terms_.find(key); term != terms_.end()) return term->second;
        if (const std::optional<Traced> value = vocabulary_.find(key)) return *value;
        if (findNamed(formulaFunctions(), key) != nullptr)
            throw faultAt(name, fmt::format("{0} is a function; write {0}(...)", name));

        std::vector<std::string> known = vocabulary_.suggestions;
        for (const auto& term : terms_) known.push_back(term.first);
        const auto nearest = nearestName(key, known);
        throw faultAt(name, fmt::format("unknown name '{}'; {}{}", name,
                                        nearest ? "did you mean " + *nearest + "? " : "", vocabulary_.advice));
    }

    /// Numbers fold as they are read, so a fault in plain arithmetic shows here.
    Traced checked(const Traced& value, std::size_t start) const {
        if (value.is(Operation::number) && !(std::abs(value.term().number[0]) <= std::numeric_limits<float>::max()))
            throw faultAt(trimmed(text_.substr(start, at_ - start)), "this is not a number that a float holds");
        return value;
    }

    std::string_view text_;
    const Vocabulary& vocabulary_;
    std::size_t at_ = 0;
    int depth_ = 0, nesting_ = 0;
    std::map<std::string, Traced> terms_;
    std::map<std::string, std::string_view> spellings_;
};

}  // namespace

FormulaError::FormulaError(std::string_view formula, std::size_t position, std::size_t length, const std::string& fault)
    : InputError("in the formula at column {}: {}", position + 1, fault) {
    constexpr std::size_t context = 50;
    const std::size_t first = position > context ? position - context : 0;
    std::string shown(formula.substr(first, 2 * context));
    for (char& c : shown) c = static_cast<unsigned char>(c) > '~' ? '?' : std::max(c, ' ');
    pointer_ =
        std::make_shared<std::string>(fmt::format("  {}\n  {}{}\n", shown, std::string(position - first, ' '),
                                                  std::string(std::clamp<std::size_t>(length, 1, context), '^')));
}

Traced parseFormula(std::string_view text, const Vocabulary& vocabulary) {
    if (text.size() > maxFormulaLength)
        throw InputError("the formula has {} characters, but the limit is {}", text.size(), maxFormulaLength);
    return Parser(text, vocabulary).formula();
}

}  // namespace kerato
