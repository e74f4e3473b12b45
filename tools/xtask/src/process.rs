//! Runs other programs.

use std::env;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

/// The cargo that started this program, with arguments given as words between spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split(' '));
    command
}

/// Shows a command, runs it and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let shown = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {shown}");
    let status = command.status().with_context(|| format!("cannot start `{shown}`"))?;
    ensure!(status.success(), "`{shown}` failed ({status})");
    Ok(())
}

/// Whether a command starts and succeeds. Its output is dropped.
pub fn succeeds(command: &mut Command) -> bool {
    command.stdin(Stdio::null()).output().is_ok_and(|output| output.status.success())
}

/// What a command prints. It must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let result = command.stderr(Stdio::inherit()).output();
    let result = result.with_context(|| format!("cannot start {command:?}"))?;
    let printed = String::from_utf8_lossy(&result.stdout).into_owned();
    ensure!(result.status.success(), "{command:?} failed ({}):\n{printed}", result.status);
    Ok(printed)
}

/// As [`output`], and it must print these words.
pub fn expect(command: &mut Command, words: &str) -> Result<String> {
    let printed = output(command)?;
    ensure!(printed.contains(words), "{command:?} did not print `{words}`:\n{printed}");
    Ok(printed)
}

/// Runs both at once. An error has the faults of both.
pub fn together<A: Send, B>(
    first: impl FnOnce() -> Result<A> + Send,
    second: impl FnOnce() -> Result<B>,
) -> Result<(A, B)> {
    std::thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        match (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second) {
            (Err(first), Err(second)) => bail!("{first:#}\n{second:#}"),
            (first, second) => Ok((first?, second?)),
        }
    })
}
