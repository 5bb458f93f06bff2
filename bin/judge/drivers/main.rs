//! The root of a program that calls the inside of a pasted file. It is built with bare `rustc`, beside
//! the file as `pasted.rs`, the drivers, and a `modules.rs` that declares them and lists their `main`s
//! as `DRIVERS`. The arguments are a driver's place in that list, and a file for its results.
//!
//! The results are numbers. They are written unbuffered, so that the caller sees how far a driver came,
//! whatever the pasted file prints or does.

#[allow(dead_code)]
mod pasted;

use std::fs::File;
use std::io::{self, Write};

type Report<'a> = &'a mut dyn FnMut(u64) -> io::Result<()>;
type Driver = fn(&str, Report) -> io::Result<()>;

include!("modules.rs");

fn main() -> io::Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let place = arguments[1].to_string_lossy().parse::<usize>();
    let driver = DRIVERS[place.expect("it is a number")];
    let mut results = File::create(&arguments[2])?;
    let mut report = |number: u64| results.write_all(&number.to_le_bytes());
    driver(&io::read_to_string(io::stdin())?, &mut report)
}
