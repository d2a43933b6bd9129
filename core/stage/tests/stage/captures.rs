//! Movement as BVH.
