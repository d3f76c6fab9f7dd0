//! Seeded, parallel Monte Carlo trials.
