//! Stands in for the runner on systems where a program's descendants cannot be found and ended.

use super::Run;
use crate::reference::Limits;
use anyhow::{Result, bail};
use std::ffi::OsString;

pub enum Runner {}

impl Runner {
    pub fn new(_command: &[OsString], _limits: Limits) -> Result<Runner> {
        bail!("`judge` and `stress` run on Linux only (WSL 2 and containers count)")
    }

    pub fn run(&self, _input: &[u8], _output_limit: usize) -> Result<Run> {
        match *self {}
    }
}
