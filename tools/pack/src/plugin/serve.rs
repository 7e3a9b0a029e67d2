//! The `main` of a listed importer's program.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use crate::exchange::{Call, Parent, Request, VERSION};
use crate::importer::Settings;
use crate::steps::{Steps, Unsaved};
use crate::{Import, Importer, Project};

/// Answers a compiler on the standard streams, until that ends or the importer panics.
pub fn serve<T: Importer>(make: impl FnOnce() -> T) {
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // The compiler reports the rest, and the usual hook would say it twice.
        if std::thread::current().name() != Some("main") || wants_backtrace() {
            usual(panic);
        }
        let place = panic.location().map(|it| format!(" at {it}")).unwrap_or_default();
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = format!("{place}: {}", panic.payload_as_str().unwrap_or("no message"));
        }
    }));

    let parent = Parent::connect();
    panic::catch_unwind(AssertUnwindSafe(|| answer(&make(), &parent))).ok();
    parent.tell(&Call::Panicked(LAST_PANIC.lock().map(|it| it.clone()).unwrap_or_default()));
}

fn wants_backtrace() -> bool {
    std::env::var_os("RUST_BACKTRACE").is_some_and(|it| it != "0")
}

fn answer(importer: &dyn Importer, parent: &Parent) {
    // An `Import` needs these, though one with a parent uses neither.
    let (project, unsaved) = (Project::empty(), Unsaved::new());
    let settings = Settings::new(project.vocabulary());
    let steps = Steps::new(None, &unsaved, &|_, _, _| ());

    parent.tell(&Call::Ready { version: VERSION.into() });
    loop {
        parent.tell(&match parent.request() {
            Request::Accepts(files) => {
                Call::Accepted(files.iter().map(|file| importer.accepts(file.as_ref())).collect())
            }
            Request::Import(path) => {
                let mut import = Import::new(path.as_ref(), &settings, &steps, Some(parent));
                Call::Imported(importer.import(&mut import))
            }
        });
    }
}
