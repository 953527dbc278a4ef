//! The CAJA game: a player, an AI teammate called Marvin, and the boundary where he errs.
