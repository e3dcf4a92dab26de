//! `rbc stress`.
