//! A child process that is spoken to in lines. No wait on it is unbounded, and it never outlives
//! its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use yomi_trials::internal::is_stop_requested;

#[cfg(unix)]
use super::group::Group;

/// The longest answer, in bytes.
const MAX_LINE: u64 = 64 << 10;
/// How long it has to exit once its input has ended, and to be heard once it has exited.
const NOTICE: Duration = Duration::from_secs(2);
/// How often a wait looks up.
const GLANCE: Duration = Duration::from_millis(5);

pub(super) struct Process {
    child: Child,
    #[cfg(unix)]
    group: Group,
    /// `None` once it has been dismissed.
    letters: Option<Sender<Letter>>,
    answers: Receiver<Answer>,
    /// Until when it may finish by itself. Without that, it is killed at once.
    deadline: Option<Instant>,
}

/// A line, or what was wrong with it.
type Answer = Result<String, String>;

struct Letter {
    line: String,
    is_question: bool,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Process> {
        // In a group of its own, Ctrl-C reaches it only through us, and a kill gets its children.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((letters, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let process = Process {
            #[cfg(unix)]
            group: Group::led_by(&child),
            child,
            letters: Some(letters),
            answers,
            deadline: None,
        };
        // A write can block as well as a read, so both are left to a thread.
        std::thread::Builder::new().spawn(move || carry(pipes, &inbox, &outbox))?;
        Ok(process)
    }

    /// Sends a line that needs no answer.
    pub(super) fn tell(&mut self, line: String) {
        self.send(Letter { line, is_question: false });
    }

    /// Sends a line, and waits for the next one that is not blank. An error is what the process
    /// did instead.
    pub(super) fn ask(&mut self, line: String, timeout: Duration) -> Answer {
        self.send(Letter { line, is_question: true });
        let (asked, mut limit) = (Instant::now(), timeout);
        let silence = loop {
            match self.answers.recv_timeout(GLANCE) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Disconnected) => {
                    self.wait_until(Instant::now() + NOTICE);
                    break "closed its standard output without an answer".into();
                }
                Err(_) if is_stop_requested() => return Err("was interrupted".into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // The pipe stays open after an exit if a child of the process has inherited it.
            if self.exit_status().is_some() {
                limit = limit.min(asked.elapsed() + NOTICE);
            }
            if asked.elapsed() >= limit {
                break format!(
                    "gave no answer in {} s; end each answer with a line break and flush it, or \
                     raise the bot timeout",
                    timeout.as_secs_f64()
                );
            }
        };
        Err(self
            .exit_status()
            .map_or(silence, |status| format!("exited without an answer ({status})")))
    }

    /// Ends its input, which asks it to exit.
    pub(super) fn dismiss(&mut self) {
        (self.letters, self.deadline) = (None, Some(Instant::now() + NOTICE));
    }

    fn send(&self, letter: Letter) {
        // If nobody takes it, the next question finds out why.
        let _ = self.letters.as_ref().map(|letters| letters.send(letter));
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn wait_until(&mut self, deadline: Instant) {
        while self.exit_status().is_none() && Instant::now() < deadline {
            std::thread::sleep(GLANCE);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(deadline) = self.deadline {
            self.wait_until(deadline);
        }
        #[cfg(unix)]
        self.group.kill();
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Writes each letter and reads each answer, until either side hangs up.
fn carry(
    (mut input, output): (ChildStdin, ChildStdout),
    letters: &Receiver<Letter>,
    answers: &Sender<Answer>,
) {
    let mut output = BufReader::new(output);
    for Letter { line, is_question } in letters {
        // A process that no longer listens may still have said something worth reporting.
        let _ = input.write_all((line + "\n").as_bytes());
        if is_question && next_line(&mut output).is_none_or(|line| answers.send(line).is_err()) {
            return;
        }
    }
    // Its last words must not meet a closed pipe.
    drop(input);
    let _ = io::copy(&mut output, &mut io::sink());
}

fn next_line(output: &mut impl BufRead) -> Option<Answer> {
    loop {
        let mut bytes = Vec::new();
        output.take(MAX_LINE + 1).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = yomi_source::internal::decode(&bytes);
        if !line.trim().is_empty() {
            return Some(match bytes.len() as u64 > MAX_LINE {
                true => Err(format!("wrote a line of over {} KiB", MAX_LINE >> 10)),
                false => Ok(line.into_owned()),
            });
        }
    }
}
