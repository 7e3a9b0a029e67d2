use std::sync::{Arc, Mutex, Once};

use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample};
use cpal::{Stream, StreamConfig};
use destructure_engine::runtime::{Game, Simulation};

use super::Synth;
use super::queue::Queue;

/// The machine's audio device.
pub struct Speaker {
    synth: Synth,
    queue: Arc<Mutex<Queue>>,
    stream: Option<Stream>,
}

impl Speaker {
    /// Opens it. If there is none it says so, once, and plays nothing.
    pub fn open() -> Self {
        let queue = Arc::default();
        let stream = open_device(&queue).inspect_err(|error| warn(&format!("{error:#}"))).ok();
        Self { synth: Synth::default(), queue, stream }
    }

    /// Plays the tick that has just run.
    pub fn play<G: Game>(&mut self, simulation: &Simulation<G>) {
        if self.stream.is_some() {
            let samples = self.synth.mix(simulation.audio(), &simulation.pack());
            self.queue.lock().iter_mut().for_each(|queue| queue.push(&samples));
        }
    }
}

fn warn(why: &str) {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        eprintln!(
            "warning: the game will be silent: {why}\n  \
             help: check that this machine has a working audio output, and start the game again"
        );
    });
}

fn open_device(queue: &Arc<Mutex<Queue>>) -> Result<Stream> {
    const NONE: &str = "there is no audio device";
    // Or ALSA would print its own errors, by the dozen.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler()?;
    let device = cpal::default_host().default_output_device().context(NONE)?;
    let usual = device.default_output_config().ok().context(NONE)?;
    let build = match usual.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::F64 => build::<f64>,
        other => bail!("the audio device wants samples as {other}"),
    };
    // A device's own buffer can be long enough to hear.
    let prompt = StreamConfig { buffer_size: BufferSize::Fixed(512), ..usual.config() };
    let stream =
        build(&device, prompt, queue).or_else(|_| build(&device, usual.config(), queue))?;
    stream.play()?;
    Ok(stream)
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    queue: &Arc<Mutex<Queue>>,
) -> Result<Stream> {
    let (queue, channels, rate) = (queue.clone(), usize::from(config.channels), config.sample_rate);
    let fill = move |out: &mut [T], _: &_| {
        let Ok(mut queue) = queue.lock() else { return };
        let samples = queue.take(out.len() / channels, rate);
        for (out, [left, right]) in out.chunks_exact_mut(channels).zip(samples) {
            let sides = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            for (channel, out) in out.iter_mut().enumerate() {
                *out = T::from_sample(sides.get(channel).copied().unwrap_or(0.0));
            }
        }
    };
    let on_error = |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        _ => warn(&error.to_string()),
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}
