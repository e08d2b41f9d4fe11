#pragma once

#include "envsim/search/runs.hpp"

namespace diorama::envsim {

/// The nearest face to each pose of a run, among those that have been offered. Of equals, the lowest index wins.
/// Each face is measured against all the poses in one loop, which the processor runs several poses at a time.
class NearestFaces {
public:
    /// Keeps the answers in `faces` and `distances`, which have a cell for each pose. All three must outlive it.
    NearestFaces(const Run& run, double* faces, double* distances);

    void offer(const Face& face, std::uint32_t index);

private:
    const Run& run_;
    double* faces_;
    double* distances_;
    bool is_first_ = true;
};

/// Writes, for `count` points, the face's nearest point and its normal on that side.
void describe_face(const Face& face, VectorColumns<const double> points, std::size_t count,
                   VectorColumns<double> nearest_points, VectorColumns<double> normals);

} // namespace diorama::envsim
