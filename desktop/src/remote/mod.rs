//! A game as the workbench drives it: with no window, answering requests on its standard streams.
//!
//! The workbench is another program, so a game needs nothing to get it, and it outlives a panic or
//! a rebuild. `main!` calls [`serve`] only in the build that `play --watch` makes.

mod copies;
mod protocol;
mod reload;
mod server;
mod sight;
mod wire;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;

use destructure_engine::runtime::Game;

pub use crate::display::inspect::{Hardware, SpriteSight, StreamerSight, TileUse};
pub use protocol::{PackId, Reply, Request, VERSION};
pub use server::Server;
pub use sight::{BodySight, Lens, Sight};
pub use wire::{Bytes, Many, Text, receive, send};

/// Answers requests until the workbench goes.
pub fn serve<G: Game>() -> ExitCode {
    static PANIC: Mutex<String> = Mutex::new(String::new());
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let Ok(mut message) = PANIC.lock() {
            *message = panic.to_string();
        }
        print(panic);
    }));
    // Ctrl-C reaches both programs, and the workbench may have something to ask first.
    ctrlc::set_handler(|| {}).ok();

    let mut server = Server::<G>::default();
    while let Ok(request) = receive(&mut io::stdin().lock(), &mut io::sink()) {
        let answer = panic::catch_unwind(AssertUnwindSafe(|| server.answer(request)));
        let reply = answer.unwrap_or_else(|_| {
            Reply::Panicked(Text(PANIC.lock().map(|it| it.clone()).unwrap_or_default()))
        });
        let mut out = io::stdout().lock();
        if send(&mut out, &reply).and_then(|()| out.flush()).is_err() {
            break;
        }
    }
    ExitCode::SUCCESS
}
