//! `zopt settings`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use zopt_sim::settings_text;

use crate::options::SettingsOptions;
use crate::run_options::open;
use crate::terminal;

/// Prints every setting with its meaning, or the lines to paste into the game
#[derive(Args)]
#[command(after_help = "Examples:
  zopt settings > mine.toml
  zopt settings night.csv --set adaptive.max_error_px=3 --ini")]
pub(crate) struct PrintSettings {
    /// Starts from the settings of a game's recording, not from the defaults
    #[arg(value_name = "RECORDING.csv")]
    recording: Option<PathBuf>,
    /// Prints only those that differ from the defaults, as lines for DefaultGame.ini
    #[arg(long)]
    ini: bool,
    #[command(flatten)]
    settings: SettingsOptions,
}

impl PrintSettings {
    pub(crate) fn run(self) -> Result<()> {
        let recorded = self.recording.map(|path| {
            let trace = open(&path)?;
            let settings = trace.provenance().map(|provenance| provenance.settings.clone());
            settings.with_context(|| {
                format!("{}: only a game's recording holds settings, and this is a plain trace", trace.name())
            })
        });
        let settings = self.settings.apply_to(recorded.transpose()?.unwrap_or_default())?;
        terminal::print(if self.ini { settings_text::ini(&settings) } else { settings_text::toml(&settings) })
    }
}
