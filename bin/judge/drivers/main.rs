//! The root of a program that calls the inside of a pasted file. It is built with bare `rustc`,
//! beside the file as `pasted.rs` and a driver as `driver.rs`.
//!
//! A driver's results are numbers. They go to the file that the first argument names, unbuffered,
//! so that the caller sees how far a driver came, whatever the pasted file prints or does.

mod driver;
#[allow(dead_code)]
mod pasted;

use std::fs::File;
use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut results = File::create(std::env::args_os().nth(1).unwrap_or_default())?;
    let input = io::read_to_string(io::stdin())?;
    driver::main(&input, |number: u64| {
        results.write_all(&number.to_le_bytes())
    })
}
