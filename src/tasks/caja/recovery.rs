//! A record as a string that fits in a message, for when no upload worked.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use super::choices::Choices;
use crate::error::{ErrorCode, Result};
use crate::{json, rng};

/// What a recovery string starts with. The digit is its version.
pub const RECOVERY_START: &str = "CAJA1:";
const END: char = ':';
const CHECK_BYTES: usize = 4;

fn check_of(text: &str) -> [u8; CHECK_BYTES] {
    ((rng::hash(text) >> 32) as u32).to_le_bytes()
}

impl Choices {
    pub fn recovery_string(&self) -> String {
        let text = serde_json::to_string(self).expect("a record holds only what JSON can");
        format!(
            "{RECOVERY_START}{}{END}",
            BASE64.encode([&check_of(&text), text.as_bytes()].concat())
        )
    }

    /// Reads the first recovery string in a message, which may have been wrapped or quoted.
    pub fn recover(message: &str) -> Result<Self> {
        let invalid = ErrorCode::InvalidRecord;
        let damaged = || {
            invalid.because(
                "This recovery string is damaged or cut short. Ask for the whole of it again.",
            )
        };
        let (_, rest) = message.split_once(RECOVERY_START).ok_or_else(|| {
            invalid.because(format!(
                "There is no recovery string here: one starts with {RECOVERY_START}"
            ))
        })?;
        let (encoded, _) = rest.split_once(END).ok_or_else(damaged)?;
        let encoded = encoded.replace(|symbol: char| symbol.is_whitespace() || symbol == '>', "");
        let bytes = BASE64.decode(encoded).map_err(|_| damaged())?;
        let (check, text) = bytes.split_at_checked(CHECK_BYTES).ok_or_else(damaged)?;
        let text = str::from_utf8(text).ok().filter(|text| check_of(text) == check);
        json::parse(text.ok_or_else(damaged)?, invalid)
    }
}
