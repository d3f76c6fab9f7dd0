//! The harness: plans, the runner, statistics and output.
