//! `rbc replay`.
