// How far another tool's table is from the truth, and the slips that would explain it.
#pragma once

#include "texture/foreign_table.h"

namespace kerato {

/// Over all the texels of one channel.
struct TexelError {
    std::size_t channel;
    std::string output;
    double relative = 0;  ///< Σ |texel − truth| / Σ |truth|
    double rms = 0, max = 0;
    Settings worstPoint{};
    bool isEmpty = true;  ///< It is missing, or all zero.
};

struct Mistake {
    std::string kind;  ///< flipped, swapped, srgb, half-texel, squared-roughness, channels or factor
    std::string text;
};

struct Diagnosis {
    std::vector<TexelError> channels;
    double error;  ///< the mean of their relative errors
    std::vector<Mistake> mistakes;
    double errorWithout;  ///< on a sample of the texels, with those mistakes undone
};

Diagnosis diagnose(Device& device, const ForeignTable& table);

}  // namespace kerato
