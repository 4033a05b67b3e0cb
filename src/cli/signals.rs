//! The ways in which the system asks the server to stop.

#[cfg(unix)]
pub use unix::Signals;
#[cfg(windows)]
pub use windows::Signals;

#[cfg(unix)]
mod unix {
    use std::io::{self, IsTerminal};

    use tokio::signal::unix::{Signal, SignalKind, signal};

    pub struct Signals {
        terminate: Signal,
        interrupt: Signal,
        /// `None` under `nohup`, which ignores SIGHUP. Installing a handler would undo that.
        hang_up: Option<Signal>,
    }

    impl Signals {
        pub fn new() -> io::Result<Self> {
            Ok(Self {
                terminate: signal(SignalKind::terminate())?,
                interrupt: signal(SignalKind::interrupt())?,
                hang_up: if may_be_ignoring_hang_ups() { None } else { Some(signal(SignalKind::hangup())?) },
            })
        }

        /// Waits for a request to stop.
        pub async fn stop(&mut self) {
            tokio::select! {
                _ = self.terminate.recv() => {}
                _ = self.interrupt.recv() => {}
                Some(()) = async { self.hang_up.as_mut()?.recv().await } => {}
            }
        }

        /// Waits for a request to skip the goodbyes. SIGHUP does not count, since a closing terminal
        /// sends two: the shell's and the kernel's.
        pub async fn hurry(&mut self) {
            self.hang_up = None;
            self.stop().await;
        }
    }

    /// Whether SIGHUP may be ignored, as under `nohup`. Asking `sigaction` would take unsafe code, so on Linux this
    /// reads `/proc`. Elsewhere it assumes so unless output goes to a terminal, which `nohup` never allows.
    fn may_be_ignoring_hang_ups() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
            // A mask in hexadecimal, whose lowest bit is SIGHUP's.
            Some(mask) => mask.ends_with(['1', '3', '5', '7', '9', 'b', 'd', 'f']),
            None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;

    use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

    pub struct Signals {
        interrupt: CtrlC,
        close: CtrlClose,
    }

    impl Signals {
        pub fn new() -> io::Result<Self> {
            Ok(Self { interrupt: ctrl_c()?, close: ctrl_close()? })
        }

        /// Waits for a request to stop.
        pub async fn stop(&mut self) {
            tokio::select! {
                _ = self.interrupt.recv() => {}
                _ = self.close.recv() => {}
            }
        }

        /// Waits for a request to skip the goodbyes.
        pub async fn hurry(&mut self) {
            self.interrupt.recv().await;
        }
    }
}
