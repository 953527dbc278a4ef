//! Named random streams. Each purpose has its own, so a new draw for one never shifts another.
//!
//! Draw from `u32` ranges only: `usize` has another width in WebAssembly.

use rand::SeedableRng;

pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream for one purpose. `index` tells apart repeats, phases or participants.
pub fn stream(seed: u64, purpose: &str, index: u64) -> Stream {
    let mut key = [0; 32];
    for (slot, word) in key.chunks_exact_mut(8).zip([seed, hash(purpose), index]) {
        slot.copy_from_slice(&word.to_le_bytes());
    }
    Stream::from_seed(key)
}

/// FNV-1a, because the standard library's hash may change between releases.
pub fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A seed for a caller who gave none. Results report it, so that they can be repeated.
pub fn mint_seed() -> u64 {
    getrandom::u32().expect("every supported host has a random source").into()
}
