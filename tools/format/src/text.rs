//! Turns the bytes of a user's file into text. Every reader of text files calls [`decode_text`].

/// A file's text.
#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// With no byte-order mark, and with `\n` line ends.
    pub text: String,
    /// Whether some bytes were invalid, and have become U+FFFD. In a comment that does no harm.
    pub is_lossy: bool,
}

/// The file holds zero bytes, as pictures, archives and programs do.
#[derive(Debug, PartialEq, Eq)]
pub struct NotText;

impl NotText {
    /// For the message.
    pub const PROBLEM: &str = "it is not text: it holds zero bytes";
    /// For the message. UTF-16 with no byte-order mark ends up here too.
    pub const REMEDY: &str = "check that it is the right file; if it is, save it as UTF-8";
}

/// Decodes UTF-8, or the UTF-16 that a byte-order mark announces, as PowerShell writes.
pub fn decode_text(bytes: &[u8]) -> Result<Decoded, NotText> {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    // Some exporters add a second mark, or pad the file with zeros.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\0');
    if text.contains('\0') {
        return Err(NotText);
    }
    Ok(Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_lossy })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_utf_16_and_line_ends_change_nothing() {
        let saved = "\u{FEFF}forêt\r\n2\r3\n";
        let utf16 = |order: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(order).collect();
        let padded = format!("\u{FEFF}{saved}\0\0").into_bytes();
        for bytes in [saved.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), padded] {
            let expected = Decoded { text: "forêt\n2\n3\n".into(), is_lossy: false };
            assert_eq!(decode_text(&bytes), Ok(expected));
        }
    }

    #[test]
    fn latin_1_is_lossy_and_a_picture_is_not_text() {
        let expected = Decoded { text: "for\u{FFFD}t".into(), is_lossy: true };
        assert_eq!(decode_text(b"for\xEAt"), Ok(expected));
        assert_eq!(decode_text(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), Err(NotText));
    }
}
