//! Options that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::Args;
use zopt_core::Settings;
use zopt_sim::files::{merge_settings, typed_value};

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct SettingsOptions {
    /// Reads the library's settings from a TOML file
    #[arg(long = "settings", value_name = "FILE.toml")]
    pub(crate) file: Option<PathBuf>,
    /// Changes one setting, after the file; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pairs: Vec<(String, String)>,
}

impl SettingsOptions {
    pub(crate) fn load(&self) -> Result<Settings> {
        self.apply_to(Settings::default())
    }

    pub(crate) fn apply_to(&self, mut settings: Settings) -> Result<Settings> {
        self.file.iter().try_for_each(|path| merge_settings(&mut settings, path))?;
        settings.merge_pairs(self.pairs.iter().map(|(key, value)| (&**key, &**value))).context("--set")?;
        Ok(settings)
    }
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as in graph.max_sends_per_frame=200")?;
    Ok((key.to_owned(), typed_value(value)))
}

/// A parser of numbers within `range`.
pub(crate) fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let is_whole = "0.5".parse::<T>().is_err();
        let rule = || {
            format!(
                "it must be a {}number from {} to {}",
                if is_whole { "whole " } else { "" },
                range.start(),
                range.end()
            )
        };
        text.parse().ok().filter(|value| range.contains(value)).ok_or_else(rule)
    }
}
