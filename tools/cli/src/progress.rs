//! A progress bar on standard error. It shows only on a terminal, and starts no thread.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(250);
const DIVISIONS: u64 = 1000;

/// It is wiped from the screen when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &'static str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent:>3}% {elapsed}")
            .expect("the template is valid")
            .progress_chars("=> ");
        Self(ProgressBar::new(DIVISIONS).with_style(style).with_message(label))
    }

    /// `fraction` runs from 0 to 1.
    pub fn set(&self, fraction: f64) {
        if self.0.elapsed() >= DELAY {
            self.0.set_position((fraction * DIVISIONS as f64) as u64);
        }
    }
}
