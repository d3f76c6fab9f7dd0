//! A child process that is spoken to in lines. No wait on it is unbounded, and it never outlives
//! its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use yomi_trials::Stop;

/// The longest answer, in bytes.
const MAX_LINE: u64 = 64 << 10;
/// How long it has to exit by itself, once its input has ended.
const NOTICE: Duration = Duration::from_secs(2);
/// How often a wait looks up.
const GLANCE: Duration = Duration::from_millis(5);

pub(super) struct Process {
    child: Child,
    /// `None` once it has been dismissed.
    letters: Option<Sender<Letter>>,
    answers: Receiver<Vec<u8>>,
    /// Until when it may finish by itself. Without that, it is killed at once.
    deadline: Option<Instant>,
}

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
        let process = Process { child, letters: Some(letters), answers, deadline: None };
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
    pub(super) fn ask(&mut self, line: String, timeout: Duration) -> Result<String, String> {
        self.send(Letter { line, is_question: true });
        let asked = Instant::now();
        loop {
            return match self.answers.recv_timeout(GLANCE) {
                Ok(line) if line.len() as u64 > MAX_LINE => {
                    Err(format!("wrote a line of over {} KiB", MAX_LINE >> 10))
                }
                Ok(line) => Ok(String::from_utf8_lossy(&line).into()),
                Err(RecvTimeoutError::Disconnected) => {
                    Err(match self.wait_until(Instant::now() + NOTICE) {
                        Some(status) => format!("exited without an answer ({status})"),
                        None => "closed its standard output without an answer".into(),
                    })
                }
                Err(_) if Stop::is_requested_here() => Err("was interrupted".into()),
                Err(_) if asked.elapsed() < timeout => continue,
                Err(_) => Err(format!(
                    "gave no answer in {} s; end each answer with a line break and flush it, or \
                     raise the bot timeout",
                    timeout.as_secs_f64()
                )),
            };
        }
    }

    /// Ends its input, which asks it to exit.
    pub(super) fn dismiss(&mut self) {
        (self.letters, self.deadline) = (None, Some(Instant::now() + NOTICE));
    }

    fn send(&self, letter: Letter) {
        // If nobody takes it, the next question finds out why.
        let _ = self.letters.as_ref().map(|letters| letters.send(letter));
    }

    fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(GLANCE),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.deadline.map(|deadline| self.wait_until(deadline));
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Writes each letter and reads each answer, until either side hangs up.
fn carry(
    (mut input, output): (ChildStdin, ChildStdout),
    letters: &Receiver<Letter>,
    answers: &Sender<Vec<u8>>,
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

fn next_line(output: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() {
        line.clear();
        output.take(MAX_LINE + 1).read_until(b'\n', &mut line).ok().filter(|&bytes| bytes > 0)?;
    }
    Some(line)
}
