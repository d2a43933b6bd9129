//! How two legs walk, run and land.
