"""The mathematics, on numpy and scipy. Rows are samples throughout."""

from lecture_lib.methods.connectivity import (
    DisconnectedGraphError,
    smallest_connecting_k,
    smallest_lle_k,
)
from lecture_lib.methods.distances import pairwise_distances
from lecture_lib.methods.geodesic import Isomap, isomap
from lecture_lib.methods.high_dimensions import (
    RandomProjection,
    log_ball_share,
    nearest_to_farthest,
    random_projection,
)
from lecture_lib.methods.locally_linear import LLE, lle, lle_weights
from lecture_lib.methods.mds import ClassicalMDS, classical_mds, double_center
from lecture_lib.methods.moments import correlation, covariance, standardize
from lecture_lib.methods.neighbors import nearest_neighbors, neighbor_graph
from lecture_lib.methods.paths import shortest_paths
from lecture_lib.methods.principal import PCA, pca
from lecture_lib.methods.quality import (
    intrinsic_dimension,
    procrustes,
    residual_variance,
)
from lecture_lib.methods.ranks import continuity, trustworthiness
from lecture_lib.methods.recovery import r_squared
from lecture_lib.methods.routes import route
from lecture_lib.methods.stress_descent import StressMDS, stress, stress_mds
from lecture_lib.methods.topology import Persistence, farthest_points, persistent_homology

__all__ = [
    "LLE",
    "PCA",
    "ClassicalMDS",
    "DisconnectedGraphError",
    "Isomap",
    "Persistence",
    "RandomProjection",
    "StressMDS",
    "classical_mds",
    "continuity",
    "correlation",
    "covariance",
    "double_center",
    "farthest_points",
    "intrinsic_dimension",
    "isomap",
    "lle",
    "lle_weights",
    "log_ball_share",
    "nearest_neighbors",
    "nearest_to_farthest",
    "neighbor_graph",
    "pairwise_distances",
    "pca",
    "persistent_homology",
    "procrustes",
    "r_squared",
    "random_projection",
    "residual_variance",
    "route",
    "shortest_paths",
    "smallest_connecting_k",
    "smallest_lle_k",
    "standardize",
    "stress",
    "stress_mds",
    "trustworthiness",
]
