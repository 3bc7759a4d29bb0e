// The irradiance at one point of the iris, from a distant disc of light.
//
// Radiance over η² is kept along a ray, so the irradiance is an integral over the directions that lead from the point
// out to the light. That is bounded even on a caustic, conserves flux, and needs no grid to splat rays into. Few
// directions do lead there. A quadtree finds them, and a lattice of rays sums each leaf.
#pragma once

#include "eye/refraction.h"

namespace kerato::eye {

struct Caustic {
    /// A Fibonacci lattice, which repeats from leaf to leaf and lines up with no edge.
    static constexpr int raysPerLeaf = 34, latticeStep = 21;

    /// The light fades out over this share of its squared radius, on each side of its rim. That leaves its solid angle
    /// as it is, and the lattice converges much faster.
    static constexpr float softness = 0.2f;

    /// Of the quadtree, in the stereographic plane. It holds every direction that is above the steepest iris.
    static constexpr float rootSize = 3.25f;

    template <class T>
    struct Arguments {
        Eye<T> eye;
        T x, y;
        Angle<T> theta;
        T chord;     ///< from the light's center to its rim, on the unit sphere
        T leafSize;  ///< the root's, over a power of two
    };

    /// The irradiance, and the rays that it took.
    template <class T>
    KERATO_HD std::array<T, 2> operator()(const Arguments<T>& a) const {
        const Gatherer<T> gatherer{a.eye,
                                   a.eye.iris.pointAt(a.x, a.y),
                                   a.eye.iris.normalAt(a.x, a.y),
                                   {a.theta.sin, T(0.0f), a.theta.cos},
                                   a.chord};
        Cell<T> cell{T(0.0f), T(0.0f), T(rootSize)};
        T sum(0.0f), rays(0.0f);
        while (any(cell.isLive())) {
            // Each SIMD lane walks on to its next leaf and waits there, and then all sum their leaves together.
            T atLeaf(0.0f);
            while (any(cell.isLive() && atLeaf < T(0.5f))) {
                const auto isWalking = cell.isLive() && atLeaf < T(0.5f);
                const auto mayBeLit = gatherer.mayBeLit(cell), isLeaf = cell.size < 1.5f * a.leafSize;
                rays += select(isWalking, T(5.0f), T(0.0f));
                atLeaf = select(isWalking && mayBeLit && isLeaf, T(1.0f), atLeaf);
                cell.descend(isWalking && mayBeLit && !isLeaf);
                cell.advance(isWalking && !mayBeLit);
            }
            const auto isSummed = T(0.5f) < atLeaf;
            if (!any(isSummed)) break;
            sum += select(isSummed, gatherer.sumOver(cell), T(0.0f));
            rays += select(isSummed, T(raysPerLeaf), T(0.0f));
            cell.advance(isSummed);
        }
        // The light's radiance is 1 / (π sin² radius).
        return {sum * sqr(a.leafSize) / (T(raysPerLeaf * pi) * sqr(a.chord) * (1.0f - 0.25f * sqr(a.chord))), rays};
    }

  private:
    /// A square of the quadtree, by its column and row. It walks the tree depth first, with no stack.
    template <class T>
    struct Cell {
        T column, row, size;

        KERATO_HD auto isLive() const { return column * size < T(rootSize); }
        KERATO_HD T u(const T& within) const { return (column + within) * size - 0.5f * rootSize; }
        KERATO_HD T v(const T& within) const { return (row + within) * size - 0.5f * rootSize; }

        template <class Mask>
        KERATO_HD void descend(const Mask& where) {
            const T factor = select(where, T(2.0f), T(1.0f));
            *this = {column * factor, row * factor, size / factor};
        }

        /// To the next sibling, or that of the nearest ancestor with one. The root's lies outside it.
        template <class Mask>
        KERATO_HD void advance(const Mask& where) {
            const auto isOdd = [](const T& index) { return 2.0f * floor(0.5f * index) < index; };
            for (auto isLast = where && isOdd(column) && isOdd(row); any(isLast);
                 isLast = isLast && isOdd(column) && isOdd(row)) {
                const T factor = select(isLast, T(0.5f), T(1.0f));
                *this = {floor(column * factor), floor(row * factor), size / factor};
            }
            row += select(where && isOdd(column), T(1.0f), T(0.0f));
            column += select(where, select(isOdd(column), T(-1.0f), T(1.0f)), T(0.0f));
        }
    };

    template <class T>
    struct Gatherer {
        Eye<T> eye;
        Vector<T> point, normal, light;
        T chord;

        /// The solid angle of du dv is the square of `stretch`.
        KERATO_HD static T stretchAt(const T& u, const T& v) { return 2.0f / (1.0f + sqr(u) + sqr(v)); }
        KERATO_HD static Vector<T> directionAt(const T& u, const T& v) {
            const T stretch = stretchAt(u, v);
            return {u * stretch, v * stretch, stretch - 1.0f};
        }

        /// Whether the cell's directions may reach the light, judged by how far its corners go from its center.
        KERATO_HD auto mayBeLit(const Cell<T>& cell) const {
            const Vector<T> inside = directionAt(cell.u(T(0.5f)), cell.v(T(0.5f)));
            const Ray<T> center = traceOutward(eye, {point, inside}).ray;
            const Vector<T> toLight = light - center.direction;
            T spread(0.0f), footprint(0.0f);
            KERATO_UNROLL
            for (int corner = 0; corner < 4; ++corner) {
                const Vector<T> from =
                    directionAt(cell.u(T(static_cast<float>(corner & 1))), cell.v(T(static_cast<float>(corner >> 1))));
                const Ray<T> ray = traceOutward(eye, {point, from}).ray;
                const Vector<T> turn = ray.direction - center.direction, shift = ray.origin - center.origin;
                spread = max(spread, dot(turn, turn));
                footprint = max(footprint, dot(shift, shift));
            }
            const auto isNear = sqrt(dot(toLight, toLight)) < (1.0f + 0.5f * softness) * chord + 1.25f * sqrt(spread);
            const auto isOpen =
                sqrt(sqr(center.origin.x) + sqr(center.origin.y)) < eye.limbusRadius + 1.25f * sqrt(footprint);
            const auto isTooBigToJudge = T(0.5f) < cell.size, isAboveTheIris = -1.5f * cell.size < dot(inside, normal);
            return isAboveTheIris && ((isNear && isOpen) || isTooBigToJudge);
        }

        KERATO_HD T sumOver(const Cell<T>& leaf) const {
            const T steepness = 0.5f / (softness * sqr(chord));
            T sum(0.0f);
            // A point in the focus takes ten times the usual rays, and a small table waits for it. So rays overlap.
#if defined(__CUDA_ARCH__)
#pragma unroll 6
#endif
            for (int i = 0; i < raysPerLeaf; ++i) {
                const auto within = [](int step) {
                    return T((static_cast<float>(step) + 0.5f) * (1.0f / raysPerLeaf));
                };
                const T u = leaf.u(within(i)), v = leaf.v(within(i * latticeStep % raysPerLeaf));
                const Vector<T> inside = directionAt(u, v);
                const Departure<T> outside = traceOutward(eye, {point, inside});
                const Vector<T> miss = outside.ray.direction - light;
                const T seen = saturate(0.5f + (sqr(chord) - dot(miss, miss)) * steepness);
                sum += seen * outside.radiance * max(dot(inside, normal), T(0.0f)) * sqr(stretchAt(u, v));
            }
            return sum;
        }
    };
};

}  // namespace kerato::eye
