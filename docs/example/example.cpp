// Bakes a table, measures it, and fits and exports a shader for blonde hair.
#include <kerato/kerato.h>

#include <iostream>

int main() try {
    const kerato::Values albedo = kerato::evaluateModel({.model = "hair.albedo", .material = "blonde"});
    std::cout << "A blonde fiber scatters " << albedo.outputs.at("total.R").front() << " of red light.\n";

    kerato::bakeTexture({.model = "hair.azimuthal", .inputs = {{"phi", "0:180:64"}, {"theta", "0:85:32"}}}, "n.ktx2");
    std::cout << "The table misplaces " << kerato::measureError({.model = "n.ktx2"}).misplacedLight
              << " of the light.\n";

    const kerato::FittedConstants fit =
        kerato::fitConstants({.model = "hair.fast", .material = "blonde"}, "blonde.json");
    std::cout << "The fit takes the error from " << fit.before.misplacedLight << " to " << fit.after.misplacedLight
              << ".\n";
    kerato::exportShader({.model = "blonde.json"}, "blonde.hlsl");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
