//! Strategies that play Yomi.
