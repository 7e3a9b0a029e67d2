//! Compressed sound, which Symphonia decodes.

use std::io::Cursor;
use std::iter;

use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_OGG;
use symphonia::core::formats::{Attachment, FormatReader, TrackType};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::{get_codecs, get_probe};

use super::guard::{self, head};
use super::marks::Marks;
use super::{CUT_SHORT, Diagnostic, Track, fault, mix};

/// How many frames a packet may be late before something is taken to be missing.
const MOST_JITTER: u64 = 1024;
/// More frames than any encoder pads a sound with.
const MOST_PADDING: u64 = 8192;

const BAD_TAGS: &str = "its ID3 tags cannot be read, so any loop or tempo in them is lost";
const DAMAGED: &str = "a part of it is damaged";
const SILENT: &str = "it holds no sound that can be read";
const JOINED: &str = "it is several sounds joined together, and only the first is played";

/// Formats that cannot be read, each with where its signature is.
const OTHERS: &[(usize, &[u8], &str)] = &[
    (28, b"OpusHead", "Ogg Opus"),
    (28, b"Speex", "Ogg Speex"),
    (4, b"ftyp", "AAC or another MP4 format"),
    (0, b"\xFF\xF1", "AAC"),
    (0, b"\xFF\xF9", "AAC"),
    (0, b"\xFF\xFD", "MP2"),
    (0, b"FORM", "AIFF"),
    (0, b"RF64", "RF64"),
    (0, b"\x30\x26\xB2\x75", "WMA"),
    (0, b"\x1A\x45\xDF\xA3", "WebM or Matroska"),
    (0, b"MThd", "MIDI"),
];

pub fn read(file: &[u8], most_seconds: u32) -> Result<(Track, Marks), Diagnostic> {
    // An ID3v1 tag would hide a FLAC's last block.
    let tagged = file.split_last_chunk::<128>().filter(|(_, tag)| tag.starts_with(b"TAG"));
    let file = tagged.filter(|_| file.starts_with(b"fLaC")).map_or(file, |(sound, _)| sound);
    let sound = after_id3v2(file);
    let is_at = |at, signature| sound.get(at..).is_some_and(|it| it.starts_with(signature));
    if let Some((.., name)) = OTHERS.iter().find(|(at, signature, _)| is_at(*at, signature)) {
        return Err(fault(format!("it is {name}, which cannot be read")));
    }
    guard::check_chapters(head(file))?;
    guard::check_chapters(head(sound))?;
    guard::check_pages(file)?;
    guard::contain(|| {
        // Trying the header alone holds it to its limit.
        let (file, flaw) = match open(head(file)).map(drop) {
            Ok(()) => (file, None),
            Err(_) if sound.len() < file.len() && open(head(sound)).is_ok() => {
                (sound, Some(BAD_TAGS))
            }
            Err(error) => return Err(error),
        };
        let mut reader = open(file)?;
        let marks = marks(&mut *reader);
        let track = decode(&mut *reader, most_seconds)?;
        Ok((Track { flaw: track.flaw.or(flaw), ..track }, marks))
    })
}

fn after_id3v2(file: &[u8]) -> &[u8] {
    let Some([b'I', b'D', b'3', _, _, _, length @ ..]) = file.get(..10) else { return file };
    let length = length.iter().fold(0, |sum, &byte| sum << 7 | usize::from(byte));
    file.get(10 + length..).unwrap_or_default()
}

fn open(file: &[u8]) -> Result<Box<dyn FormatReader + '_>, Diagnostic> {
    let probe = |source| {
        let source = MediaSourceStream::new(source, <_>::default());
        get_probe().probe(&<_>::default(), source, <_>::default(), <_>::default())
    };
    // An Ogg's length is found by seeking. An MP3's would be guessed, and the sound cut to fit.
    if file.starts_with(b"OggS")
        && let Ok(reader) = probe(Box::new(Cursor::new(file)))
    {
        return Ok(reader);
    }
    probe(Box::new(ReadOnlySource::new(file))).map_err(refusal)
}

fn refusal(error: Error) -> Diagnostic {
    match error {
        Error::Unsupported(why) if why.contains("probe") => {
            fault("this is not a WAV, FLAC, Ogg Vorbis or MP3 file")
        }
        Error::Unsupported(why) => fault(format!("its encoding cannot be read ({why})")),
        Error::IoError(_) => fault("its header is cut short, or has over 16 MB of tags and art"),
        _ => fault(format!("its header is damaged ({error})")),
    }
}

fn marks(reader: &mut dyn FormatReader) -> Marks {
    let mut marks = Marks::default();
    // `flac --keep-foreign-metadata` keeps a WAV's chunks, each with its name and length.
    for attachment in reader.attachments() {
        if let Attachment::VendorData(chunk) = attachment
            && let Some((head, body)) = chunk.data.split_at_checked(8)
        {
            marks.add_chunk(&head[..4], body);
        }
    }
    let mut log = reader.metadata();
    while let Some(revision) = log.current() {
        let tracks = revision.per_track.iter().flat_map(|it| &it.metadata.tags);
        revision.media.tags.iter().chain(tracks).for_each(|tag| marks.add_tag(&tag.raw));
        if log.pop().is_none() {
            break;
        }
    }
    marks
}

fn decode(reader: &mut dyn FormatReader, most_seconds: u32) -> Result<Track, Diagnostic> {
    let (id, promised, codec) = reader
        .default_track(TrackType::Audio)
        .and_then(|it| Some((it.id, it.num_frames, it.codec_params.as_ref()?.audio()?)))
        .ok_or_else(|| fault(SILENT))?;
    let mut track = Track::new(codec.sample_rate.unwrap_or(0), most_seconds)?;
    track.check_length(promised.unwrap_or(0))?;
    guard::check_codebooks(codec.extra_data.as_deref().unwrap_or_default())?;
    let is_ogg = reader.format_info().format == FORMAT_ID_OGG;
    let mut decoder = get_codecs().make_audio_decoder(codec, &<_>::default()).map_err(refusal)?;

    let silence = |frames: u64| iter::repeat_n([0.0; 2], frames as usize);
    let (mut samples, mut origin, mut is_heard) = (Vec::new(), None, false);
    let ending = loop {
        let length = track.frames.len() as u64;
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            // An Ogg has a length unless one of its last pages is damaged.
            Ok(None) if is_ogg && promised.is_none() => break Some(DAMAGED),
            Ok(None) => break (Some(length) < promised).then_some(CUT_SHORT),
            Err(Error::IoError(_)) => break Some(CUT_SHORT),
            Err(Error::ResetRequired) => break Some(JOINED),
            Err(_) => break Some(DAMAGED),
        };
        let time = packet.pts.saturating_add(packet.trim_start).get();
        let due = time.saturating_sub(*origin.get_or_insert(time)).max(0) as u64;
        let end = promised.unwrap_or(u64::MAX);
        if due.saturating_sub(end) > MOST_PADDING {
            // What does not decode is a tag at the end of the file.
            break decoder.decode(&packet).is_ok().then_some(JOINED);
        }

        // Silence stands in for what is lost, so that the beat and the loop stay in place.
        let due = due.min(end);
        if due > length + MOST_JITTER {
            track.check_length(due)?;
            track.extend(silence(due - length))?;
            track.flaw = Some(DAMAGED);
        }
        if let Ok(sound) = decoder.decode(&packet) {
            let channels = sound.num_planes().max(1);
            sound.copy_to_vec_interleaved(&mut samples);
            let frames = samples.chunks_exact(channels);
            track.extend(frames.map(|it| mix(it.iter().copied(), channels)))?;
            is_heard = true;
        } else if due < end {
            track.extend(silence(packet.dur.get()))?;
            track.flaw = Some(DAMAGED);
        }
    };
    track.flaw = track.flaw.or(ending);
    if is_heard { Ok(track) } else { Err(fault(SILENT)) }
}
