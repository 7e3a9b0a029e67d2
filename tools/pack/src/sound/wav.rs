//! Reads uncompressed WAV files of any width, and those whose lengths a pipe has left open.

use destructure_engine::state::Reader;

use crate::Diagnostic;

pub struct Wav {
    pub rate: u32,
    /// The mean of its channels, from -1 to 1.
    pub samples: Vec<f64>,
}

const EXPORT: &str = "export it again as a 16-bit PCM WAV, with Audacity for one";

pub fn read(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Wav, Diagnostic> {
    let refuse = |problem: &str| Diagnostic::new(problem, EXPORT);
    if !file.starts_with(b"RIFF") || file.get(8..12) != Some(b"WAVE") {
        return Err(refuse("this is not a WAV file"));
    }
    let (format, _) = chunk(file, b"fmt ").ok_or_else(|| refuse("it has no `fmt` chunk"))?;
    let (data, is_whole) = chunk(file, b"data").ok_or_else(|| refuse("it has no `data` chunk"))?;

    let fields = Reader::new(format).read::<([u16; 2], [u32; 2], u16)>();
    let ([tag, channels], [rate, _], block) =
        fields.map_err(|_| refuse("its `fmt` chunk is cut short"))?;
    let (channels, block) = (usize::from(channels), usize::from(block));
    let tag = match (tag, format.get(24..26)) {
        (0xFFFE, Some(&[low, high])) => u16::from_le_bytes([low, high]),
        _ => tag,
    };
    let width = block.checked_div(channels).unwrap_or(0);
    let decode: fn(&[u8]) -> f64 = match (tag, width) {
        (1, 1) => |bytes| f64::from(bytes[0]) / 128.0 - 1.0,
        (1, 2..=4) => |bytes| f64::from(i32::from_le_bytes(top(bytes))) / 2_f64.powi(31),
        (3, 4) => |bytes| f32::from_le_bytes(top(bytes)).into(),
        (3, 8) => |bytes| f64::from_le_bytes(top(bytes)),
        (1 | 3, _) => return Err(refuse("its `fmt` chunk is damaged")),
        _ => return Err(refuse(&format!("it is compressed (format {tag:#06x})"))),
    };
    if !(1_000..=768_000).contains(&rate) {
        return Err(refuse(&format!("its rate of {rate} Hz is not between 1,000 and 768,000")));
    }

    let value = |bytes| Some(decode(bytes).clamp(-1.0, 1.0)).filter(|it| !it.is_nan());
    let sums = data.chunks_exact(block).map(|all| all.chunks_exact(width).filter_map(value).sum());
    let samples: Vec<_> = sums.map(|sum: f64| sum / channels as f64).collect();
    if samples.is_empty() {
        return Err(refuse("it holds no sound"));
    }
    if !is_whole {
        warnings.push(refuse("it ends sooner than its header says"));
    }
    Ok(Wav { rate, samples })
}

/// A chunk's bytes, and whether they are all there.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<(&'a [u8], bool)> {
    let mut input = Reader::new(&file[12..]);
    loop {
        let (name, length) = input.read::<([u8; 4], u32)>().ok()?;
        if name == *wanted {
            let whole = input.rest().get(..length as usize);
            let is_open = length >= 0x7FFF_0000;
            return Some((whole.unwrap_or(input.rest()), whole.is_some() || is_open));
        }
        input.bytes((length as usize).next_multiple_of(2)).ok()?;
    }
}

/// The bytes as the most significant of `N`.
fn top<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut all = [0; N];
    all[N - bytes.len()..].copy_from_slice(bytes);
    all
}
