//! Tests of PGN.
