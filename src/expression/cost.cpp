#include "expression/cost.h"

namespace kerato {

Cost costOf(const Graph& graph) {
    using enum Operation;
    Cost cost;
    for (int i = 0; i < graph.size(); ++i) {
        const Node& node = graph[i];
        if (node.operation == divide && graph[node.operands[1]].width < node.width) {
            cost.transcendentals += 1;
            cost.arithmetic += node.width;
        } else if (node.operation >= exp && node.operation <= divide) {
            cost.transcendentals += node.width;
        } else if (node.operation == floor || (node.operation >= add && node.operation <= select)) {
            cost.arithmetic += node.width;
        } else if (node.operation == dot) {
            cost.arithmetic += 3;
        } else if (node.operation == sample) {
            cost.textureReads += 1;
        }
        if (const auto product = graph.fusedProduct(i)) cost.arithmetic -= graph[*product].width;
    }
    return cost;
}

}  // namespace kerato
