//! `cardpress completions`.

use crate::Stop;
use crate::output::stream;
use clap::CommandFactory;
use clap_complete::Shell;

pub const HELP: &str = "\
To have them in every new shell, add its line to its start-up file:
  bash         source <(cardpress completions bash)
  zsh          source <(cardpress completions zsh)
  fish         cardpress completions fish | source
  powershell   cardpress completions powershell | Out-String | Invoke-Expression
  elvish       eval (cardpress completions elvish | slurp)

Example:
  cardpress completions bash > cardpress.bash";

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<(), Stop> {
    // The generator panics when a write fails, so it writes to memory.
    let (mut command, mut script) = (crate::Arguments::command(), Vec::new());
    clap_complete::generate(arguments.shell, &mut command, env!("CARGO_BIN_NAME"), &mut script);
    stream(|out| Ok(out.write_all(&script)?))
}
