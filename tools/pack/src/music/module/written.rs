//! Writes small modules for tests: one pattern, and one instrument whose sample is a looped wave.

/// The samples in one cycle of the wave, which is a sine.
pub(crate) const CYCLE: usize = 32;
/// The note that plays a sample at its own rate.
pub(crate) const MIDDLE_C: u8 = 48;

/// A short tune that can be heard, as each of the four formats, with the format's extension.
pub(crate) fn each_format() -> [(&'static str, Vec<u8>); 4] {
    let mut tune = Tune::new(4, 64);
    for (step, up) in [0, 4, 7, 12].into_iter().enumerate() {
        tune = tune.with(16 * step, step % 2, Cell::note(MIDDLE_C + up));
    }
    tune.each_format()
}

/// One channel of one row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// In semitones from C-0.
    pub note: Option<u8>,
    /// Whether it names the instrument.
    pub has_instrument: bool,
    /// From 0 to 64. A MOD has no column for it.
    pub volume: Option<u8>,
    /// The effect's digit or letter in the format that is written, and its parameter.
    pub effect: Option<(char, u8)>,
}

impl Cell {
    pub fn note(note: u8) -> Self {
        Self { note: Some(note), has_instrument: true, ..Self::default() }
    }

    pub fn volume(self, volume: u8) -> Self {
        Self { volume: Some(volume), ..self }
    }

    pub fn effect(self, effect: char, parameter: u8) -> Self {
        Self { effect: Some((effect, parameter)), ..self }
    }

    /// The effect as a MOD or an XM numbers it.
    fn numbered(self) -> [u8; 2] {
        self.effect.map_or([0; 2], |(name, it)| [name.to_digit(36).unwrap() as u8, it])
    }

    /// The effect as an S3M or an IT numbers it.
    fn lettered(self) -> [u8; 2] {
        self.effect.map_or([0; 2], |(name, it)| [name as u8 - b'@', it])
    }
}

/// A tune at speed 6 and 125 BPM. A MOD or an S3M needs 64 rows, and a MOD four channels.
#[derive(Clone, Debug)]
pub(crate) struct Tune {
    pub rows: Vec<Vec<Cell>>,
    /// How many times the order list has the pattern.
    pub orders: u8,
    /// The place in the order list that a MOD or an XM goes back to.
    pub restart: u8,
    /// An XM's volume envelope: ticks, and volumes from 0 to 64.
    pub envelope: Vec<(u16, u16)>,
    /// The sample, all of which loops.
    pub wave: Vec<i8>,
}

impl Tune {
    pub fn new(channels: usize, rows: usize) -> Self {
        let angle = |at| at as f64 * std::f64::consts::TAU / CYCLE as f64;
        let wave = (0..CYCLE).map(|at| (100.0 * libm::sin(angle(at))) as i8).collect();
        let rows = vec![vec![Cell::default(); channels]; rows];
        Self { rows, orders: 1, restart: 0, envelope: Vec::new(), wave }
    }

    pub fn with(mut self, row: usize, channel: usize, cell: Cell) -> Self {
        self.rows[row][channel] = cell;
        self
    }

    pub fn each_format(&self) -> [(&'static str, Vec<u8>); 4] {
        [("mod", self.to_mod()), ("s3m", self.to_s3m()), ("xm", self.to_xm()), ("it", self.to_it())]
    }

    pub fn to_mod(&self) -> Vec<u8> {
        let words = (self.wave.len() as u16 / 2).to_be_bytes();
        let mut file = Bytes::default();
        file.at(42, words).put([0, 64, 0, 0]).put(words);
        file.at(950, [self.orders, self.restart]).at(1080, *b"M.K.");
        for cell in self.rows.iter().flatten() {
            let period = |note| 6848.0 / libm::exp2(f64::from(note) / 12.0);
            let [effect, parameter] = cell.numbered();
            file.put((cell.note.map_or(0.0, period) as u16).to_be_bytes());
            file.put([u8::from(cell.has_instrument) << 4 | effect, parameter]);
        }
        file.put(self.wave.iter().map(|&it| it as u8));
        file.0
    }

    pub fn to_s3m(&self) -> Vec<u8> {
        let mut pattern = Vec::new();
        for row in &self.rows {
            for (channel, cell) in (0..).zip(row) {
                let note = cell.note.map_or(255, |note| (note / 12) << 4 | (note % 12));
                let mask = if cell.volume.is_some() { 0xe0 } else { 0xa0 };
                pattern.extend([mask | channel, note, cell.has_instrument.into()]);
                pattern.extend(cell.volume.into_iter().chain(cell.lettered()));
            }
            pattern.push(0);
        }
        let (instrument, wave) = (0x180, (0x200 + pattern.len() + 2).next_multiple_of(16));
        let length = self.wave.len();
        let mut file = Bytes::default();
        file.at(28, [0x1a, 16, 0, 0]).words([self.orders.into(), 1, 1, 0, 0x1320, 2]);
        file.put(*b"SCRM").put([64, 6, 125, 48]);
        file.at(64, (0..32).map(|it| if it < self.rows[0].len() { it as u8 % 16 } else { 255 }));
        file.put(vec![0; self.orders.into()]).words([instrument / 16, 0x200 / 16]);
        file.at(instrument, [1]).at(instrument + 14, []).words([wave / 16]);
        file.longs([length, 0, length]).put([64, 0, 0, 1]).longs([8363]);
        file.at(instrument + 76, *b"SCRS").at(0x200, []).words([pattern.len() + 2]).put(pattern);
        file.at(wave, self.wave.iter().map(|&it| it as u8 ^ 0x80));
        file.0
    }

    pub fn to_xm(&self) -> Vec<u8> {
        let (channels, rows, length) = (self.rows[0].len(), self.rows.len(), self.wave.len());
        let mut file = Bytes::default();
        file.put(*b"Extended Module: ").put([b' '; 20]).put([0x1a]).put(*b"FastTracker v2.00   ");
        file.words([0x104]).longs([276]);
        file.words([self.orders.into(), self.restart.into(), channels, 1, 1, 1, 6, 125]);
        file.at(336, []).longs([9]).put([0]).words([rows, 5 * channels * rows]);
        for cell in self.rows.iter().flatten() {
            let (note, volume) =
                (cell.note.map_or(0, |it| it + 1), cell.volume.map_or(0, |it| it + 16));
            file.put([note, cell.has_instrument.into(), volume]).put(cell.numbered());
        }
        let start = file.0.len();
        file.longs([263]).at(start + 27, []).words([1]).longs([40]).at(start + 129, []);
        file.words(self.envelope.iter().flat_map(|&(tick, volume)| [tick.into(), volume.into()]));
        file.at(start + 225, [self.envelope.len() as u8]);
        file.at(start + 233, [u8::from(!self.envelope.is_empty())]);
        file.at(start + 263, []).longs([length, 0, length]).put([64, 0, 1, 128]);
        let before = [0].iter().chain(&self.wave);
        let deltas = self.wave.iter().zip(before).map(|(it, &last)| it.wrapping_sub(last) as u8);
        file.at(start + 281, [b' '; 22]).put(deltas);
        file.0
    }

    pub fn to_it(&self) -> Vec<u8> {
        let mut pattern = Vec::new();
        for row in &self.rows {
            for (channel, cell) in (0x81..).zip(row) {
                let note = cell.note.map(|note| note.saturating_add(12));
                let columns = [note, cell.has_instrument.then_some(1), cell.volume];
                let mask: u8 =
                    (0..).zip(columns).map(|(bit, it)| u8::from(it.is_some()) << bit).sum();
                pattern.extend([channel, mask | 8]);
                pattern.extend(columns.into_iter().flatten().chain(cell.lettered()));
            }
            pattern.push(0);
        }
        let (sample, rows, length) = (0x200, 0x250, self.wave.len());
        let mut file = Bytes::default();
        file.put(*b"IMPM").at(30, [4, 16]).words([self.orders.into(), 0, 1, 1, 0x214, 0x214, 9, 0]);
        file.put([128, 48, 6, 125, 128]).at(64, [32; 64]).put([64; 64]);
        file.put(vec![0; self.orders.into()]).longs([sample, rows]);
        file.at(sample, *b"IMPS").at(sample + 17, [64, 0x11, 64]).at(sample + 46, [1, 32]);
        file.longs([length, 0, length, 8363, 0, 0, rows + 8 + pattern.len()]);
        file.at(rows, []).words([pattern.len(), self.rows.len(), 0, 0]).put(pattern);
        file.put(self.wave.iter().map(|&it| it as u8));
        file.0
    }
}

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn put(&mut self, bytes: impl IntoIterator<Item = u8>) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    /// Pads with zeros up to an offset, and goes on from there.
    fn at(&mut self, offset: usize, bytes: impl IntoIterator<Item = u8>) -> &mut Self {
        self.0.resize(offset, 0);
        self.put(bytes)
    }

    fn words(&mut self, words: impl IntoIterator<Item = usize>) -> &mut Self {
        self.put(words.into_iter().flat_map(|it| (it as u16).to_le_bytes()))
    }

    fn longs(&mut self, longs: impl IntoIterator<Item = usize>) -> &mut Self {
        self.put(longs.into_iter().flat_map(|it| (it as u32).to_le_bytes()))
    }
}
