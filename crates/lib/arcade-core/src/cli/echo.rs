//! The one flag that the console obeys by itself.

use clap::Args;

/// `--no-echo`, which takes effect by [`Console::set_echo`](crate::Console::set_echo).
#[derive(Args, Clone, Copy, Debug, Default)]
pub struct EchoFlag {
    /// Do not repeat piped answers after their prompts
    #[arg(long)]
    pub(crate) no_echo: bool,
}
