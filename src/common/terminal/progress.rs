//! A progress bar for work that takes over a second, shown only when standard error is a terminal.

use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

const BAR: &str = "{msg} [{bar:30}] {percent}% {elapsed}";
const SPINNER: &str = "{msg} {spinner} {elapsed}";

/// The progress bar of the work that is now running, if any. There is only one terminal, so only
/// one bar is shown at a time.
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// One stage of a command's work. Dropping the stage clears its progress bar.
pub struct Stage(ProgressBar);

impl Stage {
    /// Starts to show the progress of one stage of a command's work: as a bar if the `total` amount
    /// of work is known, and as a spinner otherwise.
    pub fn start(label: &'static str, total: Option<u64>) -> Self {
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        if io::stderr().is_terminal() {
            static PAINTER: Once = Once::new();
            set_template(&bar, if total.is_some() { BAR } else { SPINNER });
            bar.set_message(label);
            *current() = Some(bar.clone());
            PAINTER.call_once(|| _ = thread::Builder::new().spawn(paint));
        }
        Self(bar)
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }

    /// Returns a callback through which a long computation reports the fraction of its work that is
    /// done, from 0 to 1. The first report of progress turns the spinner into a progress bar.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is 0 to 1000")]
    pub fn watcher(&self) -> impl Fn(f64) -> ControlFlow<()> + Send + Sync + use<> {
        let bar = self.0.clone();
        let shown = AtomicU64::new(0);
        move |share| {
            let thousandths = (share * 1000.0) as u64;
            let before = shown.fetch_max(thousandths, Ordering::Relaxed);
            if before < thousandths {
                if before == 0 {
                    bar.set_length(1000);
                    set_template(&bar, BAR);
                }
                bar.set_position(thousandths);
            }
            ControlFlow::Continue(())
        }
    }

    /// Wraps `input` so that each byte that is read advances the progress bar.
    pub fn reading<R: Read>(&self, input: R) -> impl Read + use<R> {
        self.0.wrap_read(input)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        current().take();
        self.0.finish_and_clear();
    }
}

/// Runs `work`, whose length is not known, under a progress spinner that shows `label`.
pub fn during<T>(label: &'static str, work: impl FnOnce() -> T) -> T {
    let _stage = Stage::start(label, None);
    work()
}

/// Hides the progress bar while `print` runs, so that the bar does not garble the printed text.
pub fn hidden_during<T>(print: impl FnOnce() -> T) -> T {
    match &*current() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn set_template(bar: &ProgressBar, template: &str) {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());
    bar.set_style(style.progress_chars("=> "));
}

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn paint() {
    thread::sleep(PATIENCE);
    loop {
        if let Some(bar) = &*current() {
            if bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
        }
        thread::sleep(FRAME);
    }
}
